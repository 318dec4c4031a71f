import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QDialog, QLabel

from gmtool.phrases.completion import spelled
from gmtool.phrases.form import RunAction
from gmtool.phrases.reading import Reading
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.table.build import table_view
from gmtool.ui.shell.command_bar.interpreter import action_names
from gmtool.ui.widgets.controls import shortcut_text
from tests.gm import User
from tests.support import conditions_of, edited, tides


class Typist(User):
    def __init__(self, window):
        super().__init__(window)
        self.bar, self.context = window.command_bar, window.context
        self.field = self.bar.field
        self.press("Ctrl+K")

    def enter(self, line):
        self.type(line)
        self.press("Return")

    @property
    def listed(self):
        return [row.text for row in self.bar.suggestions.rows] if self.bar.suggestions.isVisible() else []

    @property
    def anghor(self):
        return self.context.session.character("anghor")


@pytest.fixture
def gm(open_window):
    return Typist(open_window())


def test_a_roll_is_previewed_played_and_pushed(gm):
    before, tray_plan = gm.context.session, gm.context.plan
    gm.type("ang blades +1 need 2")
    assert "4d6 Body + 4d8 Melee" in gm.field.remark.text and gm.field.remark.odds.startswith("63% to pass")
    assert gm.context.plan.check.rolls[0].need == 2 and gm.context.session is before
    gm.press("Esc")
    assert gm.field.text() == "" and gm.context.plan is tray_plan
    gm.type("ang blades need 2 = 6314")
    assert gm.field.remark.odds == "4 of 9 dice typed"
    gm.enter(" 625 25")
    gm.type("push")
    assert gm.field.remark.odds == "80% to pass" and gm.field.remark.risks.startswith("31% Exhaustion")
    gm.enter(" = 12 741 16")
    assert (gm.anghor.level("Stress"), conditions_of(gm.anghor), gm.field.text()) == (
        1,
        {"Exhaustion": 1},
        "",
    )
    assert gm.field.hasFocus()


@pytest.mark.parametrize(
    ("line", "said"), [("ang per", "Perception or Performance"), ("ang athletics = 63 14", "Expected 6 dice")]
)
def test_a_refused_line_stays_and_changes_nothing(gm, line, said):
    before = gm.context.session
    gm.enter(line)
    assert gm.field.text() == line and said in gm.window.notices.texts[0]
    assert not gm.field.remark.text
    assert gm.context.session is before and table_view(gm.context.session) == table_view(before)


def test_tab_completes_and_cycles(gm):
    gm.type("tam")
    gm.press("Tab")
    gm.type("per")
    assert gm.field.text() == "Old Tamsin per" and gm.listed[:2] == ["Perception", "Performance"]
    for key, skill in (("Tab", "Perception"), ("Tab", "Performance"), ("Shift+Tab", "Perception")):
        gm.press(key)
        assert gm.field.text() == f"Old Tamsin {skill} " and f"rolls {skill}" in gm.field.remark.text
    gm.press("Return")
    assert gm.context.session.check.rolls[0].side.skill == "Perception" and not gm.listed
    gm.press("Tab")
    assert not gm.field.hasFocus()


def test_a_click_completes(gm):
    gm.type("ang per")
    gm.click(gm.bar.suggestions.viewport(), at=QPoint(30, 36))
    assert gm.field.text() == "ang Performance " and gm.field.hasFocus()


def test_a_typo_is_offered_and_never_applied(gm):
    gm.enter("angor damage 1")
    assert gm.anghor.health == 14
    gm.press("Tab")
    gm.press("Return")
    assert gm.anghor.health == 13


def test_history_keeps_the_draft(gm):
    gm.enter("ang damage 1")
    gm.enter("ang damage 2")
    gm.type("mir")
    seen = []
    for key in ("Up", "Up", "Up", "Down", "Down"):
        gm.press(key)
        seen.append(gm.field.text())
    assert seen == ["ang damage 2", "ang damage 1", "ang damage 1", "ang damage 2", "mir"]


def test_menu_actions_run_by_name_and_by_shortcut(gm):
    gm.enter("undo")
    assert "not available" in gm.window.notices.texts[0]
    gm.press("Esc")
    gm.enter("ang damage 4")
    gm.enter("undo")
    assert gm.anghor.health == 14
    gm.enter("redo")
    assert gm.anghor.health == 10
    gm.press("Ctrl+Z")
    assert gm.anghor.health == 14
    gm.enter("blackout")
    assert gm.context.actions["table.blackout"].isChecked()
    ran = []
    gm.context.actions.add("late", "Help", "Latecomer", lambda: ran.append(1))
    gm.enter("latec")
    assert ran == [1]


@pytest.mark.parametrize("game", ["tides", "magitech"])
def test_every_menu_action_has_a_line(open_window, game):
    context = open_window(game).context
    vocabulary = Vocabulary(context.session, action_names(context))
    lines = {name.value: f"menu {spelled(name.label)}" for name in vocabulary.actions}
    assert lines.keys() == {one.key for one in context.actions if one.action.isVisible()}
    for key, line in lines.items():
        assert Reading(line, vocabulary).line().request == RunAction(key)


def test_a_name_is_understood_with_its_own_comma(gm):
    ran = []
    gm.context.actions.add("late", "Help", "Pack Bags, Boots and Rope…", lambda: ran.append(1))
    gm.enter("pack bags, boots and rope")
    gm.enter('rename zoe to "Zoë, the Bold"')
    gm.enter("zoe, the bold, ang damage 1")
    assert ran and [one.max_health - one.health for one in gm.context.session.party] == [1, 0, 0, 1]


def test_real_dice_go_on_in_the_tray(gm):
    gm.press("Ctrl+T")
    gm.enter("ang athletics")
    assert gm.field.text() == "" and gm.context.session.check is None
    gm.enter("661111")
    assert gm.context.session.check.rolls[0].successes == 2


def test_the_secret_switch_holds_for_typed_rolls(gm):
    seen = table_view(gm.context.session)
    gm.type("mirel perception")
    gm.press("Ctrl+E")
    assert gm.field.remark.text.startswith("In secret")
    gm.press("Return")
    assert gm.context.session.secret_check and table_view(gm.context.session) == seen


def test_a_question_shows_its_answers(gm):
    gm.enter("poison mirel sleeping 4 = 6611 1")
    gm.type("stretch")
    assert "“stretch ran”" in gm.field.remark.text
    gm.enter(" ran")
    assert conditions_of(gm.context.session.character("mirel")) == {"Dazed": 3}


def test_help_narrows_as_it_is_typed(gm):
    gm.type("?")
    everything = gm.listed
    gm.type(" poison")
    assert "antidote WHO [POISON]" in gm.listed and len(gm.listed) < len(everything) / 4


def test_escape_returns_the_focus(gm):
    gm.press("F2")
    party = QApplication.focusWidget()
    gm.press("Ctrl+K")
    gm.type("ang")
    gm.press("Esc")
    gm.press("Esc")
    assert QApplication.focusWidget() is party and not gm.listed


def test_names_stay_text(open_window):
    gm = Typist(open_window(edited(tides(), "anghor", name="<b>R&D</b>")))
    gm.type("r&")
    gm.press("Tab")
    gm.type("lore")
    assert gm.field.remark.text.startswith("<b>R&D</b> rolls Lore")


def test_the_shortcut_sheet_lists_every_shortcut_and_filters(gm):
    gm.press("Ctrl+/")
    sheet = gm.window.findChild(QDialog, "help.shortcuts")

    def texts():
        return {label.text() for label in sheet.findChildren(QLabel) if label.isVisible()}

    assert {shortcut_text(one.action) for one in gm.context.actions if one.action.isVisible()} - {
        ""
    } <= texts()
    User(sheet).type("black")
    assert "Blackout" in texts() and "Push" not in texts()
    sheet.close()
