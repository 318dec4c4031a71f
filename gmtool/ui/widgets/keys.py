"""Keys as other keyboards and other systems have them."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QWidget

from gmtool.ui.widgets import macos, theme

_Held = Qt.KeyboardModifier
# The key that a Mac labels "delete" is Backspace.
DELETE_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
# Qt's Ctrl is Cmd there, and these minimize and hide. Its Meta is the Control key.
_ON_A_MAC = {"Ctrl+M": "Meta+M", "Ctrl+H": "Meta+H"}
# The codes of the keys from 0 to 9 in the row above the letters.
_MAC_ROW = (29, 18, 19, 20, 21, 23, 22, 26, 28, 25)
_WINDOWS_ROW = (11, *range(2, 11))
_LINUX_ROW = (19, *range(10, 19))


def shortcut_here(keys: str) -> QKeySequence:
    return QKeySequence(_ON_A_MAC.get(keys, keys) if macos.is_running() else keys)


def on_keys(
    widget: QWidget, keys: Qt.Key | QKeySequence.StandardKey | str, act: Callable[[], object]
) -> None:
    """While the widget has the focus. A held key acts once."""
    shortcut = QShortcut(
        keys if isinstance(keys, QKeySequence.StandardKey) else QKeySequence(keys), widget, act
    )
    shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
    shortcut.setAutoRepeat(False)


def on_delete(widget: QWidget, delete: Callable[[], object]) -> None:
    for key in DELETE_KEYS:
        on_keys(widget, key, delete)


def is_adding() -> bool:
    """Whether Ctrl or Shift is held, so that a click adds a target to those that there are."""
    return bool(QGuiApplication.keyboardModifiers() & (_Held.ControlModifier | _Held.ShiftModifier))


def digit_of(event: QKeyEvent) -> int | None:
    """Where only digits make sense, the key's place counts: a French keyboard needs Shift for them."""
    if event.text().isdecimal():
        return int(event.text())
    row: tuple[int, ...]
    if macos.is_running():
        row, code = _MAC_ROW, event.nativeVirtualKey()
    else:
        row = _WINDOWS_ROW if QGuiApplication.platformName() == "windows" else _LINUX_ROW
        code = event.nativeScanCode()
    return row.index(code) if code in row and event.modifiers() == _Held.NoModifier else None


def _types_a_character(event: QKeyEvent) -> bool:
    """An Alt code on the number pad, or a Mac's Option character such as # or [."""
    held, text = event.modifiers(), event.text()
    if not held & _Held.AltModifier or held & _Held.ControlModifier:
        return False
    if held & _Held.KeypadModifier and Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9:
        return True
    # Elsewhere, the text of Alt+1 is just "1".
    return macos.is_running() and text != "" and text.isprintable()


class TypingFirst(QObject):
    """In a text field, a character wins over a shortcut on the same keys."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        theme.application().focusChanged.connect(self._watch)

    def _watch(self) -> None:
        entered = QApplication.focusWidget()
        if entered and entered.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled):
            entered.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            assert isinstance(event, QKeyEvent)
            if _types_a_character(event):
                event.accept()
                return True
        return False


class PasteKey(QObject):
    """While the focus is within the widget, this wins over what the window does with a paste."""

    def __init__(self, widget: QWidget, paste: Callable[[], object]) -> None:
        super().__init__(widget)
        self._paste = paste
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not event.matches(QKeySequence.StandardKey.Paste):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self._paste()
        return True
