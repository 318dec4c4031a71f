"""The fields of one ability, talent, item or counter, and the controls that they share."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from gmtool.dice.amounts import Amount
from gmtool.model.ability import Ability
from gmtool.model.creature import Item
from gmtool.model.status import Status
from gmtool.record import LARGEST
from gmtool.rules.creatures.counters import CounterState
from gmtool.rules.engine.edits import with_edits
from gmtool.rules.engine.wording import single_spaced
from gmtool.ui.prepare.sheet_parts.rows import ignore_wheel
from gmtool.ui.widgets.controls import STRETCH, Choice, line_edit, row
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import label

Thing = TypeVar("Thing", Ability, Status, Item, CounterState)
T = TypeVar("T")
CAPTION_WIDTH = 74


def choice_of(name: str, options: Iterable[tuple[str, T]], value: T, text: str = "") -> Choice[T]:
    """A value that the game does not list, from an imported sheet, is offered too."""
    options = list(options)
    listed = any(value == known for _, known in options)
    choice = Choice(name, options if listed else [*options, (text or str(value), value)], most=30)
    choice.choose(value)
    return choice


def number(name: str, value: int, least: int = 0, most: int = LARGEST, zero: str = "0") -> Stepper:
    stepper = Stepper(name, least, most, value, caption=False)
    stepper.zero = zero
    stepper.set_value(value)
    return stepper


def amount(name: str, value: int | Amount) -> Stepper:
    stepper = Stepper(name, 0, LARGEST, caption=False, dice=True)
    stepper.box.setText(str(value))
    return stepper


def amount_in(stepper: Stepper) -> int | Amount:
    return stepper.value() if stepper.box.fault else stepper.box.value()


def text_edit(name: str, text: str) -> QPlainTextEdit:
    edit = QPlainTextEdit(text)
    edit.setAccessibleName(name)
    edit.setPlaceholderText("What it does, in your words. It is on the printed sheet.")
    edit.setTabChangesFocus(True)
    edit.setFixedHeight(52)
    return edit


class NameBox(QComboBox):
    """A name that is typed, or picked from those that there are by the time that it is shown."""

    def __init__(self, name: str, text: str, placeholder: str, offers: Callable[[], Iterable[str]]) -> None:
        super().__init__()
        self._offers = offers
        self.setAccessibleName(name)
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        # Completing "Man" to "Mana" would get in the way of a new name.
        self.setCompleter(None)  # type: ignore[arg-type]
        self.setFixedWidth(138)
        self.setEditText(text)
        if edit := self.lineEdit():
            edit.setPlaceholderText(placeholder)
            edit.setAccessibleName(name)

    def showEvent(self, event: QShowEvent) -> None:
        text = self.currentText()
        self.blockSignals(True)
        self.clear()
        self.addItems(list(dict.fromkeys(filter(None, self._offers()))))
        self.setCurrentIndex(-1)
        self.setEditText(text)
        self.blockSignals(False)
        super().showEvent(event)

    def value(self) -> str:
        return single_spaced(self.currentText())


class Fields(QWidget):
    """Lines of controls, each after its caption. `edited` tells of a change in any of them."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.form = QFormLayout(self)
        self.form.setContentsMargins(0, 0, 0, 0)
        self.form.setSpacing(6)
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)

    def watched(self, part: QWidget | str) -> QWidget:
        """A text becomes a caption."""
        if isinstance(part, str):
            return label(part, "muted")
        if isinstance(part, Stepper):
            part.box.textChanged.connect(self.edited)
            ignore_wheel(part.box)
        elif isinstance(part, QComboBox):
            part.currentTextChanged.connect(self.edited)
            ignore_wheel(part)
        elif isinstance(part, QLineEdit | QPlainTextEdit):
            part.textChanged.connect(self.edited)
        elif isinstance(part, QCheckBox):
            part.toggled.connect(self.edited)
        return part

    def line(self, caption: str, *parts: QWidget | str) -> QBoxLayout:
        fills = isinstance(parts[0], QLineEdit | QPlainTextEdit)
        layout = row(*map(self.watched, parts), *[STRETCH] * (not fills), spacing=8)
        title = label(caption, "muted")
        title.setFixedSize(CAPTION_WIDTH, 28)
        layout.addStrut(28)
        self.form.addRow(title, layout)
        return layout

    def extend(self, line: QBoxLayout, *parts: QWidget | str) -> None:
        for part in parts:
            # Ahead of the stretch and the strut.
            line.insertWidget(line.count() - 2, self.watched(part))

    def include(self, fields: "Fields") -> None:
        self.form.addRow(fields)
        fields.edited.connect(self.edited)


class Editor(Fields, Generic[Thing]):
    def __init__(self, thing: Thing, what: str) -> None:
        super().__init__()
        self.thing: Thing = thing
        self._first: Thing = thing
        self.name = line_edit(f"{what} name", thing.name)
        self.name.setCursorPosition(0)

    def shown(self) -> Thing:
        """What the controls say."""
        raise NotImplementedError

    def begin(self) -> None:
        """Call it once the controls hold their first values."""
        self._first = self.shown()

    def read(self) -> Thing:
        """With only what was edited changed."""
        return with_edits(self._first, self.shown(), self.thing)
