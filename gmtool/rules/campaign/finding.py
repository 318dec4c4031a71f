"""Find anything: every word of a query, in any order, with no regard to case and accents."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import nsmallest
from itertools import islice
from typing import NamedTuple

from gmtool.model.creature import Creature, Foe
from gmtool.model.fight import Fight
from gmtool.model.log import PAGE, Entry, Log
from gmtool.model.ruleset import HouseRules, Ruleset
from gmtool.model.session import Session
from gmtool.rules.campaign.reference import page_text, reference_pages
from gmtool.rules.engine.wording import folded, single_spaced

MOST_FOUND = 30
# However much else is found, the log keeps this many places.
_FOR_THE_LOG = 5
_EXCERPT, _LEAD = 90, 24
_MARKS = re.compile(r"^[\s>#-]+|\[\[|]]|[*`]")


class Found(NamedTuple):
    # A link's kind, or "ability", "talent", "item", "rule", "log" or "journal line".
    kind: str
    name: str
    excerpt: str = ""
    # The record to open: for an ability, a talent or an item, whoever has it. A rule goes by its name.
    id: str = ""
    # The place in the log.
    entry: int | None = None


class _Source(NamedTuple):
    kind: str
    name: str
    id: str
    text: str
    folded_name: str
    folded_text: str


_folded_once = lru_cache(maxsize=16384)(folded)


def _source(kind: str, name: str, record_id: str, *texts: str) -> _Source:
    text = "\n".join(filter(None, texts))
    return _Source(kind, name, record_id, text, _folded_once(name), _folded_once(text))


def _creatures(kind: str, creatures: Iterable[Creature]) -> Iterator[_Source]:
    for one in creatures:
        alias = one.alias if isinstance(one, Foe) else ""
        yield _source(kind, one.label, one.id, alias, one.notes, ", ".join(one.traits))
        for ability in one.abilities:
            yield _source("ability", ability.name, one.id, ability.text)
        for talent in one.talents:
            yield _source("talent", talent.name, one.id, talent.text)
        for item in one.gear:
            yield _source("item", item.name, one.id, item.material)


def _rules(ruleset: Ruleset, house_rules: HouseRules) -> Iterator[_Source]:
    for page in reference_pages(ruleset, house_rules):
        yield _source("rule", page.title, "", page_text(page).removeprefix(page.title))


def _fights(running: Fight | None, paused: Iterable[Fight]) -> Iterator[_Source]:
    return _creatures("foe", (foe for fight in (running, *paused) if fight for foe in fight.foes))


# Fields of the session, and what there is to find in them. Of equal matches, the earlier comes first.
_READERS: dict[tuple[str, ...], Callable[..., Iterable[_Source]]] = {
    ("characters",): lambda characters: _creatures("character", characters),
    ("people",): lambda people: _creatures("person", people.values()),
    ("scenes",): lambda scenes: (
        _source("scene", one.name, one.id, one.notes, one.title, one.chapter) for one in scenes
    ),
    ("pages",): lambda pages: (_source(one.kind, one.name, one.id, one.notes) for one in pages),
    ("library",): lambda foes: _creatures("foe", foes),
    ("encounters",): lambda made: (_source("encounter", one.name, one.id, one.notes) for one in made),
    ("handouts",): lambda made: (_source("handout", one.name, one.id, one.text) for one in made),
    ("countdowns",): lambda made: (_source("countdown", one.name, one.id) for one in made),
    ("stash",): lambda stash: islice(_creatures("", [stash]), 1, None),
    ("fight", "paused_fights"): _fights,
    ("ruleset", "house_rules"): _rules,
}


def _rank(source: _Source, words: Sequence[str], phrase: str) -> int:
    name = source.folded_name
    if phrase in name:
        return 0 if name == phrase else 1 if name.startswith(phrase) or f" {phrase}" in name else 3
    if words[0] in name and all(word in name for word in words):
        return 2
    at = source.folded_text.find(phrase)
    return 6 if at < 0 else 5 if source.folded_text[at - 1 : at].isalnum() else 4


def _excerpt(text: str, plain: str, wanted: Iterable[str]) -> str:
    """Around the first of `wanted` that is in `plain`, which is the text folded; or else its start."""
    at = next((at for one in wanted if (at := plain.find(one)) >= 0), 0)
    line = text.split("\n", number := plain.count("\n", 0, at))[number].partition("\n")[0]
    at -= plain.rfind("\n", 0, at) + 1
    if not line.isascii():
        at = bisect_left(range(len(line)), at, key=lambda end: len(folded(line[:end])))
    start = 0 if at <= _LEAD or len(line) <= _EXCERPT else max(line.find(" ", at - _LEAD, at), at - _LEAD)
    end = start + _EXCERPT
    return "…" * (start > 0) + single_spaced(_MARKS.sub("", line[start:end])) + "…" * (end < len(line))


class _LogPage(NamedTuple):
    entries: Sequence[Entry]
    # The latest place on the page of each folded text, the latest first; and those texts as one.
    places: dict[str, int]
    text: str


class Finder:
    """Keep one: it reads again only what has changed since its last search."""

    def __init__(self) -> None:
        self._read: dict[tuple[str, ...], tuple[list[object], list[_Source]]] = {}
        self._log_pages: dict[int, _LogPage] = {}

    def find(self, session: Session, query: str, most: int = MOST_FOUND) -> list[Found]:
        """The best match first: names, then texts, then the log from its end."""
        if not (words := folded(query).split()):
            return []
        phrase, sources = " ".join(words), [one for key in _READERS for one in self._sources(session, key)]
        # The longest word is likely to rule out the most.
        words = sorted(dict.fromkeys(words), key=len, reverse=True)
        for word in words:
            sources = [one for one in sources if word in one.folded_name or word in one.folded_text]
        logged = list(
            islice(self._in_log(session.log, words), max(most - len(sources), min(_FOR_THE_LOG, most // 2)))
        )
        best = nsmallest(most - len(logged), sources, key=lambda one: _rank(one, words, phrase))
        return [*(self._found(session, one, (phrase, *words)) for one in best), *logged]

    def read_ahead(self, session: Session) -> Iterator[object]:
        """In small steps, for idle moments, so that a search's first letter is as quick as its second."""
        for key, read in _READERS.items():
            yield from read(*(getattr(session, field) for field in key))
            yield self._sources(session, key)
        for number in range(len(session.log.pages)):
            yield self._log_page(session.log, number)

    def _sources(self, session: Session, key: tuple[str, ...]) -> list[_Source]:
        values = [getattr(session, field) for field in key]
        if key not in self._read or self._read[key][0] != values:
            self._read[key] = values, list(_READERS[key](*values))
        return self._read[key][1]

    @staticmethod
    def _found(session: Session, source: _Source, wanted: Sequence[str]) -> Found:
        excerpt = _excerpt(source.text, source.folded_text, wanted)
        if source.kind in ("ability", "talent", "item"):
            owners = (session.stash, *session.everyone, *session.library)
            owner = next(one.label for one in owners if one.id == source.id)
            excerpt = f"{owner}: {excerpt}" if excerpt else owner
        return Found(source.kind, source.name, excerpt, source.id)

    def _log_page(self, log: Log, number: int) -> _LogPage:
        entries = log.pages[number]
        if number not in self._log_pages or self._log_pages[number].entries is not entries:
            places: dict[str, int] = {}
            for at in reversed(range(len(entries))):
                places.setdefault(folded(entries[at].text), at)
            self._log_pages[number] = _LogPage(entries, places, "\n".join(places))
        return self._log_pages[number]

    def _in_log(self, log: Log, words: Sequence[str]) -> Iterator[Found]:
        """What was logged many times in the same words is found once."""
        seen: set[str] = set()
        for number in reversed(range(len(log.pages))):
            page = self._log_page(log, number)
            texts: Iterable[str] = page.places if all(word in page.text for word in words) else ()
            for word in words:
                texts = [text for text in texts if word in text]
            for text in texts:
                if text not in seen:
                    seen.add(text)
                    entry = page.entries[at := page.places[text]]
                    kind = "journal line" if entry.kind == "journal" else "log"
                    excerpt = _excerpt(entry.text, text, words)
                    yield Found(kind, f"Evening {entry.evening}", excerpt, entry=number * PAGE + at)
