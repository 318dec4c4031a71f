from itertools import product

import pytest

from gmtool.errors import Refusal
from gmtool.model.check import LooseDice, Side
from gmtool.model.creature import Item, Training
from gmtool.rules.checks.pools import build_pool, usual_attack
from gmtool.rules.checks.results import results
from gmtool.rules.procedures.check import RollCheck
from tests.support import edited, magitech, outcome, played, tides, with_house_rules


def counts(session, side):
    pool = build_pool(session, side).pool
    return tuple(sum(g.count for g in pool if g.kind == kind) for kind in ("attribute", "skill", "gear"))


def untrained():
    return edited(tides(), "anghor", skills={}, gear=())


def test_the_worked_pools():
    assert counts(tides(), Side("anghor", "Melee", "Blades", modifier=-4)) == (3, 0, 2)
    assert counts(untrained(), Side("anghor", "Melee", modifier=1)) == (3, 0, 0)
    assert counts(untrained(), Side("anghor", "Athletics", modifier=2)) == (4, 1, 0)


def test_every_mix_of_attribute_rank_gear_and_modifier():
    for body, rank, gear, modifier, bonus in product(range(6), range(6), range(4), range(-12, 5), range(2)):
        session = edited(
            tides(),
            "anghor",
            attributes={"Body": body},
            skills={"Athletics": Training(rank)},
            gear=(Item("hook", "Hook", gear, gear, used_for="Athletics"),),
            bonus_dice=bonus,
        )
        total = modifier - (rank == 0)
        dice = ["attribute"] * body + ["skill"] * (rank + bonus + max(0, total))
        dice = dice[: max(0, len(dice) + min(0, total))]
        expected = dice.count("attribute"), dice.count("skill"), gear
        assert counts(session, Side("anghor", "Athletics", modifier=modifier)) == expected


def test_penalties_never_add_up_to_three():
    assert counts(untrained(), Side("anghor", "Melee", "Polearms")) == (2, 0, 0)
    assert counts(tides(), Side("anghor", "Melee", "Polearms")) == (4, 2, 0)


def test_added_dice_are_the_experts_but_a_bonus_die_is_not():
    session = edited(tides(), "anghor", bonus_dice=1)
    built = build_pool(session, Side("anghor", "Melee", "Blades", modifier=1))
    assert (
        built.explanation == "4d6 Body + 4d8 Melee (expertise) + 1d6 Bonus + 2d6 Longsword, after +1 modifier"
    )


def test_several_items_roll_together_and_special_ones_are_d8():
    gear = (Item("a", "Sword", 1, 1), Item("b", "Charm", 2, 2, special=True))
    pool = build_pool(
        edited(tides(), "anghor", gear=gear), Side("anghor", "Athletics", items=("a", "b"))
    ).pool
    assert [group.notation for group in pool[2:]] == ["1d6 Sword", "2d8 Charm"]


def test_conditions_cost_dice_only_under_the_house_rule_and_on_linked_attributes():
    tired = edited(tides(), "anghor", conditions={"Exhaustion": 2})
    strict = with_house_rules(tired, conditions_cost_dice=True)
    assert counts(tired, Side("anghor", "Athletics")) == (4, 2, 0)
    assert counts(strict, Side("anghor", "Athletics")) == (4, 0, 0)
    assert counts(strict, Side("anghor", "Perception")) == (3, 1, 0)


def test_an_empty_pool_fails():
    session = played(tides(), RollCheck(Side("anghor", "Lore")), "")
    assert results(session.check)[0][:2] == (0, 1)


@pytest.mark.parametrize(
    ("faces", "passed", "extra"), [("6111 11", False, 0), ("6111 61", True, 0), ("6611 61", True, 1)]
)
def test_one_below_at_and_one_above_the_need(faces, passed, extra):
    result = results(played(tides(), RollCheck(Side("anghor", "Athletics"), 2), faces).check)[0]
    assert (result.passed, result.extra) == (passed, extra)


@pytest.mark.parametrize(
    ("faces", "cause"), [("6314 625 2", "Expected 9 dice"), ("7314 625 25", "d6 cannot show 7")]
)
def test_wrong_real_dice_are_refused(faces, cause):
    with pytest.raises(Refusal, match=cause):
        played(tides(), RollCheck(Side("anghor", "Melee", "Blades")), faces)


def test_a_pool_holds_a_hundred_dice_and_no_more():
    assert counts(tides(), Side(loose=LooseDice(50, 50))) == (50, 50, 0)
    with pytest.raises(Refusal, match="at most 100"):
        build_pool(tides(), Side(loose=LooseDice(50, 50, 1)))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (RollCheck(Side(loose=LooseDice(101))), "The attribute must be at most 100."),
        (RollCheck(Side("anghor", "Athletics"), -1), "The need must be at least 0."),
    ],
)
def test_a_number_out_of_range_names_its_limit(command, message):
    with pytest.raises(Refusal, match=message):
        played(tides(), command)


def test_magic_without_its_talent_warns():
    assert "Arcane talent" in outcome(tides(), RollCheck(Side("anghor", "Arcane"))).warnings[0]
    assert not outcome(tides(), RollCheck(Side("tamsin", "Arcane"))).warnings


def test_the_usual_attack_is_never_unlearned_magic():
    assert usual_attack(tides().ruleset, tides().creature("anghor")) == Side("anghor", "Melee", "Blades")
    assert usual_attack(tides().ruleset, tides().creature("tamsin")).skill == "Arcane"
    assert usual_attack(magitech().ruleset, magitech().creature("kessa")).skill == "Ranged"
