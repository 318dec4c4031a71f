"""What every command that rolls dice shares: it is planned, then thrown, then settled.

A plan is a check with blank dice, so previews and odds come from the same code as the roll.
"""

from itertools import islice

from msgspec.structs import replace

from gmtool.dice.pool import Pool
from gmtool.dice.splitting import can_split
from gmtool.model.check import Check, Purpose, Roll, Side, Together
from gmtool.model.session import Session
from gmtool.rules.checks.effects import settle
from gmtool.rules.checks.narration import (
    consequences,
    deed,
    group_mode_name,
    has_known_roller,
    roll_sentence,
    roller,
)
from gmtool.rules.checks.pools import Built, build_pool, skill_label
from gmtool.rules.combat.turns import spend_actions
from gmtool.rules.creatures.standing import out_word
from gmtool.rules.engine.play import Command, Play, validate
from gmtool.rules.engine.wording import Part, Sentence, for_gm, optional


class Plan:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.check = Check("", (), least_to_win=int(session.house_rules.initiator_needs_a_success))
        # One for each roll.
        self.explanations: list[str] = []
        # Where a need came from, or who was picked to roll.
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self.offers_split = False
        # Creature id, skill, and the actions that it costs.
        self.actions: list[tuple[str, str, int]] = []
        self.defenders: set[str] = set()

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def build(self, side: Side, defending: bool = False) -> Built:
        defending = defending or (
            bool(side.skill) and self.session.ruleset.skill(side.skill).role == "defense"
        )
        # The defense bonus goes to the first defense only.
        built = build_pool(self.session, side, defending and side.actor not in self.defenders)
        self.warnings += built.warnings
        if defending:
            self.defenders.add(side.actor)
        return built

    def add(
        self,
        built: Built,
        need: int | None = None,
        target: str = "",
        attack: bool = False,
        pool: Pool | None = None,
    ) -> int:
        """Add a roll and return its index."""
        roll = Roll(built.side, built.pool if pool is None else pool, need, target=target, attack=attack)
        self.check = replace(self.check, rolls=(*self.check.rolls, roll))
        self.explanations.append(built.explanation)
        return len(self.check.rolls) - 1

    def oppose(self, index: int, side: Side, defending: bool = False) -> None:
        if side.actor and any(roll.side.actor == side.actor for roll in self.check.rolls):
            side = replace(side, use_bonus=False)
        if side.loose and not side.name:
            side = replace(side, name="Opponent")
        if defending and "opposed" not in self.session.ruleset.procedures:
            # In such a game the defense only sets the need, which is never below 1.
            self.check = replace(self.check, least_to_win=1)
        against = self.add(self.build(side, defending))
        self.check = with_roll(
            self.check, index, replace(self.check.rolls[index], against=against, need=None)
        )

    def act(self, built: Built, actions: int = 1) -> None:
        """Charge a roll to its roller's turn. Defending is free."""
        session, side = self.session, built.side
        creature = session.find(side.actor)
        if creature is None or creature.id in self.defenders:
            return
        if word := out_word(session, creature):
            self.warnings.append(f"{creature.label} is {word} and has no actions.")
        combatant = session.fight.combatant(creature.id) if session.fight else None
        if combatant is None:
            return
        self.actions.append((creature.id, side.skill, actions))
        if combatant.actions_left < actions:
            self.warnings.append(
                f"Actions: this costs {actions},"
                f" and {creature.label} has {combatant.actions_left} left this round."
            )
        if (
            side.skill in combatant.skills_used
            and "split" in session.ruleset.procedures
            and side.fixed is None
        ):
            self.offers_split = actions == 1 and can_split(built.pool)
            self.warnings.append(
                f"Split dice: {creature.label} has already used {side.skill} this round."
                + " The same action twice needs a split pool." * (actions == 1)
            )


def with_roll(check: Check, index: int, roll: Roll) -> Check:
    return replace(check, rolls=(*check.rolls[:index], roll, *check.rolls[index + 1 :]))


def log_check(play: Play, check: Check, sentences: list[Sentence], pushing: bool = False) -> None:
    """One entry. The first sentence decides whether the players know of it at all."""
    parts: list[Part] = list(sentences[0])
    parts += [optional(". ", *sentence) for sentence in (*sentences[1:], *consequences(play.session, check))]
    about = [creature for roll in check.rolls for creature in (roll.side.actor, roll.target)]
    play.log("push" if pushing else "roll", *parts, secret=check.secret, about=about, check=check, first=True)


class RollCommand(Command, frozen=True, kw_only=True):
    secret: bool = False
    show_need: bool = False

    def prepare(self, plan: Plan) -> Purpose:
        """Add the rolls to the plan, or refuse."""
        raise NotImplementedError

    def commit(self, play: Play) -> None:
        """Record whatever the attempt uses up, however the dice fall."""

    def plan(self, session: Session) -> Plan:
        validate(self)
        plan = Plan(session)
        purpose = self.prepare(plan)
        lead = plan.check.rolls[0]
        # A roll that a hidden foe starts, or a poison in one, is secret without being asked.
        subject = session.find(lead.side.actor or lead.target)
        secret = self.secret or plan.check.secret or (subject is not None and subject.public_label is None)
        # So is one with nothing to show, which would only wipe the last roll off the table screen.
        secret = secret or not (self.show_need or has_known_roller(session, plan.check))
        plan.check = replace(
            plan.check, purpose=purpose, secret=secret, show_need=self.show_need or plan.check.show_need
        )
        return plan

    def apply(self, play: Play) -> str:
        plan = self.plan(play.session)
        play.warnings += plan.warnings
        check = _thrown(play, plan.check)
        for roll in check.rolls:
            if roll.side.actor and roll.side.fixed is None:
                play.set_creature(roll.side.actor, bonus_dice=0)
                if roll.side.actor in plan.defenders:
                    play.set_creature(roll.side.actor, defense_dice=0)
        for creature_id, skill, actions in plan.actions:
            # A pip that went out on the table screen would betray a secret roll.
            if not check.secret or play.session.creature(creature_id).public_label is None:
                spend_actions(play, creature_id, actions, skill)
        self.commit(play)
        check = settle(play, check)
        log_check(play, check, [roll_sentence(play.session, check, at) for at in range(len(check.rolls))])
        if isinstance(check.purpose, Together) and len(check.rolls) > 1:
            return f"{group_mode_name(play.ruleset, check.purpose.mode)}: {skill_label(check.rolls[0].side)}"
        return for_gm((roller(play.session, check.rolls[0]), deed(play.session, check, 0)))


def _thrown(play: Play, check: Check) -> Check:
    """All dice are asked for at once. With several rollers, the request says whose they are."""
    several = sum(bool(roll.pool) for roll in check.rolls) > 1
    request = tuple(
        replace(group, label=f"{roll.side.name}: {group.label}") if several and roll.side.actor else group
        for roll in check.rolls
        for group in roll.pool
    )
    thrown = iter(play.dice.roll(request))
    rolls = tuple(
        replace(
            roll,
            pool=tuple(
                replace(group, faces=result.faces)
                for group, result in zip(roll.pool, islice(thrown, len(roll.pool)), strict=True)
            ),
        )
        for roll in check.rolls
    )
    return replace(check, id=play.new_id(), rolls=rolls)
