"""A small form beside what was clicked. Enter accepts it; Escape or a click elsewhere closes it."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFormLayout, QFrame, QLayout, QPlainTextEdit, QWidget

from gmtool.ui.widgets.amount_box import first_fault
from gmtool.ui.widgets.announce import announce
from gmtool.ui.widgets.controls import ENTER_KEYS, STRETCH, Button, column, line_edit, point_below, row
from gmtool.ui.widgets.text import label, shortened


class Popup(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setObjectName("popover")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def open_at(self, point: QPoint | None = None) -> None:
        """Below its parent by default, and always on its parent's display."""
        anchor = self.parentWidget()
        assert anchor is not None
        point = point_below(anchor) if point is None else point
        self.adjustSize()
        room = anchor.screen().availableGeometry()
        self.move(
            max(room.left(), min(point.x(), room.right() - self.width())),
            max(room.top(), min(point.y() + 4, room.bottom() - self.height())),
        )
        self.show()


class Popover(Popup):
    """It stays open if `on_accept` returns False, so that a refusal loses nothing that was typed."""

    # What was typed in it is wanted no more. A stray click that closes it is no such sign.
    finished = Signal()

    def __init__(self, parent: QWidget, title: str, verb: str, on_accept: Callable[[], object]) -> None:
        super().__init__(parent)
        self._on_accept = on_accept
        self.form = QFormLayout()
        self.form.setSpacing(8)
        self.accept_button = Button(verb, self.accept, "primary", once=True)
        self.setAccessibleName(title)
        heading = label(shortened(title, 48), "strong")
        self._buttons = row(STRETCH, self.accept_button)
        self.problem = label(role="bad", wrap=True)
        self.setLayout(column(heading, self.form, self.problem, self._buttons, spacing=10, margin=12))
        self.problem.hide()
        self.setMinimumWidth(250)

    def add(self, caption: str, field: QWidget | QLayout) -> None:
        self.form.addRow(label(caption, "muted"), field)
        if self.form.rowCount() == 1 and isinstance(field, QWidget):
            field.setFocus()

    def add_button(self, button: Button) -> None:
        """Across from the one that accepts."""
        self._buttons.insertWidget(0, button)
        button.clicked.connect(self._finish_if_closed)

    def _finish_if_closed(self) -> None:
        if not self.isVisible():
            self.finished.emit()

    def show_problem(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self.adjustSize()

    def check(self) -> bool:
        """Whether its numbers can be used. If not, it says why."""
        self.show_problem(fault := first_fault(self))
        announce(self, fault)
        return not fault

    def accept(self) -> None:
        if self.check() and self._on_accept() is not False:
            self.finished.emit()
            self.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.accept()
            return
        # Whole paragraphs are too much to lose to one key.
        if event.matches(QKeySequence.StandardKey.Cancel) and not self.findChild(QPlainTextEdit):
            self.finished.emit()
        super().keyPressEvent(event)


def ask_text(
    parent: QWidget,
    title: str,
    caption: str,
    on_text: Callable[[str], object],
    text: str = "",
    placeholder: str = "",
    at: QPoint | None = None,
) -> None:
    edit = line_edit(caption, text, placeholder)
    edit.selectAll()
    popover = Popover(parent, title, "OK", lambda: on_text(edit.text()))
    popover.add(caption, edit)
    popover.open_at(at)
