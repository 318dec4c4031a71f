"""How many times faster than icepool the chance to pass with a push is found, with nothing cached."""

from timeit import repeat

import icepool

from gmtool.dice.odds import pass_chance
from gmtool.dice.pool import Die, Group

# Attribute d6, expert skill d8 and gear d6, and the successes needed.
POOLS = {6: (3, 2, 1, 2), 13: (5, 5, 3, 3), 30: (12, 12, 6, 8), 60: (24, 24, 12, 16)}


def _ours(attribute, skill, gear, need):
    d6, d8 = Die(6, 6), Die(8, 7)
    pool = (Group("attribute", "", d6, attribute), Group("skill", "", d8, skill), Group("gear", "", d6, gear))
    return pass_chance(pool, need, pushed=True)


def _icepool(attribute, skill, gear, need):
    """Its fastest way: like dice merged, each with its push already folded into two weights."""
    d6, d8 = icepool.Die({0: 13, 1: 5}), icepool.Die({0: 19, 1: 13})
    return ((attribute + gear) @ d6 + skill @ d8).probability(">=", need)


def _seconds(function, question, number):
    return min(repeat(lambda: function(*question), number=number, repeat=9)) / number


def odds_ratios():
    """For each pool size, icepool's time divided by ours."""
    ratios = {}
    for dice, question in POOLS.items():
        assert abs(_ours(*question) - _icepool(*question)) < 1e-12
        ratios[dice] = _seconds(_icepool, question, 5) / _seconds(_ours, question, 200)
    return ratios


if __name__ == "__main__":
    for dice, ratio in odds_ratios().items():
        print(f"{dice} dice: {ratio:.0f}x")
