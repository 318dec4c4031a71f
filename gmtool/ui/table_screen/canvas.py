"""A widget that paints the table picture at its own size."""

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QRegion, QTransform
from PySide6.QtWidgets import QWidget

from gmtool.table.view import TableView
from gmtool.ui.table_screen.picture import TablePicture
from gmtool.ui.table_screen.scene import background
from gmtool.ui.table_screen.tiles import TilePainter
from gmtool.ui.widgets.pictures import FULL_SIDE, picture

_DETAILS = (FULL_SIDE // 6, FULL_SIDE // 2, FULL_SIDE)


class Canvas(QWidget):
    def __init__(self, picture: TablePicture, name: str) -> None:
        super().__init__()
        self._picture = picture
        self._ground: tuple[object, QPixmap] | None = None
        self.setAccessibleName(name)
        picture.damaged.connect(self._repair)

    @property
    def view(self) -> TableView | None:
        """None while it is black."""
        return self._picture.view

    def frame(self) -> QRect:
        """The part of the widget that the picture covers."""
        size = self._picture.size.scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio).toSize()
        left, top = (self.width() - size.width()) // 2, (self.height() - size.height()) // 2
        return QRect(left, top, size.width(), size.height())

    def _transform(self) -> QTransform:
        frame = self.frame()
        scale = frame.width() / self._picture.size.width()
        return QTransform().translate(frame.x(), frame.y()).scale(scale, scale)

    def _repair(self, rects: list[QRectF] | None) -> None:
        if rects is None:
            self.update()
        elif rects and self.isVisible():
            transform, region = self._transform(), QRegion()
            for rect in rects:
                region += transform.mapRect(rect).toAlignedRect()
            self.update(region)

    def _background(self, frame: QRect, detail: int) -> QPixmap:
        ratio, backdrop = self.devicePixelRatioF(), self._picture.backdrop
        key = (frame.size(), ratio, backdrop)
        if self._ground is None or self._ground[0] != key:
            pixmap = background(frame.size() * ratio, picture(backdrop, detail))
            pixmap.setDevicePixelRatio(ratio)
            self._ground = key, pixmap
        return self._ground[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        picture, frame, region = self._picture, self.frame(), event.region()
        with QPainter(self) as painter:
            if picture.view is None or frame.isEmpty():
                painter.fillRect(frame, Qt.GlobalColor.black)
                return
            pixels = max(frame.width(), frame.height()) * self.devicePixelRatioF()
            detail = next((side for side in _DETAILS if side >= pixels), FULL_SIDE)
            painter.drawPixmap(QPointF(frame.topLeft()), self._background(frame, detail))
            painter.setClipRect(frame)
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setTransform(transform := self._transform())
            for tile in picture.tiles:
                if region.intersects(transform.mapRect(tile.reach).toAlignedRect()):
                    tile.draw(
                        TilePainter(painter, picture.images, detail, picture.progress(tile)),
                        tile.rect,
                        *tile.content,
                    )
