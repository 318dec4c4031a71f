"""Every skill and specialization at a glance, by attribute. Typing narrows them down."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem, QWidget

from gmtool.model.creature import Creature
from gmtool.model.ruleset import Ruleset, Skill
from gmtool.rules.checks.pools import best_attribute
from gmtool.rules.creatures.standing import score_of
from gmtool.rules.engine.wording import folded
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.announce import announce
from gmtool.ui.widgets.controls import column, line_edit
from gmtool.ui.widgets.displays import room_on
from gmtool.ui.widgets.popover import Popup
from gmtool.ui.widgets.text import tip

CELL = QSize(190, 21)
MOST_COLUMNS, MOST_LINES = 5, 26
_ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right)


# The search field and the margins.
_AROUND_LIST = QSize(20, 76)
# Skill, focus, and an attribute that is rolled alone.
SkillChoice = tuple[str, str, str]


class _SkillLine(NamedTuple):
    choice: SkillChoice
    text: str
    summary: str = ""
    known: bool = False


class SkillPicker(Popup):
    def __init__(
        self,
        parent: QWidget,
        ruleset: Ruleset,
        creature: Creature,
        on_pick: Callable[[str, str, str], object],
    ) -> None:
        super().__init__(parent)
        self._ruleset, self._creature, self._on_pick = ruleset, creature, on_pick
        # One for each line; headings have none.
        self._picks: list[SkillChoice | None] = []
        self.search = line_edit("Find a skill", placeholder=f"Find a skill for {creature.label}")
        self.list = QListWidget()
        self.list.setAccessibleName("Skills")
        self.list.setWrapping(True)
        self.list.setGridSize(CELL)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setStyleSheet("QListView::item { padding: 0 4px; }")
        self.setLayout(column(self.search, self.list, margin=10))
        self._sections = self._sorted_lines()
        heights = [1 + len(lines) for lines in self._sections.values()]
        room = room_on(parent.screen()) - _AROUND_LIST
        most_lines = min(MOST_LINES, room.height() // CELL.height())
        # Each section gets a column of its own where the screen has room for that.
        self._column = max(heights) if 2 < len(heights) <= MOST_COLUMNS and max(heights) <= most_lines else 0
        self._fill()
        count = self.list.count()
        lines = min(most_lines, self._column or max(min(count, 14), -(-count // MOST_COLUMNS)))
        width = min(room.width(), -(-count // lines) * CELL.width() + 8)
        self.list.setFixedSize(width, lines * CELL.height() + 16)
        self.search.textChanged.connect(self._fill)
        self.search.returnPressed.connect(lambda: self._pick(self.list.currentRow()))
        self.list.clicked.connect(lambda index: self._pick(index.row()))
        self.list.currentTextChanged.connect(lambda text: announce(self, text.strip()))
        self.search.installEventFilter(self)
        self.search.setFocus()

    def _lines(self, skill: Skill, names_attribute: bool) -> Iterator[_SkillLine]:
        training = self._creature.training(skill.name)
        expertise = self._ruleset.expertise
        rank = f"  {training.rank}" * bool(training.rank) + " ★" * training.expert
        attribute = f" · {best_attribute(self._creature, skill)}" if rank and names_attribute else ""
        summary = skill.summary + (f" ★ {expertise.name}" if expertise and training.expert else "")
        yield _SkillLine((skill.name, "", ""), skill.name + rank + attribute, summary, bool(rank))
        for one in skill.specializations:
            known = one.name in training.specializations
            yield _SkillLine((skill.name, one.name, ""), f"    {one.name}", one.summary, known)
        for use in skill.uses:
            need = "" if use.need is None else f" ({use.need})"
            yield _SkillLine((skill.name, use.name, ""), f"    {use.name}{need}", use.summary)

    def _add(self, text: str, pick: SkillChoice | None, color: str, weight: int, summary: str = "") -> None:
        item = QListWidgetItem(text, self.list)
        item.setSizeHint(CELL - QSize(4, 0))
        item.setFont(theme.font(theme.TEXT_SIZE if pick else 11, weight))
        item.setForeground(QColor(color))
        item.setToolTip(tip(summary))
        if pick is None:
            item.setFlags(Qt.ItemFlag.NoItemFlags)
        self._picks.append(pick)

    def _sorted_lines(self) -> dict[str, list[_SkillLine]]:
        sections: dict[str, list[_SkillLine]] = {}
        by_attribute = all(len(skill.attributes) == 1 for skill in self._ruleset.skills)
        levels = {
            one.name: f"{one.name} {score_of(self._ruleset, self._creature, one.name)}"
            for one in self._ruleset.attributes
        }
        for skill in self._ruleset.skills:
            heading = levels[skill.attributes[0]] if by_attribute else skill.group or "Skills"
            sections.setdefault(heading, []).extend(self._lines(skill, not by_attribute))
        for name, level in levels.items():
            line = _SkillLine(("", "", name), f"{name} alone" if by_attribute else level, "With no skill")
            sections.setdefault(level if by_attribute else "Attribute alone", []).append(line)
        return sections

    def _fill(self) -> None:
        wanted, colors = folded(self.search.text().strip()), theme.colors()
        self.list.clear()
        self._picks = []
        for heading, lines in self._sections.items():
            if not wanted:
                while self._column and self.list.count() % self._column:
                    self._add("", None, colors.text, theme.REGULAR)
                self._add(heading.upper(), None, colors.accent, theme.BOLD)
            for choice, text, summary, known in lines:
                skill, focus, attribute = choice
                if f" {wanted}" in folded(f" {focus or skill or attribute}"):
                    ink = colors.text if known or not focus else colors.muted
                    self._add(text, choice, ink, theme.BOLD if known else theme.REGULAR, summary)
        self.list.setCurrentRow(next((at for at, pick in enumerate(self._picks) if pick), -1))

    def _pick(self, line: int) -> None:
        if line >= 0 and (pick := self._picks[line]):
            self.close()
            self._on_pick(*pick)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _ARROWS:
            QApplication.sendEvent(self.list, event)
            return True
        return False
