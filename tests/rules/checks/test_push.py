import pytest

from gmtool.errors import Refusal
from gmtool.model.check import Side
from gmtool.model.creature import Item
from gmtool.rules.checks.benefits import SpendSuccess
from gmtool.rules.checks.push import Push, RedirectCondition
from gmtool.rules.checks.stakes import push_stakes
from gmtool.rules.creatures.beliefs import believed_level
from gmtool.rules.creatures.items import AdjustGear
from gmtool.rules.creatures.standing import out_word
from gmtool.rules.procedures.check import RollCheck
from gmtool.rules.procedures.opposed import RollOpposed
from gmtool.rules.procedures.split import RollSplit
from tests.support import conditions_of, dice_from, edited, played, played_all, tides, with_house_rules

SWING = RollCheck(Side("anghor", "Melee", "Blades"), 2), "6314 625 25"


def swung(session=None):
    return played(session or tides(), *SWING)


def test_the_worked_roll_and_its_stakes():
    session = swung()
    stakes = push_stakes(session, session.check, 0)
    assert (session.check.rolls[0].successes, stakes.dice) == (1, 7)
    assert [(round(one.chance * 100, 1), one.of) for one in (stakes.gain, *stakes.risks, *stakes.ruin)] == [
        (79.7, "to pass"),
        (30.6, "Exhaustion"),
        (30.6, "Longsword damaged"),
        (2.8, "Longsword breaks for good"),
    ]


@pytest.mark.parametrize(
    ("rules", "levels"),
    [
        ({}, 1),
        ({"every_one_is_a_bane": True}, 2),
        ({"every_one_is_a_bane": True, "one_level_per_push": True}, 1),
    ],
)
def test_the_worked_push(rules, levels):
    session = played(swung(with_house_rules(tides(), **rules)), Push(), "12 741 16")
    anghor = session.creature("anghor")
    assert session.check.rolls[0].successes == 3
    assert (anghor.level("Stress"), conditions_of(anghor), anghor.gear[0].bonus) == (
        1,
        {"Exhaustion": levels},
        1,
    )


def test_an_unpushed_roll_costs_nothing():
    assert played(tides(), SWING[0], "1111 111 11").characters == tides().characters


def test_one_push_per_roll():
    with pytest.raises(Refusal, match="One push"):
        played_all(swung(), Push(), Push())


def test_with_nothing_to_reroll_there_is_no_push():
    with pytest.raises(Refusal, match="no dice to reroll"):
        played_all(tides(), (SWING[0], "6111 178 16"), Push())


def test_held_dice_stay():
    session = played(swung(), Push(held=((2, 0), (2, 1))), "22 222")
    assert session.check.rolls[0].pool[2].faces == (2, 5)


@pytest.mark.parametrize(
    ("skill", "condition"), [("Mobility", "Exhaustion"), ("Resolve", "Dazed"), ("Influence", "Fear")]
)
def test_each_attribute_gives_its_condition(skill, condition):
    session = played_all(tides(), (RollCheck(Side("anghor", skill)), "3"), (Push(), "1"))
    assert conditions_of(session.creature("anghor")) == {condition: 1}


def test_a_condition_stops_at_its_cap_and_is_redirected_whole():
    session = played(swung(edited(tides(), "anghor", conditions={"Exhaustion": 2})), Push(), "11 222 22")
    assert out_word(session, session.creature("anghor")) == "paralyzed"
    session = played(session, RedirectCondition("Fear"))
    assert conditions_of(session.creature("anghor")) == {"Exhaustion": 2, "Fear": 2}
    with pytest.raises(Refusal, match="no condition"):
        played(session, RedirectCondition("health"))


def test_of_two_items_with_one_name_only_the_unlucky_one_is_damaged():
    session = edited(tides(), "anghor", gear=(Item("a", "Knife", 1, 1), Item("b", "Knife", 1, 1)))
    roll = RollCheck(Side("anghor", "Athletics", items=("a", "b")))
    session = played_all(session, (roll, "6666 66 3 3"), (Push(), "2 1"))
    assert [item.broken for item in session.creature("anghor").gear] == [False, True]
    with pytest.raises(Refusal, match="stays broken"):
        played(session, AdjustGear("anghor", "b", 1))


def test_an_item_that_never_had_a_bonus_is_not_broken():
    session = played_all(
        tides(), (RollCheck(Side("anghor", "Athletics", items=("rope",))), "3333 33"), Push()
    )
    assert not session.creature("anghor").item("rope").broken


def test_the_worked_splits():
    melee = Side("anghor", "Melee", items=())
    session = played(tides(), RollSplit(melee, (3, 1)), "333 3 3 33")
    assert [[group.count for group in roll.pool] for roll in session.check.rolls] == [[3, 1], [1, 2]]
    with pytest.raises(Refusal, match="at least one attribute die and one skill die"):
        played(tides(), RollSplit(melee, (4, 1)))
    with pytest.raises(Refusal, match="Split dice"):
        played(tides(), RollSplit(Side("anghor", "Melee", modifier=-2)))


def test_each_part_of_a_split_is_pushed_on_its_own():
    split = RollSplit(Side("anghor", "Melee", "Blades"), (3, 1, 1))
    session = played_all(tides(), (split, "333 3 3 3 33 3"), (Push(1), "2 22 1"), (Push(0), "222 2 1"))
    assert session.creature("anghor").level("Stress") == 2
    assert session.creature("anghor").item("longsword").broken


def test_a_bonus_die_is_bought_with_an_extra_success_and_used_once():
    climb = RollCheck(Side("anghor", "Athletics"))
    session = played_all(tides(), (climb, "6611 11"), SpendSuccess("Bonus die"))
    with pytest.raises(Refusal, match="none is left"):
        played(session, SpendSuccess("Haste"))
    assert (
        dice_from(played(session, SpendSuccess("Bonus die", refund=True)).creature("anghor"), "Bonus dice")
        == 0
    )
    session = played_all(session, (climb, "1111 11 6"))
    assert (session.check.rolls[0].successes, dice_from(session.creature("anghor"), "Bonus dice")) == (1, 0)


def test_an_opponents_push_takes_back_what_was_bought():
    contest = RollOpposed(Side("anghor", "Athletics"), Side("mirel", "Athletics"))
    session = played_all(tides(), (contest, "6111 11 33 3"), SpendSuccess("Bonus die"), (Push(1), "62 2"))
    assert (session.check.rolls[0].spent, dice_from(session.creature("anghor"), "Bonus dice")) == ((), 0)


def test_a_secret_push_leaves_what_the_players_believe():
    session = played_all(tides(), (RollCheck(SWING[0].side, secret=True), SWING[1]), (Push(), "12 741 16"))
    anghor = session.creature("anghor")
    assert (
        anghor.level("Stress"),
        believed_level(anghor, "stress"),
        believed_level(anghor, "Exhaustion"),
    ) == (1, 0, 0)
    assert session.public_check is None
    assert not any(entry.for_players for entry in session.log)
