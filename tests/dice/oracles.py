"""Each game's rules, written out for icepool with nothing read from its ruleset."""

from typing import NamedTuple

import icepool

RARE = {6: 1, 7: 1, 8: 2, 9: 2, 10: 3, 11: 3, 12: 4}


class Dice(NamedTuple):
    count: int
    sides: int
    score: object
    keeps_ones: bool
    # What a 1 does: "condition", "gear", "stress" or nothing.
    bane: str = ""


def at_least(face):
    return lambda shown: int(shown >= face)


def dice_of(game, attribute, skill, gear=0, extra=0):
    """`extra` is being an expert, the sides of a rare die, or Stress."""
    six = at_least(6)
    if game == "tides":
        skilled = Dice(skill, 8, at_least(7), True) if extra else Dice(skill, 6, six, True)
        return [Dice(attribute, 6, six, True, "condition"), skilled, Dice(gear, 6, six, True, "gear")]
    if game == "magitech":
        return [Dice(attribute + skill, 6, at_least(4 if extra else 5), False)]
    if game == "attrition":
        usual = [
            Dice(attribute, 6, six, True, "condition"),
            Dice(skill, 6, six, False),
            Dice(gear, 6, six, True, "gear"),
        ]
        return usual + [Dice(1, extra, lambda face: RARE.get(face, 0), False)] * bool(extra)
    if game == "dread":
        return [Dice(attribute + skill + gear, 6, six, False), Dice(extra, 6, six, False, "stress")]
    return [
        Dice(1, 4 + 2 * rating, lambda face: (face >= 6) + (face >= 10), True, "condition")
        for rating in (attribute, skill)
        if rating
    ]


def first_throw(pool):
    return sum((one.count @ icepool.d(one.sides).map(one.score) for one in pool), icepool.Die([0]))


def both_throws(game, pool, bane):
    """Vectors of the first successes, 1s that bar the push, dice to reroll, the last successes and banes."""
    every_one = game != "tides"

    def one_die(dice):
        def outcome(first, second):
            stays = bool(dice.score(first)) or (dice.keeps_ones and first == 1)
            last = first if stays else second
            is_bane = dice.bane == bane and last == 1 and (every_one or not stays)
            bars = dice.bane == "stress" and first == 1
            return icepool.Vector(
                [dice.score(first), int(bars), int(not stays), dice.score(last), int(is_bane)]
            )

        return icepool.map(outcome, icepool.d(dice.sides), icepool.d(dice.sides))

    def flagged(sums):
        return icepool.Vector([sums[0], min(1, sums[1]), min(1, sums[2]), sums[3], min(1, sums[4])])

    total = icepool.Die([icepool.Vector([0] * 5)])
    for die in (one_die(dice) for dice in pool for _ in range(dice.count)):
        total = (total + die).map(flagged, star=False)
    if game == "dread":
        total += icepool.d6.map(lambda face: icepool.Vector([0, 0, 1, int(face == 6), int(face == 1)]))
    return total


def pushing_after_a_failure(game, pool, need, bane=""):
    """The chances to pass, of a bane of this kind from the push, and of a 1 that bars it."""

    def outcome(sums):
        first, barred, free, last, banes = sums
        pushes = first < need and not barred and free > 0
        return (last if pushes else first) >= need, pushes and banes > 0, barred > 0

    outcomes = both_throws(game, pool, bane or "none").map(outcome, star=False)
    return [float(outcomes.marginals[at].probability(True)) for at in range(3)]
