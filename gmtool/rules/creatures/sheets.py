"""Bringing an edited or imported sheet within the ranges that play relies on."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import Character, Creature, Item, Training
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.status import EXPOSURE
from gmtool.model.tracker import HEALTH
from gmtool.rules.creatures.beliefs import BONUS_OF, LANGUAGE, true_level
from gmtool.rules.creatures.standing import highest
from gmtool.rules.creatures.trackers import with_level
from gmtool.rules.engine.play import Named, Play, named

Sheet = TypeVar("Sheet", bound=Creature)

NEW_CHARACTER_HEALTH = 10
NEW_CHARACTER_ATTRIBUTE = 2


def blank_character(ruleset: Ruleset, name: str = "") -> Character:
    attributes = {attribute.name: NEW_CHARACTER_ATTRIBUTE for attribute in ruleset.attributes}
    return Character(
        "", name, {HEALTH: ruleset.tracker(HEALTH).most or NEW_CHARACTER_HEALTH}, attributes=attributes
    )


def _strangers(what: str, names: Iterable[str], known: Iterable[Named]) -> Iterator[str]:
    known_names = {one.name for one in known}
    return (f"{what} called {name}" for name in names if name not in known_names)


def _unknown_things(ruleset: Ruleset, creature: Creature) -> Iterator[str]:
    yield from _strangers("attribute", creature.attributes, ruleset.attributes)
    yield from _strangers("skill", creature.skills, ruleset.skills)
    ticks = (status.tick.tracker for status in creature.statuses if status.tick)
    believed = (key for key in creature.believed if not key.startswith((BONUS_OF, LANGUAGE)))
    keys = {tracker.key for tracker in ruleset.trackers}
    for key in (*creature.levels, *creature.maxima, *ticks, *believed):
        if key not in keys:
            yield f"tracker called {key}"
    for skill in ruleset.skills:
        if training := creature.skills.get(skill.name):
            yield from _strangers(
                f"{skill.name} specialization", training.specializations, skill.specializations
            )
    coatings = (item.coating.poison for item in creature.gear if item.coating)
    exposures = (status.subject for status in creature.statuses_of(EXPOSURE))
    yield from _strangers("poison", (*coatings, *exposures), ruleset.poisons)
    if creature.gear and ruleset.gear is None:
        yield "gear"
    if ruleset.expertise is None and any(training.expert for training in creature.skills.values()):
        yield "expertise"


def misfit(ruleset: Ruleset, creature: Creature) -> str:
    """The first thing on the sheet that the game does not have, or nothing."""
    return next((f"{ruleset.name} has no {thing}" for thing in _unknown_things(ruleset, creature)), "")


def within_range(session: Session, creature: Sheet) -> Sheet:
    """With every tracker begun, and none, real or believed, higher than it can go."""
    limits = {BONUS_OF + item.id: item.max_bonus for item in creature.gear}
    for tracker in session.ruleset.trackers:
        if tracker.drains:
            creature = replace(
                creature, maxima={**creature.maxima, tracker.key: highest(session, creature, tracker)}
            )
        limits[tracker.key] = most = highest(session, creature, tracker)
        level = creature.levels.get(tracker.key, most if tracker.drains else tracker.start)
        creature = with_level(creature, tracker, min(level, most))
    believed = {
        key: replace(one, level=min(one.level, limits.get(key, 0))) for key, one in creature.believed.items()
    }
    return replace(
        creature,
        believed={key: one for key, one in believed.items() if one.level != true_level(creature, key)},
    )


def tidied(play: Play, creature: Sheet) -> Sheet:
    name = named(creature.name, "character" if isinstance(creature, Character) else "foe")
    if problem := misfit(play.ruleset, creature):
        raise Refusal(f"{name}: {problem}.")
    gear: dict[str, Item] = {}
    for item in creature.gear:
        item_id = item.id if item.id and item.id not in gear else play.new_id()
        gear[item_id] = replace(
            item, id=item_id, name=named(item.name, "item"), max_bonus=max(item.bonus, item.max_bonus)
        )
    return replace(
        within_range(play.session, replace(creature, gear=tuple(gear.values()))),
        id=creature.id or play.new_id(),
        name=name,
        skills={skill: training for skill, training in creature.skills.items() if training != Training()},
    )
