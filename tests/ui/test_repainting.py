"""An action paints only what it changed. Nothing stale may stay on either display."""

import random

import pytest
from PySide6.QtCore import QSettings

from gmtool.storage.samples import sample_session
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
    screen, played = gm.window.table.screen_window, 0
    for line in lines_for(gm.session, random.Random(4)):
        before = gm.session
        gm.window.command_bar.run(line)
        played += gm.session is not before
        for window in (gm.window, screen):
            qtbot.waitUntil(
                lambda window=window: alike(on_display(window), window.grab().toImage(), 24), timeout=2000
            )
    assert played > 15
