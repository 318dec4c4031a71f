"""The session's title and house rules."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmtool.model.ruleset import HouseRules
from gmtool.rules.campaign.house_rules import HouseRule, house_rules_of
from gmtool.rules.campaign.settings import SaveSettings
from gmtool.rules.engine.edits import with_edits
from gmtool.ui.context import Context
from gmtool.ui.prepare.sheet_parts.form import FormDialog, captioned, section
from gmtool.ui.widgets.controls import STRETCH, Choice, column, line_edit, row
from gmtool.ui.widgets.text import label


def _rule_choice(rule: HouseRule, house_rules: HouseRules) -> Choice[Any]:
    usual = rule.value(HouseRules())
    options = [(f"{text} (default)" if value == usual else text, value) for value, text in rule.choices]
    choice = Choice(rule.label, options)
    choice.choose(rule.value(house_rules))
    choice.setFixedWidth(290)
    return choice


class SettingsDialog(FormDialog):
    def __init__(self, context: Context, parent: QWidget | None) -> None:
        super().__init__(context, parent, "Session settings")
        self._before = session = context.session
        self._title = line_edit("Title", session.title)
        self._rules = {
            rule: _rule_choice(rule, session.house_rules) for rule in house_rules_of(session.ruleset)
        }
        lines = []
        for rule, choice in self._rules.items():
            words = column(label(rule.label, "strong"), label(rule.summary, "muted"), spacing=1)
            lines.append(row(words, STRETCH, choice, spacing=24))
        game = label(f"{session.ruleset.name}. {session.ruleset.summary}", "muted", wrap=True)
        house_rules = [section("House rules", *lines, spacing=12)] if lines else []
        self.lay_out(captioned("Title", self._title), game, *house_rules, STRETCH)
        self.setMinimumWidth(520)
        self.adjustSize()
        self._title.setFocus()

    def read(self) -> tuple[str, HouseRules]:
        chosen = {rule.key: choice.value() for rule, choice in self._rules.items()}
        return self._title.text(), replace(self._before.house_rules, **chosen)

    def save(self) -> bool:
        title, house_rules = self.read()
        before, now = self._before, self.context.session
        settings = SaveSettings(
            with_edits(before.title, title, now.title),
            with_edits(before.house_rules, house_rules, now.house_rules),
        )
        saved = self.dispatch(settings)
        if not saved:
            self._title.setFocus()
        return saved
