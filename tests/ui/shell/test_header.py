import pytest
from PySide6.QtWidgets import QApplication, QLabel

from gmtool.model.procedure_tables import Poison
from gmtool.rules.campaign.rest import rest_text
from gmtool.rules.procedures.poison import running_poison
from gmtool.ui.widgets import theme
from tests.gm import popup
from tests.support import edited, tides


def hurt():
    return edited(edited(tides(), "anghor", health=3), "zoe", health=5)


def words():
    return " ".join(label.text() for label in popup().findChildren(QLabel))


def test_rest_says_what_it_will_do_and_takes_two_inputs(seat):
    gm = seat(hurt())
    gm.click("Rest")
    assert rest_text(gm.session) in words()
    button = popup().accept_button
    assert button.grab().toImage().pixelColor(6, button.height() // 2).name() == theme.colors().accent_fill
    gm.press("Return")
    assert (gm.counted(), gm.creature("Anghor").health) == (2, 14)
    assert gm.window.header.clock.text() == "Day 1, shift 2, stretch 1"


def test_only_those_ticked_rest(seat):
    gm = seat(hurt())
    gm.press("Shift+F7")
    for name in ("Anghor", "Mirel", "Old Tamsin", "Zoë"):
        gm.click(name)
    gm.press("Return")
    assert gm.session.clock.shift == 1
    gm.click("Zoë")
    gm.click("Rest")
    assert [gm.creature(name).health for name in ("Anghor", "Zoë")] == [3, 11]


@pytest.mark.parametrize(("answer", "health"), [("It was cured", 11), ("It ran", 0)])
def test_rest_asks_about_a_poison_within_its_two_inputs(seat, answer, health):
    gm = seat(edited(hurt(), "zoe", statuses=(running_poison(Poison("Lethal"), "a"),)))
    gm.click("Rest")
    assert "Poison is running in Zoë" in words()
    gm.click(answer)
    assert (gm.counted(), gm.creature("Zoë").health, gm.creature("Anghor").health) == (2, health, 14)


@pytest.mark.parametrize("game", ["tides", "magitech"])
def test_the_clock_goes_to_the_next_day_and_is_set(seat, game):
    gm = seat(game)
    gm.click("Clock")
    gm.menu("Next Day")
    assert gm.session.clock.day == 2
    gm.click("Clock")
    gm.menu("Set the Clock")
    gm.type("12")
    gm.press("Return")
    assert "day 12" in gm.window.header.clock.text().lower()


@pytest.mark.parametrize(
    "line", ["take a rest", "set the clock", "choose a status", "new item", "new counter", "open the stash"]
)
def test_the_command_bar_opens_each_form(seat, line):
    gm = seat()
    before = gm.session
    gm.say(line)
    assert QApplication.activePopupWidget() and gm.session is before
    gm.press("Esc")
