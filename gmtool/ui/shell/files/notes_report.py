"""What an import of notes did, and the two ways to do it otherwise."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from gmtool.storage.notes.report import NotesReport
from gmtool.storage.text_files import ENCODINGS
from gmtool.ui.shell.files.dialog import Dialog
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.controls import STRETCH, Button, Choice, column, framed, row
from gmtool.ui.widgets.text import ElidedLabel, label

MOST_LINES = 500


class NotesReportDialog(Dialog):
    """`again` takes the import back, and repeats it with an encoding, and with the files winning or not."""

    def __init__(
        self,
        parent: QWidget,
        source: str,
        report: NotesReport,
        encoding: str,
        again: Callable[[str, bool], object],
    ) -> None:
        super().__init__(parent, "Imported notes")
        self._again = again
        self.list = QListWidget()
        self.list.setAccessibleName("What came in, and what did not")
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for title, lines in report.sections.items():
            heading = QListWidgetItem(f"{title} · {len(lines):,}", self.list)
            heading.setFont(theme.font(theme.TEXT_SIZE, theme.BOLD))
            heading.setForeground(QColor(theme.colors().accent))
            self.list.addItems([f"{path}: {text}" for path, text in lines[:MOST_LINES]])
            if len(lines) > MOST_LINES:
                self.list.addItem(f"And {len(lines) - MOST_LINES:,} more.")
        choices: list[QWidget] = []
        if report.is_guessed or encoding:
            self.encoding = Choice(
                "Encoding", [(f"{who} ({name})", name) for name, who in ENCODINGS.items()], most=40
            )
            self.encoding.choose(encoding or "windows-1252")
            self.encoding.picked.connect(lambda: self._repeat(self.encoding.value(), False))
            choices += [label("Old files are in", "muted"), self.encoding]
        if report.kept:
            hint = "For everything under “Kept as it is here”. Undo brings yours back"
            choices.append(Button("Use the files’ version", partial(self._repeat, encoding, True), hint=hint))
        self.summary = label(report.summary, "strong", wrap=True)
        done = self.main_button("Done", self.accept)
        listed = [framed(column(self.list, margin=6), "card")] if report.sections else []
        heading_text = ElidedLabel(f"Notes from {source}", "title")
        ending = row(*choices, STRETCH, done)
        self.setLayout(column(heading_text, self.summary, *listed, ending, spacing=12, margin=16))
        self.resize(760 if listed else 440, min(520, 190 + 30 * self.list.count()) if listed else 0)
        done.setFocus()

    def _repeat(self, encoding: str, overwrite: bool) -> None:
        self.accept()
        self._again(encoding, overwrite)
