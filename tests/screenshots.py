"""Plays the sample sessions and redraws the manual's pictures: python -m tests.screenshots"""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from gmtool.control.folders import locate_settings
from gmtool.dice.sources import RandomDice
from gmtool.storage.rulesets import BUILT_IN, built_in
from gmtool.storage.samples import new_session, sample_session
from gmtool.ui.shell.application import Application
from tests.benchmarks.window import wait
from tests.displays import two_displays
from tests.gm import GM

PICTURES = Path(__file__).parents[1] / "docs" / "images"

AMBUSH = (
    "fight ambush",
    "reveal bandit 1, bandit 2, toll captain",
    "place ang at 54 51",
    "mirel bows at bandit 1 = 6362 641 52",
    "apply",
    "mirel acted",
    "poison tamsin sleeping 4 = 6622 22 2",
    "zoe damage 3",
    "ang damage 5",
)
DOCKS = (
    "kessa stealth",
    "party perception",
    "kessa haggles 200 vs 5d",
)


def save(widget, name):
    QTest.qWait(400)
    assert widget.grab().save(str(PICTURES / f"{name}.png"), quality=0)


def play(application, game, lines):
    ruleset = built_in(game)
    application.begin(sample_session(game) if game in BUILT_IN else new_session(ruleset, ruleset.name))
    window = application.window
    window.context.controller.dice = RandomDice(3)
    window.showNormal()
    window.resize(1440, 900)
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    window.docks.reset()
    for line in lines:
        assert window.command_bar.run(line), (line, window.notices.texts)
    assert window.charts.wait_until_drawn()
    return GM(window)


def save_dialog(gm, keys, name):
    gm.press(keys)
    dialog = next(one for one in gm.window.findChildren(QDialog) if one.isVisible())
    save(dialog, name)
    dialog.close()
    gm.window.activateWindow()
    assert QTest.qWaitForWindowActive(gm.window)


def save_forecast(gm):
    gm.say("forecast ambush")
    dialog = gm.window.findChild(QDialog, "combat.forecast")
    while dialog.card.forecaster.is_busy:
        QTest.qWait(200)
    save(dialog.card, "forecast")
    dialog.close()


def save_editor(gm):
    gm.say("edit the game")
    for button in ("Push tab", "Trial roll"):
        gm.click(button)
    while not gm.window.views.prepare.page.trial.plot:
        wait(100)
    save(gm.window, "game")


def draw_pictures():
    QSettings().setValue("view/animate", False)
    application = Application()
    application.start()
    save_forecast(play(application, "tides", ()))
    gm = play(application, "tides", AMBUSH)
    gm.combat("Toll Captain", "Attack")
    gm.say("ang blades at toll captain = 6314 625 25  662 43")
    gm.window.scene.bring_forward()
    gm.window.party.cards.setFocus()
    gm.press("F12")
    application.save_now()
    save(gm.window, "gm-window")
    assert gm.window.command_bar.run("push = 16 742 61")
    save(gm.window.table.screen_window, "table-map")
    gm.say("hide map")
    save(gm.window.table.screen_window, "table-screen")
    gm.say("show map")
    save_dialog(gm, "Ctrl+I", "character-sheet")
    gm.window.context.page_wanted.emit(gm.session.scenes[0].id)
    gm.press("Ctrl+F")
    forecast = gm.window.views.prepare.page.forecast
    while forecast.forecaster.is_busy or not forecast.plot:
        wait(100)
    save(gm.window, "prepare")

    gm = play(application, "dread", ())
    save_editor(gm)

    gm.window.context.actions["view.light"].trigger()
    save(play(application, "magitech", DOCKS).window, "magitech")
    application.leave()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GMTOOL_HOME"] = home
        locate_settings()
        program = QApplication(two_displays(Path(home), 1920, 1080))
        PICTURES.mkdir(exist_ok=True)
        draw_pictures()
