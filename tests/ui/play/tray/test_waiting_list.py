"""Hits that wait, and earlier rolls."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.support import with_house_rules
from tests.ui.play.tray.test_deeds import victims, with_a_caster


def after_a_firebolt(*lines):
    return with_a_caster("give bandit 1 Mail armor 1", "tamsin firebolt at bandit 1, bandit 2 got 3", *lines)


def healths(gm):
    return [foe.health for foe in gm.session.foes]


def test_hits_wait_across_rolls_each_with_its_sum(seat):
    gm = seat(after_a_firebolt("mirel perception got 1"))
    assert gm.outcome.waiting.rows[0].words.text() == "3 + 1 extra − 1 armor, Burning · from Old Tamsin"
    gm.tray("Dismiss the hit on Bandit 1")
    gm.counted()
    gm.tray("Deal 4 to Bandit 2")
    assert (gm.counted(), healths(gm), victims(gm)) == (1, [5, 1, 5], [])


def test_a_changed_amount_lasts_through_a_roll_and_counts_in_deal_all(seat):
    gm = seat(after_a_firebolt())
    before = healths(gm)
    gm.fill("Damage", "1+1", gm.outcome.waiting.rows[0])
    gm.say("mirel perception got 1")
    gm.tray("Deal all 2")
    assert healths(gm) == [3, 1, 5]
    gm.press("Ctrl+Z")
    assert healths(gm) == before


def test_a_faulty_amount_deals_nothing(seat):
    gm = seat(after_a_firebolt())
    gm.fill("Damage", "x", gm.outcome.waiting.rows[0])
    gm.tray("Deal all")
    gm.press("Ctrl+D")
    assert gm.notices.startswith("Damage: ") and healths(gm) == [5, 5, 5]


def test_rolled_armor_asks_for_its_real_dice(seat):
    gm = seat(with_house_rules(after_a_firebolt(), armor_is_rolled=True))
    gm.press("Ctrl+D")
    assert "Bandit 1: Armor" in gm.outcome.story.text()
    gm.dice("6")
    assert healths(gm) == [2, 5, 5]


def test_an_earlier_roll_is_pushed_or_brought_back(seat):
    gm = seat(with_a_caster("mirel perception = 2222 222", "zoe perception = 222", "ang athletics got 1"))
    gm.tray("Push the roll of Zoë")
    gm.dice("622")
    assert (gm.outcome.verdict.text(), gm.creature("Zoë").level("Stress")) == ("1 success, passes", 1)
    gm.tray("Bring back the roll of Mirel")
    assert gm.outcome.story.text() == "Mirel rolls Perception" and gm.outcome.push.isEnabled()


@pytest.mark.parametrize("size", [(1090, 530), (1366, 768), (1920, 1080)])
@pytest.mark.parametrize("mode", ["Check", "Split"])
def test_the_result_push_and_deal_are_whole_and_stay_put(seat, size, mode):
    gm = seat(after_a_firebolt())
    gm.window.showNormal()
    gm.window.resize(*size)
    gm.window.docks.reset()
    gm.tray(mode)
    for _ in range(3):
        QApplication.processEvents()
    outcome = gm.outcome
    deal = outcome.waiting.rows[0].button
    for widget in (outcome.verdict, outcome.push, deal, gm.window.tray.roll):
        assert widget.visibleRegion().boundingRect() == widget.rect()
        assert widget.height() >= widget.sizeHint().height()
    assert outcome.verdict.width() >= outcome.verdict.sizeHint().width()
    places = [widget.mapTo(gm.window, widget.rect().center()).y() for widget in (outcome.push, deal)]
    gm.click(deal)
    assert [widget.mapTo(gm.window, widget.rect().center()).y() for widget in (outcome.push, deal)] == places
