"""Skill checks, attacks and defenses. Opposed rolls, splits and group rolls are made of these."""

from collections.abc import Iterator
from math import prod

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Check, Roll, Side
from gmtool.model.creature import Creature, Foe
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.record import Change, Count
from gmtool.rules.checks.chances import Chance, roll_chance
from gmtool.rules.checks.narration import contests
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.pools import BuiltPool, attack_with, is_fixed, rolled_as, usual_attack
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.checks.waiting import has_hits
from gmtool.rules.creatures.standing import out_word
from gmtool.rules.engine.play import Play, offered
from gmtool.rules.engine.visibility import is_known
from gmtool.rules.engine.wording import Part, Sentence, counted, withheld
from gmtool.rules.procedures.procedure import Procedure
from gmtool.rules.procedures.stealth import keep_stealth, sneaks_faced, sneaks_note, stealth_words


def usual_need(session: Session, side: Side, target_id: str = "") -> int | None:
    """The need that the rules give when the GM names none."""
    ruleset, target = session.ruleset, session.find(target_id)
    if not side.skill:
        return ruleset.default_need
    if (use := ruleset.skill(side.skill).use(side.focus)) and use.need is not None:
        return use.need
    if sneaks := sneaks_faced(session, side, target_id):
        return min(sneak.need for sneak in sneaks)
    if ruleset.skill(side.skill).results:
        return None
    if isinstance(target, Foe):
        return target.defense if is_attack(ruleset, side) else target.other
    return ruleset.default_need


def is_attack(ruleset: Ruleset, side: Side) -> bool:
    return bool(side.skill) and ruleset.skill(rolled_as(ruleset, side).skill).role == "attack"


def _is_defense(ruleset: Ruleset, side: Side) -> bool:
    return bool(side.skill) and ruleset.skill(side.skill).role == "defense"


def rolls_defense(ruleset: Ruleset, target: Creature | None) -> bool:
    """A foe has a defense value to reach. A character has none, and so rolls even with no opposed rolls."""
    if is_fixed(target) or not ruleset.defense_skill:
        return False
    return "opposed" in ruleset.procedures or not isinstance(target, Foe)


def add_check(
    plan: Plan, built: BuiltPool, need: int | None, target_id: str = "", part: str = ""
) -> Side | None:
    """With no need, the usual one. Returns the defender's side if the target rolls dice of its own."""
    session, ruleset, side = plan.session, plan.session.ruleset, built.side
    attack = bool(target_id) and is_attack(ruleset, side)
    if is_attack(ruleset, side):
        plan.shoot(side)
    if need is not None:
        plan.add(built, need, target_id, attack=attack, part=part)
        return None
    if sneaks := sneaks_faced(session, side, target_id):
        plan.note(sneaks_note(ruleset, sneaks))
    plan.add(built, usual_need(session, side, target_id), target_id, attack=attack, part=part, sneaks=sneaks)
    defends = attack and rolls_defense(ruleset, session.creature(target_id))
    return Side(target_id, ruleset.defense_skill) if defends else None


def meanings(session: Session, check: Check, roll: Roll) -> Iterator[Part]:
    """What this many successes mean in this skill."""
    if roll.side.fixed is not None:
        # They would give the foe's value away.
        yield from (withheld((words,))[0] for words in stealth_words(session, check, roll))
    elif roll.side.skill and roll.side.actor:
        if words := session.ruleset.skill(roll.side.skill).results:
            yield words[min(roll.successes, len(words) - 1)]
        yield from stealth_words(session, check, roll)


class SkillRoll(RollCommand, frozen=True):
    """A roll of whichever skill the GM chooses."""

    def settle(self, play: Play, check: Check) -> Check:
        keep_stealth(play, check)
        return check

    def outcome(self, session: Session, check: Check) -> list[Sentence]:
        return [*contests(session, check), *((words,) for words in meanings(session, check, check.rolls[0]))]

    def is_followed(self, session: Session, check: Check) -> bool:
        return is_known(session, check.rolls[0].side.actor)


class RollCheck(SkillRoll, frozen=True):
    """A check, or with a target and an attack skill, an attack. `open_ended` rolls with no need."""

    name = "Check"

    side: Side
    need: Count | None = None
    target: str = ""
    open_ended: bool = False
    # It is made for its target, and so is never an attack.
    helps: bool = False

    def prepare(self, plan: Plan) -> None:
        session, side = plan.session, self.side
        attacks = not (side.skill or side.attribute) or is_attack(session.ruleset, side)
        if is_fixed(session.find(side.actor)) and attacks and not self.helps:
            self._fixed_foe_attacks(plan)
            return
        built = plan.build(side)
        if is_fixed(session.find(self.target)) and _is_defense(session.ruleset, side):
            _defend(plan, built, Side(self.target), self.need)
            return
        plan.act(built)
        if self.open_ended:
            plan.add(built, target=self.target)
        elif self.helps and is_attack(session.ruleset, side):
            plan.add(built, usual_need(session, built.side) if self.need is None else self.need, self.target)
        elif defender := add_check(plan, built, self.need, self.target):
            plan.oppose(len(plan.check.rolls) - 1, defender, defending=True)

    def _fixed_foe_attacks(self, plan: Plan) -> None:
        foe, ruleset = plan.session.foe(self.side.actor), plan.session.ruleset
        if not self.target:
            raise Refusal(f"{foe.label} has fixed values and rolls no dice. Choose whom it attacks.")
        skill = offered(ruleset, ruleset.defense_skill, "defense skill")
        _defend(
            plan,
            plan.build(Side(self.target, skill, modifier=self.side.modifier), True),
            self.side,
            self.need,
        )


def _defend(plan: Plan, built: BuiltPool, attacker: Side, need: int | None) -> None:
    """An attacker that names no skill makes its usual attack."""
    foe = plan.session.foe(attacker.actor)
    if not attacker.skill:
        attacker = attack_with(plan.session.ruleset, foe, attacker.items)
    attack = plan.build(attacker)
    plan.act(attack)
    plan.shoot(attack.side)
    weapons = Side(foe.id, items=attack.side.items)
    plan.add(built, foe.attack if need is None else need, foe.id, attacker=weapons)


class RollDefense(SkillRoll, frozen=True):
    """Any skill against a foe's attack value. It costs the foe an action and the defender none."""

    name = "Defense"

    side: Side
    attacker: str
    need: Count | None = None

    def prepare(self, plan: Plan) -> None:
        _defend(plan, plan.build(self.side, defending=True), Side(self.attacker), self.need)


class RollMob(SkillRoll, frozen=True):
    """Each of several makes its usual attack on one target."""

    name = "Mob"

    attackers: tuple[str, ...]
    target: str
    modifier: Change = 0

    def prepare(self, plan: Plan) -> None:
        session, target = plan.session, plan.session.creature(self.target)
        able = [
            one
            for one in map(session.creature, dict.fromkeys(self.attackers))
            if not out_word(session, one) and one is not target
        ]
        if not able:
            raise Refusal("None of them can attack.")
        for attacker in able:
            side = replace(usual_attack(session.ruleset, attacker), modifier=self.modifier)
            RollCheck(side, target=target.id).prepare(plan)

    def chances(self, plan: Plan) -> list[Chance]:
        rolls = [roll for roll in plan.check.rolls if roll.attack or roll.attacker]
        lands = [abs(bool(roll.attacker) - roll_chance(plan.check, roll)) for roll in rolls]
        return [Chance(1 - prod(1 - one for one in lands), "of any hit"), Chance(prod(lands), "that all hit")]

    def step_name(self, session: Session, check: Check) -> str:
        count = sum(map(has_hits, check.rolls))
        return f"{counted(count, 'attack')} on {session.creature(self.target).label}"


PROCEDURE = Procedure("check", "Checks", lambda ruleset: True, (RollCheck, RollDefense, RollMob))
