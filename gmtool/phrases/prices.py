"""A price as people write it: 19.50, 12,50, 1,250 or 100+25."""

import re

from gmtool.dice.amounts import LONGEST_AMOUNT
from gmtool.errors import Refusal
from gmtool.rules.procedures.negotiation import HIGHEST_PRICE

# A comma before three digits parts thousands, and before one or two it is the decimal mark.
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]{1,2})?")
_PLAIN = re.compile(r"[0-9]+([.,][0-9]{1,2})?")


def _number(text: str) -> float:
    if _THOUSANDS.fullmatch(text):
        return float(text.replace(",", ""))
    if _PLAIN.fullmatch(text):
        return float(text.replace(",", "."))
    raise Refusal(
        f"“{text}” is no price. Write a number with at most two decimals and no dice, like 1250 or 19.50."
        if text
        else "Expected a price."
    )


def parse_price(text: str) -> float:
    if len(text) > LONGEST_AMOUNT:
        raise Refusal(f"A price has at most {LONGEST_AMOUNT} characters.")
    terms = re.findall(r"([+-])([^+-]*)", f"+{text}")
    price = round(sum(_number(term.strip()) * int(f"{sign}1") for sign, term in terms), 2)
    if not 0 <= price <= HIGHEST_PRICE:
        raise Refusal(f"Expected a price from 0 to {HIGHEST_PRICE:,.0f}.")
    return price


def price_text(price: float) -> str:
    """As it would be typed."""
    return f"{price:.2f}".removesuffix(".00")
