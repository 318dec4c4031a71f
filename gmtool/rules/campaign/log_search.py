"""Finding entries in the log, at a cost that follows what changed and not the log's length."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gmtool.model.log import PAGE, Entry, Log
from gmtool.rules.engine.wording import folded


def shared_length(old: Log, new: Log) -> int:
    """How many entries two states of a log have in common, from their start."""
    for number, (before, after) in enumerate(zip(old.pages, new.pages, strict=False)):
        if before is not after:
            for at, (one, other) in enumerate(zip(before, after, strict=False), number * PAGE):
                if one is not other:
                    return at
    return min(len(old), len(new))


def entries_in(log: Log, span: range) -> Iterator[tuple[int, Entry]]:
    for start in range(span.start - span.start % PAGE, span.stop, PAGE):
        first = max(start, span.start)
        yield from enumerate(log.pages[start // PAGE][first - start : span.stop - start], first)


def evening_span(log: Log, evening: int | None) -> range:
    """The places of an evening's entries; with None, of all."""
    if evening is None:
        return range(len(log))
    return range(*(bisect_left(log, one, key=lambda entry: entry.evening) for one in (evening, evening + 1)))


def evening_starts(log: Log) -> list[Entry]:
    """The first entry of each evening, the latest evening first."""
    starts, end = [], len(log)
    while end:
        end = min(end - 1, evening_span(log, log[end - 1].evening).start)
        starts.append(log[end])
    return starts


class LogFilter(NamedTuple):
    """An entry must hold every one of the words, in any order."""

    text: str = ""
    character: str = ""
    kind: str = ""
    evening: int | None = None

    @property
    def words(self) -> list[str]:
        return folded(self.text).split()


def word_spans(text: str, words: Sequence[str]) -> list[range]:
    """Where folded words stand in a text as it is written."""
    letters = [folded(letter) for letter in text] if words else []
    origins = [at for at, letter in enumerate(letters) for _ in letter]
    plain, spans = "".join(letters), []
    for word in words:
        at = plain.find(word)
        while at >= 0:
            spans.append(range(origins[at], origins[at + len(word) - 1] + 1))
            at = plain.find(word, at + len(word))
    return spans


class LogSearch:
    """The places of the entries that pass a filter, oldest first, kept in step with a log."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.filter = LogFilter()
        self._found: list[int] | None = None
        # The first entries' folded texts, so that only a search's first letter pays for folding.
        self._folded: list[str] = []

    @property
    def places(self) -> Sequence[int]:
        return range(len(self.log)) if self._found is None else self._found

    def set_filter(self, wanted: LogFilter) -> None:
        self.filter = wanted
        narrows = wanted.words or wanted._replace(text="") != LogFilter()
        self._found = self._matching(0) if narrows else None

    def follow(self, log: Log) -> None:
        kept, self.log = shared_length(self.log, log), log
        del self._folded[kept:]
        if self._found is not None:
            self._found[bisect_left(self._found, kept) :] = self._matching(kept)

    def _matching(self, start: int) -> list[int]:
        wanted, log, texts = self.filter, self.log, self._folded
        evening = evening_span(log, wanted.evening)
        span = range(max(start, evening.start), evening.stop)
        places: Sequence[int] = span
        if wanted.character or wanted.kind:
            places = [
                at
                for at, entry in entries_in(log, span)
                if wanted.kind in ("", entry.kind)
                and (not wanted.character or wanted.character in entry.creatures)
            ]
        if wanted.words:
            texts += [folded(entry.text) for _, entry in entries_in(log, range(len(texts), len(log)))]
        for word in wanted.words:
            places = [at for at in places if word in texts[at]]
        return list(places)
