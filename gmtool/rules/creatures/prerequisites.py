"""What a skill asks of its user. These only ever warn: the GM has the last word."""

from collections.abc import Iterator

from gmtool.model.check import Side
from gmtool.model.creature import Creature
from gmtool.model.ruleset import Skill
from gmtool.model.session import Session
from gmtool.rules.creatures.standing import is_away
from gmtool.rules.engine.wording import series


def missing_traits(creature: Creature, required: tuple[str, ...]) -> str:
    has = {*creature.traits, *(talent.name for talent in creature.talents)}
    return series([trait for trait in dict.fromkeys(required) if trait not in has])


def _crew_of(session: Session, creature: Creature) -> list[Creature]:
    return [
        one
        for one in session.creatures
        if one.is_enemy == creature.is_enemy and not one.dead and not is_away(one)
    ]


def lacking_traits(creature: Creature, skill: Skill, focus: str) -> Iterator[str]:
    use = skill.use(focus)
    what = f"{skill.name} ({use.name})" if use else skill.name
    if missing := missing_traits(creature, skill.requires + (use.requires if use else ())):
        yield f"{what} needs {missing}, which {creature.label} lacks."


def unmet(session: Session, creature: Creature, skill: Skill, side: Side) -> Iterator[str]:
    use = skill.use(side.focus)
    yield from lacking_traits(creature, skill, side.focus)
    if side.attribute not in skill.attributes:
        yield f"{skill.name} is normally rolled with {' or '.join(skill.attributes)}."
    training = creature.training(skill.name)
    if skill.attribute_per_character and training.attribute not in skill.attributes:
        yield f"The sheet of {creature.label} names no attribute for {skill.name}."
    if use and use.crew_skills:
        crew = (*_crew_of(session, creature), creature)
        absent = [name for name in use.crew_skills if not any(one.training(name).rank for one in crew)]
        if absent:
            yield f"{use.name}: the crew is below peak efficiency without {series(absent)}."
    stand_in = skill.stand_in
    if (
        stand_in
        and not missing_traits(creature, (stand_in.trait,))
        and creature.training(stand_in.skill).rank > training.rank
    ):
        yield f"{stand_in.trait}: {creature.label} may roll {stand_in.skill} in place of {skill.name}."
