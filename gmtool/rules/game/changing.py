"""Applying a changed ruleset to a running campaign. The log stays as it was written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.json import decode, encode
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Check, PushCost
from gmtool.model.creature import Creature, Foe
from gmtool.model.revision import Rename, Revision
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.tracker import Tracker
from gmtool.rules.campaign.markdown import spans_of
from gmtool.rules.campaign.ruleset_faults import faults
from gmtool.rules.checks.hits import hits_of, waiting_hits
from gmtool.rules.checks.narration import cost_words
from gmtool.rules.creatures.sheets import effect_faults, usual_score, within_range
from gmtool.rules.engine.edits import with_edits
from gmtool.rules.engine.links import noted, texts_of
from gmtool.rules.engine.play import Command, Play
from gmtool.rules.engine.wording import series
from gmtool.rules.game.differences import differences
from gmtool.rules.game.fitting import Fitting
from gmtool.rules.game.references import NewNames, names_of, with_each
from gmtool.rules.game.renaming import by_keys, renamed, that_apply
from gmtool.rules.procedures.listing import command_of, procedures_of


class Review(NamedTuple):
    """What a revision would do, and the session after it."""

    session: Session
    changes: list[str]
    losses: list[str]


def _fits(session: Session, check: Check) -> bool:
    """Whether all that a check in play names is still in the game."""
    ruleset, command = session.ruleset, command_of(check)
    try:
        command.consequences(session, check)
        for at, roll in enumerate(check.rolls):
            if roll.side.skill:
                ruleset.skill(roll.side.skill)
            cost_words(ruleset, roll.cost or PushCost())
            hits_of(session, check, at)
    except Refusal:
        return False
    benefits = {benefit.name for benefit in ruleset.benefits}
    return any(type(command) in procedure.rolls for procedure in procedures_of(ruleset)) and all(
        benefits.issuperset(roll.spent) and not (roll.effect and any(effect_faults(ruleset, roll.effect)))
        for roll in check.rolls
    )


def _with_checks(session: Session, names: NewNames, same_dice: bool) -> Session:
    def carried(check: Check | None) -> Check | None:
        if check is None:
            return None
        inputs = decode(encode(replace(names.carried_through(command_of(check)), secret=False)))
        check = replace(check, inputs=inputs, closed=check.closed or not same_dice)
        return check if _fits(session, check) else None

    return replace(
        session,
        public_check=carried(session.public_check),
        secret_check=carried(session.secret_check),
        earlier_checks=tuple(filter(None, map(carried, session.earlier_checks))),
    )


def _push_reads(ruleset: Ruleset) -> tuple[object, ...]:
    """All that a push of an earlier roll would look up."""
    names = [names_of(ruleset, kind) for kind in ("attribute", "skill", "table")]
    procedures = ruleset.healing, ruleset.poison, ruleset.disguise, ruleset.mending
    return ruleset.push, ruleset.kinds, ruleset.push_moves, names, procedures


def _with_settings(session: Session, old: Ruleset) -> Session:
    """A default that has changed is taken over. Other settings stay as the session has them."""
    new, rest = session.ruleset, with_edits(old.rest, session.ruleset.rest, session.rest_rules)
    gone = {one.key for one in old.trackers} - {one.key for one in new.trackers}
    return replace(
        session,
        house_rules=with_edits(old.house_rules, new.house_rules, session.house_rules),
        rest_rules=replace(
            rest,
            takes=rest.takes if rest.takes in ("no time", *new.time_units) else "",
            refills={key: refills for key, refills in rest.refills.items() if key not in gone},
        ),
        clock=replace(session.clock, shift=min(session.clock.shift, new.shifts_per_day)),
    )


def review(before: Session, revision: Revision) -> Review:
    new = revision.ruleset
    for place, cause in faults(new):
        raise Refusal(f"{place}: {cause}.")
    if new == before.ruleset:
        return Review(before, [], [])
    renames = that_apply(revision.renames, before.ruleset, new)
    names = NewNames(new, by_keys(renames, before.ruleset, new))
    old = renamed(before.ruleset, renames)
    old = NewNames(new, by_keys((), old, new)).carried_through(
        replace(old, trackers=tuple(_with_new_id(tracker, new) for tracker in old.trackers))
    )
    settings = replace(before, ruleset=new, rest_rules=names.carried_through(before.rest_rules))
    fitting = Fitting(old, settings := _with_settings(settings, old))
    session = names.carried_through(with_each(replace(before, ruleset=old), Creature, fitting.own_counters))
    session = replace(
        session,
        ruleset=new,
        house_rules=settings.house_rules,
        rest_rules=settings.rest_rules,
        clock=settings.clock,
    )
    session = with_each(session, Creature, fitting.creature)
    made = (fitting.status(status, "the campaign") for status in session.statuses)
    session = _with_checks(
        replace(session, statuses=tuple(filter(None, made))), names, _push_reads(old) == _push_reads(new)
    )
    kept = {check.id for check in session.checks}
    for hit in waiting_hits(before):
        if hit.check not in kept:
            fitting.lose("A waiting hit", owner=f"{hit.attacker.label} on {hit.victim.label}")
    changes = [f"Rename the {one.kind} {one.old} to {one.new}" for one in renames] + differences(old, new)
    added = [one.name for one in new.attributes if all(one.name != had.name for had in old.attributes)]
    changes += [f"Every sheet gets {usual_score(new)} in {series(added, len(added))}"] * bool(
        added and before.characters
    )
    if (check := before.check) and session.check and session.check.closed != check.closed and old.push:
        changes.append("The rolls that have been made can no longer be pushed")
    return Review(session, [*changes, *_stale_buttons(before, renames)], fitting.losses)


def _stale_buttons(session: Session, renames: list[Rename]) -> Iterator[str]:
    """The GM's own text is never rewritten, so they are told where to look."""
    buttons = [
        (record.name, span.target)
        for record in (noted(session) if renames else ())
        for text in texts_of(record)
        for line in text.split("\n")
        for span in (spans_of(line) if "`" in line else ())
        if span.kind == "button"
    ]
    for old in dict.fromkeys(one.old for one in renames):
        said = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)", re.IGNORECASE)
        if where := list(dict.fromkeys(name for name, line in buttons if said.search(line))):
            yield f"Buttons that say {old} stay as you wrote them, in {series(where)}"


def _with_new_id(tracker: Tracker, new: Ruleset) -> Tracker:
    """Where a file has given it an id, or taken that away."""
    if any(one.key == tracker.key for one in new.trackers):
        return tracker
    return next((replace(tracker, id=one.id) for one in new.trackers if one.name == tracker.name), tracker)


class ChangeGame(Command, frozen=True):
    """It needs `force` to lose a value. An empty library gets the `foes`."""

    revision: Revision
    force: bool = False
    foes: tuple[Foe, ...] = ()

    def apply(self, play: Play) -> str:
        session, changes, losses = review(play.session, self.revision)
        if losses and not self.force:
            raise Refusal(f"The changed game would lose this. {'. '.join(losses)}.")
        if session is not play.session:
            play.session = session
            play.set(library=session.library or tuple(within_range(session, foe) for foe in self.foes))
            told = "; ".join([*changes, *(f"lost: {loss}" for loss in losses)])
            play.log("scene", f"Change the game. {told}".removesuffix(". "), secret=True)
        return "Change the game"
