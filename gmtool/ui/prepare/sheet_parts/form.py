"""The frame of a dialog that edits something: Save, Cancel, and refusals shown in place."""

from collections.abc import Iterator

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QFrame,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QRadioButton,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from gmtool.errors import Refusal
from gmtool.rules.engine.play import Command
from gmtool.ui.context import Context
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.amount_box import first_fault
from gmtool.ui.widgets.announce import announce
from gmtool.ui.widgets.controls import ENTER_KEYS, Button, column, framed, row
from gmtool.ui.widgets.text import ElidedLabel, set_style, window_title

MARGIN = 12
# Room for the title bar and the frame.
_DECORATION = QSize(24, 44)


class SessionDialog(QDialog):
    """Sends commands, and shows their refusals in `message` and not behind itself."""

    def __init__(self, context: Context, parent: QWidget | None, title: str) -> None:
        super().__init__(parent or context.window)
        self.context = context
        self.message = ElidedLabel()
        self.message.setAccessibleName("Message")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(window_title(title))

    def say(self, text: str, role: str = "bad") -> None:
        self.message.setText(text)
        set_style(self.message, "role", role)
        announce(self, text)

    def dispatch(self, command: Command) -> bool:
        refused = self.context.controller.refused
        refused.connect(self._show_refusal)
        try:
            return self.context.dispatch(command)
        finally:
            refused.disconnect(self._show_refusal)

    def _show_refusal(self, refusal: Refusal) -> None:
        self.context.notice_withdrawn.emit("")
        self.say(str(refusal))

    @property
    def room(self) -> QRect:
        return self.context.window.screen().availableGeometry()

    def fit(self, width: int, height: int) -> None:
        """As near to this size as the GM's display allows, and wholly on it."""
        room = self.room
        self.resize(QSize(width, height).boundedTo(room.size() - _DECORATION))
        if self.isVisible() and not room.contains(frame := self.frameGeometry()):
            frame.moveCenter(room.center())
            self.move(frame.topLeft())


class FormDialog(SessionDialog):
    def __init__(self, context: Context, parent: QWidget | None, title: str) -> None:
        super().__init__(context, parent, title)
        self._opened_with: object = None
        self._warned_of: object = None
        for keys in ("Ctrl+S", "Ctrl+Return"):
            QShortcut(QKeySequence(keys), self).activated.connect(self.accept)

    def read(self) -> object:
        """What the controls say now."""
        raise NotImplementedError

    def save(self) -> bool:
        """Whether it was saved."""
        raise NotImplementedError

    def lay_out(self, *parts: QWidget | QLayout | None, status: QWidget | None = None) -> None:
        """Call it once the controls hold their first values."""
        cancel = Button("Cancel", super().reject, hint="Close without saving")
        save = Button("Save", self.accept, "primary", "Save and close (Enter)", once=True)
        save.setMinimumWidth(96)
        footer = row(*filter(None, [status]), self.message, cancel, save, spacing=8)
        footer.setStretch(0, 1)
        self.setLayout(column(*parts, footer, margin=MARGIN))
        self._opened_with = self.read()

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        # Qt selects the first field's text, where one stray key would wipe the name.
        if isinstance(focused := self.focusWidget(), QLineEdit):
            focused.deselect()

    def state(self) -> object:
        """All that Escape would drop."""
        return self.read()

    def is_edited(self) -> bool:
        return self.read() != self._opened_with

    def accept(self) -> None:
        if fault := first_fault(self):
            self.say(fault)
        elif self.isVisible() and self.save():
            super().accept()

    def reject(self) -> None:
        """Undo cannot bring typing back, so one stray Escape must not drop it."""
        if self.is_edited() and self.state() != self._warned_of:
            self._warned_of = self.state()
            self.say("Not saved yet. Enter saves; Escape again discards.", "warning")
        else:
            super().reject()

    def focusNextPrevChild(self, onward: bool) -> bool:
        """Qt goes by the order in which the controls were made, and fields come and go here."""
        focused = self.focusWidget()
        stops = list(_tab_stops(self.layout(), focused))
        if focused not in stops:
            return super().focusNextPrevChild(onward)
        reason = Qt.FocusReason.TabFocusReason if onward else Qt.FocusReason.BacktabFocusReason
        stops[(stops.index(focused) + (1 if onward else -1)) % len(stops)].setFocus(reason)
        self.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            focused = self.focusWidget()
            if not event.isAutoRepeat():
                (focused.click if isinstance(focused, QPushButton) else self.accept)()
        elif not event.isAutoRepeat():
            super().keyPressEvent(event)


def captioned(caption: str, field: QWidget | QLayout) -> QLayout:
    layout = column(ElidedLabel(caption, "muted"), field, spacing=2)
    layout.setAlignment(Qt.AlignmentFlag.AlignVCenter)
    return layout


def section(title: str, *parts: QWidget | QLayout | None, spacing: int = 4) -> QFrame:
    """A card under a heading, if it has a title."""
    layout = column(*[ElidedLabel(title.upper(), "heading")] if title else [], *parts, spacing=spacing)
    layout.setContentsMargins(10, 7, 10, 7)
    return framed(layout, "card")


class ScrollingPage(QScrollArea):
    """It keeps the focused field in sight, also when a new row has just made it longer."""

    def __init__(self, content: QLayout) -> None:
        super().__init__()
        self.setWidget(framed(content))
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.verticalScrollBar().rangeChanged.connect(self._show_focus)
        theme.application().focusChanged.connect(self._show_focus)

    def _show_focus(self) -> None:
        if (focused := QApplication.focusWidget()) and self.isAncestorOf(focused):
            self.ensureWidgetVisible(focused, 0, 8)


def notes_edit(text: str) -> QPlainTextEdit:
    edit = QPlainTextEdit(text)
    edit.setAccessibleName("Private notes")
    edit.setPlaceholderText("Never shown to the players")
    edit.setTabChangesFocus(True)
    edit.setMinimumSize(160, 44)
    edit.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return edit


def _tab_stops(layout: QLayout | None, focused: QWidget | None) -> Iterator[QWidget]:
    """Its controls, in the order that they were laid out. The focused one counts in any case."""
    for item in filter(None, map(layout.itemAt, range(layout.count())) if layout else ()):
        if not (widget := item.widget()):
            yield from _tab_stops(item.layout(), focused)
        elif isinstance(widget, QScrollArea) and widget.isVisible():
            yield from _tab_stops(widget.widget().layout(), focused)
        elif widget.isVisible() and widget.isEnabled():
            if widget.layout() and not isinstance(widget, QComboBox):
                yield from _tab_stops(widget.layout(), focused)
            elif widget is focused or widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                yield widget


def tab_to_checked(*radios: QRadioButton) -> None:
    """Qt makes a group one tab stop only once it has had the focus."""
    for radio in radios:
        if not radio.isChecked():
            radio.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
