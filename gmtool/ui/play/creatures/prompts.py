"""Small forms for things that are done to creatures."""

from PySide6.QtCore import QPoint

from gmtool.dice.amounts import Amount, parse_amount, range_text
from gmtool.model.creature import HEALTH, Dose
from gmtool.record import LARGEST, MOST_DICE
from gmtool.rules.creatures.afflictions import Afflict
from gmtool.rules.creatures.trackers import AdjustTracker
from gmtool.rules.engine.wording import listed
from gmtool.rules.procedures.poison import CoatWeapon
from gmtool.ui.context import Context
from gmtool.ui.widgets.controls import Button, Choice, check_box, line_edit
from gmtool.ui.widgets.popover import Popover
from gmtool.ui.widgets.stepper import Stepper

USUAL_POTENCY = 4


class _HealthStepper(Stepper):
    """A sign in front says which way the health goes. The buttons change how far."""

    def __init__(self) -> None:
        super().__init__("Amount", 0, LARGEST, 1, caption=False, dice=True)

    @staticmethod
    def _sign_of(text: str) -> int:
        return {"+": 1, "-": -1, "−": -1, "–": -1}.get(text.strip()[:1], 0)

    @property
    def sign(self) -> int:
        return self._sign_of(self.box.text())

    def _read(self, text: str) -> int | Amount:
        if self._sign_of(text) >= 0:
            return parse_amount(text, 0)
        return -parse_amount(text, -LARGEST, 0, "a loss")

    def _text_of(self, value: int) -> str:
        return {1: "+", -1: "-", 0: ""}[self.sign] + str(value)

    def _dice_stepped(self, step: int) -> str:
        return super()._dice_stepped(step * (self.sign or 1))


def ask_health(context: Context, creatures: tuple[str, ...], at: QPoint) -> None:
    """Type an amount: Enter deals it as damage, or heals if it starts with a plus."""
    amount, secret = _HealthStepper(), check_box("Keep it from the players")

    def change(sign: int) -> None:
        if popover.check():
            size = amount.box.value() if sign > 0 else -amount.box.value()
            popover.close()
            context.dispatch(AdjustTracker(creatures, HEALTH, size, secret.isChecked()))

    def name_buttons() -> None:
        size = "" if amount.box.fault else f" {range_text(amount.box.value())}"
        popover.accept_button.set_text(("Heal" if amount.sign > 0 else "Damage") + size)
        heal.set_text(f"Heal{size}")
        heal.setVisible(not amount.sign)
        if popover.problem.isVisible():
            popover.check()

    title = f"{context.ruleset.health_name} of {listed(map(context.session.creature, creatures)).text}"
    popover = Popover(context.window, title, "Damage", lambda: change(amount.sign or -1))
    heal = Button("Heal", lambda: change(1))
    popover.add("Amount", amount)
    popover.add("", secret)
    popover.add_button(heal)
    amount.stepped.connect(name_buttons)
    name_buttons()
    popover.open_at(at)
    amount.box.selectAll()


def poison_choice(context: Context) -> Choice[str]:
    return Choice("Poison", [(f"{poison.name} poison", poison.name) for poison in context.ruleset.poisons])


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
