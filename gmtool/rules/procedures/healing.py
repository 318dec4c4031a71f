"""Healing, once per healer and patient in a shift."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Heal, Purpose, Side
from gmtool.model.creature import Creature
from gmtool.model.ruleset import Cure
from gmtool.model.session import Session
from gmtool.rules.checks.rolling import Plan, RollCommand
from gmtool.rules.engine.play import Play, offered


def can_heal(session: Session, healer_id: str, patient_id: str) -> bool:
    return (healer_id, patient_id) not in session.healings


def ails(patient: Creature, cure: Cure) -> bool:
    if cure.treats == "affliction":
        return bool(patient.afflictions)
    if cure.treats == "health":
        return patient.health < patient.max_health
    return patient.level(cure.tracker) > 0


class RollHealing(RollCommand, frozen=True):
    """`healer.focus` is the specialization. `affliction` is the one to cure first."""

    healer: Side
    patient: str
    affliction: str = ""

    def prepare(self, plan: Plan) -> Purpose:
        session, ruleset = plan.session, plan.session.ruleset
        healing = offered(ruleset, ruleset.healing, "healing rolls")
        healer, patient = session.creature(self.healer.actor), session.creature(self.patient)
        cure = ruleset.cure(self.healer.focus)
        if cure is None:
            raise Refusal(f"Choose one of {', '.join(known.specialization for known in healing.cures)}.")
        if not can_heal(session, healer.id, patient.id):
            raise Refusal(
                f"Healing works once per patient and shift:"
                f" {healer.label} has already tried on {patient.label}."
            )
        if patient.dead:
            plan.warnings.append(f"{patient.label} is dead, and healing does not change that.")
        elif not ails(patient, cure):
            plan.warnings.append(f"{patient.label} has nothing for {cure.specialization} to heal.")
        built = plan.build(replace(self.healer, skill=healing.skill))
        plan.act(built)
        plan.add(built, cure.successes, patient.id)
        # The rules state this need, so it is no secret.
        plan.check = replace(plan.check, show_need=True)
        return Heal(self.affliction)

    def commit(self, play: Play) -> None:
        play.set(healings=(*play.session.healings, (self.healer.actor, self.patient)))


def best_healer(session: Session, patient_id: str) -> Creature:
    """The party's best who may still try on this patient."""
    skill = offered(session.ruleset, session.ruleset.healing, "healing rolls").skill
    return max(
        session.party or session.creatures,
        key=lambda one: (can_heal(session, one.id, patient_id), one.training(skill).rank),
    )


def neediest(session: Session, healer_id: str, cures: Sequence[Cure]) -> Creature:
    """Whoever is worst off among those whom this healer can still help with one of the cures."""
    return max(
        session.party or session.creatures,
        key=lambda one: (
            not one.dead and can_heal(session, healer_id, one.id),
            any(ails(one, cure) for cure in cures),
            -one.health / one.max_health,
        ),
    )
