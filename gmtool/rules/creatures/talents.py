"""To the user, a trait is a talent with only a name, unless the game has another word for its traits."""

from msgspec.structs import replace

from gmtool.model.creature import Creature
from gmtool.model.ruleset import Ruleset
from gmtool.model.status import Status
from gmtool.rules.creatures.beliefs import Believed
from gmtool.rules.engine.wording import folded


def traits_apart(ruleset: Ruleset) -> bool:
    return folded(ruleset.traits_name) != "talents"


def listed_talents(ruleset: Ruleset, creature: Creature) -> tuple[Status, ...]:
    """What a sheet has under Talents."""
    return creature.talents if traits_apart(ruleset) else all_talents(creature)


def all_talents(creature: Creature) -> tuple[Status, ...]:
    """Its traits first. Their names serve as their ids."""
    names = {talent.name for talent in creature.talents}
    return (*(Status(name, name) for name in creature.traits if name not in names), *creature.talents)


def with_talents(ruleset: Ruleset, creature: Believed, talents: tuple[Status, ...]) -> Believed:
    known = (*ruleset.traits, *creature.traits)
    spelled = {folded(name): name for name in known}
    talents = tuple(replace(one, name=spelled.get(folded(one.name), one.name)) for one in talents)
    traits = [one for one in talents if one.name in known and one == Status(one.id, one.name)]
    # One that was a trait gets an id when it is saved.
    others = (replace(one, id="") if one.id in known else one for one in talents if one not in traits)
    return replace(creature, traits=tuple(dict.fromkeys(one.name for one in traits)), talents=tuple(others))
