"""An action changes few things, so what was made from the others is kept. Arguments need no hash."""

from collections.abc import Callable, Iterable
from itertools import compress, count
from operator import ne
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
    kept: list[tuple[Shared, list[tuple[*Given]], list[Made]]] = []

    def recall(shared: Shared, given: Iterable[tuple[*Given]]) -> list[Made]:
        nonlocal kept
        rows, others = list(given), [one for one in kept if one[0] != shared]
        _, old_rows, made = next((one for one in kept if one[0] == shared), (shared, [], []))
        made = made[: len(rows)] + [make(shared, *row) for row in rows[len(made) :]]
        for at in compress(count(), map(ne, rows, old_rows)):
            made[at] = make(shared, *rows[at])
        kept = [(shared, rows, made), *others[:1]]
        return made.copy()

    return recall
