"""A short list of things to fill in, to which rows are added and from which they are removed."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from gmtool.ui.prepare.sheet_parts.pips_and_chips import Caption
from gmtool.ui.widgets.controls import STRETCH, Button, column, row
from gmtool.ui.widgets.text import label

_REMOVE_WIDTH = 28


class _WheelGuard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Wheel:
            return False
        event.ignore()
        return True


def ignore_wheel(field: QWidget) -> None:
    """Scrolling past a field must not change it."""
    field.installEventFilter(_WheelGuard(field))
    if field.focusPolicy() == Qt.FocusPolicy.WheelFocus:
        field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)


class RemovableRow(QWidget):
    # One for each column.
    fields: Sequence[QWidget]


R = TypeVar("R", bound=RemovableRow)


class RowList(QFrame, Generic[R]):
    """`columns` are the captions and widths of all but the first column, which takes the spare room."""

    rows_changed = Signal()

    def __init__(
        self,
        title: str,
        thing: str,
        columns: Sequence[tuple[str, int]],
        rows: Iterable[R],
        blank: Callable[[], R],
    ) -> None:
        super().__init__()
        self.rows: list[R] = []
        self._thing, self._widths = thing, [width for _, width in columns]
        self._captions = [Caption(text, width) for text, width in columns]
        self._list = column(spacing=3)
        self.add_button = Button(
            f"Add {thing}", lambda: self.add(blank()).fields[0].setFocus(), icon="plus", once=True
        )
        heading = row(label(title, "heading"), STRETCH, *self._captions)
        heading.addSpacing(_REMOVE_WIDTH + heading.spacing())
        layout = column(heading, self._list, row(self.add_button, STRETCH), STRETCH, spacing=3)
        layout.setContentsMargins(10, 7, 10, 7)
        self.setLayout(layout)
        self.setObjectName("card")
        self._show_captions()
        for one in rows:
            self.add(one)

    def add(self, new: R) -> R:
        remove = Button("", lambda: self._remove(new), "quiet", f"Remove {self._thing}", "x", once=True)
        line = row(*new.fields, remove)
        line.setStretch(0, 1)
        new.setLayout(line)
        self._list.addWidget(new)
        new.show()
        self.rows.append(new)
        for field, width in zip(new.fields[1:], self._widths, strict=True):
            field.setFixedWidth(width)
        for field in new.fields:
            ignore_wheel(field.focusProxy() or field)
        self._show_captions()
        self.rows_changed.emit()
        return new

    def _remove(self, old: R) -> None:
        self.add_button.setFocus()
        self.rows.remove(old)
        old.hide()
        old.deleteLater()
        self._show_captions()
        self.rows_changed.emit()

    def _show_captions(self) -> None:
        for caption in self._captions:
            caption.setVisible(bool(self.rows))
