"""The table screen, sheets and recaps hold no secret, and nothing that is no longer so."""

import pytest

from gmtool.dice.sources import RandomDice
from gmtool.model.check import Side
from gmtool.rules.campaign.present_scene import SetBackdrop, SetSceneTitle
from gmtool.rules.checks.push import Push
from gmtool.rules.engine.running import run
from gmtool.rules.engine.wording import for_gm
from gmtool.rules.procedures.check import RollCheck
from gmtool.rules.procedures.listing import command_of
from gmtool.storage.exporting.recap import recap
from gmtool.table.build import table_view
from gmtool.table.sheet import sheet_view
from tests.phrases.playing import request_of, say
from tests.support import NOW, magitech, played, played_all, tides


def health(session):
    return table_view(session).characters[0].health


def struck_from_hiding():
    return say(tides(), "fight", "add toll", "toll attacks ang need 0", "apply 13")


def test_a_hidden_foes_damage_shows_once_the_foe_does():
    assert health(struck_from_hiding()) == 14
    session = say(struck_from_hiding(), "ang damage 1", "reveal toll")
    assert (health(session), table_view(session).characters[0].out) == (0, "down")
    assert health(say(struck_from_hiding(), "ang heal 5", "reveal toll")) == 6


def test_revealing_one_secret_keeps_the_others():
    session = say(tides(), "fight", "secret ang damage 4", "add toll", "toll attacks ang need 0", "apply 3")
    assert (session.creature("anghor").health, health(say(session, "reveal toll"))) == (7, 11)


def test_a_revealed_roll_shows_what_it_did():
    session = say(tides(), "ang damage 9", "secret tamsin restoration on ang = 6111 111")
    assert (health(session), health(say(session, "reveal roll"))) == (5, 8)


@pytest.mark.parametrize("start", ["fight", "reveal bandit", "add drowned revealed"])
def test_a_fight_of_hidden_foes_is_unseen_until_it_starts(start):
    before = say(tides(), "ang perception")
    session = say(before, "add bandit", "move ang to Gate", "round", "pause", "resume", "ang acted")
    assert table_view(session) == table_view(say(session, "end fight")) == table_view(before)
    assert not any(entry.for_players for entry in say(session, "end fight").log.since(before.log))
    started = say(session, start)
    assert (started.fight.id, table_view(started).fight.round) == (session.fight.id, 2)


def test_an_old_roll_covers_no_new_scene_and_no_new_evening():
    session = played(tides(), RollCheck(Side("anghor", "Athletics")), "2222 22")
    assert table_view(session, NOW + 3600).last_roll.rolls[0].can_push
    assert table_view(session, NOW + 7 * 86400).last_roll is None
    for change in (SetSceneTitle("The toll house"), SetBackdrop("sea", {"sea": b"picture"})):
        assert table_view(played(session, change)).last_roll is None
    assert table_view(played_all(session, SetSceneTitle("The toll house"), Push())).last_roll


def test_a_roll_keeps_its_targets_name_after_the_fight():
    session = say(tides(), "add bandit revealed", "ang blades at bandit", "end fight")
    assert for_gm([command_of(session.check).deed(session, session.check, 0)]) == " attacks Bandit"


@pytest.mark.parametrize("line", ["kessa haggles 200 vs 5d", "ilu warfare vs 5d"])
def test_dice_that_stand_for_a_foe_are_not_shown(line):
    mine, theirs = table_view(say(magitech(), line)).last_roll.rolls
    assert (bool(mine.dice), theirs.dice) == (True, ())


def test_an_open_roll_shows_its_real_dice_and_only_the_gm_is_told_why():
    worn = say(tides(), "secret ang blades = 6622 222 22", "push = 22 222 12", "spend bonus die")
    plan = request_of(worn, "ang blades").plan(worn)
    assert plan.warnings == [
        "A secret changes these dice: the players expect 4d6 Body + 3d8 Melee + 2d6 Longsword."
    ]
    assert not request_of(worn, "secret ang blades").plan(worn).warnings
    session = say(worn, "ang blades = 2222 222 2 2", "push = 2222 222 2 1")
    roll = table_view(session).last_roll.rolls[0]
    assert [(group.label, len(group.dice)) for group in roll.dice] == [
        ("Body", 4),
        ("Melee", 3),
        ("Melee", 1),
        ("Longsword", 1),
    ]
    assert (
        session.creature("anghor").gear[0].broken and "broken" not in f"{roll} {session.log[-1].for_players}"
    )


def test_a_sheet_shows_neither_secret_wear_nor_a_secret_language():
    broken = say(tides(), "secret ang blades = 2222 222 22", "push = 2222 222 11")
    fluent = say(magitech(), "secret ilu learns Old Runic +9")
    assert broken.party[0].gear[0].broken and "Old Runic" in fluent.party[2].languages
    for before, after, at in ((tides(), broken, 0), (magitech(), fluent, 2)):
        assert sheet_view(after, after.party[at]) == sheet_view(before, before.party[at])
        revealed = say(after, "reveal party state")
        assert sheet_view(revealed, revealed.party[at]) != sheet_view(before, before.party[at])


def recap_of(*steps, still_dark=0):
    """Each step is the blackout that it happens in, and a line."""
    session = say(tides(), "fight", "add toll")
    for blackout, line in steps:
        session = run(session, request_of(session, line), RandomDice(1), blackout=blackout).session
    return [line.text for line in recap(session, 1, True, still_dark).lines[1:]]


def test_a_foe_who_was_never_in_sight_takes_no_line_out_of_a_blackouts_recap():
    lines = ("add ogre hidden", "mirel and ogre dead", "remove ogre")
    assert recap_of(*((1, line) for line in lines)) == ["Mirel: dead"]


def test_the_recap_leaves_out_what_came_and_went_in_a_blackout():
    titles = ((1, "scene The traitor"), (1, "scene The inn"), (2, "scene The road"))
    assert recap_of(*titles) == ["The inn", "The road"]
    assert recap_of(*titles, still_dark=2) == ["The inn"]
    gone = (
        "scene The traitor",
        "clear scene",
        "reveal toll",
        "toll acted",
        "hide toll",
        "show ferry",
        "hide handout",
    )
    assert recap_of(*((1, line) for line in (*gone, "show countdown bell", "hide countdown bell"))) == []
    assert recap_of((1, "reveal toll"), (0, "hide toll")) == ["Reveal Woman in a red coat"]


@pytest.mark.parametrize(("health", "word"), [(8, "unhurt"), (7, "hurt"), (4, "hurt"), (3, "badly hurt")])
def test_exactly_half_health_is_only_hurt(health, word):
    session = say(tides(), "add bandit revealed health 8", f"bandit health to {health}")
    assert table_view(session).fight.zones[0].foes[0].health == word
