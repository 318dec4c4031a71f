"""Bringing an edited or imported sheet within the ranges that play relies on."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import HEALTH, POISON, STRESS, Character, Creature, Item, Training
from gmtool.model.ruleset import Ruleset
from gmtool.record import LARGEST
from gmtool.rules.engine.play import Named, Play, named

Sheet = TypeVar("Sheet", bound=Creature)

NEW_CHARACTER_HEALTH = 10
NEW_CHARACTER_ATTRIBUTE = 2


def blank_character(ruleset: Ruleset, name: str = "") -> Character:
    attributes = {attribute.name: NEW_CHARACTER_ATTRIBUTE for attribute in ruleset.attributes}
    return Character("", name, NEW_CHARACTER_HEALTH, NEW_CHARACTER_HEALTH, attributes)


def _strangers(what: str, names: Iterable[str], known: Iterable[Named]) -> Iterator[str]:
    known_names = {one.name for one in known}
    return (f"{what} called {name}" for name in names if name not in known_names)


def _unknown_things(ruleset: Ruleset, creature: Creature) -> Iterator[str]:
    yield from _strangers("attribute", creature.attributes, ruleset.attributes)
    yield from _strangers("skill", creature.skills, ruleset.skills)
    yield from _strangers("condition", creature.conditions, ruleset.conditions)
    for skill in ruleset.skills:
        if training := creature.skills.get(skill.name):
            yield from _strangers(
                f"{skill.name} specialization", training.specializations, skill.specializations
            )
    doses = (*creature.exposures, *(item.coating for item in creature.gear if item.coating))
    running = (one.name for one in creature.afflictions if one.kind == POISON)
    yield from _strangers("poison", (*(dose.poison for dose in doses), *running), ruleset.poisons)
    if creature.stress and ruleset.push is None:
        yield "Stress"
    if creature.gear and ruleset.gear is None:
        yield "gear"
    if ruleset.expertise is None and any(training.expert for training in creature.skills.values()):
        yield "expertise"


def misfit(ruleset: Ruleset, creature: Creature) -> str:
    """The first thing on the sheet that the game does not have, or nothing."""
    return next((f"{ruleset.name} has no {thing}" for thing in _unknown_things(ruleset, creature)), "")


def within_cap(creature: Sheet, cap: int) -> Sheet:
    """Conditions and health, real and believed, no higher than they can go."""
    conditions = {name: min(level, cap) for name, level in creature.conditions.items() if level}
    creature = replace(creature, conditions=conditions, health=min(creature.health, creature.max_health))
    limits = {HEALTH: creature.max_health, STRESS: LARGEST}
    believed = {name: min(level, limits.get(name, cap)) for name, level in creature.believed.items()}
    return replace(creature, believed={name: n for name, n in believed.items() if n != creature.level(name)})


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
        within_cap(creature, play.session.house_rules.out_at_level),
        id=creature.id or play.new_id(),
        name=name,
        skills={skill: training for skill, training in creature.skills.items() if training != Training()},
        gear=tuple(gear.values()),
    )
