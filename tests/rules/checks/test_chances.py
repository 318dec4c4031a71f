"""Forecasts against the engine itself, played with every possible throw."""

from itertools import product
from math import prod

import pytest
from pytest import approx

from gmtool.dice.pushing import rerollable
from gmtool.model.check import LooseDice, Side
from gmtool.rules.checks.push import Push
from gmtool.rules.checks.stakes import push_stakes
from gmtool.rules.creatures.standing import out_word
from gmtool.rules.procedures.check import RollCheck
from gmtool.rules.procedures.groups import RollGroup, RollLead
from gmtool.rules.procedures.negotiation import RollHaggle
from gmtool.rules.procedures.opposed import RollOpposed
from gmtool.rules.procedures.poison import RollPoison
from gmtool.rules.procedures.split import RollSplit
from gmtool.rules.procedures.warfare import RollWarfare
from tests.support import edited, forecast, magitech, passes, played, tides, with_house_rules


def every_throw(session, command, dice=None, banes=False):
    """Each session that can follow, with its chance."""
    if dice is None:
        rolls = command.plan(session).check.rolls
        dice = [group.die for roll in rolls for group in roll.pool for _ in range(group.count)]
    faces = [
        {die.sides: die.mean, 2: 1 - die.mean - banes / die.sides} | ({1: 1 / die.sides} if banes else {})
        for die in dice
    ]
    for throw in product(*faces):
        chance = prod(die[face] for die, face in zip(faces, throw, strict=True))
        yield played(session, command, "".join(map(str, throw))), chance


def chances(session, command):
    return [one.chance for one in forecast(command.plan(session))]


def chance_of(throws, *events):
    return approx([sum(chance for after, chance in throws if event(after)) for event in events])


def first_passes(session):
    return passes(session)[0]


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    "command",
    [
        RollOpposed(Side(loose=LooseDice(1, 2, expert=True)), Side("mirel", "Athletics")),
        RollOpposed(Side(fixed=1), Side("mirel", "Athletics")),
        RollOpposed(Side("mirel", "Athletics"), Side(fixed=2)),
        RollPoison(Side("zoe"), "Lethal", 2),
    ],
)
def test_contests(command, strict):
    session = with_house_rules(tides(), initiator_needs_a_success=strict)
    assert chances(session, command)[:1] == chance_of(list(every_throw(session, command)), first_passes)


@pytest.mark.parametrize("mode", ["no_help", "support"])
def test_groups(mode):
    command = RollGroup(mode, tuple(Side(one, "Athletics") for one in ("mirel", "zoe", "tamsin")))
    throws = list(every_throw(tides(), command))
    assert chances(tides(), command) == chance_of(throws, lambda s: all(passes(s)), lambda s: any(passes(s)))


def test_a_helping_hand():
    command = RollGroup("helping_hand", tuple(Side(one, "Athletics") for one in ("tamsin", "zoe")), 2)
    throws = [
        (after, first * second)
        for helped, first in every_throw(tides(), command)
        for after, second in every_throw(helped, RollLead())
    ]
    assert chances(tides(), command) == chance_of(throws, first_passes)


def test_a_split():
    command = RollSplit(Side("anghor", "Melee"), (3, 1))
    events = first_passes, lambda s: passes(s)[1], lambda s: all(passes(s))
    assert chances(tides(), command) == chance_of(list(every_throw(tides(), command)), *events)


def test_haggling_and_warfare():
    haggle, battle = RollHaggle(Side("ilu"), Side("brannoc"), 10), RollWarfare(Side("kessa"), Side("brannoc"))
    assert chances(magitech(), haggle) == chance_of(list(every_throw(magitech(), haggle)), first_passes)
    throws = list(every_throw(magitech(), battle))
    assert chances(magitech(), battle) == chance_of(throws, first_passes, lambda s: not any(passes(s)))


@pytest.mark.parametrize(
    ("every_one", "one_level", "cap"), list(product([False, True], [False, True], [2, 3, 4]))
)
def test_the_stakes_of_a_push_follow_the_house_rules(every_one, one_level, cap):
    session = with_house_rules(
        edited(tides(), "anghor", conditions={"Exhaustion": 1}),
        every_one_is_a_bane=every_one,
        one_level_per_push=one_level,
        out_at_level=cap,
    )
    session = played(session, RollCheck(Side("anghor", "Melee", "Blades"), 2), "6314 211 13")
    pool = session.check.rolls[0].pool
    dice = [group.die for group, places in zip(pool, rerollable(pool), strict=True) for _ in places]
    throws = list(every_throw(session, Push(), dice, banes=True))
    events = {
        "to pass": first_passes,
        "Exhaustion": lambda s: s.creature("anghor").level("Exhaustion") > 1,
        "paralyzed": lambda s: out_word(s, s.creature("anghor")),
        "Longsword damaged": lambda s: s.creature("anghor").gear[0].bonus < 2,
        "Longsword breaks for good": lambda s: s.creature("anghor").gear[0].broken,
    }
    stakes = push_stakes(session, session.check, 0)
    shown = {one.of: one.chance for one in (stakes.gain, *stakes.risks, *stakes.ruin)}
    assert [shown.get(name, 0) for name in events] == chance_of(throws, *events.values())
