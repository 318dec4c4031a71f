"""Healing, which can be tried only so often on one patient."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Check, Roll, Side
from gmtool.model.creature import Character, Creature
from gmtool.model.procedure_tables import AFFLICTION, Cure, Healing
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.status import POISON
from gmtool.record import LARGEST
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.creatures.beliefs import believed_level
from gmtool.rules.creatures.standing import highest, room_for_harm
from gmtool.rules.creatures.statuses import end_status
from gmtool.rules.creatures.trackers import change_text, harm
from gmtool.rules.engine.faults import (
    Faults,
    unknown_skills,
    unknown_specializations,
    unknown_trackers,
    used_twice,
)
from gmtool.rules.engine.lines import DICE, Phrase
from gmtool.rules.engine.play import Play, offered
from gmtool.rules.engine.visibility import target_of
from gmtool.rules.engine.wording import Private, Sentence, counted, successes_text
from gmtool.rules.procedures.check import RollCheck
from gmtool.rules.procedures.procedure import Figures, Procedure


def _rules(ruleset: Ruleset) -> Healing:
    return offered(ruleset, ruleset.healing, "healing rolls")


def can_heal(session: Session, healer_id: str, patient_id: str) -> bool:
    per_healer = _rules(session.ruleset).per_healer
    return not any(
        patient == patient_id and (healer == healer_id or not per_healer)
        for healer, patient in session.healings
    )


def cure_name(ruleset: Ruleset, cure: Cure) -> str:
    return cure.specialization or _rules(ruleset).skill


def ails(session: Session, patient: Creature, cure: Cure) -> bool:
    if cure.treats == AFFLICTION:
        return bool(patient.afflictions)
    tracker = session.ruleset.tracker(cure.treats)
    return room_for_harm(session, patient, tracker) < highest(session, patient, tracker)


def best_healer(session: Session, patient_id: str) -> Creature | None:
    """The party's best who may still try on this patient."""
    skill = _rules(session.ruleset).skill
    return max(
        session.present or session.creatures,
        key=lambda one: (can_heal(session, one.id, patient_id), one.training(skill).rank),
        default=None,
    )


def neediest(session: Session, healer_id: str, cures: Sequence[Cure]) -> Creature | None:
    """Whoever is worst off among those whom this healer can still help with one of the cures."""
    return max(
        session.present or session.creatures,
        key=lambda one: (
            not one.dead and can_heal(session, healer_id, one.id),
            any(ails(session, one, cure) for cure in cures),
            -one.health / one.max_health,
        ),
        default=None,
    )


def _cost_to_self(roll: Roll, cure: Cure) -> int:
    """What a push has added to the very tracker that its roller is healing."""
    harms = roll.cost.harms if roll.cost and roll.side.actor == roll.target else ()
    return sum(harm.taken for harm in harms if harm.tracker == cure.treats)


class RollHealing(RollCommand, frozen=True):
    """`healer.focus` is the specialization. `affliction` is the one to cure first."""

    name = "Heal"

    healer: Side
    patient: str
    affliction: str = ""

    def prepare(self, plan: Plan) -> None:
        session, ruleset = plan.session, plan.session.ruleset
        healing, cure = _rules(ruleset), ruleset.cure(self.healer.focus)
        healer, patient = session.creature(self.healer.actor), session.creature(self.patient)
        if cure is None:
            raise Refusal(f"Choose one of {', '.join(known.specialization for known in healing.cures)}.")
        if not can_heal(session, healer.id, patient.id):
            raise Refusal(
                f"{healing.skill} works once per patient and {healing.once_a}:"
                f" {healer.label if healing.per_healer else 'someone'} has already tried on {patient.label}."
            )
        if patient.dead:
            plan.warnings.append(f"{patient.label} is dead, and healing does not change that.")
        elif not ails(session, patient, cure):
            plan.warnings.append(f"{patient.label} has nothing for {cure_name(ruleset, cure)} to heal.")
        built = plan.build(replace(self.healer, skill=healing.skill))
        plan.act(built)
        plan.add(built, cure.successes, patient.id, all_count=True)
        # The rules state this need, so it is no secret.
        plan.set(show_need=True, patient=patient.id)

    def _end_afflictions(self, play: Play, check: Check, most: int) -> int:
        afflictions = play.session.creature(self.patient).afflictions
        ended = sorted(afflictions, key=lambda one: (one.id != self.affliction, one.kind != POISON))[:most]
        for affliction in ended:
            end_status(play, self.patient, affliction, "is cured", check.hidden_by)
        return len(ended)

    def settle(self, play: Play, check: Check) -> Check:
        """A push adds only its new successes. What found nothing to heal covers the push's own cost."""
        if can_heal(play.session, self.healer.actor, self.patient):
            play.set(healings=(*play.session.healings, (self.healer.actor, self.patient)))
        roll, before = check.rolls[0], play.session.creature(self.patient)
        if (cure := play.ruleset.cure(roll.side.focus)) is None or before.dead:
            return check
        earned = min(cure.amount_for(roll.successes), LARGEST)
        due = earned - check.applied + min(check.applied - check.gained, _cost_to_self(roll, cure))
        if due <= 0:
            return check
        if cure.treats == AFFLICTION:
            gain = seen = self._end_afflictions(play, check, due)
        else:
            gain = -harm(play, self.patient, cure.treats, -due, check.hidden_by)
            was, now = (believed_level(one, cure.treats) for one in (before, play.creature(self.patient)))
            # The players learn of a secret roll only if the GM reveals it, and then as it was.
            seen = gain if check.secret else abs(now - was)
        return replace(
            check, applied=earned, gained=check.gained + gain, seen_gained=check.seen_gained + seen
        )

    def doing(self, session: Session, roll: Roll) -> Sentence:
        return (f" works {roll.side.focus or roll.side.skill} on ", target_of(session, roll))

    def outcome(self, session: Session, check: Check) -> list[Sentence]:
        roll = check.rolls[0]
        cure, patient = session.ruleset.cure(roll.side.focus), target_of(session, roll)
        if cure is None or not (amount := cure.amount_for(roll.successes)):
            return [("No effect on ", patient)]
        if cure.treats == AFFLICTION:
            return [(f"{cure_name(session.ruleset, cure)} takes effect on ", patient)]
        tracker = session.ruleset.tracker(cure.treats)
        # What a foe gained would tell how much it had lost.
        seen = check.seen_gained if isinstance(patient, Character) else amount
        real, public = (
            f": {change_text(tracker, tracker.harm(-gain))}" if gain else f": {tracker.name} is unchanged"
            for gain in (check.gained, seen)
        )
        return [(patient, Private(real, None if tracker.secret else public))]


def _claim(ruleset: Ruleset, command: RollCommand) -> RollCommand | None:
    """With no patient it stays a check."""
    if not (
        isinstance(command, RollCheck) and command.target and command.side.skill == _rules(ruleset).skill
    ):
        return None
    if command.need is not None or command.open_ended:
        # A skill that heals as a whole has other uses too.
        if ruleset.cure(""):
            return None
        raise Refusal("Healing has its need from the rules. Leave it out.")
    return RollHealing(command.side, command.target)


def _figures(ruleset: Ruleset) -> Figures:
    for cure in ruleset.cures:
        if cure.treats == AFFLICTION:
            effect = f"Ends {counted(cure.amount, 'affliction')}"
        else:
            tracker = ruleset.tracker(cure.treats)
            effect = change_text(tracker, tracker.harm(-cure.amount))
        yield (
            cure_name(ruleset, cure),
            f"{effect} per {'success' if cure.successes == 1 else successes_text(cure.successes)}",
        )


def _faults(ruleset: Ruleset) -> Faults:
    rules = _rules(ruleset)
    yield from unknown_skills(ruleset, "healing", rules.skill)
    yield from used_twice("healing, cures", (cure_name(ruleset, cure) for cure in rules.cures))
    if not rules.cures:
        yield "healing, cures", "list at least one, or remove the [healing] table"
    if rules.once_a not in ruleset.time_units:
        yield "healing", 'it works once a shift, so time needs "shift"'
    for cure in rules.cures:
        place = f'healing, cures "{cure.specialization}"'
        yield from unknown_specializations(ruleset, place, rules.skill, *filter(None, [cure.specialization]))
        if cure.treats != AFFLICTION:
            yield from unknown_trackers(ruleset, place, cure.treats)


PROCEDURE = Procedure(
    "healing",
    "Healing",
    lambda ruleset: ruleset.healing,
    (RollHealing,),
    _figures,
    _faults,
    (
        Phrase(
            f"WHO [rolls] TRAINING ({DICE}) on TARGET ({DICE}) curing AFFLICTION ({DICE})",
            "Heal, and say which affliction ends first",
            lambda line: RollHealing(line.side, line["TARGET"], line["AFFLICTION"]),
            "roll",
        ),
    ),
    "curing",
    "healing rolls",
    _claim,
    about="A roll restores a tracker, or cures an affliction",
)
