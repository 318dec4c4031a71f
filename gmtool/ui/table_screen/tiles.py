"""What the screen is made of: tiles on a canvas of at least 1920 by 1080 units, scaled to the display."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from gmtool.ui.widgets import theme
from gmtool.ui.widgets.colors import DARK
from gmtool.ui.widgets.painting import CENTER, LEFT, draw_box, draw_text, text_width
from gmtool.ui.widgets.pictures import PORTRAIT_SIDE, picture

# Dense enough to keep text readable over a white backdrop.
PLATE = "#e0151820"
CARD = "#f2242934"
EDGE = "#343b49"
FAINT = "#9199a8"
GAP = 18

T = TypeVar("T")


class TilePainter(NamedTuple):
    painter: QPainter
    images: Mapping[str, bytes]
    # The longest side, in pixels, at which a full-size image is worth decoding.
    detail: int
    # Below 1 while this tile's dice settle.
    progress: float = 1.0

    def portrait(self, image: str) -> QImage | None:
        return picture(self.images.get(image), PORTRAIT_SIDE // 2) if image else None


class Tile(NamedTuple):
    """It is painted by `draw(ink, rect, *content)`, and again only when it is no longer equal."""

    rect: QRectF
    draw: Callable[..., None]
    content: tuple[Any, ...] = ()
    # The faces of its dice, or the spot that it points at. New ones are animated.
    faces: tuple[int, ...] = ()
    # Turning dice and tall letters reach a little beyond their tiles.
    overhang: float = 14
    # For an outline, how far it reaches inward. What lies within that is not painted again for its sake.
    rim: float = 0

    @property
    def reach(self) -> QRectF:
        return self.rect.adjusted(-self.overhang, -self.overhang, self.overhang, self.overhang)

    @property
    def parts(self) -> list[QRectF]:
        """Those that it paints."""
        if not self.rim:
            return [self.reach]
        whole, rim = self.reach, self.rim + self.overhang
        across = [QRectF(whole.x(), y, whole.width(), rim) for y in (whole.top(), whole.bottom() - rim)]
        return across + [
            QRectF(x, whole.y(), rim, whole.height()) for x in (whole.left(), whole.right() - rim)
        ]


class TextRun(NamedTuple):
    text: str
    color: str = DARK.text
    weight: int = theme.REGULAR


@lru_cache(maxsize=4096)
def _width_at_100(text: str, weight: int) -> float:
    return text_width(text, 100, weight)


def width_of(text: str, size: float, weight: int = theme.REGULAR) -> float:
    return _width_at_100(text, weight) * size / 100 + 2 if text else 0


def runs_width(runs: Iterable[TextRun], size: float) -> float:
    return sum(width_of(run.text, size, run.weight) for run in runs)


def _shares(widths: Sequence[float], room: float) -> list[float]:
    """The widths within this much room: the longest give way first."""
    for cut, limit in enumerate(sorted(widths)):
        if limit * (len(widths) - cut) > room:
            return [min(width, room / (len(widths) - cut)) for width in widths]
        room -= limit
    return list(widths)


def draw_line(
    ink: TilePainter, rect: QRectF, runs: Sequence[TextRun], size: float, align: Qt.AlignmentFlag = LEFT
) -> None:
    """One line in several styles. If it is too long it shrinks a little, and is then cut."""
    size = int(max(size * 0.74, min(size, size * (rect.width() - 6) / (runs_width(runs, size) or 1))))
    widths = _shares([width_of(run.text, size, run.weight) for run in runs], rect.width())
    spare = rect.width() - sum(widths)
    x = rect.x() + (0 if align == LEFT else spare / 2 if align == CENTER else spare)
    for run, width in zip(runs, widths, strict=True):
        draw_text(
            ink.painter, QRectF(x, rect.y(), width + 2, rect.height()), run.text, run.color, size, run.weight
        )
        x += width


def line(rect: QRectF, runs: Iterable[TextRun], size: float, align: Qt.AlignmentFlag = LEFT) -> Tile:
    return Tile(rect, draw_line, (tuple(run for run in runs if run.text), size, align))


def at_most(things: Sequence[T], places: int) -> tuple[Sequence[T], int]:
    """Those that are shown, and how many are not. If any are left out, the last place is for saying so."""
    shown = things if len(things) <= places else things[: places - 1]
    return shown, len(things) - len(shown)


def more_tiles(rect: QRectF, more: int, size: float = 26) -> list[Tile]:
    return [line(rect, [TextRun(f"and {more} more", DARK.muted)], size, CENTER)] if more else []


def draw_plate(ink: TilePainter, rect: QRectF, fill: str = PLATE) -> None:
    draw_box(ink.painter, rect, fill, 18, EDGE, 1.5)


def flowed(widths: Iterable[float], room: float, gap: float) -> list[list[int]]:
    """The indices of the items on each line."""
    lines: list[list[int]] = []
    used = room
    for index, width in enumerate(widths):
        if not lines or used + gap + width > room:
            lines.append([])
            used = -gap
        lines[-1].append(index)
        used += gap + width
    return lines


def grid(area: QRectF, count: int, columns: int, gap: float) -> list[QRectF]:
    """Equal cells in rows. A last row that is not full is centered."""
    rows = -(-count // columns)
    width, height = (area.width() + gap) / columns, (area.height() + gap) / rows
    cells = []
    for index in range(count):
        row, column = divmod(index, columns)
        indent = max(0, columns - (count - row * columns)) / 2
        cells.append(
            QRectF(area.x() + (column + indent) * width, area.y() + row * height, width - gap, height - gap)
        )
    return cells
