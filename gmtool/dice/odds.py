"""Exact odds, from products of polynomials. Nothing is sampled.

A die is the polynomial whose coefficient of x^k is its chance of k successes. Dice are independent, so a
pool is their product. Leaving some outcomes out of each die gives joint chances the same way.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import comb, prod
from typing import NamedTuple

from gmtool.dice.die import BANE_FACE, CONDITION, ITEM, Die
from gmtool.dice.pool import Group, Pool

# The chance of exactly 0, 1, 2, ... successes.
Chances = Sequence[float]


def _times(first: Chances, second: Chances, length: int | None) -> list[float]:
    grown = [0.0] * (len(first) + len(second) - 1)
    for offset, weight in enumerate(first):
        for k, chance in enumerate(second if weight else (), offset):
            grown[k] += weight * chance
    return grown[:length]


def _power(die: Chances, count: int, length: int | None) -> list[float]:
    if count == 1:
        return list(die[:length])
    if len(die) > 2:
        return total([die] * count, length)
    miss, hit = die
    return [comb(count, k) * hit**k * miss ** (count - k) for k in range(count + 1)[:length]]


def total(distributions: Iterable[Chances], length: int | None = None) -> list[float]:
    """The distribution of a sum of independent counts, cut to `length`."""
    each = iter(distributions)
    summed = list(next(each, [1.0])[:length])
    for chances in each:
        summed = _times(summed, chances, length)
    return summed


def _by_score(die: Die, weights: Iterable[float]) -> tuple[float, ...]:
    """Each face counts with its weight, from 0 to 1."""
    chances = [0.0] * (max(1, *die.scores) + 1)
    for score, weight in zip(die.scores, weights, strict=True):
        chances[score] += weight / die.sides
    return tuple(chances)


@cache
def _one_die(die: Die, locks: tuple[int, ...], pushed: bool, unbarred: bool) -> tuple[float, ...]:
    """With `unbarred`, the throws that start with a 1 are left out."""
    group, faces = Group("", "", die, 1, locks=locks), range(1, die.sides + 1)
    counts = [not (unbarred and face == BANE_FACE and not die.score(face)) for face in faces]
    again = [counts[face - 1] and pushed and not group.is_locked(face) for face in faces]
    return _by_score(
        die, (one - goes + sum(again) / die.sides for one, goes in zip(counts, again, strict=True))
    )


def _product(dice: Iterable[tuple[tuple[float, ...], int]], length: int | None) -> list[float]:
    counts: dict[tuple[float, ...], int] = {}
    for die, count in dice:
        counts[die] = counts.get(die, 0) + count
    return total([_power(die, count, length) for die, count in counts.items()], length)


def _dice(pool: Pool, pushed: bool, unbarred: bool = False) -> list[tuple[tuple[float, ...], int]]:
    return [(_one_die(one.die, one.locks, pushed, unbarred and one.bars_push), one.count) for one in pool]


def distribution(
    pool: Pool, pushed: bool = False, length: int | None = None, joining: Pool = ()
) -> list[float]:
    """The chance of exactly 0, 1, 2, ... successes, on the first roll or when pushing wherever one may.

    Two d6 that succeed on a 6 give [25/36, 10/36, 1/36]. `joining` are the dice that a push adds.
    """
    if not pushed:
        return _product(_dice(pool, False), length)
    chances = _product(_dice(pool, True, unbarred=True) + _dice(joining, False), length)
    if any(group.bars_push for group in pool):
        unbarred = _product(_dice(pool, False, unbarred=True), length)
        for k, first in enumerate(distribution(pool, length=length)):
            chances[k] += max(0.0, first - unbarred[k])
    return chances


def at_least(chances: Chances, need: int) -> float:
    return min(1.0, sum(chances[max(0, need) :]))


def pass_chance(pool: Pool, need: int, pushed: bool = False, joining: Pool = ()) -> float:
    if need <= 0:
        return 1.0
    chances = distribution(pool, pushed, need + 1, joining)
    # What the dice cannot reach has no chance at all, whatever the rounding.
    return max(0.0, 1 - sum(chances[:need])) if len(chances) > need else 0.0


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


def push_odds(pool: Pool, need: int, every_one: bool, joining: Pool = ()) -> PushOdds:
    return PushOdds(
        pass_chance(pool, need),
        pass_chance(pool, need, True, joining),
        push_risk(pool, need, every_one, joining, lambda group: CONDITION in group.bane_costs),
        push_risk(pool, need, every_one, joining, lambda group: ITEM in group.bane_costs),
    )


def _no_bane(pool: Iterable[Group]) -> float:
    return prod(bane_chances(group)[0] for group in pool)


def barred_chance(pool: Pool, table: str | None = None) -> float:
    """That the first throw bars the push. With a table, that it does so by dice that roll this one."""
    return 1 - _no_bane(one for one in pool if one.bars_push and table in (None, one.bane_table))


def push_risk(pool: Pool, need: int, every_one: bool, joining: Pool, hurts: Callable[[Group], bool]) -> float:
    """The chance to fail, push, and get a bane on dice that hurt."""
    if need <= 0 or not any(map(hurts, (*pool, *joining))):
        return 0.0

    def spared(group: Group, face: int) -> float:
        """The chance that a die which first shows this face costs nothing."""
        if not hurts(group):
            return 1.0
        if group.is_locked(face):
            return not (every_one and group.is_bane(face))
        return 1 - group.is_bane(BANE_FACE) / group.die.sides

    def fails(weight: Callable[[Group, int], float]) -> float:
        """With no 1 that bars the push."""

        def one_die(group: Group) -> tuple[float, ...]:
            faces = range(1, group.die.sides + 1)
            return _by_score(
                group.die,
                (0 if group.bars_push and group.is_bane(face) else weight(group, face) for face in faces),
            )

        return sum(_product(((one_die(group), group.count) for group in pool), need))

    chance = fails(lambda group, face: 1) - fails(spared) * _no_bane(filter(hurts, joining))
    if every_one and not joining:
        # A roll of nothing but locked dice cannot be pushed, so its 1s are no banes.
        chance -= fails(Group.is_locked) - fails(
            lambda group, face: group.is_locked(face) * spared(group, face)
        )
    return max(0.0, chance)
