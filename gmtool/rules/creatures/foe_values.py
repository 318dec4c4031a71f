"""The numbers by which the rules know a foe."""

from gmtool.model.check import LooseDice, Side
from gmtool.model.creature import Creature, Foe
from gmtool.model.ruleset import Ruleset
from gmtool.record import MOST_DICE
from gmtool.rules.checks.pools import best_attribute


def values_in_use(ruleset: Ruleset, rolls_dice: bool) -> tuple[str, ...]:
    """Which fixed values count. Even a foe with dice sets the need of a roll that it does not answer."""
    if not rolls_dice:
        return "attack", "defense", "other"
    rolls_its_defense = ruleset.defense_skill and "opposed" in ruleset.procedures
    return ("other",) if rolls_its_defense else ("defense", "other")


def resistance_of(creature: Creature, attribute: str) -> int:
    return creature.attributes.get(attribute, creature.other if isinstance(creature, Foe) else 0)


def nameless_side(ruleset: Ruleset, foe: Foe, skill: str) -> Side:
    """What a foe of the library brings to a contest outside a fight."""
    if not foe.rolls_dice:
        return Side(fixed=foe.other)
    training = foe.training(skill)
    attribute = foe.attributes.get(best_attribute(foe, ruleset.skill(skill)), 0)
    most = len(ruleset.rating_dice) or MOST_DICE
    return Side(loose=LooseDice(min(most, attribute), min(most, training.rank), 0, training.expert))
