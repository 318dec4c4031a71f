import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow

from gmtool.control.controller import Controller
from gmtool.model.ruleset import HouseRules, Topic
from gmtool.rules.campaign.settings import SetHouseRules
from gmtool.rules.creatures.roster import RetireCharacter
from gmtool.ui.context import Context
from gmtool.ui.shell.reference import ReferenceDialog
from tests.support import tides


@pytest.fixture
def reference(qtbot):
    window = QMainWindow()
    qtbot.addWidget(window)
    ruleset = tides().ruleset
    ruleset = replace(ruleset, topics=(*ruleset.topics, Topic("<b>R&D</b>", text="<i>Lamp</i> & oil")))
    context = Context(Controller(replace(tides(), ruleset=ruleset), parent=window), window)
    dialog = ReferenceDialog(context, window)
    dialog.show()
    yield dialog, context


def test_typing_finds_pages_and_the_arrows_turn_them(qtbot, reference):
    dialog, _ = reference
    qtbot.keyClicks(dialog.query, "poison")
    assert "+1 Dazed every 2 rounds, until unconscious" in dialog.text.toPlainText()
    qtbot.keyClick(dialog.query, Qt.Key.Key_Down)
    assert dialog.contents.currentItem().text() == "Pushing"
    qtbot.keyClicks(dialog.query, " zzz(")
    assert "Nothing found" in dialog.text.toPlainText()


def test_the_open_page_follows_the_house_rules(qtbot, reference):
    dialog, context = reference
    qtbot.keyClick(dialog.query, Qt.Key.Key_Down)
    assert "Only 1s on rerolled dice" in dialog.text.toPlainText()
    context.dispatch(SetHouseRules(HouseRules(every_one_is_a_bane=True)))
    assert "Every 1 showing (changed)" in dialog.text.toPlainText()


def test_a_skills_page_follows_the_party(qtbot, reference):
    dialog, context = reference
    qtbot.keyClicks(dialog.query, "athletics")
    assert "Anghor\n4d6 Body + 2d6 Athletics" in dialog.text.toPlainText()
    context.dispatch(RetireCharacter("anghor"))
    assert "Anghor" not in dialog.text.toPlainText()


def test_a_rulesets_text_stays_text_when_it_is_marked(qtbot, reference):
    dialog, _ = reference
    qtbot.keyClicks(dialog.query, "amp <i")
    assert "<b>R&D</b>\n<i>Lamp</i> & oil" in dialog.text.toPlainText()
