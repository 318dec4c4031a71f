"""An action changes few things, so what was made from the others is kept. Arguments need no hash."""

from collections.abc import Callable, Iterable
from itertools import chain, repeat
from typing import TypeVar, TypeVarTuple

Shared = TypeVar("Shared")
Made = TypeVar("Made")
Given = TypeVarTuple("Given")


def last_remembered(make: Callable[[*Given], Made]) -> Callable[[*Given], Made]:
    """Equal arguments twice in a row give the very same result. Neither may be changed afterwards."""
    last: tuple[tuple[*Given], Made] | None = None

    def recall(*given: *Given) -> Made:
        nonlocal last
        if (known := last) is None or known[0] != given:
            known = last = given, make(*given)
        return known[1]

    return recall


def each_remembered(
    make: Callable[[Shared, *Given], Made],
) -> Callable[[Shared, Iterable[tuple[*Given]]], list[Made]]:
    """Turns it into a function of many rows, which calls `make` only for those that differ from last time.

    It remembers two values of `shared`, such as one for the GM and one for the players.
    """
    kept: list[tuple[Shared, list[tuple[tuple[*Given], Made]]]] = []

    def recall(shared: Shared, rows: Iterable[tuple[*Given]]) -> list[Made]:
        nonlocal kept
        before = next((pairs for its, pairs in kept if its == shared), [])
        pairs = [
            old if old and old[0] == row else (row, make(shared, *row))
            for row, old in zip(rows, chain(before, repeat(None)), strict=False)
        ]
        kept = [(shared, pairs), *(one for one in kept if one[1] is not before)][:2]
        return [made for _, made in pairs]

    return recall
