"""With Secret on, no way to start a roll reaches the players."""

import pytest

from gmtool.storage.exporting.recap import recap
from gmtool.storage.samples import sample_session
from gmtool.table.build import table_view
from gmtool.ui.play.log.details import Details
from gmtool.ui.play.tray.modes import modes_of
from tests.phrases.playing import say
from tests.support import tides


def again_from_the_log(gm):
    details = Details(gm.window.context, next(entry for entry in gm.session.log if entry.check), gm.window)
    details.open_at()
    gm.click("Roll again")


def coated_hit():
    lines = (
        "coat ang longsword with lethal 3",
        "add bandit revealed",
        "ang blades at bandit = 6611 111 11",
        "apply",
    )
    return say(tides(), *lines)


def from_a_menu(gm):
    gm.party("Mirel", "More")
    gm.menu("Status", "Poison…")
    gm.tray("Roll")


WAYS = {
    "button": (tides, lambda gm: gm.tray("Roll")),
    "shortcut": (tides, lambda gm: gm.press("Ctrl+R")),
    "line": (tides, lambda gm: gm.say("party perception")),
    "line with real dice": (tides, lambda gm: gm.say("3d = 625")),
    "menu by its name": (tides, lambda gm: gm.say("menu roll")),
    "plain dice": (tides, lambda gm: gm.say("roll 2d6+1")),
    "card menu": (tides, from_a_menu),
    "again": (lambda: say(tides(), "ang athletics"), lambda gm: gm.say("again")),
    "log": (lambda: say(tides(), "ang athletics"), again_from_the_log),
    "lead": (lambda: say(tides(), "ang athletics helped by mirel"), lambda gm: gm.tray("Roll for Anghor")),
    "poison button": (coated_hit, lambda gm: gm.tray("Roll Lethal poison")),
    "resists": (coated_hit, lambda gm: gm.say("bandit resists")),
}


def assert_rolled_in_secret(gm, before):
    entries = gm.session.log.since(before.log)
    assert any(entry.kind == "roll" for entry in entries), gm.notices
    assert not any(entry.for_players for entry in entries)
    assert table_view(gm.session) == table_view(before)


@pytest.mark.parametrize("way", WAYS)
def test_every_way_to_start_a_roll(seat, way):
    session, start = WAYS[way]
    gm = seat(before := session(), real_dice=False)
    gm.press("Ctrl+E")
    start(gm)
    assert_rolled_in_secret(gm, before)


@pytest.mark.parametrize("game", ["tides", "magitech"])
def test_every_tab_of_the_tray(seat, game):
    lines = ["ang gear longsword -1", "zoe disguise"] if game == "tides" else ["kessa begins learning Cant"]
    gm = seat(say(sample_session(game), *lines), real_dice=False)
    gm.press("Ctrl+E")
    for mode in modes_of(gm.session.ruleset):
        before = gm.session
        gm.window.context.actions[f"tray.{mode.name}"].trigger()
        gm.press("Ctrl+R")
        assert_rolled_in_secret(gm, before)


def test_secret_may_be_switched_on_while_real_dice_are_typed(seat):
    gm = seat()
    before = gm.session
    gm.press("Ctrl+R")
    gm.press("Ctrl+E")
    assert gm.outcome.story.text().endswith("secret")
    gm.dice("6314 625 25")
    assert_rolled_in_secret(gm, before)


def test_secret_stays_on_after_a_restart(seat):
    seat().press("Ctrl+E")
    gm = seat(real_dice=False)
    before = gm.session
    gm.press("Ctrl+R")
    assert_rolled_in_secret(gm, before)


def test_a_title_that_came_and_went_in_a_blackout_is_not_in_the_recap(seat):
    gm = seat()
    gm.press("F9")
    gm.say("scene The traitor")
    gm.say("scene The inn")
    assert recap(gm.session, 1, True, gm.window.context.controller.blackout).lines == []
    gm.press("F9")
    assert [
        line.text for line in recap(gm.session, 1, True, gm.window.context.controller.blackout).lines
    ] == ["The inn"]
