"""Waiting for background work behind a progress bar, while the windows go on painting."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from gmtool.control.background import Task
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.controls import column
from gmtool.ui.widgets.displays import show_for_gm
from gmtool.ui.widgets.text import label, shortened

T = TypeVar("T")

# Work that is over by then needs no bar.
PATIENCE_MS = 200


class ProgressDialog(QDialog):
    def __init__(self, parent: QWidget | None, text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("gmtool")
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.setWindowFlag(Qt.WindowType.WindowCloseButtonHint, False)
        self.bar = QProgressBar()
        self.bar.setRange(0, 0)
        self.bar.setTextVisible(False)
        self.bar.setAccessibleName(text)
        self.setLayout(column(label(f"{shortened(text, 70)}…"), self.bar, spacing=12, margin=22))
        self.setMinimumWidth(340)

    def show_share(self, share: float) -> None:
        self.bar.setRange(0, 100)
        self.bar.setValue(round(share * 100))

    def reject(self) -> None:
        """The work cannot be left half done."""


def wait_for(parent: QWidget | None, text: str, work: Callable[[], T]) -> T:
    """Returns what the work returns, and raises what it raises."""
    loop = QEventLoop()
    task = Task(work, loop, lambda task: loop.quit())
    if not task.wait(PATIENCE_MS / 1000):
        theme.apply_theme()
        progress = ProgressDialog(parent, text)
        task.on_progress = progress.show_share
        show_for_gm(progress)
        loop.exec()
        progress.hide()
        progress.deleteLater()
    loop.deleteLater()
    return task.result()
