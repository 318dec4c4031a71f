"""The players' map without its tokens, at the size of a display."""

from PIL import Image, ImageChops
from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QPixmap, QTransform

from gmtool.ui.table_screen.picture import MapGround
from gmtool.ui.widgets.map_ground import NIGHT, paint_ground, polygon, solid_fog, whole_map

# So many pixels are painted at a time. A 4K display takes several turns, and the GM's keys come between.
_AT_A_TIME = 1_000_000


def _density(fog: QImage) -> Image.Image:
    return Image.frombytes("RGBA", (fog.width(), fog.height()), bytes(fog.constBits())).getchannel("A")


class Ground:
    """No part of it is painted without its fog, and what has been covered is wiped at once."""

    def __init__(self, size: QSize, scale: float) -> None:
        self.pixmap, self.size, self.scale = QPixmap(size), size, scale
        self.given: MapGround | None = None
        # What is still to be painted.
        self.stale = QRect()
        self._map: MapGround | None = None
        self._fog = QImage()

    def follow(self, map: MapGround) -> None:
        self.given = map
        map = map._replace(placing=map.placing * QTransform.fromScale(self.scale, self.scale))
        before, old_fog = self._map, self._fog
        if map.is_like(before):
            return
        self._map, self._fog = map, solid_fog(map.view, map.levels, map.placing.m11())
        if before and map.is_like(before._replace(view=map.view)) and map.has_sheet_of(before):
            old, new = _density(old_fog), _density(self._fog)
            self.stale |= self._part_changed(before, map, ImageChops.difference(old, new))
            may_stay = not ImageChops.subtract(new, old).getbbox()
        else:
            self.stale = self.pixmap.rect()
            may_stay = before is not None and map.is_like(before._replace(placing=map.placing))
        if not may_stay:
            with QPainter(self.pixmap) as painter:
                painter.fillRect(self.stale, NIGHT)

    def _part_changed(self, before: MapGround, map: MapGround, fog: Image.Image) -> QRect:
        part, whole = QRectF(), whole_map(map.view)
        if cells := fog.getbbox():
            left, top, right, bottom = cells
            to_map = QTransform.fromScale(whole.width() / fog.width, whole.height() / fog.height)
            part = to_map.mapRect(QRectF(left - 1, top - 1, right - left + 2, bottom - top + 2))
        old, new = ({zone.outline for zone in one.view.zones} for one in (before, map))
        for outline in old ^ new:
            part |= polygon(outline).boundingRect()
        line = round(3 * self.scale) + 2
        return (
            map.placing.mapRect(part).toAlignedRect().adjusted(-line, -line, line, line) & self.pixmap.rect()
        )

    def paint_some(self) -> None:
        if not (map := self._map) or self.stale.isEmpty():
            return
        band = QRect(self.stale)
        band.setHeight(min(band.height(), max(1, _AT_A_TIME // band.width())))
        with QPainter(self.pixmap) as painter:
            paint_ground(
                painter, band, map.placing, map.view, map.levels, self._fog, max(1, 2.5 * self.scale)
            )
        self.stale = self.stale.adjusted(0, band.height(), 0, 0) if band != self.stale else QRect()
