"""Putting on a disguise, and seeing through one."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Masquerade, Observe, Purpose, Side
from gmtool.rules.checks.rolling import Plan, RollCommand
from gmtool.rules.engine.play import offered


class RollDisguise(RollCommand, frozen=True):
    """The need is that of the highest of `tiers`; with none, that of the lowest tier."""

    wearer: Side
    tiers: tuple[str, ...] = ()

    def prepare(self, plan: Plan) -> Purpose:
        ruleset = plan.session.ruleset
        rules = offered(ruleset, ruleset.disguise, "disguises")
        known = {tier.name: tier for tier in rules.tiers}
        for name in self.tiers:
            offered(ruleset, known.get(name), f"disguise tier called {name}")
        tier = max((known[name] for name in self.tiers), key=lambda tier: tier.need, default=rules.tiers[0])
        built = plan.build(replace(self.wearer, skill=rules.skill, focus=rules.specialization))
        plan.act(built)
        plan.add(built, tier.need)
        return Masquerade(tier.name)


class RollObserver(RollCommand, frozen=True):
    """The observer may be a creature, loose dice or a fixed value, and wins ties."""

    observer: Side
    wearer: str

    def prepare(self, plan: Plan) -> Purpose:
        session, ruleset = plan.session, plan.session.ruleset
        rules = offered(ruleset, ruleset.disguise, "disguises")
        wearer = session.creature(self.wearer)
        if wearer.disguise is None:
            raise Refusal(f"{wearer.label} wears no disguise.")
        if wearer.disguise.proven:
            raise Refusal(f"Disguise: once it has won nobody checks again, and that of {wearer.label} has.")
        if session.fight:
            places = [session.fight.combatant(one) for one in (self.observer.actor, wearer.id)]
            if len({place.zone for place in places if place}) > 1:
                plan.warnings.append("Disguise: only an observer in the same zone may check.")
        observer = replace(self.observer, skill=rules.seen_with, name=self.observer.name or "An observer")
        kept = Side(fixed=wearer.disguise.successes, name="The disguise")
        plan.oppose(plan.add(plan.build(observer), target=wearer.id), kept)
        return Observe()
