"""Files, and cells from a spreadsheet, dropped on a window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

_SUFFIXES = (".json", ".toml", ".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")


class Drops(QObject):
    def __init__(
        self,
        window: QWidget,
        on_file: Callable[[Path], object],
        on_cells: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(window)
        self._on_file, self._on_cells = on_file, on_cells
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def _answer(self, data: QMimeData) -> Callable[[], object] | None:
        paths = [Path(url.toLocalFile()) for url in data.urls()]
        if len(paths) == 1 and paths[0].suffix.lower() in _SUFFIXES:
            return partial(self._on_file, paths[0])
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
