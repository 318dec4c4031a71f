"""The evenings and their steps: go back to one, or save it as a session of its own."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from gmtool.control.background import Task, report_progress
from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.rules.engine.wording import counted, series
from gmtool.storage.exporting.recap import day_text, time_text
from gmtool.storage.history.recorder import Version
from gmtool.storage.session_file import write_session
from gmtool.ui.shell.files import dialog
from gmtool.ui.shell.files.open_session import OpenSession
from gmtool.ui.shell.files.progress import wait_for
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.controls import STRETCH, Button, column, framed, row, search_box
from gmtool.ui.widgets.text import ElidedLabel, label, set_style, tip

_INDEX = Qt.ItemDataRole.UserRole


def _summary(version: Version) -> tuple[str, str]:
    session: Session = version.load()
    party = series([character.name for character in session.party]) or "No characters"
    return f"{session.title}: {party}", f"Last event: {session.log[-1].text}" if session.log else ""


class HistoryWindow(dialog.Dialog):
    def __init__(self, current: OpenSession) -> None:
        super().__init__(current.window, "History")
        self._current = current
        self._reading: Task[tuple[str, str]] | None = None

        def read() -> list[Version]:
            current.file.history.store()
            return current.file.versions(current.context.session.id)

        self._versions = wait_for(current.window, "Reading the history", read)
        self._search = search_box("Find a step")
        self._search.setFixedWidth(240)
        self._search.textChanged.connect(self._fill)
        self.list = QTreeWidget()
        self.list.setAccessibleName("Evenings and their steps")
        self.list.setHeaderHidden(True)
        self.list.setColumnCount(3)
        self.list.setUniformRowHeights(True)
        self.list.setStyleSheet("QTreeView::item { height: 24px; padding: 0 6px; }")
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.currentItemChanged.connect(self._describe)
        self.list.itemDoubleClicked.connect(lambda item: self._go_back() if item.parent() else None)
        self._about, self._event = ElidedLabel(role="strong"), ElidedLabel(role="muted")
        self._about.setAccessibleName("The session at that step")
        self._back = self.main_button("Go back to this", self._go_back)
        self._back.setToolTip(tip("The present is kept, and Undo returns to it"))
        self._save = Button("Save as a session…", self._save_copy, once=True)
        heading = row(label("History", "title"), STRETCH, self._search)
        ending = row(
            column(self._about, self._event, spacing=2), Button("Close", self.reject), self._save, self._back
        )
        ending.setStretch(0, 1)
        listed = framed(column(self.list, margin=6), "card")
        self.setLayout(column(heading, listed, ending, spacing=12, margin=16))
        self.resize(900, 600)
        self._fill()
        self.list.setFocus()

    def _item(self, parent: QTreeWidget | QTreeWidgetItem, index: int, *texts: str) -> QTreeWidgetItem:
        item = QTreeWidgetItem(parent, list(texts))
        item.setData(0, _INDEX, index)
        item.setToolTip(0, tip(texts[0]))
        item.setForeground(1, QColor(theme.colors().accent))
        item.setForeground(2, QColor(theme.colors().muted))
        item.setTextAlignment(2, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        return item

    def _fill(self) -> None:
        """An evening's own row stands for how it ended."""
        self.list.clear()
        versions, wanted = self._versions, self._search.text().casefold()
        found = [at for at, version in enumerate(versions) if wanted in version.name.casefold()]
        for _, group in groupby(found, lambda at: versions[at].evening or day_text(versions[at].at)):
            steps = list(group)
            first = versions[steps[-1]]
            name = f"{day_text(first.at)}, from {time_text(first.at)}"
            evening = self._item(
                self.list, steps[0], name, "" if first.evening else "gmtool 1.0", counted(len(steps), "step")
            )
            evening.setFont(0, theme.font(theme.TEXT_SIZE, theme.SEMIBOLD))
            for at in steps:
                version = versions[at]
                self._item(evening, at, version.name, "set aside" * version.aside, time_text(version.at))
            evening.setExpanded(bool(wanted) or self.list.topLevelItemCount() == 1)
        if newest := self.list.topLevelItem(0):
            self.list.setCurrentItem(newest.child(0))
        self._describe()

    @property
    def _chosen(self) -> Version | None:
        item = self.list.currentItem()
        return self._versions[item.data(0, _INDEX)] if item else None

    def _show(self, about: str, event: str = "", role: str = "strong") -> None:
        self._about.setText(about)
        set_style(self._about, "role", role)
        self._event.setText(event)

    def _describe(self) -> None:
        """One is read at a time, so that a held arrow key does not queue hundreds."""
        version = self._chosen
        self._back.setEnabled(version is not None)
        self._save.setEnabled(version is not None)

        def show(task: Task[tuple[str, str]]) -> None:
            self._reading = None
            if self._chosen is not version:
                self._describe()
                return
            try:
                self._show(*task.result())
            except Refusal as refusal:
                self._show(str(refusal), role="bad")

        if version is None:
            self._show(
                "No step has that name." if self._versions else "There is no history yet.", role="muted"
            )
        elif self._reading is None:
            self._reading = Task(partial(_summary, version), self, show)

    def _go_back(self) -> None:
        if version := self._chosen:
            self.accept()
            self._current.attempt(partial(self._current.go_back, version))

    def _save_copy(self) -> None:
        version, own = self._chosen, self._current.file.path
        assert version
        name = f"{own.stem} {day_text(version.at)}.json"
        if not (path := dialog.ask_path(self, "Save this step as a session", dialog.SESSIONS, name)):
            return
        try:
            self._current.refuse_own_file(path)
            wait_for(
                self, f"Writing {path.name}", lambda: write_session(path, version.load(), report_progress)
            )
        except Refusal as refusal:
            self._show(str(refusal), role="bad")
        else:
            self._show(f"Saved as {path.name}.", role="good")
