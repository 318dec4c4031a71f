"""Rolling a poison against its victim, and coating weapons with it."""

from msgspec.structs import replace

from gmtool.dice.pool import Group, checked, notation
from gmtool.model.check import Purpose, Resist, Side
from gmtool.model.creature import Dose, Foe
from gmtool.record import DiceCount
from gmtool.rules.checks.pools import Built
from gmtool.rules.checks.rolling import Plan, RollCommand
from gmtool.rules.creatures.afflictions import poison_called
from gmtool.rules.engine.play import Command, Play, by_id, offered


class RollPoison(RollCommand, frozen=True):
    """Potency against the victim's resisting skill. If secret, so are the poison and its doses."""

    victim: Side
    poison: str
    potency: DiceCount

    def prepare(self, plan: Plan) -> Purpose:
        ruleset = plan.session.ruleset
        poison = poison_called(ruleset, self.poison)
        pool = checked([Group("skill", "Potency", ruleset.die, self.potency)])
        potency = Built(Side(name=f"{poison.name} poison"), pool, notation(pool))
        resistance = replace(self.victim, skill=offered(ruleset, ruleset.poison, "poisons").resisted_with)
        plan.oppose(plan.add(potency, target=self.victim.actor), resistance)
        return Resist(poison.name)

    def commit(self, play: Play) -> None:
        exposures = list(play.session.creature(self.victim.actor).exposures)
        if (dose := Dose(self.poison, self.potency)) in exposures:
            exposures.remove(dose)
            play.set_creature(self.victim.actor, exposures=tuple(exposures))


class CoatWeapon(Command, frozen=True):
    """With no dose, the weapon is wiped clean."""

    owner: str
    item: str
    dose: Dose | None

    def apply(self, play: Play) -> str:
        owner = play.session.creature(self.owner)
        item = by_id(owner.gear, self.item, "item")
        words = f" wipes {item.name} clean"
        if self.dose:
            poison = poison_called(play.ruleset, self.dose.poison)
            words = f" coats {item.name} with {poison.name} poison, potency {self.dose.potency}"
        play.set_item(owner.id, item.id, coating=self.dose)
        return play.log("affliction", owner, words, secret=isinstance(owner, Foe))
