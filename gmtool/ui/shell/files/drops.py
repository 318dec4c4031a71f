"""Files, and cells from a spreadsheet, dropped on a window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from gmtool.ui.widgets.offered_images import local_files


class Drops(QObject):
    def __init__(
        self,
        window: QWidget,
        on_file: Callable[[Path], object],
        on_refusal: Callable[[str], object],
        on_cells: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(window)
        self._on_file, self._on_refusal, self._on_cells = on_file, on_refusal, on_cells
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def _on_files(self, paths: list[Path]) -> None:
        if len(paths) == 1:
            self._on_file(paths[0])
        else:
            self._on_refusal(f"Drop these {len(paths)} files one at a time.")

    def _answer(self, data: QMimeData) -> Callable[[], object] | None:
        # Any file is taken, so that one of the wrong kind gets a message.
        if paths := local_files(data):
            return partial(self._on_files, paths)
        return partial(self._on_cells, data.text()) if self._on_cells and "\t" in data.text() else None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or not (answer := self._answer(event.mimeData())):
            return False
        # Never a move, which would make the other program delete what was dragged.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            # The other program waits until the drop has been handled.
            QTimer.singleShot(0, self, answer)
        return True
