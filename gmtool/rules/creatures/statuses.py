"""Giving and ending statuses, and what they do as rounds go by."""

from collections.abc import Iterable
from itertools import filterfalse

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Side
from gmtool.model.creature import Character, Creature, Foe
from gmtool.model.log import EntryKind
from gmtool.model.status import DEFENSE, Ending, Status
from gmtool.record import LARGEST
from gmtool.rules.creatures.beliefs import believed_level, secrecy
from gmtool.rules.creatures.standing import room_for_harm
from gmtool.rules.creatures.trackers import change_text, harm
from gmtool.rules.engine.play import Command, Play, by_id, named, offered, with_record, without
from gmtool.rules.engine.wording import Private, signed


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


def end_with(play: Play, ending: Ending) -> None:
    """End everyone's statuses that last until this."""
    for creature in (*play.session.characters, *play.session.foes, *play.session.paused_foes):
        for status in creature.statuses:
            if status.ends == ending:
                end_status(play, creature.id, status)


def applies_to(status: Status, side: Side, defending: bool) -> bool:
    """Whether its modifier is for this roll."""
    rolled = (side.skill, side.focus, side.attribute, DEFENSE * defending)
    return not status.on or any(name in rolled for name in status.on)


def use_up(play: Play, side: Side, defending: bool, hidden_by: str) -> None:
    """End the roller's statuses that were for this one roll."""

    def is_spent(status: Status) -> bool:
        return status.ends == "roll" and applies_to(status, side, defending)

    roller = play.creature(side.actor)
    if roller.believed_statuses and not hidden_by:
        play.set_creature(roller.id, believed_statuses=tuple(filterfalse(is_spent, roller.believed_statuses)))
    for status in filter(is_spent, roller.statuses):
        drop_status(play, roller.id, status, hidden_by)


def ticking(creatures: Iterable[Creature]) -> list[Creature]:
    """The living among them on whom a status acts as rounds start."""
    return [one for one in creatures if not one.dead and any(status.tick for status in one.statuses)]


def strike(play: Play, victim_id: str, status: Status, times: int = 1) -> None:
    """A status's tick, this many times over. The victim need not have the status."""
    if (tick := status.tick) is None:
        return
    tracker, before = play.ruleset.tracker(tick.tracker), play.creature(victim_id)
    amount, at = min(LARGEST, tick.harm * times), len(play.entries)
    moved = harm(play, victim_id, tracker.key, amount, status.hidden_by)
    victim = play.creature(victim_id)
    seen = believed_level(victim, tracker.key) != believed_level(before, tracker.key)
    if moved or seen:
        effect = f", {change_text(tracker, tracker.harm(amount))}"
        words = Private(effect) if isinstance(victim, Foe) or tracker.secret else effect
        play.log("affliction", victim, f": {status.name}", words, secret=not seen, at=at)
    if not room_for_harm(play.session, victim, tracker):
        hidden_by = status.hidden_by or secrecy(tracker.key in victim.believed)
        for running in victim.statuses:
            if running.name == status.name and running.ends == "worst":
                end_status(play, victim_id, running, "has run its course", hidden_by)


def _close_checks_on(play: Play, victim: Creature, status: Status) -> None:
    """A push of their healing or resistance would have had to come before this tick.

    A secret one leaves a public check open, or the offer would vanish from the table screen.
    """
    seen = not status.secret and victim.public_label is not None
    play.close_checks(lambda check: check.patient == victim.id and (seen or check.secret))


def pass_round(play: Play) -> None:
    for victim in ticking(play.session.creatures):
        for status in victim.statuses:
            if tick := status.tick:
                put_status(
                    play, victim.id, replace(status, tick=replace(tick, wait=tick.wait - 1 or tick.every))
                )
                if tick.wait == 1:
                    strike(play, victim.id, status)
                    _close_checks_on(play, victim, status)


def status_text(status: Status) -> str:
    """Its name, and whatever the GM needs to know of it at a glance."""
    words = [status.subject]
    if status.strength is not None:
        words.append("holds" if status.settled else str(status.strength))
    if status.tick:
        words.append("next round" if status.tick.wait == 1 else f"in {status.tick.wait} rounds")
    name = f"{status.name} {signed(status.modifier)}" if status.modifier else status.name
    details = " ".join(filter(None, words))
    return f"{name}{':' * (not details.isdigit())} {details}" if details else name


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
