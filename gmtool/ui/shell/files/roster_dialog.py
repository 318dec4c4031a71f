"""A roster is looked over, cell by cell, before it is imported."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QModelIndex, QPoint, QStringListModel, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QListView, QMenu, QSizePolicy, QWidget

from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.rules.creatures.roster import SaveCharacters
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.wording import counted, series
from gmtool.storage.importing.findings import Problem, RosterChoices, RosterImport
from gmtool.storage.importing.roster import paste_roster, read_roster
from gmtool.storage.text_files import ENCODINGS
from gmtool.ui.shell.files import dialog
from gmtool.ui.shell.files.drops import Drops
from gmtool.ui.shell.files.progress import wait_for
from gmtool.ui.shell.files.roster_preview import RosterPreview, RosterTable, fill_meanings
from gmtool.ui.widgets.controls import (
    STRETCH,
    Button,
    Choice,
    add_item,
    column,
    framed,
    menu_button,
    popup_menu,
    row,
)
from gmtool.ui.widgets.text import ElidedLabel, label, set_style, shortened

_KINDS = "Rosters (*.csv *.tsv *.txt *.xlsx *.xlsm *.xlsb *.xls *.ods)"
_HINT = (
    "Drop a CSV file or a workbook here, or copy cells in your spreadsheet and paste them.\n\n"
    "A row, a column or a sheet for each character, with their name, attributes and skills.\n"
    "Characters who are already here are updated by name."
)
_ANSWERS = {
    "columns": " Under each title, you can say what that column is.",
    "encoding": " Choose the encoding above.",
    "sheets": " Choose the sheet above.",
}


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
        self._reader: Callable[[RosterChoices], RosterImport] | None = None
        self._choices = RosterChoices()
        self.source = ElidedLabel("Import a roster", "title")
        self.hint = label(_HINT, "muted", wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hint.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.table = RosterTable()
        self.table.meaning_wanted.connect(self._offer_meanings)
        self.encoding = Choice[str]("Encoding", most=70)
        self.encoding.picked.connect(lambda: self._read(encoding=self.encoding.value()))
        self.sheets = menu_button("Sheets", self._fill_sheets, "Choose the sheets to read")
        self.remarks = QListView()
        self.remarks.setAccessibleName("Problems")
        self.remarks.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.remarks.setUniformItemSizes(True)
        self._remark_texts = QStringListModel(self)
        self.remarks.setModel(self._remark_texts)
        self.remarks.selectionModel().currentChanged.connect(self._go_to_remark)
        self.remarks.clicked.connect(self._answer_remark)
        self.verdict = label(wrap=True)
        self.verdict.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.again = Button("Read again", self._read, hint="After you have fixed and saved the file")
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
        self.setLayout(
            column(
                tools,
                row(self.sheets, self.encoding, STRETCH),
                preview,
                self.remarks,
                ending,
                spacing=10,
                margin=16,
            )
        )
        self.resize(1000, 500)
        QShortcut(QKeySequence(QKeySequence.StandardKey.Paste), self, self._paste_clipboard)
        Drops(self, self.load, partial(self._say, role="bad"), self.paste)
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

    def load(self, path: Path) -> None:
        self._begin(path, partial(read_roster, path, self._session))

    def paste(self, text: str) -> None:
        self._begin(None, partial(paste_roster, text, self._session))

    def _begin(self, path: Path | None, reader: Callable[[RosterChoices], RosterImport]) -> None:
        self._path, self._reader, self._choices = path, reader, RosterChoices()
        self.source.setText(path.name if path else "Pasted cells")
        self._show(None)
        self._read()

    def _read(self, **changes: Any) -> None:
        """With what the GM has said so far, and these changes to it."""
        assert self._reader
        choices, scrolled = self._choices._replace(**changes), self.table.horizontalScrollBar().value()
        current = self.table.currentIndex().column()
        try:
            roster = wait_for(self, f"Reading {self.source.text()}", partial(self._reader, choices))
        except Refusal as refusal:
            # A choice that cannot be followed leaves the preview as it was.
            self._show(self._cells.roster if changes and self._cells else None)
            self._say(str(refusal), "bad")
            return
        self._choices = choices
        self._show(roster)
        if "columns" in changes:
            self.table.setCurrentIndex(self.table.model().index(0, current))
            self.table.horizontalScrollBar().setValue(scrolled)

    def _fill_sheets(self, menu: QMenu) -> None:
        assert self._cells
        sheets = self._cells.roster.sheets
        for name, is_read in sheets.items():
            after = [one for one in sheets if sheets[one] != (one == name)]
            add_item(menu, name, partial(self._read, sheets=after), is_read).setEnabled(bool(after))

    def _offer_meanings(self, label: str, at: QPoint) -> None:
        def say(meaning: str) -> None:
            self._read(columns={**self._choices.columns, label: meaning})

        assert self._cells
        menu = popup_menu(self)
        fill_meanings(menu, self._session, label, self._cells.roster.columns[label], say)
        menu.popup(at)

    def _show_choices(self, roster: RosterImport | None) -> None:
        readings, sheets = (roster.readings, roster.sheets) if roster else ({}, {})
        self.encoding.set_options(
            (f"{ENCODINGS[name]} ({name}):  {words}", name) for name, words in readings.items()
        )
        self.encoding.choose(roster.encoding if roster else "")
        self.encoding.setVisible(bool(readings))
        read = [shortened(name, 20) for name in sheets if sheets[name]]
        self.sheets.set_text(f"Sheets: {series(read, most=4) if read else 'none'}  ▾")
        self.sheets.setVisible(len(sheets) > 1 or len(read) < len(sheets))

    def _show(self, roster: RosterImport | None) -> None:
        old, self._cells = self._cells, roster and RosterPreview(roster, self._session, self)
        self.table.setModel(self._cells)
        if old:
            old.deleteLater()
        self._remarks = [*roster.problems, *roster.warnings] if roster else []
        self._remark_texts.setStringList([str(one) for one in self._remarks])
        self.remarks.setVisible(bool(self._remarks))
        self.remarks.ensurePolished()
        self.remarks.setFixedHeight(min(4, len(self._remarks)) * self.remarks.sizeHintForRow(0) + 28)
        self._show_choices(roster)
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
            how = "".join(dict.fromkeys(_ANSWERS[one.choice] for one in roster.problems if one.choice))
            self._say(
                f"{counted(len(roster.problems), 'problem')} to fix. Nothing is imported until then.{how}",
                "bad",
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
        if self._cells and index.isValid():
            self.table.scrollTo(self._cells.index_of(self._remarks[index.row()]))

    def _answer_remark(self, index: QModelIndex) -> None:
        remark = self._remarks[index.row()]
        if remark.choice == "encoding":
            self.encoding.showPopup()
        elif remark.choice == "sheets":
            self.sheets.click()
        elif remark.choice and self._cells:
            self.table.ask_meaning(self._cells.index_of(remark).column())

    def _import(self) -> None:
        def take_in() -> None:
            assert self._cells is not None
            self._take_in(SaveCharacters(self._cells.roster.characters), f"Imported {self._fates()}.")
            self.accept()

        self._attempt(take_in)
