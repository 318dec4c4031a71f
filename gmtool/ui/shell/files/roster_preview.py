"""A roster as a table: what each column is read as, its cells, and what becomes of each row."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QMenu, QTableView, QWidget

from gmtool.model.creature import Character
from gmtool.model.session import Session
from gmtool.rules.engine.wording import single_spaced
from gmtool.storage.importing.cells import nearest
from gmtool.storage.importing.findings import Problem, RosterImport
from gmtool.storage.importing.titles import COUNTER, LEFT_OUT, NAME, RosterTitles
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.controls import add_item
from gmtool.ui.widgets.text import shortened, tip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_TOP = QModelIndex()


def _fate(made: Character, known: dict[str, Character]) -> str:
    if not made.id:
        return "New"
    return "Same" if made == known[made.id] else "Update"


class RosterPreview(QAbstractTableModel):
    """Its first row says what each column is read as, and its first column what becomes of each row."""

    def __init__(self, roster: RosterImport, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.roster = roster
        self.labels = ["", *roster.columns]
        self._places = ["", *(row.place for row in roster.rows)]
        # A remark on the header belongs to the first row.
        self._marks = {
            ("" if one.choice else one.place, one.column): (one, tone)
            for tone, remarks in (("warning", roster.warnings), ("bad", roster.problems))
            for one in remarks
        }
        faulty = {problem.place for problem in roster.problems}
        known = {character.id: character for character in session.characters}
        self.fates = ["Fix" if row.place in faulty else _fate(row.character, known) for row in roster.rows]

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self._places)

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self.labels)

    def index_of(self, remark: Problem) -> QModelIndex:
        line = self._places.index(remark.place) if remark.place in self._places else 0
        return self.index(line, self.labels.index(remark.column))

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if role != Role.DisplayRole:
            return None
        return (self.labels if orientation == Qt.Orientation.Horizontal else self._places)[section]

    def _meaning(self, label: str, role: int) -> object:
        meanings, mark, colors = self.roster.columns[label], self._marks.get(("", label)), theme.colors()
        meaning = "Which?" if len(meanings) > 1 else "".join(meanings) or "Left out"
        if role == Role.DisplayRole:
            return f"{meaning} ▾"
        if role == Role.AccessibleTextRole:
            return f"{label} is read as: {meaning}. Space changes that"
        if role == Role.ToolTipRole:
            return tip(str(mark[0]) if mark else "Say what this column is")
        if role == Role.ForegroundRole:
            return QColor(getattr(colors, mark[1]) if mark else colors.text)
        if role == Role.BackgroundRole:
            return QColor(getattr(colors, f"{mark[1]}_fill") if mark else colors.control)
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        line, label = index.row() - 1, self.labels[index.column()]
        if line < 0:
            return self._meaning(label, role) if label else "Read as" if role == Role.DisplayRole else None
        row, fate = self.roster.rows[line], self.fates[line]
        text = row.cells.get(label, "") if label else fate
        if role == Role.DisplayRole:
            return shortened(single_spaced(text[:200]), 60)
        mark = self._marks.get((row.place, label))
        tone = (mark and mark[1]) if label else {"Fix": "bad", "New": "good", "Update": "info"}.get(fate)
        if role == Role.ToolTipRole:
            return tip(str(mark[0]) if mark else text[:600])
        if role == Role.ForegroundRole and label and not self.roster.columns[label]:
            return QColor(theme.colors().muted)
        if role == Role.ForegroundRole and tone:
            return QColor(getattr(theme.colors(), tone))
        if role == Role.BackgroundRole and tone and label:
            return QColor(getattr(theme.colors(), f"{tone}_fill"))
        return None


class RosterTable(QTableView):
    # A column's label, and where to show what it could be.
    meaning_wanted = Signal(str, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setResizeContentsPrecision(30)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().sectionClicked.connect(self.ask_meaning)
        self.clicked.connect(lambda index: self.ask_meaning(index.column()) if index.row() == 0 else None)

    def ask_meaning(self, column: int) -> None:
        if column > 0 and isinstance(cells := self.model(), RosterPreview):
            self.setCurrentIndex(index := cells.index(0, column))
            self.scrollTo(index)
            below = self.viewport().mapToGlobal(self.visualRect(index).bottomLeft())
            self.meaning_wanted.emit(cells.labels[column], below)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.ask_meaning(self.currentIndex().column())
        else:
            super().keyPressEvent(event)


def fill_meanings(
    menu: QMenu, session: Session, label: str, meanings: list[str], say: Callable[[str], object]
) -> None:
    """The likely ones first, then every column of the game."""

    def offer(within: QMenu, text: str, meaning: str) -> None:
        add_item(within, text, partial(say, meaning), (meanings or [LEFT_OUT]) == [meaning])

    titles = RosterTitles(session)
    skills = [skill.name for skill in session.ruleset.skills]
    others = [column.title for column in titles.columns if column.title not in (*titles.required, *skills)]
    likely = meanings if len(meanings) > 1 else [nearest(label, [*titles.required, *skills, *others])]
    for title in filter(None, likely):
        if [title] != meanings:
            offer(menu, title, title)
    menu.addSeparator()
    offer(menu, NAME, NAME)
    for heading, group in (
        ("Attributes", titles.required[1:]),
        ("Skills", skills),
        ("Other Columns", sorted(others)),
    ):
        submenu = menu.addMenu(heading)
        for title in group:
            offer(submenu, title, title)
    menu.addSeparator()
    if not titles.exact(label):
        offer(menu, f"A Counter Called {shortened(label)}", COUNTER)
    offer(menu, "Leave It Out", LEFT_OUT)
