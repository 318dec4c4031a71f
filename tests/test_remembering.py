from hypothesis import given
from hypothesis import strategies as st

from gmtool.remembering import each_remembered, last_remembered


def test_the_last_result_serves_for_equal_arguments_only():
    listed = last_remembered(lambda values, more: [*values, more])
    first = listed([1], 2)
    assert listed([1], 2) is first
    assert listed([1], 3) == [1, 3] and listed([1], 2) == first


def test_only_rows_that_differ_are_made_again_for_each_of_two_sides():
    made = []
    views = each_remembered(lambda side, name: made.append((side, name)) or f"{side}:{name}")
    for side in ("gm", "players", "gm", "gm", "players"):
        views(side, zip("abc"))
    assert len(made) == 6
    assert views("gm", zip("axcd")) == ["gm:a", "gm:x", "gm:c", "gm:d"]
    assert sorted(made[6:]) == [("gm", "d"), ("gm", "x")]


@given(st.lists(st.tuples(st.integers(0, 3), st.lists(st.integers(0, 2), max_size=5))))
def test_remembering_never_changes_a_result(calls):
    sums = each_remembered(lambda shared, value: 10 * shared + value)
    for shared, values in calls:
        assert sums(shared, zip(values)) == [10 * shared + value for value in values]
