import os
import subprocess
import sys

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QDialog

from gmtool.control import forecaster
from gmtool.model.scene import Scene
from gmtool.rules.creatures.library import RemoveFromLibrary
from gmtool.storage.session_file import write_session
from gmtool.ui.prepare.encounter_sheet import EncounterSheet
from gmtool.ui.prepare.forecast.card import ForecastCard
from gmtool.ui.widgets import theme
from tests.gm import find
from tests.rules.combat.test_forecast import SURE, ZAP, duel, foe, hero
from tests.support import TIDES_WORDS, magitech
from tests.ui.prepare.forms import Form


def rats(name="Rat"):
    """The hero kills one a round, and takes 3 damage from three of them and 6 from four."""
    return duel(hero(health=5, dice=0, abilities=(ZAP,)), foe(name=name, attack=SURE), count=3)


@pytest.fixture
def settled(qtbot):
    def waited(card, wins):
        def is_done():
            assert not card.forecaster.is_busy and card.wins.text() == f"The party wins {wins}"

        qtbot.waitUntil(is_done, timeout=20_000)

    return waited


def dialog_of(gm):
    return gm.window.findChild(QDialog, "combat.forecast")


def test_the_card_changes_an_encounter_and_follows_undo(seat, settled, qtbot):
    gm = seat(before := rats())
    gm.say("forecast duel")
    card = dialog_of(gm).card
    settled(card, "100%")
    assert (card.word.text(), card.margin.text()) == ("Easy", "± 28, in about 3 rounds")
    assert card.more.text() == "With 4: deadly; wins 0%, none out 0%"
    assert card.cost.text().split() == ["It", "costs", "the", "party", "3.0", "Hit", "points."]
    assert gm.session is before
    qtbot.waitUntil(lambda: card.plot is not None, timeout=30_000)
    picture = card.plot.grab().toImage()
    assert picture.pixelColor(picture.width() // 4, picture.height() * 2 // 3).name() == theme.colors().good
    gm.click(card.count.more)
    settled(card, "0%")
    assert (gm.session.encounters[0].squads[0].count, card.word.text()) == (4, "Deadly")
    assert card.risk.text().split() == ["Most", "at", "risk:", "Hero", "(100%)."]
    gm.window.context.controller.undo()
    settled(card, "100%")
    gm.pick(card.first, "Foes first")
    settled(card, "0%")
    assert card.choices.isVisible() and "The foes act first" not in card.choices.text()
    gm.click("How the fights are played", card)
    assert "The foes act first" in card.choices.text()


def test_the_running_fight_is_followed_until_it_ends(seat, settled, qtbot):
    gm = seat(rats())
    gm.say("fight duel")
    gm.press("Ctrl+Shift+D")
    card = dialog_of(gm).card
    settled(card, "100%")
    assert not card.count.isVisible() and card.fewer.text().startswith("With 2: easy")
    gm.window.command_bar.run("hero damage 3")
    settled(card, "0%")
    gm.window.command_bar.run("end fight")
    qtbot.waitUntil(lambda: card.refusal.text() == "No fight is running.")


def test_the_sheet_forecasts_what_is_typed_before_it_is_saved(open_window, settled):
    context = open_window(before := rats()).context
    sheet = EncounterSheet(context, before.encounters[0], None)
    form = Form(sheet)
    settled(sheet.forecast, "100%")
    form.click("Count up")
    settled(sheet.forecast, "0%")
    assert context.session is before


@pytest.mark.parametrize("page", ["duel", "cellar"])
def test_it_stands_beside_an_encounter_and_its_scene_until_play_goes_on(seat, settled, page):
    gm = seat(replace(rats(), scenes=(Scene("cellar", "Cellar", encounter="duel"),)))
    gm.window.context.page_wanted.emit(page)
    card = find(gm.window, "Forecast", ForecastCard)
    settled(card, "100%")
    at, keys = QPointF(5, 5), Qt.KeyboardModifier.NoModifier
    scroll = (QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, keys, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(card.first, QWheelEvent(at, at, *scroll))
    assert card.first.currentText() == "Party first"
    gm.click(card.count.more)
    settled(card, "0%")
    gm.window.command_bar.run("fight duel")
    assert not card.isVisible() and not card.forecaster.is_busy


def test_an_empty_sheet_says_what_is_missing(open_window, qtbot):
    sheet = EncounterSheet(open_window(rats()).context, None, None)
    Form(sheet)
    qtbot.waitUntil(lambda: "needs foes" in sheet.forecast.refusal.text())


def test_a_hidden_card_plays_nothing_and_a_narrow_one_keeps_names_as_text(
    open_window, settled, qtbot, monkeypatch
):
    calls, real = [], forecaster.running_totals
    monkeypatch.setattr(
        forecaster, "running_totals", lambda *given, **more: calls.append(1) or real(*given, **more)
    )
    context = open_window(rats("<b>R&D</b>" + "x" * 60)).context
    qtbot.addWidget(card := ForecastCard(context))
    card.follow("duel")
    assert not card.forecaster.is_busy and not calls
    card.show()
    settled(card, "100%")
    assert card.minimumSizeHint().width() <= 290 and card.varied.currentText().startswith("<b>R&D</b>")
    # The fights that one card has played are not played again.
    calls.clear()
    card.hide()
    qtbot.addWidget(card := ForecastCard(context))
    card.follow("duel")
    card.show()
    settled(card, "100%")
    assert not calls
    context.dispatch(RemoveFromLibrary("duel"))
    qtbot.waitUntil(lambda: card.refusal.text() == "That encounter is no longer there.")


def test_magitech_hears_nothing_of_tides(seat, qtbot):
    gm = seat(replace(magitech(), encounters=magitech().encounters[:1]))
    gm.press("Ctrl+Shift+D")
    card = dialog_of(gm).card
    qtbot.waitUntil(lambda: bool(card.cost.text()), timeout=20_000)
    gm.click("How the fights are played", card)
    assert not TIDES_WORDS.search(" ".join(one.text() for one in (card.choices, card.cost, card.left_out)))


LAUNCH = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from gmtool.control.folders import locate_settings
from gmtool.ui.shell.application import Application

locate_settings()
program, application = QApplication([]), Application()
application.start(Path(sys.argv[1]))
assert application.window.charts.wait_until_drawn(60_000)
print([name for name in sys.modules if "forecast" in name or "workers" in name])
application.leave()
"""


def test_the_window_loads_nothing_of_it_until_it_is_asked_for(tmp_path):
    write_session(path := tmp_path / "game.json", magitech())
    offscreen = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run(
        [sys.executable, "-c", LAUNCH, path], capture_output=True, timeout=200, env=offscreen
    )
    assert done.stdout.strip() == b"[]", done.stderr
