"""The line that is typed, with its preview right after it."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit

from gmtool.ui.actions import Actions
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.controls import ENTER_KEYS
from gmtool.ui.widgets.painting import RIGHT, draw_icon, draw_text, text_width

# As in the style sheet.
TEXT_SIZE = 15
_LEFT, _GAP = 32, 18
# The typed line scrolls rather than take more than this share of the bar.
_MOST_FOR_THE_LINE = 0.55
_Key = Qt.Key
_OWN_KEYS = (_Key.Key_Up, _Key.Key_Down, _Key.Key_PageUp, _Key.Key_PageDown, _Key.Key_Escape)


class Remark(NamedTuple):
    text: str = ""
    # The name of a color of the theme.
    ink: str = "muted"
    odds: str = ""
    risks: str = ""


class Field(QLineEdit):
    # Tab, Shift+Tab, an arrow, a page key or Escape.
    key_pressed = Signal(int)
    focus_changed = Signal()

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._actions = actions
        self.remark, self.corner = Remark(), ""
        self.setObjectName("commandLine")
        self.setAccessibleName("Command")

    def show_remark(self, remark: Remark, corner: str) -> None:
        if (remark, corner) == (self.remark, self.corner):
            return
        self.remark, self.corner = remark, corner
        self.setAccessibleDescription(f"{remark.text} {remark.odds} {remark.risks}".strip())
        self.update()

    def _is_the_windows(self, key: QKeyEvent) -> bool:
        """A text field would keep Ctrl+D, Ctrl+E and Ctrl+K. This one keeps paste, and undo for its text."""
        editing = (
            QKeySequence.StandardKey.Undo,
            QKeySequence.StandardKey.Redo,
            QKeySequence.StandardKey.Paste,
        )
        if not key.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        if key.matches(editing[2]) or (self.text() and any(map(key.matches, editing))):
            return False
        return any(QKeySequence(key.keyCombination()) in one.action.shortcuts() for one in self._actions)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride and self._is_the_windows(event):
                return False
            # On an empty line Tab moves on, so that the keyboard is never trapped here.
            completes = event.key() in (_Key.Key_Tab, _Key.Key_Backtab) and bool(self.text())
            if event.type() == QEvent.Type.KeyPress and (completes or event.key() in _OWN_KEYS):
                back = event.key() == _Key.Key_Tab and event.modifiers() & Qt.KeyboardModifier.ShiftModifier
                self.key_pressed.emit(_Key.Key_Backtab if back else event.key())
                return True
        handled = super().event(event)
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.focus_changed.emit()
        return handled

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (event.isAutoRepeat() and event.key() in ENTER_KEYS):
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setTextMargins(_LEFT, 0, round(self.width() * (1 - _MOST_FOR_THE_LINE)), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colors, remark = theme.colors(), self.remark
        typed = min(_LEFT + text_width(self.text(), TEXT_SIZE), self.width() * _MOST_FOR_THE_LINE)
        room = QRectF(self.rect()).adjusted(typed + (_GAP if self.text() else 8), 0, -14, 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_icon(painter, QRectF(11, self.height() / 2 - 8, 16, 16), "chevron-right", colors.accent)
            draw_text(painter, room, self.corner, colors.muted, 11, align=RIGHT)
            room.adjust(0, 0, -text_width(self.corner, 11) - _GAP, 0)
            # Where not all fits, the odds keep their room.
            odds = [(remark.odds, colors.good), (remark.risks, colors.warning)]
            widths = [text_width(text, weight=theme.SEMIBOLD) + 12 if text else 0 for text, _ in odds]
            said = min(text_width(remark.text), room.width() - min(sum(widths), room.width() * 0.7))
            draw_text(
                painter, QRectF(room.x(), 0, said, room.height()), remark.text, getattr(colors, remark.ink)
            )
            room.adjust(said + 12, 0, 0, 0)
            for (text, ink), width in zip(odds, widths, strict=True):
                draw_text(painter, room, text, ink, weight=theme.SEMIBOLD)
                room.adjust(width, 0, 0, 0)
