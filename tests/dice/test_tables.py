import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmtool.dice.amounts import added_up, dice_of, parse_amount
from gmtool.dice.sources import TypedDice
from gmtool.dice.tables import read_table, totals_of
from gmtool.errors import Refusal

WEATHER = [(1, 3, "Fog"), (4, 5, "Rain, cold"), (6, 6, "Gale")]


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Fog\n4-5 Rain, cold\n6 Gale",
        "1–3\tFog\r\n4–5\tRain, cold\r\n\r\n6\tGale\r\n\t\r\n",
        "Marsh weather\nD6\tResult\n1 - 3\tFog\n4 - 5\tRain, cold\n6\tGale",
        "| d6 | Weather |\n|---|:--|\n| 1-3 | Fog |\n| 4-5 | Rain, cold |\n| **6** | Gale |",
        'Roll,Result\n1-3,Fog\n4-5,"Rain, cold"\n6,Gale\n,',
        "1 to 3: Fog\n4 to 5: Rain,\ncold\n6: Gale",
        "1-3\nFog\n4-5\nRain, cold\n6\nGale",
        "- 1-3 Fog\n- 4-5 Rain, cold\n- 6 Gale",
        "1-3 – Fog\n4-5 – Rain, cold\n6. Gale",
        "1-3\tFog\t6\tGale\n4-5\tRain, cold",
    ],
)
def test_a_table_reads_the_same_however_it_was_pasted(text):
    table = read_table(text)
    assert (str(table.dice), list(table.rows), table.faults) == ("1d6", WEATHER, ())


@pytest.mark.parametrize(
    ("text", "dice", "total", "result"),
    [
        ("Fog\nRain\nGale", "1d3", 2, "Rain"),
        ("Only", "1d1", 1, "Only"),
        ("2 wolves\nA merchant\n2d6 rats", "1d3", 1, "2 wolves"),
        ("A merchant\n2 wolves\n3 rats\nA dog", "1d4", 2, "2 wolves"),
        ("- 2 wolves\n- 3 bandits\n- 5 rats", "1d3", 3, "5 rats"),
        ("2d6 wolves\n1d4 rats", "1d2", 1, "2d6 wolves"),
        ("01-95 Nothing\n96–00 A bell", "1d100", 100, "A bell"),
        ("01-99 Nothing\n00 A bell", "1d100", 100, "A bell"),
        ("00-49 Low\n50-99 High", "1d100−1", 0, "Low"),
        ("11-16 Rope\n21-56 Weed\n61-66 A bell", "d66", 61, "A bell"),
        ("2-6 Calm\n7-11 Wind\n12 Gale", "2d6", 12, "Gale"),
        ("Panic (roll d6)\n6 or less Calm\n7-9 Shaken\n10+ Flees", "1d6", 14, "Flees"),
        ("2d4\nA\nB\nC\nD\nE\nF\nG", "2d4", 8, "G"),
        ("1\tSword\t4\tkg\n2\t[[Axes|An axe]]\t2\tkg", "1d2", 2, "[[Axes|An axe]] · 2 · kg"),
        ("1 - 2d6 coins\n2 - 3 gems and\na ring\n4 x", "1d4", 1, "2d6 coins"),
    ],
)
def test_the_dice_follow_from_the_rows(text, dice, total, result):
    table = read_table(text)
    assert (str(table.dice), table.row(total).text, table.faults) == (dice, result, ())


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("1-2 Fog\n5-6 Gale", "1d6 can roll 3–4, which has no row"),
        ("d8\n1-6 Fog", "1d8 can roll 7–8"),
        ("11-16 Rope\n31-66 Weed", "d66 can roll 21–26"),
        ("1-4 Fog\n4-6 Gale", "1–4 and 4–6 overlap"),
        ("1 Fog\n6-2 Gale", "runs backwards"),
        ("1 Fog\n2", "2 has no result"),
        ("d2\nA\nB\nC", "3 rows, and 1d2 has only 2"),
        ("# Weather", "no rows"),
        ("* |", "no rows"),
        ("9999 Fog", "no die has more than 1000 sides"),
        ("0-2000 Fog", "no die has more than 1000 sides"),
        ("1000-4000 Fog", "no die has more than 1000 sides"),
        ("0-65 Fog", "A d66 has no 7"),
        ("1-6 Fog" + "\nand more" * 10_000, "on 10,000 lines"),
        ("Fog\n" * 1001, "at most 1,000 rows"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named(text, fault):
    assert fault in read_table(text).faults[0]


@given(st.lists(st.text("0126d-–+|\t,.# Fx%", max_size=8), max_size=6).map("\n".join))
def test_any_text_is_a_table_with_a_row_for_each_total_or_has_a_fault(text):
    table = read_table(text)
    assert table.faults or all(
        table.row(total).low <= total <= table.row(total).high for total in totals_of(table.dice)
    )


@pytest.mark.parametrize(
    ("text", "faces", "total", "ends"),
    [
        ("d66", (3, 5), 35, (11, 66)),
        ("d%", (100,), 100, (1, 100)),
        ("4d6kh3", (1, 4, 6, 2), 12, (3, 18)),
        ("2d20kl+1", (17, 4), 5, (2, 21)),
        ("10-2d6k", (2, 5), 5, (4, 9)),
    ],
)
def test_plain_dice(text, faces, total, ends):
    dice = parse_amount(text)
    assert added_up(dice, iter(TypedDice(faces).roll(dice_of(dice)))).total == total
    assert (dice.low, dice.high) == ends and parse_amount(str(dice)) == dice


@given(st.text("0126dkhl%+-", max_size=10))
def test_dice_are_read_or_refused(text):
    with contextlib.suppress(Refusal):
        dice = parse_amount(text)
        assert parse_amount(str(dice)) == dice
