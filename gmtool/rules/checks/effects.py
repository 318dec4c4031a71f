"""The lasting effects of a check. They follow its result, so they are settled again after a push."""

from msgspec.structs import replace

from gmtool.model.check import Check, Heal, Language, Masquerade, Mend, Observe, Resist, Roll
from gmtool.model.creature import POISON, STRESS, Disguise
from gmtool.model.ruleset import Cure
from gmtool.record import LARGEST
from gmtool.rules.checks.results import results
from gmtool.rules.creatures.afflictions import end_affliction, give_dose, start_poison
from gmtool.rules.creatures.trackers import adjust
from gmtool.rules.engine.play import Play, by_id


def _cost_to_self(roll: Roll, cure: Cure) -> int:
    """What a push has added to the very tracker that its roller is healing."""
    if roll.cost is None or roll.side.actor != roll.target:
        return 0
    return {STRESS: roll.cost.stress, roll.cost.condition: roll.cost.levels_taken}.get(cure.tracker, 0)


def _end_afflictions(play: Play, check: Check, first: str, most: int) -> int:
    patient = play.session.creature(check.rolls[0].target)
    ordered = sorted(patient.afflictions, key=lambda one: (one.id != first, one.kind != POISON))
    for affliction in ordered[:most]:
        end_affliction(play, patient.id, affliction, "is cured", check.secret)
    return len(ordered[:most])


def _heal(play: Play, check: Check, purpose: Heal) -> Check:
    """A push adds only its new successes. Healing that found nothing to heal covers the push's own cost."""
    roll = check.rolls[0]
    if (cure := play.ruleset.cure(roll.side.focus)) is None:
        return check
    earned = min(cure.amount_for(roll.successes), LARGEST)
    due = earned - check.applied + min(check.applied - check.gained, _cost_to_self(roll, cure))
    if due <= 0:
        return check
    if cure.treats == "affliction":
        gain = seen = _end_afflictions(play, check, purpose.affliction, due)
    else:
        believed = play.session.creature(roll.target).public_level(cure.tracker)
        gain = abs(adjust(play, roll.target, cure.tracker, cure.change(due), check.secret))
        believed_now = play.session.creature(roll.target).public_level(cure.tracker)
        # The players learn of a secret roll only if the GM reveals it, and then as it was.
        seen = gain if check.secret else abs(believed_now - believed)
    return replace(check, applied=earned, gained=check.gained + gain, seen_gained=check.seen_gained + seen)


def _mend(play: Play, check: Check, purpose: Mend) -> Check:
    roll = check.rolls[0]
    item = by_id(play.session.creature(roll.target).gear, purpose.item, "item")
    gain = 0 if item.broken else min(roll.successes - check.applied, item.max_bonus - item.bonus)
    play.set_item(roll.target, item.id, bonus=item.bonus + gain)
    return replace(check, applied=roll.successes, gained=check.gained + gain)


def _resist(play: Play, check: Check, purpose: Resist, poison_wins: bool) -> Check:
    victim = check.rolls[0].target
    if not check.applied:
        started = start_poison(play, victim, purpose.poison, check.secret) if poison_wins else ""
        give_dose(play, victim, purpose.poison, check.secret)
        return replace(check, applied=1, purpose=replace(purpose, started=started))
    for affliction in play.session.creature(victim).afflictions:
        if affliction.id == purpose.started and not poison_wins:
            end_affliction(play, victim, affliction, "is fought off", check.secret)
    return check


def _study(play: Play, student_id: str, purpose: Language, passed: bool) -> None:
    student = play.session.character(student_id)
    studies = []
    for study in student.studies:
        if (study.language, study.decipher) != (purpose.language, purpose.decipher):
            studies.append(study)
        elif not passed:
            studies.append(study if study.decipher else replace(study, since_week=play.session.clock.week))
    learned = passed and not purpose.decipher and purpose.language not in student.languages
    play.set_creature(student.id, studies=tuple(studies))
    if learned:
        # The limit on starting languages must not count one that was learned in play.
        play.set_creature(student.id, languages=(*student.languages, purpose.language), advanced=True)


def settle(play: Play, check: Check) -> Check:
    """Apply what is still due, and put the check in the tray."""
    purpose, roll, passed = check.purpose, check.rolls[0], bool(results(check)[0].passed)
    match purpose:
        case Heal():
            check = _heal(play, check, purpose)
        case Mend():
            check = _mend(play, check, purpose)
        case Resist():
            check = _resist(play, check, purpose, passed)
        case Masquerade():
            play.set_creature(roll.side.actor, disguise=Disguise(purpose.tier, roll.successes))
        case Observe() if disguise := play.session.creature(roll.target).disguise:
            play.set_creature(roll.target, disguise=replace(disguise, proven=not passed))
        case Language():
            _study(play, roll.side.actor, purpose, passed)
    stealth = play.ruleset.stealth
    for sneak in check.rolls:
        if stealth and sneak.side.actor and sneak.side.skill == stealth.skill:
            play.set_creature(sneak.side.actor, stealth=sneak.successes)
    play.set_check(check)
    return check
