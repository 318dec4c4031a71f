from collections import Counter

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolTip

from gmtool.model.check import LooseDice, Side
from gmtool.rules.campaign.present_scene import SetSceneTitle
from gmtool.rules.checks.push import Push
from gmtool.rules.procedures.check import RollCheck
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.charts.figures import Message
from gmtool.ui.widgets.charts.odds import odds_figure
from gmtool.ui.widgets.colors import character_ink
from tests.gm import User
from tests.support import edited, magitech, played_all, tides

BLADES = RollCheck(Side("anghor", "Melee", "Blades"), 2)


@pytest.fixture
def charts(open_window, qtbot):
    def opened(session, chart="Odds"):
        window = open_window(session)
        qtbot.waitUntil(lambda: window.charts.plot is not None, timeout=30_000)
        User(window).pick(window.charts.chart, chart)
        return window, window.charts.plot

    yield opened
    theme.apply_theme("dark")


def pixels(plot):
    """How often each color occurs among the data, which leaves out the legend."""
    image = plot.grab(plot.frame.plot.toRect()).toImage()
    return Counter(image.pixelColor(x, y).name() for x in range(image.width()) for y in range(image.height()))


def ink(window, character_id):
    return character_ink(window.context.session.character(character_id).color, theme.colors())


def hover(plot, slot):
    QTest.mouseMove(plot.viewport(), QPoint(1, 1))
    QTest.mouseMove(plot.viewport(), plot.frame.slot(slot).center().toPoint())
    return plot.accessibleDescription()


def rolled(session=None):
    zoe = RollCheck(Side("zoe", "Perception"))
    return played_all(session or tides(), zoe, (BLADES, "6314 625 25"), (BLADES, "6666 666 22"))


@pytest.mark.parametrize("look", ["dark", "light"])
def test_odds_with_and_without_a_push(charts, look):
    window, plot = charts(tides())
    window.context.set_plan(BLADES.plan(tides()))
    theme.apply_theme(look)
    assert window.charts.wait_until_drawn()
    seen, colors = pixels(plot), theme.colors()
    assert seen[colors.accent_fill] > seen[colors.info] > 500
    assert seen[colors.panel] > 500
    assert hover(plot, 1).startswith("At least 2 successes\n55% first roll\n84% always pushed")


def test_a_game_without_a_push_has_no_push_series_and_no_stress(charts):
    window, plot = charts(magitech())
    window.context.set_plan(RollCheck(Side("kessa", "Stealth")).plan(magitech()))
    seen = pixels(plot)
    assert seen[theme.colors().info] > 500
    assert not seen[theme.colors().accent_fill]
    assert window.charts.chart.findText("Stress") < 0


@pytest.mark.parametrize(("dice", "need", "labels"), [(1, 3, ["1+"]), (2, 1, ["1+", "2+"])])
def test_tiny_pools(dice, need, labels):
    figure = odds_figure(RollCheck(Side(loose=LooseDice(dice)), need).plan(tides()))
    assert [column.label for column in figure.columns] == labels


def test_a_huge_pool_shows_its_likely_results_and_the_need():
    figure = odds_figure(RollCheck(Side(loose=LooseDice(100)), 12).plan(tides()))
    assert [column.label for column in figure.columns if column.marked] == ["12+"]
    assert len(figure.columns) < 40


def test_stress_is_drawn_higher_after_a_push_and_drops_with_undo(charts):
    window, plot = charts(rolled(), "Stress")

    def height_at_the_end():
        image, x = plot.grab().toImage(), round(plot.frame.plot.right()) - 4
        column = range(round(plot.frame.plot.top()), image.height())
        return next(y for y in column if image.pixelColor(x, y).name() == ink(window, "anghor"))

    before, stress = height_at_the_end(), tides().character("anghor").level("Stress")
    window.context.dispatch(Push())
    assert height_at_the_end() < before - 5
    assert f"Anghor: {stress + 1}" in hover(plot, 1)
    assert f"Anghor: {stress}" in hover(plot, 0)
    User(window).press("Ctrl+Z")
    assert height_at_the_end() == before


def test_health_has_a_line_for_everyone_before_anything_happens(charts):
    window, plot = charts(tides(), "Stamina")
    seen = pixels(plot)
    assert all(seen[ink(window, character.id)] > 100 for character in tides().party)


def test_luck_keeps_a_name_as_text(charts):
    window, plot = charts(rolled(edited(tides(), "anghor", name="<b>R&D</b>")), "Luck")
    assert pixels(plot)[ink(window, "anghor")] > 500
    assert hover(plot, 0) == "<b>R&D</b>\n5 successes in 2 rolls\n3.5 expected (+1.5)"
    assert "&lt;b&gt;R&amp;D" in QToolTip.text()


def test_shares_are_in_proportion_and_follow_the_evening(charts):
    window, plot = charts(rolled(), "Rolls")
    seen = pixels(plot)
    assert seen[ink(window, "anghor")] / seen[ink(window, "zoe")] == pytest.approx(2, rel=0.15)
    window.context.dispatch(RollCheck(Side("mirel", "Perception")))
    assert [bar.caption for bar in plot.figure.bars] == ["0%", "100%", "0%", "0%"]
    User(window).pick(window.charts.evening, "All")
    assert [bar.caption for bar in plot.figure.bars] == ["50%", "25%", "0%", "25%"]
    User(window).pick(window.charts.evening, "Evening 1")
    plot.setFocus()
    QTest.keyClick(plot, Qt.Key.Key_Down)
    assert plot.accessibleDescription() == "Anghor\n2 of 3 rolls (67%)"


def test_a_chart_is_redrawn_only_in_sight_and_for_new_data(charts):
    window, plot = charts(tides(), "Rolls")
    window.context.dispatch(BLADES)
    frame = plot.frame
    window.context.dispatch(SetSceneTitle("The weir"))
    window.charts.dock.hide()
    window.context.dispatch(BLADES)
    assert plot.frame is frame
    window.charts.dock.show()
    assert plot.figure.bars[0].value == 2


@pytest.mark.parametrize("chart", ["Stamina", "Luck", "Rolls"])
def test_with_no_party_a_chart_says_so(charts, chart):
    _, plot = charts(replace(tides(), characters=()), chart)
    assert isinstance(plot.figure, Message)
    assert pixels(plot)[theme.colors().panel]


def test_the_large_view_floats_and_returns(charts):
    window, plot = charts(rolled(), "Luck")
    User(window).click("Large charts")
    assert plot.width() > 800
    User(window).click("Large charts", window.charts.dock)
    assert not window.charts.dock.isFloating()
