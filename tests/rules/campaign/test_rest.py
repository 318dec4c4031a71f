"""Rest, statuses that end by themselves, and the clock."""

import pytest

from gmtool.table.build import table_view
from tests.phrases.playing import refusal, request_of, say
from tests.support import magitech, outcome, tides


def statuses(session, who="anghor"):
    return [status.name for status in session.creature(who).statuses]


def weary(*lines):
    harms = ("party damage 4", "ang stress +2", "ang fear +1", "counter ang Mana 1 of 6 refills")
    return say(tides(), *harms, "counter ang Luck 1 of 3", "status ang Sore -1 until rest", *lines)


def test_burning_hurts_as_each_of_three_rounds_starts():
    session, seen = say(tides(), "fight", "status ang Burning damage 1 for 3 rounds"), []
    for _ in range(4):
        session = say(session, "round")
        seen.append((session.creature("anghor").health, statuses(session)))
    assert seen == [(13, ["Burning"]), (12, ["Burning"]), (11, []), (11, [])]


def test_the_gm_is_told_when_one_ends():
    session = say(tides(), "fight", "status ang Warded armor 2 for 1 round")
    assert any("Warded" in line for line in outcome(session, request_of(session, "round")).news)


def test_giving_it_again_renews_it():
    session = say(tides(), "fight", "status ang Burning", "round", "round", "status ang burning")
    assert [(one.name, one.rounds) for one in session.creature("anghor").statuses] == [("Burning", 3)]


def test_the_campaign_remembers_one_that_was_made():
    session = say(tides(), "status ang Blessed +1 on melee", "status zoe blessed")
    assert [(one.modifier, one.on) for one in session.creature("zoe").statuses] == [(1, ("Melee",))]


def test_skipping_time_asks_first_only_where_it_would_do_harm():
    assert statuses(say(tides(), "status ang Warded armor 2 for 9 rounds", "stretch")) == []
    burning = say(tides(), "status ang Burning")
    assert "Burning" in refusal(burning, "stretch")
    after = [say(burning, f"stretch {fate}") for fate in ("cured", "ran")]
    assert [(one.creature("anghor").health, statuses(one)) for one in after] == [(14, []), (11, [])]


def test_a_rest_restores_health_and_what_refills_and_leaves_the_rest():
    session = weary("rest")
    levels = [session.creature("anghor").level(key) for key in ("health", "Mana", "Luck", "Stress", "Fear")]
    assert (levels, statuses(session), session.clock.shift) == ([14, 6, 1, 2, 1], [], 2)


def test_the_gm_can_change_all_of_that():
    session = weary(
        "rest takes no time", "rest restores stress", "rest leaves stamina", "rest keeps statuses", "rest"
    )
    levels = [session.creature("anghor").level(key) for key in ("health", "Stress")]
    assert (levels, statuses(session), session.clock) == ([10, 0], ["Sore"], tides().clock)


def test_it_takes_a_day_in_a_game_without_shifts():
    assert say(magitech(), "rest").clock.day == 2


@pytest.mark.parametrize("line", ["zoe away", "zoe dead"])
def test_the_party_is_those_who_are_present(line):
    session = weary(line, "rest", "party xp +2")
    assert [(one.health == one.max_health, one.level("xp")) for one in session.characters[2:]] == [
        (True, 2),
        (False, 0),
    ]


def test_someone_away_is_off_the_table_and_out_of_fights():
    session = say(tides(), "zoe away", "fight")
    assert len(session.fight.combatants) == len(table_view(session).characters) == 3


def test_setting_the_clock_ends_nothing():
    session = say(tides(), "status ang Blessed +1 until day", "clock day 9 shift 3")
    assert (session.clock.day, session.clock.shift, statuses(session)) == (9, 3, ["Blessed"])
    morning = say(session, "day")
    assert (morning.clock.day, morning.clock.shift, statuses(morning)) == (10, 1, [])
