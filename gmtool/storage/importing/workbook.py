"""xlsx and ods files."""

import io
import re
import zipfile
import zlib
from typing import IO
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook

from gmtool.errors import Refusal
from gmtool.storage.disk import MB
from gmtool.storage.importing.grid import Grid, filled_rows

MOST_UNPACKED_BYTES = 30 * MB
MOST_CELLS = 500_000
_MOST_DEPTH = 60
_ERROR_MARKS = {b' t="e"': b' t="str"', b' office:string-value=""': b"", b' calcext:value-type="error"': b""}


class _WorkbookSize:
    """A sheet is read as one block of cells, so a tiny file with a far-off cell could fill the memory."""

    def __init__(self) -> None:
        self.depth = self.cells_before = self.text = 0
        self.row = self.column = self.rows = self.columns = self.repeats = 0
        self._row_repeats = 1
        # In xlsx a text is stored once, and cells give its number.
        self._shared_lengths: list[int] = []
        self._shared_uses: list[str] = []
        self._is_shared = self._in_shared_cell = False

    def measure(self, xml: IO[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._letters
        parser.ParseFile(xml)

    def count_shared_text(self) -> None:
        self.repeats = 1
        for use in self._shared_uses:
            self._count(self._shared_lengths[int(use)] if use.strip() else 0)

    def _letters(self, text: str) -> None:
        self._count(len(text))
        if self._in_shared_cell:
            self._shared_uses[-1] += text

    def _count(self, letters: int) -> None:
        self.text += letters * max(1, self.repeats)
        if self.text > MOST_UNPACKED_BYTES:
            raise Refusal(f"it holds more than {MOST_UNPACKED_BYTES // MB} MB of text.")

    def _start(self, tag: str, values: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > _MOST_DEPTH:
            raise Refusal("it is nested too deeply.")
        name = tag.rpartition(":")[2]
        if name in ("sheetData", "table"):
            self.cells_before += self.rows * self.columns
            self.row = self.rows = self.columns = 0
        elif name in ("row", "table-row"):
            self._row_repeats = int(values.get("table:number-rows-repeated", 1))
            self.row, self.column = int(values.get("r", self.row + self._row_repeats)), 0
        elif name in ("c", "table-cell", "covered-table-cell"):
            self._cell(values)
        elif name in ("v", "is"):
            self._filled()
            if self._is_shared:
                self._shared_uses.append("")
                self._in_shared_cell = True
        elif name == "si":
            self._shared_lengths.append(-self.text)
        elif name == "s":
            self._count(int(values.get("text:c", 1)))

    def _cell(self, values: dict[str, str]) -> None:
        repeats = int(values.get("table:number-columns-repeated", 1))
        self.column += repeats
        self._is_shared = values.get("t") == "s"
        self.repeats = repeats * self._row_repeats
        if place := re.fullmatch(r"([A-Za-z]+)(\d+)", values.get("r", "")):
            letters = enumerate(reversed(place[1].upper()))
            self.column, self.row = sum((ord(one) - 64) * 26**at for at, one in letters), int(place[2])
        if any(key.startswith("office:") for key in values):
            self._filled()

    def _filled(self) -> None:
        self.rows, self.columns = max(self.rows, self.row), max(self.columns, self.column)
        if self.cells_before + self.rows * self.columns > MOST_CELLS:
            raise Refusal(
                f"it reaches to row {self.rows:,} and column {self.columns:,},"
                f" and a workbook has at most {MOST_CELLS:,} cells."
            )

    def _end(self, tag: str) -> None:
        self.depth -= 1
        self._in_shared_cell = False
        if tag.endswith("table-cell"):
            self.repeats = 1
        elif tag.rpartition(":")[2] == "si":
            self._shared_lengths[-1] += self.text


def _checked(content: bytes) -> io.BytesIO:
    """A copy in which an error like #REF! is text. It would otherwise be read as an empty cell."""
    packed, extent = io.BytesIO(), _WorkbookSize()
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(packed, "w") as copy:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise Refusal(f"unpacked, it is more than {MOST_UNPACKED_BYTES // MB} MB.")
        for name in dict.fromkeys(archive.namelist()):
            with archive.open(name) as file:
                part = file.read(MOST_UNPACKED_BYTES)
            if part and name.lower().endswith(".xml"):
                extent.measure(io.BytesIO(part))
                for mark, plain in _ERROR_MARKS.items():
                    part = part.replace(mark, plain)
            copy.writestr(name, part)
    extent.count_shared_text()
    packed.seek(0)
    return packed


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def workbook_grids(content: bytes) -> list[Grid]:
    try:
        book = CalamineWorkbook.from_filelike(_checked(content))
        sheets = {name: book.get_sheet_by_name(name).to_python(False) for name in book.sheet_names}
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        ValueError,
        IndexError,
        RuntimeError,
    ) as error:
        raise Refusal(f"it is not a readable xlsx or ods workbook ({error}).") from error

    def grid(name: str) -> Grid:
        return Grid(name, lambda: filled_rows([_text(value) for value in row] for row in sheets[name]))

    return [grid(name) for name in sheets]
