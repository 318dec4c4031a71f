"""A sheet is read as one block of cells, so a tiny file with a far-off cell could fill the memory."""

import io
import re
import zipfile
from functools import lru_cache
from xml.parsers import expat

from gmtool.errors import Refusal
from gmtool.storage.disk import MB

MOST_UNPACKED_BYTES = 30 * MB
MOST_CELLS = 500_000
_MOST_DEPTH = 60
# Charts and drawings use some of the same tags for other things.
_HOLDS_CELLS = re.compile(rb"<(\w+:)?(worksheet|sst|document-content)[\s>]")
# A record of an xlsb starts with its kind and its length, in seven bits a byte.
_RECORD = re.compile(rb"([\x80-\xff]?[\0-\x7f])([\x80-\xff]{0,3}[\0-\x7f])")
_BEGIN_SHEET = b"\x81\x01"


@lru_cache(maxsize=2048)
def _column_number(letters: str) -> int:
    return sum((ord(one) - 64) * 26**at for at, one in enumerate(reversed(letters.upper())))


class WorkbookSize:
    def __init__(self) -> None:
        self.depth = self.cells_before = self.text = 0
        self.row = self.column = self.rows = self.columns = self.repeats = 0
        self._row_repeats = 1
        # In xlsx a text is stored once, and cells give its number.
        self._shared_lengths: list[int] = []
        self._shared_uses: list[str] = []
        self._is_shared = self._in_shared_cell = False

    def measure_xml(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._letters
        parser.Parse(xml, True)

    def measure_records(self, sheet: bytes) -> None:
        self.start_sheet()
        at = 0
        while record := _RECORD.match(sheet, at):
            kind, start = record[1][0], record.end()
            at = start + sum((byte & 127) << 7 * place for place, byte in enumerate(record[2]))
            number = int.from_bytes(sheet[start : start + 4], "little") + 1
            # Kind 0 starts a row, 1 is an empty cell, and 2 to 11 are filled ones.
            if kind == 0:
                self.row = number
            elif 2 <= kind <= 11:
                self.reach(self.row, number)

    def start_sheet(self) -> None:
        self.cells_before += self.rows * self.columns
        self.row = self.rows = self.columns = 0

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
            self.start_sheet()
        elif name in ("row", "table-row"):
            self._row_repeats = int(values.get("table:number-rows-repeated", 1))
            self.row, self.column = int(values.get("r", self.row + self._row_repeats)), 0
        elif name in ("c", "table-cell", "covered-table-cell"):
            self._cell(values)
        elif name in ("v", "is"):
            self.reach(self.row, self.column)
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
        if place := values.get("r"):
            letters = place.rstrip("0123456789")
            self.column, self.row = _column_number(letters[:9]), int(place[len(letters) :])
        if "office:" in "".join(values):
            self.reach(self.row, self.column)

    def reach(self, row: int, column: int) -> None:
        self.rows, self.columns = max(self.rows, row), max(self.columns, column)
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


def check_archive(content: bytes) -> None:
    """Refuses an xlsx, xlsb or ods that is past the limits, before calamine reads it."""
    size = WorkbookSize()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise Refusal(f"unpacked, it is more than {MOST_UNPACKED_BYTES // MB} MB.")
        for entry in archive.infolist():
            with archive.open(entry) as file:
                part = file.read(MOST_UNPACKED_BYTES)
            if part.startswith(_BEGIN_SHEET):
                size.measure_records(part)
            elif entry.filename.lower().endswith(".xml") and _HOLDS_CELLS.search(part):
                size.measure_xml(part)
    size.count_shared_text()
