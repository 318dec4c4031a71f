"""Abilities and talents in play."""

import pytest

from gmtool.rules.checks.hits import waiting_hits
from tests.phrases.playing import refusal, request_of, say
from tests.support import forecast, magitech, outcome, tides

FIREBOLT = "ability tamsin Firebolt rolls azure need 2 damage 3 costs 1 mana gives Burning"


def caster(*lines):
    foes = (
        f"add {name} to gate health 5 defense {number} revealed"
        for name, number in (("Imp", 1), ("Orc", 3), ("Ent", 4))
    )
    return say(tides(), "counter tamsin Mana 2 of 2", FIREBOLT, *foes, *lines)


def test_one_roll_serves_all_targets_against_the_higher_of_need_and_defense():
    session = caster("tamsin firebolt at imp, orc, ent got 3")
    assert [(hit.victim.name, hit.proposal) for hit in waiting_hits(session)] == [("Imp", 4), ("Orc", 3)]
    dealt = say(session, "apply all")
    assert [(foe.health, [one.name for one in foe.statuses]) for foe in dealt.foes] == [
        (1, ["Burning"]),
        (2, ["Burning"]),
        (5, []),
    ]


def test_a_zone_means_those_in_it():
    session = caster()
    assert request_of(session, "tamsin firebolt at gate") == request_of(
        session, "tamsin firebolt at imp, orc, ent"
    )


def test_it_is_paid_once_pass_or_fail_and_too_little_only_warns():
    session = caster("tamsin firebolt at imp got 0", "push got 2")
    assert session.creature("tamsin").level("Mana") == 1
    empty = say(session, "tamsin mana to 0")
    cast = outcome(empty, request_of(empty, "tamsin firebolt at imp"))
    assert "Mana" in " ".join(cast.warnings) and cast.session.creature("tamsin").level("Mana") == 0


def test_help_is_not_defended_and_follows_the_push():
    session = say(tides(), "ability tamsin Mend rolls azure heals 2 per success", "ang damage 9")
    session = say(session, "tamsin mend on ang got 1")
    assert (len(session.check.rolls), waiting_hits(session), session.creature("anghor").health) == (1, [], 7)
    assert say(session, "push got 3").creature("anghor").health == 11


def test_one_with_no_roll_just_happens_and_counts_its_uses():
    session = say(tides(), "ability zoe Salve heals 3 1 per rest", "ang damage 9", "zoe salve on ang")
    assert (session.check, session.creature("anghor").health) == (None, 8)
    assert "no use of Salve left" in outcome(session, request_of(session, "zoe salve on ang")).warnings[0]
    rested = say(session, "rest")
    assert not outcome(rested, request_of(rested, "zoe salve on ang")).warnings


def test_a_fixed_foes_ability_is_defended_by_each_target():
    session = caster(
        "ability orc Roar damage 2 rolls melee gives Prone", "orc roar at ang, zoe got 0 1", "apply all"
    )
    assert [(one.health, len(one.statuses)) for one in map(session.creature, ("anghor", "zoe"))] == [
        (12, 1),
        (11, 0),
    ]


def test_each_attack_takes_its_ammunition():
    session = caster(
        "give zoe Sling for melee damage 1 uses Stones", "give zoe 3 Stones", "zoe sling at imp got 0"
    )
    assert say(session, "push got 1").creature("zoe").gear[-1].quantity == 2


@pytest.mark.parametrize(
    ("talent", "line", "dice"),
    [
        ("+2 on athletics", "ang athletics", 8),
        ("+2 on athletics", "ang perception", 4),
        ("+2 on body", "ang athletics", 8),
        ("+2 optional", "ang athletics", 6),
        ("+2 optional", "ang athletics talent fury", 8),
    ],
)
def test_a_talent_adds_dice_and_the_pool_says_so(talent, line, dice):
    session = say(tides(), f"talent ang Fury {talent}")
    plan = request_of(session, line).plan(session)
    assert sum(group.count for group in say(session, line).check.rolls[0].pool) == dice
    assert ("Fury" in " ".join(plan.explanations)) == (dice == 8)


def test_a_talent_can_make_an_expert():
    plain, gifted = tides(), say(tides(), "talent ang Runner expert on athletics")
    chances = [forecast(request_of(one, "ang athletics").plan(one))[0].chance for one in (plain, gifted)]
    assert chances == pytest.approx([1 - (5 / 6) ** 6, 1 - (5 / 6) ** 4 * (6 / 8) ** 2])


def test_an_attribute_alone_has_no_penalty():
    assert [(group.label, group.count) for group in say(tides(), "ang body").check.rolls[0].pool] == [
        ("Body", 4)
    ]


def test_first_aid_heals_one_for_each_success_once_a_day():
    session = say(magitech(), "kessa damage 9", "ilu first aid on kessa got 2")
    assert session.creature("kessa").health == 15
    assert "once per patient and day" in refusal(session, "brannoc first aid on kessa")
    assert say(session, "day", "brannoc first aid on kessa got 1").creature("kessa").health == 16


def test_a_magitech_contest_that_ties_is_a_stalemate():
    assert "stalemate" in say(magitech(), "kessa athletics vs ilu got 1 1").log[-1].text
