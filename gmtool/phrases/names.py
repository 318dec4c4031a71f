"""Finding a name from what was typed of it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

from gmtool.phrases.words import parts
from gmtool.rules.engine.wording import folded


class Fit(IntEnum):
    """How well typed words fit a name, the best first."""

    IDENTICAL = 0
    ANY_CASE = 1
    ANY_ACCENTS = 2
    WHOLE_WORDS = 3
    PREFIXES = 4


class Name(NamedTuple):
    label: str
    value: Any
    # Another spelling that finds it, such as a plural.
    also: str = ""


def _starts(word: str, typed: str) -> bool:
    """A number is never a prefix: Bandit 1 is not Bandit 12."""
    return word == typed if typed.isdigit() else word.startswith(typed)


def _in_order(typed: tuple[str, ...], words: tuple[str, ...], same: Callable[[str, str], bool]) -> bool:
    rest = iter(words)
    return all(any(same(word, part) for word in rest) for part in typed)


def _fit(typed: str, label: str) -> Fit | None:
    if folded(typed).split() == folded(label).split():
        if typed.casefold() != label.casefold():
            return Fit.ANY_ACCENTS
        return Fit.IDENTICAL if typed == label else Fit.ANY_CASE
    if not _in_order(parts(typed), parts(label), _starts):
        return None
    return Fit.WHOLE_WORDS if _in_order(parts(typed), parts(label), str.__eq__) else Fit.PREFIXES


def _told_apart(names: list[Name]) -> list[Name]:
    """Two things with one name become "Dagger #1" and "Dagger #2"."""
    counts, seen = Counter(name.label for name in names), Counter[str]()
    if len(counts) == len(names):
        return names
    distinct = []
    for name in names:
        seen[name.label] += 1
        suffix = f" #{seen[name.label]}" if counts[name.label] > 1 else ""
        distinct.append(name._replace(label=name.label + suffix) if suffix else name)
    return distinct


@lru_cache(maxsize=4096)
def _initials(label: str, also: str) -> frozenset[str]:
    return frozenset({part[0] for part in parts(label) + parts(also)} or {""})


class Names:
    def __init__(self, names: Iterable[Name]) -> None:
        self.all = _told_apart(list(names))
        self._by_initial: dict[str, list[Name]] = defaultdict(list)
        for name in self.all:
            for initial in _initials(name.label, name.also):
                self._by_initial[initial].append(name)
        self._found: dict[str, list[tuple[Fit, Name]]] = {}

    def fitting(self, typed: str) -> list[tuple[Fit, Name]]:
        """Every name that fits at all, the best first."""
        if typed not in self._found:
            found = []
            for name in self._by_initial.get("".join(parts(typed))[:1], ()):
                fit = _fit(typed, name.label)
                if fit is None and name.also:
                    fit = _fit(typed, name.also)
                if fit is not None:
                    found.append((fit, name))
            self._found[typed] = sorted(found, key=lambda one: one[0])
        return self._found[typed]


def similar(typed: str, labels: Iterable[str]) -> list[str]:
    """Labels that may have been mistyped. They are offered, never applied."""
    from rapidfuzz.distance import DamerauLevenshtein

    typed = folded(typed)

    def similarity(label: str) -> float:
        spellings = [folded(label), *parts(label), *(part[: len(typed)] for part in parts(label))]
        return max(DamerauLevenshtein.normalized_similarity(typed, spelling) for spelling in spellings)

    scored = [(similarity(label), label) for label in dict.fromkeys(labels)]
    best = max((score for score, _ in scored), default=0)
    return [label for score, label in scored if score == best >= 0.65][:4]


def misspelled(typed: str, labels: Iterable[str]) -> list[str]:
    """Stricter than `similar`, for where a new name is welcome too: Bat is no slip for Bandit."""
    from rapidfuzz.distance import DamerauLevenshtein

    def is_near(spelling: str) -> bool:
        return DamerauLevenshtein.normalized_similarity(folded(typed), spelling) >= 0.75

    return [
        label
        for label in dict.fromkeys(labels)
        if any(is_near(one) or is_near(f"{one}s") for one in (folded(label), *parts(label)))
    ][:4]
