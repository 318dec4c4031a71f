import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication


def name(widget):
    return widget.accessibleName() or widget.text()


def walk(gm, keys="Tab"):
    """Every stop, once around."""
    stops = [QApplication.focusWidget()]
    for _ in range(120):
        gm.press(keys)
        if QApplication.focusWidget() is stops[0]:
            return stops
        stops.append(QApplication.focusWidget())
    raise AssertionError("Tab does not come around")


def test_tab_reads_a_form_that_was_built_late_before_its_roll_button(seat):
    gm = seat()
    gm.press("Ctrl+5")
    names = [name(stop) for stop in walk(gm)[:7]]
    assert names[:5] == ["Healer", "Healer: gear", "Who can heal whom", "Specialization", "Patient"]
    assert names[5:] == ["Modifier", "Roll"]


def test_tab_skips_a_panel_behind_a_tab_and_shift_tab_goes_back(seat):
    gm = seat()
    gm.press("F2")
    stops = walk(gm)
    assert not any(gm.window.scene.dock.isAncestorOf(stop) for stop in stops)
    assert {gm.window.combat.cards, gm.window.log.view, gm.window.command_bar.field} <= set(stops)
    assert walk(gm, "Shift+Tab")[1:] == stops[:0:-1]


@pytest.mark.parametrize("game", ["tides", "magitech"])
def test_every_stop_shows_that_it_has_the_focus(seat, game):
    gm = seat(game, real_dice=False)
    gm.window.context.actions["view.animate"].trigger()
    gm.press("F5")
    gm.roll()
    gm.press("F2")
    for stop in walk(gm):
        focused = stop.grab().toImage()
        gm.press("Tab")
        assert stop.grab().toImage() != focused, stop


def test_the_command_bar_gets_the_keys_back_after_real_dice(seat):
    gm = seat()
    gm.say("ang athletics")
    gm.dice("6222 22")
    assert gm.window.command_bar.field.hasFocus()


def test_a_floating_panel_has_a_button_that_docks_it(seat):
    gm = seat()
    gm.window.party.dock.setFloating(True)
    gm.click("Back into the window", gm.window.party.dock)
    assert not gm.window.party.dock.isFloating()


def test_a_skills_presets_are_one_click_away(seat):
    gm = seat("magitech")
    gm.party("Ilu")
    gm.tray("Hacking")
    gm.tray("Turret")
    assert gm.form.command().side.focus == "Turret"


def test_escape_docks_the_large_charts(seat, qtbot):
    gm = seat()
    dock = gm.window.charts.dock
    gm.click("Large charts")
    with qtbot.waitActive(dock):
        dock.activateWindow()
    qtbot.keyClick(dock, Qt.Key.Key_Escape)
    qtbot.waitUntil(lambda: not dock.isFloating())


def test_heal_opens_on_someone_who_has_dice(seat):
    gm = seat(real_dice=False)
    gm.say("ang, zoe damage 9")
    gm.say("tamsin restoration on ang = 2222 222")
    gm.party("Anghor")
    gm.press("Ctrl+5")
    assert (gm.form.command().healer.actor, gm.form.command().patient) == ("tamsin", "zoe")
