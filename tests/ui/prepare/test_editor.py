import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QTextCursor

from gmtool.model.page import Page
from gmtool.ui.widgets import theme
from tests.support import tides


@pytest.fixture
def write(prepare):
    def opened(notes=""):
        pages = (Page("lore", "Lore", notes), Page("bell", "The Bell"), Page("rd", "<b>R&D</b>"))
        gm = prepare(replace(tides(), pages=pages))
        gm.window.context.page_wanted.emit("lore")
        gm.press("Ctrl+End")
        return gm

    return opened


def notes(gm):
    return gm.session.pages[0].notes


def test_looking_changes_nothing_and_typing_keeps_the_source(write):
    source = "# Ünï 😀 **a**\N{NO-BREAK SPACE}b\n\n\n<img src=x> [[Nowhere|y]]  \n\t- `2d6`"
    gm = write(source)
    before = gm.session
    for key in ("Up", "Up", "Ctrl+Z", "Ctrl+End"):
        gm.press(key)
    assert gm.session is before
    gm.type("!")
    assert notes(gm) == source + "!"
    gm.press("Ctrl+Z")
    assert notes(gm) == source


def test_undoing_play_leaves_typing_alone(write):
    gm = write()
    gm.put("Name", "Legends")
    gm.type("Kept")
    gm.click(gm.window.header.undo)
    assert (gm.session.pages[0].name, notes(gm), gm.page.name.text()) == ("Lore", "Kept", "Lore")


def test_links_complete_follow_a_rename_and_show_as_mentions(write):
    gm = write("😀 ")
    gm.type("[[bell")
    assert gm.lines("Names")[0] == "Bell Warden, foe"
    gm.press("Down")
    gm.press("Down")
    gm.press("Up")
    picked = gm["Names"].names[1].name
    gm.press("Return")
    gm.type(" and [[r&")
    gm.press("Tab")
    assert notes(gm) == f"😀 [[{picked}]] and [[<b>R&D</b>]]"
    gm.press("Ctrl+Return")
    assert gm.view.key == "rd" and gm.lines("Mentioned in") == ["Lore, note"]
    gm.put("Name", "Research")
    gm.card(gm["Mentioned in"], "lore", "Open")
    assert gm.page.notes.editor.source().endswith("[[Research]]")


def test_completing_within_a_link_keeps_its_label(write):
    gm = write("[[Th|it]] rings")
    gm.press("Home")
    for _ in range(4):
        gm.press("Right")
    gm.type("e bel")
    gm.press("Return")
    assert notes(gm) == "[[The Bell|it]] rings"


def test_a_link_that_leads_nowhere_offers_to_make_its_page(write):
    gm = write("[[Eel-wife]]")
    editor = gm.page.notes.editor
    cursor = QTextCursor(editor.document())
    cursor.setPosition(5)
    gm.click(
        editor.viewport(), at=editor.cursorRect(cursor).center(), keys=Qt.KeyboardModifier.ControlModifier
    )
    gm.click("New person", gm.window.notices.boxes[""])
    assert gm.session.people[gm.view.key].name == "Eel-wife"


def test_the_tools_and_lists_that_go_on(write):
    gm = write()
    gm.click("List")
    gm.write("one\ntwo\n\n1. a\nb\n\n")
    gm.press("Ctrl+B")
    gm.type("loud")
    gm.press("Ctrl+B")
    gm.type(" soft")
    gm.press("Ctrl+Shift+Left")
    gm.press("Ctrl+I")
    gm.click("Read aloud")
    assert notes(gm) == "- one\n- two\n\n1. a\n2. b\n\n> **loud** *soft*"
    gm.press("Ctrl+I")
    gm.click("Heading")
    assert notes(gm).endswith("\n## **loud** soft") and gm.is_preparing
    for keys, expected in (("Ctrl+B", "**soft**"), ("Ctrl+I", "***soft***"), ("Ctrl+I", "**soft**")):
        gm.press(keys)
        assert notes(gm).endswith(f" {expected}")


def test_pasted_text_is_only_text(write):
    gm = write()
    QGuiApplication.clipboard().setText("<b>a</b>\r\nb")
    gm.press("Ctrl+V")
    assert notes(gm) == "<b>a</b>\nb"


def test_buttons_and_read_aloud_text_are_drawn_and_play_only_when_read(write):
    gm = write("> Hush.\n\nRoll `party supplies -1` or `ang damage 1` for [[The Bell]].\n")
    image = gm.page.notes.editor.grab().toImage()
    inks = {image.pixel(x, y) for x in range(0, 300) for y in range(0, 100, 2)}
    assert {QColor(theme.colors().warning_fill).rgb(), QColor(theme.colors().accent_fill).rgb()} <= inks
    health = gm.creature("Anghor").health
    gm.click(gm.page.notes.tabs["Read"])
    gm.card(gm["Page"], gm["Page"].keys()[1], "Play ang damage")
    assert gm.creature("Anghor").health == health - 1
    gm.card(gm["Page"], gm["Page"].keys()[1], "Open The Bell")
    assert gm.view.key == "bell"


def test_the_button_tool_offers_examples_and_enter_goes_on_after_the_button(write):
    gm = write()
    gm.click("Button")
    for key in ("Up", "Return", "Return"):
        gm.press(key)
    assert notes(gm) == "`2d6`\n"


def test_the_words_of_a_button_complete(write):
    gm = write()
    gm.type("`1d6` or `ang")
    gm.press("Tab")
    gm.type("athl")
    gm.press("Tab")
    gm.type(" need 2` now")
    assert notes(gm) == "`1d6` or `Anghor Athletics need 2` now"


def test_a_fence_is_no_button(write):
    gm = write()
    gm.write("```\nx")
    assert notes(gm) == "```\nx"
