"""Poison: rolling it against its victim, coating weapons with it, and antidotes."""

from msgspec.structs import replace

from gmtool.dice.die import SKILL
from gmtool.dice.pool import Group, checked, notation
from gmtool.errors import Refusal
from gmtool.model.ability import Dose
from gmtool.model.check import Check, Roll, Side
from gmtool.model.creature import Foe
from gmtool.model.procedure_tables import Poison, Poisoning
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.status import EXPOSURE, POISON, Status, Tick
from gmtool.model.tracker import HEALTH
from gmtool.record import DiceCount
from gmtool.rules.checks.chances import Chance, roll_chance
from gmtool.rules.checks.inputs import DiceNumber, Inputs, Pick, Roller
from gmtool.rules.checks.narration import by_sides
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.pools import BuiltPool
from gmtool.rules.checks.results import results
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.creatures.statuses import drop_status, end_status, put_status
from gmtool.rules.creatures.ticks import apply_tick
from gmtool.rules.creatures.trackers import change_text
from gmtool.rules.engine.faults import Faults, unknown_skills, unknown_trackers, used_twice
from gmtool.rules.engine.lines import DICE, Phrase, TypedLine
from gmtool.rules.engine.play import Command, Play, offered
from gmtool.rules.engine.records import by_id
from gmtool.rules.engine.visibility import target_of
from gmtool.rules.engine.wording import Sentence
from gmtool.rules.procedures.procedure import Figures, Procedure

USUAL_POTENCY = 4


def _rules(ruleset: Ruleset) -> Poisoning:
    return offered(ruleset, ruleset.poison, "poisons")


def poison_called(ruleset: Ruleset, name: str) -> Poison:
    for poison in _rules(ruleset).poisons:
        if poison.name == name:
            return poison
    raise Refusal(f"{ruleset.name} has no poison called {name}.")


def running_poison(poison: Poison, status_id: str, hidden_by: str = "") -> Status:
    """One that gives a condition stops at its top level. One that deals damage goes on until death."""
    tick = Tick(poison.condition or HEALTH, 1, poison.every, poison.every)
    return Status(
        status_id,
        poison.label,
        POISON,
        ends="worst" if poison.condition else "",
        tick=tick,
        hidden_by=hidden_by,
    )


def exposure(status_id: str, dose: Dose, hidden_by: str = "") -> Status:
    """Poison from a coated weapon that is still to be resisted."""
    return Status(
        status_id,
        "Poison to resist",
        EXPOSURE,
        dose.poison,
        strength=dose.potency,
        hidden_by=hidden_by,
        quiet=True,
    )


class RollPoison(RollCommand, frozen=True):
    """Potency against the victim's resisting skill. If secret, so are the poison and its doses."""

    name = "Poison"

    victim: Side
    poison: str
    potency: DiceCount

    @classmethod
    def inputs(cls, ruleset: Ruleset) -> Inputs:
        poisons = Pick(
            ("poison",), "Poison", lambda session, _: ((one.label, (one.name,)) for one in ruleset.poisons)
        )
        victim = Roller("victim", "Victim", _rules(ruleset).resisted_with)
        return ((poisons, DiceNumber("potency", "Potency", USUAL_POTENCY), "against", victim),)

    def _exposure(self, session: Session) -> Status | None:
        waiting = session.creature(self.victim.actor).statuses_of(EXPOSURE)
        return next(
            (one for one in waiting if (one.subject, one.strength) == (self.poison, self.potency)), None
        )

    def prepare(self, plan: Plan) -> None:
        session, ruleset = plan.session, plan.session.ruleset
        poison = poison_called(ruleset, self.poison)
        if (victim := session.find(self.victim.actor)) and victim.dead:
            raise Refusal("The dead do not roll.")
        pool = checked([Group(SKILL, "Potency", ruleset.die, self.potency)])
        if (waiting := self._exposure(session)) and waiting.secret:
            plan.set(secret=True, hidden_foe=waiting.hidden_by if session.find(waiting.hidden_by) else "")
        potency = BuiltPool(Side(name=poison.label), pool, notation(pool))
        rule = "A poison's potency is never pushed."
        index = plan.add(potency, target=self.victim.actor, all_count=True, no_push=rule)
        plan.oppose(index, replace(self.victim, skill=_rules(ruleset).resisted_with))
        plan.set(patient=self.victim.actor)

    def _take_hold(self, play: Play, status: Status) -> None:
        for running in play.creature(self.victim.actor).statuses_of(POISON):
            if running.name == status.name:
                play.warnings.append(f"The same poison does not stack: {status.name} is already running.")
                # One that takes hold in plain sight must show, or its absence would betray the secret one.
                status = running if status.secret else replace(running, hidden_by="")
        put_status(play, self.victim.actor, status)

    def settle(self, play: Play, check: Check) -> Check:
        victim, poison_wins = self.victim.actor, results(check)[0].passed
        if not check.applied:
            if waiting := self._exposure(play.session):
                drop_status(play, victim, waiting)
            status = running_poison(poison_called(play.ruleset, self.poison), check.id, check.hidden_by)
            if poison_wins:
                self._take_hold(play, status)
            apply_tick(play, victim, status)
        for running in play.creature(victim).statuses:
            if running.id == check.id and not poison_wins:
                end_status(play, victim, running, "is fought off", check.hidden_by)
        return replace(check, applied=1)

    def chances(self, plan: Plan) -> list[Chance]:
        check, (potency, resistance) = plan.check, plan.check.rolls
        chances = [Chance(roll_chance(check, potency), "that the poison wins")]
        if plan.session.ruleset.push and resistance.pool:
            chances.append(Chance(roll_chance(check, potency, opponent_pushed=True), "if the victim pushes"))
        return chances

    def doing(self, session: Session, roll: Roll) -> Sentence:
        return (" attacks ", target_of(session, roll))

    def outcome(self, session: Session, check: Check) -> list[Sentence]:
        victim, wins = target_of(session, check.rolls[0]), results(check)[0].passed
        fate = ("The poison takes hold of ", victim) if wins else (victim, " takes one dose only")
        return [by_sides(session, check, *fate)]


def resisting(victim: Side, waiting: Status) -> RollPoison:
    return RollPoison(victim, waiting.subject, waiting.strength or 0)


def resistance_due(session: Session, check: Check) -> tuple[str, Command] | None:
    """A poison that someone in this check has still to resist."""
    for victim in filter(
        None, (session.find(one) for roll in check.rolls for one in (roll.target, roll.side.actor))
    ):
        for waiting in victim.statuses_of(EXPOSURE):
            return f"Roll {waiting.subject} poison against {victim.label}", resisting(
                Side(victim.id), waiting
            )
    return None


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


class Antidote(Command, frozen=True):
    """Stops the doses of one poison, or of all. It heals nothing."""

    victim: str
    poison: str = ""

    def apply(self, play: Play) -> str:
        _rules(play.ruleset)
        victim = play.session.creature(self.victim)
        name = poison_called(play.ruleset, self.poison).label if self.poison else "poison"
        cured = [running for running in victim.statuses_of(POISON) if running.name == name or not self.poison]
        if not cured:
            raise Refusal(f"No {name} is running in {victim.label}.")
        for running in cured:
            end_status(play, victim.id, running, "is stopped by an antidote")
        return f"Antidote for {victim.label}"


def _resist(line: TypedLine) -> Command:
    victim = line.session.creature(line["WHO"])
    for waiting in victim.statuses_of(EXPOSURE):
        return resisting(line.side, waiting)
    raise Refusal(f"{victim.label} has no poison to resist.")


def _figures(ruleset: Ruleset) -> Figures:
    for poison in ruleset.poisons:
        tracker = ruleset.tracker(poison.condition or HEALTH)
        dose, end = (
            (change_text(tracker, tracker.harm(1)), tracker.out) if poison.condition else ("1 damage", "dead")
        )
        pace = "round" if poison.every == 1 else f"{poison.every} rounds"
        yield poison.name, f"{dose} every {pace}, until {end or 'it can do no more'}"


def _faults(ruleset: Ruleset) -> Faults:
    yield from unknown_skills(ruleset, "poison", _rules(ruleset).resisted_with)
    yield from used_twice("poison, poisons", (one.name for one in ruleset.poisons))
    if not ruleset.poisons:
        yield "poison, poisons", "list at least one, or remove the [poison] table"
    for poison in ruleset.poisons:
        yield from unknown_trackers(
            ruleset, f'poison, poisons "{poison.name}"', poison.condition, what="condition"
        )


_PHRASES = (
    Phrase(
        f"poison WHO POISON POTENCY ({DICE})",
        "Roll a poison against its victim",
        lambda line: RollPoison(line.side, line["POISON"], line["POTENCY"]),
        "roll",
    ),
    Phrase(f"WHO resists ({DICE})", "Resist the poison of a coated weapon", _resist, "roll"),
    Phrase(
        "<antidote WHO / WHO antidote> [POISON]",
        "Stop a poison's doses",
        lambda line: Antidote(line["WHO"], line.get("POISON", "")),
    ),
    Phrase(
        "coat WHO ITEM [with] POISON POTENCY",
        "Put poison on a weapon",
        lambda line: CoatWeapon(line["WHO"], line["ITEM"], Dose(line["POISON"], line["POTENCY"])),
    ),
    Phrase(
        "wipe WHO ITEM", "Take poison off a weapon", lambda line: CoatWeapon(line["WHO"], line["ITEM"], None)
    ),
)
PROCEDURE = Procedure(
    "poison",
    "Poison",
    lambda ruleset: ruleset.poison,
    (RollPoison,),
    _figures,
    _faults,
    _PHRASES,
    "poison antidote resists coat wipe",
    "poisons",
    about="A potency to resist, and then doses round by round",
)
