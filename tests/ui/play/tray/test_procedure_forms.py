"""The tray's forms for haggling, cons, warfare and languages."""

import pytest

from gmtool.model.creature import Study
from gmtool.storage.samples import new_session
from tests.gm import find
from tests.support import edited, magitech


def test_haggling_with_a_foe_of_the_library(seat):
    gm = seat("magitech")
    gm.tray("Haggle")
    gm.type("200")
    gm.tray("From library")
    gm.menu("Syndicate Broker")
    gm.roll("5556 622  4422 222")
    assert "Final price 170" in gm.session.log[-1].text
    assert "Broker" not in gm.session.log[-1].text


def test_undo_takes_back_the_roll_and_not_the_typed_price(seat):
    gm = seat("magitech", real_dice=False)
    gm.press("Ctrl+3")
    gm.type("250")
    gm.press("Ctrl+R")
    assert gm.session.check.inputs["price"] == 250
    gm.press("Ctrl+Z")
    assert (gm.session.check, find(gm.form, "List price").value()) == (None, 250)


def test_conning_a_foe_of_the_library(seat):
    gm = seat("magitech")
    gm.tray("Con")
    gm.tray("From library")
    gm.menu("Ember Auditor")
    gm.roll("5556 222")
    assert gm.session.check.rolls[0].need == 5


def test_a_study_is_begun_by_keyboard(seat):
    gm = seat("magitech")
    gm.press("Ctrl+6")
    gm.type("Drifter")
    gm.press("Return")
    assert [study.language for study in gm.creature("Kessa").studies] == ["Drifter"]


def test_a_study_in_progress_is_offered_and_can_gain_its_reference(seat):
    gm = seat(edited(magitech(), "ilu", studies=(Study("Old Draconic", 1, True, False),)))
    gm.tray("Language")
    gm.party("Ilu")
    assert gm.form.language.text() == "Old Draconic"
    gm.tray("Has reference material")
    assert gm.creature("Ilu").studies == (Study("Old Draconic", 1, True, True),)


@pytest.mark.parametrize("mode", ["Haggle", "Con", "Warfare", "Language"])
def test_an_empty_party_is_told_what_to_do(seat, mode):
    gm = seat(new_session(magitech().ruleset, "Empty"))
    gm.tray(mode)
    gm.roll()
    assert gm.notices == "Add a character first."


def test_the_idle_tray_says_what_it_would_roll_and_dims_roll_while_that_is_refused(seat):
    gm = seat("magitech", real_dice=False)
    gm.tray("Haggle")
    roll = gm.window.tray.roll
    assert (gm.outcome.story.text(), roll.property("role")) == ("Kessa haggles", "primary")
    gm.type("lots")
    assert (gm.outcome.verdict.text(), roll.property("role")) == ("No dice to roll", "")
