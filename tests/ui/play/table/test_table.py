import gc

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QWidget

from gmtool.control import awake
from gmtool.model.tracker import HEALTH
from gmtool.rules.creatures.trackers import AdjustTracker
from gmtool.rules.procedures.check import RollCheck
from gmtool.table.build import table_view
from gmtool.ui.widgets import displays, macos
from gmtool.ui.widgets.displays import fetch_strays
from tests.gm import User
from tests.support import edited, played, tides
from tests.table.hidden_play import SECRETS, Cast, fight, roll
from tests.table.pixels import alike, on_display
from tests.table.scenes import BLADES

WOUND = AdjustTracker(("anghor",), HEALTH, -3)


def display(name):
    return next(screen for screen in QGuiApplication.screens() if screen.name() == name)


def where(widget):
    return displays.display_of(widget).name()


def picture(window):
    return window.table.screen_window.grab().toImage()


@pytest.fixture
def start(open_window, qtbot):
    """Opens the GM's window and waits until the table screen has been started."""

    def started(session="tides"):
        window = open_window(session)
        window.context.settings.setValue("view/animate", False)
        qtbot.waitUntil(lambda: window.table.heading.text() != "TABLE SCREEN")
        return window, User(window)

    return started


def test_one_key_fills_the_other_display_without_taking_the_focus(start):
    window, user = start()
    screen = window.table.screen_window
    assert not screen.isVisible() and window.table.preview.view == table_view(window.context.session)
    user.press("F12")
    assert screen.isFullScreen() and screen.geometry() == display("Projector").geometry()
    assert screen.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    assert QApplication.activeWindow() is window
    user.press("F12")
    assert not screen.isVisible()


@pytest.mark.parametrize("game", ["tides", "magitech"])
def test_no_secret_changes_a_pixel(start, game):
    window, user = start(played(fight(game), roll(fight(game), "attack", "mastermind")))
    user.press("F12")
    screen = window.table.screen_window
    before, done = on_display(screen), 0
    for name, secret in SECRETS.items():
        command = secret(Cast(window.context.session))
        if command and (" at " not in name or name.endswith("friend")):
            done += window.context.dispatch(command)
            assert on_display(screen) == before, name
    window.context.notify("An error for the GM alone", "bad")
    user.press("Ctrl+K")
    user.type("poison mir")
    assert done > 30 and on_display(screen) == before
    assert alike(screen.grab().toImage(), before)
    window.context.dispatch(AdjustTracker((window.context.session.party[1].id,), HEALTH, -1))
    assert not alike(on_display(screen), before)


def test_freeze_holds_the_screen_and_the_preview(start):
    window, user = start()
    user.press("F12")
    user.click("Freeze", window.table.header)
    QApplication.processEvents()
    before = picture(window)
    window.context.dispatch(WOUND)
    user.press("F9")
    user.press("F9")
    assert alike(picture(window), before) and window.table.preview.view.characters[0].health == 14
    user.press("F10")
    assert window.table.screen_window.view.characters[0].health == 11


def test_a_blackout_is_black_and_outlasts_the_window(start):
    window, user = start()
    user.press("F12")
    user.press("F9")
    window.context.dispatch(RollCheck(BLADES))
    black = picture(window).copy()
    black.fill(QColor("black"))
    assert picture(window) == black and window.table.preview.view is None
    window.close()
    assert not window.table.screen_window.isVisible()

    window, user = start("magitech")
    assert window.table.screen_window.isFullScreen() and picture(window) == black
    user.press("F9")
    assert window.table.screen_window.view.game == "magitech"


def test_a_frozen_screen_comes_back_black_and_not_live(start):
    window, user = start()
    user.press("F10")
    window.close()
    window, _ = start()
    assert window.context.actions["table.blackout"].isChecked() and window.table.preview.view is None


@pytest.mark.parametrize("modal", [False, True])
def test_the_keys_work_in_a_dialog(start, qtbot, modal):
    window, _ = start()
    dialog = QDialog(window)
    dialog.setModal(modal)
    dialog.show()
    qtbot.waitUntil(lambda: QApplication.activeWindow() is dialog)
    QTest.keyClick(dialog, Qt.Key.Key_F9)
    assert window.table.preview.view is None
    dialog.close()


def test_a_plain_window_can_be_dragged_over_and_filled(start):
    window, user = start()
    screen = window.table.screen_window
    user.pick(window.table.display, "Window")
    assert screen.isVisible() and not screen.isFullScreen() and where(screen) == "Laptop"
    screen.move(1500, 100)
    window.activateWindow()
    QApplication.processEvents()
    user.press("F11")
    assert screen.geometry() == display("Projector").geometry()
    assert window.table.display.value() == "Projector"
    user.press("F11")
    assert not screen.isFullScreen() and where(screen) == "Projector"


def test_closing_the_table_window_turns_its_switch_off(start):
    window, user = start()
    user.press("F12")
    window.table.screen_window.windowHandle().close()
    assert not window.context.actions["table.show"].isChecked()


def test_giving_the_players_the_gms_display_moves_the_gm_away(start):
    window, user = start()
    user.pick(window.table.display, "Laptop")
    assert (where(window.table.screen_window), where(window)) == ("Laptop", "Projector")


def test_the_screen_goes_and_comes_back_with_its_display(start, qtbot):
    """An offscreen display cannot be removed, so the remembered name is what comes and goes."""
    window, user = start()
    user.press("F12")
    projector, screen = display("Projector"), window.table.screen_window
    displays.set_players_display("Gone")
    projector.geometryChanged.emit(projector.geometry())
    assert not screen.isVisible() and window.context.actions["table.show"].isChecked()
    displays.set_players_display("Projector")
    projector.geometryChanged.emit(projector.geometry())
    qtbot.waitUntil(screen.isVisible)
    assert screen.geometry() == projector.geometry()


def test_the_screen_waits_for_a_display_that_is_not_there(start):
    displays.set_players_display("Television")
    window, user = start()
    user.press("F12")
    assert not window.table.screen_window.isVisible()
    assert window.table.display.currentText() == "Television (unplugged)"
    user.click("Use a window")
    assert window.table.screen_window.isVisible() and where(window.table.screen_window) == "Laptop"


@pytest.mark.parametrize("players", ["Laptop", "Projector"])
@pytest.mark.parametrize("place", [None, QRect(1500, 100, 400, 300), QRect(1200, 100, 400, 300)])
def test_the_gms_windows_never_open_on_the_players_display(qtbot, players, place):
    displays.set_players_display(players)
    widget = QWidget()
    qtbot.addWidget(widget)
    if place:
        widget.setGeometry(place)
    displays.show_for_gm(widget)
    dialog = QDialog(widget)
    displays.show_for_gm(dialog)
    for one in (widget, dialog):
        assert one.isVisible() and not one.geometry().intersects(display(players).geometry())


def test_an_unreadable_image_is_reported_once(start):
    window, _ = start()
    told = []
    window.context.noticed.connect(lambda notice: told.append(notice.text))
    broken = replace(edited(tides(), "zoe", portrait="p"), images={"p": b"junk"})
    window.context.controller.replace(broken, "Break it")
    window.context.dispatch(WOUND)
    assert sum("the portrait of Zoë" in text for text in told) == 1


def test_a_window_that_strays_among_the_players_is_covered_and_fetched_back(start, qtbot):
    window, user = start()
    user.press("F12")
    assert window.table.screen_window.on_top
    window.showNormal()
    window.setGeometry(1300, 30, 1200, 680)
    window.context.actions["help.reference"].trigger()
    reference = window.findChild(QDialog, "help.reference")
    qtbot.waitUntil(lambda: where(window) == where(reference) == "Laptop")
    reference.close()
    window.context.actions["table.full_screen"].trigger()
    assert not window.table.screen_window.on_top


def test_looking_for_strays_survives_controls_that_are_collected_meanwhile(start):
    window, user = start()
    user.press("F12")
    usual = gc.get_threshold()
    try:
        for soon in range(1, 12):
            gc.collect(0)
            for unplaced in [QComboBox() for _ in range(5)]:
                unplaced.cycle = unplaced.view(), unplaced
            del unplaced
            gc.set_threshold(gc.get_count()[0] + soon)
            fetch_strays(window)
            gc.set_threshold(*usual)
    finally:
        gc.set_threshold(*usual)
    assert where(window) == "Laptop"


def test_on_a_mac_a_bare_window_covers_the_display_in_place_of_a_space(start, monkeypatch):
    lifted = []
    monkeypatch.setattr(macos, "is_running", lambda: True)
    monkeypatch.setattr(macos, "cover_menu_bar", lifted.append)
    window, user = start()
    screen = window.table.screen_window
    user.press("F12")
    assert not screen.isFullScreen() and screen.frameGeometry() == display("Projector").geometry()
    assert lifted == [screen] and window.context.actions["table.full_screen"].isChecked()
    user.press("F11")
    assert not screen.windowFlags() & Qt.WindowType.FramelessWindowHint and screen.width() < 1280
    user.press("F11")
    assert screen.frameGeometry() == display("Projector").geometry()


def test_the_displays_stay_awake_only_while_the_table_screen_is_up(start, monkeypatch):
    holds = []
    monkeypatch.setattr(awake, "keep_awake", lambda: holds.append(1) or holds.pop)
    window, user = start()
    assert not holds
    for keys, held in (("F12", 1), ("F11", 1), ("F9", 1), ("F12", 0), ("F12", 1)):
        user.press(keys)
        assert len(holds) == held, keys
    window.table.screen_window.windowHandle().close()
    assert not holds
    user.press("F12")
    displays.set_players_display("Gone")
    display("Projector").geometryChanged.emit(display("Projector").geometry())
    QApplication.processEvents()
    assert not holds
    user.click("Use a window")
    assert holds
    window.close()
    assert not holds
