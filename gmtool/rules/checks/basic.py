"""Skill checks, attacks, defenses, opposed rolls and splits."""

from msgspec.structs import replace

from gmtool.dice import splitting
from gmtool.dice.pool import Pool, notation
from gmtool.errors import Refusal
from gmtool.model.check import Check, Defense, Plain, Purpose, Roll, Side, Split
from gmtool.model.creature import Creature, Foe
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.record import Count, DiceCount
from gmtool.rules.checks.pools import Built, is_fixed, usual_attack
from gmtool.rules.checks.rolling import Plan, RollCommand
from gmtool.rules.engine.play import Command, Play, offered
from gmtool.rules.engine.visibility import is_known


def current_check(session: Session) -> Check:
    if session.check is None:
        raise Refusal("Nothing has been rolled yet.")
    return session.check


def roll_at(check: Check, index: int) -> Roll:
    if index >= len(check.rolls):
        raise Refusal(f"There is no roll {index + 1}: the tray holds {len(check.rolls)}.")
    return check.rolls[index]


def _sneak_to_spot(session: Session, side: Side, target: Creature | None) -> Creature | None:
    """Whose stealth a roll is up against: the target's, else the best of the other side, else of anyone."""
    stealth = session.ruleset.stealth
    if stealth is None or side.skill != stealth.seen_with:
        return None
    watcher = session.find(side.actor)
    sneaks = [one for one in ((target,) if target else session.creatures) if one.stealth is not None]
    return max(
        (one for one in sneaks if one is not watcher),
        key=lambda one: (type(one) is not type(watcher), one.stealth),
        default=None,
    )


def usual_need(plan: Plan, side: Side, target: Creature | None = None) -> int | None:
    """The need that the rules give when the GM names none."""
    ruleset = plan.session.ruleset
    if not side.skill:
        return ruleset.default_need
    skill = ruleset.skill(side.skill)
    if (use := skill.use(side.focus)) and use.need is not None:
        return use.need
    if sneak := _sneak_to_spot(plan.session, side, target):
        plan.note(f"{ruleset.need_name} {sneak.stealth} from the stealth of {sneak.label}")
        return sneak.stealth
    if skill.results:
        return None
    if isinstance(target, Foe):
        return target.defense if skill.role == "attack" else target.other
    return ruleset.default_need


def _is_attack(ruleset: Ruleset, side: Side) -> bool:
    return bool(side.skill) and ruleset.skill(side.skill).role == "attack"


def _rolls_defense(ruleset: Ruleset, target: Creature | None) -> bool:
    """A foe has a defense value to reach. A character has none, and so rolls even with no opposed rolls."""
    if is_fixed(target) or not ruleset.defense_skill:
        return False
    return "opposed" in ruleset.procedures or not isinstance(target, Foe)


def _aim(plan: Plan, built: Built, target_id: str, need: int | None, pool: Pool | None = None) -> Side | None:
    """Add a roll at a target. Returns the defender's side if the target rolls dice of its own."""
    ruleset, side = plan.session.ruleset, built.side
    target = plan.session.creature(target_id) if target_id else None
    attack = target is not None and _is_attack(ruleset, side)
    plan.add(built, usual_need(plan, side, target) if need is None else need, target_id, attack, pool)
    if attack and need is None and _rolls_defense(ruleset, target):
        return Side(target_id, ruleset.defense_skill)
    return None


class RollCheck(RollCommand, frozen=True):
    """A check, or with a target and an attack skill, an attack. `open_ended` rolls with no need."""

    side: Side
    need: Count | None = None
    target: str = ""
    open_ended: bool = False

    def prepare(self, plan: Plan) -> Purpose:
        session, side = plan.session, self.side
        actor = session.find(side.actor)
        if is_fixed(actor) and (not side.skill or _is_attack(session.ruleset, side)):
            return self._fixed_foe_attacks(plan)
        built = plan.build(side)
        foe = session.find(self.target)
        if isinstance(foe, Foe) and is_fixed(foe) and side.actor in plan.defenders:
            return _defend(plan, built, foe, self.need)
        plan.act(built)
        if self.open_ended:
            plan.add(built, target=self.target)
        elif defender := _aim(plan, built, self.target, self.need):
            plan.oppose(0, defender, defending=True)
        return Plain()

    def _fixed_foe_attacks(self, plan: Plan) -> Purpose:
        foe = plan.session.foe(self.side.actor)
        if not self.target:
            raise Refusal(f"{foe.label} has fixed values and rolls no dice. Choose whom it attacks.")
        ruleset = plan.session.ruleset
        defense = Side(self.target, offered(ruleset, ruleset.defense_skill, "defense skill"))
        return _defend(plan, plan.build(replace(defense, modifier=self.side.modifier), True), foe, self.need)


def _defend(plan: Plan, built: Built, attacker: Foe, need: int | None) -> Purpose:
    plan.act(plan.build(usual_attack(plan.session.ruleset, attacker)))
    plan.add(built, attacker.attack if need is None else need, attacker.id)
    return Defense()


class RollDefense(RollCommand, frozen=True):
    """Any skill against a foe's attack value. It costs the foe an action and the defender none."""

    side: Side
    attacker: str
    need: Count | None = None

    def prepare(self, plan: Plan) -> Purpose:
        return _defend(
            plan, plan.build(self.side, defending=True), plan.session.foe(self.attacker), self.need
        )


class RollOpposed(RollCommand, frozen=True):
    initiator: Side
    responder: Side

    def prepare(self, plan: Plan) -> Purpose:
        ruleset = plan.session.ruleset
        target = self.responder.actor
        attack = bool(target) and _is_attack(ruleset, self.initiator)
        defended = attack and _rolls_defense(ruleset, plan.session.creature(target))
        offered(ruleset, defended or "opposed" in ruleset.procedures, "opposed rolls")
        built = plan.build(self.initiator)
        plan.act(built)
        plan.oppose(plan.add(built, target=target, attack=attack), self.responder, defending=attack)
        return Plain()


class RollSplit(RollCommand, frozen=True):
    """`first` is the first part's share of each group of dice; None takes the suggested split."""

    side: Side
    first: tuple[DiceCount, ...] | None = None
    need: Count | None = None
    targets: tuple[str, str] = ("", "")

    def shares(self, session: Session) -> tuple[Pool, tuple[int, ...]]:
        """The whole pool, and the first part's share of it."""
        plan = Plan(session)
        pool = plan.build(self.side).pool
        if self.first is not None:
            return pool, self.first
        one, two = (
            (usual_need(plan, self.side, session.find(target)) or 1) if self.need is None else self.need
            for target in self.targets
        )
        return pool, splitting.suggest(pool, (one, two))

    def prepare(self, plan: Plan) -> Purpose:
        ruleset = plan.session.ruleset
        offered(ruleset, "split" in ruleset.procedures, "split pools")
        built = plan.build(self.side)
        parts = splitting.split(*self.shares(plan.session))
        plan.act(built, actions=2)
        defenders = [
            _aim(plan, built._replace(explanation=notation(part)), target, self.need, part)
            for part, target in zip(parts, self.targets, strict=True)
        ]
        for index, defender in enumerate(defenders):
            if defender:
                plan.oppose(index, defender, defending=True)
        return Split()


def repeat_of(check: Check) -> RollCommand:
    """A past check as a new command, with the rollers as they are now."""
    roll, secret = check.rolls[0], check.secret
    if isinstance(check.purpose, Defense):
        return RollDefense(roll.side, roll.target, roll.need, secret=secret)
    if isinstance(check.purpose, Split):
        second = check.rolls[1]
        # Needs that differ came from the two targets, and must do so again.
        need = roll.need if roll.need == second.need else None
        return RollSplit(roll.side, None, need, (roll.target, second.target), secret=secret)
    if not isinstance(check.purpose, Plain):
        raise Refusal("Only checks, attacks, defenses, splits and opposed rolls can be rolled again.")
    if roll.against is not None:
        return RollOpposed(roll.side, check.rolls[roll.against].side, secret=secret)
    return RollCheck(roll.side, roll.need, roll.target, open_ended=roll.need is None, secret=secret)


class ShowNeed(Command, frozen=True):
    shown: bool = True

    def apply(self, play: Play) -> str:
        play.set_check(replace(current_check(play.session), show_need=self.shown))
        return f"{'Show' if self.shown else 'Hide'} what the roll needed"


class RevealCheck(Command, frozen=True):
    def apply(self, play: Play) -> str:
        check = current_check(play.session)
        if not any(is_known(play.session, roll.side.actor) for roll in check.rolls):
            raise Refusal("The players cannot be shown the roll of a hidden foe. Reveal the foe first.")
        play.set_check(replace(check, secret=False))
        return "Show the secret roll to the players"


class ClearTray(Command, frozen=True):
    """A secret roll is cleared first, so that the table screen does not move with it."""

    def apply(self, play: Play) -> str:
        play.set(**{"secret_check" if play.session.secret_check else "public_check": None})
        return "Clear the dice tray"
