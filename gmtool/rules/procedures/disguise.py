"""Putting on a disguise, and seeing through one."""

from typing import Self

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Check, Roll, Side
from gmtool.model.creature import Creature
from gmtool.model.procedure_tables import DisguiseTier, Disguising
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.status import DISGUISE, Status
from gmtool.rules.checks.inputs import Inputs, Pick, Roller, others
from gmtool.rules.checks.narration import by_need
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.results import results
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.creatures.statuses import put_status
from gmtool.rules.engine.faults import Faults, unknown_skills, unknown_specializations, used_twice
from gmtool.rules.engine.lines import DICE, Phrase
from gmtool.rules.engine.play import Play, offered
from gmtool.rules.engine.visibility import target_of
from gmtool.rules.engine.wording import Sentence, successes_text
from gmtool.rules.procedures.check import RollCheck
from gmtool.rules.procedures.procedure import Figures, Procedure


def _rules(ruleset: Ruleset) -> Disguising:
    return offered(ruleset, ruleset.disguise, "disguises")


def disguise_of(creature: Creature | None) -> Status | None:
    return next(iter(creature.statuses_of(DISGUISE)), None) if creature else None


class RollDisguise(RollCommand, frozen=True):
    """The need is that of the highest of `tiers`; with none, that of the lowest tier."""

    name = "Disguise"

    wearer: Side
    tiers: tuple[str, ...] = ()

    @classmethod
    def inputs(cls, ruleset: Ruleset) -> Inputs:
        rules = _rules(ruleset)
        tiers = [(f"{tier.name} ({tier.need})", ((tier.name,),)) for tier in rules.tiers]
        wearer = Roller("wearer", "Wearer", rules.skill, (("", rules.specialization),))
        highest = Pick(
            ("tiers",),
            "Highest tier that applies",
            lambda *_: tiers,
            lambda one: ((one._tier(ruleset).name,),),
        )
        return ((wearer, "as", highest),)

    def _tier(self, ruleset: Ruleset) -> DisguiseTier:
        known = {tier.name: tier for tier in _rules(ruleset).tiers}
        tiers = [offered(ruleset, known.get(name), f"disguise tier called {name}") for name in self.tiers]
        return max(tiers, key=lambda tier: tier.need, default=_rules(ruleset).tiers[0])

    def prepare(self, plan: Plan) -> None:
        ruleset = plan.session.ruleset
        rules, need = _rules(ruleset), self._tier(ruleset).need
        built = plan.build(replace(self.wearer, skill=rules.skill, focus=rules.specialization))
        plan.act(built)
        plan.add(built, need)

    def settle(self, play: Play, check: Check) -> Check:
        if wearer := play.session.find(self.wearer.actor):
            earlier, tier = disguise_of(wearer), self._tier(play.ruleset).name
            status = Status(earlier.id if earlier else play.new_id(), "Disguise", DISGUISE, tier, quiet=True)
            put_status(play, wearer.id, replace(status, strength=check.rolls[0].successes))
        return check

    def doing(self, session: Session, roll: Roll) -> Sentence:
        return (" puts on a disguise",)

    def outcome(self, session: Session, check: Check) -> list[Sentence]:
        fate = "it convinces" if results(check)[0].passed else "it falls short"
        return [by_need(check, f"{self._tier(session.ruleset).name}: {fate}")]


def _disguised(session: Session, observer_id: str) -> list[tuple[str, tuple[str]]]:
    return [(one.label, (one.id,)) for one in others(session, observer_id) if disguise_of(one)] or [
        ("Nobody", ("",))
    ]


class RollObserver(RollCommand, frozen=True):
    """The observer may be a creature, loose dice or a fixed value, and wins ties."""

    name = "Observe"

    observer: Side
    wearer: str

    @classmethod
    def inputs(cls, ruleset: Ruleset) -> Inputs:
        observer = Roller("observer", "Observer", _rules(ruleset).seen_with, stand_ins=True)
        return ((observer, "studies", Pick(("wearer",), "Disguised", _disguised)),)

    @classmethod
    def suggested(cls, session: Session, creature_id: str) -> Self | None:
        return cls(Side(), creature_id) if disguise_of(session.find(creature_id)) else None

    def prepare(self, plan: Plan) -> None:
        session, rules = plan.session, _rules(plan.session.ruleset)
        if not self.wearer:
            raise Refusal("Nobody else is in disguise.")
        wearer = session.creature(self.wearer)
        if (disguise := disguise_of(wearer)) is None:
            raise Refusal(f"{wearer.label} wears no disguise.")
        if disguise.settled:
            raise Refusal(f"Disguise: once it has won nobody checks again, and that of {wearer.label} has.")
        if session.fight:
            places = [session.fight.combatant(one) for one in (self.observer.actor, wearer.id)]
            if len({place.zone for place in places if place}) > 1:
                plan.warnings.append("Disguise: only an observer in the same zone may check.")
        observer = replace(self.observer, skill=rules.seen_with, name=self.observer.name or "An observer")
        kept = Side(fixed=disguise.strength or 0, name="The disguise")
        plan.oppose(plan.add(plan.build(observer), target=wearer.id), kept)

    def settle(self, play: Play, check: Check) -> Check:
        if disguise := disguise_of(play.session.find(self.wearer)):
            put_status(play, self.wearer, replace(disguise, settled=not results(check)[0].passed))
        return check

    def doing(self, session: Session, roll: Roll) -> Sentence:
        return (" looks hard at ", target_of(session, roll))

    def outcome(self, session: Session, check: Check) -> list[Sentence]:
        fate = " is seen through" if results(check)[0].passed else " holds for good"
        return [by_need(check, "The disguise of ", target_of(session, check.rolls[0]), fate)]


def _claim(ruleset: Ruleset, command: RollCommand) -> RollCommand | None:
    """With a target, or a need of the GM's, it stays a check."""
    rules = _rules(ruleset)
    if not (isinstance(command, RollCheck) and command == RollCheck(command.side) and rules.specialization):
        return None
    is_disguise = (command.side.skill, command.side.focus) == (rules.skill, rules.specialization)
    return RollDisguise(command.side) if is_disguise else None


def _figures(ruleset: Ruleset) -> Figures:
    return ((tier.name, successes_text(tier.need)) for tier in _rules(ruleset).tiers)


def _faults(ruleset: Ruleset) -> Faults:
    rules = _rules(ruleset)
    yield from unknown_skills(ruleset, "disguise", rules.skill, rules.seen_with)
    yield from used_twice("disguise, tiers", (one.name for one in rules.tiers))
    if rules.specialization:
        yield from unknown_specializations(ruleset, "disguise", rules.skill, rules.specialization)


_PHRASES = (
    Phrase(
        f"WHO disguise as TIER... ({DICE})",
        "Put on a disguise",
        lambda line: RollDisguise(line.side, line.all("TIER")),
        "roll",
    ),
    Phrase(
        "RIVAL observes TARGET",
        "Try to see through a disguise",
        lambda line: RollObserver(line.side, line["TARGET"]),
        "roll",
    ),
)
PROCEDURE = Procedure(
    "disguise",
    "Disguise",
    lambda ruleset: ruleset.disguise,
    (RollDisguise, RollObserver),
    _figures,
    _faults,
    _PHRASES,
    "disguise observes",
    "disguises",
    _claim,
    about="Its successes are kept, for others to see through",
)
