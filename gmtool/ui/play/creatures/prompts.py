"""Small forms for things that are done to creatures."""

from collections.abc import Callable

from PySide6.QtCore import QPoint

from gmtool.dice.amounts import Amount, parse_amount, range_text
from gmtool.model.ability import Dose
from gmtool.model.tracker import HEALTH
from gmtool.record import LARGEST, LARGEST_TALLY, MOST_DICE
from gmtool.rules.creatures.standing import tracker_of
from gmtool.rules.creatures.statuses import Afflict
from gmtool.rules.creatures.trackers import AdjustTracker
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.wording import listed
from gmtool.rules.procedures.poison import USUAL_POTENCY, CoatWeapon
from gmtool.ui.context import Context
from gmtool.ui.widgets.controls import Button, Choice, check_box, line_edit
from gmtool.ui.widgets.popover import Popover
from gmtool.ui.widgets.stepper import Stepper


class _ChangeStepper(Stepper):
    """A sign in front says which way the tracker goes. The buttons change how far."""

    def __init__(self, most: int) -> None:
        super().__init__("Amount", 0, most, 1, caption=False, dice=True)

    @staticmethod
    def _sign_of(text: str) -> int:
        return {"+": 1, "-": -1, "−": -1, "–": -1}.get(text.strip()[:1], 0)

    @property
    def sign(self) -> int:
        return self._sign_of(self.box.text())

    def _read(self, text: str) -> int | Amount:
        if self._sign_of(text) >= 0:
            return parse_amount(text, 0, self._most)
        return -parse_amount(text, -self._most, 0, "a loss")

    def _text_of(self, value: int) -> str:
        return {1: "+", -1: "-", 0: ""}[self.sign] + str(value)

    def _dice_stepped(self, step: int) -> str:
        return super()._dice_stepped(step * (self.sign or 1))


def ask_change(context: Context, creatures: tuple[str, ...], at: QPoint, key: str = HEALTH) -> None:
    """Type an amount: Enter makes the tracker that much worse, unless a sign says which way it goes."""
    tracker = tracker_of(context.ruleset, context.session.creature(creatures[0]), key)
    verbs = {1: "Heal", -1: "Damage"} if key == HEALTH else {1: "Raise", -1: "Lower"}
    usual = tracker.harm(1)
    most = LARGEST_TALLY if tracker.drains and not tracker.out else LARGEST
    amount, secret = _ChangeStepper(most), check_box("Keep it from the players")

    def change(sign: int) -> None:
        if popover.check():
            size = amount.box.value() if sign > 0 else -amount.box.value()
            popover.close()
            context.dispatch(AdjustTracker(creatures, key, size, secret.isChecked()))

    def name_buttons() -> None:
        size = "" if amount.box.fault else f" {range_text(amount.box.value())}"
        popover.accept_button.set_text(verbs[amount.sign or usual] + size)
        other_way.set_text(verbs[-usual] + size)
        other_way.setVisible(not amount.sign)
        if popover.problem.isVisible():
            popover.check()

    title = f"{tracker.name} of {listed(map(context.session.creature, creatures)).text}"
    popover = Popover(context.window, title, verbs[usual], lambda: change(amount.sign or usual))
    other_way = Button("", lambda: change(-usual))
    popover.add("Amount", amount)
    popover.add("", secret)
    popover.add_button(other_way)
    amount.stepped.connect(name_buttons)
    name_buttons()
    popover.open_at(at)
    amount.box.selectAll()


def ask_gift(
    context: Context,
    thing: str,
    takers: list[tuple[str, str]],
    command: Callable[[str, int], Command],
    at: QPoint,
) -> None:
    amount, taker = Stepper("How many", 1, LARGEST_TALLY, 1, caption=False), Choice("To", takers)
    popover = Popover(
        context.window,
        f"Give {thing}",
        "Give",
        lambda: context.dispatch(command(taker.value(), amount.value())),
    )
    popover.add("How many", amount)
    popover.add("To", taker)
    popover.open_at(at)
    amount.box.selectAll()


def poison_choice(context: Context) -> Choice[str]:
    return Choice("Poison", [(poison.label, poison.name) for poison in context.ruleset.poisons])


def ask_coating(context: Context, owner: str, item: str, name: str, at: QPoint) -> None:
    poison, potency = poison_choice(context), Stepper("Potency", 1, MOST_DICE, USUAL_POTENCY, caption=False)

    def coat() -> bool:
        return context.dispatch(CoatWeapon(owner, item, Dose(poison.value(), potency.value())))

    popover = Popover(context.window, f"Coat {name}", "Coat", coat)
    popover.add("With", poison)
    popover.add("Potency", potency)
    popover.open_at(at)


def ask_affliction(context: Context, victim: str, kind: str, at: QPoint) -> None:
    name, secret = line_edit("Name", placeholder=kind.capitalize()), check_box("Keep it from the players")

    def afflict() -> bool:
        return context.dispatch(
            Afflict(victim, kind, name.text().strip() or kind.capitalize(), secret.isChecked())
        )

    title = f"{kind.capitalize()} on {context.session.creature(victim).label}"
    popover = Popover(context.window, title, "Add", afflict)
    popover.add("Name", name)
    popover.add("", secret)
    popover.open_at(at)
