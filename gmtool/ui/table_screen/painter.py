"""Paints the table picture, on a widget or into a file."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap, QRegion, QTransform

from gmtool.ui.table_screen.picture import TablePicture
from gmtool.ui.table_screen.tiles import TilePainter
from gmtool.ui.widgets.pictures import FULL_SIDE, picture

if TYPE_CHECKING:
    from gmtool.ui.table_screen.ground import Ground

SAVED_SIZE = QSize(1920, 1080)
_DETAILS = (FULL_SIDE // 6, FULL_SIDE // 2, FULL_SIDE)


class PicturePainter:
    """It keeps what lies behind the tiles, at the size that it last painted."""

    def __init__(self, picture: TablePicture) -> None:
        self._picture = picture
        self._key: object = None
        self._backdrop = QPixmap()
        self._ground: Ground | None = None

    def stale_ground(self, size: QSize) -> QRect:
        """The pixels of the map that are still to be painted, at this size."""
        if not (map := self._picture.map) or size.isEmpty():
            self._ground = None
            return QRect()
        if self._ground and self._ground.given is map and self._ground.size == size:
            return self._ground.stale
        from gmtool.ui.table_screen.ground import Ground

        scale = size.width() / self._picture.size.width()
        if not (self._ground and (self._ground.size, self._ground.scale) == (size, scale)):
            self._ground, self._key, self._backdrop = Ground(size, scale), None, QPixmap()
        self._ground.follow(map)
        return self._ground.stale

    def paint_some_ground(self) -> None:
        if self._ground:
            self._ground.paint_some()

    def _background(self, size: QSize, detail: int) -> QPixmap:
        self.stale_ground(size)
        if self._ground:
            self._ground.paint_some()
            return self._ground.pixmap
        if (key := (size, self._picture.backdrop)) != self._key:
            from gmtool.ui.table_screen.scene import background

            self._key, self._backdrop = key, background(size, picture(self._picture.backdrop, detail))
        return self._backdrop

    def paint(self, painter: QPainter, frame: QRect, pixels: QSize, region: QRegion) -> None:
        """`frame` is in the painter's units and takes so many `pixels`. `region` is in its device's units."""
        shown = self._picture
        if shown.view is None or frame.isEmpty():
            painter.fillRect(frame, Qt.GlobalColor.black)
            return
        longest = max(pixels.width(), pixels.height())
        detail = next((side for side in _DETAILS if side >= longest), FULL_SIDE)
        ground = self._background(pixels, detail)
        painter.drawPixmap(QRectF(frame), ground, QRectF(ground.rect()))
        painter.setClipRect(frame, Qt.ClipOperation.IntersectClip)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setTransform(transform := fitted_into(frame, shown.size) * painter.transform())
        for tile in shown.tiles_in(transform.inverted()[0].map(region)):
            tile.draw(
                TilePainter(painter, shown.images, detail, shown.progress(tile)), tile.rect, *tile.content
            )


def fitted_into(frame: QRect, picture: QSizeF) -> QTransform:
    scale = frame.width() / picture.width()
    return QTransform(scale, 0, 0, scale, frame.x(), frame.y())


def snapshot(picture: TablePicture, size: QSize = SAVED_SIZE) -> QImage:
    """What it shows, laid out anew for that size."""
    still = TablePicture()
    still.reshape(size)
    still.present(picture.view, picture.images, picture.levels, picture.framing._replace(pointer=None))
    image = QImage(size, QImage.Format.Format_RGB32)
    picture_painter = PicturePainter(still)
    while not picture_painter.stale_ground(size).isEmpty():
        picture_painter.paint_some_ground()
    with QPainter(image) as painter:
        picture_painter.paint(painter, image.rect(), size, QRegion(image.rect()))
    return image
