"""The GM's small copy of the table screen."""

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QSizePolicy

from gmtool.control.timers import delayed
from gmtool.ui.table_screen.canvas import Canvas
from gmtool.ui.table_screen.picture import TablePicture

_LAG_MS = 50


class TablePreview(Canvas):
    """It follows a moment later, so that the dice are painted first where people look for them."""

    def __init__(self, picture: TablePicture) -> None:
        super().__init__(picture, "Table screen preview")
        self._waiting: list[QRectF] = []
        self._lag = delayed(self, _LAG_MS, self._follow)
        self.setMinimumSize(80, 45)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def _repair(self, rects: list[QRectF] | None) -> None:
        if rects is None:
            self.update()
        elif self.isVisible():
            self._waiting += rects
            if not self._lag.isActive():
                self._lag.start()

    def _follow(self) -> None:
        rects, self._waiting = self._waiting, []
        super()._repair(rects)
