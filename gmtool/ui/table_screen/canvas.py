"""A widget that paints the table picture at its own size."""

from PySide6.QtCore import QRect, QRectF, QSize, QSizeF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QRegion, QTransform
from PySide6.QtWidgets import QWidget

from gmtool.table.view import TableView
from gmtool.ui.table_screen.painter import PicturePainter, fitted_into
from gmtool.ui.table_screen.picture import TablePicture


class Canvas(QWidget):
    def __init__(self, picture: TablePicture, name: str) -> None:
        super().__init__()
        self._picture, self._painter = picture, PicturePainter(picture)
        # Clockwise, in degrees: a whole number of quarters.
        self.turn = 0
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
        room = self.upright_size()
        size = self._picture.size.scaled(QSizeF(room), Qt.AspectRatioMode.KeepAspectRatio).toSize()
        left, top = (room.width() - size.width()) // 2, (room.height() - size.height()) // 2
        return QRect(left, top, size.width(), size.height())

    def _turning(self) -> QTransform:
        room = self.upright_size()
        return QPixmap.trueMatrix(QTransform().rotate(self.turn), room.width(), room.height())

    def _stale_ground(self) -> QRect:
        """In the widget's own pixels."""
        frame, ratio = self.frame(), self.devicePixelRatioF()
        stale = self._painter.stale_ground(frame.size() * ratio)
        to_widget = QTransform(1 / ratio, 0, 0, 1 / ratio, frame.x(), frame.y()) * self._turning()
        return to_widget.mapRect(QRectF(stale)).toAlignedRect() if stale.isValid() else QRect()

    def _repair(self, rects: list[QRectF] | None) -> None:
        if rects is None:
            self.update()
        elif self.isVisible():
            transform = fitted_into(self.frame(), self._picture) * self._turning()
            region = QRegion(self._stale_ground())
            for rect in rects:
                region += transform.mapRect(rect).toAlignedRect()
            self.update(region)

    def _catch_up(self) -> None:
        """A large map is painted out of sight, a part in each turn, and then shown whole."""
        self._painter.paint_some_ground()
        if self._stale_ground().isValid():
            self._catching_up.start()
        else:
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setTransform(self._turning())
            self._painter.paint(painter, self.frame(), self.devicePixelRatioF(), event.region())
        if self._stale_ground().isValid():
            self._catching_up.start()
