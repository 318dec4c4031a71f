"""A check with blank dice. Previews and odds come from it, and so from the same code as the roll."""

from typing import Any

from msgspec.structs import replace

from gmtool.dice.amounts import Amount
from gmtool.dice.pool import notation
from gmtool.dice.splitting import can_split
from gmtool.model.ability import Expense
from gmtool.model.check import Check, Roll, Side
from gmtool.model.creature import Character, Creature
from gmtool.model.session import Session
from gmtool.rules.checks.pools import BuiltPool, build_pool, creature_pool
from gmtool.rules.checks.results import with_roll
from gmtool.rules.combat.turns import is_repeat
from gmtool.rules.creatures.beliefs import as_believed
from gmtool.rules.creatures.costs import shortfall
from gmtool.rules.creatures.standing import is_away, out_word
from gmtool.rules.engine.play import Command


class Plan:
    def __init__(self, session: Session, inputs: Command) -> None:
        self.session = session
        # The command as the check will keep it. A procedure may fill in what the rules have chosen.
        self.inputs = inputs
        self.check = Check("", (), least_to_win=int(session.house_rules.initiator_needs_a_success))
        # One for each roll.
        self.explanations: list[str] = []
        # Where a need came from, or who was picked to roll.
        self.notes: list[str] = []
        self.warnings: list[str] = []
        # Warnings that count only if the players see the roll.
        self.betrayals: list[str] = []
        # The need that the GM may change, where it is not that of the first roll.
        self.later_need: int | None = None
        self.offers_split = False
        # Creature id, skill, and the actions that it costs.
        self.actions: list[tuple[str, str, int]] = []
        self.defenders: set[str] = set()
        # Who pays what, however the dice fall.
        self.costs: list[tuple[str, Expense]] = []
        # Dice that are added up along with the check.
        self.amount: int | Amount = 0

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def build(self, side: Side, defending: bool = False) -> BuiltPool:
        defending = defending or (
            bool(side.skill) and self.session.ruleset.skill(side.skill).role == "defense"
        )
        # The defense bonus goes to the first defense only.
        if side.actor and any(roll.side.actor == side.actor for roll in self.check.rolls):
            side = replace(side, use_bonus=False)
        first_defense = defending and side.actor not in self.defenders
        built = build_pool(self.session, side, first_defense)
        self._look_for_secrets(side, built, first_defense)
        self.warnings += built.warnings
        if defending:
            self.defenders.add(side.actor)
        return built

    def _look_for_secrets(self, side: Side, built: BuiltPool, defending: bool) -> None:
        creature = self.session.find(side.actor)
        if isinstance(creature, Character) and (known := as_believed(creature)) is not creature:
            expected = creature_pool(self.session, known, side, defending).pool
            if [(one.count, one.die) for one in expected] != [(one.count, one.die) for one in built.pool]:
                self.betrayals.append(
                    f"A secret changes these dice: the players expect {notation(expected)}."
                )

    def add(self, built: BuiltPool, need: int | None = None, target: str = "", **more: Any) -> int:
        """Add a roll and return its index. `more` are further fields of the roll."""
        name = self.session.creature(target).label if target else ""
        self.set(
            rolls=(
                *self.check.rolls,
                Roll(built.side, built.pool, need, None, target, name, joining=built.joining, **more),
            )
        )
        self.explanations.append(built.explanation)
        return len(self.check.rolls) - 1

    def set(self, **changes: Any) -> None:
        self.check = replace(self.check, **changes)

    def charge(self, payer: Creature, cost: Expense) -> None:
        owed = sum(
            known.amount for its_payer, known in self.costs if (its_payer, known.of) == (payer.id, cost.of)
        )
        self.warnings += filter(
            None, [shortfall(self.session, payer, replace(cost, amount=cost.amount + owed))]
        )
        self.costs.append((payer.id, cost))

    def shoot(self, side: Side) -> None:
        """Charge the ammunition of the weapons in an attack."""
        if attacker := self.session.find(side.actor):
            for item in attacker.gear:
                if item.ammunition and item.id in (side.items or ()):
                    self.charge(attacker, Expense(item.ammunition))

    def oppose(self, index: int, side: Side, defending: bool = False) -> None:
        if side.loose and not side.name:
            side = replace(side, name="Opponent")
        if defending and "opposed" not in self.session.ruleset.procedures:
            # In such a game the defense only sets the need, which is never below 1.
            self.set(least_to_win=1)
        against = self.add(self.build(side, defending))
        self.check = with_roll(
            self.check, index, replace(self.check.rolls[index], against=against, need=None)
        )
        if defending:
            self.break_ties()

    def break_ties(self) -> None:
        """As the game says, if it does. A fixed value has only to be met."""
        if (ties := self.session.ruleset.ties) and all(roll.side.fixed is None for roll in self.check.rolls):
            self.set(stalemates=ties == "nobody", responder_wins_ties=ties == "responder")

    def act(self, built: BuiltPool, actions: int = 1) -> None:
        """Charge a roll to its roller's turn. Defending is free."""
        session, side = self.session, built.side
        creature = session.find(side.actor)
        if creature is None or creature.id in self.defenders:
            return
        if word := out_word(session, creature):
            self.warnings.append(f"{creature.label} is {word} and has no actions.")
        elif is_away(creature):
            self.warnings.append(f"{creature.label} is away.")
        combatant = session.fight.combatant(creature.id) if session.fight else None
        if combatant is None:
            return
        self.actions.append((creature.id, side.skill, actions))
        if combatant.actions_left < actions:
            self.warnings.append(
                f"Actions: this costs {actions},"
                f" and {creature.label} has {combatant.actions_left} left this round."
            )
        if side.fixed is None and is_repeat(session.ruleset, combatant, side.skill):
            self.offers_split = actions == 1 and can_split(built.pool)
            self.warnings.append(
                f"Split dice: {creature.label} has already used {side.skill} this round."
                + " The same action twice needs a split pool." * (actions == 1)
            )
