"""What the players believe of a creature, while something about it has changed in secret."""

from collections.abc import Collection
from typing import TypeVar

from msgspec.structs import replace

from gmtool.model.creature import Character, Creature, Item
from gmtool.model.status import GM
from gmtool.model.tracker import Belief
from gmtool.record import LARGEST_TALLY
from gmtool.rules.engine.play import Command, Play, Question
from gmtool.rules.engine.wording import listed

Believed = TypeVar("Believed", bound=Creature)

# The starts of the keys in `believed` that name no tracker.
BONUS_OF, COUNT_OF, LANGUAGE = NO_TRACKERS = "item:", "count:", "language:"


def secrecy(secret: bool) -> str:
    """What hides a change that the GM makes by hand."""
    return GM if secret else ""


def item_believed(creature: Creature, key: str) -> Item | None:
    return creature.item(key.partition(":")[2]) if key.startswith((BONUS_OF, COUNT_OF)) else None


def true_level(creature: Creature, key: str) -> int:
    if item := item_believed(creature, key):
        return item.bonus if key.startswith(BONUS_OF) else item.quantity
    if key.startswith(LANGUAGE):
        return isinstance(creature, Character) and key.removeprefix(LANGUAGE) in creature.languages
    return creature.level(key)


def believed_level(creature: Creature, key: str) -> int:
    belief = creature.believed.get(key)
    return belief.level if belief else true_level(creature, key)


def _believing(creature: Believed, key: str, belief: Belief) -> Believed:
    believed = {other: known for other, known in creature.believed.items() if other != key}
    if creature.public_label is not None and belief.level != true_level(creature, key):
        believed[key] = belief
    return replace(creature, believed=believed)


def noticed(before: Believed, after: Believed, key: str, change: int, most: int, hidden_by: str) -> Believed:
    """`after`, with what the players make of a change. Only an open one moves their belief."""
    if not hidden_by and key not in before.believed:
        return after
    belief = before.believed.get(key) or Belief(int(true_level(before, key)))
    if not hidden_by:
        return _believing(after, key, replace(belief, level=max(0, min(most, belief.level + change))))
    moved = belief.unseen.get(hidden_by, 0) + true_level(after, key) - true_level(before, key)
    unseen = {**belief.unseen, hidden_by: max(-LARGEST_TALLY, min(LARGEST_TALLY, moved))}
    return _believing(after, key, replace(belief, unseen=unseen))


def as_believed(creature: Believed) -> Believed:
    """The creature as the players know it. All that is made for them starts from this."""
    known = [status for status in creature.statuses if not status.secret]
    if not creature.believed and not creature.believed_statuses and len(known) == len(creature.statuses):
        return creature
    names = {status.name for status in known}
    ended = (
        replace(status, hidden_by="") for status in creature.believed_statuses if status.name not in names
    )
    levels = {key: belief.level for key, belief in creature.believed.items()}
    seen = replace(
        creature,
        levels=creature.levels
        | {key: level for key, level in levels.items() if not key.startswith(NO_TRACKERS)},
        gear=tuple(
            replace(
                item,
                bonus=levels.get(BONUS_OF + item.id, item.bonus),
                quantity=levels.get(COUNT_OF + item.id, item.quantity),
            )
            for item in creature.gear
        ),
        statuses=(*known, *ended),
        believed={},
        believed_statuses=(),
    )
    if isinstance(seen, Character):
        return replace(seen, languages=tuple(one for one in seen.languages if levels.get(LANGUAGE + one, 1)))
    return seen


def _disclosed(creature: Creature, hidden_by: str) -> Creature:
    for key, belief in creature.believed.items():
        if hidden_by in belief.unseen:
            rest = {cause: moved for cause, moved in belief.unseen.items() if cause != hidden_by}
            level = true_level(creature, key) - sum(rest.values())
            creature = _believing(
                creature, key, Belief(max(0, min(creature.maxima.get(key, LARGEST_TALLY), level)), rest)
            )
    return replace(
        creature,
        statuses=tuple(
            replace(one, hidden_by="") if one.hidden_by == hidden_by else one for one in creature.statuses
        ),
        believed_statuses=tuple(one for one in creature.believed_statuses if one.hidden_by != hidden_by),
    )


def disclose(play: Play, hidden_by: str) -> None:
    """A foe or a roll is no longer secret, and so neither is what it did. Other secrets stay."""
    for creature in (*play.session.characters, *play.session.foes, play.session.stash):
        if (known := _disclosed(creature, hidden_by)) != creature:
            play.put(known)


class RevealTrackers(Command, frozen=True):
    """Show the players what changed in secret."""

    creatures: tuple[str, ...]

    def apply(self, play: Play) -> str:
        for creature_id in self.creatures:
            play.set_creature(creature_id, believed={}, believed_statuses=())
        who = listed(map(play.session.creature, self.creatures))
        return play.log("tracker", "Reveal the true state of ", who, about=self.creatures)


def offer_to_reveal(play: Play, foes: Collection[str]) -> None:
    """These foes leave unseen, so revealing them can no longer show what they did."""
    misjudged = [
        one
        for one in (*play.session.characters, *play.session.foes)
        if any(cause in foes for belief in one.believed.values() for cause in belief.unseen)
    ]
    if misjudged:
        words = f"The table screen still hides what an unseen foe did to {listed(misjudged).text}."
        play.offers.append(Question(words, [("Show it", RevealTrackers(tuple(one.id for one in misjudged)))]))
