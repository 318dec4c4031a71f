"""Hits that wait, and earlier rolls."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tests.gm import find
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


def test_tab_reaches_a_hit_that_is_scrolled_out_of_sight(seat):
    gm = seat(with_a_caster(*["ang blades at bandit 1 got 2"] * 7, "mirel bows at bandit 2 got 1"))
    waiting = gm.outcome.waiting
    last = waiting.rows[7].button
    assert last.visibleRegion().isEmpty()
    waiting.rows[0].button.setFocus()
    for _ in range(7 * 3):
        gm.press("Tab")
    assert last.hasFocus() and last.visibleRegion().boundingRect() == last.rect()
    gm.press("Space")
    assert victims(gm) == ["Bandit 2", *["Bandit 1"] * 6]


def lowered(gm, width, height=300):
    """As under a map."""
    gm.window.showNormal()
    gm.window.resize(1920, 1080)
    gm.window.views.play.centralWidget().setFixedSize(width, height)
    QTest.qWait(20)
    return gm.window.tray


@pytest.mark.parametrize("width", [640, 776, 950])
def test_a_low_tray_shows_both_hits_and_every_control(seat, width):
    gm = seat(after_a_firebolt())
    gm.say("tamsin firebolt at bandit 1, bandit 2 got 2")
    tray, outcome = lowered(gm, width), gm.outcome
    whole = [gm.form.lead.modifier, gm.form.need, gm.form.lead.gear, gm.form.chips, tray.roll, outcome.push]
    whole += [outcome.details, *(one.button for one in outcome.waiting.rows[:2])]
    for widget in whole:
        assert widget.visibleRegion().boundingRect() == widget.rect()
        assert gm.window.childAt(widget.mapTo(gm.window, widget.rect().center())) in (
            widget,
            *widget.findChildren(QWidget),
        )


def test_the_numbers_work_in_a_low_trays_header_and_come_back(seat):
    gm = seat(with_a_caster(), real_dice=False)
    tray = lowered(gm, 776)
    gm.fill("Modifier", "x", tray.header)
    gm.roll()
    assert gm.session.check is None and gm.notices.startswith("Modifier: ")
    gm.fill("Modifier", 2, tray.header)
    gm.roll()
    assert gm.session.check.rolls[0].side.modifier == 2
    gm.tray("Heal")
    assert not tray.check_form.numbers.isVisible()
    gm.tray("Check")
    lowered(gm, 776, 500)
    modifier, need, gear = find(gm.form, "Modifier"), find(gm.form, "Need"), gm.form.lead.gear
    across = [one.mapTo(tray, one.rect().center()).x() for one in (modifier, need, gear)]
    assert across == sorted(across)


@pytest.mark.parametrize("size", [(1090, 530), (1366, 768)])
def test_a_notice_covers_neither_push_nor_deal(seat, size):
    gm = seat(after_a_firebolt())
    gm.window.showNormal()
    gm.window.resize(*size)
    gm.say("tamsin firebolt at bandit 1, bandit 2 got 2")
    QTest.qWait(20)
    assert "already used Arcane" in gm.notices
    notice = gm.window.notices.boxes[""].geometry()
    for button in (gm.outcome.push, gm.outcome.waiting.rows[0].button):
        assert not notice.intersects(button.rect().translated(button.mapTo(gm.window, QPoint())))


def test_the_list_takes_room_only_from_a_roll_that_leaves_something_waiting(seat):
    gm = seat()
    gm.say("ang athletics got 1")
    assert not gm.outcome.waiting.isVisible()
    gm.say("ang blades at mirel got 2 0")
    place = gm.outcome.push.mapTo(gm.window, QPoint())
    gm.click(gm.outcome.waiting.rows[0].button)
    assert gm.creature("Mirel").health < 9 and gm.outcome.push.mapTo(gm.window, QPoint()) == place


def test_the_log_puts_a_hits_sum_beside_its_damage(seat):
    gm = seat(after_a_firebolt())
    gm.tray("Deal 3 to Bandit 1")
    told = "Bandit 1 takes 3 damage (3 + 1 extra − 1 armor) from Old Tamsin, and is Burning (now 2/5)"
    assert gm.session.log[-1].text == told
