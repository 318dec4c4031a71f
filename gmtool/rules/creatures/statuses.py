"""Giving and ending statuses."""

from collections.abc import Callable, Iterable
from itertools import filterfalse

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Side
from gmtool.model.creature import Character, Creature
from gmtool.model.log import EntryKind
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.status import DEFENSE, Ending, Status
from gmtool.rules.creatures.beliefs import secrecy
from gmtool.rules.creatures.describing import status_details
from gmtool.rules.creatures.sheets import status_faults
from gmtool.rules.engine.play import Command, Play, named, offered
from gmtool.rules.engine.records import by_id, with_record, without
from gmtool.rules.engine.wording import Private, folded, listed


def put_status(play: Play, creature_id: str, status: Status) -> None:
    play.set_creature(creature_id, statuses=with_record(play.creature(creature_id).statuses, status))


def drop_status(play: Play, creature_id: str, status: Status, hidden_by: str = "") -> None:
    """With no word in the log. If that is secret, the players go on believing in one that they knew of."""
    creature = play.creature(creature_id)
    believed = creature.believed_statuses
    noticeable = not status.quiet or (status.modifier and isinstance(creature, Character))
    if hidden_by and noticeable and not status.secret and creature.public_label:
        believed += (replace(status, hidden_by=hidden_by),)
    play.set_creature(creature_id, statuses=without(creature.statuses, status.id), believed_statuses=believed)


def end_status(play: Play, creature_id: str, status: Status, how: str = "ends", hidden_by: str = "") -> str:
    drop_status(play, creature_id, status, hidden_by)
    seen = not (hidden_by or status.secret or status.quiet)
    if status.is_affliction:
        # The roll that started it has its id, and there is nothing left to fight off.
        play.close_checks(lambda check: check.id == status.id and (seen or check.secret))
    kind: EntryKind = "affliction" if status.is_affliction else "tracker"
    return play.log(kind, play.creature(creature_id), f": {status.name} {how}", secret=not seen)


def expire(
    play: Play, is_over: Callable[[Status], bool], creatures: Iterable[Creature] | None = None
) -> None:
    """End the statuses whose time has come, and tell the GM. With no creatures, everyone's."""
    for one in play.session.everyone if creatures is None else creatures:
        if creatures is None and not (one.statuses or one.believed_statuses):
            continue
        creature = play.creature(one.id)
        if creature.believed_statuses:
            play.set_creature(
                creature.id, believed_statuses=tuple(filterfalse(is_over, creature.believed_statuses))
            )
        for status in filter(is_over, creature.statuses):
            play.news.append(end_status(play, creature.id, status))


def end_with(play: Play, *endings: Ending) -> None:
    expire(play, lambda status: status.ends in endings)


def known_statuses(session: Session) -> list[Status]:
    """Those that the GM has made, the latest first, and then the game's."""
    own = {folded(status.name): status for status in reversed(session.statuses)}
    return [*own.values(), *(status for status in session.ruleset.statuses if folded(status.name) not in own)]


def checked_status(ruleset: Ruleset, status: Status) -> Status:
    """As the campaign would know it: on nobody, and with nothing that the game lacks."""
    status = replace(status, id="", name=named(status.name, "status"), hidden_by="")
    for fault in status_faults(ruleset, status):
        raise Refusal(f"{ruleset.name} has no {fault}.")
    return status


def give_status(play: Play, creature_id: str, status: Status, hidden_by: str = "") -> None:
    """It does not stack with itself: one of the same name is renewed."""
    for old in play.creature(creature_id).statuses:
        if folded(old.name) == folded(status.name):
            drop_status(play, creature_id, old, hidden_by)
    believed = play.creature(creature_id).believed_statuses
    if not hidden_by:
        play.set_creature(
            creature_id, believed_statuses=tuple(old for old in believed if old.name != status.name)
        )
    put_status(play, creature_id, replace(status, id=play.new_id(), hidden_by=hidden_by))


def applies_to(status: Status, side: Side, defending: bool) -> bool:
    """Whether its modifier is for this roll."""
    rolled = (side.skill, side.focus, side.attribute, DEFENSE * defending)
    fits = not status.on or any(name in rolled for name in status.on)
    return fits and (not status.optional or status.name in side.ticked)


def use_up(play: Play, side: Side, defending: bool, hidden_by: str) -> None:
    """End the roller's statuses that were for this one roll."""

    def is_spent(status: Status) -> bool:
        return status.ends == "roll" and applies_to(status, side, defending)

    roller = play.creature(side.actor)
    if roller.believed_statuses and not hidden_by:
        play.set_creature(roller.id, believed_statuses=tuple(filterfalse(is_spent, roller.believed_statuses)))
    for status in filter(is_spent, roller.statuses):
        if status.quiet:
            drop_status(play, roller.id, status, hidden_by)
        else:
            play.news.append(end_status(play, roller.id, status, hidden_by=hidden_by))


class GiveStatus(Command, frozen=True):
    """With `remember`, the campaign knows it from then on, as it is given here."""

    creatures: tuple[str, ...]
    status: Status
    secret: bool = False
    remember: bool = True

    def apply(self, play: Play) -> str:
        status = checked_status(play.ruleset, self.status)
        if self.remember and status not in known_statuses(play.session):
            others = (known for known in play.session.statuses if folded(known.name) != folded(status.name))
            play.set(statuses=(*others, status))
        bearers = list(map(play.session.creature, dict.fromkeys(self.creatures)))
        for bearer in bearers:
            give_status(play, bearer.id, status, secrecy(self.secret))
        details = Private(f" ({about})" if (about := status_details(play.ruleset, status)) else "")
        play.log(
            "tracker", listed(bearers), f": {status.name}", details, secret=self.secret, about=self.creatures
        )
        return f"{listed(bearers).text}: {status.name}"


class ForgetStatus(Command, frozen=True):
    """The campaign no longer offers one that the GM made. Whoever has it keeps it."""

    name: str

    def apply(self, play: Play) -> str:
        if all(status.name != self.name for status in play.session.statuses):
            raise Refusal(f"{self.name} is no status that was made in this campaign.")
        play.set(statuses=tuple(status for status in play.session.statuses if status.name != self.name))
        return f"Forget the status {self.name}"


class Afflict(Command, frozen=True):
    victim: str
    kind: str
    name: str = ""
    secret: bool = False

    def apply(self, play: Play) -> str:
        offered(play.ruleset, self.kind in play.ruleset.afflictions, f"affliction called {self.kind}")
        victim, name = play.session.creature(self.victim), named(self.name or self.kind, self.kind)
        put_status(play, victim.id, Status(play.new_id(), name, self.kind, hidden_by=secrecy(self.secret)))
        return play.log("affliction", victim, f" suffers from {name}", secret=self.secret)


class EndStatus(Command, frozen=True):
    """`status` is an id, or a name that any of them may have."""

    creatures: tuple[str, ...]
    status: str

    def apply(self, play: Play) -> str:
        steps = [
            end_status(play, creature.id, status)
            for creature in map(play.session.creature, dict.fromkeys(self.creatures))
            for status in creature.statuses
            if self.status in (status.id, status.name)
        ]
        if not steps:
            raise Refusal("That status has already ended.")
        return steps[0] if len(steps) == 1 else f"End {self.status}"


class SetStatusSecret(Command, frozen=True):
    creature: str
    status: str
    secret: bool

    def apply(self, play: Play) -> str:
        creature = play.session.creature(self.creature)
        status = by_id(creature.statuses, self.status, "status")
        put_status(play, creature.id, replace(status, hidden_by=secrecy(self.secret)))
        words = f": {status.name} is {'kept secret' if self.secret else 'revealed'}"
        return play.log("affliction", creature, words, secret=self.secret or status.quiet, shows=status.id)
