"""Amounts: whole numbers and dice, added up, such as 3+4, 2d6-1, d66 or 4d6kh3."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from gmtool.dice.die import SKILL, Die
from gmtool.dice.pool import Group, Pool
from gmtool.errors import Refusal
from gmtool.record import LARGEST, MOST_DICE, Change, Record

LONGEST_AMOUNT = 60
MOST_SIDES = 1000
# These are six-sided dice, read as the digits of one number.
_DIGITS = {66: 2, 666: 3}

_MINUSES = str.maketrans("−–", "--")
_TERM = re.compile(r"([0-9]*)d([0-9]+|%)(?:k([hl]?)([0-9]*))?|[0-9]+")


class Term(Record, frozen=True):
    """`count` dice or, with no sides, that number. It is subtracted if `count` is negative."""

    count: Change
    sides: Annotated[int, Meta(ge=0, le=MOST_SIDES)] = 0
    # Only so many dice count: the highest or, if it is negative, the lowest.
    keep: Change = 0

    @property
    def digits(self) -> int:
        return _DIGITS.get(self.sides, 1)

    @property
    def die(self) -> Die:
        return Die(6 if self.digits > 1 else self.sides)

    @property
    def ends(self) -> tuple[int, int]:
        counted = (abs(self.keep) or abs(self.count)) * (1 if self.count > 0 else -1)
        return counted * int("1" * self.digits), counted * (self.sides or 1)

    def total(self, faces: Sequence[int]) -> int:
        starts = range(0, len(faces), self.digits)
        values = sorted(int("".join(map(str, faces[at : at + self.digits]))) for at in starts)
        kept = values[-self.keep :] if self.keep >= 0 else values[: -self.keep]
        return sum(kept) * (1 if self.count > 0 else -1) if self.sides else self.count

    def __str__(self) -> str:
        kept = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        text = f"{self.count:+d}" + (f"d{self.sides}{kept}" if self.sides else "")
        return re.sub("(?<=[+-])1d", "d", text) if self.digits > 1 else text


class Amount(Record, frozen=True):
    """The total stops at `floor` and `ceiling`, so that 1d6-2 damage never heals."""

    terms: tuple[Term, ...]
    floor: Change = -LARGEST
    ceiling: Change = LARGEST

    def kept(self, total: int) -> int:
        return max(self.floor, min(self.ceiling, total))

    @property
    def low(self) -> int:
        return self.kept(sum(min(term.ends) for term in self.terms))

    @property
    def high(self) -> int:
        return self.kept(sum(max(term.ends) for term in self.terms))

    @property
    def dice(self) -> tuple[Term, ...]:
        return tuple(term for term in self.terms if term.sides)

    def __neg__(self) -> "Amount":
        terms = tuple(replace(term, count=-term.count) for term in self.terms)
        return Amount(terms, -self.ceiling, -self.floor)

    def __abs__(self) -> "Amount":
        """A loss of 1d6 is spoken of as 1d6."""
        return -self if self.high <= 0 else self

    def __str__(self) -> str:
        return "".join(map(str, self.terms)).removeprefix("+").replace("-", "−")


def range_text(amount: int | Amount) -> str:
    ends = (amount,) if isinstance(amount, int) else (amount.low, amount.high)
    return " to ".join(map(str, dict.fromkeys(ends))).replace("-", "−")


def _term(sign: str, text: str) -> Term:
    if re.fullmatch(r"[0-9]*[.,][0-9.,]+", text):
        raise Refusal(f"“{text}” has a point or a comma. Expected a whole number.")
    if not text:
        raise Refusal(f"Expected a number or dice after “{sign}”.")
    if not (found := _TERM.fullmatch(text)):
        raise Refusal(f"“{text}” is neither a number nor dice. They can be joined by + and -.")
    if not found[2]:
        return Term(int(sign + text))
    count, sides = int(sign + (found[1] or "1")), int(found[2].replace("%", "100"))
    if not count or not 2 <= sides <= MOST_SIDES:
        raise Refusal(f"“{text}” cannot be rolled. It takes at least one die, of 2 to {MOST_SIDES} sides.")
    if found[3] is None:
        return Term(count, sides)
    if not 1 <= (keep := int(found[4] or 1)) <= abs(count):
        raise Refusal(f"“{text}” cannot keep {keep} of {abs(count)}.")
    return Term(count, sides, -keep if found[3] == "l" else keep)


def parse_amount(
    text: str, least: int = -LARGEST, most: int = LARGEST, what: str = "an amount", dice: bool = True
) -> int | Amount:
    """A sum with no dice is its number: "3+4" gives 7. Where a limit is 0, dice that go past it give 0."""
    if len(text) > LONGEST_AMOUNT:
        raise Refusal(f"An amount has at most {LONGEST_AMOUNT} characters.")
    text = text.strip().lower().translate(_MINUSES)
    if not text:
        raise Refusal(f"Expected {what}.")
    signed = re.findall(r"([+-])([^+-]*)", text if text[0] in "+-" else f"+{text}")
    amount = Amount(tuple(_term(sign, term.strip()) for sign, term in signed))
    if amount.dice and not dice:
        raise Refusal(f"Dice cannot be rolled here. Expected {what}, as a number or a sum.")
    if sum(abs(term.count) * term.digits for term in amount.dice) > MOST_DICE:
        raise Refusal(f"An amount holds at most {MOST_DICE} dice.")
    limit = LARGEST if amount.dice else max(LARGEST, most, -least)
    ends = [term.ends for term in amount.terms]
    low, high = sum(map(min, ends)), sum(map(max, ends))
    if least == 0 < high:
        low, amount = max(0, low), replace(amount, floor=0)
    if most == 0 > low:
        high, amount = min(0, high), replace(amount, ceiling=0)
    if low < least or high > most or any(abs(term.count) > limit for term in amount.terms):
        comes_to = f"{amount} can come to {low if low < least else high}. " if amount.dice else ""
        raise Refusal(f"{comes_to}Expected {what} from {least} to {most}.")
    return amount if amount.dice else low


class Rolled(NamedTuple):
    total: int
    # Such as "2d6+3: 4, 5". It is empty for a number.
    text: str = ""

    @property
    def aside(self) -> str:
        return f", rolled {self.text}" if self.text else ""


def dice_of(amount: int | Amount, by_gm: bool = True) -> Pool:
    terms = amount.dice if isinstance(amount, Amount) else ()
    return tuple(Group(SKILL, "", term.die, abs(term.count) * term.digits, by_gm=by_gm) for term in terms)


def added_up(amount: int | Amount, thrown: Iterator[Group]) -> Rolled:
    """It takes its own dice from the front of `thrown`."""
    if isinstance(amount, int):
        return Rolled(amount)
    total, shown = 0, list[int]()
    for term in amount.terms:
        faces = next(thrown).faces if term.sides else ()
        total += term.total(faces)
        shown += faces
    return Rolled(amount.kept(total), f"{abs(amount)}: {', '.join(map(str, shown))}")


def plus(amount: int | Amount, change: int) -> int | Amount:
    """Never below 0."""
    if isinstance(amount, int):
        return max(0, min(LARGEST, amount + change))
    return Amount((*amount.terms, *[Term(change)] * bool(change)), floor=0)
