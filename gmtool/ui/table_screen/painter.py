"""Paints the table picture, on a widget or into a file."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap, QRegion, QTransform

from gmtool.ui.table_screen.picture import MapGround, TablePicture
from gmtool.ui.table_screen.scene import background
from gmtool.ui.table_screen.tiles import TilePainter
from gmtool.ui.widgets.pictures import FULL_SIDE, picture

SAVED_SIZE = QSize(1920, 1080)
_DETAILS = (FULL_SIDE // 6, FULL_SIDE // 2, FULL_SIDE)


def _map_pixmap(ground: MapGround, size: QSize, scale: float) -> QPixmap:
    """It is covered before any of it can be shown."""
    from gmtool.ui.widgets.map_ground import paint_ground, solid_fog

    pixmap, placing = QPixmap(size), ground.placing * QTransform.fromScale(scale, scale)
    fog = solid_fog(ground.view, ground.levels, placing.m11())
    with QPainter(pixmap) as painter:
        paint_ground(painter, pixmap.rect(), placing, ground.view, ground.levels, fog, max(1, 2.5 * scale))
    return pixmap


class PicturePainter:
    """It keeps what lies behind the tiles, at the size that it last painted."""

    def __init__(self, picture: TablePicture) -> None:
        self._picture = picture
        self._key: object = None
        self._map: MapGround | None = None
        self._ground = QPixmap()

    def _background(self, size: QSize, detail: int) -> QPixmap:
        shown, map = self._picture, self._picture.map
        key = size, not map and shown.backdrop
        if key != self._key or (map and not map.is_like(self._map)):
            self._key, self._map = key, map
            self._ground = (
                _map_pixmap(map, size, size.width() / shown.size.width())
                if map
                else background(size, picture(shown.backdrop, detail))
            )
        return self._ground

    def paint(self, painter: QPainter, frame: QRect, ratio: float, region: QRegion) -> None:
        """`frame` is in the painter's units, and `region` in those of its device."""
        shown = self._picture
        if shown.view is None or frame.isEmpty():
            painter.fillRect(frame, Qt.GlobalColor.black)
            return
        pixels = max(frame.width(), frame.height()) * ratio
        detail = next((side for side in _DETAILS if side >= pixels), FULL_SIDE)
        ground = self._background(frame.size() * ratio, detail)
        painter.drawPixmap(QRectF(frame), ground, QRectF(ground.rect()))
        painter.setClipRect(frame)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.setTransform(transform := fitted_into(frame, shown) * painter.transform())
        for tile in shown.tiles:
            if region.intersects(transform.mapRect(tile.reach).toAlignedRect()):
                tile.draw(
                    TilePainter(painter, shown.images, detail, shown.progress(tile)), tile.rect, *tile.content
                )


def fitted_into(frame: QRect, picture: TablePicture) -> QTransform:
    scale = frame.width() / picture.size.width()
    return QTransform(scale, 0, 0, scale, frame.x(), frame.y())


def snapshot(picture: TablePicture, size: QSize = SAVED_SIZE) -> QImage:
    """What it shows, laid out anew for that size."""
    still = TablePicture()
    still.reshape(size)
    still.present(picture.view, picture.images, picture.levels, picture.framing._replace(pointer=None))
    image = QImage(size, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        PicturePainter(still).paint(painter, image.rect(), 1, QRegion(image.rect()))
    return image
