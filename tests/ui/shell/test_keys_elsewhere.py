"""Other keyboards, and a Mac's keys. The events are made as those systems make them."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmtool.ui.widgets import macos

Held = Qt.KeyboardModifier
# Hide, switch programs and windows, Spotlight, screenshots and log out.
MACOS_KEEPS = (
    "Ctrl+H Ctrl+Alt+H Ctrl+Tab Ctrl+` Ctrl+Space Ctrl+Shift+3 Ctrl+Shift+4 Ctrl+Shift+5 Ctrl+Shift+Q"
)


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(macos, "is_running", lambda: True)


def strike(key, text, held):
    QTest.sendKeyEvent(QTest.KeyAction.Click, QApplication.focusWidget(), key, text, held)


def test_an_option_character_is_typed_in_a_field_and_picks_a_character_elsewhere(mac, seat):
    gm = seat()
    gm.party("Anghor")
    gm.press("Ctrl+K")
    strike(Qt.Key.Key_3, "#", Held.AltModifier)
    assert (gm.window.command_bar.field.text(), gm.window.context.selection) == ("#", "anghor")
    gm.press("F2")
    strike(Qt.Key.Key_3, "#", Held.AltModifier)
    assert gm.window.context.selection == gm.session.party[2].id


def test_an_alt_code_picks_nobody_while_alt_and_a_digit_still_does(seat):
    gm = seat()
    gm.party("Anghor")
    gm.press("Ctrl+K")
    strike(Qt.Key.Key_2, "", Held.AltModifier | Held.KeypadModifier)
    assert gm.window.context.selection == "anghor"
    strike(Qt.Key.Key_2, "2", Held.AltModifier)
    assert (gm.window.command_bar.field.text(), gm.window.context.selection) == ("", gm.session.party[1].id)


@pytest.mark.parametrize(
    ("platform", "presses"),
    [
        ("xcb", [("-", 15, 0), ("&", 10, 0), ("'", 13, 0)]),
        ("windows", [("-", 7, 0x36), ("&", 2, 0x31), ("'", 5, 0x34)]),
        ("cocoa", [("§", 0, 22), ("&", 0, 18), ("'", 0, 21)]),
    ],
)
def test_a_french_digit_row_types_real_dice_without_shift(seat, monkeypatch, platform, presses):
    gm = seat()
    gm.say("3d")
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: platform)
    # An English keyboard's minus is in another place, and is no 6.
    for text, scan_code, virtual_key in [("-", 20, 27), *presses]:
        press = QKeyEvent(QEvent.Type.KeyPress, ord(text), Held.NoModifier, scan_code, virtual_key, 0, text)
        QApplication.sendEvent(QApplication.focusWidget(), press)
    gm.press("Return")
    assert gm.session.check.rolls[0].pool[0].faces == (6, 1, 4)


def test_a_mac_keeps_its_own_shortcuts(mac, launch, game):
    actions = launch(game).window.context.actions
    owners = {keys.toString(): one.key for one in actions for keys in one.action.shortcuts()}
    assert (owners["Ctrl+M"], owners["Meta+M"]) == ("view.minimize", "combat.acted")
    assert not owners.keys() & {QKeySequence(keys).toString() for keys in MACOS_KEEPS.split()}
