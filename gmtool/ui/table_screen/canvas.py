"""A widget that paints the table picture at its own size."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, QSizeF, Qt, QTimer
from PySide6.QtGui import QPaintDevice, QPainter, QPaintEvent, QPixmap, QRegion, QTransform
from PySide6.QtWidgets import QWidget

from gmtool.remembering import last_remembered
from gmtool.table.view import TableView
from gmtool.ui.table_screen.painter import PicturePainter, fitted_into
from gmtool.ui.table_screen.picture import TablePicture


class _Placed(NamedTuple):
    frame: QRect
    # The frame's size on the display.
    pixels: QSize
    # These lead to the widget: from the upright frame, from the picture's units, and from `pixels`.
    turning: QTransform
    from_units: QTransform
    from_pixels: QTransform


def _place(room: QSize, turn: int, picture: QSizeF, ratio: float) -> _Placed:
    size = picture.scaled(QSizeF(room), Qt.AspectRatioMode.KeepAspectRatio).toSize()
    left, top = (room.width() - size.width()) // 2, (room.height() - size.height()) // 2
    frame = QRect(left, top, size.width(), size.height())
    turning = QPixmap.trueMatrix(QTransform().rotate(turn), room.width(), room.height())
    from_pixels = QTransform(1 / ratio, 0, 0, 1 / ratio, left, top) * turning
    return _Placed(frame, size * ratio, turning, fitted_into(frame, picture) * turning, from_pixels)


class Canvas(QWidget):
    def __init__(self, picture: TablePicture, name: str) -> None:
        super().__init__()
        self._picture, self._painter = picture, PicturePainter(picture)
        # Clockwise, in degrees: a whole number of quarters.
        self.turn = 0
        self._place = last_remembered(_place)
        self._catching_up = QTimer(self)
        self._catching_up.setSingleShot(True)
        self._catching_up.timeout.connect(self._catch_up)
        self.setAccessibleName(name)
        picture.damaged.connect(self._repair)

    @property
    def view(self) -> TableView | None:
        """None while it is black."""
        return self._picture.view

    def upright_size(self) -> QSize:
        return self.size().transposed() if self.turn % 180 else self.size()

    def frame(self) -> QRect:
        """The part of the widget that the picture covers, before it is turned."""
        return self._placed().frame

    def _placed(self) -> _Placed:
        return self._place(self.upright_size(), self.turn, self._picture.size, self.devicePixelRatioF())

    def _stale_ground(self, placed: _Placed) -> QRect:
        """In the widget's own pixels."""
        stale = self._painter.stale_ground(placed.pixels)
        return placed.from_pixels.mapRect(QRectF(stale)).toAlignedRect() if stale.isValid() else stale

    def _repair(self, rects: list[QRectF] | None) -> None:
        if rects is None:
            self._paint_again(QRegion(self.rect()))
        elif self.isVisible():
            placed = self._placed()
            region = QRegion(self._stale_ground(placed))
            for rect in rects:
                # At a scale such as 125%, Qt may round an edge of the region inward.
                region += placed.from_units.mapRect(rect).toAlignedRect().adjusted(-1, -1, 1, 1)
            self._paint_again(region)

    def _paint_again(self, region: QRegion) -> None:
        self.update(region)

    def _catch_up(self) -> None:
        """A large map is painted out of sight, a part in each turn, and then shown whole."""
        self._painter.paint_some_ground()
        if self._stale_ground(self._placed()).isValid():
            self._catching_up.start()
        else:
            self._paint_again(QRegion(self.rect()))

    def paintEvent(self, event: QPaintEvent) -> None:
        self._paint_on(self, event.region())

    def _paint_on(self, device: QPaintDevice, region: QRegion) -> None:
        placed = self._placed()
        with QPainter(device) as painter:
            painter.setClipRegion(region)
            painter.setTransform(placed.turning)
            self._painter.paint(painter, placed.frame, placed.pixels, region)
        if self._stale_ground(placed).isValid():
            self._catching_up.start()
