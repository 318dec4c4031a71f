"""Using an ability: at targets as an attack, or on them as help."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.ability import Ability, Effect
from gmtool.model.check import Aim, Check, Roll, Side
from gmtool.model.creature import Creature, Foe, Item
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.record import LARGEST, Count
from gmtool.rules.checks.chances import Chance, aim_chance, roll_chance, usual_chances
from gmtool.rules.checks.effects import UseAbility, cautions, count_use, give_help, use_words
from gmtool.rules.checks.narration import by_need
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.pools import BuiltPool, attack_with, is_fixed, skill_of_item
from gmtool.rules.checks.results import aim_need, results, with_roll
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.creatures.describing import ability_details
from gmtool.rules.creatures.standing import lineup
from gmtool.rules.engine.play import Play, offered
from gmtool.rules.engine.records import by_id
from gmtool.rules.engine.visibility import is_known, target_of
from gmtool.rules.engine.wording import (
    Private,
    Sentence,
    listed,
    series,
)
from gmtool.rules.procedures.check import RollCheck, SkillRoll, rolls_defense, usual_need
from gmtool.rules.procedures.procedure import Figures, Procedure


def weapons_of(ruleset: Ruleset, creature: Creature) -> list[Item]:
    """The items that it can attack with."""
    uses = (
        (item, skill_of_item(ruleset, item)) for item in creature.gear if item.quantity and not item.broken
    )
    can_attack = any(skill.role == "attack" for skill in ruleset.skills)
    return [item for item, use in uses if can_attack and (use[0].role == "attack" if use else item.damage)]


def is_help(user: Creature, ability: Ability, targets: Sequence[Creature]) -> bool:
    """What does no harm is help, unless it only puts a status on the other side."""
    effect = ability.effect
    hinders = not effect.healing and any(target.is_enemy != user.is_enemy for target in targets)
    return not (effect.harms or hinders)


def in_zone(
    session: Session, user: Creature, effect: Effect, zone: str, helps: bool = False
) -> tuple[str, ...]:
    """Help reaches the user's side there, and anything else everyone but the user."""
    there = [
        one
        for one, place, standing in lineup(session)
        if place.zone == zone and not one.dead and standing != "reserve"
    ]
    if helps or (effect.healing and not effect.harms):
        return tuple(one.id for one in there if one.is_enemy == user.is_enemy)
    return tuple(one.id for one in there if one is not user)


class RollAbility(SkillRoll, frozen=True):
    """One roll serves all its targets. `user` holds the options of the pool; the ability names the skill."""

    name = "Ability"

    user: Side
    ability: str
    targets: tuple[str, ...] = ()
    helps: bool = False
    need: Count | None = None
    # As they were when it was rolled: the ability, and the names of the targets.
    used: Ability | None = None
    names: tuple[str, ...] = ()

    def prepare(self, plan: Plan) -> None:
        session, user = plan.session, plan.session.creature(self.user.actor)
        ability = by_id(user.abilities, self.ability, "ability")
        targets = list(map(session.creature, dict.fromkeys(self.targets))) or [user] * self.helps
        names = tuple(one.label for one in targets)
        plan.inputs = replace(
            self, targets=tuple(one.id for one in targets), used=replace(ability, text=""), names=names
        )
        plan.warnings += cautions(session, user, ability, targets)
        for cost in ability.costs:
            plan.charge(user, cost)
        attribute, modifier = self.user.attribute or ability.attribute, self.user.modifier + ability.modifier
        roller = session.find(ability.crew) or user
        side = replace(self.user, actor=roller.id, skill=ability.skill, focus=ability.focus)
        built = plan.build(replace(side, attribute=attribute, modifier=modifier))
        plan.act(built)
        need = ability.need if self.need is None else self.need
        if self.helps or not targets:
            self._alone(plan, built, ability, need)
        elif isinstance(roller, Foe) and is_fixed(roller):
            self._defended(plan, roller, ability, targets, roller.attack if need is None else need)
        else:
            self._aimed(plan, built, ability, targets, need)

    def _alone(self, plan: Plan, built: BuiltPool, ability: Ability, need: int | None) -> None:
        need = usual_need(plan.session, built.side) if need is None else need
        plan.add(built, need, all_count=self.helps and ability.effect.per_success)
        plan.amount = ability.effect.healing if self.helps else 0

    def _defended(self, plan: Plan, foe: Foe, ability: Ability, targets: list[Creature], need: int) -> None:
        """A foe with fixed values rolls nothing. Each target defends against it."""
        skill = offered(plan.session.ruleset, plan.session.ruleset.defense_skill, "defense skill")
        for target in targets:
            defense = plan.build(Side(target.id, skill, modifier=self.user.modifier), defending=True)
            plan.add(defense, need, foe.id, attacker=Side(foe.id, items=()), effect=ability.effect)

    def _aimed(
        self, plan: Plan, built: BuiltPool, ability: Ability, targets: list[Creature], need: int | None
    ) -> None:
        """Against each, the need is the higher of the ability's and that target's defense."""
        ruleset, aims = plan.session.ruleset, []
        index = plan.add(built, effect=ability.effect)
        for target in targets:
            if rolls_defense(ruleset, target):
                least = max(need or 0, "opposed" not in ruleset.procedures)
                against = plan.add(plan.build(Side(target.id, ruleset.defense_skill), defending=True))
                aims.append(Aim(target.id, target.label, int(least), against))
                plan.break_ties()
            else:
                defense = target.defense if isinstance(target, Foe) else 1
                aims.append(Aim(target.id, target.label, max(need or 0, defense)))
        plan.check = with_roll(plan.check, index, replace(plan.check.rolls[index], aims=tuple(aims)))
        plan.later_need = need

    def settle(self, play: Play, check: Check) -> Check:
        """A push adds only what is new."""
        roll, check = check.rolls[0], super().settle(play, check)
        if not any(one.pushed for one in check.rolls):
            count_use(play, self.user.actor, self.ability)
        passed = results(check)[0].passed
        if not (self.helps and self.used and (roll.successes if passed is None else passed)):
            return check
        effect = self.used.effect
        earned = min(LARGEST, check.amount * (roll.successes if effect.per_success else 1))
        for target in self.targets:
            give_help(
                play, target, earned - check.gained, None if check.applied else effect.status, check.hidden_by
            )
        return replace(check, applied=1, gained=earned)

    def chances(self, plan: Plan) -> list[Chance]:
        check, roll = plan.check, plan.check.rolls[0]
        if roll.attacker:
            lands = [1 - roll_chance(check, defense) for defense in check.rolls]
            return [
                Chance(chance, f"to hit {one.side.name}")
                for chance, one in zip(lands, check.rolls, strict=True)
            ]
        each = {aim.name: aim_chance(check, roll, aim) for aim in roll.aims}
        if len(set(each.values())) > 1:
            return [Chance(chance, f"to hit {name}") for name, chance in each.items()]
        return usual_chances(plan)

    def doing(self, session: Session, roll: Roll) -> Sentence:
        name = self.used.name if self.used else "an ability"
        if roll.attacker:
            return (f" defends against the {name} of ", target_of(session, roll))
        targets = [] if self.targets == (self.user.actor,) else zip(self.targets, self.names, strict=False)
        return use_words(session, name, targets, self.helps)

    def is_followed(self, session: Session, check: Check) -> bool:
        return is_known(session, self.user.actor)

    def outcome(self, session: Session, check: Check) -> list[Sentence]:
        roll, sentences = check.rolls[0], super().outcome(session, check)
        for verb, lands in (("Hits ", True), ("Misses ", False)) if len(roll.aims) > 1 else ():
            if aims := [aim for aim in roll.aims if (roll.successes >= aim_need(check, aim)) == lands]:
                known = listed(filter(None, (session.find(aim.id) for aim in aims))).instead
                sentences.append(by_need(check, verb, Private(series([aim.name for aim in aims]), known)))
        if self.used and self.helps and check.applied:
            is_told = any(is_known(session, target) for target in self.targets)
            gains = [f"Heals up to {check.gained}"] * bool(check.gained) + [
                one.name for one in [self.used.effect.status] if one
            ]
            sentences += (
                [(Private(words, words if is_told else None),)] if (words := ", ".join(gains)) else []
            )
        return sentences

    def step_name(self, session: Session, check: Check) -> str:
        return f"{session.creature(self.user.actor).label}: {self.used.name if self.used else ''}"


def using(
    session: Session,
    side: Side,
    ability_id: str,
    targets: tuple[str, ...] = (),
    helps: bool | None = None,
    need: int | None = None,
) -> RollCommand | UseAbility:
    """The command for an ability or a weapon, by its id. With no word on `helps`, `is_help` decides."""
    user = session.creature(side.actor)
    if user.item(ability_id):
        if len(targets) > 1:
            raise Refusal("A weapon strikes one target. Split the pool for two.")
        attack = attack_with(session.ruleset, user, (ability_id,))
        side = replace(side, skill=attack.skill, focus=attack.focus, items=attack.items)
        return RollCheck(side, need, targets[0] if targets else "", helps=bool(helps))
    ability = by_id(user.abilities, ability_id, "ability")
    helps = is_help(user, ability, list(map(session.creature, targets))) if helps is None else helps
    if ability.is_rolled:
        return RollAbility(side, ability.id, targets, helps, need)
    return UseAbility(user.id, ability.id, targets, helps)


def _figures(ruleset: Ruleset) -> Figures:
    yield "Cost", "Paid when it is rolled, pass or fail"
    yield f"{ruleset.need_name} against each target", "The higher of the ability's and that target's defense"
    yield "Help", "Nobody defends against it, and it takes effect at once"
    for ability in ruleset.abilities:
        yield ability.name, ". ".join(filter(None, [ability_details(ruleset, ability), ability.text]))


PROCEDURE = Procedure("abilities", "Abilities", lambda ruleset: True, (RollAbility,), _figures)
