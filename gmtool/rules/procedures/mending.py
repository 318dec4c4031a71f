"""Mending damaged gear."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Mend, Purpose, Side
from gmtool.model.creature import Character
from gmtool.model.session import Session
from gmtool.rules.checks.rolling import Plan, RollCommand
from gmtool.rules.creatures.trackers import BROKEN_RULE
from gmtool.rules.engine.play import by_id, offered


def best_mender(session: Session, skill: str) -> Character | None:
    """Of the party, by rank and then by attribute."""
    attributes = session.ruleset.skill(skill).attributes

    def ability(one: Character) -> tuple[int, int]:
        return one.training(skill).rank, max(one.attributes.get(name, 0) for name in attributes)

    return max(session.party, key=ability, default=None)


class RollMending(RollCommand, frozen=True):
    """Without a focus, the item's material picks the craft, or else the mender's own training."""

    mender: Side
    owner: str
    item: str
    has_tools: bool = True

    def prepare(self, plan: Plan) -> Purpose:
        session, ruleset = plan.session, plan.session.ruleset
        mending = offered(ruleset, ruleset.mending, "mending")
        item = by_id(session.creature(self.owner).gear, self.item, "item")
        if item.broken:
            raise Refusal(f"{BROKEN_RULE}: {item.name} cannot be mended.")
        if not item.damaged:
            raise Refusal(f"Mending stops at the original bonus, and {item.name} is not damaged.")
        crafts = [material.specialization for material in mending.materials]
        fitting = [
            material.specialization for material in mending.materials if material.name == item.material
        ]
        known = session.creature(self.mender.actor).training(mending.skill).specializations
        candidates = fitting or [craft for craft in crafts if craft in known] or crafts
        craft = self.mender.focus or next(iter(candidates), "")
        if craft not in (fitting or crafts):
            plan.warnings.append(f"Mending: {item.name} calls for {' or '.join(fitting or crafts)}.")
        if not self.has_tools:
            plan.warnings.append("Mending needs tools.")
        built = plan.build(replace(self.mender, skill=mending.skill, focus=craft))
        plan.act(built)
        plan.add(built, 1, self.owner)
        plan.check = replace(plan.check, show_need=True)
        return Mend(item.id)
