import pytest
from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QEvent
from PySide6.QtGui import QAccessible, QColor, QHelpEvent, QImage
from PySide6.QtWidgets import QApplication, QToolTip

from gmtool.control.controller import Controller
from gmtool.dice.sources import RandomDice
from gmtool.model.page import Page
from gmtool.rules.campaign.markdown import Span, blocks_of, spans_of
from gmtool.ui.widgets.page_view import PageView
from tests.gm import User
from tests.support import campaign


@pytest.fixture
def page(qtbot):
    def shown(notes, **changes):
        session = replace(campaign("tides"), pages=(Page("eel", "The eel-wife"),), **changes)
        controller = Controller(session, RandomDice(1))
        view = PageView(controller)
        qtbot.addWidget(view)
        view.resize(340, 500)
        view.show_notes(notes)
        with qtbot.waitActive(view):
            view.show()
            view.activateWindow()
        return view, controller, User(view)

    return shown


def summaries(view):
    return [view.card(key).summary for key in view.keys()]  # noqa: SIM118


def test_blocks_keep_line_breaks_and_a_quote_ends_with_its_marks():
    notes = "# Gate\none\ntwo\n\n> Said\n>\n> aloud\nsecret\n- a\n  1. b\n---\n```\n`2d6`\n```\n|a|b|\n|-|-|"
    assert [(line, block.kind, block.text) for line, block in blocks_of(notes)] == [
        (0, "heading", "Gate"),
        (1, "text", "one\ntwo"),
        (4, "quote", "Said\n\naloud"),
        (7, "text", "secret"),
        (8, "item", "a"),
        (9, "item", "b"),
        (10, "rule", ""),
        (12, "code", "`2d6`"),
        (14, "table", "|a|b|\n|-|-|"),
    ]


def test_spans():
    assert spans_of("*a **b** [[C|d]]* `2*3` snake_case_name 2 * 3 * 4 \\*") == (
        Span("a ", style="i"),
        Span("b", style="ib"),
        Span(" ", style="i"),
        Span("d", "link", "i", "C"),
        Span(" "),
        Span("2*3", "button", target="2*3"),
        Span(" snake_case_name 2 * 3 * 4 "),
        Span("*"),
    )


def test_html_and_addresses_stay_text_and_only_the_campaigns_pictures_show(page, tmp_path):
    image, buffer = QImage(40, 40, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor("#ff00ff"))
    image.save(str(tmp_path / "outside.png"))
    image.save(buffer, "PNG")
    notes = f"<b>R&D</b> [site](there)\n\n![map]({tmp_path / 'outside.png'})\n\n![own](abc)"
    view, _, _ = page(notes, images={"abc": bytes(buffer.data())})
    assert summaries(view) == [
        "<b>R&D</b> site (there)",
        "Picture: map (not in this campaign)",
        "Picture: own",
    ]
    drawn = view.viewport().grab().toImage()
    pink = [drawn.pixelColor(20, view.card_origin(key).y() + 10).name() == "#ff00ff" for key in view.keys()]  # noqa: SIM118
    assert pink == [False, False, True]


def test_a_button_previews_on_hover_and_plays_in_secret_when_clicked(page):
    view, controller, user = page("🐟🐟 She wants `2d6` coins.")
    key, before = view.keys()[0], controller.session
    at = view.card(key).spots[0].rect.center().toPoint()
    QApplication.sendEvent(view.viewport(), QHelpEvent(QEvent.Type.ToolTip, at, view.mapToGlobal(at)))
    assert "In secret: Roll 2d6" in QToolTip.text() and controller.session is before
    user.card(view, key, "Play 2d6")
    assert 2 <= controller.session.total.total <= 12 and controller.session.scene.shown_total is None


def test_what_is_no_line_of_play_is_dimmed_and_refused(page, qtbot):
    view, controller, user = page("`undo` `2d6`")
    before, bright = controller.session, view.grab().toImage()
    qtbot.waitUntil(lambda: view.grab().toImage() != bright)
    with qtbot.waitSignal(controller.refused):
        user.card(view, view.keys()[0], "Play undo")
    assert controller.session is before


def test_links_and_buttons_by_keyboard_and_screen_reader(page, qtbot):
    view, controller, user = page("Ask [[the eel-wife|her]] or [[Nobody]] for `d6`.")
    row = QAccessible.queryAccessibleInterface(view).child(0)
    assert row.text(QAccessible.Text.Name) == "Ask her or Nobody for d6."
    names = [row.child(at).text(QAccessible.Text.Name) for at in range(row.childCount())]
    assert names == ["Open the eel-wife", "Open Nobody", "Play d6"]
    view.take_keys()
    for signal, said in ((view.page_wanted, "eel"), (view.page_missing, "Nobody")):
        user.press("Right")
        with qtbot.waitSignal(signal) as sent:
            user.press("Space")
        assert sent.args == [said]
    user.press("Right")
    assert "Roll 1d6" in QToolTip.text() or "Roll d6" in QToolTip.text()
    user.press("Return")
    assert controller.session.total


def test_read_aloud_text_is_shown_without_its_secrets_and_put_away(page):
    view, controller, user = page("> A **lantern** of [[The eel-wife|someone]].%%a trap%%\nShe lies.")
    user.card(view, view.keys()[0], "Show this text")
    assert controller.session.scene.shown_text == "A lantern of someone."
    user.card(view, view.keys()[0], "Put the text away")
    assert not controller.session.scene.shown_text


def test_a_mark_that_never_closes_is_text():
    assert "".join(span.text for span in spans_of("==x" + " **a**" * 200)) == "==x" + " a" * 200


def test_a_comment_that_runs_on_past_the_quote_is_not_shown(page):
    view, controller, user = page("> A lantern. %%It is\na trap%%")
    user.card(view, view.keys()[0], "Show this text")
    assert controller.session.scene.shown_text == "A lantern."
