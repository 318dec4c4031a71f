"""From CSV or copied cells to rows of text."""

import csv
import io
from collections.abc import Iterator

from gmtool.errors import Refusal
from gmtool.storage.importing.grid import MOST_ROWS, Grid, filled_rows

# Spreadsheets may write every one of their empty rows.
_MOST_LINES = 1_100_000
_DELIMITERS = ",;\t|"
# A line after the last, which only a quotation mark that is never closed can swallow.
_END = "\ufdd0"


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    number = 0
    try:
        for number, cells in enumerate(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise Refusal(f'row {number} opens a quotation mark (") and never closes it.')
            yield cells
    except csv.Error as error:
        raise Refusal(f"row {number + 1} cannot be read: {error}.") from error


def text_grids(text: str) -> list[Grid]:
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise Refusal(f"a roster has at most {MOST_ROWS:,} rows.")

    def cut_at(delimiter: str) -> Grid:
        return Grid("", lambda: filled_rows(_records(text, delimiter)))

    return [cut_at(delimiter) for delimiter in _DELIMITERS if delimiter in text] or [cut_at(",")]
