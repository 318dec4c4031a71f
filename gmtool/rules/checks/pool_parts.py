"""The groups of dice that a game makes of ratings, items and trackers."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from gmtool.dice.die import ATTRIBUTE, GEAR, RARE, SKILL, Die
from gmtool.dice.pool import Group, Pool, checked, group_of, modified, size, stepped
from gmtool.errors import Refusal
from gmtool.model.check import LooseDice
from gmtool.model.creature import Creature, Item
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.tracker import Tracker
from gmtool.record import LARGEST, MOST_DICE
from gmtool.rules.creatures.standing import bearer_of, highest
from gmtool.rules.engine.play import offered
from gmtool.rules.engine.wording import one_of

PLAIN = "Dice"


def rated_groups(
    ruleset: Ruleset, labels: tuple[str, str], attribute: int, skill: int, modifier: int, expert: bool
) -> tuple[Group, Group]:
    """The attribute's dice and the skill's: as many as the rating, or one die of its size."""
    if sizes := ruleset.rating_dice:
        ratings = stepped(attribute, skill, modifier, len(sizes))
        dice, counts = [sizes[rating - 1] for rating in ratings], [min(1, rating) for rating in ratings]
    else:
        dice, counts = [ruleset.die, ruleset.die], list(modified(attribute, skill, modifier))
    if expert:
        expertise = offered(ruleset, ruleset.expertise, "expertise")
        dice = [expertise.die if expertise.whole_pool else ruleset.die, expertise.die]
    first, second = map(group_of, map(ruleset.die_kind, (ATTRIBUTE, SKILL)), labels, dice, counts)
    return first, second


def rare_die(ruleset: Ruleset, sides: int) -> Die:
    dice = offered(ruleset, ruleset.rare_dice, "rare items")
    if sides not in dice:
        raise Refusal(f"A rare item of {ruleset.name} adds a {one_of([f'd{known}' for known in dice])}.")
    return dice[sides]


def item_groups(ruleset: Ruleset, item: Item) -> Iterator[Group]:
    if ruleset.gear:
        die = (item.special and ruleset.special_die) or ruleset.die
        yield group_of(ruleset.die_kind(GEAR), item.name, die, item.bonus, item.id)
    if item.rare_die and not item.broken:
        yield group_of(ruleset.die_kind(RARE), item.name, rare_die(ruleset, item.rare_die), 1, item.id)


def _tracker_groups(ruleset: Ruleset, state: Callable[[Tracker], tuple[int, int]]) -> tuple[Pool, Pool]:
    """Those in the pool, and those that a push adds. `state` gives a tracker's level and its highest."""
    pool, joining = [], []
    for kind in ruleset.die_kinds:
        if kind.dice_from:
            tracker = ruleset.tracker(kind.dice_from)
            level, most = state(tracker)
            group = group_of(ruleset.die_kind(kind.name), tracker.name, ruleset.die, level)
            pool.append(replace(group, public_label="Extra" * tracker.secret))
            if ruleset.push and ruleset.push.tracker == tracker.key and not tracker.drains:
                joining.append(replace(pool[-1], count=max(0, min(ruleset.push.stress, most - level))))
    return tuple(pool), tuple(group for group in joining if group.count)


def tracker_groups(session: Session, creature: Creature) -> tuple[Pool, Pool]:
    def state(tracker: Tracker) -> tuple[int, int]:
        bearer = bearer_of(session, creature, tracker.key)
        return (bearer.level(tracker.key), highest(session, bearer, tracker)) if bearer else (0, 0)

    return _tracker_groups(session.ruleset, state)


def within_limit(groups: list[Group], joining: Pool) -> tuple[Pool, Pool]:
    pool = checked(groups)
    return pool, joining if size(pool) + size(joining) <= MOST_DICE else ()


def loose_pool(ruleset: Ruleset, loose: LooseDice, modifier: int = 0) -> tuple[Pool, Pool]:
    """The dice, and those that a push adds."""
    if loose.gear:
        offered(ruleset, ruleset.gear, "gear dice")
    if ruleset.rating_dice and max(loose.attribute, loose.skill) > len(ruleset.rating_dice):
        raise Refusal(f"A rating in {ruleset.name} gives one die, and is at most {len(ruleset.rating_dice)}.")
    first, second = rated_groups(
        ruleset, ("Attribute", "Skill"), loose.attribute, loose.skill, modifier, loose.expert
    )
    groups = [first, second]
    if ruleset.push is None and first.die == second.die:
        # Without banes, nothing tells one source of dice from another.
        groups = [replace(first, label=PLAIN, count=first.count + second.count)]
    groups.append(group_of(ruleset.die_kind(GEAR), "Gear", ruleset.die, loose.gear))
    groups += [group_of(ruleset.die_kind(RARE), "Rare", rare_die(ruleset, sides), 1) for sides in loose.rare]
    extra, joining = _tracker_groups(ruleset, lambda one: (loose.levels.get(one.key, 0), one.most or LARGEST))
    return within_limit([*groups, *extra], joining)
