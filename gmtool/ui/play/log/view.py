"""The list of entries, newest first. It lays out only the rows in sight, which Qt's item views cannot do."""

from bisect import bisect_left
from collections.abc import Iterator

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from gmtool.model.log import Entry
from gmtool.model.session import Session
from gmtool.rules.campaign.log_search import LogFilter, LogSearch
from gmtool.ui.play.log.rows import LINE, MOST_LETTERS, PADDING, LogRow
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.controls import ENTER_KEYS
from gmtool.ui.widgets.painting import draw_box, draw_hint, smooth_painter
from gmtool.ui.widgets.screen_reader import WHOLE_ROW, RowSpot, ScreenReader
from gmtool.ui.widgets.text import shortened, tip

MOST_KEPT_ROWS = 300
_Key = Qt.Key


class LogView(QAbstractScrollArea):
    """Row 0 is the newest entry that passes the filter. The scroll bar counts rows."""

    # The entry's place in the log, and the top left corner of its row on the screen.
    opened = Signal(int, QPoint)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.search = LogSearch(session.log)
        self.current = 0
        self._hovered = -1
        # By the entry's place in the log.
        self._rows: dict[int, LogRow] = {}
        self.setAccessibleName("Log entries")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMinimumSize(150, 44)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would change the width, and with it the need for the bar.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setMouseTracking(True)
        theme.current.changed.connect(self._lay_out_afresh)
        self._reader = ScreenReader(self)

    def count(self) -> int:
        return len(self.search.places)

    def entry(self, row: int) -> Entry:
        return self.search.log[self._place(row)]

    def _place(self, row: int) -> int:
        return self.search.places[-1 - row]

    def _row_near(self, place: int) -> int:
        return max(0, self.count() - 1 - bisect_left(self.search.places, place))

    def show_session(self, session: Session) -> None:
        """A reader who has scrolled down stays where they are."""
        self._session = session
        if session.log is not self.search.log:
            bar = self.verticalScrollBar()
            marks = [self._place(row) if row else len(session.log) for row in (bar.value(), self.current)]
            self.search.follow(session.log)
            top, self.current = map(self._row_near, marks)
            self._fit(top)

    def set_filter(self, wanted: LogFilter) -> None:
        self.search.set_filter(wanted)
        self._rows.clear()
        self.current = 0
        self._fit(0)

    def _lay_out_afresh(self) -> None:
        self._rows.clear()
        self._fit(self.verticalScrollBar().value())

    def row(self, row: int) -> LogRow:
        place, entry = self._place(row), self.entry(row)
        heading = entry.evening != (self.entry(row - 1) if row else self.search.log[-1]).evening
        known = self._rows.get(place)
        if known is None or known.entry is not entry or known.heading != heading:
            if len(self._rows) > MOST_KEPT_ROWS:
                self._rows.clear()
            width, words = self.viewport().width(), self.search.filter.words
            known = self._rows[place] = LogRow(self._session, entry, width, words, heading)
        return known

    def _top_to_show(self, last: int) -> int:
        """The first row in sight when this one ends at the bottom."""
        top, room = last, self.viewport().height() - self.row(last).height
        while top and (room := room - self.row(top - 1).height) >= 0:
            top -= 1
        return top

    def _fit(self, top: int) -> None:
        bar, count = self.verticalScrollBar(), self.count()
        bar.setRange(0, self._top_to_show(count - 1) if count and self.isVisible() else max(0, count - 1))
        bar.setPageStep(max(1, count - bar.maximum()))
        bar.setValue(top)
        if bar.isEnabled() != (bar.maximum() > 0):
            bar.setEnabled(bar.maximum() > 0)
        self.viewport().update()

    def in_sight(self) -> Iterator[tuple[int, QRect]]:
        y, width = 0, self.viewport().width()
        for row in range(self.verticalScrollBar().value(), self.count()):
            if y >= self.viewport().height():
                break
            height = round(self.row(row).height)
            yield row, QRect(0, y, width, height)
            y += height

    def _row_at(self, point: QPoint) -> int:
        return next((row for row, rect in self.in_sight() if rect.contains(point)), -1)

    def go_to(self, row: int) -> None:
        if self.count():
            bar = self.verticalScrollBar()
            self.current = row = max(0, min(row, self.count() - 1))
            bar.setValue(min(row, max(bar.value(), self._top_to_show(row))))
            self.viewport().update()

    def _open(self, row: int) -> None:
        self.go_to(row)
        rect = dict(self.in_sight())[row]
        self.opened.emit(self._place(row), self.viewport().mapToGlobal(rect.topLeft()))

    @property
    def empty_text(self) -> str:
        return "No entry matches." if self.search.log else "Every roll and change is noted here."

    def keys(self) -> list[str]:
        """Screen readers get the rows in sight, by their places in the log. Scrolling brings others."""
        return [str(self._place(row)) for row, _ in self.in_sight()]

    def card(self, key: str) -> LogRow:
        return self.row(self._row_near(int(key)))

    def card_origin(self, key: str) -> QPoint:
        return dict(self.in_sight())[self._row_near(int(key))].topLeft()

    def selected_keys(self) -> list[str]:
        return [str(self._place(self.current))] if self.count() else []

    def focused(self) -> RowSpot:
        return next(iter(self.selected_keys()), ""), WHOLE_ROW

    def focus_on(self, key: str, spot: int) -> None:
        self.go_to(self._row_near(int(key)))
        self.setFocus()

    def press(self, key: str, spot: int) -> None:
        self._open(self._row_near(int(key)))

    def _hover(self, row: int) -> None:
        if row != self._hovered:
            self._hovered = row
            self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out_afresh()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self._hovered = -1
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._reader.follow()
        colors = theme.colors()
        with smooth_painter(self.viewport()) as painter:
            if not self.count():
                draw_hint(painter, self.viewport().rect(), self.empty_text)
            for row, rect in self.in_sight():
                card, focused = self.row(row), self.hasFocus() and row == self.current
                if focused or row == self._hovered:
                    draw_box(painter, card.body, colors.card, 5, colors.accent if focused else "")
                card.paint(painter)
                painter.translate(0, rect.height())

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.MouseFocusReason and self.current not in dict(self.in_sight()):
            self.go_to(self.verticalScrollBar().value())
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._row_at(event.position().toPoint()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (row := self._row_at(event.position().toPoint())) >= 0:
            self._open(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page = max(1, self.viewport().height() // (LINE + 2 * PADDING) - 1)
        steps: dict[int, int] = {
            _Key.Key_Up: -1,
            _Key.Key_Down: 1,
            _Key.Key_PageUp: -page,
            _Key.Key_PageDown: page,
            _Key.Key_Home: -self.count(),
            _Key.Key_End: self.count(),
        }
        if event.key() in steps:
            self.go_to(self.current + steps[event.key()])
        elif event.key() in (*ENTER_KEYS, _Key.Key_Space) and self.count():
            if not event.isAutoRepeat():
                self._open(self.current)
        else:
            event.ignore()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(-1)
        elif isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            row = self._row_at(event.pos())
            text = "" if row < 0 or self.row(row).whole else shortened(self.entry(row).text, MOST_LETTERS)
            QToolTip.showText(event.globalPos(), tip(text), self)
            return True
        return super().viewportEvent(event)
