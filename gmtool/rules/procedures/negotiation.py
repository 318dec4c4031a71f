"""Haggling and cons."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Con, Haggle, Purpose, Side
from gmtool.model.creature import Foe
from gmtool.record import Count
from gmtool.rules.checks.rolling import Plan, RollCommand
from gmtool.rules.creatures.foe_values import resistance_of
from gmtool.rules.engine.play import offered

HIGHEST_PRICE = 1e12


class RollHaggle(RollCommand, frozen=True):
    buyer: Side
    seller: Side
    price: Annotated[float, Meta(ge=0, le=HIGHEST_PRICE)]

    def prepare(self, plan: Plan) -> Purpose:
        ruleset = plan.session.ruleset
        skill = offered(ruleset, ruleset.negotiation, "haggling").skill
        built = plan.build(replace(self.buyer, skill=skill))
        plan.act(built)
        if any(character.id == self.seller.actor for character in plan.session.characters):
            plan.warnings.append(
                "Against another player character the roll only shows how strong the argument is."
            )
        seller = replace(self.seller, skill=skill, name=self.seller.name or "The seller")
        plan.oppose(plan.add(built, target=seller.actor), seller)
        return Haggle(float(self.price))


class RollCon(RollCommand, frozen=True):
    """Against a foe's resisting attribute, or `resistance` for someone with no sheet."""

    trickster: Side
    target: str = ""
    resistance: Count | None = None

    def prepare(self, plan: Plan) -> Purpose:
        ruleset = plan.session.ruleset
        rules = offered(ruleset, ruleset.negotiation, "cons")
        target = plan.session.creature(self.target) if self.target else None
        need = self.resistance
        if target is None and need is None:
            raise Refusal(
                f"A con is rolled against {rules.resisted_by}: choose a target or give that number."
            )
        if isinstance(target, Foe) and need is None:
            need = resistance_of(target, rules.resisted_by)
            plan.note(f"{ruleset.need_name} {need} from the {rules.resisted_by} of {target.label}")
        elif target is not None and not isinstance(target, Foe):
            need = None
        built = plan.build(replace(self.trickster, skill=rules.skill))
        plan.act(built)
        plan.add(built, need, self.target)
        return Con()
