"""The odds against two independent oracles: icepool, and playing out every throw."""

from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from pytest import approx

from gmtool.dice import odds, splitting
from gmtool.dice.die import CONDITION, ITEM, Die
from gmtool.dice.pool import Group, checked
from gmtool.errors import Refusal

D6, D8 = Die(6, 6), Die(8, 7)
quick = settings(max_examples=40, deadline=None, derandomize=True, database=None)


def pool_of(attribute, skill, gear, skill_die=D8):
    return checked(
        [
            Group("attribute", "", D6, attribute, bane_costs=(CONDITION,)),
            Group("skill", "", skill_die, skill),
            Group("gear", "", D6, gear, bane_costs=(ITEM,)),
        ]
    )


def oracle(pool, pushed):
    total = icepool.Die([0])
    for group in pool:
        die = icepool.d(group.die.sides)
        die = die.reroll(range(2, group.die.success_from), depth=1) if pushed else die
        total += group.count @ (die >= group.die.success_from)
    return total


@quick
@given(
    st.tuples(*[st.integers(0, 33)] * 3),
    st.sampled_from([D6, D8, Die(6, 4)]),
    st.integers(0, 25),
    st.booleans(),
)
def test_successes_match_icepool(counts, die, need, pushed):
    pool = pool_of(*counts, die)
    expected = oracle(pool, pushed)
    assert odds.distribution(pool, pushed) == approx(
        [expected.probability(n) for n in range(sum(counts) + 1)]
    )
    assert odds.pass_chance(pool, need, pushed) == approx(expected.probability(">=", need), abs=1e-12)


@quick
@given(
    st.lists(st.integers(0, 4), min_size=2, max_size=9),
    st.sets(st.integers(1, 3)),
    st.integers(0, 12),
    st.booleans(),
)
def test_any_faces_and_locks_match_icepool(scores, locks, count, pushed):
    group = Group("rare", "", Die(len(scores), successes=tuple(scores)), count, locks=tuple(locks))
    free = [face for face, score in enumerate(scores, 1) if not score and face not in locks]
    die = icepool.d(len(scores)).reroll(free * pushed, depth=1).map(lambda face: scores[face - 1])
    expected, found = (
        count @ die + 2 @ (icepool.d6 == 6),
        odds.distribution((group, Group("", "", D6, 2, locks=tuple(range(7)))), pushed),
    )
    assert found == approx([expected.probability(successes) for successes in range(len(found))])
    assert sum(found) == approx(1)


def played_out(pool, need, every_one):
    """The four overall chances, from every throw of a player who pushes only after a failure."""
    dice = [(group.kind, group.die) for group in pool for _ in range(group.count)]

    def throws(dice):
        faces = [
            [(1, 1), (2, die.success_from - 2), (9, die.sides - die.success_from + 1)] for _, die in dice
        ]
        for throw in product(*faces):
            chance = 1.0
            for (_, ways), (_, die) in zip(throw, dice, strict=True):
                chance *= ways / die.sides
            yield [face for face, _ in throw], chance

    totals = [0.0] * 4
    for first, chance in throws(dice):
        again = [die for die, face in zip(dice, first, strict=True) if face == 2]
        passed = first.count(9) >= need
        totals[0] += chance * passed
        totals[1] += chance * passed
        for second, then in throws(again) if again and not passed else ():
            showing = [
                *zip(again, second, strict=True),
                *(zip(dice, first, strict=True) if every_one else ()),
            ]
            banes = [kind for (kind, _), face in showing if face == 1]
            totals[1] += chance * then * (first.count(9) + second.count(9) >= need)
            totals[2] += chance * then * ("attribute" in banes)
            totals[3] += chance * then * ("gear" in banes)
    return totals


@quick
@given(st.tuples(*[st.integers(0, 2)] * 3), st.integers(0, 4), st.booleans())
def test_the_overall_odds_of_a_push(counts, need, every_one):
    pool = pool_of(*counts)
    assert list(odds.push_odds(pool, need, every_one)) == approx(played_out(pool, need, every_one), abs=1e-12)


def test_the_impossible_has_no_chance_at_all():
    assert odds.pass_chance(pool_of(4, 3, 2), 10, pushed=True) == 0


@quick
@given(
    st.tuples(st.integers(2, 4), st.integers(2, 3), st.integers(0, 1), st.integers(0, 2)),
    st.tuples(*[st.integers(1, 4)] * 2),
)
def test_no_legal_split_beats_the_suggested_one(counts, needs):
    attribute, skill, bonus, gear = counts
    pool = checked(
        [*pool_of(attribute, skill, 0), Group("skill", "", D6, bonus), Group("gear", "", D8, gear)]
    )

    def passes(first):
        try:
            parts = splitting.split(pool, first)
        except Refusal:
            return -1
        return sum(odds.pass_chance(part, need) for part, need in zip(parts, needs, strict=True))

    best = max(map(passes, product(*(range(group.count + 1) for group in pool))))
    assert passes(splitting.suggest(pool, needs)) == approx(best)


def test_a_split_cannot_take_dice_that_are_not_there():
    pool = pool_of(2, 2, 0)
    with pytest.raises(Refusal, match="first part cannot take"):
        splitting.split((pool[0], replace(pool[1], label="Melee")), (1, 3))
