"""Changing a creature's trackers. Health, Stress and conditions all take this one path."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmtool.dice.amounts import Amount, Rolled
from gmtool.errors import Refusal
from gmtool.model.creature import Character, Creature, Foe
from gmtool.model.log import Milestone
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.tracker import HEALTH, MONEY, XP, Tracker
from gmtool.record import Tally, TallyChange
from gmtool.rules.creatures.beliefs import (
    BONUS_OF,
    LANGUAGE,
    Believed,
    as_believed,
    believed_level,
    item_believed,
    noticed,
    secrecy,
)
from gmtool.rules.creatures.game_tables import RollGameTables, TableRoll
from gmtool.rules.creatures.standing import (
    find_tracker,
    highest,
    out_word,
    room_for_harm,
    tracker_of,
    trackers_of,
)
from gmtool.rules.engine.play import Command, Play
from gmtool.rules.engine.wording import Private, listed, listed_with_numbers, signed


def with_level(creature: Believed, tracker: Tracker, level: int) -> Believed:
    levels = {**creature.levels, tracker.key: level}
    if level == creature.maxima.get(tracker.key, 0) and not tracker.start:
        del levels[tracker.key]
    return replace(creature, levels=levels)


def with_health(creature: Believed, level: int, most: int) -> Believed:
    return with_level(replace(creature, maxima={**creature.maxima, HEALTH: most}), Tracker(HEALTH), level)


def on_cards(ruleset: Ruleset, creature: Creature) -> list[Tracker]:
    """Its own, those that play always turns on, and any other for as long as it is in use."""
    pushed = ruleset.push_moves
    return [
        tracker
        for tracker in trackers_of(ruleset, creature)
        if tracker.out
        or tracker.key in pushed
        or tracker.key in creature.maxima
        or tracker in creature.trackers
        or creature.level(tracker.key)
    ]


def adjust(play: Play, creature_id: str, key: str, change: int, hidden_by: str = "") -> int:
    """Move a tracker within its range, and return how far it moved."""
    session, before = play.session, play.creature(creature_id)
    tracker = tracker_of(play.ruleset, before, key)
    most = highest(session, before, tracker)
    level = max(0, min(most, before.level(key) + change))
    after = noticed(before, with_level(before, tracker, level), key, change, most, hidden_by)
    play.put(after)
    word = out_word(session, after) if play.is_watched else ""
    if word and word != out_word(session, before):
        unseen = bool(hidden_by) or word != out_word(session, as_believed(after))
        fall = f"{after.name} {'fell' if key == HEALTH else f'was {word}'}."
        about = f"{after.id} {key} {session.fight.id if session.fight and not session.fight.hidden else ''}"
        falls = [Milestone("event", fall, about)] * isinstance(after, Character)
        play.log("tracker", after, f" is {word}", secret=unseen, milestones=falls)
    is_at_worst = tracker.out and not room_for_harm(session, after, tracker)
    if tracker.out_table and is_at_worst and level != before.level(key) and isinstance(after, Character):
        unseen = bool(hidden_by) or tracker.secret or believed_level(after, key) != level
        play.due.append(RollGameTables((TableRoll(tracker.out_table, after.id, unseen),)))
    return level - before.level(key)


def harm(play: Play, creature_id: str, key: str, amount: int, hidden_by: str = "") -> int:
    """Make it worse, whichever way that is, or better with a negative amount. Returns how much that did."""
    if (tracker := find_tracker(play.ruleset, play.creature(creature_id), key)) is None:
        # A foe with fixed values has no attribute to lose.
        return 0
    return tracker.harm(adjust(play, creature_id, key, tracker.harm(amount), hidden_by))


def change_text(tracker: Tracker, change: int) -> str:
    return f"{signed(change)} {tracker.name}"


def level_text(creature: Creature, key: str) -> str:
    most = creature.maxima.get(key)
    return f"{creature.level(key)}/{most}" if most else str(creature.level(key))


def reading(session: Session, creature_id: str, key: str) -> Private:
    return Private(f" (now {level_text(session.creature(creature_id), key)})")


def misbeliefs(session: Session, creature: Creature) -> Iterator[str]:
    """What the players take to be so, in words."""
    for key, belief in creature.believed.items():
        if key.startswith(LANGUAGE):
            yield f"no {key.removeprefix(LANGUAGE)}"
        elif item := item_believed(creature, key):
            yield f"{item.name} {'+' * key.startswith(BONUS_OF)}{belief.level}"
        else:
            yield f"{tracker_of(session.ruleset, creature, key).name} {belief.level}"
    yield from (status.name for status in creature.believed_statuses)


def _shared_tracker(play: Play, creatures: tuple[str, ...], key: str) -> Tracker:
    if not creatures:
        raise Refusal("Choose who.")
    return tracker_of(play.ruleset, play.session.creature(creatures[0]), key)


def _log_change(
    play: Play, creatures: tuple[str, ...], tracker: Tracker, what: str, dice: Rolled, secret: bool
) -> str:
    who, key = listed_with_numbers(map(play.session.creature, creatures)), tracker.key
    now = reading(play.session, creatures[0], key) if len(creatures) == 1 else ""
    # What moves nothing that the players see would have been no step at all, but for a secret.
    seen = {
        one: believed_level(play.creature(one), key) - believed_level(play.before.creature(one), key)
        for one in creatures
    }
    secret = secret or tracker.secret or not any(seen.values())
    gains = (
        Milestone("gain", tracker.name, one.name, seen[one.id])
        for one in map(play.creature, seen)
        if key in (XP, MONEY) and not isinstance(one, Foe)
    )
    parts = (who, f": {what}", now, Private(dice.aside))
    play.log("tracker", *parts, secret=secret, about=creatures, at=0, milestones=gains)
    return f"{who.text}: {what}"


class AdjustTracker(Command, frozen=True):
    creatures: tuple[str, ...]
    tracker: str
    change: TallyChange | Amount
    secret: bool = False

    def apply(self, play: Play) -> str:
        tracker, [change] = _shared_tracker(play, self.creatures, self.tracker), play.add_up(self.change)
        for one in map(play.session.creature, dict.fromkeys(self.creatures)):
            if one.dead and tracker.key == HEALTH and change.total > 0:
                raise Refusal(f"{one.label} is dead, and healing does not change that.")
            if tracker.drains and not tracker.out and one.level(tracker.key) < -change.total:
                had = f"only {level}" if (level := one.level(tracker.key)) else "no"
                play.warnings.append(f"{one.label} had {had} {tracker.name}.")
            adjust(play, one.id, self.tracker, change.total, secrecy(self.secret))
        return _log_change(
            play, self.creatures, tracker, change_text(tracker, change.total), change, self.secret
        )


class SetTracker(Command, frozen=True):
    """Set in the open, the level is also what the players believe."""

    creatures: tuple[str, ...]
    tracker: str
    level: Tally | Amount
    secret: bool = False

    def apply(self, play: Play) -> str:
        tracker, [level] = _shared_tracker(play, self.creatures, self.tracker), play.add_up(self.level)
        for one in map(play.session.creature, dict.fromkeys(self.creatures)):
            if not self.secret:
                play.set_creature(
                    one.id,
                    believed={key: belief for key, belief in one.believed.items() if key != self.tracker},
                )
            adjust(play, one.id, self.tracker, level.total - one.level(self.tracker), secrecy(self.secret))
        return _log_change(
            play, self.creatures, tracker, f"{tracker.name} to {level.total}", level, self.secret
        )


class DeclareDead(Command, frozen=True):
    creatures: tuple[str, ...]
    dead: bool = True

    def apply(self, play: Play) -> str:
        for creature_id in self.creatures:
            play.set_creature(creature_id, dead=self.dead)
        everyone = list(map(play.creature, self.creatures))
        in_play = listed(one for one in everyone if play.session.find(one.id))
        who = Private(listed(everyone).text, in_play.instead)
        # One of several namesakes is no news.
        deaths = (
            Milestone("event", f"{one.public_label} died." * self.dead, f"{one.id} dead")
            for one in everyone
            if play.session.find(one.id) and one.public_label and not getattr(one, "public_number", 0)
        )
        words = ": dead" if self.dead else ": alive after all"
        return play.log("tracker", who, words, about=self.creatures, milestones=deaths)
