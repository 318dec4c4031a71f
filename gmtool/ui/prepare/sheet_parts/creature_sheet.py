"""What the sheets of characters and foes have in common."""

from typing import Generic

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QWidget

from gmtool.model.tracker import HEALTH
from gmtool.record import LARGEST
from gmtool.rules.creatures.sheets import Sheet
from gmtool.rules.creatures.standing import actions_per_round, tracker_of
from gmtool.rules.creatures.trackers import with_health
from gmtool.rules.engine.edits import with_edits
from gmtool.ui.context import Context
from gmtool.ui.prepare.sheet_parts.form import FormDialog, ScrollingPage, captioned, notes_edit, section
from gmtool.ui.prepare.sheet_parts.gear import GearList
from gmtool.ui.prepare.sheet_parts.level_and_maximum import LevelAndMaximum
from gmtool.ui.prepare.sheet_parts.portrait import Portrait
from gmtool.ui.widgets.controls import column, line_edit, row
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import shortened, tip

FULL_SIZE = (1320, 690)


class CreatureSheet(FormDialog, Generic[Sheet]):
    def __init__(self, context: Context, creature: Sheet, parent: QWidget | None, new_title: str) -> None:
        super().__init__(context, parent, shortened(creature.label, 60) or new_title)
        ruleset = context.ruleset
        self.original: Sheet = creature
        self._before: Sheet = creature
        self.name = line_edit("Name", creature.name)
        self.name.setMinimumWidth(150)
        self.name.setStyleSheet("font-size: 15px; font-weight: 700;")
        self.portrait = Portrait(creature.portrait, context.session.images.get(creature.portrait))
        self.portrait.answered.connect(self.say)
        self._health_name = tracker_of(ruleset, creature, HEALTH).name
        names = (f"{self._health_name} now", f"Maximum {self._health_name}")
        self.health = LevelAndMaximum(names, creature.health, creature.max_health, (1, LARGEST))
        self._damage = Stepper("Base damage", 0, LARGEST, creature.damage, caption=False)
        self._damage.setToolTip(
            tip("What a hit deals with no weapon" if ruleset.gear else "What a hit deals")
        )
        self._first_actions = actions_per_round(context.session, creature)
        self._actions = Stepper(
            "Actions per round", 1, max(99, self._first_actions), self._first_actions, False
        )
        self._actions.setToolTip(tip("Actions per round"))
        self._gear = GearList(ruleset, creature.gear) if ruleset.gear else None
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

    def lay_out_sheet(self, header: QLayout, *body: QWidget | QLayout, status: QWidget | None = None) -> None:
        belongings = row(spacing=8)
        if self._gear:
            belongings.addWidget(self._gear, 3)
        belongings.addWidget(section("Private notes", self._notes), 1)
        page = column(*body)
        page.addLayout(belongings, 1)
        self.lay_out(header, ScrollingPage(page), status=status)
        self._before = self.read()
        self.name.setFocus()

    def _follow_play(self) -> None:
        if now := self.current():
            self.health.follow(now.health)
            if self._gear:
                self._gear.follow(now)

    def read(self) -> Sheet:
        actions = self._actions.value()
        return replace(
            with_health(self.original, self.health.level.value(), self.health.most.value()),
            name=self.name.text(),
            portrait=self.portrait.image,
            damage=self._damage.value(),
            actions=self.original.actions if actions == self._first_actions else actions,
            gear=self._gear.read() if self._gear else self.original.gear,
            notes=self._notes.toPlainText(),
        )

    def edited(self) -> Sheet:
        """The record as it is by now, with only what was edited changed."""
        return with_edits(self._before, self.read(), self.current() or self.original)

    def is_edited(self) -> bool:
        return self.edited() != (self.current() or self.original)
