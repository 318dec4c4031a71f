"""No field changes what was typed. Sums and dice show what they come to, and the rest is refused."""

import pytest
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLabel, QLineEdit

from tests.gm import find, popup
from tests.support import edited, tides


@pytest.fixture
def wounded(seat):
    gm = seat(edited(tides(), "anghor", health=10), real_dice=False)
    gm.party("Anghor", "Damage or heal")
    return gm


@pytest.mark.parametrize(
    ("typed", "button", "health"),
    [("3+4", "Damage 7", 3), ("+3", "Heal 3", 13), ("-3", "Damage 3", 7), ("-1-1", "Damage 2", 8)],
)
def test_the_health_box_says_what_it_will_do(wounded, typed, button, health):
    wounded.type(typed)
    assert popup().accept_button.text() == button
    wounded.press("Return")
    assert wounded.creature("Anghor").health == health


def test_stepping_keeps_the_direction(wounded):
    wounded.type("+3")
    wounded.press("Up")
    assert popup().accept_button.text() == "Heal 4"


@pytest.mark.parametrize(("pasted", "cause"), [("2.5", "whole"), ("12345", "9999"), ("-3+4", "a loss")])
def test_a_pasted_fault_stays_and_is_refused(wounded, pasted, cause):
    QApplication.clipboard().setText(pasted)
    wounded.press("Ctrl+V")
    wounded.press("Return")
    assert find(popup(), "Amount", QLineEdit).text() == pasted and cause in popup().problem.text()
    assert len(wounded.session.log) == 0


def test_dice_are_rolled_once_and_redo_keeps_them(wounded):
    wounded.type("1d6+1")
    assert popup().accept_button.text() == "Damage 2 to 7"
    wounded.press("Return")
    after = wounded.session
    assert after.log[-1].text.endswith(f"rolled 1d6+1: {9 - after.character('anghor').health}")
    wounded.press("Ctrl+Z")
    wounded.press("Ctrl+Shift+Z")
    assert wounded.session == after


def test_large_real_dice_are_typed_with_spaces(seat):
    gm = seat("tides")
    gm.party("Anghor", "Damage or heal")
    gm.type("d20-d4")
    gm.press("Return")
    gm.type("25")
    assert "cannot show 25" in gm.notices and gm.outcome.real_dice.missing == 2
    gm.type("12 3")
    gm.press("Return")
    assert gm.creature("Anghor").health == 5


def test_deal_takes_a_sum_or_dice(seat):
    gm = seat("tides")
    gm.say("add ogre health 20")
    gm.say("ang blades at ogre = 6664 625 25")
    gm.fill("Damage", "2.5")
    gm.press("Ctrl+D")
    assert "whole number" in gm.notices and gm.creature("Ogre").health == 20
    gm.fill("Damage", "1d6+2")
    assert gm.outcome.waiting.rows[0].button.accessibleName() == "Deal 3–8 to Ogre"
    gm.press("Ctrl+D")
    gm.dice("4")
    assert gm.creature("Ogre").health == 14


def test_foes_are_counted_with_real_dice(seat):
    gm = seat("tides")
    gm.press("F4")
    gm.fill("How many", "1d4")
    gm.fill("Stamina", "3+4")
    gm.press("Return")
    gm.dice("3")
    assert [foe.max_health for foe in gm.session.foes] == [7, 7, 7]


@pytest.mark.parametrize(("typed", "shown", "price"), [("12,50", "= 12.50", 12.5), ("1,250", "= 1250", 1250)])
def test_a_price_shows_how_it_is_read(seat, typed, shown, price):
    gm = seat("magitech", real_dice=False)
    gm.press("Ctrl+3")
    gm.type(typed)
    assert find(gm.form, "List price").text() == typed
    assert shown in [one.text() for one in gm.form.findChildren(QLabel)]
    gm.press("Ctrl+R")
    assert gm.session.check.inputs["price"] == price


@pytest.mark.parametrize(("name", "typed"), [("Modifier", "1d4"), ("Modifier", "101"), ("Need", "1.5")])
def test_the_tray_does_not_roll_with_a_faulty_number(seat, name, typed):
    gm = seat("tides", real_dice=False)
    gm.fill(name, typed)
    gm.press("Ctrl+R")
    assert gm.session.check is None and gm.notices.startswith(f"{name}: ")
    assert find(gm.window, name, QLineEdit).text() == typed
    gm.fill(name, "1+1")
    gm.press("Ctrl+R")
    roll = gm.session.check.rolls[0]
    assert {"Modifier": roll.side.modifier, "Need": roll.need}[name] == 2


def test_a_sheet_is_not_saved_with_a_faulty_number(seat):
    from gmtool.ui.prepare.open_sheet import open_sheet

    gm = seat("tides")
    open_sheet(gm.window.context, "anghor")
    sheet = QApplication.activeModalWidget()
    assert not gm.window.findChildren(QAbstractSpinBox)
    assert {(one.validator(), one.inputMask()) for one in gm.window.findChildren(QLineEdit)} == {(None, "")}
    gm.fill("Base damage", "2.5", sheet)
    gm.press("Return")
    assert sheet.isVisible() and sheet.message.text().startswith("Base damage: “2.5”")
    gm.fill("Base damage", "2+3", sheet)
    gm.press("Return")
    assert gm.creature("Anghor").damage == 5


def test_plain_dice_follow_the_secret_switch(seat):
    gm = seat("tides")
    gm.press("Ctrl+E")
    gm.say("2d6 = 45")
    assert gm.session.log[-1].secret and gm.session.log[-1].text.startswith("Total 9")
