"""The outline's list, in which a scene is dragged to another place."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication

from gmtool.ui.prepare.outline_rows import OutlineRow
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import Card
from gmtool.ui.widgets.card_list import CardList
from gmtool.ui.widgets.painting import draw_box

_EDGE = 14


class OutlineList(CardList):
    # The key of the scene that was dragged, the key of the row where it was let go, and whether below that.
    dropped = Signal(str, str, bool)

    def __init__(self, build: Callable[[Card, OutlineRow], None]) -> None:
        super().__init__("Outline", build, "Nothing is found.", gap=0)
        # A click takes the focus only once it has found its row: leaving a field may sort the rows anew.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        # The keys of the rows of scenes and chapters, in order.
        self.movable: list[str] = []
        self._dragged, self._from = "", QPoint()
        self._landing: tuple[str, bool] | None = None

    def _rect(self, key: str) -> QRectF:
        return QRectF(self.visualItemRect(self.item(self.keys().index(key))))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._from = event.position().toPoint()
        key, spot = self._at(self._from)
        is_left = event.button() == Qt.MouseButton.LeftButton
        self._dragged = key if is_left and not spot and key in self.movable else ""
        focused = self.window().focusWidget()
        super().mousePressEvent(event)
        if not spot or self.window().focusWidget() is focused:
            self.setFocus(Qt.FocusReason.MouseFocusReason)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        is_near = (at - self._from).manhattanLength() < QApplication.startDragDistance()
        if self._dragged not in self.movable or (is_near and not self._landing):
            super().mouseMoveEvent(event)
            return
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + _EDGE * ((at.y() > self.height() - _EDGE) - (at.y() < _EDGE)))
        key = next((key for key in self.movable if at.y() < self._rect(key).bottom()), self.movable[-1])
        self._landing = key, at.y() > self._rect(key).center().y()
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, landing = self._dragged, self._landing
        self._dragged, self._landing = "", None
        self.viewport().update()
        if not landing:
            super().mouseReleaseEvent(event)
        elif landing[0] in self.movable and 0 <= event.position().x() <= self.width():
            self.dropped.emit(dragged, *landing)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._landing and self.has(self._landing[0]):
            rect = self._rect(self._landing[0])
            line = QRectF(4, (rect.bottom() if self._landing[1] else rect.top()) - 1, rect.width() - 8, 2)
            with QPainter(self.viewport()) as painter:
                draw_box(painter, line, theme.colors().accent, 1)
