"""The one field for numbers. It keeps whatever is typed, and says what is wrong with it."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar
from weakref import WeakSet

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from gmtool.errors import Refusal
from gmtool.ui.widgets.text import set_style, tip

T = TypeVar("T")
_Keys = QKeySequence.StandardKey
_EDITING = (_Keys.Copy, _Keys.Cut, _Keys.Paste, _Keys.SelectAll)
_STEPS: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}
_WIDEST = 130
# Mostly none, which spares a search through the form after each action.
_faulty: "WeakSet[AmountBox[Any]]" = WeakSet()


class AmountBox(QLineEdit, Generic[T]):
    """`read` gives the value of a text, or raises a Refusal. The box widens to show a longer text."""

    # Up, Down or the wheel.
    step_wanted = Signal(int)

    def __init__(self, name: str, read: Callable[[str], T], text: str, width: int) -> None:
        super().__init__(text)
        self._read, self._width = read, width
        self.fault, self._is_clicked_into = "", False
        self.setAccessibleName(name)
        self.textChanged.connect(self.check)
        self.check()

    def value(self) -> T:
        try:
            return self._read(self.text())
        except Refusal as refusal:
            raise Refusal(f"{self.accessibleName()}: {refusal}") from refusal

    def check(self) -> None:
        try:
            self.value()
            self.fault = ""
        except Refusal as refusal:
            self.fault = str(refusal)
        (_faulty.add if self.fault else _faulty.discard)(self)
        self.setToolTip(tip(self.fault))
        self.setAccessibleDescription(self.fault)
        if self.fault or self.property("tone"):
            set_style(self, "tone", "bad" if self.fault else "")
        needed = self.fontMetrics().horizontalAdvance(self.text()) + 14
        self.setFixedWidth(max(self._width, min(_WIDEST, needed)))

    def event(self, event: QEvent) -> bool:
        # It keeps the focus during play, so Undo, Deal and the like stay the window's.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            has_control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if has_control and not any(map(event.matches, _EDITING)):
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self.step_wanted.emit(_STEPS[event.key()])
            self.selectAll()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._is_clicked_into = event.reason() == Qt.FocusReason.MouseFocusReason

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """After the first click, typing replaces the number. A second click places the cursor."""
        super().mousePressEvent(event)
        if self._is_clicked_into:
            self._is_clicked_into = False
            self.selectAll()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus() and (turn := event.angleDelta().y()):
            self.step_wanted.emit(1 if turn > 0 else -1)
        else:
            event.ignore()


def first_fault(form: QWidget) -> str:
    """What is wrong with the numbers of a form. Nothing of it may be used until there is none."""
    boxes: list[AmountBox[object]] = list(form.findChildren(AmountBox)) if _faulty else []
    return next((box.fault for box in boxes if box.fault and box.isEnabled() and box.isVisibleTo(form)), "")
