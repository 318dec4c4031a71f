import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gmtool.model.log import Entry, Log
from gmtool.model.page import Page
from gmtool.rules.campaign.finding import MOST_FOUND, Finder
from gmtool.rules.engine.wording import holds_words
from tests.phrases.playing import say
from tests.support import tides


def found(session, query):
    return [(one.kind, one.name) for one in Finder().find(session, query) if one.entry is None]


def with_pages(**notes):
    return replace(tides(), pages=tuple(Page(name, name, text) for name, text in notes.items()))


def test_everything_is_found_and_a_thing_leads_to_whoever_has_it():
    session = say(
        tides(),
        "new scene Zebu pen",
        "person Zebu herder",
        "page Herds says A zebu is a cow",
        "table Meals says Zebu; Eel",
        "handout Bill says One zebu",
        "ability tamsin Zebucall rolls azure",
        "give party Zebu horn",
    )
    results = Finder().find(session, "zebu")
    kinds = ["ability", "person", "scene", "item", "note", "table", "handout", "log"]
    assert list(dict.fromkeys(one.kind for one in results)) == kinds
    assert [(one.id, one.excerpt) for one in results if one.kind in ("ability", "item")] == [
        ("tamsin", "Old Tamsin"),
        ("party", "The party"),
    ]
    assert session.log[next(one.entry for one in results if one.kind == "log")].text.endswith("Zebu horn")
    assert found(session, "house rules")[0] == ("rule", "House rules")
    assert found(session, "  ") == []


def test_a_whole_name_beats_a_word_of_a_name_and_that_a_text():
    session = with_pages(
        Apart="gull is grey", TypedLine="a grey gull", **{"Old grey gull": "", "Grey gull": ""}
    )
    assert [name for _, name in found(session, "grey gull")] == [
        "Grey gull",
        "Old grey gull",
        "TypedLine",
        "Apart",
    ]


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Łódź", "lodz"),
        ("STRAẞE", "strasse"),
        ("Ёлка", "елка"),
        ("ΟΔΌΣ", "οδος"),
        ("灯台守", "台守"),
        ("등대", "등대"),
    ],
)
def test_any_script_is_found_and_the_excerpt_shows_it_as_written(written, typed):
    session = with_pages(Far=f"First line\n> {'Größe 한국 ' * 40}**{written}** {'end ' * 40}")
    [one] = Finder().find(session, typed)
    assert f" {written} end" in one.excerpt and len(one.excerpt) < 100
    assert one.excerpt[0] == one.excerpt[-1] == "…"


def test_the_log_keeps_a_few_places_the_latest_first_and_no_repeats():
    session = with_pages(**{f"Gull {at}": "" for at in range(50)})
    log = Log().extended(Entry(0, "scene", f"Gull {at // 100}") for at in range(1000))
    results = Finder().find(replace(session, log=log), "gull")
    assert len(results) == MOST_FOUND
    assert [one.entry for one in results if one.kind == "log"] == [999, 899, 799, 699, 599]


TEXTS = st.text("qxÉß \n¨한", max_size=12)


@given(st.lists(st.lists(TEXTS, max_size=4), max_size=3), TEXTS)
def test_one_finder_follows_every_change(states, query):
    finder, query = Finder(), f"qq {query}"
    for texts in states:
        log = Log().extended(Entry(0, "scene", f"{text} qq{at}") for at, text in enumerate(texts))
        session = replace(with_pages(**{f"qq{at}": text for at, text in enumerate(texts)}), log=log)
        wanted = {at for at, text in enumerate(texts) if holds_words(f"qq {text}", query)}
        results = finder.find(session, query)
        assert {one.id for one in results if one.kind == "note"} == {f"qq{at}" for at in wanted}
        assert {one.entry for one in results if one.kind == "log"} == wanted
