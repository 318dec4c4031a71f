"""Sums and dice are read as they were typed, or refused."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmtool.dice.amounts import Amount, added_up, dice_of, parse_amount, range_text
from gmtool.dice.sources import RandomDice, TypedDice
from gmtool.errors import Refusal


def roll_amounts(source, *amounts):
    thrown = iter(source.roll(tuple(group for amount in amounts for group in dice_of(amount))))
    return [added_up(amount, thrown) for amount in amounts]


@pytest.mark.parametrize(
    ("typed", "text", "reach"),
    [
        ("3+4", "7", "7"),
        (" 10 − 4 ", "6", "6"),
        ("+3", "3", "3"),
        ("-3-4", "-7", "−7"),
        ("D20", "1d20", "1 to 20"),
        ("d100", "1d100", "1 to 100"),
        ("2d6 + 3", "2d6+3", "5 to 15"),
        ("1d8-1d4", "1d8−1d4", "−3 to 7"),
    ],
)
def test_an_amount_has_its_text_and_range(typed, text, reach):
    amount = parse_amount(typed)
    assert (str(amount), range_text(amount)) == (text, reach)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Expected an amount"),
        ("2.5", "whole number"),
        ("1,250", "comma"),
        ("3 4", "“3 4” is neither"),
        ("3*4", "“3*4” is neither"),
        ("3+", "after “+”"),
        ("3+-4", "after “+”"),
        ("7d", "“7d” is neither"),
        ("0d6", "at least one die"),
        ("1d0", "2 to 1000 sides"),
        ("1d1001", "2 to 1000 sides"),
        ("2d6kh3", "cannot keep 3 of 2"),
        ("60d6+41d4", "at most 100 dice"),
        ("10000", "from 0 to 9999"),
        ("100d100", "can come to 10000"),
        ("3-4", "from 0 to 9999"),
        ("1+" * 40 + "1", "at most 60 characters"),
    ],
)
def test_what_is_left_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal) as refused:
        parse_amount(typed, 0)
    assert cause in str(refused.value)


def test_several_amounts_take_their_real_dice_from_one_throw():
    amounts = parse_amount("1d20-1d4+2"), 5, -parse_amount("2d6")
    rolled = roll_amounts(TypedDice([17, 3, 4, 5]), *amounts)
    assert rolled == [(16, "1d20−1d4+2: 17, 3"), (5, ""), (-9, "2d6: 4, 5")]


def test_a_loss_never_turns_into_a_gain():
    assert roll_amounts(TypedDice([1]), -parse_amount("1d6-3", 0))[0].total == 0


@given(
    st.lists(st.sampled_from(["1", "2", "0", "d", "d6", "+", "-", " ", ".", "²"]), max_size=7), st.integers()
)
def test_any_text_is_refused_or_rolls_within_its_range(scraps, seed):
    amount = None
    with suppress(Refusal):
        amount = parse_amount("".join(scraps))
    if isinstance(amount, Amount):
        assert amount.low <= roll_amounts(RandomDice(seed), amount)[0].total <= amount.high
        assert parse_amount(str(amount)) == amount
