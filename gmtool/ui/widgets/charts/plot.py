"""The one module that imports pyqtgraph. `loading` brings it in after the first paint."""

from itertools import pairwise
from math import nan
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QAccessible, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QToolTip

from gmtool.ui.widgets import theme
from gmtool.ui.widgets.charts.figures import BarChart, ColumnChart, Figure, LineChart, Message
from gmtool.ui.widgets.charts.frames import COLUMN_FILL, Frame
from gmtool.ui.widgets.painting import draw_box, draw_hint
from gmtool.ui.widgets.screen_reader import give_role
from gmtool.ui.widgets.text import tip

# Its clean-up at exit walks through every Python object, and nothing here needs it.
pg.setConfigOptions(exitCleanup=False)

BAR_FILL = 0.62
LINE_WIDTH = 2
# Equal values are drawn this many pixels apart, so that one line does not hide another.
LINE_GAP = 2.0


class Plot(pg.GraphicsView):  # type: ignore[misc]
    """The mouse or the arrow keys pick a slot, whose values are then shown."""

    # A figure with data in it has been painted.
    drawn = Signal()

    def __init__(self, on_card: bool = False) -> None:
        super().__init__()
        self._on_card = on_card
        self.figure: Figure = Message("")
        self.frame = Frame(self.figure, 100, 100)
        self._slot: int | None = None
        self._box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self._box.disableAutoRange()
        self.addItem(self._box)
        self._items: list[Any] = []
        self.setAccessibleName("Chart")
        self.setMinimumSize(150, 84)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        give_role(self, QAccessible.Role.Chart)

    def show_figure(self, figure: Figure) -> None:
        if type(figure) is not type(self.figure):
            self._use_items(0, None)
        self.figure = figure
        self._draw()

    def _draw(self) -> None:
        figure, box = self.figure, self._box
        self.frame = frame = Frame(figure, max(self.width(), 150), max(self.height(), 84))
        self._pick(None)
        box.setGeometry(frame.plot)
        box.invertY(frame.stacked)
        box.setRange(xRange=frame.across, yRange=sorted(frame.up), padding=0)
        if isinstance(figure, ColumnChart):
            self._draw_columns(figure)
        elif isinstance(figure, BarChart):
            self._draw_bars(figure)
        elif isinstance(figure, LineChart):
            self._draw_lines(figure)
        self.viewport().update()

    def _use_items(self, count: int, make: Any) -> list[Any]:
        while len(self._items) > count:
            self._box.removeItem(self._items.pop())
        while len(self._items) < count:
            self._items.append(make())
            self._box.addItem(self._items[-1], ignoreBounds=True)
        return self._items

    def _bar_items(self, count: int) -> list[Any]:
        no_pen = pg.mkPen(None)
        return self._use_items(count, lambda: pg.BarGraphItem(x0=[0], y0=[0], width=0, height=0, pen=no_pen))

    def _draw_columns(self, figure: ColumnChart) -> None:
        series = len(figure.columns[0].chances)
        width = COLUMN_FILL / series
        for number, item in enumerate(self._bar_items(series)):
            left = (1 - COLUMN_FILL) / 2 + (number + 0.04) * width
            item.setOpts(
                x0=[at + left for at in range(len(figure.columns))],
                y0=0,
                width=width * 0.92,
                height=[column.chances[number] for column in figure.columns],
                brushes=[column.color or figure.legend[number].color for column in figure.columns],
            )

    def _draw_bars(self, figure: BarChart) -> None:
        bars, (values, marks) = figure.bars, self._bar_items(2)
        values.setOpts(
            x0=0,
            y0=[at + (1 - BAR_FILL) / 2 for at in range(len(bars))],
            width=[bar.value for bar in bars],
            height=BAR_FILL,
            brushes=[bar.color for bar in bars],
        )
        pixel = self.frame.across[1] / self.frame.plot.width()
        marks.setOpts(
            x0=[(bar.mark or 0) - 1.5 * pixel for bar in bars],
            y0=[at + 0.06 for at in range(len(bars))],
            width=[3 * pixel if bar.mark else 0 for bar in bars],
            height=0.88,
            brush=theme.colors().text,
        )

    def _draw_lines(self, figure: LineChart) -> None:
        frame, count = self.frame, len(figure.lines)
        pixel = (frame.up[1] - frame.up[0]) / frame.plot.height()
        gap = min(LINE_GAP * pixel, 0.5 / count, 0.06 * figure.top / count)
        # One curve a color, with gaps between its lines, keeps a huge party as quick as a small one.
        curves: dict[str, tuple[list[float], list[float]]] = {}
        for number, line in enumerate(figure.lines):
            xs, ys = curves.setdefault(line.color, ([], []))
            shift = ((count - 1) / 2 - number) * gap
            for step, value in zip(pairwise([*line.moments, frame.slots]), line.values, strict=True):
                xs += step
                ys += [value + shift] * 2
            xs.append(nan)
            ys.append(nan)
        # The pen counts in the display's own pixels.
        width = LINE_WIDTH * self.devicePixelRatioF()
        for color, item in zip(curves, self._use_items(len(curves), pg.PlotCurveItem), strict=True):
            item.setData(*curves[color], connect="finite", pen=pg.mkPen(color, width=width))

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        colors, figure = theme.colors(), self.figure
        painter.save()
        painter.fillRect(rect, colors.card if self._on_card else colors.panel)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._slot is not None:
            draw_box(painter, self.frame.slot(self._slot), colors.control, 3)
        self.frame.paint(painter)
        if self.hasFocus():
            draw_box(painter, QRectF(self.rect()), "", 5, colors.accent)
        if isinstance(figure, Message):
            draw_hint(painter, self.rect(), figure.text)
        painter.restore()
        if not isinstance(figure, Message):
            self.drawn.emit()

    def _pick(self, slot: int | None, at: QPoint | None = None) -> None:
        if slot != self._slot:
            self._slot = slot
            text = "" if slot is None else self.frame.hover(slot)
            self.setAccessibleDescription(text)
            QToolTip.showText(self.mapToGlobal(at or QPoint()), tip(text), self)
            self.viewport().update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        # pyqtgraph also calls this by itself, with no event, while it is being built.
        if event is not None:
            self._draw()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pick(self.frame.slot_at(event.position()), event.position().toPoint())

    def leaveEvent(self, event: QEvent) -> None:
        self._pick(None)

    def focusInEvent(self, event: QEvent) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: QEvent) -> None:
        self._pick(None)
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Up: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Down: 1,
        }
        if (step := steps.get(event.key())) and self.frame.slots:
            slot = (min(step, 0) if self._slot is None else self._slot + step) % self.frame.slots
            self._pick(slot, self.frame.slot(slot).center().toPoint())
        else:
            event.ignore()
