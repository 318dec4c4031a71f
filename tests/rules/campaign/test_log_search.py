import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmtool.model.log import PAGE, Entry, Log
from gmtool.rules.campaign.log_search import (
    LogFilter,
    LogSearch,
    entries_in,
    evening_span,
    evening_starts,
    shared_length,
    word_spans,
)
from gmtool.rules.engine.wording import folded

LOG = Log().extended(
    [
        Entry(0, "roll", "Zoë rolls Melee", 1, creatures=("zoe",)),
        Entry(1, "damage", "Søren hits Zoë", 1, creatures=("soren", "zoe")),
        Entry(2, "time", "Round 2 begins", 2),
        Entry(3, "roll", "Søren rolls Melee", 4, creatures=("soren",)),
    ]
)


@pytest.mark.parametrize(
    ("wanted", "places"),
    [
        (LogFilter(), [0, 1, 2, 3]),
        (LogFilter("  "), [0, 1, 2, 3]),
        (LogFilter("ZOE"), [0, 1]),
        (LogFilter("zoe\u0308"), [0, 1]),
        (LogFilter("melee soren"), [3]),
        (LogFilter(".*"), []),
        (LogFilter(character="soren"), [1, 3]),
        (LogFilter(kind="roll"), [0, 3]),
        (LogFilter(evening=1), [0, 1]),
        (LogFilter(evening=3), []),
        (LogFilter("rolls", "zoe", "roll", 1), [0]),
    ],
)
def test_filters(wanted, places):
    search = LogSearch(LOG)
    search.set_filter(wanted)
    assert list(search.places) == places


def test_evenings():
    assert [entry.at for entry in evening_starts(LOG)] == [3, 2, 0]
    assert evening_span(LOG, 2) == range(2, 3)
    assert evening_starts(Log()) == []


def test_folding_covers_other_scripts():
    assert folded("ΟΔΥΣΣΕΎΣ Straße ЁЖ") == folded("οδυσσευς STRASSE еж")


def test_found_words_are_placed_in_the_text_as_written():
    text = "Straße, Zoe\u0308 and Zoë"
    assert [text[span.start : span.stop] for span in word_spans(text, ["strasse", "zoe"])] == [
        "Straße",
        "Zoe",
        "Zoë",
    ]


@given(st.integers(0, 3 * PAGE), st.integers(0, 3 * PAGE))
def test_a_span_of_entries_crosses_pages(start, stop):
    log = Log().extended(Entry(at, "time", "") for at in range(3 * PAGE))
    assert [(place, entry.at) for place, entry in entries_in(log, range(start, stop))] == [
        (at, at) for at in range(start, stop)
    ]


@given(st.lists(st.tuples(st.integers(0, 20), st.lists(st.sampled_from(["Zoë", "Mirel"]), max_size=3))))
def test_a_search_follows_actions_and_undos(steps):
    logs = [Log().extended([Entry(0, "roll", "Zoë") for _ in range(PAGE - 2)])]
    search = LogSearch(logs[0])
    search.set_filter(LogFilter("zoe"))
    for back, texts in steps:
        base = logs[back % len(logs)]
        logs.append(base.extended([Entry(0, "roll", text) for text in texts]))
        search.follow(logs[-1])
        assert shared_length(base, logs[-1]) == len(base)
        assert search.places == [at for at, entry in enumerate(logs[-1]) if entry.text == "Zoë"]
