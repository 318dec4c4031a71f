"""The session's title, its house rules, what a rest does, and its own statuses."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmtool.model.creature import Stash
from gmtool.model.ruleset import HouseRules, RestRules
from gmtool.model.session import Session
from gmtool.model.status import Status
from gmtool.model.tracker import HEALTH
from gmtool.rules.campaign.house_rules import HouseRule, house_rules_of
from gmtool.rules.campaign.rest import is_refilled, rest_takes, rest_text
from gmtool.rules.campaign.settings import SaveSettings
from gmtool.rules.creatures.sheets import bearing_statuses
from gmtool.rules.engine.edits import with_edits
from gmtool.ui.context import Context
from gmtool.ui.prepare.sheet_parts.form import FormDialog, ScrollingPage, captioned, section
from gmtool.ui.prepare.sheet_parts.list_kinds import StatusList
from gmtool.ui.prepare.sheet_parts.list_page import ListPage
from gmtool.ui.prepare.sheet_parts.pages import FormPages
from gmtool.ui.prepare.sheet_parts.rows import ignore_wheel
from gmtool.ui.widgets.controls import STRETCH, Choice, check_box, column, line_edit, row
from gmtool.ui.widgets.flow import Flow
from gmtool.ui.widgets.text import label


def _rule_choice(rule: HouseRule, house_rules: HouseRules, of_game: HouseRules) -> Choice[Any]:
    usual = rule.value(of_game)
    options = [(f"{text} (default)" if value == usual else text, value) for value, text in rule.choices]
    choice = Choice(rule.label, options)
    choice.choose(rule.value(house_rules))
    choice.setFixedWidth(290)
    ignore_wheel(choice)
    return choice


class _RestPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, ruleset = session, session.ruleset
        times = [(f"A {unit}", unit) for unit in ruleset.time_units if unit not in ("round", "week")]
        self._takes: Choice[Any] = Choice("A rest takes", [("No time", "no time"), *times])
        self._takes.choose(rest_takes(session) or "no time")
        self._takes.currentIndexChanged.connect(self._describe)
        self._refills = {
            one: check_box(one.name, is_refilled(session, one))
            for one in ruleset.trackers
            if not one.drains or one.most or one.key == HEALTH
        }
        self._ends = check_box("Ends the statuses that last until a rest", session.rest_rules.ends_statuses)
        for box in (*self._refills.values(), self._ends):
            box.toggled.connect(self._describe)
        self._summary = label(role="good", wrap=True)
        self._summary.setAccessibleName("What a rest does")
        card = section(
            "",
            row(label("A rest takes", "strong"), self._takes, STRETCH, spacing=12),
            label("It restores or clears", "strong"),
            Flow(*self._refills.values(), gap=16),
            label("Whether it fills a counter, such as Mana, is set with that counter.", "muted", wrap=True),
            self._ends,
            self._summary,
            spacing=12,
        )
        self.setLayout(column(card, STRETCH))
        self._describe()

    def _describe(self) -> None:
        self._summary.setText(f"{rest_text(replace(self._session, rest_rules=self.read()))}.")

    def read(self) -> RestRules:
        """Only what differs from the game's own rest is kept."""
        rules, takes = self._session.rest_rules, self._takes.value()
        usual = rest_takes(replace(self._session, rest_rules=RestRules()))
        refills = dict(rules.refills)
        for tracker, box in self._refills.items():
            refills.pop(tracker.key, None)
            refills |= {tracker.key: box.isChecked()} if box.isChecked() != tracker.refills else {}
        return RestRules("" if takes == usual else takes, refills, self._ends.isChecked())


class SettingsDialog(FormDialog):
    def __init__(self, context: Context, parent: QWidget | None) -> None:
        super().__init__(context, parent, "Session settings")
        self._before = session = context.session
        self._title = line_edit("Title", session.title)
        self._rules = {
            rule: _rule_choice(rule, session.house_rules, session.ruleset.house_rules)
            for rule in house_rules_of(session.ruleset)
        }
        lines = []
        for rule, choice in self._rules.items():
            words = column(label(rule.label, "strong"), label(rule.summary, "muted", wrap=True), spacing=1)
            lines.append(row(words, choice, spacing=24))
        game = label(f"{session.ruleset.name}. {session.ruleset.summary}", "muted", wrap=True)
        self._rest = _RestPage(session)
        self._statuses = ListPage(StatusList(session), self._party(), self._with_statuses)
        self._statuses.answered.connect(self.say)
        self._statuses.edited.connect(partial(self.say, ""))
        context.changed.connect(self._follow_play)
        pages: dict[str, QWidget] = {
            "House rules": ScrollingPage(column(section("", *lines, spacing=12), STRETCH)),
            "Rest": self._rest,
            "Statuses": self._statuses,
        }
        self.pages = FormPages(self, pages)
        self.lay_out(captioned("Title", self._title), game, row(self.pages.tabs, STRETCH), self.pages)
        self.fit(1060, 520)
        self._title.setFocus()

    def _party(self) -> Stash:
        return bearing_statuses(self.context.session)

    def _with_statuses(self) -> Stash:
        return self._statuses.into(self._party())

    def _follow_play(self) -> None:
        self._statuses.follow(self._party())

    def read(self) -> tuple[str, HouseRules, RestRules, tuple[Status, ...]]:
        chosen = {rule.key: choice.value() for rule, choice in self._rules.items()}
        house_rules = replace(self._before.house_rules, **chosen)
        return self._title.text(), house_rules, self._rest.read(), self._with_statuses().statuses

    def accept(self) -> None:
        if fault := self._statuses.fault():
            self.pages.turn_to(self._statuses)
            self.say(fault)
        else:
            super().accept()

    def save(self) -> bool:
        title, house_rules, rest_rules, statuses = self.read()
        before, now = self._before, self.context.session
        settings = SaveSettings(
            with_edits(before.title, title, now.title),
            with_edits(before.house_rules, house_rules, now.house_rules),
            with_edits(before.rest_rules, rest_rules, now.rest_rules),
            statuses,
        )
        saved = self.dispatch(settings)
        if not saved:
            self._title.setFocus()
        return saved
