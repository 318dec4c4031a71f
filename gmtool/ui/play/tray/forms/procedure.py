"""The form of any procedure that lists its inputs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from gmtool.model.creature import Foe
from gmtool.phrases.prices import parse_price, price_text
from gmtool.record import MOST_DICE
from gmtool.rules.checks.inputs import DiceNumber, Input, Pick, Price, Roller
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.creatures.foe_values import nameless_side
from gmtool.rules.engine.wording import folded
from gmtool.ui.context import Context
from gmtool.ui.play.tray.forms.form import Form
from gmtool.ui.play.tray.side_editor import FIXED, LOOSE, SideEditor
from gmtool.ui.widgets.amount_box import AmountBox
from gmtool.ui.widgets.controls import Button, Choice, add_item, menu_button
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import label, shortened


class _Control(NamedTuple):
    parts: Sequence[QWidget | SideEditor]
    # To and from the command's fields.
    read: Callable[[], dict[str, Any]]
    load: Callable[[RollCommand], object]
    refresh: Callable[[], object] = lambda: None


def _editor(context: Context, roller: Roller) -> SideEditor:
    return SideEditor(context, roller.label, roller.skill, (LOOSE, FIXED) if roller.stand_ins else ())


class ProcedureForm(Form):
    def __init__(self, context: Context, kind: type[RollCommand]) -> None:
        lines = kind.inputs(context.ruleset)
        leader = next(part for line in lines for part in line if isinstance(part, Roller))
        super().__init__(context, _editor(context, leader))
        self._kind, self._leader = kind, leader
        self._controls: list[_Control] = []
        # What takes over a target from another form, and what is typed first.
        self._aim: Callable[[str], object] = lambda target_id: None
        self._typed: QLineEdit | None = None
        for line in lines:
            parts: list[QWidget | SideEditor | str] = []
            for part in line:
                if isinstance(part, str):
                    parts.append(part)
                else:
                    self._controls.append(self._control(part))
                    parts += self._controls[-1].parts
            self.line(*parts)

    def _control(self, wanted: Input) -> _Control:
        match wanted:
            case Roller():
                return self._roller(wanted)
            case Pick():
                return self._pick(wanted)
            case DiceNumber():
                return self._number(wanted)
            case Price():
                return self._price(wanted)
        switch = Button(wanted.label, self.changed.emit, checkable=True)
        switch.setChecked(True)
        return _Control(
            [switch],
            lambda: {wanted.field: switch.isChecked()},
            lambda command: switch.setChecked(getattr(command, wanted.field)),
        )

    def _from_library(self, take: Callable[[Foe], object]) -> Button:
        """Most dealings happen outside a fight, where no foe is on the table."""

        def pick(foe: Foe) -> None:
            take(foe)
            self.changed.emit()

        def fill(menu: QMenu) -> None:
            for foe in sorted(self.context.session.library, key=lambda foe: folded(foe.name)):
                add_item(menu, shortened(foe.name, 48), partial(pick, foe))
            if menu.isEmpty():
                menu.addAction("The library has no foes").setEnabled(False)

        return menu_button("From library", fill, "Use the numbers of a foe of the library", role="picker")

    def _roller(self, roller: Roller) -> _Control:
        editor = self.lead if roller is self._leader else _editor(self.context, roller)
        focus = Choice(f"{roller.label}: specialization", roller.focuses or [("", "")])
        parts: list[QWidget | SideEditor] = [editor, *[focus] * (len(roller.focuses) > 1)]
        if editor is not self.lead:
            editor.pick(LOOSE)
            parts.append(editor.modifier)
            self._aim = editor.pick
        if roller.stand_ins:
            parts.append(
                self._from_library(
                    lambda foe: editor.load(nameless_side(self.context.ruleset, foe, roller.skill))
                )
            )

        def load(command: RollCommand) -> None:
            side = getattr(command, roller.field)
            editor.load(replace(side, skill=roller.skill))
            focus.choose(side.focus)

        def refresh() -> None:
            editor.focus = focus.value()

        return _Control(parts, lambda: {roller.field: editor.side()}, load, refresh)

    def _pick(self, pick: Pick) -> _Control:
        choice = Choice[tuple[Any, ...]](pick.label, most=40)

        def refresh() -> None:
            choice.set_options(pick.options(self.context.session, self.lead.side().actor))

        def choose(values: tuple[Any, ...]) -> None:
            refresh()
            choice.choose(values)

        def load(command: RollCommand) -> None:
            as_given = tuple(getattr(command, field) for field in pick.fields)
            choose(pick.option_of(command) if pick.option_of else as_given)

        if pick.fields == ("target",):
            self._aim = lambda target_id: choose((target_id,))
        refresh()
        return _Control(
            [choice],
            lambda: dict(zip(pick.fields, choice.value(), strict=True)),
            load,
            refresh,
        )

    def _number(self, number: DiceNumber) -> _Control:
        stepper = Stepper(number.label, 0, MOST_DICE, number.usual)
        parts: list[QWidget] = [stepper]
        if of_foe := number.of_foe:
            parts.append(self._from_library(lambda foe: stepper.set_value(of_foe(foe))))

        def load(command: RollCommand) -> None:
            if (value := getattr(command, number.field)) is not None:
                stepper.set_value(value)

        def refresh() -> None:
            for part in parts:
                part.setVisible(not self._values().get(number.unless))

        return _Control(
            parts, lambda: {} if stepper.isHidden() else {number.field: stepper.value()}, load, refresh
        )

    def _price(self, price: Price) -> _Control:
        box, understood = AmountBox(price.label, parse_price, "100", 110), label(role="muted")
        self._typed = box
        box.textChanged.connect(self.changed)

        def refresh() -> None:
            read = box.text() if box.fault else price_text(box.value())
            understood.setText("" if read == box.text() else f"= {read}")

        def load(command: RollCommand) -> None:
            box.setText(price_text(getattr(command, price.field)))

        return _Control(
            [box, understood], lambda: {} if box.fault else {price.field: box.value()}, load, refresh
        )

    def _values(self) -> dict[str, Any]:
        return {field: value for control in self._controls for field, value in control.read().items()}

    def refresh(self) -> None:
        self.lead.offer_creatures()
        for control in self._controls:
            control.refresh()
        super().refresh()

    def command(self) -> RollCommand:
        return self._kind(**self._values())

    def load(self, command: RollCommand) -> None:
        for control in self._controls:
            control.load(command)

    def open_for(self, creature_id: str) -> None:
        if suggested := self._kind.suggested(self.context.session, creature_id):
            self.load(suggested)
        else:
            self.pick(creature_id)

    def take_keys(self) -> None:
        if self._typed:
            self._typed.setFocus()
            self._typed.selectAll()

    def take_target(self, target_id: str) -> None:
        self._aim(target_id)
