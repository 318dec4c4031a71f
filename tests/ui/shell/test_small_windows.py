"""What gives way in a laptop's window, with the samples."""

import pytest

from gmtool.model.creature import PARTY
from gmtool.storage.samples import sample_session
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.painting import text_width
from tests.gm import User, find
from tests.phrases.playing import say
from tests.support import tides
from tests.ui.tour import settle


@pytest.fixture
def sit(seat):
    def seated(width, height, *lines):
        theme.apply_theme("dark")
        gm = seat(sample_session("tides"), real_dice=False)
        gm.window.resize(width, height)
        settle()
        for line in lines:
            gm.say(line)
        settle()
        return gm

    return seated


def test_the_stakes_of_a_push_are_whole_and_keep_the_worst(sit):
    gm = sit(1090, 530, "fight ambush", "ang blades at bandit 1 = 2 5 5 2 6 8 2 5 1")
    details = gm.outcome.details
    assert details.heightForWidth(details.width()) <= details.height()
    assert "paralyzed" in details.text() and "Longsword" in details.toolTip()


def test_a_split_needs_no_scrolling(sit):
    gm = sit(1090, 530, "fight ambush", "ang blades at bandit 1")
    gm.press("Ctrl+2")
    settle()
    assert gm.form.visibleRegion().boundingRect() == gm.form.rect()


def test_a_countdown_comes_before_the_title(sit):
    header = sit(1090, 530).window.header
    assert not header.title.isVisible()
    assert "The tide returns +1" in [one.name for one in header.counters.card(PARTY).spots]


def test_a_target_is_named_in_full_under_a_map(sit):
    gm = sit(1366, 768, "fight ambush", "ang blades at bandit 1")
    chip = find(gm.form.targets, "Bandit 1")
    assert chip.width() - find(chip, "Remove").width() > text_width("Bandit 1") + 12


def test_the_maps_brush_can_be_read_in_the_smallest_window(open_window):
    window = open_window(say(tides(), "zone Gate 0 0 50 100"))
    window.resize(1090, 530)
    settle()
    if not (window.middle.editor and window.middle.editor.isVisible()):
        window.context.actions["view.map"].trigger()
    User(window).click("Uncover")
    settle()
    brush = find(window, "Brush")
    assert brush.width() >= brush.sizeHint().width()
