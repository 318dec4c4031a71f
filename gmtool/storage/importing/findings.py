"""What reading a roster gives, and what the GM can say about how to read it."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from gmtool.model.creature import Character


class RosterChoices(NamedTuple):
    encoding: str = ""
    sheets: Collection[str] = ()
    # By a column's label: the title of one of the game's columns, COUNTER or LEFT_OUT.
    columns: Mapping[str, str] = {}


class Problem(NamedTuple):
    # The number of its row or, with characters in columns, of its column. 0 is the whole file.
    row: int
    column: str
    text: str
    # Like "Row 3", or "Sheet Zoë, column B".
    place: str = ""
    # The choice that answers it, if one does: a field of RosterChoices.
    choice: str = ""

    def __str__(self) -> str:
        where = ", ".join(filter(None, (self.place, self.column)))
        return f"{where}: {self.text}." if where else f"{self.text[0].upper()}{self.text[1:]}."


class CharacterRow(NamedTuple):
    place: str
    # By the column's label.
    cells: dict[str, str]
    character: Character


class RosterImport(NamedTuple):
    """All or nothing: with any problem there are no characters. Warnings stop nothing, but must be shown."""

    characters: tuple[Character, ...]
    problems: tuple[Problem, ...]
    warnings: tuple[Problem, ...]
    # The rest is for a preview. Each column's label, and what it is read as: nothing, or one of several.
    columns: dict[str, list[str]]
    rows: tuple[CharacterRow, ...]
    # Whether each sheet of a workbook is read.
    sheets: dict[str, bool]
    # Where the encoding is open to choice: the one used, and some of the file's words in each.
    encoding: str = ""
    readings: dict[str, str] = {}
