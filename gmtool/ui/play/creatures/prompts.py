"""Small forms for things that are done to creatures."""

from PySide6.QtCore import QPoint

from gmtool.model.creature import HEALTH, Dose
from gmtool.record import LARGEST, MOST_DICE
from gmtool.rules.creatures.afflictions import Afflict
from gmtool.rules.creatures.trackers import AdjustTracker
from gmtool.rules.engine.wording import listed
from gmtool.rules.procedures.poison import CoatWeapon
from gmtool.ui.context import Context
from gmtool.ui.widgets.controls import Button, Choice, Stepper, check_box, line_edit
from gmtool.ui.widgets.popover import Popover

USUAL_POTENCY = 4


def ask_health(context: Context, creatures: tuple[str, ...], at: QPoint) -> None:
    """Type a number: Enter deals it as damage."""
    amount, secret = Stepper("Amount", 0, LARGEST, 1, caption=False), check_box("Keep it from the players")

    def change(sign: int) -> None:
        context.dispatch(AdjustTracker(creatures, HEALTH, sign * amount.value(), secret.isChecked()))
        popover.close()

    who = listed(map(context.session.creature, creatures)).text
    popover = Popover(context.window, f"{context.ruleset.health_name} of {who}", "Damage", lambda: change(-1))
    popover.add("Amount", amount)
    popover.add("", secret)
    popover.add_button(Button("Heal", lambda: change(1)))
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
