"""A pool that is split between two actions."""

from gmtool.errors import Refusal
from gmtool.record import MOST_DICE
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.procedures.check import RollCheck
from gmtool.rules.procedures.split import RollSplit
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.briefing import short_label
from gmtool.ui.play.tray.forms.form import Form
from gmtool.ui.play.tray.side_editor import LOOSE, SideEditor
from gmtool.ui.widgets.controls import Button, Choice
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import shortened

MOST_SPLIT_GROUPS = 8


class SplitForm(Form):
    def __init__(self, context: Context) -> None:
        super().__init__(context, SideEditor(context, others=(LOOSE,)))
        self.need = self.need_stepper()
        self.need.least = 1
        self.targets = Choice[str]("First target"), Choice[str]("Second target")
        self.shares = [
            Stepper(f"First part, group {at + 1}", 0, MOST_DICE) for at in range(MOST_SPLIT_GROUPS)
        ]
        self.suggest = Button("Suggest", self._suggest, hint="The split with the most passes on average")
        self._first: tuple[int, ...] | None = None
        self._counts: list[int] = []
        for share in self.shares:
            share.stepped.connect(self._take_shares)
        self.line(self.lead, *self.targets)
        self.line("First", *self.shares)
        self.numbers.add(self.suggest)

    def _take_shares(self) -> None:
        self._first = tuple(share.value() for share in self.shares[: len(self._counts)])

    def _suggest(self) -> None:
        self._first = None
        self.changed.emit()

    def load(self, command: RollCommand) -> None:
        if isinstance(command, RollCheck):
            self.lead.load(command.side)
            self.take_target(command.target)
        elif isinstance(command, RollSplit):
            self.lead.load(command.side)
            self.refresh()
            for target, target_id in zip(self.targets, command.targets, strict=True):
                target.choose(target_id)
            self._first = command.first
            self.need.ask_for(command.need)

    def take_target(self, target_id: str) -> None:
        self.refresh()
        for target in self.targets:
            target.choose(target_id)

    def refresh(self) -> None:
        super().refresh()
        for target, part in zip(self.targets, ("first", "second"), strict=True):
            target.set_options(
                [
                    (f"No {part} target", ""),
                    *((f"{part} at {short_label(one, 12)}", one.id) for one in self.others()),
                ]
            )
            target.setVisible(self.context.session.fight is not None)
        try:
            pool, first = self.command().shares(self.context.session)
            if [group.count for group in pool] != self._counts and self._first is not None:
                self._first = None
                pool, first = self.command().shares(self.context.session)
        except Refusal:
            pool, first = (), ()
        self._counts = [group.count for group in pool]
        for at, share in enumerate(self.shares):
            share.setVisible(at < len(pool))
            if at < len(pool):
                share.caption.setText(shortened(pool[at].label, 14))
                share.set_value(first[at])
        self.suggest.setEnabled(self._first is not None)

    def command(self) -> RollSplit:
        one, two = (target.value() if self.context.session.fight else "" for target in self.targets)
        return RollSplit(self.lead.side(), self._first, self.need.need, (one, two))

    def show_plan(self, plan: Plan) -> None:
        self.need.follow(plan.check.rolls[0].need)
