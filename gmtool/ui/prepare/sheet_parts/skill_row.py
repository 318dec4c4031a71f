"""One skill on a sheet, with the controls that the game has for it."""

from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QAbstractButton, QLayout, QWidget

from gmtool.model.creature import Training
from gmtool.model.ruleset import Ruleset, Skill
from gmtool.rules.campaign.figures import die_text
from gmtool.ui.prepare.sheet_parts.pips_and_chips import (
    HEIGHT,
    Caption,
    ChipToggle,
    PipSlider,
    TickBox,
    pips_width,
)
from gmtool.ui.prepare.sheet_parts.rows import ignore_wheel
from gmtool.ui.widgets.controls import STRETCH, Choice, column, row
from gmtool.ui.widgets.flow import Flow
from gmtool.ui.widgets.painting import LEFT, RIGHT
from gmtool.ui.widgets.text import ElidedLabel, set_style, tip

TICK_WIDTH = 56


class SkillColumns(NamedTuple):
    """What a sheet has for each skill, besides its rank."""

    ruleset: Ruleset
    archetype: bool = False
    granted: bool = False

    def captions(self) -> list[QWidget]:
        expertise = self.ruleset.expertise
        return [
            *([Caption("Archetype", TICK_WIDTH)] if self.archetype else []),
            Caption("Rank", pips_width(self.ruleset.highest_rank)),
            *([Caption(expertise.name, TICK_WIDTH)] if expertise else []),
        ]


class SkillRow(QWidget):
    edited = Signal()

    def __init__(self, columns: SkillColumns, skill: Skill, training: Training) -> None:
        super().__init__()
        self.skill, self._ruleset, self._training = skill, columns.ruleset, training
        # From left to right, then down: the order for the arrow keys.
        self.controls: list[QWidget] = []
        # By the field of Training that each one sets.
        self._ticks: dict[str, TickBox] = {}
        self._granted: PipSlider | None = None
        self._attribute: Choice[str] | None = None
        self._name = ElidedLabel(skill.name)
        self._detail = Caption("", align=LEFT)
        self._granted_caption = Caption("granted", 46, RIGHT)
        self.rank = PipSlider(skill.name, training.rank, self._ruleset.highest_rank, "skill_die")
        self.rank.setAccessibleDescription(skill.summary)
        self.rank.valueChanged.connect(self.edited)
        self._chips = {
            known.name: ChipToggle(known.name, known.name in training.specializations, known.summary)
            for known in skill.specializations
        }

        lines = column(self._first_line(columns), spacing=0)
        if columns.granted or self._ruleset.rank_names:
            lines.addLayout(self._second_line(columns))
        if skill.attribute_per_character:
            lines.addSpacing(2)
            lines.addLayout(self._attribute_line())
        if self._chips:
            lines.addSpacing(2)
            lines.addWidget(Flow(*self._chips.values(), gap=3))
            lines.addSpacing(3)
            self.controls += self._chips.values()
        self.setLayout(lines)
        for control in self.controls:
            if isinstance(control, QAbstractButton):
                control.toggled.connect(self.edited)
        self.edited.connect(self._refresh)
        self._refresh()

    def _tick(self, field: str, name: str, hint: str, icon: str) -> TickBox:
        checked = getattr(self._training, field)
        self._ticks[field] = TickBox(f"{name}: {self.skill.name}", checked, hint, icon, TICK_WIDTH)
        return self._ticks[field]

    def _first_line(self, columns: SkillColumns) -> QLayout:
        if columns.archetype:
            self.controls.append(self._tick("archetype", "Archetype", "A skill of the archetype", "check"))
        self.controls.append(self.rank)
        if expertise := self._ruleset.expertise:
            dice = "Every die is" if expertise.whole_pool else "Skill dice are"
            hint = f"{dice} {die_text(expertise.die)}"
            self.controls.append(self._tick("expert", expertise.name, hint, "star"))
        line = row(self._name, *self.controls, spacing=0)
        line.setStretch(0, 1)
        return line

    def _second_line(self, columns: SkillColumns) -> QLayout:
        line = row(self._detail, spacing=0)
        line.setStretch(0, 1)
        line.setAlignment(self._detail, Qt.AlignmentFlag.AlignTop)
        if not (columns.granted and self._ruleset.building):
            return line
        usual = self._ruleset.building.starting_rank
        self._granted = PipSlider(
            f"Granted ranks: {self.skill.name}", self._training.granted_ranks, usual, "muted"
        )
        self._granted.setToolTip(tip("Of these ranks, those from an archetype or path. They cost no points."))
        self._granted.valueChanged.connect(self.edited)
        granted: list[QWidget] = [self._granted]
        if expertise := self._ruleset.expertise:
            hint = f"This {expertise.name.lower()} comes from an archetype or path"
            granted.append(self._tick("granted_expert", f"Granted {expertise.name.lower()}", hint, "check"))
        line.addWidget(self._granted_caption)
        for control in granted:
            # Hidden while they have no meaning, but nothing may move under the mouse when they appear.
            policy = control.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            control.setSizePolicy(policy)
            control.setFixedHeight(HEIGHT - 6)
            line.addWidget(control)
        self.controls += granted
        return line

    def _attribute_line(self) -> QLayout:
        options = [("Not chosen", ""), *((name, name) for name in self.skill.attributes)]
        self._attribute = Choice(f"Attribute: {self.skill.name}", options)
        self._attribute.choose(self._training.attribute)
        self._attribute.currentIndexChanged.connect(self.edited)
        ignore_wheel(self._attribute)
        self.controls.append(self._attribute)
        return row(Caption("Rolled with", 62, LEFT), self._attribute, STRETCH)

    def _refresh(self) -> None:
        training, names = self.read(), self._ruleset.rank_names
        rank_name = names[training.rank - 1] if 0 < training.rank <= len(names) else ""
        self._detail.set_text(" · ".join(filter(None, (_attributes_text(self.skill), rank_name))))
        self.rank.setToolTip(tip(rank_name))
        self.show_warnings([])
        if self._granted:
            self._granted.setVisible(bool(training.rank or training.granted_ranks))
            self._granted_caption.setVisible(bool(training.rank or training.granted_ranks or training.expert))
        if granted_expert := self._ticks.get("granted_expert"):
            granted_expert.setVisible(training.expert)
        # Tab stops once at an untrained skill. The arrow keys still reach all of it.
        policy = Qt.FocusPolicy.StrongFocus if training.rank else Qt.FocusPolicy.ClickFocus
        for control in self.controls:
            if control is not self.rank:
                control.setFocusPolicy(policy)

    def show_warnings(self, warnings: list[str]) -> None:
        skill, attributes = self.skill, _attributes_text(self.skill) or "attribute varies"
        self._name.setText(f"{skill.name} !" if warnings else skill.name)
        self._name.setToolTip(tip("\n".join([f"{skill.name} ({attributes}). {skill.summary}", *warnings])))
        set_style(self._name, "role", "warning" if warnings else "strong" if self.rank.value() else "")

    def read(self) -> Training:
        chosen = tuple(name for name, chip in self._chips.items() if chip.isChecked())
        ticks = {field: tick.isChecked() for field, tick in self._ticks.items()}
        training = replace(self._training, rank=self.rank.value(), specializations=chosen, **ticks)
        return replace(
            training,
            granted_expert=training.granted_expert and training.expert,
            granted_ranks=self._granted.value() if self._granted else training.granted_ranks,
            attribute=self._attribute.value() if self._attribute else training.attribute,
        )


def _attributes_text(skill: Skill) -> str:
    return "" if skill.attribute_per_character else ", ".join(skill.attributes)
