"""Everything around a chart's data: its room, captions, grid and hover zones.

Captions are painted as plain text and fitted to the room. pyqtgraph's own would read HTML and be clipped.
"""

from collections.abc import Callable
from math import ceil, floor, log10

from PySide6.QtCore import QPointF, QRectF

from gmtool.rules.engine.wording import percent
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import Card
from gmtool.ui.widgets.charts.figures import BarChart, ColumnChart, Figure, Key, LineChart
from gmtool.ui.widgets.painting import CENTER, LEFT, RIGHT, draw_box, text_width

# How much of its slot a column's bars fill together.
COLUMN_FILL = 0.84
TALLEST_BAR_SLOT = 56
SWATCH = 12


class Frame(Card):
    """`plot` is the room of the data, which spans `across` and `up`, in slots that can be hovered."""

    def __init__(self, figure: Figure, width: float, height: float) -> None:
        super().__init__(width)
        self.size = 11 if min(width / 2, height) < 220 else 14
        self.line = self.size + 5
        self.plot = QRectF(0, 0, width, height)
        self.across, self.up = (0.0, 1.0), (0.0, 1.0)
        self.slots, self.stacked = 0, False
        self.hover: Callable[[int], str] = str
        self._legend(figure.legend)
        if isinstance(figure, ColumnChart):
            self._columns(figure)
        elif isinstance(figure, BarChart):
            self._bars(figure)
        elif isinstance(figure, LineChart):
            self._lines(figure)

    def slot(self, at: int) -> QRectF:
        plot = self.plot
        if self.stacked:
            height = plot.height() / self.slots
            return QRectF(plot.left(), plot.top() + at * height, plot.width(), height)
        width = plot.width() / self.slots
        return QRectF(plot.left() + at * width, plot.top(), width, plot.height())

    def slot_at(self, point: QPointF) -> int | None:
        plot = self.plot
        along = (
            (point.y() - plot.top()) / plot.height()
            if self.stacked
            else (point.x() - plot.left()) / plot.width()
        )
        return int(along * self.slots) if self.slots and 0 <= along < 1 else None

    def _height_of(self, value: float) -> float:
        low, high = self.up
        return self.plot.bottom() - self.plot.height() * (value - low) / (high - low)

    def _rule(self, y: float, color: str) -> None:
        self.draw(draw_box, QRectF(self.plot.left(), round(y), self.plot.width(), 1), color, 0)

    def _legend(self, keys: tuple[Key, ...]) -> None:
        """Names give way when there are many, and those beyond two lines are left to the hover."""
        widths = [SWATCH * bool(key.color) + text_width(key.name, self.size) + 10 for key in keys]
        widest = self.width if sum(widths) <= self.width else max(64, self.width / ceil(len(keys) / 2))
        x = y = 0.0
        for key, wanted in zip(keys, widths, strict=True):
            width = min(wanted, widest)
            if x and x + width > self.width + 1:
                if y:
                    break
                x, y = 0, self.line
            if key.color:
                self.draw(draw_box, QRectF(x, y + self.line / 2 - 4, 8, 8), key.color, 2)
            rect = QRectF(x, y, width - 6, self.line).adjusted(SWATCH * bool(key.color), 0, 0, 0)
            self.text(rect, key.name, theme.colors().muted, self.size)
            x += width
        self.plot.setTop(y + self.line + 2)

    def _columns(self, figure: ColumnChart) -> None:
        colors, columns, series = theme.colors(), figure.columns, len(figure.columns[0].chances)
        self.slots, self.across, self.up = len(columns), (0, len(columns)), (0, figure.top)
        self.hover = lambda at: columns[at].hover
        self.plot.adjust(0, self.line - 2, 0, -self.line - 1)
        pitch, size = self.plot.width() / self.slots, self.size - 1
        bar = pitch * COLUMN_FILL / series
        every = ceil(text_width(columns[-1].label + "0", self.size, theme.BOLD) / pitch)
        anchor = next((at for at, column in enumerate(columns) if column.marked), 0)
        for at, column in enumerate(columns):
            slot = self.slot(at)
            if column.marked:
                self.draw(draw_box, slot.adjusted(0, 2 - self.line, 0, self.line + 1), colors.card, 5)
            if (at - anchor) % every == 0:
                below = QRectF(slot.center().x() - 30, slot.bottom() + 1, 60, self.line)
                ink, weight = (colors.text, theme.BOLD) if column.marked else (colors.muted, theme.REGULAR)
                self.text(below, column.label, ink, self.size, weight, CENTER)
            for number, chance in enumerate(column.chances if bar + 2 >= text_width("88", size) else ()):
                text = percent(chance).removesuffix("%" if bar + 2 < text_width("88%", size) else "")
                middle = slot.center().x() + (number + 0.5 - series / 2) * bar
                above = QRectF(middle - 30, self._height_of(chance) - self.line + 1, 60, self.line)
                self.text(above, text, colors.text, size, theme.REGULAR, CENTER)
        self._rule(self.plot.bottom(), colors.line)

    def _bars(self, figure: BarChart) -> None:
        colors, bars = theme.colors(), figure.bars
        self.slots, self.stacked, self.up = len(bars), True, (len(bars), 0)
        self.hover = lambda at: bars[at].hover
        self.across = (0, max(1, *(max(bar.value, bar.mark or 0) for bar in bars)) * 1.02)
        size = self.size + 1
        names = min(self.width * 0.32, max(text_width(bar.name, size) for bar in bars)) + 8
        captions = text_width(max((bar.caption for bar in bars), key=len), size, theme.SEMIBOLD) + 10
        self.plot.adjust(names, 0, -captions, 0)
        self.plot.setHeight(max(1, min(self.plot.height(), TALLEST_BAR_SLOT * len(bars))))
        for at in range(0, len(bars), ceil(size * len(bars) / self.plot.height())):
            y = self.slot(at).center().y() - self.line / 2
            self.text(
                QRectF(0, y, names - 6, self.line), bars[at].name, colors.text, size, theme.REGULAR, LEFT
            )
            right = QRectF(self.plot.right(), y, captions, self.line)
            self.text(right, bars[at].caption, colors.text, size, theme.SEMIBOLD, RIGHT)

    def _lines(self, figure: LineChart) -> None:
        colors = theme.colors()
        self.slots, self.hover = len(figure.entries) + 1, figure.hover
        self.across, self.up = (0, self.slots), (-0.04 * figure.top, 1.05 * figure.top)
        axis = text_width(str(figure.top), self.size) + 6
        self.plot.adjust(axis, 0, 0, -self.line)
        for value in range(
            0, figure.top + 1, _round_step(figure.top * 1.4 * self.line / max(1, self.plot.height()))
        ):
            y = self._height_of(value)
            self._rule(y, colors.control if value else colors.line)
            beside = QRectF(0, y - self.line / 2, axis - 5, self.line)
            self.text(beside, str(value), colors.muted, self.size, theme.REGULAR, RIGHT)
        room = text_width("Earlier", self.size) * 1.7
        for moment in range(0, self.slots, ceil(room * self.slots / self.plot.width())):
            below = QRectF(self.slot(moment).left(), self.plot.bottom(), room, self.line)
            if below.left() + room * 0.55 <= self.width:
                self.text(below, figure.label(moment), colors.muted, self.size)


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, ... that is large enough."""
    power: int = 10 ** floor(log10(max(1, least)))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
