"""Trackers and kinds of dice that only a ruleset names."""

import pytest
from msgspec.structs import replace

from gmtool.dice.pushing import reroll_count
from gmtool.errors import Refusal
from gmtool.rules.checks.stakes import push_stakes
from gmtool.rules.creatures.roster import SaveCharacters
from gmtool.rules.creatures.standing import out_word
from gmtool.rules.creatures.trackers import AdjustTracker
from gmtool.storage.exporting.roster import roster_csv
from gmtool.storage.importing.roster import paste_roster
from gmtool.storage.ruleset_parsing import parse_ruleset
from gmtool.storage.samples import new_session
from gmtool.table.build import table_view
from gmtool.table.sheet import sheet_view
from tests.phrases.playing import say
from tests.support import outcome, played, tides

GAME = """
id = "own"
name = "Own"
die = { sides = 6, successes = [0, 0, 0, 0, 1, 2] }
default_need = 1
attributes = [{ name = "Grit", condition = "health" }]
skills = [{ name = "Trek", attributes = ["Grit"] }]
push = { stress = 1, tracker = "Nerve" }
trackers = [
    { name = "Nerve", drains = true, most = 3, out = "shaken" },
    { name = "Dread", start = 1 },
    { name = "Taint", secret = true },
]
die_kinds = [{ name = "dread", locks = [], bane_costs = ["Taint", "Dread"], dice_from = "Dread" }]
"""


def scout():
    return say(new_session(parse_ruleset(GAME), "Own"), "new character Scout")


def levels(session):
    return [session.party[0].level(key) for key in ("health", "Nerve", "Dread", "Taint")]


def test_each_starts_where_the_ruleset_says_and_keeps_to_its_range():
    assert levels(scout()) == [10, 3, 1, 0]
    session = say(scout(), "scout nerve -9", "scout dread -9", "scout taint +4")
    assert (levels(session), out_word(session, session.party[0])) == ([10, 0, 0, 4], "shaken")
    assert levels(say(session, "rename scout to Ranger", "ranger nerve +9")) == [10, 3, 0, 4]


def test_a_kind_says_what_a_push_locks_and_what_its_banes_cost():
    session = say(scout(), "scout trek = 62 1")
    assert (session.check.rolls[0].successes, reroll_count(session.check.rolls[0].pool)) == (2, 2)
    risks = push_stakes(session, session.check, 0).risks
    assert list(map(str, risks)) == ["17% to lose Health", "17% Taint", "17% Dread"]
    session = say(session, "push = 1 1")
    assert levels(session) == [9, 2, 2, 1]
    assert table_view(session).last_roll.rolls[0].cost == "−1 Nerve, −1 Health, +1 Dread"


def test_the_players_see_all_but_the_secret_one():
    session = say(scout(), "scout taint +2", "secret scout nerve -1")
    assert [(one.name, one.level) for one in table_view(session).characters[0].trackers] == [
        ("Nerve", 3),
        ("Dread", 1),
    ]
    assert (
        "Taint" not in f"{sheet_view(session, session.party[0])} {[one.for_players for one in session.log]}"
    )


def test_they_go_out_and_come_in_with_a_roster():
    session = say(scout(), "scout nerve -1", "scout dread -1", "scout taint +2")
    empty = replace(session, characters=())
    back = played(
        empty, SaveCharacters(paste_roster(roster_csv(session).decode("utf-8-sig"), empty).characters)
    )
    assert levels(back) == [10, 2, 0, 2]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (", most = 3", "", 'trackers "Nerve": everyone would start out'),
        ('tracker = "Nerve"', 'tracker = "Nerv"', 'push: there is no tracker called "Nerv"'),
        ('["Taint", "Dread"]', '["Rot"]', 'die_kinds "dread": there is no tracker called "Rot"'),
        (', dice_from = "Dread"', "", "it needs dice_from"),
        ("1, 2]", "1]", "a number for each of the 6 sides"),
        ("1, 2]", "0, 0]", "no face has a success"),
    ],
)
def test_a_fault_is_named(old, new, message):
    with pytest.raises(Refusal, match=message):
        parse_ruleset(GAME.replace(old, new))


def test_spending_more_than_there_is_says_how_much_there_was():
    spend = AdjustTracker(("anghor",), "xp", -3)
    assert outcome(tides(), spend).warnings == ("Anghor had no XP.",)
    assert outcome(say(tides(), "ang xp +2"), spend).warnings == ("Anghor had only 2 XP.",)
