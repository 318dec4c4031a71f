"""A roster as a table: its cells as they were read, and what becomes of each row."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from gmtool.model.creature import Character
from gmtool.model.session import Session
from gmtool.rules.engine.wording import single_spaced
from gmtool.storage.importing.roster import RosterImport, column_title
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.text import shortened, tip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_TOP = QModelIndex()


def _fate(made: Character, known: dict[str, Character]) -> str:
    if not made.id:
        return "New"
    return "Same" if made == known[made.id] else "Update"


class RosterPreview(QAbstractTableModel):
    """The rows as they were read, after a column that says what becomes of each."""

    def __init__(self, roster: RosterImport, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.roster = roster
        self.titles = ["", *(column_title(roster.header, at) for at in range(len(roster.header.cells)))]
        self._marks = {(one.row, one.column): (one, "warning") for one in roster.warnings}
        self._marks |= {(one.row, one.column): (one, "bad") for one in roster.problems}
        faulty = {problem.row for problem in roster.problems}
        known = {character.id: character for character in session.characters}
        self.fates = ["Fix" if line.number in faulty else _fate(made, known) for line, made in roster.rows]

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self.roster.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self.titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if role != Role.DisplayRole:
            return None
        across = orientation == Qt.Orientation.Horizontal
        return self.titles[section] if across else str(self.roster.rows[section][0].number)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        line, at, fate = self.roster.rows[index.row()][0], index.column(), self.fates[index.row()]
        text = "".join(line.cells[at - 1 : at]) if at else fate
        if role == Role.DisplayRole:
            return shortened(single_spaced(text[:200]), 60)
        title = self.titles[at]
        mark = self._marks.get((line.number, title)) or self._marks.get((self.roster.header.number, title))
        tone = {"Fix": "bad", "New": "good", "Update": "info"}.get(fate) if at == 0 else mark and mark[1]
        if role == Role.ToolTipRole:
            return tip(str(mark[0]) if mark else text[:600])
        if role == Role.ForegroundRole and tone:
            return QColor(getattr(theme.colors(), tone))
        if role == Role.BackgroundRole and tone and at:
            return QColor(getattr(theme.colors(), f"{tone}_fill"))
        return None
