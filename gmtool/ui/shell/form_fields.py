"""Any control of a form, as a text that can be read, watched and put back."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QWidget,
)

from gmtool.ui.widgets.amount_box import AmountBox


class FormField(NamedTuple):
    widget: QWidget
    read: Callable[[], str]
    # As the GM would, so that the form follows.
    write: Callable[[str], object]
    changed: SignalInstance
    is_text: bool = False

    @property
    def name(self) -> str:
        own = self.widget.text() if isinstance(self.widget, QAbstractButton) else ""
        return self.widget.accessibleName() or own


def _pick(choice: QComboBox, text: str) -> None:
    if (at := choice.findText(text)) >= 0:
        choice.setCurrentIndex(at)
        choice.activated.emit(at)


def _field(one: QWidget) -> FormField | None:
    """A search, which is known by its button for clearing, is none."""
    match one:
        case QLineEdit() if not (one.isReadOnly() or one.isClearButtonEnabled()):
            is_number = isinstance(one, AmountBox) or isinstance(one.parent(), QAbstractSpinBox)
            return FormField(one, one.text, one.setText, one.textChanged, not is_number)
        case QPlainTextEdit() if not one.isReadOnly():
            return FormField(one, one.toPlainText, one.setPlainText, one.textChanged, True)
        case QAbstractButton() if one.isCheckable():
            return FormField(one, lambda: str(one.isChecked()), lambda _: one.click(), one.clicked)
        case QComboBox() if not one.isEditable():
            return FormField(one, one.currentText, lambda text: _pick(one, text), one.activated)
        case QAbstractSlider() if not isinstance(one, QScrollBar):
            return FormField(
                one, lambda: str(one.value()), lambda text: one.setValue(int(text)), one.valueChanged
            )
    return None


def fields_of(form: QWidget) -> list[FormField]:
    widgets: list[QWidget] = list(form.findChildren(QWidget))
    return [field for one in widgets if one.window() is form and (field := _field(one))]
