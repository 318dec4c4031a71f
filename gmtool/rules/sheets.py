"""Bringing an edited or imported sheet within the ranges that play relies on."""

from typing import TypeVar

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import HEALTH, POISON, STRESS, Character, Creature, Item, Training
from gmtool.model.ruleset import Ruleset
from gmtool.rules.play import Play, named

Sheet = TypeVar("Sheet", bound=Creature)

NEW_CHARACTER_HEALTH = 10
NEW_CHARACTER_ATTRIBUTE = 2


def blank_character(ruleset: Ruleset, name: str = "") -> Character:
    attributes = {attribute.name: NEW_CHARACTER_ATTRIBUTE for attribute in ruleset.attributes}
    return Character("", name, NEW_CHARACTER_HEALTH, NEW_CHARACTER_HEALTH, attributes)


def misfit(ruleset: Ruleset, creature: Creature) -> str:
    """The first thing on the sheet that the game does not have, or nothing."""
    skills = {skill.name: skill for skill in ruleset.skills}
    unknown = [
        *(
            f"attribute called {n}"
            for n in creature.attributes
            if all(a.name != n for a in ruleset.attributes)
        ),
        *(f"skill called {name}" for name in creature.skills if name not in skills),
        *(
            f"condition called {n}"
            for n in creature.conditions
            if all(c.name != n for c in ruleset.conditions)
        ),
        *(
            f"{name} specialization called {focus}"
            for name, training in creature.skills.items()
            for focus in training.specializations
            if name in skills and all(known.name != focus for known in skills[name].specializations)
        ),
    ]
    poisons = [poison.name for poison in ruleset.poison.poisons] if ruleset.poison else []
    doses = (*creature.exposures, *(item.coating for item in creature.gear if item.coating))
    carried = [dose.poison for dose in doses] + [
        one.name for one in creature.afflictions if one.kind == POISON
    ]
    unknown += [f"poison called {name}" for name in carried if name not in poisons]
    if creature.stress and ruleset.push is None:
        unknown.append("Stress")
    if creature.gear and ruleset.gear is None:
        unknown.append("gear")
    if ruleset.expertise is None and any(training.expert for training in creature.skills.values()):
        unknown.append("expertise")
    return f"{ruleset.name} has no {unknown[0]}" if unknown else ""


def within_cap(creature: Sheet, cap: int) -> Sheet:
    """Conditions and health, real and believed, no higher than they can go."""
    conditions = {name: min(level, cap) for name, level in creature.conditions.items() if level}
    creature = replace(creature, conditions=conditions, health=min(creature.health, creature.max_health))
    limits = {HEALTH: creature.max_health, STRESS: None}
    believed = {name: min(level, limits.get(name, cap) or level) for name, level in creature.believed.items()}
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
