"""From who rolls what to the dice that they pick up, with the reasons."""

from typing import NamedTuple

from msgspec.structs import replace

from gmtool.dice.pool import Die, Group, Pool, checked, modified
from gmtool.errors import Refusal
from gmtool.model.check import LooseDice, Side
from gmtool.model.creature import Creature, Foe, Item
from gmtool.model.ruleset import Ruleset, Skill
from gmtool.model.session import Session
from gmtool.rules.creatures.prerequisites import unmet
from gmtool.rules.engine.play import by_id, offered
from gmtool.rules.engine.wording import signed

_PLAIN = "Dice"


class Built(NamedTuple):
    side: Side
    pool: Pool
    explanation: str
    warnings: tuple[str, ...] = ()


def skill_label(side: Side) -> str:
    return f"{side.skill} ({side.focus})" if side.focus else side.skill


def best_attribute(creature: Creature, skill: Skill) -> str:
    stored = creature.training(skill.name).attribute
    if stored in skill.attributes:
        return stored
    return max(skill.attributes, key=lambda name: creature.attributes.get(name, 0))


def matching_item(creature: Creature, skill: str, focus: str) -> Item | None:
    """The best unbroken item that is meant for this skill or specialization."""
    fitting = [item for item in creature.gear if item.used_for in (skill, focus or skill) and not item.broken]
    return max(fitting, key=lambda item: (item.bonus, item.damage), default=None)


def usual_attack(ruleset: Ruleset, creature: Creature) -> Side:
    """The attack with the most dice, preferring one that has a weapon."""
    options = []
    for skill in ruleset.skills:
        if skill.role != "attack":
            continue
        training = creature.training(skill.name)
        dice = creature.attributes.get(best_attribute(creature, skill), 0) + training.rank
        # Nobody falls back on magic that they never learned.
        usable = training.rank > 0 or not (skill.requires or skill.attribute_per_character)
        for focus in ("", *(known.name for known in skill.specializations)):
            item = matching_item(creature, skill.name, focus)
            known = focus in training.specializations
            merit = (usable, training.rank > 0, item is not None, dice + (item.bonus if item else 0) + known)
            options.append((merit, Side(creature.id, skill.name, focus)))
    if not options:
        raise Refusal(f"{ruleset.name} has no attack skill.")
    return max(options, key=lambda option: option[0])[1]


def _fixed_value(ruleset: Ruleset, foe: Foe, skill: Skill, defending: bool) -> int:
    """A parry counts as its defense. Resisting a poison or a spell does not."""
    if skill.role == "attack":
        return foe.defense if defending else foe.attack
    if skill.name == ruleset.defense_skill and (defending or skill.role == "defense"):
        return foe.defense
    return foe.other


def is_fixed(creature: Creature | None) -> bool:
    return isinstance(creature, Foe) and not creature.rolls_dice


def _dice_for(ruleset: Ruleset, expert: bool) -> tuple[Die, Die]:
    """The attribute die and the skill die."""
    if not expert:
        return ruleset.die, ruleset.die
    expertise = offered(ruleset, ruleset.expertise, "expertise")
    return expertise.die if expertise.whole_pool else ruleset.die, expertise.die


def loose_pool(ruleset: Ruleset, loose: LooseDice, modifier: int = 0) -> Pool:
    if loose.gear:
        offered(ruleset, ruleset.gear, "gear dice")
    attribute, skill = modified(loose.attribute, loose.skill, modifier)
    attribute_die, skill_die = _dice_for(ruleset, loose.expert)
    if ruleset.push is None and attribute_die == skill_die:
        # Without banes, nothing tells one source of dice from another.
        groups = [Group("attribute", _PLAIN, attribute_die, attribute + skill)]
    else:
        groups = [
            Group("attribute", "Attribute", attribute_die, attribute),
            Group("skill", "Skill", skill_die, skill),
        ]
    return checked([*groups, Group("gear", "Gear", ruleset.die, loose.gear)])


def _modifiers(
    session: Session, creature: Creature, skill: Skill, side: Side, defending: bool
) -> dict[str, int]:
    penalties, training = session.ruleset.penalties, creature.training(skill.name)
    reasons = {"modifier": side.modifier}
    if not training.rank:
        reasons["untrained"] = -(
            penalties.untrained_specialized if skill.specializations else penalties.untrained
        )
    elif side.focus and not skill.use(side.focus) and side.focus not in training.specializations:
        reasons[f"without {side.focus}"] = -penalties.missing_specialization
    if session.house_rules.conditions_cost_dice and (
        condition := session.ruleset.condition_of(side.attribute)
    ):
        reasons[condition] = -creature.level(condition)
    if defending:
        reasons["defense bonus"] = creature.defense_dice
    return {reason: dice for reason, dice in reasons.items() if dice}


def _settled(ruleset: Ruleset, creature: Creature, skill: Skill, side: Side) -> Side:
    if (
        side.focus
        and side.focus not in [known.name for known in skill.specializations]
        and not skill.use(side.focus)
    ):
        raise Refusal(f"{side.focus} is no part of {skill.name}.")
    if side.attribute and all(known.name != side.attribute for known in ruleset.attributes):
        raise Refusal(f"{ruleset.name} has no attribute called {side.attribute}.")
    items = side.items
    if items is None:
        item = matching_item(creature, skill.name, side.focus)
        items = (item.id,) if item else ()
    return replace(
        side,
        attribute=side.attribute or best_attribute(creature, skill),
        items=tuple(dict.fromkeys(items)),
        name=creature.label,
    )


def _explained(pool: Pool, remarks: dict[str, str], modifiers: dict[str, int]) -> str:
    dice = " + ".join(group.notation + remarks.get(group.item or group.label, "") for group in pool)
    reasons = ", ".join(f"{signed(number)} {reason}" for reason, number in modifiers.items())
    return (dice or "No dice") + (f", after {reasons}" if reasons else "")


def build_pool(session: Session, side: Side, defending: bool = False) -> Built:
    ruleset = session.ruleset
    if side.fixed is not None:
        return Built(replace(side, name=side.name or "Opponent"), (), f"Fixed at {side.fixed}")
    if side.loose is not None:
        pool = loose_pool(ruleset, side.loose, side.modifier)
        # Plain dice need no word beside their number.
        worded = tuple(replace(group, label="") if group.label == _PLAIN else group for group in pool)
        mark = f" ({ruleset.expertise.name.lower()})" if side.loose.expert and ruleset.expertise else ""
        modifiers = {"modifier": side.modifier} if side.modifier else {}
        return Built(side, pool, _explained(worded, {"": mark, "Skill": mark}, modifiers))

    creature, skill = session.creature(side.actor), ruleset.skill(side.skill)
    side = _settled(ruleset, creature, skill, side)
    if isinstance(creature, Foe) and not creature.rolls_dice:
        return build_pool(session, replace(side, fixed=_fixed_value(ruleset, creature, skill, defending)))

    training = creature.training(skill.name)
    modifiers = _modifiers(session, creature, skill, side, defending)
    # Bonus dice are skill dice, so a penalty takes them before any attribute die.
    bonus = creature.bonus_dice if side.use_bonus else 0
    attribute, skill_dice = modified(
        creature.attributes.get(side.attribute, 0), training.rank + bonus, sum(modifiers.values())
    )
    if bonus > skill_dice:
        # It is not among the dice, yet it counted.
        modifiers["bonus"], bonus = bonus, skill_dice
    attribute_die, skill_die = _dice_for(ruleset, training.expert)
    groups = [
        Group("attribute", side.attribute, attribute_die, attribute),
        Group("skill", skill.name, skill_die, skill_dice - bonus),
        Group("skill", "Bonus", ruleset.die, bonus),
    ]
    remarks = {}
    if training.expert and (expertise := ruleset.expertise):
        marked = side.attribute if expertise.whole_pool and skill_dice == bonus else skill.name
        remarks[marked] = f" ({expertise.name.lower()})"
    warnings = list(unmet(session, creature, skill, side))
    for item_id in side.items or ():
        item = by_id(creature.gear, item_id, "item")
        die = offered(ruleset, ruleset.gear, "gear dice").special_die if item.special else ruleset.die
        groups.append(Group("gear", item.name, die, item.bonus, item.id))
        if item.damaged:
            remarks[item.id] = f" (damaged, {item.bonus} of {item.max_bonus})"
        if item.broken:
            warnings.append(f"{item.name} is broken and adds nothing.")
    pool = checked(groups)
    return Built(side, pool, _explained(pool, remarks, modifiers), tuple(warnings))
