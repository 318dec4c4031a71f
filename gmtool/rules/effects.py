"""The lasting effects of a check. They follow its result, so they are settled again after a push."""

from msgspec.structs import replace

from gmtool.model.check import Check, Heal, Language, Masquerade, Mend, Observe, Resist
from gmtool.model.creature import POISON, Disguise
from gmtool.rules.afflictions import end_affliction, give_dose, start_poison
from gmtool.rules.play import Play, by_id
from gmtool.rules.results import results
from gmtool.rules.trackers import adjust


def _heal(play: Play, check: Check, purpose: Heal) -> int:
    roll = check.rolls[0]
    cure = play.ruleset.cure(roll.side.focus)
    if cure is None or (due := cure.amount_for(roll.successes) - check.applied) <= 0:
        return 0
    if cure.treats != "affliction":
        return abs(adjust(play, roll.target, cure.tracker, cure.change(due), check.secret))
    afflictions = sorted(
        play.session.creature(roll.target).afflictions,
        key=lambda affliction: (affliction.id != purpose.affliction, affliction.kind != POISON),
    )[:due]
    for affliction in afflictions:
        end_affliction(play, roll.target, affliction, "is cured", check.secret)
    return len(afflictions)


def _mend(play: Play, check: Check, purpose: Mend) -> int:
    roll = check.rolls[0]
    item = by_id(play.session.creature(roll.target).gear, purpose.item, "item")
    gain = 0 if item.broken else min(roll.successes - check.applied, item.max_bonus - item.bonus)
    play.set_item(roll.target, item.id, bonus=item.bonus + gain)
    return gain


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
            check = replace(check, applied=check.applied + _heal(play, check, purpose))
        case Mend():
            check = replace(check, applied=check.applied + _mend(play, check, purpose))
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
