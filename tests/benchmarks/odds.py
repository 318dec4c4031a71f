"""How many times faster than icepool the chance to pass with a push is found, with nothing cached."""

from functools import partial
from itertools import count
from timeit import repeat

import icepool

from gmtool.dice.die import Die
from gmtool.dice.odds import pass_chance
from gmtool.dice.pool import Group

# Attribute d6, expert skill d8 and gear d6, and the successes needed.
POOLS = {6: (3, 2, 1, 2), 13: (5, 5, 3, 3), 30: (12, 12, 6, 8), 60: (24, 24, 12, 16)}
_WORTHS = count(1)


def _ours(attribute, skill, gear, need):
    d6, d8 = Die(6, 6), Die(8, 7)
    pool = (Group("attribute", "", d6, attribute), Group("skill", "", d8, skill), Group("gear", "", d6, gear))
    return pass_chance(pool, need, pushed=True)


def _by_repeating(d6, sixes, d8, eights):
    return sixes @ d6 + eights @ d8


def _by_two_pools(d6, sixes, d8, eights):
    return d6.pool(sixes).sum() + d8.pool(eights).sum()


def _by_one_pool(d6, sixes, d8, eights):
    return icepool.Pool({d6: sixes, d8: eights}).sum()


def _icepool(summed, attribute, skill, gear, need):
    """Like dice are merged, and each has its push already folded into two weights.

    A success is worth a new number each time, so that icepool's caches never hit.
    """
    worth = next(_WORTHS)
    d6, d8 = icepool.Die({0: 13, worth: 5}), icepool.Die({0: 19, worth: 13})
    return summed(d6, attribute + gear, d8, skill).probability(">=", need * worth)


def _seconds(function, question, number):
    return min(repeat(lambda: function(*question), number=number, repeat=9)) / number


def odds_ratios():
    """For each pool size, the time of icepool's fastest way divided by ours."""
    ratios = {}
    for dice, question in POOLS.items():
        ways = [partial(_icepool, summed) for summed in (_by_repeating, _by_two_pools, _by_one_pool)]
        assert all(abs(_ours(*question) - way(*question)) < 1e-12 for way in ways)
        ratios[dice] = min(_seconds(way, question, 3) for way in ways) / _seconds(_ours, question, 200)
    return ratios


if __name__ == "__main__":
    for dice, ratio in odds_ratios().items():
        print(f"{dice} dice: {ratio:.0f}x")
