import pytest
from PySide6.QtCore import QPoint, QSize
from PySide6.QtTest import QTest

from gmtool.rules.combat.fights import StartFight
from gmtool.rules.combat.turns import SetActionsLeft
from gmtool.rules.creatures.trackers import AdjustTracker
from tests.gm import LEFT
from tests.support import foe_id, played, played_all, tides


def resized(gm, width, height):
    gm.window.showNormal()
    gm.window.resize(width, height)
    gm.press("F2")


def test_nine_combatants_and_four_cards_fit_a_small_laptop(seat):
    session = played(tides(), StartFight("ferry"))
    fallen = (foe_id(session, "Bandit 1"),)
    gm = seat(played_all(session, SetActionsLeft(("zoe",), 0), AdjustTracker(fallen, "health", -9)))
    resized(gm, 1366, 705)
    gm.combat("Bandit 2")
    assert len(gm.session.fight.combatants) == 9
    assert [one.cards.verticalScrollBar().maximum() for one in (gm.window.party, gm.window.combat)] == [0, 0]


@pytest.mark.parametrize("game", ["tides", "magitech"])
def test_the_panels_follow_the_size_of_the_window(seat, game):
    gm = seat(game)
    window = gm.window
    gm.press("F5")
    resized(gm, 1090, 530)
    assert window.size() == QSize(1090, 530) == window.minimumSizeHint().expandedTo(window.size())
    assert window.party.cards.verticalScrollBar().maximum() == 0
    resized(gm, 1920, 1020)
    assert min(window.party.width(), window.combat.width(), window.log.width()) > 440
    assert not window.views.play.tabifiedDockWidgets(window.log.dock)


def test_a_panel_that_the_gm_closed_stays_closed_at_another_size(seat):
    gm = seat()
    gm.window.context.actions["view.charts"].trigger()
    resized(gm, 1920, 1020)
    assert not gm.window.charts.isVisible()


def test_a_width_that_the_gm_dragged_outlasts_resizing_and_a_restart(seat, qtbot):
    gm = seat()
    window, dock = gm.window.views.play, gm.window.party.dock
    resized(gm, 1366, 705)
    edge, wanted = dock.geometry().topRight() + QPoint(3, 100), dock.width() - 30
    QTest.mousePress(window, LEFT, pos=edge)
    QTest.mouseMove(window, edge - QPoint(30, 0))
    qtbot.waitUntil(lambda: dock.width() == wanted)
    QTest.mouseRelease(window, LEFT, pos=edge - QPoint(30, 0))
    resized(gm, 1300, 705)
    assert dock.width() == wanted
    gm.window.close()
    gm = seat()
    resized(gm, 1340, 705)
    assert gm.window.party.dock.width() == wanted
