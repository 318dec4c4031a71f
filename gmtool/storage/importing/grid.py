"""A roster as rows of text, whatever it was read from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from gmtool.errors import Refusal
from gmtool.storage.disk import MB

MOST_BYTES = 10 * MB
MOST_ROWS = 2000
MOST_COLUMNS = 1000


class RosterRow(NamedTuple):
    # As a spreadsheet counts.
    number: int
    cells: list[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class Grid(NamedTuple):
    """One way to read the source: a sheet of a workbook, or text cut at one delimiter."""

    sheet: str
    rows: Callable[[], Iterator[RosterRow]]
    hidden: bool = False


def filled_rows(rows: Iterable[Sequence[str]]) -> Iterator[RosterRow]:
    for number, cells in enumerate(rows, 1):
        if "".join(cells[MOST_COLUMNS:]).strip():
            raise Refusal(f"row {number} has more than {MOST_COLUMNS:,} columns.")
        if "".join(cells).strip():
            yield RosterRow(number, [cell.strip() for cell in cells[:MOST_COLUMNS]])


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)
