"""Attributes, traits and skills: what a creature's dice pools are made of."""

from itertools import accumulate, groupby
from math import ceil
from time import monotonic

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from gmtool.model.creature import Creature
from gmtool.rules.creatures.sheets import Sheet
from gmtool.rules.creatures.talents import traits_apart
from gmtool.rules.engine.wording import folded
from gmtool.ui.prepare.sheet_parts.form import section
from gmtool.ui.prepare.sheet_parts.pips_and_chips import ChipToggle, PipSlider
from gmtool.ui.prepare.sheet_parts.skill_row import SkillColumns, SkillRow
from gmtool.ui.widgets.controls import STRETCH, column, row
from gmtool.ui.widgets.flow import Flow
from gmtool.ui.widgets.text import ElidedLabel, label

# On a narrower display, three columns would cut the skills' names short.
THREE_COLUMNS = 1250
SIDE_WIDTH = 208
SPELLING_SECONDS = 1.5
KEYS = "Type a skill's name to jump to it, a digit for its score. Arrows move, Space ticks."


class AttributesAndSkills(QWidget):
    """Up and Down go from score to score, Left and Right within a skill, and typing jumps to one."""

    edited = Signal()

    def __init__(self, columns: SkillColumns, creature: Creature, room: int, *extras: QWidget) -> None:
        """`room` is the display's width. `extras` go under the attributes."""
        super().__init__()
        ruleset = columns.ruleset
        self._typed, self._typed_at = "", 0.0
        self.edited.connect(self._forget_typing)
        highest = ruleset.attribute_range[1]
        self._attributes = {
            known.name: PipSlider(
                known.name, creature.attributes.get(known.name, 0), highest, "attribute_die"
            )
            for known in ruleset.attributes
        }
        traits = dict.fromkeys((*ruleset.traits, *creature.traits)) if traits_apart(ruleset) else {}
        self._traits = {name: ChipToggle(name, name in creature.traits) for name in traits}
        self.skills = [
            SkillRow(columns, skill, creature.training(skill.name)) for skill in ruleset.skills_by_group
        ]

        scores = (row(ElidedLabel(name, "strong"), pips) for name, pips in self._attributes.items())
        cards: list[QWidget] = [section("Attributes", *scores, spacing=2)]
        if self._traits:
            cards.append(section(ruleset.traits_name, Flow(*self._traits.values(), gap=3)))
        side = QWidget()
        side.setLayout(column(*cards, *extras, STRETCH, label(KEYS, "muted", wrap=True)))
        side.setFixedWidth(SIDE_WIDTH)
        layout = row(side, spacing=8)
        for skill_rows in _in_columns(self.skills, 3 if room >= THREE_COLUMNS else 2):
            layout.addLayout(_skill_column(columns, skill_rows), 1)
        self.setLayout(layout)

        for pips in self._attributes.values():
            pips.valueChanged.connect(self.edited)
        for chip in self._traits.values():
            chip.toggled.connect(self.edited)
        for skill_row in self.skills:
            skill_row.edited.connect(self.edited)

    def read(self, creature: Sheet) -> Sheet:
        ticked = tuple(name for name, chip in self._traits.items() if chip.isChecked())
        return replace(
            creature,
            traits=ticked if self._traits else creature.traits,
            attributes={name: pips.value() for name, pips in self._attributes.items()},
            skills={one.skill.name: one.read() for one in self.skills},
        )

    def set_attribute(self, name: str, score: int) -> None:
        self._attributes[name].setValue(score)

    def _lines(self) -> list[tuple[QWidget, list[QWidget]]]:
        """Each line's main control, and all of its controls."""
        lines: list[tuple[QWidget, list[QWidget]]] = [(pips, [pips]) for pips in self._attributes.values()]
        if traits := list[QWidget](self._traits.values()):
            lines.append((traits[0], traits))
        return lines + [(one.rank, one.controls) for one in self.skills]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        lines, focused, key = self._lines(), self.focusWidget(), event.key()
        at = next((at for at, (_, controls) in enumerate(lines) if focused in controls), None)
        typed = self._typed if monotonic() - self._typed_at < SPELLING_SECONDS else ""
        if key != Qt.Key.Key_Shift:
            self._forget_typing()
        if at is None:
            event.ignore()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            lines[(at + (1 if key == Qt.Key.Key_Down else -1)) % len(lines)][0].setFocus()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            controls = [control for control in lines[at][1] if control.isVisible()]
            step = 1 if key == Qt.Key.Key_Right else -1
            controls[(controls.index(focused) + step) % len(controls)].setFocus()
        elif event.text().isalpha() or (typed and event.text().isprintable() and event.text()):
            ranks = [one.rank for one in self.skills]
            onward = [main for main, _ in lines[at:] + lines[:at] if main in ranks]
            self._jump(typed, folded(event.text()), onward)
        else:
            event.ignore()

    def _jump(self, typed: str, letter: str, onward: list[PipSlider]) -> None:
        """A letter goes on spelling the skill. If it cannot, it starts the next one."""
        others = sorted(onward, key=lambda rank: rank is self.focusWidget())
        for start, ranks in ((typed + letter, onward if typed else []), (letter, others)):
            for rank in ranks:
                if folded(rank.accessibleName()).startswith(start):
                    rank.setFocus()
                    self._typed, self._typed_at = start, monotonic()
                    return

    def _forget_typing(self) -> None:
        self._typed = ""


def _in_columns(skill_rows: list[SkillRow], count: int) -> list[list[SkillRow]]:
    """Into columns of about the same length. A choice of attribute takes the room of a skill."""
    lengths = [1 + one.skill.attribute_per_character for one in skill_rows]
    longest = ceil(sum(lengths) / count)
    placed = zip(accumulate(lengths), skill_rows, strict=True)
    return [[one for _, one in run] for _, run in groupby(placed, lambda pair: (pair[0] - 1) // longest)]


def _skill_column(columns: SkillColumns, skill_rows: list[SkillRow]) -> QLayout:
    cards = column()
    for group, members in groupby(skill_rows, lambda one: one.skill.group):
        heading = row(ElidedLabel((group or "Skills").upper(), "heading"), *columns.captions(), spacing=0)
        heading.setStretch(0, 1)
        cards.addWidget(section("", heading, *members, STRETCH, spacing=4))
    return cards
