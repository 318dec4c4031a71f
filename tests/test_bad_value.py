import msgspec
import pytest

from gmtool.bad_value import BadValue, bad_value, place_in_words
from gmtool.record import Count, Record


class CostSource(Record, frozen=True):
    coins: dict[str, Count] = {}
    purses: tuple["CostSource", ...] = ()


def found_in(document):
    with pytest.raises(msgspec.ValidationError) as caught:
        msgspec.convert(document, CostSource)
    return bad_value(caught.value)


def test_the_path_and_the_bound_are_read():
    bad = found_in({"purses": [{"coins": {"gold": 10_000}}]})
    assert (bad.path, bad.bound) == (("purses", 0, "coins", None), "at most 9,999")
    assert found_in({"coins": {"gold": -1}}).bound == "at least 0"


def test_the_cause_is_in_plain_words():
    assert found_in({"purses": 3}) == BadValue("expected a list, got a whole number", ("purses",), "", "")


def test_a_key_that_looks_like_a_path_stays_a_key():
    bad = found_in({"purses": [{"a - at `$.b`": 1}]})
    assert (bad.path, bad.unknown_key) == (("purses", 0), "a - at `$.b`")
    assert found_in({"a - at `$.b": 1})[1:] == ((), "", "a - at `$.b")


def test_a_place_goes_by_name_where_there_is_one():
    steps = [("skills", None), (3, "Melee"), ("uses", None), (0, None)]
    assert place_in_words(steps) == 'skills "Melee", uses number 1'
