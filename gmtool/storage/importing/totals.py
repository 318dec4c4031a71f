"""Telling a spreadsheet's row of totals from a character who has a name like Sum."""

from collections.abc import Callable, Sequence

from gmtool.errors import Refusal
from gmtool.model.creature import Character
from gmtool.model.tracker import HEALTH
from gmtool.storage.importing.cells import whole_number, word_key
from gmtool.storage.importing.column import RosterColumn

_SUMMARIES: dict[str, Callable[[list[int]], float]] = {
    **dict.fromkeys(("total", "totals", "grandtotal", "sum"), sum),
    "average": lambda numbers: sum(numbers) / len(numbers),
}


def _suits_a_character(column: RosterColumn, text: str) -> bool:
    warnings: list[str] = []
    try:
        column.read(Character("", "", {HEALTH: 1}), text, warnings.append)
    except Refusal:
        return False
    return not warnings


def _adds_up(cells: Sequence[str], summary: Callable[[list[int]], float]) -> bool:
    try:
        *others, last = map(whole_number, cells)
    except Refusal:
        return False
    return abs(summary(others) - last) <= 0.5


def sums_up(name: str, scores: Sequence[tuple[RosterColumn, Sequence[str]]]) -> bool:
    """Whether the last row does. `scores` has every row's cell for each column that a character needs."""
    summary = _SUMMARIES.get(word_key(name))
    if summary is None:
        return False
    suitable = [cells for column, cells in scores if _suits_a_character(column, cells[-1])]
    # One slip does not make a character a row of totals, and a small total does not make it a character.
    return len(suitable) <= len(scores) / 2 or all(_adds_up(cells, summary) for cells in suitable)
