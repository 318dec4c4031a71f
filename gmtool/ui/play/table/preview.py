"""The GM's small copy of the table screen."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QRegion, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from gmtool.control.timers import delayed
from gmtool.ui.table_screen.canvas import Canvas
from gmtool.ui.table_screen.picture import TablePicture

_LAG_MS = 50


class TablePreview(Canvas):
    """It follows a moment later, so that the dice are painted first where people look for them.

    The command bar's suggestions come and go over it, so it keeps a copy of itself.
    """

    def __init__(self, picture: TablePicture) -> None:
        super().__init__(picture, "Table screen preview")
        self._waiting: list[QRectF] = []
        self._copy, self._stale = QPixmap(), QRegion()
        self._lag = delayed(self, _LAG_MS, self._follow)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def _repair(self, rects: list[QRectF] | None) -> None:
        if rects is None or not self.isVisible():
            self._copy = QPixmap()
            self.update()
        else:
            self._waiting += rects
            if not self._lag.isActive():
                self._lag.start()

    def _follow(self) -> None:
        rects, self._waiting = self._waiting, []
        super()._repair(rects)

    def _paint_again(self, region: QRegion) -> None:
        self._stale += region
        self.update(region)

    def paintEvent(self, event: QPaintEvent) -> None:
        # A move to another display has all of it painted.
        if self._copy.isNull() or event.rect() == self.rect():
            self._copy, self._stale = QPixmap(self.size() * self.devicePixelRatioF()), QRegion(self.rect())
            self._copy.setDevicePixelRatio(self.devicePixelRatioF())
            self._copy.fill(Qt.GlobalColor.transparent)
        if not self._stale.isEmpty():
            # Any painting renews the map, after which `_follow` could not tell what had changed on it.
            self._paint_again(QRegion(self._stale_ground(self._placed())))
            self._paint_on(self._copy, self._stale)
            self._stale = QRegion()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._copy)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._copy = QPixmap()
