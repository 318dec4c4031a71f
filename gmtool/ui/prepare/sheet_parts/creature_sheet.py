"""What the sheets of characters and foes have in common."""

from functools import partial
from typing import Any, Generic

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from gmtool.model.tracker import HEALTH, XP, Tracker
from gmtool.record import LARGEST
from gmtool.rules.creatures.sheets import Sheet, within_range
from gmtool.rules.creatures.standing import actions_per_round, highest, tracker_of, trackers_of
from gmtool.rules.creatures.trackers import with_health, with_level
from gmtool.rules.engine.edits import with_edits
from gmtool.ui.context import Context
from gmtool.ui.prepare.sheet_parts.form import FormDialog, ScrollingPage, captioned, notes_edit, section
from gmtool.ui.prepare.sheet_parts.level_and_maximum import LevelAndMaximum
from gmtool.ui.prepare.sheet_parts.list_kinds import AbilityList, CounterList, ItemList, TalentList
from gmtool.ui.prepare.sheet_parts.list_page import ListPage
from gmtool.ui.prepare.sheet_parts.pages import FormPages
from gmtool.ui.prepare.sheet_parts.portrait import Portrait
from gmtool.ui.widgets.controls import STRETCH, column, line_edit, row
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import label, shortened, tip

FULL_SIZE = (1320, 720)


class _Savings(Stepper):
    """XP or money. What is typed is a difference from what the session has, so play's changes add to it."""

    def __init__(self, tracker: Tracker, level: int, most: int) -> None:
        super().__init__(tracker.name, 0, most, level)
        self.tracker, self.saved = tracker, level

    def follow(self, level: int) -> None:
        if level != self.saved:
            self.set_value(self.value() + level - self.saved)
            self.saved = level


class CreatureSheet(FormDialog, Generic[Sheet]):
    """`read` is the fields. The lists, XP and money follow play by themselves, and `edited` adds them."""

    lists_edited = Signal()
    xp_spent = Signal(int)

    def __init__(self, context: Context, creature: Sheet, parent: QWidget | None, new_title: str) -> None:
        super().__init__(context, parent, shortened(creature.label, 60) or new_title)
        session, ruleset = context.session, context.ruleset
        self.original: Sheet = creature
        self._before: Sheet = creature
        self._latest: Sheet = creature
        self.name = line_edit("Name", creature.name)
        self.name.setMinimumWidth(110)
        self.name.setStyleSheet("font-size: 15px; font-weight: 700;")
        self.portrait = Portrait(creature.portrait, session.images.get(creature.portrait))
        self.portrait.answered.connect(self.say)
        self._health_name = tracker_of(ruleset, creature, HEALTH).name
        names = (f"{self._health_name} now", f"Maximum {self._health_name}")
        self.health = LevelAndMaximum(names, creature.health, creature.max_health, (1, LARGEST))
        self._damage = Stepper("Base damage", 0, LARGEST, creature.damage, caption=False)
        self._damage.setToolTip(tip("What a hit deals with no weapon"))
        self._first_actions = actions_per_round(session, creature)
        self._actions = Stepper(
            "Actions per round", 1, max(99, self._first_actions), self._first_actions, False
        )
        self._actions.setToolTip(tip("Actions per round"))
        begun = within_range(session, creature)
        self._savings = [
            _Savings(one, begun.level(one.key), highest(session, creature, one))
            for one in trackers_of(ruleset, creature)
            if one.whose == "characters" and one.drains and not one.most and one.key != HEALTH
        ]
        self._spent = label(role="good")
        self._spent.setAccessibleName("XP spent")
        for savings in self._savings:
            if savings.tracker.key == XP:
                savings.setToolTip(tip("Lower it to pay for what you raise. The log has both in one entry."))
                savings.stepped.connect(partial(self._show_spent, savings))
        self._armor = label(role="muted")
        self._armor.setAccessibleName("Armor in all")
        # Counters are last: a new name for one changes what the abilities cost.
        self._lists: list[ListPage[Any]] = [
            ListPage(AbilityList(session), creature, self.edited),
            ListPage(TalentList(session), creature, self.edited),
            ListPage(ItemList(session), creature, self.edited),
            ListPage(CounterList(session), creature, self.edited),
        ]
        self._notes = notes_edit(creature.notes)
        context.changed.connect(self._follow_play)

    def current(self) -> Sheet | None:
        """The record as the session has it now."""
        raise NotImplementedError

    def vitals(self) -> list[QLayout]:
        return [
            captioned(self._health_name, self.health.most),
            captioned("Now", self.health.level),
            captioned("Damage", self._damage),
            captioned("Actions", self._actions),
        ]

    def lay_out_sheet(
        self, header: QLayout, skills: QWidget | QLayout, *beside_tabs: QWidget, status: QWidget | None = None
    ) -> None:
        page = column(skills)
        page.addWidget(section("Private notes", self._notes), 1)
        self.first_page = ScrollingPage(page)
        lists: dict[str, QWidget] = {one.kind.title: one for one in self._lists}
        self.pages = FormPages(self, {"Skills and notes": self.first_page, **lists})
        tabs = row(
            self.pages.tabs, STRETCH, self._armor, self._spent, *self._savings, *beside_tabs, spacing=10
        )
        self.lay_out(header, tabs, self.pages, status=status)
        self._before = self.read()
        for one in self._lists:
            one.edited.connect(self._show_lists)
            one.answered.connect(self.say)
        self._show_lists()
        self.name.setFocus()

    def _show_spent(self, xp: _Savings, level: int) -> None:
        spent = xp.saved - level
        self._spent.setText(f"Spends {spent} {xp.tracker.name}" * (spent > 0))
        self.xp_spent.emit(spent)

    def _show_lists(self) -> None:
        for page in self._lists:
            self.pages.retitle(page, f"{page.kind.title} {len(page.filled()) or ''}".strip())
        self._armor.setText(f"Armor {armor}" if (armor := self.edited().armor) else "")
        self.say("")
        self.lists_edited.emit()

    def _follow_play(self) -> None:
        if now := self.current():
            self._latest = now
            self.health.follow(now.health)
            for savings in self._savings:
                savings.follow(now.level(savings.tracker.key))
            for page in self._lists:
                page.follow(now)

    def read(self) -> Sheet:
        actions = self._actions.value()
        return replace(
            with_health(self.original, self.health.level.value(), self.health.most.value()),
            name=self.name.text(),
            portrait=self.portrait.image,
            damage=self._damage.value(),
            actions=self.original.actions if actions == self._first_actions else actions,
            notes=self._notes.toPlainText(),
        )

    def edited(self) -> Sheet:
        """The record as it is by now, with only what was edited changed."""
        creature = with_edits(self._before, self.read(), self._latest)
        for savings in self._savings:
            if savings.value() != savings.saved:
                creature = with_level(creature, savings.tracker, savings.value())
        for page in self._lists:
            creature = page.into(creature)
        return creature

    def state(self) -> object:
        return self.edited()

    def is_edited(self) -> bool:
        return self.edited() != self._latest

    def accept(self) -> None:
        for page in self._lists:
            if fault := page.fault():
                self.pages.turn_to(page)
                self.say(fault)
                return
        super().accept()
