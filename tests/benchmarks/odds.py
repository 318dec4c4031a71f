"""How many times faster than icepool the chance to pass with a push is found, with no answer cached."""

from collections import Counter
from functools import partial, reduce
from itertools import count, product
from math import prod
from operator import add
from timeit import repeat

import icepool
from msgspec.structs import replace

from gmtool.dice.die import Die
from gmtool.dice.odds import pass_chance
from gmtool.dice.pool import Group
from gmtool.model.check import LooseDice
from gmtool.rules.checks.pool_parts import loose_pool
from gmtool.storage.rulesets import built_in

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


def _game_pools():
    """A usual pool of each game, with the dice that its push adds."""
    for game, loose in {
        "tides": LooseDice(4, 3, 2, expert=True),
        "magitech": LooseDice(4, 3),
        "attrition": LooseDice(4, 3, 2, rare=(10,)),
        "dread": LooseDice(4, 3, 2, levels={"Stress": 3}),
        "steps": LooseDice(3, 2),
    }.items():
        yield game, *loose_pool(built_in(game), loose)


def _weights(group, pushed):
    """By successes: the ways to end there, out of two throws. A first 1 that bars the push is left out."""
    faces, weights = range(1, group.die.sides + 1), Counter()
    for first, second in product(faces, faces):
        if not (group.bars_push and first == 1):
            weights[group.die.score(second if pushed and not group.is_locked(first) else first)] += 1
    return weights


def _icepool_question(pool, joining, pushed, need):
    """The folding of each die is done beforehand, and is not timed. Like dice are merged."""

    def merged(dice):
        counts = Counter()
        for weights, number in dice:
            counts[tuple(sorted(weights.items()))] += number
        return counts

    def unbarring(groups):
        return [(_weights(replace(one, bars_push=False), False), one.count) for one in groups]

    terms = [(1, merged([(_weights(one, pushed), one.count) for one in pool] + unbarring(joining)))]
    if unbarred := prod((1 - 1 / one.die.sides) ** one.count for one in pool if one.bars_push) % 1:
        first = merged((_weights(one, False), one.count) for one in pool)
        terms = [(unbarred, terms[0][1]), (1, merged(unbarring(pool))), (-unbarred, first)]

    def answer(way):
        worth = next(_WORTHS)
        chance = 0
        for share, counts in terms:
            dice = {icepool.Die({score * worth: ways for score, ways in die}): n for die, n in counts.items()}
            chance += share * way(dice).probability(">=", need * worth)
        return chance

    return answer


_WAYS = (
    lambda dice: reduce(add, (number @ die for die, number in dice.items())),
    lambda dice: reduce(add, (die.pool(number).sum() for die, number in dice.items())),
    lambda dice: icepool.Pool(dice).sum(),
)


def game_ratios(need=2):
    """For each game, the time of icepool's fastest way divided by ours."""
    ratios = {}
    for game, pool, joining in _game_pools():
        pushed = built_in(game).push is not None
        theirs, question = _icepool_question(pool, joining, pushed, need), (pool, need, pushed, joining)
        assert all(abs(pass_chance(*question) - theirs(way)) < 1e-12 for way in _WAYS)
        fastest = min(_seconds(theirs, (way,), 3) for way in _WAYS)
        ratios[built_in(game).name] = fastest / _seconds(pass_chance, question, 200)
    return ratios


if __name__ == "__main__":
    for dice, ratio in (odds_ratios() | game_ratios()).items():
        print(f"{dice}: {ratio:.0f}x")
