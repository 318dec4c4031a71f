"""Armor, and hits that wait."""

import pytest

from gmtool.rules.checks.hits import waiting_hits
from tests.phrases.playing import refusal, say
from tests.support import magitech, tides


def brawl(*lines):
    return say(tides(), "add ogre health 20 armor 2 damage 3 revealed", "add 2 bandit revealed", *lines)


def health(session, label):
    return next(one.health for one in session.creatures if one.label == label)


def waiting(session):
    return [(hit.victim.label, hit.proposal) for hit in waiting_hits(session)]


def test_armor_comes_off_a_hit_with_the_sum_shown():
    session = brawl("ang blades at ogre got 2")
    [hit] = waiting_hits(session)
    assert (hit.sum_text, hit.proposal) == ("2 + 1 extra − 2 armor", 1)
    assert health(say(session, "apply"), "Ogre") == 19


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["give ang Mail armor 2"], 13),
        (["give ang Mail armor 2", "ang takes off mail"], 11),
        (["give ang Mail armor 2", "ang gear mail -1"], 12),
        (["give ang Mail armor 1", "status ang Warded armor 1"], 13),
        (["talent ang Scales armor 9"], 14),
    ],
)
def test_armor_is_worn_items_and_statuses(lines, left):
    assert health(brawl(*lines, "ogre attacks ang got 0", "apply"), "Anghor") == left


@pytest.mark.parametrize(
    "lines",
    [["ogre damage 1"], ["ang blades at ogre got 1", "apply 1"], ["status ogre Burning", "round"]],
)
def test_armor_does_not_stop_what_is_no_hit(lines):
    assert health(brawl(*lines), "Ogre") == 19


def test_a_hit_that_deals_nothing_leaves_the_coating():
    session = brawl("coat ang longsword with lethal 3", "ang blades at ogre got 1", "apply")
    assert session.creature("anghor").item("longsword").coating and not session.foes[0].statuses


def test_rolled_armor_stops_one_for_each_success():
    session = brawl("house rule armor rolled", "ang blades at ogre got 3")
    assert [health(say(session, f"apply = {faces}"), "Ogre") for faces in ("11", "61", "66")] == [16, 17, 18]


def test_armor_is_mended_like_other_gear():
    session = brawl(
        "give ang Mail armor 2 made of metal", "ang gear mail -1", "tamsin mends ang mail +4 got 1"
    )
    assert session.creature("anghor").armor == 2


def test_hits_wait_through_other_rolls_and_the_latest_is_dealt_first():
    session = brawl("ang blades at bandit 1 got 1", "mirel bows at bandit 2 got 2", "zoe perception")
    assert waiting(session) == [("Bandit 2", 3), ("Bandit 1", 2)]
    assert waiting(say(session, "apply")) == waiting(say(session, "dismiss")) == [("Bandit 1", 2)]
    dealt = say(session, "apply all")
    assert (health(dealt, "Bandit 1"), health(dealt, "Bandit 2"), waiting(dealt)) == (3, 2, [])
    assert waiting(say(session, "end fight")) == []


def test_a_late_push_updates_its_hit():
    session = brawl("ang blades at bandit 1 got 1", "mirel perception", "push ang got 3")
    assert (waiting(session), session.creature("anghor").level("Stress")) == ([("Bandit 1", 4)], 1)


def test_only_a_creatures_latest_roll_is_pushed():
    session = brawl("ang blades at bandit 1 got 1", "ang athletics got 0", "push ang got 2")
    assert waiting(session) == [("Bandit 1", 2)]


def test_a_mob_attacks_in_one_line():
    session = brawl("all bandits attack ang got 0 1")
    assert [hit.attacker.label for hit in waiting_hits(session)] == ["Bandit 1"]


def test_magitech_has_weapons_and_armor_that_add_no_dice():
    session = say(magitech(), "give kessa Spellpistol for ranged damage 7", "add guard armor 2 revealed")
    session = say(session, "kessa spellpistol at guard = 511", "apply")
    assert session.foes[0].health == 5


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["ang blades got 10"], "at most 9"),
        (["ang blades got 2", "push got 1"], "2"),
        (["ang blades got 0", "push got 0 banes 5"], "4"),
        (["ang blades got 0", "push got 0 wear 3"], "2"),
        (["ang blades got 0", "push got 9 banes 1"], "at most 8"),
    ],
)
def test_counts_that_the_pool_cannot_give_are_refused(lines, cause):
    assert cause in refusal(brawl(*lines[:-1]), lines[-1])


def test_a_push_by_counts_costs_what_one_by_faces_does():
    by_count = say(tides(), "ang blades got 1", "push got 3 banes 1 wear 1")
    by_faces = say(tides(), "ang blades = 6314 625 25", "push = 12 741 16")
    assert by_count.characters == by_faces.characters
    assert not any(group.faces for group in by_count.check.rolls[0].pool)
