"""From who rolls what to the dice that they pick up, with the reasons."""

from typing import NamedTuple

from msgspec.structs import replace

from gmtool.dice.die import RARE
from gmtool.dice.pool import Pool
from gmtool.errors import Refusal
from gmtool.model.check import Side
from gmtool.model.creature import Creature, Foe, Item
from gmtool.model.ruleset import Ruleset, Skill
from gmtool.model.session import Session
from gmtool.model.status import Status
from gmtool.rules.checks.pool_parts import (
    PLAIN,
    item_groups,
    loose_pool,
    rated_groups,
    tracker_groups,
    within_limit,
)
from gmtool.rules.creatures.prerequisites import lacking_traits, unmet
from gmtool.rules.creatures.standing import score_of
from gmtool.rules.creatures.statuses import applies_to
from gmtool.rules.engine.records import by_id
from gmtool.rules.engine.wording import signed

# The reason, and the dice that it adds.
Modifier = tuple[str, int]


class BuiltPool(NamedTuple):
    side: Side
    pool: Pool
    explanation: str
    warnings: tuple[str, ...] = ()
    # The dice that a push adds.
    joining: Pool = ()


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
    return max(fitting, key=lambda item: (item.bonus + (item.rare_die or 0), item.damage), default=None)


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
    dice = " + ".join(
        group.notation + remarks.get(group.item or group.label, "") * (group.kind != RARE) for group in pool
    )
    reasons = ", ".join(f"{signed(number)} {reason}" for reason, number in modifiers)
    return (dice or "No dice") + (f", after {reasons}" if reasons else "")


def creature_pool(session: Session, creature: Creature, asked: Side, defending: bool = False) -> BuiltPool:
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
    attribute, ranked = rated_groups(
        ruleset,
        (side.attribute, skill.name or "Modifier"),
        score_of(ruleset, creature, side.attribute),
        training.rank + bonus * (not ruleset.rating_dice),
        sum(dice for _, dice in modifiers) + bonus * bool(ruleset.rating_dice),
        training.expert or bool(gift),
    )
    skill_dice = ranked.count
    if bonus and (ruleset.rating_dice or not 0 <= bonus <= skill_dice):
        # It is not among the dice, yet it counted.
        modifiers.append(("bonus", bonus))
        bonus = 0 if ruleset.rating_dice else max(0, min(bonus, skill_dice))
    unseen = any(status.secret for status in bonuses)
    groups = [
        attribute,
        replace(ranked, count=skill_dice - bonus),
        replace(ranked, label="Bonus", die=ruleset.die, count=bonus, public_label=ranked.label * unseen),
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
        groups += item_groups(ruleset, item)
        if item.damaged:
            remarks[item.id] = f" (damaged, {item.bonus} of {item.max_bonus})"
        if item.broken:
            warnings.append(f"{item.name} is broken and adds nothing.")
    extra, joining = tracker_groups(session, creature)
    pool, joining = within_limit([*groups, *extra], joining)
    return BuiltPool(side, pool, _explained(pool, remarks, modifiers), tuple(warnings), joining)


def build_pool(session: Session, side: Side, defending: bool = False) -> BuiltPool:
    ruleset = session.ruleset
    if side.fixed is not None:
        return BuiltPool(replace(side, name=side.name or "Opponent"), (), f"Fixed at {side.fixed}")
    if side.loose is None:
        return creature_pool(session, session.creature(side.actor), side, defending)
    pool, joining = loose_pool(ruleset, side.loose, side.modifier)
    # Plain dice need no word beside their number.
    worded = tuple(replace(group, label="") if group.label == PLAIN else group for group in pool)
    mark = f" ({ruleset.expertise.name.lower()})" if side.loose.expert and ruleset.expertise else ""
    modifiers = [("modifier", side.modifier)] if side.modifier else []
    return BuiltPool(side, pool, _explained(worded, {"": mark, "Skill": mark}, modifiers), (), joining)
