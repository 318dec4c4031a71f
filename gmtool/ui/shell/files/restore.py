"""Going back to a backup."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from gmtool.rules.engine.wording import series
from gmtool.storage.backups import summary
from gmtool.storage.exporting.recap import day_text, time_text
from gmtool.storage.session_file import read_session
from gmtool.ui.shell.files.dialog import Dialog
from gmtool.ui.shell.files.progress import wait_for
from gmtool.ui.widgets.controls import STRETCH, Button, column, framed, row
from gmtool.ui.widgets.text import label, tip

if TYPE_CHECKING:
    from gmtool.ui.shell.files.open_session import OpenSession


class RestoreDialog(Dialog):
    def __init__(self, current: "OpenSession") -> None:
        super().__init__(current.window, "Restore a backup")
        self._current = current
        backups = current.document.keeper.backups
        found = wait_for(
            current.window,
            "Reading the backups",
            lambda: [(one, summary(one)) for one in backups.newest_first()],
        )
        self._backups = [backup for backup, _ in found]
        self.list = QTreeWidget()
        self.list.setAccessibleName("Backups")
        self.list.setHeaderLabels(["Date", "Party", "Last event"])
        self.list.setRootIsDecorated(False)
        for backup, about in found:
            when = f"{day_text(backup.at)}, {time_text(backup.at)}{' · set aside' * backup.kept}"
            texts = [when, series(about.party), about.last_event] if about else [when, "", "Unreadable"]
            item = QTreeWidgetItem(self.list, texts)
            item.setDisabled(about is None)
            for at, text in enumerate(texts):
                item.setToolTip(at, tip(text))
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.list.setColumnWidth(1, 270)
        self.list.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.list.itemDoubleClicked.connect(self._restore)
        restore = self.main_button("Restore", self._restore)
        readable = [at for at, (_, about) in enumerate(found) if about]
        restore.setEnabled(bool(readable))
        if readable:
            self.list.setCurrentIndex(self.list.model().index(readable[0], 0))
        words = (
            "The present state is backed up first." if found else "There are no backups of this session yet."
        )
        ending = row(label(words, "muted"), STRETCH, Button("Cancel", self.reject), restore)
        listed = framed(column(self.list, margin=6), "card")
        self.setLayout(column(label("Restore a backup", "title"), listed, ending, spacing=12, margin=16))
        self.resize(920, 460)

    def _restore(self) -> None:
        current, path = self._current, self._backups[self.list.currentIndex().row()].path
        self.accept()
        current.attempt(
            lambda: current.restore(
                wait_for(current.window, "Reading the backup", lambda: read_session(path))
            )
        )


def restore_dialog(current: "OpenSession") -> None:
    RestoreDialog(current).present()
