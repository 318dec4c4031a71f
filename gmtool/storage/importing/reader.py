"""From one sheet's rows to characters, with everything that is wrong on the way."""

from collections.abc import Mapping
from functools import partial
from itertools import islice

from gmtool.errors import Refusal
from gmtool.model.creature import Character
from gmtool.model.session import Session
from gmtool.model.tracker import HEALTH
from gmtool.rules.engine.wording import series
from gmtool.storage.importing.cells import name_key, one_line, quote, rearmed, suggestion, word_key
from gmtool.storage.importing.column import RosterColumn
from gmtool.storage.importing.columns import NOTES
from gmtool.storage.importing.counters import has_a_maximum
from gmtool.storage.importing.findings import CharacterRow, Problem
from gmtool.storage.importing.grid import MOST_ROWS, RosterRow, column_letters
from gmtool.storage.importing.layouts import RosterLayout
from gmtool.storage.importing.list_columns import counter_column
from gmtool.storage.importing.titles import COUNTER, NAME, RosterTitles
from gmtool.storage.importing.totals import sums_up

LONGEST_NAME = 200


def _labels(layout: RosterLayout) -> list[str]:
    """Each column's title, made unlike the others."""
    labels: dict[str, str] = {}
    for index, text in enumerate(layout.header.cells):
        place = f"entry {index + 1}" if layout.in_columns else f"column {column_letters(index)}"
        label = one_line(text)[:60] or place
        label = f"{label} ({place})" if word_key(label) in labels else label
        labels[word_key(label) if word_key(label) not in labels else str(-index)] = label
    return list(labels.values())


class SheetReader:
    """It places the columns as it is made. With `several`, it is one sheet among others that are read."""

    def __init__(
        self,
        session: Session,
        titles: RosterTitles,
        layout: RosterLayout,
        said: Mapping[str, str],
        several: bool,
    ) -> None:
        self._session, self._titles, self._layout, self._several = session, titles, layout, several
        self._known = {name_key(character.name): character for character in session.characters}
        self._columns = list(titles.columns)
        self._labels = _labels(layout)
        self._places: dict[str, int] = {}
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self.meanings: dict[str, list[str]] = {}
        self.rows = list(islice(layout.rows(), MOST_ROWS + 1))
        if len(self.rows) > MOST_ROWS:
            raise Refusal(f"a roster has at most {MOST_ROWS:,} rows.")
        self.rows = [row for row in self.rows if not self._repeats_header(row)]
        self._place_columns({word_key(label): meaning for label, meaning in said.items()})
        self._present = [column for column in self._columns if column.title in self._places]
        self._drop_totals()

    def _repeats_header(self, row: RosterRow) -> bool:
        """As printed or joined lists do."""
        pairs = ((text[:200], row.cell(at)[:200]) for at, text in enumerate(self._layout.header.cells))
        return all(word_key(title) == word_key(cell) for title, cell in pairs)

    def _place(self, row: RosterRow) -> str:
        place = self._layout.place(row.number)
        return f"Sheet {self._layout.grid.sheet}, {place[0].lower()}{place[1:]}" if self._several else place

    def _note(self, notes: list[Problem], row: RosterRow, label: str, text: str) -> None:
        choice = "columns" if row is self._layout.header else ""
        notes.append(Problem(row.number, label, text, self._place(row), choice))

    def _counter(self, name: str) -> str:
        if all(column.title != name for column in self._columns):
            # After the list of counters, which would drop it, and before the abilities that cost it.
            at = max(at for at, one in enumerate(self._columns) if one.title in ("Counters", NOTES))
            self._columns.insert(at + 1, counter_column(self._session, name))
        return name

    def _unknown(self, title: str, cells: list[str]) -> str:
        if not title:
            return "it has no title, so it is left out"
        hint = suggestion(title, (column.title for column in self._columns))
        is_counted = not hint and any(cell[0].isdigit() for cell in cells)
        advice = ". For a counter, write its maximum too, like 4 of 6" * is_counted
        return f"{self._session.ruleset.name} has no such column{hint}, so it is left out{advice}"

    def _place_columns(self, choices: Mapping[str, str]) -> None:
        header, titles = self._layout.header, self._titles
        cells = [[text for row in self.rows if (text := row.cell(at))] for at in range(len(header.cells))]
        said = {at: choices[key] for at, key in enumerate(map(word_key, self._labels)) if key in choices}
        shortened = []
        for at, meanings in enumerate(titles.meanings(header.cells, cells, said)):
            label, text = self._labels[at], header.cells[at]
            if not text and not cells[at]:
                continue
            # A column that the game lacks is a counter if someone has that, or if a cell is like 4/6.
            if meanings == [COUNTER] or (
                text and not meanings and at not in said and any(map(has_a_maximum, cells[at]))
            ):
                meanings = [self._counter(titles.counters.get(word_key(label), label))]
            elif meanings and meanings[0] in titles.counters.values() and meanings[0] != NAME:
                self._counter(meanings[0])
            elif len(meanings) == 1 and text and at not in said and not titles.exact(text):
                shortened.append(f"{label} as {meanings[0]}")
            self.meanings[label] = meanings
            if len(meanings) > 1:
                self._note(self.problems, header, label, f"it could be {' or '.join(meanings)}")
            elif meanings and meanings[0] in self._places:
                self._note(self.problems, header, label, f"there already is a column for {meanings[0]}")
            elif meanings:
                self._places[meanings[0]] = at
            elif at not in said:
                self._note(self.warnings, header, label, self._unknown(text, cells[at]))
        if shortened:
            self._note(self.warnings, header, "", f"short titles are read so: {', '.join(shortened)}")

    def _cell(self, row: RosterRow, title: str) -> str:
        return rearmed(row.cell(self._places[title]))

    def _name(self, row: RosterRow) -> str:
        if NAME in self._places:
            return one_line(self._cell(row, NAME))
        # A character's own sheet may have their name only on its tab.
        return one_line(self._layout.grid.sheet) if self._several and len(self.rows) == 1 else ""

    def _drop_totals(self) -> None:
        if len(self.rows) < 2 or name_key(name := self._name(self.rows[-1])) in self._known:
            return
        scores = [
            (column, [self._cell(row, column.title) for row in self.rows])
            for column in self._present
            if column.use == "required"
        ]
        if sums_up(name, scores):
            self._note(
                self.warnings, self.rows.pop(), "", f"{quote(name)} sums up the others, so it is left out"
            )

    def listed(self) -> int:
        """The entries in its lists, each of which takes time to read."""
        places = [at for title, at in self._places.items() if title != NOTES]
        text = "".join(row.cell(at) for row in self.rows for at in places)
        return sum(map(text.count, ",;\n"))

    def _check_name(self, row: RosterRow, character: Character, seen: dict[str, str]) -> None:
        fault = partial(
            self._note, self.problems, row, self._labels[self._places[NAME]] if NAME in self._places else ""
        )
        first = seen.setdefault(name_key(character.name), self._place(row))
        if not character.name:
            fault("the name is missing")
        elif len(character.name) > LONGEST_NAME and not character.id:
            fault(f"a name has at most {LONGEST_NAME} letters")
        elif first != self._place(row):
            fault(f"{character.name} is also in {first[0].lower()}{first[1:]}")

    def _read_cell(self, character: Character, row: RosterRow, column: RosterColumn) -> Character:
        label = self._labels[self._places[column.title]]
        try:
            return column.read(
                character, self._cell(row, column.title), partial(self._note, self.warnings, row, label)
            )
        except Refusal as refusal:
            self._note(self.problems, row, label, str(refusal))
            return character

    def read(self, seen: dict[str, str]) -> list[CharacterRow]:
        """`seen` is the place of each name that has been read, on any sheet."""
        header, made = self._layout.header, []
        has_names = NAME in self._places or any(map(self._name, self.rows))
        usual_health = self._session.ruleset.tracker(HEALTH).most or 1
        for row in self.rows:
            name = self._name(row)
            character = self._known.get(name_key(name)) or Character("", name, {HEALTH: usual_health})
            if any(row.cells[len(header.cells) :]):
                text = "it has more cells than the header. Put quotation marks around text that has commas"
                self._note(self.problems, row, "", text)
            for column in self._present:
                character = self._read_cell(character, row, column)
            if has_names:
                self._check_name(row, character, seen)
            made.append(
                CharacterRow(self._place(row), dict(zip(self._labels, row.cells, strict=False)), character)
            )
        missing = [title for title in self._titles.required[1:] if title not in self._places]
        if not has_names:
            examples = ", ".join(self._titles.required[:3])
            text = f"there is no header row with the columns {examples} and so on"
            self._note(self.problems, header, "", "no column is the Name" if self._places else text)
        elif missing and any(not row.character.id for row in made):
            text = f"a new character needs {series(missing, most=12)}, and there is no such column"
            self._note(self.problems, header, "", text)
        return made
