import pytest
from PySide6.QtWidgets import QApplication

from gmtool.ui.shell.reference import ReferenceDialog
from tests.gm import popup
from tests.phrases.playing import say
from tests.support import tides
from tests.ui.shell.command_bar.test_bar import Typist


@pytest.fixture
def gm(open_window):
    lines = ("page <b>R&D</b> says A zebu grazes", "new scene Zebu pen", "journal Yaks fled", *["2d6"] * 40)
    typist = Typist(open_window(say(tides(), *lines)))
    typist.opened = []
    typist.context.page_wanted.connect(typist.opened.append)
    return typist


def test_results_come_as_one_types_and_enter_opens_the_marked_one(gm):
    before = gm.context.session
    gm.press("Ctrl+Shift+K")
    gm.type("ZÉBU")
    assert gm.listed[:2] == ["Zebu pen", "<b>R&D</b>"]
    assert gm.bar.suggestions.rows[1].hint == "note · A zebu grazes"
    gm.press("Down")
    gm.press("Return")
    assert gm.opened == [before.pages[-1].id] and not gm.field.text() and gm.context.session is before


def test_text_that_is_no_command_offers_finds_and_opens_one_only_when_asked(gm):
    gm.type("grazes")
    assert "<b>R&D</b>" in gm.listed
    gm.press("Return")
    assert gm.opened == []
    for key in ("Tab", "Return"):
        gm.press(key)
    assert gm.opened == [gm.context.session.pages[-1].id]


def test_the_reference_opens_at_the_rule(gm):
    gm.enter("find house rules")
    assert gm.window.findChild(ReferenceDialog).contents.currentItem().text() == "House rules"


def test_nothing_found_says_so(gm):
    gm.enter("find qqq")
    assert gm.field.remark.text.startswith("Nothing holds") and gm.field.text() == "find qqq"


def test_the_log_opens_at_a_line_of_the_journal_which_is_corrected_there(gm):
    gm.enter("find yaks")
    view = gm.window.log.view
    assert (
        view.hasFocus()
        and view.entry(view.current).text == "Yaks fled"
        and view.current in dict(view.in_sight())
    )
    gm.press("Return")
    gm.type(" north")
    gm.press("Return")
    assert gm.context.session.log[2].text == "Yaks fled north"
    gm.context.entry_wanted.emit(2)
    gm.press("Return")
    gm.click("Remove", popup())
    assert gm.context.session.log[2].kind != "journal"
    gm.context.controller.undo()
    assert gm.context.session.log[2].text == "Yaks fled north"


def test_a_private_line_is_added_from_the_window(gm):
    gm.press("Ctrl+Shift+J")
    gm.type("<b>R&D</b>")
    gm.click("Private", popup())
    gm.click("Add", popup())
    line = gm.context.session.log[-1]
    assert (line.kind, line.text, line.secret) == ("journal", "<b>R&D</b>", True)
    assert not QApplication.activePopupWidget()
