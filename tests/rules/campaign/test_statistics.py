import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gmtool.model.check import Side
from gmtool.model.log import Entry, Log
from gmtool.rules.campaign.statistics import Luck, LuckHistory, VitalsHistory
from gmtool.rules.checks.push import Push
from gmtool.rules.procedures.check import RollCheck
from tests.support import played, tides

# 4d6 Body, 3d8 Melee and 2d6 Longsword.
BLADES = RollCheck(Side("anghor", "Melee", "Blades"), 2)
EXPECTED = 6 / 6 + 3 * 2 / 8


def luck_of(history, session, span=None):
    history.follow(session.log)
    return history.luck("anghor", span or range(len(session.log)))


def test_luck_counts_first_rolls_and_follows_undo():
    history = LuckHistory()
    once = played(tides(), BLADES, "6314 625 25")
    pushed = played(once, Push(), "66 777 66")
    twice = played(pushed, BLADES, "6666 111 11")
    assert luck_of(history, pushed) == pytest.approx((1, 1, EXPECTED))
    assert luck_of(history, twice) == pytest.approx((2, 5, 2 * EXPECTED))
    assert luck_of(history, twice, range(1, len(twice.log))) == pytest.approx((1, 4, EXPECTED))
    assert luck_of(history, played(once, BLADES, "2222 222 22")) == pytest.approx((2, 1, 2 * EXPECTED))
    assert luck_of(history, tides()) == Luck()


def vitals_of(log, span=None, most=100):
    history = VitalsHistory(tides().ruleset)
    history.follow(log)
    return history.changes_in(tides().party, range(len(log)) if span is None else span, most)


def hurt(*changes):
    return Log().extended(Entry(0, "damage", who, vitals=((who, health, 0),)) for who, health in changes)


def test_the_very_first_change_has_a_starting_point():
    anghor = tides().character("anghor")
    session = played(played(tides(), BLADES, "6314 625 25"), Push(), "22 222 22")
    assert vitals_of(session.log).changes["anghor"] == [
        (0, (anghor.health, anghor.level("Stress"))),
        (1, (anghor.health, anghor.level("Stress") + 1)),
    ]


def test_an_evening_starts_where_the_last_one_ended():
    changes = vitals_of(hurt(("anghor", 9), ("zoe", 5), ("anghor", 7), ("mirel", 3)), range(2, 4)).changes
    tamsin = tides().character("tamsin")
    assert changes == {
        "anghor": [(0, (9, 0)), (1, (7, 0))],
        "zoe": [(0, (5, 0))],
        "mirel": [(2, (3, 0))],
        "tamsin": [(0, (tamsin.health, tamsin.level("Stress")))],
    }


def test_someone_who_joins_later_has_no_line_before():
    assert vitals_of(hurt(("anghor", 9), ("zoe", 5)), range(1)).changes["zoe"] == []


def test_a_very_long_evening_keeps_its_latest_changes():
    log = hurt(*(("anghor", health) for health in range(10)))
    vitals = vitals_of(log.extended([replace(log[0], vitals=())]), most=2)
    assert vitals.cut
    assert vitals.changes["anghor"] == [(0, (7, 0)), (1, (8, 0)), (2, (9, 0))]
    assert not vitals_of(log, most=10).cut


@given(
    st.lists(st.tuples(st.sampled_from(["anghor", "zoe", "mirel"]), st.integers(0, 9)), max_size=12),
    st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12)), max_size=6),
)
def test_reading_from_an_evening_on_gives_the_same_as_reading_everything(changes, views):
    rolled = played(tides(), BLADES, "6314 625 25").log[-1]
    entries = [replace(rolled, vitals=entry.vitals, opening_vitals=()) for entry in hurt(*changes)]
    vitals, luck = VitalsHistory(tides().ruleset), LuckHistory()
    for length, since in views:
        log = Log().extended(entries[:length])
        span = range(min(since, len(log)), len(log))
        vitals.follow(log, span.start)
        luck.follow(log, span.start)
        assert vitals.changes_in(tides().party, span, 100) == vitals_of(log, span)
        assert luck.luck("anghor", span) == pytest.approx((len(span), len(span), len(span) * EXPECTED))
