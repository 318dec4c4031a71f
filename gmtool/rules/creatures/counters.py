"""Trackers that the GM adds to one creature, or to the party."""

from msgspec.structs import replace

from gmtool.dice.amounts import Amount
from gmtool.errors import Refusal
from gmtool.model.creature import Creature, Stash
from gmtool.model.session import Session
from gmtool.model.tracker import Tracker
from gmtool.record import LARGEST, Positive, Record, Tally, Title
from gmtool.rules.creatures.beliefs import Believed
from gmtool.rules.creatures.standing import highest, tracker_of
from gmtool.rules.creatures.trackers import adjust, with_level
from gmtool.rules.engine.play import Command, Play, named
from gmtool.rules.engine.wording import Private, folded, listed_with_numbers


def check_counter_name(session: Session, owner: Creature, name: str) -> None:
    """A line must be able to tell whose counter it means."""
    others = session.characters if isinstance(owner, Stash) else (session.stash,)
    taken = [*session.ruleset.trackers, *(tracker for other in others for tracker in other.trackers)]
    taken += set(owner.trackers) - set(owner.counters)
    if ":" in name or any(folded(name) in (folded(tracker.name), tracker.key) for tracker in taken):
        raise Refusal(f"A counter needs a name of its own, with no colon. {name} is not free.")


class CounterState(Record, frozen=True):
    """All of one counter, as a sheet edits it. `id` is the key that it had, and outlasts a new name."""

    id: str
    name: str
    level: Tally = 0
    most: Positive | None = None
    refills: bool = False
    secret: bool = False


def counters_of(owner: Creature) -> tuple[CounterState, ...]:
    return tuple(
        CounterState(
            one.key, one.name, owner.level(one.key), owner.maxima.get(one.key), one.refills, one.secret
        )
        for one in owner.counters
    )


def _check_range(level: int, most: int | None, refills: bool) -> None:
    if refills and not most:
        raise Refusal("A counter that refills needs its maximum, like 0 of 6.")
    if most and level > most:
        raise Refusal(f"A counter cannot hold {level} of {most}.")


def check_counter(session: Session, owner: Creature, counter: CounterState) -> None:
    check_counter_name(session, owner, named(counter.name, "counter"))
    if len(counter.name) > 80:
        raise Refusal("A counter's name has at most 80 letters.")
    _check_range(counter.level, counter.most, counter.refills)


def with_counters(owner: Believed, counters: tuple[CounterState, ...]) -> Believed:
    """In place of those that it has. What the players believe of one, and its costs, follow its name."""
    if counters == counters_of(owner):
        return owner
    beliefs, names = owner.believed, {folded(one.id): one.name for one in counters}
    for tracker in owner.counters:
        owner = without_counter(owner, tracker.key)
    for one in counters:
        tracker = Tracker(one.name, drains=True, most=one.most, refills=one.refills, secret=one.secret)
        owner = replace(
            owner,
            trackers=(*owner.trackers, tracker),
            maxima={**owner.maxima, one.name: one.most} if one.most else owner.maxima,
            believed={**owner.believed, one.name: beliefs[one.id]} if one.id in beliefs else owner.believed,
        )
        owner = with_level(owner, tracker, one.level)
    abilities = (
        replace(one, costs=tuple(replace(cost, of=names.get(folded(cost.of), cost.of)) for cost in one.costs))
        for one in owner.abilities
    )
    return replace(owner, abilities=tuple(abilities))


class SetCounter(Command, frozen=True):
    """It takes the place of one with the same name. With a `most`, it may refill with a rest."""

    owners: tuple[str, ...]
    name: Title
    level: Tally
    most: Positive | None = None
    refills: bool = False
    secret: bool = False

    def apply(self, play: Play) -> str:
        # A rest needs something to fill it up to.
        most = self.most or (min(self.level, LARGEST) if self.refills else None)
        _check_range(self.level, most, self.refills)
        name, owners = named(self.name, "counter"), list(map(play.session.creature, self.owners))
        for owner in owners:
            check_counter_name(play.session, owner, name)
            old = next((one for one in owner.trackers if folded(one.name) == folded(name)), None)
            tracker = Tracker(
                old.name if old else name, drains=True, most=most, refills=self.refills, secret=self.secret
            )
            owner = without_counter(owner, tracker.key)
            maxima = {**owner.maxima, tracker.key: most} if most else owner.maxima
            play.put(
                with_level(
                    replace(owner, trackers=(*owner.trackers, tracker), maxima=maxima), tracker, self.level
                )
            )
        words = f": {name} {self.level}" + (f" of {most}" if most else "")
        return play.log("tracker", listed_with_numbers(owners), words, secret=self.secret, about=self.owners)


def without_counter(owner: Believed, key: str) -> Believed:
    levels, maxima = (
        {other: n for other, n in each.items() if other != key} for each in (owner.levels, owner.maxima)
    )
    believed = {other: belief for other, belief in owner.believed.items() if other != key}
    trackers = tuple(tracker for tracker in owner.trackers if tracker.key != key)
    return replace(owner, trackers=trackers, levels=levels, maxima=maxima, believed=believed)


class RemoveCounter(Command, frozen=True):
    owner: str
    tracker: str

    def apply(self, play: Play) -> str:
        owner = play.session.creature(self.owner)
        tracker = tracker_of(play.ruleset, owner, self.tracker)
        if tracker not in owner.counters:
            raise Refusal(f"{tracker.name} is a part of the game, and no counter of {owner.label}.")
        play.put(without_counter(owner, tracker.key))
        return play.log("tracker", owner, f": no more {tracker.name}", secret=True)


class HandOverCounter(Command, frozen=True):
    """Money, or so much of any other counter that both have."""

    giver: str
    tracker: str
    taker: str
    amount: Tally | Amount

    def apply(self, play: Play) -> str:
        giver, taker, [amount] = (
            *map(play.session.creature, (self.giver, self.taker)),
            play.add_up(self.amount),
        )
        tracker, theirs = (tracker_of(play.ruleset, one, self.tracker) for one in (giver, taker))
        if giver.level(tracker.key) < amount.total:
            raise Refusal(f"{giver.label} has only {giver.level(tracker.key)} {tracker.name}.")
        if (room := highest(play.session, taker, theirs) - taker.level(tracker.key)) < amount.total:
            raise Refusal(f"{taker.label} has room for only {room} {tracker.name}.")
        adjust(play, giver.id, tracker.key, -amount.total)
        adjust(play, taker.id, tracker.key, amount.total)
        words = f" gives {amount.total} {tracker.name} to "
        return play.log(
            "tracker", giver, words, taker, Private(amount.aside), secret=tracker.secret or theirs.secret
        )
