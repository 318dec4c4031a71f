"""A roster is looked over, cell by cell, before it is imported."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QModelIndex, QStringListModel, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QListView, QSizePolicy, QTableView, QWidget

from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.rules.creatures.roster import SaveCharacters
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.wording import counted, series
from gmtool.storage.importing.roster import Problem, RosterImport, paste_roster, read_roster
from gmtool.ui.shell.files import dialog
from gmtool.ui.shell.files.drops import Drops
from gmtool.ui.shell.files.progress import wait_for
from gmtool.ui.shell.files.roster_preview import RosterPreview
from gmtool.ui.widgets.controls import STRETCH, Button, column, framed, row
from gmtool.ui.widgets.text import ElidedLabel, label, set_style

_KINDS = "Rosters (*.csv *.tsv *.txt *.xlsx *.ods)"
_HINT = (
    "Drop a CSV, xlsx or ods file here, or copy cells in your spreadsheet and paste them.\n\n"
    "One row for each character, under a header: Name, then a column for each attribute and skill.\n"
    "Characters who are already here are updated by name."
)


class RosterDialog(dialog.Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        take_in: Callable[[Command, str], None],
        save_template: Callable[[], None],
    ) -> None:
        super().__init__(parent, "Import a roster")
        self._session, self._take_in = session, take_in
        self._cells: RosterPreview | None = None
        self._remarks: list[Problem] = []
        self._path: Path | None = None
        self.source = ElidedLabel("Import a roster", "title")
        self.hint = label(_HINT, "muted", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hint.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.table = QTableView()
        self.table.setAccessibleName("Preview")
        self.table.setTabKeyNavigation(False)
        self.table.setWordWrap(False)
        self.table.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.table.horizontalHeader().setResizeContentsPrecision(30)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.remarks = QListView()
        self.remarks.setAccessibleName("Problems")
        self.remarks.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.remarks.setUniformItemSizes(True)
        self.remarks.setFixedHeight(130)
        self._remark_texts = QStringListModel(self)
        self.remarks.setModel(self._remark_texts)
        self.remarks.selectionModel().currentChanged.connect(self._go_to_remark)
        self.verdict = label(wrap=True)
        self.verdict.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.again = Button("Read again", self._read_again, hint="After you have fixed and saved the file")
        self.confirm = self.main_button("Import", self._import)
        self._chooser = Button("Choose file…", self._choose)
        tools = row(
            self.source,
            STRETCH,
            self.again,
            self._chooser,
            Button("Paste cells", self._paste_clipboard),
            Button("Blank template…", lambda: self._attempt(save_template)),
        )
        preview = framed(column(self.hint, self.table, margin=8), "card")
        ending = row(self.verdict, Button("Cancel", self.reject), self.confirm)
        self.setLayout(column(tools, preview, self.remarks, ending, spacing=10, margin=16))
        self.resize(1000, 560)
        QShortcut(QKeySequence(QKeySequence.StandardKey.Paste), self, self._paste_clipboard)
        Drops(self, self.load, self.verdict.setText, self.paste)
        self._show(None)

    def _attempt(self, act: Callable[[], object]) -> None:
        try:
            act()
        except Refusal as refusal:
            self._say(str(refusal), "bad")

    def _say(self, text: str, role: str) -> None:
        self.verdict.setText(text)
        set_style(self.verdict, "role", role)

    def _choose(self) -> None:
        if path := dialog.ask_path(self, "Import a roster", _KINDS):
            self.load(path)

    def _paste_clipboard(self) -> None:
        self.paste(QGuiApplication.clipboard().text())

    def _read_again(self) -> None:
        if self._path:
            self.load(self._path)

    def load(self, path: Path) -> None:
        self._path = path
        self._read(path.name, lambda: read_roster(path, self._session))

    def paste(self, text: str) -> None:
        self._path = None
        self._read("Pasted cells", lambda: paste_roster(text, self._session))

    def _read(self, source: str, read: Callable[[], RosterImport]) -> None:
        self.source.setText(source)
        self._show(None)
        self._attempt(lambda: self._show(wait_for(self, f"Reading {source}", read)))

    def _show(self, roster: RosterImport | None) -> None:
        old, self._cells = self._cells, roster and RosterPreview(roster, self._session, self)
        self.table.setModel(self._cells)
        if old:
            old.deleteLater()
        self._remarks = [*roster.problems, *roster.warnings] if roster else []
        self._remark_texts.setStringList([str(one) for one in self._remarks])
        self.remarks.setVisible(bool(self._remarks))
        self.hint.setVisible(roster is None)
        self.table.setVisible(roster is not None)
        self.again.setVisible(self._path is not None)
        self.confirm.setEnabled(bool(roster and roster.characters))
        # Enter takes the next step.
        retry = self.again if self._path else self._chooser
        (self.confirm if self.confirm.isEnabled() else retry).setDefault(True)
        self.table.resizeColumnsToContents()
        if roster is None:
            self._say("", "")
        elif roster.problems:
            self._say(
                f"{counted(len(roster.problems), 'problem')} to fix. Nothing is imported until then.", "bad"
            )
        else:
            remarks = f" Mind the {counted(len(roster.warnings), 'remark')} above." if roster.warnings else ""
            self._say(f"{self._fates()}.{remarks}", "warning" if remarks else "good")
            self.confirm.setFocus()

    def _fates(self) -> str:
        fates = self._cells.fates if self._cells else []
        words = {"New": "new", "Update": "updated", "Same": "unchanged"}
        parts = [f"{fates.count(fate)} {word}" for fate, word in words.items() if fate in fates]
        return f"{counted(len(fates), 'character')}: {series(parts)}"

    def _go_to_remark(self, index: QModelIndex) -> None:
        if (cells := self._cells) and index.isValid():
            remark = self._remarks[index.row()]
            line = next((at for at, (one, _) in enumerate(cells.roster.rows) if one.number == remark.row), 0)
            self.table.scrollTo(cells.index(line, cells.titles.index(remark.column)))

    def _import(self) -> None:
        def take_in() -> None:
            assert self._cells is not None
            self._take_in(SaveCharacters(self._cells.roster.characters), f"Imported {self._fates()}.")
            self.accept()

        self._attempt(take_in)
