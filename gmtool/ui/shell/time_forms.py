"""The header's forms: a rest, and setting the clock."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint

from gmtool.dice.sources import TypedDice
from gmtool.model.session import Session
from gmtool.record import LARGEST
from gmtool.rules.campaign.game_time import SetClock
from gmtool.rules.campaign.rest import Rest, rest_text
from gmtool.rules.engine.play import Command, Question
from gmtool.rules.engine.running import run
from gmtool.ui.context import Context
from gmtool.ui.widgets.controls import Button, check_box, column
from gmtool.ui.widgets.popover import Popover
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import label, shortened


def _question(session: Session) -> Question | None:
    try:
        run(session, Rest(), TypedDice())
    except Question as question:
        return question
    return None


class RestPopover(Popover):
    """If the rest has a question, its answers are the buttons, so that it still takes two inputs."""

    def __init__(self, context: Context) -> None:
        session, question = context.session, _question(context.session)
        (verb, usual), *others = question.choices if question else [("Rest", Rest())]
        super().__init__(context.window, "Rest", verb, partial(self._rest, usual))
        self._context = context
        words = f"{rest_text(session)}."
        self.setFixedWidth(330)
        self.form.addRow(label(words, wrap=True))
        self.resting = {one.id: check_box(shortened(one.name), True) for one in session.present}
        if len(self.resting) > 1:
            self.add("Who", column(*self.resting.values(), spacing=4))
        if question:
            self.form.addRow(label(str(question), "warning", wrap=True))
        for text, command in others:
            self.add_button(Button(text, partial(self._rest, command), once=True))
        for box in self.resting.values():
            box.toggled.connect(self._allow)
        self.accept_button.setAccessibleDescription(f"{words} {question or ''}".strip())
        self.accept_button.setFocus()

    def _ticked(self) -> tuple[str, ...]:
        return tuple(one for one, box in self.resting.items() if box.isChecked())

    def _allow(self) -> None:
        buttons: list[Button] = list(self.findChildren(Button))
        for button in buttons:
            button.setEnabled(bool(self._ticked()))

    def _rest(self, command: Command) -> bool:
        if not self.accept_button.isEnabled():
            return False
        ticked = self._ticked()
        self.close()
        return self._context.dispatch(replace(command, creatures=ticked * (len(ticked) < len(self.resting))))


def ask_clock(context: Context, at: QPoint) -> None:
    ruleset, clock = context.ruleset, context.session.clock
    most = {"day": LARGEST, "shift": ruleset.shifts_per_day, "stretch": LARGEST}
    boxes = {
        unit: Stepper(unit.title(), 1, most[unit], getattr(clock, unit), caption=False)
        for unit in most
        if unit in ruleset.time_units
    }

    def set_clock() -> bool:
        return context.dispatch(SetClock(**{unit: box.value() for unit, box in boxes.items()}))

    popover = Popover(context.window, "Set the clock", "Set", set_clock)
    for unit, box in boxes.items():
        popover.add(unit.title(), box)
    popover.form.addRow(label("No time passes, so nothing ends.", "muted"))
    popover.open_at(at)
    boxes["day"].box.selectAll()
