"""Sneaking, and spotting those who sneak. Both are ordinary checks of their skills."""

from collections.abc import Iterable, Iterator

from gmtool.model.check import Check, Roll, Side, Sneak
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.status import STEALTH, Status
from gmtool.rules.creatures.standing import is_away, out_word
from gmtool.rules.creatures.statuses import put_status
from gmtool.rules.engine.faults import Faults, unknown_skills
from gmtool.rules.engine.play import Play, offered
from gmtool.rules.engine.wording import Part, Private, listed, series
from gmtool.rules.procedures.procedure import Figures, Procedure


def keep_stealth(play: Play, check: Check) -> None:
    """The successes of each who sneaks stay on them, in place of any earlier ones."""
    rules = play.ruleset.stealth
    for roll in check.rolls:
        if rules and roll.side.skill == rules.skill and (creature := play.session.find(roll.side.actor)):
            earlier = next((status.id for status in creature.statuses_of(STEALTH)), "")
            status = Status(
                earlier or play.new_id(),
                rules.skill,
                STEALTH,
                ends="scene",
                strength=roll.successes,
                quiet=True,
            )
            put_status(play, creature.id, status)


def sneaks_faced(session: Session, side: Side, target_id: str = "") -> tuple[Sneak, ...]:
    """Those on their feet whom this roll may spot: its target, or else everyone of the other side."""
    rules, watcher = session.ruleset.stealth, session.find(side.actor)
    if rules is None or watcher is None or side.skill != rules.seen_with:
        return ()
    return tuple(
        Sneak(one.id, one.label, status.strength or 0)
        for one in session.creatures
        if not (out_word(session, one) or is_away(one))
        and (one.id == target_id if target_id else one.is_enemy != watcher.is_enemy)
        for status in one.statuses_of(STEALTH)
    )


def sneaks_note(ruleset: Ruleset, sneaks: Iterable[Sneak]) -> str:
    return series([f"{ruleset.need_name} {one.need} from the stealth of {one.name}" for one in sneaks], 3)


def stealth_words(session: Session, check: Check, roll: Roll) -> Iterator[Part]:
    rules = session.ruleset.stealth
    if rules and roll.side.skill == rules.skill:
        yield f"{rules.seen_with} now faces {session.ruleset.need_name} {roll.successes}"
    if roll.sneaks:
        spotted = [sneak for sneak in roll.sneaks if roll.successes >= sneak.need]
        missed = series([sneak.name for sneak in roll.sneaks if sneak not in spotted])
        words = f"Spots {series([sneak.name for sneak in spotted]) or 'nobody'}"
        known = listed(filter(None, (session.find(sneak.id) for sneak in spotted))).instead
        told = f"Spots {known}" if known and check.show_need else None
        yield Private(f"{words}; misses {missed}" if missed else words, told)


def _figures(ruleset: Ruleset) -> Figures:
    rules = offered(ruleset, ruleset.stealth, "stealth")
    yield f"{ruleset.need_name} for {rules.seen_with}", f"The successes of the {rules.skill} roll"


def _faults(ruleset: Ruleset) -> Faults:
    rules = offered(ruleset, ruleset.stealth, "stealth")
    return unknown_skills(ruleset, "stealth", rules.skill, rules.seen_with)


PROCEDURE = Procedure(
    "stealth",
    "Sneaking",
    lambda ruleset: ruleset.stealth,
    figures=_figures,
    faults=_faults,
    about="Its successes are kept, for others to notice",
)
