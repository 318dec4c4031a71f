"""One fight, played from where it stands to its end."""

from collections.abc import Iterable, Iterator
from typing import Literal

from gmtool.errors import Refusal
from gmtool.model.check import Side
from gmtool.model.creature import Creature, Stash
from gmtool.model.status import EXPOSURE
from gmtool.rules.campaign.game_time import AdvanceTime
from gmtool.rules.checks.hits import ApplyDamage, waiting_hits
from gmtool.rules.checks.push import Push
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.checks.tray import current_check
from gmtool.rules.combat.forecast.choices import Turn, attacks, boons, healings, is_ailing, wants_push
from gmtool.rules.combat.forecast.matchup import Tactics
from gmtool.rules.combat.forecast.moves import Playbook
from gmtool.rules.combat.forecast.rehearsal import Rehearsal
from gmtool.rules.combat.turns import SetReserve
from gmtool.rules.creatures.standing import lineup, out_word
from gmtool.rules.creatures.ticks import ticking
from gmtool.rules.engine.play import Command
from gmtool.rules.procedures.poison import resisting

# A fight is cut off at either.
MOST_ROUNDS, MOST_ACTIONS = 50, 10_000
# Counted from the round that the forecast starts in.
RESERVES_ROUND = 3

Verdict = Literal["won", "lost", "cut off"]

_NEXT_ROUND, _DEAL = AdvanceTime("round"), ApplyDamage(every=True)


class Skirmish(Rehearsal):
    """Sides are told apart by `is_enemy`."""

    def __init__(self, playbook: Playbook, tactics: Tactics, seed: str) -> None:
        super().__init__(playbook.start, seed)
        self._playbook, self._tactics = playbook, tactics
        self.rounds = 1
        self.rolls = self._actions = 0
        everyone = lineup(self.session)
        self._creatures = {one.id: one for one, _, _ in everyone if not one.dead}
        self._out = {one.id for one, _, state in everyone if state == "out"}
        # Everyone who was out at any time, even if they were healed.
        self.fallen = set(self._out)
        self._reserves = {one.id for one, place, _ in everyone if place.reserve}
        self._sides = [
            [one.id for one in self._creatures.values() if one.is_enemy == side] for side in (0, 1)
        ]
        self._given: set[tuple[str, str]] = set()
        self._exposed = [one.id for one in self._creatures.values() if one.statuses_of(EXPOSURE)]
        self._muster()

    def _muster(self) -> None:
        absent = self._out | self._reserves
        self._standing = [[one for one in side if one not in absent] for side in self._sides]

    def put(self, creature: Creature) -> None:
        super().put(creature)
        if isinstance(creature, Stash) or (before := self._creatures.get(creature.id)) is None:
            return
        self._creatures[creature.id] = creature
        if creature.statuses is not before.statuses and creature.statuses_of(EXPOSURE):
            self._exposed.append(creature.id)
        if creature.levels is not before.levels and bool(out_word(self.session, creature)) != (
            creature.id in self._out
        ):
            self._out ^= {creature.id}
            self.fallen.add(creature.id)
            self._muster()

    def _call_reserves(self, is_enemy: bool) -> None:
        if called := tuple(one for one in self._sides[is_enemy] if one in self._reserves):
            SetReserve(called, False).apply(self)
            self._reserves.difference_update(called)
            self._muster()

    def _is_over(self) -> bool:
        for is_enemy in (False, True) if self._reserves else ():
            if not self._standing[is_enemy]:
                self._call_reserves(is_enemy)
        return not all(self._standing)

    def _roll(self, command: RollCommand) -> None:
        check = command.carry_out(self, self._playbook.plans.plan(self.session, command))
        self.rolls += 1
        for index in range(len(check.rolls)) if self.ruleset.push else ():
            if wants_push(self.session, check, index, self._tactics.reckless):
                Push(index).apply(self)
                self.rolls += 1
                check = current_check(self.session)

    def _deal(self) -> None:
        """What waits is dealt at once. After that the checks are done with."""
        if hits := waiting_hits(self.session):
            _DEAL.deal_all(self, hits)
        self.set(public_check=None, secret_check=None, earlier_checks=())
        while self._exposed:
            victim = self._creatures[self._exposed.pop()]
            for dose in victim.statuses_of(EXPOSURE)[:1]:
                self._try([resisting(Side(victim.id), dose)])

    def _try(self, commands: Iterable[Command]) -> bool:
        """The first that the rules allow. A roll is refused before it has changed anything."""
        for command in commands:
            try:
                if isinstance(command, RollCommand):
                    self._roll(command)
                else:
                    command.apply(self)
            except Refusal:
                continue
            self._deal()
            return True
        return False

    def _commands(self, turn: Turn) -> Iterator[Command]:
        """What the creature would do, the best first."""
        actor, creatures = turn.actor, self._creatures
        enemies = [creatures[one] for one in self._standing[not actor.is_enemy]]
        if actor.is_enemy:
            self.random.shuffle(enemies)
        else:
            enemies.sort(key=lambda one: one.health)
        options = attacks(turn, enemies)
        for at in range(1, len(enemies)):
            if options := options or attacks(turn, enemies[at:]):
                break
        if self._playbook.moves[actor.id].boons:
            friends = [creatures[one] for one in self._standing[actor.is_enemy]]
            for boon in boons(turn, friends, self._given):
                options.insert(0 if not options or boon.worth > options[0].worth else len(options), boon)
        for option in options:
            if option.helps and option.move.ability:
                self._given.add((actor.id, option.move.ability.id))
            yield option.command(self.session)

    def _take_turn(self, actor_id: str) -> bool:
        """Whether it did anything."""
        known, acted = self._playbook.moves[actor_id], False
        may_heal = bool(known.heals or known.cures)
        for _ in range(min(self.place(actor_id).actions_left, MOST_ACTIONS - self._actions)):
            actor, place = self._creatures[actor_id], self.place(actor_id)
            if self._is_over() or actor_id in self._out or not place.actions_left:
                break
            turn = Turn(self.session, actor, place, self._playbook)
            patients = self._patients(actor) if may_heal else []
            if patients and self._try(healings(turn, patients, self._tactics.reckless)):
                may_heal = False
            elif not self._try(self._commands(turn)):
                break
            acted = True
            self._actions += 1
        return acted

    def _patients(self, healer: Creature) -> list[Creature]:
        return [
            one
            for one in map(self._creatures.__getitem__, self._sides[healer.is_enemy])
            if one.id not in self._reserves
            and (one.id in self._out or is_ailing(one, self._tactics.reckless))
        ]

    def _play_round(self) -> bool:
        """Whether anyone did anything."""
        acted = False
        for is_enemy in (True, False) if self._tactics.first == "foes" else (False, True):
            waiting = set(self._sides[is_enemy])
            # One who is healed, or called from the reserve, in the side's turn still gets to act.
            while ready := next((one for one in self._standing[is_enemy] if one in waiting), None):
                waiting.remove(ready)
                acted |= self._take_turn(ready)
        return acted

    def play_out(self) -> Verdict:
        self._deal()
        while not self._is_over():
            acted = self._play_round()
            if self._is_over():
                break
            # The first round may have been spent already.
            stuck = not (acted or self.rounds == 1 or self._reserves or ticking(self._creatures.values()))
            if stuck or self.rounds == MOST_ROUNDS or self._actions == MOST_ACTIONS:
                self.rounds = MOST_ROUNDS
                return "cut off"
            _NEXT_ROUND.apply(self)
            self.rounds += 1
            for is_enemy in (False, True) if self.rounds == RESERVES_ROUND else ():
                self._call_reserves(is_enemy)
        return "won" if self._standing[False] else "lost"
