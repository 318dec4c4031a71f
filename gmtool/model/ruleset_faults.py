"""What can be wrong with a ruleset whose every value has the right type."""

from collections.abc import Iterable, Iterator, Sequence

from gmtool.dice.pool import Die
from gmtool.model.creature import HEALTH, POISON, STRESS
from gmtool.model.ruleset import Ruleset, Skill
from gmtool.record import MOST_DICE

# The place, and the cause.
Faults = Iterator[tuple[str, str]]


def nearest(word: str, known: Iterable[str]) -> str:
    """A hint at the likely slip, to go after a cause."""
    from difflib import get_close_matches

    spelled = {one.casefold(): one for one in known}
    close = get_close_matches(word.casefold(), spelled, 1, 0.75)
    return f' (did you mean "{spelled[close[0]]}"?)' if close else ""


def _twice(place: str, names: Iterable[str]) -> Faults:
    seen = set()
    for name in names:
        if not name.strip() or name != " ".join(name.split()):
            yield place, f'the name "{name}" is blank or has stray spaces'
        if name.casefold() in seen:
            yield place, f"the name {name} is used twice"
        seen.add(name.casefold())


def _unknown(place: str, what: str, known: Sequence[str], *names: str) -> Faults:
    for name in names:
        if name not in known:
            yield place, f'there is no {what} called "{name}"{nearest(name, known)}'


def _optional(place: str, what: str, known: Sequence[str], name: str) -> Faults:
    return _unknown(place, what, [*known, ""], name)


def _die(place: str, die: Die) -> Faults:
    if not 2 <= die.success_from <= die.sides:
        yield place, f"success_from must be from 2 to the number of sides ({die.sides})"


def _specializations(ruleset: Ruleset, skill: str) -> list[str]:
    return [focus.name for known in ruleset.skills if known.name == skill for focus in known.specializations]


def _basics(ruleset: Ruleset) -> Faults:
    conditions = [condition.name for condition in ruleset.conditions]
    yield from _die("die", ruleset.die)
    if ruleset.expertise:
        yield from _die("expertise, die", ruleset.expertise.die)
    if ruleset.gear:
        yield from _die("gear, special_die", ruleset.gear.special_die)
    yield from _twice("attributes", (one.name for one in ruleset.attributes))
    yield from _twice("skills", (one.name for one in ruleset.skills))
    # They share the columns of a roster.
    attributes = {one.name.casefold() for one in ruleset.attributes}
    for name in _skills(ruleset):
        if name.casefold() in attributes:
            yield "skills", f"{name} is already the name of an attribute"
    yield from _twice("conditions", conditions)
    yield from _twice("benefits", (one.name for one in ruleset.benefits))
    yield from _twice("traits", ruleset.traits)
    yield from _twice("afflictions", ruleset.afflictions)
    yield from _twice("topics", (one.title for one in ruleset.topics))
    yield from _twice("ages", (one.name for one in ruleset.building.ages) if ruleset.building else ())
    for name in conditions:
        if name.casefold() in (HEALTH, STRESS, ruleset.health_name.casefold()):
            yield "conditions", f"{name} is already the name of another tracker"
    if POISON in map(str.casefold, ruleset.afflictions):
        yield "afflictions", "poisons belong in the [poison] table"
    for attribute in ruleset.attributes:
        yield from _optional(f'attributes "{attribute.name}"', "condition", conditions, attribute.condition)
    if ruleset.attribute_range[0] > ruleset.attribute_range[1]:
        yield "attribute_range", "the lowest value comes first"
    for place, highest in (
        ("attribute_range", ruleset.attribute_range[1]),
        ("highest_rank", ruleset.highest_rank),
    ):
        if not 1 <= highest <= MOST_DICE:
            yield place, f"the highest value must be from 1 to {MOST_DICE}"
    if "helping_hand" in ruleset.group_modes and not ruleset.most_helpers:
        yield "most_helpers", '"helping_hand" needs at least one helper'
    for place in ("time", "procedures", "group_modes"):
        yield from _twice(place, getattr(ruleset, place))
    if "round" not in ruleset.time:
        yield "time", 'fights need "round"'


def _skills(ruleset: Ruleset) -> list[str]:
    return [skill.name for skill in ruleset.skills]


def _skill(ruleset: Ruleset, skill: Skill) -> Faults:
    place, skills = f'skills "{skill.name}"', _skills(ruleset)
    yield from _unknown(place, "attribute", [one.name for one in ruleset.attributes], *skill.attributes)
    yield from _twice(f"{place}, attributes", skill.attributes)
    yield from _unknown(place, "trait", ruleset.traits, *skill.requires)
    yield from _twice(place, [one.name for one in skill.specializations] + [one.name for one in skill.uses])
    if skill.must_specialize and not skill.specializations:
        yield place, "must_specialize needs specializations to choose from"
    if skill.stand_in:
        yield from _unknown(f"{place}, stand_in", "skill", skills, skill.stand_in.skill)
        yield from _unknown(f"{place}, stand_in", "trait", ruleset.traits, skill.stand_in.trait)
    for use in skill.uses:
        within = f'{place}, uses "{use.name}"'
        yield from _unknown(within, "trait", ruleset.traits, *use.requires)
        yield from _unknown(within, "skill", skills, *use.crew_skills)
        yield from _optional(within, "skill", skills, use.rolled_with)


def _healing(ruleset: Ruleset) -> Faults:
    if (healing := ruleset.healing) is None:
        return
    yield from _unknown("healing", "skill", _skills(ruleset), healing.skill)
    yield from _twice("healing, cures", (cure.specialization for cure in healing.cures))
    if not healing.cures:
        yield "healing, cures", "list at least one, or remove the [healing] table"
    if "shift" not in ruleset.time:
        yield "healing", 'it works once a shift, so time needs "shift"'
    for cure in healing.cures:
        place = f'healing, cures "{cure.specialization}"'
        known = _specializations(ruleset, healing.skill)
        yield from _unknown(place, f"{healing.skill} specialization", known, cure.specialization)
        if cure.treats == "condition":
            yield from _unknown(place, "condition", [one.name for one in ruleset.conditions], cure.condition)
        elif cure.condition:
            yield place, 'a condition goes only with treats = "condition"'
        if cure.treats == "stress" and ruleset.push is None:
            yield place, "a game with no [push] has no Stress to treat"


def _procedures(ruleset: Ruleset) -> Faults:
    skills = _skills(ruleset)
    yield from _optional("defense_skill", "skill", skills, ruleset.defense_skill)
    if mending := ruleset.mending:
        yield from _unknown("mending", "skill", skills, mending.skill)
        yield from _twice("mending, materials", (one.name for one in mending.materials))
        crafts = [material.specialization for material in mending.materials]
        known = _specializations(ruleset, mending.skill)
        yield from _unknown("mending, materials", f"{mending.skill} specialization", known, *crafts)
        if ruleset.gear is None:
            yield "mending", "a game with no [gear] has nothing to mend"
    if poisoning := ruleset.poison:
        yield from _unknown("poison", "skill", skills, poisoning.resisted_with)
        yield from _twice("poison, poisons", (one.name for one in poisoning.poisons))
        if not poisoning.poisons:
            yield "poison, poisons", "list at least one, or remove the [poison] table"
        conditions = [one.name for one in ruleset.conditions]
        for poison in poisoning.poisons:
            yield from _optional(
                f'poison, poisons "{poison.name}"', "condition", conditions, poison.condition
            )
    if disguise := ruleset.disguise:
        yield from _unknown("disguise", "skill", skills, disguise.skill, disguise.seen_with)
        yield from _twice("disguise, tiers", (one.name for one in disguise.tiers))
        known = _specializations(ruleset, disguise.skill)
        yield from _optional("disguise", f"{disguise.skill} specialization", known, disguise.specialization)
    if stealth := ruleset.stealth:
        yield from _unknown("stealth", "skill", skills, stealth.skill, stealth.seen_with)
    if negotiation := ruleset.negotiation:
        yield from _unknown("negotiation", "skill", skills, negotiation.skill)
        attributes = [one.name for one in ruleset.attributes]
        yield from _unknown("negotiation", "attribute", attributes, negotiation.resisted_by)
    if ruleset.warfare:
        yield from _unknown("warfare", "skill", skills, ruleset.warfare.skill)
    if ruleset.languages:
        yield from _unknown("languages", "skill", skills, ruleset.languages.skill)
        if "week" not in ruleset.time:
            yield "languages", 'study takes weeks, so time needs "week"'


def faults(ruleset: Ruleset) -> Faults:
    yield from _basics(ruleset)
    for skill in ruleset.skills:
        yield from _skill(ruleset, skill)
    yield from _healing(ruleset)
    yield from _procedures(ruleset)
