"""An action paints only what it changed. Nothing stale may stay on either display."""

import random

import pytest
from PySide6.QtCore import QPoint, QRect, QSettings

from gmtool.rules.combat.fights import StartFight
from gmtool.storage.samples import sample_session
from tests.phrases.playing import say
from tests.support import foe_id, played, tides, with_foes
from tests.table.pixels import alike, on_display


def lines_for(session, chance):
    names = [one.name for one in session.characters]
    for _ in range(5):
        who, other = chance.sample(names, 2)
        yield from (
            f'"{who}" {chance.choice(session.ruleset.skills).name}',
            "push",
            f'"{other}" damage {chance.randint(1, 3)}',
            f'status "{who}" Prone -2 for 1 round',
            chance.choice(["undo", "round", f'"{other}" heal 1']),
        )


@pytest.mark.parametrize("game", ["tides", "magitech"])
def test_both_displays_show_what_a_fresh_painting_would(seat, qtbot, game):
    QSettings().setValue("view/animate", False)
    gm = seat(sample_session(game), real_dice=False)
    gm.window.context.actions["table.show"].trigger()
    gm.window.context.actions["combat.start"].trigger()
    screen, steps = gm.window.table.screen_window, 0
    for line in lines_for(gm.session, random.Random(4)):
        before = gm.session
        gm.window.command_bar.run(line)
        steps += gm.session is not before
        for window in (gm.window, screen):
            qtbot.waitUntil(
                lambda window=window: alike(on_display(window), window.grab().toImage(), 24), timeout=2000
            )
    assert steps > 15


def assert_fresh(widget):
    window = widget.window()
    shown = on_display(window)
    place = QRect(widget.mapTo(window, QPoint()), widget.size())
    assert alike(shown.copy(place), window.grab(place).toImage(), 24)


def test_a_click_takes_away_the_marks_of_the_keyboard(seat):
    gm = seat()
    for key in ("F2", "Down", "Right"):
        gm.press(key)
    gm.party("Zoë", "Stress +1")
    assert gm.window.party.cards.hasFocus()
    assert_fresh(gm.window.party.cards)


def test_the_frame_of_a_list_with_no_current_card_comes_goes_and_stays_in_place(seat):
    gm = seat(with_foes(played(tides(), StartFight()), "bandit", 3))
    gm.window.resize(1090, 530)
    cards = gm.window.party.cards
    gm.press("F2")
    gm.window.context.select(foe_id(gm.session, "Bandit 1"))
    assert cards.hasFocus() and not cards.current_key()
    assert_fresh(cards)
    cards.setFixedHeight(120)
    assert_fresh(cards)
    cards.verticalScrollBar().setValue(20)
    assert_fresh(cards)
    gm.press("Alt+1")
    assert_fresh(cards)


def test_the_preview_is_covered_too_if_it_is_painted_before_it_follows(seat, qtbot):
    gm = seat(
        say(tides(), "zone Yard 0 0 45 100", "zone Crypt 55 0 100 100", "uncover yard", "uncover crypt")
    )
    preview = gm.window.table.preview
    gm.window.table.parentWidget().raise_()
    qtbot.waitUntil(lambda: preview.isVisible() and not preview._lag.isActive())
    assert_fresh(preview)
    # As under the command bar's suggestions, one change waits to be painted when the next comes.
    gm.window.command_bar.run("anghor damage 1")
    preview._lag.timeout.emit()
    gm.window.command_bar.run("cover crypt")
    preview.repaint(0, 0, 5, 5)
    qtbot.waitUntil(lambda: not preview._lag.isActive())
    assert_fresh(preview)
