"""A list view of cards. Up and Down pick a card, Left and Right a spot on it, and Space presses that."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QPointF,
    QRect,
    QRectF,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QListWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
)

from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import Card, Spot
from gmtool.ui.widgets.controls import ENTER_KEYS
from gmtool.ui.widgets.painting import draw_box, draw_hint, on_a_pixel
from gmtool.ui.widgets.screen_reader import WHOLE_ROW, RowSpot, ScreenReader
from gmtool.ui.widgets.tab_order import BY_KEYBOARD
from gmtool.ui.widgets.text import tip

GAP = 5
_RETURNS = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)
_SELECTABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "CardList") -> None:
        super().__init__(view)
        self._view = view

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        self._view.paint_row(painter, index.row())


class CardList(QListWidget):
    """`build` draws a row's value on a blank card. It runs again only when the value changes."""

    # The key of the card that the user picked, opened or wants a menu for.
    picked = Signal(str)
    opened = Signal(str)
    menu_wanted = Signal(str, QPoint)

    def __init__(
        self, name: str, build: Callable[[Card, Any], None], empty_text: str = "", gap: int = GAP
    ) -> None:
        super().__init__()
        self._gap = gap
        self.empty_text = empty_text
        self._build = build
        self._keys: list[str] = []
        self._cards: dict[str, tuple[object, Card]] = {}
        self._width = 0
        self._painted = QRect()
        self._hovered: tuple[str, str] | None = None
        self._focused_spot = WHOLE_ROW
        self._pressed_spot = False
        self._marks_focus = False
        self.setAccessibleName(name)
        self.setItemDelegate(_Delegate(self))
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(14)
        self.verticalScrollBar().valueChanged.connect(self._repaint_focus)
        self.selectionModel().currentChanged.connect(self._repaint_focus)
        theme.current.changed.connect(self._rebuild)
        self._reader = ScreenReader(self)

    def set_rows(self, rows: Mapping[str, object]) -> None:
        """Values by key, in order. The selection follows the keys."""
        old, placed = self._cards, [card for _, card in self._cards.values()]
        cards = {
            key: old[key] if key in old and old[key][0] == value else (value, self._built(value))
            for key, value in rows.items()
        }
        moved = list(cards) != self._keys
        selected, current = (self.selected_keys(), self.current_key()) if moved else ([], "")
        # Nothing may look at the rows while they are half changed.
        with QSignalBlocker(self):
            self._cards, self._keys = cards, list(cards)
            if moved:
                self.model().removeRows(len(cards), max(0, self.count() - len(cards)))
                self.addItems([""] * (len(cards) - self.count()))
            for at, (_, card) in enumerate(cards.values()):
                if at >= len(placed) or placed[at] is not card:
                    self._place(at, card, placed[at] if at < len(placed) else None)
        if moved:
            self.select(selected, current, scroll=False)

    def _built(self, value: object) -> Card:
        card = Card(self._width or 200)
        # Until the list is first shown, its width is unknown and its cards stay blank.
        if self._width:
            self._build(card, value)
        return card

    def _place(self, at: int, card: Card, replaced: Card | None) -> None:
        item = self.item(at)
        if replaced and (replaced.height, replaced.selectable) == (card.height, card.selectable):
            # Told of any change, Qt would lay out and paint every row again.
            row = self.visualItemRect(item)
            # A mark on a spot may have moved with it.
            is_marked = self._hovered or self._focused_spot != WHOLE_ROW
            part = (
                row if is_marked else card.differing_from(replaced).toAlignedRect().translated(row.topLeft())
            )
            self.viewport().update(part)
        else:
            item.setSizeHint(QSize(1, round(card.height) + self._gap))
            item.setFlags(_SELECTABLE if card.selectable else Qt.ItemFlag.NoItemFlags)

    def _rebuild(self) -> None:
        rows = {key: value for key, (value, _) in self._cards.items()}
        self._cards = {}
        self.set_rows(rows)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.viewport().width() != self._width:
            self._width = self.viewport().width()
            self._rebuild()

    def keys(self) -> list[str]:
        return self._keys

    def has(self, key: str) -> bool:
        return key in self._cards

    def card(self, key: str) -> Card:
        return self._cards[key][1]

    def card_origin(self, key: str) -> QPoint:
        return self.visualItemRect(self.item(self._keys.index(key))).topLeft()

    def below(self, key: str) -> QPoint:
        """Where a popup that belongs to this card opens, on the screen."""
        return self.viewport().mapToGlobal(self.card_origin(key) + QPoint(24, 32))

    def selected_keys(self) -> list[str]:
        return [self._keys[at] for at in sorted(index.row() for index in self.selectedIndexes())]

    def current_key(self) -> str:
        return self._keys[self.currentRow()] if self.currentRow() >= 0 else ""

    def select(self, keys: list[str], current: str = "", scroll: bool = True) -> None:
        present = [key for key in keys if key in self._cards]
        current = current if current in self._cards else next(iter(present), "")
        self.setAutoScroll(scroll)
        self.setCurrentRow(self._keys.index(current) if current else -1)
        self.clearSelection()
        for key in present:
            self.item(self._keys.index(key)).setSelected(True)
        self.setAutoScroll(True)

    def paint_row(self, painter: QPainter, at: int) -> None:
        key, colors = self._keys[at], theme.colors()
        card, item = self.card(key), self.item(at)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        # On whole pixels of the display, or a card's edges would be painted with the rows next to it.
        corner = self.visualItemRect(item).topLeft()
        top = on_a_pixel(painter, QPointF(corner))
        end = on_a_pixel(painter, QPointF(corner) + QPointF(card.width, card.height))
        painter.translate(top)
        outline = colors.accent if item.isSelected() else ""
        whole = QRectF(QPointF(), end - top)
        draw_box(painter, whole, card.fill, 7, outline)
        if self._hovered and self._hovered[0] == key:
            for spot in card.spots:
                if spot.name == self._hovered[1]:
                    draw_box(painter, spot.rect, colors.hover, 5)
        card.paint(painter, QRectF(self._painted.translated(-corner)))
        if self.hasFocus() and at == self.currentRow():
            if focused := self._spot_in_focus():
                draw_box(painter, focused.rect, "", 5, colors.text)
            elif self._marks_focus:
                draw_box(painter, whole, "", 7, colors.text, 2)
        painter.restore()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._painted = event.rect()
        super().paintEvent(event)
        self._reader.follow()
        if self._keys and not self._marks_focus:
            return
        with QPainter(self.viewport()) as painter:
            if not self._keys:
                draw_hint(painter, self.viewport().rect(), self.empty_text)
            if self._marks_focus and self.hasFocus() and self.currentRow() < 0:
                draw_box(painter, QRectF(self.viewport().rect()), "", 7, theme.colors().text)

    def _repaint_focus(self) -> None:
        """Qt knows nothing of the keyboard's marks, one of which frames the whole list."""
        if self.hasFocus() and (self._marks_focus or self._focused_spot != WHOLE_ROW):
            self.viewport().update()

    def take_keys(self) -> None:
        self.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def focused(self) -> RowSpot:
        return self.current_key(), self._focused_spot if self._spot_in_focus() else WHOLE_ROW

    def focus_on(self, key: str, spot: int) -> None:
        self.take_keys()
        if key != self.current_key():
            self.press(key, WHOLE_ROW)
        self._focused_spot = spot
        self.viewport().update()

    def press(self, key: str, spot: int) -> None:
        if spot == WHOLE_ROW:
            self.select([key])
            self.picked.emit(key)
        else:
            self.card(key).spots[spot].act()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() not in _RETURNS:
            self._marks_focus = event.reason() in BY_KEYBOARD

    def _at(self, point: QPoint) -> tuple[str, Spot | None]:
        at = self.indexAt(point).row()
        if at < 0:
            return "", None
        key = self._keys[at]
        return key, self.card(key).spot_at(QPointF(point - self.card_origin(key)))

    def _spot_in_focus(self) -> Spot | None:
        spots = self.card(self.current_key()).spots if self.current_key() else []
        return spots[self._focused_spot] if 0 <= self._focused_spot < len(spots) else None

    def _hover(self, hovered: tuple[str, str] | None) -> None:
        if hovered != self._hovered:
            self._hovered = hovered
            self.viewport().setCursor(
                Qt.CursorShape.PointingHandCursor if hovered else Qt.CursorShape.ArrowCursor
            )
            self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        key, spot = self._at(event.position().toPoint())
        self._hover((key, spot.name) if spot else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        key, spot = self._at(event.position().toPoint())
        self._repaint_focus()
        self._focused_spot, self._pressed_spot, self._marks_focus = WHOLE_ROW, spot is not None, False
        if spot and event.button() == Qt.MouseButton.LeftButton:
            spot.act()
        elif key and self.card(key).selectable:
            super().mousePressEvent(event)
            if event.button() == Qt.MouseButton.LeftButton:
                self.picked.emit(key)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        key, spot = self._at(event.position().toPoint())
        if spot and spot.repeats:
            spot.act()
        elif key and not spot and not self._pressed_spot:
            self.opened.emit(key)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        key = self._at(event.pos())[0] if by_mouse else self.current_key()
        if key and self.card(key).selectable:
            self.menu_wanted.emit(key, event.globalPos() if by_mouse else self.below(key))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, spot = self.current_key(), self._spot_in_focus()
        if key and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = 1 if event.key() == Qt.Key.Key_Right else -1
            self._focused_spot = (self._focused_spot + 1 + step) % (len(self.card(key).spots) + 1) - 1
            self.viewport().update()
        elif key and event.key() in (Qt.Key.Key_Space, *ENTER_KEYS):
            if spot and (spot.repeats or not event.isAutoRepeat()):
                spot.act()
            elif not spot:
                (self.picked if event.key() == Qt.Key.Key_Space else self.opened).emit(key)
        else:
            super().keyPressEvent(event)
            if self.current_key() != key:
                self._focused_spot = WHOLE_ROW
                self.picked.emit(self.current_key())

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or event.type() != QEvent.Type.ToolTip:
            return super().viewportEvent(event)
        QToolTip.showText(event.globalPos(), tip(self.hint(*self._at(event.pos()))), self)
        return True

    def hint(self, key: str, spot: Spot | None) -> str:
        return spot.name if spot else self.card(key).summary if key else ""
