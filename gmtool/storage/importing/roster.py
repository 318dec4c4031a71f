"""Reading a roster from a file or from copied cells."""

from collections.abc import Iterable
from pathlib import Path

from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.rules.engine.wording import series
from gmtool.storage.disk import MB, read_within
from gmtool.storage.importing.cells import quote
from gmtool.storage.importing.delimited import text_grids
from gmtool.storage.importing.findings import Problem, RosterChoices, RosterImport
from gmtool.storage.importing.grid import MOST_BYTES, MOST_ROWS, Grid
from gmtool.storage.importing.layouts import chosen_layouts, holds_a_roster, layout_of
from gmtool.storage.importing.reader import SheetReader
from gmtool.storage.importing.titles import RosterTitles
from gmtool.storage.text_files import ENCODINGS, accented_words, decode_text

MOST_LISTED = 50_000
NO_CHOICES = RosterChoices()
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def _each_once(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    """Sheets that are alike have the same things wrong with their headers."""
    found: dict[object, Problem] = {}
    for problem in problems:
        found.setdefault((problem.column, problem.text) if problem.choice else problem, problem)
    return tuple(found.values())


def _read(grids: list[Grid], session: Session, choices: RosterChoices) -> RosterImport:
    titles = RosterTitles(session)
    layouts = [layout for grid in grids if (layout := layout_of(grid, titles))]
    chosen = chosen_layouts(layouts, choices.sheets)
    if not chosen and not any(map(holds_a_roster, layouts)):
        # A first row that cannot be read gives its own refusal.
        for grid in grids:
            next(grid.rows(), None)
        raise Refusal("it is empty.")
    readers: list[SheetReader] = []
    for layout in chosen:
        readers.append(SheetReader(session, titles, layout, choices.columns, len(chosen) > 1))
        if sum(len(reader.rows) for reader in readers) > MOST_ROWS:
            raise Refusal(f"a roster has at most {MOST_ROWS:,} rows.")
    if chosen and not any(reader.rows for reader in readers):
        raise Refusal(
            "it has no characters under its header."
            if chosen[0].score[1] > 1
            else "it has no header row with characters under it."
        )
    if sum(reader.listed() for reader in readers) > MOST_LISTED:
        raise Refusal(f"the lists in a roster have at most {MOST_LISTED:,} entries in all.")
    seen: dict[str, str] = {}
    rows = tuple(row for reader in readers for row in reader.read(seen))
    problems = [one for reader in readers for one in sorted(reader.problems, key=lambda one: one.row)]
    read = {layout.grid.sheet for layout in chosen}
    others = [one.grid for one in layouts if one.grid.sheet not in read and holds_a_roster(one)]
    warnings = [
        Problem(0, "", f"the sheet {quote(grid.sheet)} is left out", choice="sheets")
        for grid in others
        if not grid.hidden and not choices.sheets
    ]
    if not chosen:
        hidden = series([quote(grid.sheet) for grid in others])
        problems.append(Problem(0, "", f"only a hidden sheet has a roster: {hidden}", choice="sheets"))
    return RosterImport(
        () if problems else tuple(row.character for row in rows),
        _each_once(problems),
        _each_once([*warnings, *(one for reader in readers for one in reader.warnings)]),
        {label: meanings for reader in readers for label, meanings in reader.meanings.items()},
        rows,
        {one.grid.sheet: one.grid.sheet in read for one in layouts if one.grid.sheet},
    )


def _readings(content: bytes) -> dict[str, str]:
    lines = b"\n".join([line[:500] for line in content.splitlines() if not line.isascii()][:20])
    return {name: ", ".join(accented_words(lines.decode(name, "replace"))) for name in ENCODINGS}


def _read_text(content: bytes, session: Session, choices: RosterChoices) -> RosterImport:
    try:
        file = decode_text(content, choices.encoding)
    except Refusal as refusal:
        raise Refusal(f"{refusal}{'' if choices.encoding else ' Save it as CSV or xlsx.'}") from refusal
    roster = _read(text_grids(file.text), session, choices)
    if not (file.assumed or file.damaged or choices.encoding):
        return roster
    roster = roster._replace(encoding=file.encoding, readings=_readings(content))
    names = [row.character.name[:40] for row in roster.rows if not row.character.name.isascii()]
    words = ", ".join(names[:8] or accented_words(file.text))
    if file.damaged:
        text = f"the file's encoding is not {file.encoding}, in which some letters are lost: {words}"
        return roster._replace(
            characters=(), problems=(Problem(0, "", text, choice="encoding"), *roster.problems)
        )
    if file.assumed:
        text = f"the file does not name its encoding, so {file.encoding} is assumed. It reads: {words}"
        return roster._replace(warnings=(Problem(0, "", text, choice="encoding"), *roster.warnings))
    return roster


def read_roster(path: Path, session: Session, choices: RosterChoices = NO_CHOICES) -> RosterImport:
    """Bad cells come back as problems. A file that is no roster at all is refused."""
    content = read_within(path, MOST_BYTES, "a roster")
    try:
        if not content.startswith(_WORKBOOK_STARTS):
            return _read_text(content, session, choices)
        from gmtool.storage.importing.workbook import workbook_grids

        return _read(workbook_grids(content), session, choices)
    except Refusal as refusal:
        raise Refusal(f"{path.name} cannot be imported: {refusal}") from refusal


def paste_roster(text: str, session: Session, choices: RosterChoices = NO_CHOICES) -> RosterImport:
    try:
        if len(text) > MOST_BYTES:
            raise Refusal(f"a roster is at most {MOST_BYTES // MB} MB.")
        return _read(text_grids(text), session, choices)
    except Refusal as refusal:
        raise Refusal(f"The copied text cannot be imported: {refusal}") from refusal
