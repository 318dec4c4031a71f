"""From who rolls what to the dice that they pick up, with the reasons."""

from typing import NamedTuple

from msgspec.structs import replace

from gmtool.dice.die import ATTRIBUTE, GEAR, SKILL, Die
from gmtool.dice.pool import Pool, checked, group_of, modified
from gmtool.errors import Refusal
from gmtool.model.check import LooseDice, Side
from gmtool.model.creature import Creature, Foe, Item
from gmtool.model.ruleset import Ruleset, Skill
from gmtool.model.session import Session
from gmtool.model.status import Status
from gmtool.rules.creatures.prerequisites import lacking_traits, unmet
from gmtool.rules.creatures.statuses import applies_to
from gmtool.rules.engine.play import by_id, offered
from gmtool.rules.engine.wording import signed

_PLAIN = "Dice"

# The reason, and the dice that it adds.
Modifier = tuple[str, int]


class Built(NamedTuple):
    side: Side
    pool: Pool
    explanation: str
    warnings: tuple[str, ...] = ()


def best_attribute(creature: Creature, skill: Skill) -> str:
    stored = creature.training(skill.name).attribute
    if stored in skill.attributes:
        return stored
    return max(skill.attributes, key=lambda name: creature.attributes.get(name, 0))


def matching_item(creature: Creature, skill: str, focus: str) -> Item | None:
    """The best unbroken item that is meant for this skill or specialization."""
    fitting = [
        item
        for item in creature.gear
        if skill and item.used_for in (skill, focus or skill) and not item.broken and item.quantity
    ]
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


def skill_of_item(ruleset: Ruleset, item: Item) -> tuple[Skill, str] | None:
    """The skill and the specialization that it is used for."""
    for skill in ruleset.skills:
        if item.used_for == skill.name:
            return skill, ""
        if any(focus.name == item.used_for for focus in skill.specializations):
            return skill, item.used_for
    return None


def attack_with(ruleset: Ruleset, creature: Creature, items: tuple[str, ...] | None) -> Side:
    """With the skill that these items are for, or else the usual one."""
    for item in creature.gear:
        if item.id in (items or ()) and (use := skill_of_item(ruleset, item)) and use[0].role == "attack":
            return Side(creature.id, use[0].name, use[1], items=items)
    return replace(usual_attack(ruleset, creature), items=items)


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
    kind = ruleset.die_kind
    if ruleset.push is None and attribute_die == skill_die:
        # Without banes, nothing tells one source of dice from another.
        groups = [group_of(kind(ATTRIBUTE), _PLAIN, attribute_die, attribute + skill)]
    else:
        groups = [
            group_of(kind(ATTRIBUTE), "Attribute", attribute_die, attribute),
            group_of(kind(SKILL), "Skill", skill_die, skill),
        ]
    return checked([*groups, group_of(kind(GEAR), "Gear", ruleset.die, loose.gear)])


def skill_of(ruleset: Ruleset, side: Side) -> Skill:
    """An attribute alone is rolled like a skill that nobody has ranks in, and that has no penalty."""
    return Skill("", (side.attribute,)) if side.attribute and not side.skill else ruleset.skill(side.skill)


def _modifiers(session: Session, creature: Creature, side: Side, statuses: list[Status]) -> list[Modifier]:
    """Everything that adds dice to the attribute and the rank, or takes them away."""
    ruleset, training = session.ruleset, creature.training(side.skill)
    penalties, skill = ruleset.penalties, skill_of(ruleset, side)
    reasons = [("modifier", side.modifier)]
    if side.skill and not training.rank:
        reasons.append(
            (
                "untrained",
                -(penalties.untrained_specialized if skill.specializations else penalties.untrained),
            )
        )
    elif side.focus and not skill.use(side.focus) and side.focus not in training.specializations:
        reasons.append((f"without {side.focus}", -penalties.missing_specialization))
    key = ruleset.condition_of(side.attribute)
    if session.house_rules.conditions_cost_dice and key and ruleset.tracker(key).is_condition:
        reasons.append((ruleset.tracker(key).name, -creature.level(key)))
    reasons += [(status.name, status.modifier) for status in statuses if not status.own_dice]
    return [(reason, dice) for reason, dice in reasons if dice]


def rolled_as(ruleset: Ruleset, side: Side) -> Side:
    """A use that is `rolled_with` another skill is a roll of that skill."""
    use = ruleset.skill(side.skill).use(side.focus) if side.skill else None
    return replace(side, skill=use.rolled_with, focus="") if use and use.rolled_with else side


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


def _explained(pool: Pool, remarks: dict[str, str], modifiers: list[Modifier]) -> str:
    dice = " + ".join(group.notation + remarks.get(group.item or group.label, "") for group in pool)
    reasons = ", ".join(f"{signed(number)} {reason}" for reason, number in modifiers)
    return (dice or "No dice") + (f", after {reasons}" if reasons else "")


def creature_pool(session: Session, creature: Creature, asked: Side, defending: bool = False) -> Built:
    ruleset = session.ruleset
    skill = skill_of(ruleset, rolled_as(ruleset, asked))
    side = _settled(ruleset, creature, skill, rolled_as(ruleset, asked))
    if isinstance(creature, Foe) and not creature.rolls_dice:
        return build_pool(session, replace(side, fixed=_fixed_value(ruleset, creature, skill, defending)))
    training = creature.training(skill.name)
    statuses = [one for one in (*creature.talents, *creature.statuses) if applies_to(one, side, defending)]
    gift = "" if training.expert else next((status.name for status in statuses if status.expert), "")
    modifiers = _modifiers(session, creature, side, statuses)
    # Bonus dice are skill dice, so a penalty takes them before any attribute die.
    bonuses = [status for status in statuses if status.own_dice and side.use_bonus]
    bonus = sum(status.modifier for status in bonuses)
    attribute, skill_dice = modified(
        creature.attributes.get(side.attribute, 0), training.rank + bonus, sum(dice for _, dice in modifiers)
    )
    if not 0 <= bonus <= skill_dice:
        # It is not among the dice, yet it counted.
        modifiers.append(("bonus", bonus))
        bonus = max(0, min(bonus, skill_dice))
    attribute_die, skill_die = _dice_for(ruleset, training.expert or bool(gift))
    kind, unseen = ruleset.die_kind, any(status.secret for status in bonuses)
    groups = [
        group_of(kind(ATTRIBUTE), side.attribute, attribute_die, attribute),
        group_of(kind(SKILL), skill.name or "Modifier", skill_die, skill_dice - bonus),
        replace(
            group_of(kind(SKILL), "Bonus", ruleset.die, bonus),
            public_label=(skill.name or "Modifier") * unseen,
        ),
    ]
    remarks = {}
    if (training.expert or gift) and (expertise := ruleset.expertise):
        marked = side.attribute if expertise.whole_pool and skill_dice == bonus else skill.name
        remarks[marked] = f" ({expertise.name.lower()}{f' from {gift}' * bool(gift)})"
    warnings = list(unmet(session, creature, skill, side))
    if side.skill != asked.skill:
        warnings += lacking_traits(creature, ruleset.skill(asked.skill), asked.focus)
    for item_id in side.items or ():
        item = by_id(creature.gear, item_id, "item")
        if ruleset.gear:
            die = ruleset.gear.special_die if item.special else ruleset.die
            groups.append(group_of(kind(GEAR), item.name, die, item.bonus, item.id))
        if item.damaged:
            remarks[item.id] = f" (damaged, {item.bonus} of {item.max_bonus})"
        if item.broken:
            warnings.append(f"{item.name} is broken and adds nothing.")
    for extra in ruleset.die_kinds:
        if extra.dice_from:
            label = ruleset.tracker(extra.dice_from).name
            groups.append(group_of(kind(extra.name), label, ruleset.die, creature.level(extra.dice_from)))
    pool = checked(groups)
    return Built(side, pool, _explained(pool, remarks, modifiers), tuple(warnings))


def build_pool(session: Session, side: Side, defending: bool = False) -> Built:
    ruleset = session.ruleset
    if side.fixed is not None:
        return Built(replace(side, name=side.name or "Opponent"), (), f"Fixed at {side.fixed}")
    if side.loose is None:
        return creature_pool(session, session.creature(side.actor), side, defending)
    pool = loose_pool(ruleset, side.loose, side.modifier)
    # Plain dice need no word beside their number.
    worded = tuple(replace(group, label="") if group.label == _PLAIN else group for group in pool)
    mark = f" ({ruleset.expertise.name.lower()})" if side.loose.expert and ruleset.expertise else ""
    modifiers = [("modifier", side.modifier)] if side.modifier else []
    return Built(side, pool, _explained(worded, {"": mark, "Skill": mark}, modifiers))
