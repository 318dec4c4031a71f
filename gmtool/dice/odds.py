"""Exact odds, from products of binomials. Nothing is sampled.

Dice are independent, so n like dice are the polynomial (miss + hit*x)^n, and the coefficient of x^k
is the chance of k successes. Leaving some outcomes out of `miss` gives joint chances the same way.
"""

from collections.abc import Iterable, Sequence
from math import comb
from typing import NamedTuple

from gmtool.dice.pool import Die, Kind, Pool, size
from gmtool.record import MOST_DICE

# Dice count, the chance of a success, and the chance of the misses that count.
Term = tuple[int, float, float]


def _coefficients(terms: Iterable[Term], length: int = MOST_DICE + 1) -> list[float]:
    """The first `length` coefficients of the terms' product."""
    product = [1.0]
    for count, hit, miss in terms:
        factor = [comb(count, k) * hit**k * miss ** (count - k) for k in range(min(count + 1, length))]
        grown = [0.0] * min(len(product) + count, length)
        for offset, weight in enumerate(product):
            for k, chance in enumerate(factor[: length - offset], offset):
                grown[k] += weight * chance
        product = grown
    return product[:length]


def _short_of(need: int, terms: Iterable[Term]) -> float:
    return sum(_coefficients(terms, need))


def _reroll_chance(die: Die) -> float:
    return max(0, die.success_from - 2) / die.sides


def _terms(pool: Pool, pushed: bool) -> list[Term]:
    counts: dict[float, int] = {}
    for group in pool:
        hit = group.die.chance * (1 + _reroll_chance(group.die) * pushed)
        counts[hit] = counts.get(hit, 0) + group.count
    return [(count, hit, 1 - hit) for hit, count in counts.items()]


def distribution(pool: Pool, pushed: bool = False) -> list[float]:
    """The chance of exactly 0, 1, 2, ... successes, on the first roll or when always pushing."""
    return _coefficients(_terms(pool, pushed))


def at_least(chances: Sequence[float], need: int) -> float:
    return min(1.0, sum(chances[max(0, need) :]))


def pass_chance(pool: Pool, need: int, pushed: bool = False) -> float:
    if not 0 < need <= size(pool):
        return float(need <= 0)
    return max(0.0, 1 - _short_of(need, _terms(pool, pushed)))


def expected_successes(pool: Pool) -> float:
    return sum(group.count * group.die.chance for group in pool)


def bane_chances(dice: int, die: Die) -> list[float]:
    """The chance of exactly 0, 1, 2, ... new 1s when this many dice are rerolled."""
    return _coefficients([(dice, 1 / die.sides, 1 - 1 / die.sides)])


class PushOdds(NamedTuple):
    """Overall chances for a player who pushes only after a failure."""

    first: float
    with_push: float
    condition: float
    gear_damage: float


def push_odds(pool: Pool, need: int, every_one: bool) -> PushOdds:
    if need <= 0:
        return PushOdds(1.0, 1.0, 0.0, 0.0)
    fails = _short_of(need, _terms(pool, pushed=False))
    return PushOdds(
        pass_chance(pool, need),
        pass_chance(pool, need, pushed=True),
        _fails_into_bane(pool, need, fails, "attribute", every_one),
        _fails_into_bane(pool, need, fails, "gear", every_one),
    )


def _fails_into_bane(pool: Pool, need: int, fails: float, kind: Kind, every_one: bool) -> float:
    if all(group.kind != kind for group in pool):
        return 0.0
    unharmed, stuck, stuck_unharmed = [], [], []
    for group in pool:
        hit, one = group.die.chance, 1 / group.die.sides
        at_risk = group.kind == kind
        bane = (_reroll_chance(group.die) * one + one * every_one) * at_risk
        unharmed.append((group.count, hit, 1 - hit - bane))
        stuck.append((group.count, hit, one))
        stuck_unharmed.append((group.count, hit, 0.0 if at_risk else one))
    chance = fails - _short_of(need, unharmed)
    if every_one:
        # A roll of nothing but 1s and successes cannot be pushed, so its 1s are no banes.
        chance -= _short_of(need, stuck) - _short_of(need, stuck_unharmed)
    return max(0.0, chance)


def total(distributions: Iterable[Sequence[float]]) -> list[float]:
    """The distribution of a sum of independent counts."""
    summed = [1.0]
    for chances in distributions:
        grown = [0.0] * (len(summed) + len(chances) - 1)
        for offset, weight in enumerate(summed):
            for k, chance in enumerate(chances if weight else (), offset):
                grown[k] += weight * chance
        summed = grown
    return summed
