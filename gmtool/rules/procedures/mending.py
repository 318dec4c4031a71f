"""Mending damaged gear."""

from typing import Self

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Check, Roll, Side
from gmtool.model.creature import Character
from gmtool.model.procedure_tables import Mending
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.rules.checks.inputs import Inputs, Pick, Roller, Switch
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.creatures.beliefs import BONUS_OF, believed_level
from gmtool.rules.creatures.items import BROKEN_RULE, adjust_bonus
from gmtool.rules.engine.faults import Faults, unknown_skills, unknown_specializations, used_twice
from gmtool.rules.engine.lines import DICE, Phrase, TypedLine
from gmtool.rules.engine.play import Command, Play, offered
from gmtool.rules.engine.records import by_id
from gmtool.rules.engine.wording import Private, Sentence
from gmtool.rules.procedures.procedure import Figures, Procedure


def _rules(ruleset: Ruleset) -> Mending:
    return offered(ruleset, ruleset.mending, "mending")


def best_mender(session: Session, skill: str) -> Character | None:
    """Of the party, by rank and then by attribute."""
    attributes = session.ruleset.skill(skill).attributes

    def ability(one: Character) -> tuple[int, int]:
        return one.training(skill).rank, max(one.attributes.get(name, 0) for name in attributes)

    return max(session.present, key=ability, default=None)


def _damaged(session: Session, _: str) -> list[tuple[str, tuple[str, str]]]:
    items = ((owner, item) for owner in session.creatures for item in owner.gear if item.damaged)
    options = [
        (f"{item.name} ({item.bonus} of {item.max_bonus}), {owner.label}", (owner.id, item.id))
        for owner, item in items
    ]
    return options or [("Nothing", ("", ""))]


class RollMending(RollCommand, frozen=True):
    """Without a focus, the item's material picks the craft, or else the mender's own training."""

    name = "Mend"

    mender: Side
    owner: str
    item: str
    has_tools: bool = True

    @classmethod
    def inputs(cls, ruleset: Ruleset) -> Inputs:
        rules = _rules(ruleset)
        crafts = dict.fromkeys(material.specialization for material in rules.materials)
        mender = Roller(
            "mender", "Mender", rules.skill, (("By its material", ""), *((craft, craft) for craft in crafts))
        )
        return (
            (mender, "mends", Pick(("owner", "item"), "Item", _damaged), Switch("has_tools", "With tools")),
        )

    @classmethod
    def suggested(cls, session: Session, creature_id: str) -> Self:
        """The best crafter of the party, at work on the picked one's gear."""
        mender, owner = best_mender(session, _rules(session.ruleset).skill), session.find(creature_id)
        item = next((item.id for item in (owner.gear if owner else ()) if item.damaged), "")
        return cls(Side(mender.id if mender else ""), creature_id, item)

    def prepare(self, plan: Plan) -> None:
        session, mending = plan.session, _rules(plan.session.ruleset)
        if not self.item:
            raise Refusal("No gear is damaged. Broken gear cannot be mended.")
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
        plan.add(built, 1, self.owner, all_count=True)
        plan.set(show_need=True)

    def settle(self, play: Play, check: Check) -> Check:
        before, key = play.session.creature(self.owner), BONUS_OF + self.item
        item, successes = by_id(before.gear, self.item, "item"), check.rolls[0].successes
        wear = adjust_bonus(
            play, self.owner, item.id, 0 if item.broken else successes - check.applied, check.hidden_by
        )
        gain = wear.bonus - item.bonus
        seen = gain if check.secret else wear.believed - believed_level(before, key)
        return replace(
            check, applied=successes, gained=check.gained + gain, seen_gained=check.seen_gained + seen
        )

    def doing(self, session: Session, roll: Roll) -> Sentence:
        owner = session.find(self.owner)
        item = owner.item(self.item) if isinstance(owner, Character) else None
        return (f" mends {item.name if item else 'an item'}",)

    def outcome(self, session: Session, check: Check) -> list[Sentence]:
        real, seen = (
            f"The bonus goes up by {gain}" if gain else "Nothing is mended"
            for gain in (check.gained, check.seen_gained)
        )
        return [(Private(real, seen),)]


def _mend(line: TypedLine) -> Command:
    return RollMending(line.side, line.get("OWNER", line["WHO"]), line["PIECE"], "tools" not in line)


def _figures(ruleset: Ruleset) -> Figures:
    rules = _rules(ruleset)
    return ((one.name, f"{rules.skill} ({one.specialization})") for one in rules.materials)


def _faults(ruleset: Ruleset) -> Faults:
    rules = _rules(ruleset)
    yield from unknown_skills(ruleset, "mending", rules.skill)
    yield from used_twice("mending, materials", (one.name for one in rules.materials))
    crafts = (material.specialization for material in rules.materials)
    yield from unknown_specializations(ruleset, "mending, materials", rules.skill, *crafts)
    if ruleset.gear is None:
        yield "mending", "a game with no gear dice has nothing to mend"


_PHRASES = (
    Phrase(
        f"WHO mends [OWNER] PIECE (by TRAINING; {DICE}; without tools)", "Mend damaged gear", _mend, "roll"
    ),
)
PROCEDURE = Procedure(
    "mending",
    "Mending",
    lambda ruleset: ruleset.mending,
    (RollMending,),
    _figures,
    _faults,
    _PHRASES,
    "mends",
    "mending",
    about="A roll gives a worn item its bonus back",
)
