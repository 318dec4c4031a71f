"""Dividing one pool between two actions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from msgspec.structs import replace

from gmtool.dice.die import ATTRIBUTE, SKILL
from gmtool.dice.odds import pass_chance
from gmtool.dice.pool import Group, Pool, checked, size
from gmtool.errors import Refusal

RULE = "Split dice: each part needs at least one attribute die and one skill die"


def _count(pool: Pool, kind: str) -> int:
    return size(group for group in pool if group.kind == kind)


def can_split(pool: Pool) -> bool:
    return min(_count(pool, ATTRIBUTE), _count(pool, SKILL)) >= 2


def _require_splittable(pool: Pool) -> None:
    if not can_split(pool):
        raise Refusal(
            f"{RULE}, and this pool has {_count(pool, ATTRIBUTE)} and {_count(pool, SKILL)} in all."
        )


def split(pool: Pool, first: Sequence[int]) -> tuple[Pool, Pool]:
    """`first` holds the first part's share of each group."""
    _require_splittable(pool)
    if len(first) != len(pool):
        labels = ", ".join(group.label for group in pool)
        raise Refusal(f"Split dice: expected {len(pool)} numbers ({labels}), but got {len(first)}.")
    for group, share in zip(pool, first, strict=True):
        if not 0 <= share <= group.count:
            raise Refusal(f"Split dice: the first part cannot take {share} of {group.notation}.")
    shared = list(zip(pool, first, strict=True))
    parts = (
        checked(replace(group, count=share) for group, share in shared),
        checked(replace(group, count=group.count - share) for group, share in shared),
    )
    if not all(_count(part, ATTRIBUTE) and _count(part, SKILL) for part in parts):
        raise Refusal(f"{RULE}.")
    return parts


def _reservations(pool: Pool) -> Iterator[tuple[list[int], list[int]]]:
    """Each way to set aside the dice that both parts must have: the first part's, and what stays free."""
    owners = [[at for at, group in enumerate(pool) if group.kind == kind] for kind in (ATTRIBUTE, SKILL)]
    for mine, theirs in product(product(*owners), repeat=2):
        first = [mine.count(at) for at in range(len(pool))]
        free = [group.count - first[at] - theirs.count(at) for at, group in enumerate(pool)]
        if min(free) >= 0:
            yield first, free


@lru_cache(maxsize=256)
def suggest(pool: Pool, needs: tuple[int, int]) -> tuple[int, ...]:
    """The legal split with the most passes on average; among equals, the most even one."""
    _require_splittable(pool)
    # Only a die's type affects the odds, so search by type and then deal the dice out to their groups.
    dice = list(dict.fromkeys(group.die for group in pool))

    def by_type(counts: Sequence[int]) -> list[int]:
        return [sum(n for n, g in zip(counts, pool, strict=True) if g.die == die) for die in dice]

    def chance(counts: Sequence[int], need: int) -> float:
        return pass_chance(tuple(Group(SKILL, "", d, n) for d, n in zip(dice, counts, strict=True)), need)

    totals = by_type([group.count for group in pool])

    def merit(mine: tuple[int, ...]) -> tuple[float, int, int]:
        rest = [a - b for a, b in zip(totals, mine, strict=True)]
        passes = chance(mine, needs[0]) + chance(rest, needs[1])
        return round(passes, 12), -abs(sum(mine) - sum(rest)), sum(mine)

    reachable = {
        mine: (first, free)
        for first, free in _reservations(pool)
        for mine in product(
            *(range(a, a + b + 1) for a, b in zip(by_type(first), by_type(free), strict=True))
        )
    }
    best = max(reachable, key=merit)
    first, free = reachable[best]
    wanted = Counter({die: n - held for die, n, held in zip(dice, best, by_type(first), strict=True)})
    while wanted.total():
        open_groups = [at for at, group in enumerate(pool) if free[at] and wanted[group.die]]
        at = min(open_groups, key=lambda at: first[at] / pool[at].count)
        first[at] += 1
        free[at] -= 1
        wanted[pool[at].die] -= 1
    return tuple(first)
