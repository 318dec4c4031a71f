"""What each creature can do in a fight, and how much good that does on average.

Worth is only for choosing. It is counted in points of damage, once, from the sheets as the fight starts.
"""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from msgspec.msgpack import encode
from msgspec.structs import replace

from gmtool.dice.amounts import Amount
from gmtool.errors import Refusal
from gmtool.model.ability import Ability, Effect, Expense
from gmtool.model.check import Check, Side
from gmtool.model.creature import Creature, Foe
from gmtool.model.procedure_tables import Cure
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.status import Status
from gmtool.rules.checks.chances import roll_distribution
from gmtool.rules.checks.effects import UseAbility
from gmtool.rules.checks.hits import Hit, hits_of, usual_weapons
from gmtool.rules.checks.pools import attack_with, is_fixed, usual_attack
from gmtool.rules.checks.results import with_roll
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.checks.waiting import has_hits
from gmtool.rules.combat.forecast.plans import KeptPlans
from gmtool.rules.procedures.abilities import using, weapons_of
from gmtool.rules.procedures.check import RollCheck
from gmtool.rules.procedures.split import RollSplit

_POISON_WORTH, _DIE_WORTH, _USUAL_ROUNDS = 2, 0.4, 3
_LEAST_CHANCE = 1e-5


class Move(NamedTuple):
    """A weapon, an ability, or with neither, the creature's bare attack."""

    # Its actor is the ship, for one who is at a station.
    side: Side
    weapon: str = ""
    ability: Ability | None = None
    costs: tuple[Expense, ...] = ()
    # It is made only when no weapon can be used.
    last_resort: bool = False


class Worth(NamedTuple):
    damage: float = 0
    # What its status adds, against one who does not have it yet.
    status: float = 0
    # The damage of both parts, if the pool is split.
    split: float = 0


class Repertoire(NamedTuple):
    attacks: list[Move]
    heals: list[Move]
    # Abilities that put a good status on a friend.
    boons: list[Move]
    cures: list[Cure]


def average(amount: int | Amount) -> float:
    return amount if isinstance(amount, int) else (amount.low + amount.high) / 2


def benefit(status: Status | None) -> float:
    """What it is worth to its bearer. A harmful one is below 0."""
    if status is None:
        return 0
    rounds = min(_USUAL_ROUNDS, status.rounds or _USUAL_ROUNDS)
    ticks = status.tick.harm * rounds / status.tick.every if status.tick else 0
    return status.armor + (status.modifier + status.expert) * _DIE_WORTH * (not status.optional) - ticks


def harm_in(ruleset: Ruleset, hit: Hit) -> float:
    return average(hit.proposal) * (1 - ruleset.die.mean) ** (hit.armor * hit.rolls_armor)


def _weapon_moves(ruleset: Ruleset, creature: Creature) -> Iterator[Move]:
    shooting = set()
    for item in weapons_of(ruleset, creature):
        side = attack_with(ruleset, creature, (item.id,))
        shooting |= {side.skill} if item.ammunition else set()
        yield Move(side, item.id, costs=(Expense(item.ammunition),) if item.ammunition else ())
    # An archer with no arrows does not shoot bare-handed.
    skills = tuple(one for one in ruleset.skills if one.role == "attack" and one.name not in shooting)
    if skills:
        side = replace(usual_attack(replace(ruleset, skills=skills), creature), items=())
        yield Move(side, last_resort=bool(usual_weapons(ruleset, creature)))


def _ability_moves(session: Session) -> dict[str, list[Move]]:
    """By whose action they take, which for a ship's station is its crew's."""
    moves: dict[str, list[Move]] = {one.id: [] for one in session.creatures}
    for owner in session.creatures:
        for ability in owner.abilities:
            user = ability.crew if ability.is_rolled and ability.crew in moves else owner.id
            moves[user].append(Move(Side(owner.id, ability.skill), "", ability, ability.costs))
    return moves


def _repertoire(ruleset: Ruleset, creature: Creature, abilities: list[Move]) -> Repertoire:
    known = Repertoire(list(_weapon_moves(ruleset, creature)), [], [], [])
    for move in abilities:
        effect = move.ability.effect if move.ability else Effect()
        if effect.harms or (benefit(effect.status) < 0 and not effect.healing):
            known.attacks.append(move)
        elif effect.healing:
            known.heals.append(move)
        elif benefit(effect.status) > 0:
            known.boons.append(move)
    if ruleset.healing and not is_fixed(creature):
        training = creature.training(ruleset.healing.skill)
        learned = ("", *training.specializations) if training.rank else ()
        known.cures.extend(cure for cure in ruleset.cures if cure.specialization in learned)
    return known


def command_for(
    session: Session, move: Move, targets: tuple[str, ...], helps: bool = False
) -> RollCommand | UseAbility:
    if move.ability:
        return using(session, Side(move.side.actor), move.ability.id, targets, helps)
    return RollCheck(move.side, target=targets[0])


def _possible_hits(session: Session, check: Check) -> Iterator[tuple[float, Hit]]:
    """Each way in which the dice can fall that leaves a hit, with its chance."""
    for index, roll in enumerate(check.rolls):
        places = [index, *roll.opponents] if has_hits(roll) else []
        spreads = [
            [fall for fall in enumerate(roll_distribution(check.rolls[at])) if fall[1] > _LEAST_CHANCE]
            for at in places
        ]
        for fall in product(*spreads) if places else ():
            if (chance := prod(share for _, share in fall)) > _LEAST_CHANCE:
                called = check
                for at, (successes, _) in zip(places, fall, strict=True):
                    called = with_roll(called, at, replace(check.rolls[at], got=successes))
                yield from ((chance, hit) for hit in hits_of(session, called, index))


def _worth(session: Session, command: RollCommand | UseAbility, move: Move, target: Creature) -> Worth:
    if isinstance(command, RollCommand):
        hits = list(_possible_hits(session, command.plan(session).check))
    else:
        user, rolled = session.creature(command.user), session.house_rules.armor_is_rolled
        hits = [(1, Hit(user, target, one.effect, rolls_armor=rolled)) for one in [move.ability] if one]
    damage = status = 0.0
    for chance, hit in hits:
        wound = harm_in(session.ruleset, hit)
        poisons = hit.effect.poison or any(weapon.coating for weapon in hit.weapons)
        damage += chance * (wound + _POISON_WORTH * bool(poisons and (wound or not hit.effect.damage)))
        status += chance * max(0, -benefit(hit.effect.status))
    return Worth(damage, status)


def _lasting(creature: Creature) -> tuple[Status, ...]:
    return tuple(one for one in creature.statuses if one.rounds is None and one.ends != "roll")


class Playbook:
    """The moves of everyone in one staged fight. All of its rehearsals share it."""

    def __init__(self, session: Session) -> None:
        self.start, self.plans = session, KeptPlans(session)
        # A passing status must not rule a move out for the whole fight.
        self._session = replace(
            session,
            characters=tuple(replace(one, statuses=_lasting(one)) for one in session.characters),
            fight=session.fight
            and replace(
                session.fight, foes=tuple(replace(one, statuses=_lasting(one)) for one in session.foes)
            ),
        )
        abilities = _ability_moves(session)
        self.moves = {
            one.id: _repertoire(session.ruleset, one, abilities[one.id]) for one in session.creatures
        }
        # Copies of one foe are weighed once.
        firsts: dict[bytes, str] = {}
        self._model: dict[str, str] = {}
        for one in self._session.creatures:
            sheet = replace(one.unnumbered(), id="") if isinstance(one, Foe) else one
            likeness = encode((sheet, [move.ability for move in abilities[one.id]]))
            self._model[one.id] = firsts.setdefault(likeness, one.id)
        self._worths: dict[tuple[str, str], list[Worth]] = {}

    def worths(self, attacker_id: str, target_id: str) -> list[Worth]:
        """One for each of the attacker's attacks."""
        pair = attacker, target = self._model[attacker_id], self._model[target_id]
        if pair not in self._worths:
            victim = self._session.creature(target)
            self._worths[pair] = [self._weighed(move, victim) for move in self.moves[attacker].attacks]
        return self._worths[pair]

    def obstacle(self, move: Move, target_id: str) -> str:
        """Why the rules refuse this attack, if they do."""
        try:
            if isinstance(command := command_for(self._session, move, (target_id,)), RollCommand):
                command.plan(self._session)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _weighed(self, move: Move, target: Creature) -> Worth:
        session, worth = self._session, Worth()
        try:
            worth = _worth(session, command_for(session, move, (target.id,)), move, target)
            if not move.ability:
                split = _worth(session, RollSplit(move.side, targets=(target.id, target.id)), move, target)
                worth = worth._replace(split=split.damage)
        except Refusal:
            pass
        return worth
