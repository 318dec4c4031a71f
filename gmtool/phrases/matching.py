"""The pieces of a pattern, and how each of them takes words off a line.

Every way to read the line is followed. Each word that is taken has a cost, and the reading whose
earlier words cost least wins.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from gmtool.phrases.vocabulary import Vocabulary
from gmtool.phrases.words import Word

SHORTEST_ABBREVIATION = 3


class Cost(IntEnum):
    KEYWORD = 0
    EXACT_NAME = 1
    QUOTED_TEXT = 2
    WHOLE_WORDS = 3
    PREFIXES = 4
    ABBREVIATED_KEYWORD = 5
    YIELDING_PREFIXES = 6
    TEXT = 7


class Taken(NamedTuple):
    """What some words of the line mean. With a `problem`, the line is refused if this reading wins."""

    key: str
    value: Any
    first: int
    end: int
    # Each thing that the words may name. More than one is a problem.
    labels: tuple[str, ...] = ()
    problem: str = ""


class State(NamedTuple):
    costs: tuple[Cost, ...] = ()
    taken: tuple[Taken, ...] = ()

    @property
    def at(self) -> int:
        return len(self.costs)

    @property
    def flaw(self) -> Taken | None:
        return next((taken for taken in self.taken if taken.problem), None)

    def then(self, taken: Taken, cost: Cost) -> "State":
        return State(self.costs + (cost,) * (taken.end - taken.first), (*self.taken, taken))


class Scan:
    """One line, and everything that was looked for in it: that gives completions and messages."""

    def __init__(self, line: str, vocabulary: Vocabulary, words: list[Word]) -> None:
        self.line = line
        self.vocabulary = vocabulary
        self.words = words
        self.tried: list[list[tuple[Piece, State]]] = [[] for _ in range(len(self.words) + 1)]

    def bare(self, at: int) -> str:
        return self.words[at].bare if at < len(self.words) else ""

    def typed(self, first: int, end: int) -> str:
        return " ".join(word.text for word in self.words[first:end])


class Piece:
    def match(self, scan: Scan, state: State) -> Iterator[State]:
        raise NotImplementedError

    def possible(self, vocabulary: Vocabulary) -> bool:
        """Whether the game has the words for it."""
        return True


@dataclass(frozen=True, eq=False)
class Keyword(Piece):
    # Synonyms. The first is the one that is offered, and the one that a form asks for.
    words: tuple[str, ...]
    hint: str = ""
    may_be_cut: bool = True

    def possible(self, vocabulary: Vocabulary) -> bool:
        return self.words[0] not in vocabulary.lacking

    def spellings(self, vocabulary: Vocabulary) -> tuple[str, ...]:
        own = vocabulary.spelling.get(self.words[0])
        return (own, *self.words) if own else self.words

    def match(self, scan: Scan, state: State) -> Iterator[State]:
        if not self.possible(scan.vocabulary):
            return
        at = state.at
        scan.tried[at].append((self, state))
        typed, spellings = scan.bare(at), self.spellings(scan.vocabulary)
        if typed in spellings:
            cost = Cost.KEYWORD
        elif (
            self.may_be_cut
            and len(typed) >= SHORTEST_ABBREVIATION
            and any(word.startswith(typed) for word in spellings)
        ):
            cost = Cost.ABBREVIATED_KEYWORD
        else:
            return
        yield state.then(Taken(self.words[0], True, at, at + 1, self.words[:1]), cost)


class End(Piece):
    def match(self, scan: Scan, state: State) -> Iterator[State]:
        scan.tried[state.at].append((self, state))
        if state.at == len(scan.words):
            yield state


@dataclass(frozen=True, eq=False)
class Chain(Piece):
    pieces: tuple[Piece, ...]

    def possible(self, vocabulary: Vocabulary) -> bool:
        return all(piece.possible(vocabulary) for piece in self.pieces)

    def match(self, scan: Scan, state: State) -> Iterator[State]:
        states = [state]
        for piece in self.pieces:
            states = [after for before in states for after in piece.match(scan, before)]
            if not states:
                break
        return iter(states)


@dataclass(frozen=True, eq=False)
class Either(Piece):
    choices: tuple[Piece, ...]

    def possible(self, vocabulary: Vocabulary) -> bool:
        return any(choice.possible(vocabulary) for choice in self.choices)

    def match(self, scan: Scan, state: State) -> Iterator[State]:
        for choice in self.choices:
            yield from choice.match(scan, state)


@dataclass(frozen=True, eq=False)
class Options(Piece):
    """Any of them, in any order, each at most once."""

    options: tuple[Piece, ...]

    def match(self, scan: Scan, state: State) -> Iterator[State]:
        yield state
        for option in self.options:
            for after in option.match(scan, state):
                rest = Options(tuple(other for other in self.options if other is not option))
                yield from rest.match(scan, after)


_AND = Keyword(("and", ","), "one more")


@dataclass(frozen=True, eq=False)
class Several(Piece):
    """One or more, with commas or "and" between them."""

    piece: Piece

    def match(self, scan: Scan, state: State) -> Iterator[State]:
        # Only the cheapest way to reach each word is followed, or a long list would branch without end.
        waiting = {after.at: after for after in self.piece.match(scan, state)}
        while waiting:
            state = waiting.pop(min(waiting))
            yield state
            for after in Chain((_AND, self.piece)).match(scan, state):
                waiting[after.at] = min(waiting.get(after.at, after), after, key=lambda one: one.costs)
