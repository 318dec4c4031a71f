"""From rows of text to characters, with everything that is wrong on the way."""

from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gmtool.errors import Refusal
from gmtool.model.creature import Character
from gmtool.model.session import Session
from gmtool.model.tracker import HEALTH
from gmtool.rules.engine.wording import series
from gmtool.storage.disk import MB, read_within
from gmtool.storage.importing.cells import name_key, one_line, quote, rearmed, suggestion, word_key
from gmtool.storage.importing.column import RosterColumn
from gmtool.storage.importing.columns import NOTES, columns_of
from gmtool.storage.importing.counters import has_a_maximum
from gmtool.storage.importing.file_formats import file_grids, text_grids
from gmtool.storage.importing.grid import MOST_BYTES, MOST_ROWS, Grid, RosterRow, top_rows
from gmtool.storage.importing.list_columns import counter_column
from gmtool.storage.importing.totals import sums_up

NAME = "Name"
_NAME_TITLES = ("name", "character", "charactername", "pc")
LONGEST_NAME = 200
MOST_LISTED = 50_000


class Problem(NamedTuple):
    row: int
    column: str
    text: str

    def __str__(self) -> str:
        return f"Row {self.row}{f', {self.column}' if self.column else ''}: {self.text}."


class RosterImport(NamedTuple):
    """All or nothing: with any problem there are no characters. Warnings stop nothing, but must be shown."""

    characters: tuple[Character, ...]
    problems: tuple[Problem, ...]
    warnings: tuple[Problem, ...]
    # For a preview: the header and the rows as they were read, and the character made of each row.
    header: RosterRow
    rows: tuple[tuple[RosterRow, Character], ...]


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)


def column_title(header: RosterRow, index: int) -> str:
    return one_line("".join(header.cells[index : index + 1]))[:60] or f"column {_letters(index)}"


class _RosterReader:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.columns = columns_of(session)
        aliases = {word_key(alias): column.title for column in self.columns for alias in column.aliases}
        titles = {word_key(column.title): column.title for column in self.columns}
        self.titles = {**dict.fromkeys(_NAME_TITLES, NAME), **aliases, **titles}
        self.counters = {word_key(own.name): own.name for one in session.characters for own in one.trackers}
        self.known = {name_key(character.name): character for character in session.characters}
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self.header = RosterRow(0, [])
        self.places: dict[str, int] = {}

    def _titles_in(self, row: RosterRow) -> list[str]:
        return [self.titles.get(word_key(cell[:200]), "") for cell in row.cells]

    def _header_of(self, grid: Grid) -> tuple[int, RosterRow]:
        """The row that names the most columns, and their number."""
        best = (0, RosterRow(0, []))
        # Cut at the wrong delimiter, text may not even be readable. The right one reports its faults later.
        with suppress(Refusal):
            for row in top_rows(grid):
                titles = set(self._titles_in(row)) - {""}
                titles |= {self.counters.get(word_key(cell[:200]), "") for cell in row.cells} - {""}
                if NAME in titles and len(titles) > best[0]:
                    best = (len(titles), row)
        return best

    def _choose(self, grids: list[Grid]) -> Grid:
        found = [(*self._header_of(grid), grid) for grid in grids]
        score, self.header, chosen = max(found, key=lambda one: one[0], default=(0, self.header, None))
        if chosen is None or score < 2:
            if all(next(grid.rows(), None) is None for grid in grids):
                raise Refusal("it is empty.")
            examples = ", ".join(column.title for column in self.columns[:2])
            raise Refusal(f"it has no header row with the columns Name, {examples} and so on.")
        for other, _, grid in found:
            if grid.sheet and grid is not chosen and other > 1:
                self._warn(self.header.number, "", f"the sheet {quote(grid.sheet)} is left out")
        return chosen

    def _warn(self, row: int, column: str, text: str) -> None:
        self.warnings.append(Problem(row, column, text))

    def _counter_title(self, title: str, cells: list[str]) -> str:
        """A column that the game lacks is a counter if someone has that, or if a cell is like 4/6."""
        name = self.counters.get(word_key(title), "")
        if not name and any(map(has_a_maximum, cells)):
            name = self.counters[word_key(title)] = one_line(title)
        if name:
            # After the list of counters, which would drop it, and before the abilities that cost it.
            at = max(at for at, one in enumerate(self.columns) if one.title in ("Counters", NOTES))
            self.columns.insert(at + 1, counter_column(self.session, name))
        return name

    def _place_columns(self, rows: list[RosterRow]) -> None:
        header, game = self.header, self.session.ruleset.name
        for index, title in enumerate(self._titles_in(header)):
            where = (header.number, column_title(header, index))
            cells = [text for row in rows if (text := "".join(row.cells[index : index + 1]))]
            title = title or self._counter_title(header.cells[index], cells)
            if title in self.places:
                self.problems.append(Problem(*where, f"there already is a column for {title}"))
            elif title:
                self.places[title] = index
            elif header.cells[index]:
                hint = suggestion(header.cells[index], (column.title for column in self.columns))
                is_counted = not hint and any(cell[0].isdigit() for cell in cells)
                advice = ". For a counter, write its maximum too, like 4 of 6" * is_counted
                self._warn(*where, f"{game} has no such column{hint}, so it is left out{advice}")
            elif cells:
                self._warn(*where, "it has no title, so it is left out")

    def _cell(self, row: RosterRow, title: str) -> str:
        index = self.places[title]
        return rearmed("".join(row.cells[index : index + 1]))

    def _character(self, row: RosterRow, present: list[RosterColumn]) -> Character:
        name = one_line(self._cell(row, NAME))
        character = self.known.get(name_key(name)) or Character("", name, {HEALTH: 1})
        if any(row.cells[len(self.header.cells) :]):
            text = "it has more cells than the header. Put quotation marks around text that has commas"
            self.problems.append(Problem(row.number, "", text))
        for column in present:
            where = (row.number, column_title(self.header, self.places[column.title]))
            try:
                character = column.read(character, self._cell(row, column.title), partial(self._warn, *where))
            except Refusal as refusal:
                self.problems.append(Problem(*where, str(refusal)))
        return character

    def _check_names(self, made: list[tuple[RosterRow, Character]]) -> None:
        first_rows: dict[str, int] = {}
        for row, character in made:
            where = (row.number, column_title(self.header, self.places[NAME]))
            first = first_rows.setdefault(name_key(character.name), row.number)
            if not character.name:
                self.problems.append(Problem(*where, "the name is missing"))
            elif len(character.name) > LONGEST_NAME and not character.id:
                self.problems.append(Problem(*where, f"a name has at most {LONGEST_NAME} letters"))
            elif first != row.number:
                self.problems.append(Problem(*where, f"{character.name} is also in row {first}"))
        missing = [
            one.title for one in self.columns if one.use == "required" and one.title not in self.places
        ]
        if missing and any(not character.id for _, character in made):
            text = f"a new character needs {series(missing, most=12)}, and there is no such column"
            self.problems.append(Problem(self.header.number, "", text))

    def _check_lists(self, rows: list[RosterRow]) -> None:
        cells = (self._cell(row, title) for title in self.places if title != NOTES for row in rows)
        if sum(cell.count(mark) for cell in cells for mark in ",;\n") > MOST_LISTED:
            raise Refusal(f"the lists in a roster have at most {MOST_LISTED:,} entries in all.")

    def _drop_totals(self, rows: list[RosterRow], present: list[RosterColumn]) -> None:
        if len(rows) < 2 or name_key(name := self._cell(rows[-1], NAME)) in self.known:
            return
        scores = [
            (column, [self._cell(row, column.title) for row in rows])
            for column in present
            if column.use == "required"
        ]
        if sums_up(name, scores):
            self._warn(rows.pop().number, "", f"{quote(name)} sums up the others, so it is left out")

    def read(self, grids: list[Grid]) -> RosterImport:
        grid, header = self._choose(grids), self.header
        titles = self._titles_in(header)
        below = (row for row in grid.rows() if row.number > header.number)
        rows = list(islice(below, MOST_ROWS + 1))
        if len(rows) > MOST_ROWS:
            raise Refusal(f"a roster has at most {MOST_ROWS:,} rows.")
        # Printed or joined lists repeat their header.
        rows = [row for row in rows if self._titles_in(row) != titles]
        self._place_columns(rows)
        present = [column for column in self.columns if column.title in self.places]
        self._drop_totals(rows, present)
        if not rows:
            raise Refusal("it has no characters under its header.")
        self._check_lists(rows)
        made = [(row, self._character(row, present)) for row in rows]
        self._check_names(made)
        characters = () if self.problems else tuple(character for _, character in made)
        problems = sorted(self.problems, key=lambda problem: problem.row)
        return RosterImport(characters, tuple(problems), tuple(self.warnings), header, tuple(made))


def read_roster(path: Path, session: Session) -> RosterImport:
    """Bad cells come back as problems. A file that is no roster at all is refused."""
    content = read_within(path, MOST_BYTES, "a roster")
    try:
        return _RosterReader(session).read(file_grids(content))
    except Refusal as refusal:
        raise Refusal(f"{path.name} cannot be imported: {refusal}") from refusal


def paste_roster(text: str, session: Session) -> RosterImport:
    try:
        if len(text) > MOST_BYTES:
            raise Refusal(f"a roster is at most {MOST_BYTES // MB} MB.")
        return _RosterReader(session).read(text_grids(text))
    except Refusal as refusal:
        raise Refusal(f"The copied text cannot be imported: {refusal}") from refusal
