"""Exact odds, from products of polynomials. Nothing is sampled.

A die is the polynomial whose coefficient of x^k is its chance of k successes. Dice are independent, so a
pool is their product. Leaving some outcomes out of each die gives joint chances the same way.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import comb
from typing import NamedTuple

from gmtool.dice.die import BANE_FACE, CONDITION, ITEM, Die
from gmtool.dice.pool import Group, Pool, most_successes

# The chance of exactly 0, 1, 2, ... successes.
Chances = Sequence[float]


def _times(first: Chances, second: Chances, length: int | None) -> list[float]:
    grown = [0.0] * (len(first) + len(second) - 1)
    for offset, weight in enumerate(first):
        for k, chance in enumerate(second if weight else (), offset):
            grown[k] += weight * chance
    return grown[:length]


def _power(die: Chances, count: int, length: int | None) -> list[float]:
    if len(die) > 2:
        return total([die] * count, length)
    miss, hit = die
    return [comb(count, k) * hit**k * miss ** (count - k) for k in range(count + 1)[:length]]


def total(distributions: Iterable[Chances], length: int | None = None) -> list[float]:
    """The distribution of a sum of independent counts, cut to `length`."""
    summed = [1.0][:length]
    for chances in distributions:
        summed = _times(summed, chances, length)
    return summed


def _by_score(die: Die, weights: Iterable[float]) -> tuple[float, ...]:
    """Each face counts with its weight, from 0 to 1."""
    chances = [0.0] * (max(1, *die.scores) + 1)
    for score, weight in zip(die.scores, weights, strict=True):
        chances[score] += weight / die.sides
    return tuple(chances)


@cache
def _one_die(die: Die, locks: tuple[int, ...], pushed: bool) -> tuple[float, ...]:
    group = Group("", "", die, 1, locks=locks)
    kept = [not pushed or group.is_locked(face) for face in range(1, die.sides + 1)]
    return _by_score(die, (stays + kept.count(False) / die.sides for stays in kept))


def _product(dice: Iterable[tuple[tuple[float, ...], int]], length: int | None) -> list[float]:
    counts = Counter[tuple[float, ...]]()
    for die, count in dice:
        counts[die] += count
    return total((_power(die, count, length) for die, count in counts.items()), length)


def distribution(pool: Pool, pushed: bool = False, length: int | None = None) -> list[float]:
    """The chance of exactly 0, 1, 2, ... successes, on the first roll or when always pushing.

    Two d6 that succeed on a 6 give [25/36, 10/36, 1/36].
    """
    return _product(((_one_die(group.die, group.locks, pushed), group.count) for group in pool), length)


def at_least(chances: Chances, need: int) -> float:
    return min(1.0, sum(chances[max(0, need) :]))


def pass_chance(pool: Pool, need: int, pushed: bool = False) -> float:
    if not 0 < need <= most_successes(pool):
        return float(need <= 0)
    return max(0.0, 1 - sum(distribution(pool, pushed, need)))


def expected_successes(pool: Pool) -> float:
    return sum(group.count * group.die.mean for group in pool)


def bane_chances(group: Group) -> list[float]:
    """The chance of exactly 0, 1, 2, ... new banes when all of these dice are rerolled."""
    bane = group.is_bane(BANE_FACE) / group.die.sides
    return _power((1 - bane, bane), group.count, None)


class PushOdds(NamedTuple):
    """Overall chances for a player who pushes only after a failure."""

    first: float
    with_push: float
    condition: float
    gear_damage: float


def push_odds(pool: Pool, need: int, every_one: bool) -> PushOdds:
    if need <= 0:
        return PushOdds(1.0, 1.0, 0.0, 0.0)
    return PushOdds(
        pass_chance(pool, need),
        pass_chance(pool, need, pushed=True),
        _fails_into_bane(pool, need, CONDITION, every_one),
        _fails_into_bane(pool, need, ITEM, every_one),
    )


def _fails_into_bane(pool: Pool, need: int, cost: str, every_one: bool) -> float:
    if all(cost not in group.bane_costs for group in pool):
        return 0.0

    def spared(group: Group, face: int) -> float:
        """The chance that a die which first shows this face costs nothing."""
        if cost not in group.bane_costs:
            return 1.0
        if group.is_locked(face):
            return not (every_one and group.is_bane(face))
        return 1 - group.is_bane(BANE_FACE) / group.die.sides

    def fails(weight: Callable[[Group, int], float]) -> float:
        faces = ((group, range(1, group.die.sides + 1)) for group in pool)
        dice = (
            (_by_score(group.die, (weight(group, face) for face in each)), group.count)
            for group, each in faces
        )
        return sum(_product(dice, need))

    chance = sum(distribution(pool, length=need)) - fails(spared)
    if every_one:
        # A roll of nothing but locked dice cannot be pushed, so its 1s are no banes.
        chance -= fails(Group.is_locked) - fails(
            lambda group, face: group.is_locked(face) * spared(group, face)
        )
    return max(0.0, chance)
