"""Paints a map without its tokens: the picture, the grid, the zones' outlines and the fog."""

import math
from collections.abc import Iterator
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF, QTransform

from gmtool.model.map import MapGrid
from gmtool.rules.campaign.maps.cells import Cells, cells_of, unpacked
from gmtool.rules.campaign.maps.grid import middles_around
from gmtool.table.view import MapView
from gmtool.ui.widgets.map_pictures import Levels

NIGHT = "#0b0c10"
# How the GM sees the fog.
VEIL = QColor(9, 12, 24, 165)
_BOARD = "#39424f"
# In cells. The soft edge lies wholly on the uncovered side.
_SOFTNESS = 2
# A grid finer than this many pixels would be a gray wash.
_FINEST_GRID = 9


def whole_map(view: MapView) -> QRectF:
    return QRectF(0, 0, view.width, view.height)


def polygon(outline: tuple[tuple[int, int], ...]) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in outline])


def _colored(values: bytes, cells: Cells, colors: list[int]) -> QImage:
    image = QImage(values, cells.columns, cells.rows, cells.columns, QImage.Format.Format_Indexed8)
    image.setColorTable(colors)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def veil(view: MapView) -> QImage:
    """The fog that the GM sees through, a pixel for each cell."""
    cells = cells_of(view.width, view.height)
    return _colored(unpacked(view.fog, cells.total), cells, [VEIL.rgba(), 0])


@lru_cache(maxsize=2)
def _solid_fog(fog: bytes, cells: Cells, margin: int) -> QImage:
    from PIL import Image, ImageFilter

    clear = Image.frombytes("L", (cells.columns, cells.rows), unpacked(fog, cells.total))
    clear = clear.point([0] + [255] * 255)
    reach = min(margin + _SOFTNESS, 120)
    for radius in ((reach, 0), (0, reach)):
        # After a blur, only a cell with no fog within reach is still wholly clear.
        clear = clear.filter(ImageFilter.BoxBlur(radius)).point([0] * 255 + [255 * (reach < 120)])
    night = QColor(NIGHT).rgb() & 0xFFFFFF
    colors = [(255 - clearness) << 24 | night for clearness in range(256)]
    return _colored(clear.filter(ImageFilter.BoxBlur(_SOFTNESS)).tobytes(), cells, colors)


def _level(view: MapView, levels: Levels, scale: float) -> QImage:
    """The smallest that is about as sharp as the display."""
    return next((one for one in reversed(levels) if one.width() >= 0.85 * view.width * scale), levels[0])


def solid_fog(view: MapView, levels: Levels | None, scale: float) -> QImage:
    """The players' fog. It reaches beyond the covered cells as far as scaling can carry a pixel's color."""
    cells = cells_of(view.width, view.height)
    blurred = max(1 / scale, view.width / _level(view, levels, scale).width() if levels else 0)
    return _solid_fog(view.fog, cells, math.ceil(2.5 * blurred / min(cells.width, cells.height)) + 1)


def _grid_lines(view: MapView, part: QRectF) -> Iterator[QLineF]:
    square, (left, top) = view.square, view.offset
    if view.grid == "square":
        for at in range(math.floor((part.left() - left) / square), math.ceil((part.right() - left) / square)):
            yield QLineF(x := left + at * square, part.top(), x, part.bottom())
        for at in range(math.floor((part.top() - top) / square), math.ceil((part.bottom() - top) / square)):
            yield QLineF(part.left(), y := top + at * square, part.right(), y)
        return
    grid = MapGrid(square, "hex columns" if view.grid == "hex columns" else "hex rows", view.offset)
    # Each hex draws three of its sides, and its neighbors the others.
    angles = [math.radians(angle + 30 * (view.grid == "hex rows")) for angle in (0, 60, 120, 180)]
    corners = [QPointF(math.cos(angle), math.sin(angle)) * (square / math.sqrt(3)) for angle in angles]
    near = part.adjusted(-square, -square, square, square)
    for ring in range(int(max(part.width(), part.height()) / square * 0.6) + 3):
        for x, y in middles_around(grid, (part.center().x(), part.center().y()), ring):
            if near.contains(middle := QPointF(x, y)):
                yield from (QLineF(middle + corners[at], middle + corners[at + 1]) for at in range(3))


def _pen(color: QColor, pixels: float, dashes: list[float] | None = None) -> QPen:
    pen = QPen(color, pixels, c=Qt.PenCapStyle.FlatCap)
    pen.setCosmetic(True)
    if dashes:
        pen.setDashPattern(dashes)
    return pen


def paint_ground(
    painter: QPainter,
    part: QRect,
    placing: QTransform,
    view: MapView,
    levels: Levels | None,
    fog: QImage,
    line: float,
) -> None:
    """`placing` takes the map's pixels to those of the painter's device, of which `part` is painted."""
    painter.fillRect(part, NIGHT)
    whole, scale = whole_map(view), placing.m11()
    # Whole pixels only, or the picture could show in one that the fog just misses.
    painter.setClipRect(part & placing.mapRect(whole).toAlignedRect().adjusted(1, 1, -1, -1))
    painter.setTransform(placing)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    if levels:
        painter.drawImage(whole, _level(view, levels, scale))
    elif levels is not None:
        painter.fillRect(whole, _BOARD)
    if view.grid and view.square * scale >= _FINEST_GRID:
        lines = list(_grid_lines(view, placing.inverted()[0].mapRect(QRectF(part)) & whole))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, view.grid != "square")
        painter.setPen(_pen(QColor(150, 150, 150, 120), 1))
        painter.drawLines(lines)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    outlines = [polygon(zone.outline) for zone in view.zones]
    painter.setPen(_pen(QColor(0, 0, 0, 70), line))
    for outline in outlines:
        painter.drawPolygon(outline)
    painter.setPen(_pen(QColor(255, 255, 255, 170), line, [5, 5]))
    for outline in outlines:
        painter.drawPolygon(outline)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawImage(whole, fog)
    painter.resetTransform()
    painter.setClipping(False)
