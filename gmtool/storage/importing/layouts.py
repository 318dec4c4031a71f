"""Finding the header and the characters in a grid, and the sheets of a workbook that hold the party."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from gmtool.errors import Refusal
from gmtool.storage.importing.cells import is_rating, word_key
from gmtool.storage.importing.grid import MOST_COLUMNS, Grid, RosterRow, column_letters
from gmtool.storage.importing.titles import NAME, RosterTitles

HEADER_WITHIN = 50
_LABELS_WITHIN = 10


class RosterLayout(NamedTuple):
    """Whichever way the characters lie in the grid, each is a row here."""

    grid: Grid
    header: RosterRow
    rows: Callable[[], Iterator[RosterRow]]
    score: tuple[int, int]
    in_columns: bool = False

    def place(self, number: int) -> str:
        return f"Column {column_letters(number - 1)}" if self.in_columns else f"Row {number}"


def _in_rows(grid: Grid, header: RosterRow, titles: RosterTitles) -> RosterLayout:
    def rows() -> Iterator[RosterRow]:
        return (row for row in grid.rows() if row.number > header.number)

    return RosterLayout(grid, header, rows, titles.score(header.cells))


def _joined(upper: RosterRow, lower: RosterRow, titles: RosterTitles, upper_first: bool) -> RosterRow:
    """A title may be in either row, or in both: Attributes over Body, HP over Max."""
    cells, group = [], ""
    for above, below in zip_longest(upper.cells, lower.cells, fillvalue=""):
        # A merged cell has its text in its first column.
        group = above or group
        ways = (f"{group} {below}" if below else "", *((above, below) if upper_first else (below, above)))
        cells.append(next(filter(titles.likely, ways), below or above))
    return RosterRow(lower.number, cells)


def _with_two_rows(grid: Grid, top: Sequence[RosterRow], titles: RosterTitles) -> Iterator[RosterLayout]:
    for upper, lower in pairwise(top):
        if titles.score(upper.cells)[1] and not any(map(is_rating, lower.cells)):
            names = [lower.cell(at) for at, text in enumerate(upper.cells) if titles.exact(text) == NAME]
            if not any(name and titles.exact(name) != NAME for name in names):
                yield from (
                    _in_rows(grid, _joined(upper, lower, titles, way), titles) for way in (False, True)
                )


def _in_columns(grid: Grid, at: int, titles: RosterTitles) -> RosterLayout:
    def says_something(row: RosterRow) -> bool:
        """A title above the labels, or a heading among them, does not."""
        return any(row.cells[at + 1 :]) or bool(titles.likely(row.cell(at)))

    lines = list(islice(filter(says_something, grid.rows()), MOST_COLUMNS + 1))
    if len(lines) > MOST_COLUMNS:
        raise Refusal(f"with characters in columns, a roster has at most {MOST_COLUMNS:,} rows.")
    columns = list(zip_longest(*(line.cells for line in lines), fillvalue=""))
    header, *rows = (RosterRow(number, list(cells)) for number, cells in enumerate(columns[at:], at + 1))
    return RosterLayout(
        grid, header, lambda: (row for row in rows if any(row.cells)), titles.score(header.cells), True
    )


def layout_of(grid: Grid, titles: RosterTitles) -> RosterLayout | None:
    """The one that names the most columns. Where none is named, the fullest row is the header."""
    top: list[RosterRow] = []
    # Cut at the wrong delimiter, text may not even be readable. The right one reports its faults later.
    with suppress(Refusal):
        top.extend(islice(grid.rows(), HEADER_WITHIN))
    if not top:
        return None
    singles = [_in_rows(grid, row, titles) for row in top]
    best = max([*_with_two_rows(grid, top, titles), *singles], key=lambda one: one.score)
    labels = [titles.score([row.cell(at) for row in top]) for at in range(_LABELS_WITHIN)]
    required, named = down = max(labels)
    # A column of skills, such as Expertise, is no list of labels.
    if required >= max(1, best.score[0]) and named > max(1, best.score[1]):
        return _in_columns(grid, labels.index(down), titles)
    if best.score[1] > 1:
        return best
    return max(singles, key=lambda one: (one.score[0], sum(map(bool, one.header.cells))))


def _size(layout: RosterLayout) -> int:
    """No character, one, or several."""
    with suppress(Refusal):
        return len(list(islice(layout.rows(), 2)))
    return 2


def holds_a_roster(layout: RosterLayout) -> bool:
    return layout.score[0] > 0 and layout.score[1] > 1 and _size(layout) > 0


def chosen_layouts(layouts: Sequence[RosterLayout], sheets: Collection[str]) -> list[RosterLayout]:
    """The sheets named. Otherwise the best one in sight or, if that is one character's, each such sheet."""
    wanted = set(map(word_key, sheets))
    if named := [one for one in layouts if one.grid.sheet and word_key(one.grid.sheet) in wanted]:
        return named
    visible = [one for one in layouts if not one.grid.hidden]
    rosters = list(filter(holds_a_roster, visible))
    if not rosters and any(map(holds_a_roster, layouts)):
        # The GM is told of them, and may choose one.
        return []
    if not rosters:
        return sorted(visible, key=lambda one: (one.score, sum(map(bool, one.header.cells))), reverse=True)[
            :1
        ]
    best = max(rosters, key=lambda one: (one.score[0], _size(one), one.score[1]))
    if best.grid.sheet and _size(best) == 1:
        return [one for one in rosters if _size(one) == 1 and one.score[0] * 2 > best.score[0]]
    return [best]
