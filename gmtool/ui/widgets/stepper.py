"""A number or a sum between a minus and a plus."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QLayout

from gmtool.dice.amounts import Amount, parse_amount, range_text
from gmtool.ui.widgets.amount_box import AmountBox
from gmtool.ui.widgets.controls import Button, row
from gmtool.ui.widgets.text import label


class Stepper(QFrame):
    """`stepped` comes from the user only, at each edit. With `dice`, ask `box` for the value."""

    stepped = Signal(int)

    def __init__(
        self, name: str, least: int, most: int, value: int = 0, caption: bool = True, dice: bool = False
    ) -> None:
        super().__init__()
        self.setObjectName("stepper")
        self.least, self._most, self._dice = least, most, dice
        self._value = self._within(value)
        # What stands for 0, if not the digit.
        self.zero = "0"
        self.box = AmountBox(name, self._read, str(self._value), 32 if most < 1000 else 44)
        self.box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.box.textChanged.connect(self._follow_text)
        self.box.step_wanted.connect(self._step)
        self.less = Button("", lambda: self._step(-1), "quiet", f"{name} down", "minus")
        self.more = Button("", lambda: self._step(1), "quiet", f"{name} up", "plus")
        for button in (self.less, self.more):
            button.setFixedWidth(22)
            button.setIconSize(QSize(12, 12))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.caption, self.result = label(name), label(role="muted")
        layout = row(*[self.caption] * caption, self.less, self.box, self.result, self.more, spacing=0)
        layout.setContentsMargins(9 * caption, 0, 0, 0)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.setFocusProxy(self.box)
        self.result.hide()

    def _within(self, value: int) -> int:
        return max(self.least, min(self._most, value))

    def _read(self, text: str) -> int | Amount:
        text = "0" if text == self.zero else text
        return parse_amount(text, self.least, self._most, "a number", self._dice)

    def _follow_text(self, text: str) -> None:
        amount = self._value if self.box.fault else self.box.value()
        if isinstance(amount, int):
            self._value = amount
        is_plain = self.box.fault or text == self.zero or text.strip(" +-−").isdecimal()
        self.result.setText("" if is_plain else f" = {range_text(amount)}")
        self.result.setVisible(not is_plain)
        self.stepped.emit(self._value)

    def _text_of(self, value: int) -> str:
        return str(value) if value else self.zero

    def _step(self, step: int) -> None:
        if self.box.fault or isinstance(self.box.value(), int):
            self.box.setText(self._text_of(self._within(self._value + step)))
        else:
            self.box.setText(self._dice_stepped(step))

    def _dice_stepped(self, step: int) -> str:
        return f"{self.box.text()}{step:+d}"

    def value(self) -> int:
        """The last number that the box held. A form asks `first_fault` before it is used."""
        return self._value

    def set_value(self, value: int) -> None:
        """It leaves alone a text that was typed, unless the value is another."""
        value = self._within(value)
        if value != self._value or not self.box.isModified():
            self.blockSignals(True)
            self.box.setText(self._text_of(value))
            self.blockSignals(False)
