"""A roster as rows of text, whatever it was read from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from gmtool.errors import Refusal
from gmtool.storage.disk import MB

MOST_BYTES = 10 * MB
MOST_ROWS = 2000
MOST_COLUMNS = 1000
HEADER_WITHIN = 50


class RosterRow(NamedTuple):
    # As a spreadsheet counts.
    number: int
    cells: list[str]


class Grid(NamedTuple):
    """One way to read the source: a sheet of a workbook, or text cut at one delimiter."""

    sheet: str
    rows: Callable[[], Iterator[RosterRow]]


def filled_rows(rows: Iterable[Sequence[str]]) -> Iterator[RosterRow]:
    for number, cells in enumerate(rows, 1):
        if "".join(cells[MOST_COLUMNS:]).strip():
            raise Refusal(f"row {number} has more than {MOST_COLUMNS:,} columns.")
        if "".join(cells).strip():
            yield RosterRow(number, [cell.strip() for cell in cells[:MOST_COLUMNS]])


def top_rows(grid: Grid) -> Iterator[RosterRow]:
    return islice(grid.rows(), HEADER_WITHIN)
