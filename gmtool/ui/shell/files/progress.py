"""Long work runs on a thread, behind a progress bar, while the windows go on painting."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

from PySide6.QtCore import QEventLoop, Qt, QThread
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from gmtool.ui.widgets import theme
from gmtool.ui.widgets.controls import column
from gmtool.ui.widgets.displays import show_for_gm
from gmtool.ui.widgets.text import label, shortened

T = TypeVar("T")

# Work that is over by then needs no bar.
PATIENCE_MS = 200


class _Worker(QThread, Generic[T]):
    def __init__(self, work: Callable[[], T]) -> None:
        super().__init__()
        self._work = work
        self.outcome: Future[T] = Future()

    def run(self) -> None:
        try:
            self.outcome.set_result(self._work())
        except BaseException as error:
            self.outcome.set_exception(error)


class Progress(QDialog):
    def __init__(self, parent: QWidget | None, text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("gmtool")
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.setWindowFlag(Qt.WindowType.WindowCloseButtonHint, False)
        bar = QProgressBar()
        bar.setRange(0, 0)
        bar.setAccessibleName(text)
        self.setLayout(column(label(f"{shortened(text, 70)}…"), bar, spacing=12, margin=22))
        self.setMinimumWidth(340)

    def reject(self) -> None:
        """The work cannot be left half done."""


def wait_for(parent: QWidget | None, text: str, work: Callable[[], T]) -> T:
    """Returns what the work returns, and raises what it raises."""
    worker, loop = _Worker(work), QEventLoop()
    worker.finished.connect(loop.quit)
    worker.start()
    if wait([worker.outcome], PATIENCE_MS / 1000).not_done:
        theme.apply_theme()
        progress = Progress(parent, text)
        show_for_gm(progress)
        loop.exec()
        progress.hide()
        progress.deleteLater()
    worker.wait()
    return worker.outcome.result()
