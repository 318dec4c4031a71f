"""Which part of the map the players see, and how large."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QTransform

if TYPE_CHECKING:
    from gmtool.table.view import MapView


class Framing(NamedTuple):
    # Left, top, width and height, in the map's pixels. With none, all of it.
    part: tuple[float, float, float, float] | None = None
    # At true scale, how many of the display's pixels make an inch.
    inch: float = 0
    # The spot that the GM is pointing at.
    pointer: tuple[int, int] | None = None


def placing(view: "MapView", framing: Framing, room: QRectF, units_per_pixel: float) -> QTransform:
    """From the map's pixels to the screen's units."""
    part = QRectF(*framing.part or (0, 0, view.width, view.height))
    fitted = min(room.width() / part.width(), room.height() / part.height())
    scale = framing.inch * units_per_pixel / view.square or fitted
    corner = room.center() - part.center() * scale
    return QTransform(scale, 0, 0, scale, corner.x(), corner.y())
