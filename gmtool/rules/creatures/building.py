"""The points and limits of character building. They only ever warn: the GM has the last word."""

from collections.abc import Iterator
from typing import NamedTuple

from gmtool.model.creature import Character, Training
from gmtool.model.ruleset import Building, Ruleset, Skill
from gmtool.rules.creatures.prerequisites import missing_traits
from gmtool.rules.engine.wording import counted, series


class BuildingReport(NamedTuple):
    """The points are None where they do not apply, or while the age that sets them is not chosen."""

    points_left: int | None
    points: int | None
    warnings: list[str]


def _lasting_limits(ruleset: Ruleset, character: Character, skill: Skill) -> Iterator[str]:
    training = character.training(skill.name)
    rank, chosen = training.rank, len(training.specializations)
    if rank > ruleset.highest_rank:
        yield f"Highest rank: {skill.name} is {rank}, and no skill goes above {ruleset.highest_rank}."
    if chosen > rank:
        yield (
            f"One specialization per rank: {skill.name} has {counted(chosen, 'specialization')}"
            f" at rank {rank}."
        )
    if rank and skill.must_specialize and not chosen:
        yield f"Specialization: taking {skill.name} means choosing one."
    if rank and skill.requires_to_learn and (missing := missing_traits(character, skill.requires)):
        yield f"{ruleset.traits_name}: {skill.name} cannot be learned without {missing}."
    if rank and skill.attribute_per_character and training.attribute not in skill.attributes:
        yield f"Attribute: choose the one that {skill.name} is rolled with."
    if training.granted_ranks > rank:
        yield f"Granted ranks are part of the rank: {skill.name} has {training.granted_ranks} of {rank}."


def _starting_rank(building: Building, name: str, training: Training) -> Iterator[str]:
    outside = building.starting_rank_outside_archetype
    if outside is not None and not training.archetype and training.rank > outside:
        yield f"Archetype: {name} is {training.rank}, and skills outside it start at {outside} at most."
    elif training.rank > building.starting_rank:
        yield f"Starting rank: {name} is {training.rank}, and no skill starts above {building.starting_rank}."


def _starting_limits(ruleset: Ruleset, building: Building, character: Character) -> Iterator[str]:
    for name, training in character.skills.items():
        yield from _starting_rank(building, name, training)
    if ruleset.expertise and (free := building.free_expertise) is not None:
        chosen = [
            name for name, known in character.skills.items() if known.expert and not known.granted_expert
        ]
        rule = f"{ruleset.expertise.name}: a character starts with {free} of their own choice"
        if len(chosen) > free:
            yield f"{rule}, and this one has {series(chosen)}."
        elif len(chosen) < free:
            yield f"{rule}, and {free - len(chosen)} is still to choose."
    if ruleset.languages:
        most = 1 + character.training(ruleset.languages.skill).rank
        rule = f"Languages: a character starts with their own and one per rank of {ruleset.languages.skill}"
        if (known := len(character.languages)) > most:
            yield f"{rule}, which makes {most}, not {known}."
        elif most > max(1, known):
            yield f"{rule}, so name {most - known} more."


def skill_warnings(ruleset: Ruleset, character: Character, skill: Skill) -> list[str]:
    """Those of the report's warnings that are about this skill alone."""
    warnings = list(_lasting_limits(ruleset, character, skill))
    if ruleset.building and not character.advanced:
        warnings += _starting_rank(ruleset.building, skill.name, character.training(skill.name))
    return warnings


def building_report(ruleset: Ruleset, character: Character) -> BuildingReport:
    lowest, highest = ruleset.attribute_range
    warnings = [
        f"Attributes go from {lowest} to {highest}: {attribute.name} is {score}."
        for attribute in ruleset.attributes
        if not lowest <= (score := character.attributes.get(attribute.name, 0)) <= highest
    ]
    warnings += [
        warning for skill in ruleset.skills for warning in _lasting_limits(ruleset, character, skill)
    ]
    building = ruleset.building
    if building is None or character.advanced:
        return BuildingReport(None, None, warnings)

    warnings += _starting_limits(ruleset, building, character)
    by_age = {age.name: age.points for age in building.ages}
    points = by_age.get(character.age) if by_age else building.points or None
    if points is None:
        if by_age:
            warnings.insert(0, "Age: choose one to count skill points.")
        return BuildingReport(None, None, warnings)
    spent = sum(
        max(0, training.rank - training.granted_ranks) if building.granted_ranks else training.rank
        for training in character.skills.values()
    )
    if spent > points:
        warnings.insert(0, f"Skill points: {spent} are spent, one per rank, and there are only {points}.")
    return BuildingReport(points - spent, points, warnings)
