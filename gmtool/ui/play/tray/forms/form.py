"""What all of the tray's forms share."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QMenu, QSizePolicy, QWidget

from gmtool.errors import Refusal
from gmtool.model.creature import Creature
from gmtool.record import MOST_DICE
from gmtool.rules.checks.effects import UseAbility
from gmtool.rules.checks.inputs import others
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.rolling import RollCommand
from gmtool.ui.context import Context
from gmtool.ui.play.tray.side_editor import SideEditor
from gmtool.ui.widgets.amount_box import first_fault
from gmtool.ui.widgets.controls import STRETCH, Button, Choice, column, framed, menu_button, row
from gmtool.ui.widgets.flow import Flow
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import label

TrayCommand = RollCommand | UseAbility
# With less room beside the odds, the header is so short that a target needs what a caption can spare.
_ROOM_FOR_WORDS = 450


def more_button(context: Context) -> Button:
    def fill(menu: QMenu) -> None:
        menu.addActions([one.action for one in context.actions if one.key.startswith("tray.")])

    return menu_button("More", fill, "Other procedures", role="picker")


class NeedStepper(Stepper):
    """Shows the need that the rules give, until the GM sets another. Below 1 there is none."""

    def __init__(self, name: str) -> None:
        super().__init__(name, 0, MOST_DICE, 1)
        self._chosen: int | None = None
        self.zero = "–"
        self.stepped.connect(self._choose)

    def _choose(self, value: int) -> None:
        self._chosen, self.zero = value, "–"

    def ask_for(self, need: int | None, open_ended: bool = False) -> None:
        self._chosen = 0 if open_ended else need
        if self._chosen is not None:
            self.zero = "–"
            self.set_value(self._chosen)

    def forget(self) -> None:
        self._chosen = None

    @property
    def need(self) -> int | None:
        return self._chosen or None

    @property
    def open_ended(self) -> bool:
        return self._chosen == 0

    def follow(self, need: int | None) -> None:
        if self._chosen is None:
            self.zero = "0" if need == 0 else "–"
            self.set_value(need or 0)


class Form(QWidget):
    changed = Signal()

    def __init__(self, context: Context, lead: SideEditor) -> None:
        super().__init__()
        self.context, self.lead = context, lead
        self._editors: list[SideEditor] = []
        self.lines = column(spacing=6)
        self.lines.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(self.lines)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        # The tray makes this the last line.
        self.numbers = Flow(lead.modifier)
        self._steppers: list[Stepper] = [lead.modifier]
        # And it puts this into its header.
        self.head_line = row(STRETCH, spacing=4)
        self.head = framed(self.head_line)
        self._is_raised = False

    def place_numbers(self, is_raised: bool, odds_line: QBoxLayout, room: int) -> None:
        """A low tray saves their line: the steppers go into the header, and the rest beside the odds."""
        self.lead.modifier.caption.setText("Mod" if is_raised and room < _ROOM_FOR_WORDS else "Modifier")
        if is_raised != self._is_raised:
            self._is_raised = is_raised
            for stepper in self._steppers if is_raised else reversed(self._steppers):
                (self.head_line.addWidget if is_raised else self.numbers.add_first)(stepper)
        width = self.numbers.one_line()
        beside = width < room
        if beside and self.numbers.parentWidget() is self:
            odds_line.insertWidget(1, self.numbers)
        elif not beside and self.numbers.parentWidget() is not self:
            self.lines.addWidget(self.numbers)
        self.numbers.keep_width(width if beside else None)

    def follow(self, editor: SideEditor) -> None:
        self._editors.append(editor)
        editor.changed.connect(self.changed)

    def line(self, *parts: QWidget | SideEditor | str) -> None:
        """Add a line of controls. Each of them makes the form report a change."""
        flow = Flow()
        for part in parts:
            if isinstance(part, SideEditor):
                self.follow(part)
                for widget in part.widgets:
                    flow.add(widget)
                continue
            if isinstance(part, Choice):
                part.picked.connect(self.changed)
            elif isinstance(part, Stepper):
                part.stepped.connect(self.changed)
            flow.add(label(part, "muted") if isinstance(part, str) else part)
        self.lines.addWidget(flow)

    def need_stepper(self) -> NeedStepper:
        stepper = NeedStepper(self.context.ruleset.need_name)
        self.lead.restarted.connect(stepper.forget)
        stepper.stepped.connect(self.changed)
        self.numbers.add(stepper)
        self._steppers.append(stepper)
        return stepper

    def others(self) -> list[Creature]:
        return others(self.context.session, self.lead.side().actor)

    def refresh(self) -> None:
        """Bring the controls in line with the session and with each other."""
        for editor in self._editors:
            editor.refresh()

    def command(self) -> TrayCommand:
        raise NotImplementedError

    def checked_command(self) -> TrayCommand:
        if fault := first_fault(self) or first_fault(self.head) or first_fault(self.numbers):
            raise Refusal(fault)
        if not self.lead.who.count():
            raise Refusal("Add a character first.")
        return self.command()

    def show_plan(self, plan: Plan) -> None:
        """Show what the rules filled in."""

    def load(self, command: RollCommand) -> None:
        """Take over what was chosen elsewhere."""

    def open_for(self, creature_id: str) -> None:
        """The GM has turned to this form, with this creature picked."""
        self.pick(creature_id)

    def take_keys(self) -> None:
        """The GM has opened it by hand, and may want to type."""

    def aimed_at(self) -> str:
        """The target that comes along into the next form."""
        return ""

    def take_target(self, target_id: str) -> None:
        pass

    def pick(self, creature_id: str) -> None:
        self.lead.pick(creature_id)
