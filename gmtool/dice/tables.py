"""Random tables, read from text as it is typed, or pasted from a book or a spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from gmtool.dice.amounts import MOST_SIDES, Amount, Term, parse_amount
from gmtool.errors import Refusal
from gmtool.record import LARGEST, MOST_DICE

MOST_ROWS = MOST_SIDES
LONGEST_TABLE, MOST_LINES = 200_000, 10_000
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)

DICE_IN_TEXT = re.compile(
    r"(?<![\w.])[0-9]*d(?:[0-9]+|%)(?:k[hl]?[0-9]*)?(?:[-+−][0-9]+(?!\w))?(?![^\Wx])", re.I
)
_RANGE = re.compile(
    r"\**(?:(?P<under>≤|<=)|(?P<over>≥|>=))? ?(?P<low>[0-9]{1,4})"
    r"(?: ?(?:[-–—−‐‑]+|to|\.\.) ?(?P<high>[0-9]{1,4})(?![0-9d])"
    r"|(?P<up>\+| or (?:more|higher))|(?P<down> or (?:less|lower)))?"
    r"\**(?:$|[.:)](?![0-9])|[,;](?![0-9]{3})|\s+[-–—:](?=\s)|(?=\s))\s*",
    re.I,
)
_BULLET = re.compile(r"[-*+•] +")
# A line with no result on it.
_RULE = re.compile(r"(?:[*+•] )?[-|:=\s,;]*")
_CELL = re.compile(r"(?:\[\[[^][\t]*]]|[^|\t])+")


class TableRow(NamedTuple):
    low: int
    high: int
    text: str

    @property
    def span(self) -> str:
        if self.high == LARGEST or self.low == -LARGEST:
            return f"{self.low} or more" if self.high == LARGEST else f"{self.high} or less"
        return "–".join(map(str, dict.fromkeys((self.low, self.high))))


class RandomTable(NamedTuple):
    dice: Amount
    rows: tuple[TableRow, ...]
    # Gaps and overlaps, in words. A table with any cannot be rolled.
    faults: tuple[str, ...] = ()

    def row(self, total: int) -> TableRow:
        """A total past either end, as a modifier can give, gets the row at that end."""
        return next((row for row in self.rows if total <= row.high), self.rows[-1])


def totals_of(dice: Amount) -> list[int]:
    totals = range(dice.low, dice.high + 1)
    is_digits = len(dice.terms) == 1 and dice.terms[0].count == 1 < dice.terms[0].digits
    return [total for total in totals if not is_digits or set(str(total)) <= set("123456")]


def _cells(line: str) -> list[str]:
    """Those of a spreadsheet or a Markdown table. The bar of a [[name|label]] link parts none."""
    return [cell.strip() for cell in _CELL.findall(line) if cell.strip()]


def _numbered(line: str) -> TableRow | None:
    first, *rest = _cells(line)
    if not (found := _RANGE.match(first)):
        return None
    low, high = int(found["low"]), int(last := found["high"] or found["low"])
    # Dice show 10 as 0, and 100 as 00.
    if high == 0 and (low or len(last) > 1):
        high = 10 ** len(last)
        low = low or high
    low = -LARGEST if found["under"] or found["down"] else low
    high = LARGEST if found["over"] or found["up"] else high
    text = re.sub(r'^"(.*)"$', r"\1", first[found.end() :].rstrip("," * ("," in found[0]) + ";"))
    return TableRow(low, high, " · ".join(filter(None, (text, *rest))))


def _named_dice(lines: Sequence[str]) -> Amount | None:
    for found in filter(None, map(DICE_IN_TEXT.search, lines)):
        if isinstance(dice := parse_amount(found[0], what="dice"), Amount):
            return dice
    return None


def _likely_dice(rows: Sequence[TableRow]) -> Amount:
    ends = [end for row in rows for end in row[:2] if abs(end) != LARGEST]
    low, high = min(ends, default=LARGEST), max(ends, default=LARGEST)
    if low in (11, 111) and all(set(str(end)) <= set("123456") for end in ends):
        return Amount((Term(1, low * 6),))
    if low == 0:
        return Amount((*_one_die(high + 1).terms, Term(-1)))
    if 1 < low <= MOST_DICE and rows[0].low > 0 and high / low in _USUAL_SIDES:
        return Amount((Term(low, high // low),))
    return _one_die(high)


def _one_die(sides: int) -> Amount:
    if sides > MOST_SIDES:
        raise Refusal(f"It goes up to {sides}, and no die has more than {MOST_SIDES} sides.")
    if Term(1, sides).digits > 1:
        raise Refusal(
            f"A d{sides} has no 7, 8, 9 or 0 in its results. Number the rows from 11, or add one more."
        )
    return Amount((Term(1, sides),))


def _faults(dice: Amount, rows: Sequence[TableRow]) -> Iterator[str]:
    for row in rows:
        if row.low > row.high:
            yield f"The range {row.span} runs backwards."
        elif not row.text:
            yield f"The row for {row.span} has no result."
    for first, second in pairwise(rows):
        if second.low <= first.high:
            yield f"The rows for {first.span} and {second.span} overlap."
    covered = {total for row in rows for total in range(max(row.low, dice.low), min(row.high, dice.high) + 1)}
    for is_covered, run in groupby(totals_of(dice), covered.__contains__):
        if not is_covered and (gap := list(run)):
            yield f"There is a gap: {dice} can roll {TableRow(gap[0], gap[-1], '').span}, which has no row."


def _with_faults(dice: Amount | None, rows: Sequence[TableRow]) -> RandomTable:
    rows = sorted(rows)
    dice = dice or _likely_dice(rows)
    return RandomTable(dice, tuple(rows), tuple(_faults(dice, rows)))


def _side_by_side(dice: Amount | None, lines: Sequence[str]) -> RandomTable | None:
    """A book sets a long table in two or three columns."""
    pairs = [cells[at : at + 2] for cells in map(_cells, lines) for at in range(0, len(cells), 2)]
    rows = [row for pair in pairs if _RANGE.fullmatch(pair[0]) and (row := _numbered("\t".join(pair)))]
    table = _with_faults(dice, rows) if len(lines) < len(rows) == len(pairs) else None
    return table if table and not table.faults else None


def _from_ranges(heading: Sequence[str], lines: Sequence[str]) -> RandomTable:
    dice, rows = _named_dice(heading), list[TableRow]()
    for line in lines:
        if row := _numbered(line):
            rows.append(row)
        else:
            rows[-1] = rows[-1]._replace(text=f"{rows[-1].text} {line}".strip())
    return _side_by_side(dice, lines) or _with_faults(dice, rows)


def _from_list(heading: Sequence[str], lines: Sequence[str]) -> RandomTable:
    dice = _named_dice(heading) or _one_die(len(lines))
    totals = totals_of(dice)
    table = _with_faults(
        dice, [TableRow(at, at, " · ".join(_cells(line))) for at, line in zip(totals, lines, strict=False)]
    )
    if len(lines) > len(totals):
        return table._replace(
            faults=(f"It has {len(lines)} rows, and {dice} has only {len(totals)} results.",)
        )
    return table


def _is_heading(line: str) -> bool:
    first = _cells(line)[0].lower().removeprefix("roll").strip(" *")
    return line.startswith("#") or line.endswith(":") or bool(DICE_IN_TEXT.fullmatch(first))


def _has_ranges(lines: Sequence[str], rows: Sequence[TableRow | None], listed: bool) -> bool:
    """In "2 wolves" the number is a part of the result. A line that starts small goes on from the last."""
    numbered = [row for row in rows if row]
    strays = [
        line
        for line, row, above in zip(lines, rows, [None, *rows], strict=False)
        if not row and not line[0].islower() and not (above and not above.text)
    ]
    looks_like_a_die = any(row.low != row.high for row in numbered) or numbered[0].low in (0, 1)
    if not strays:
        return looks_like_a_die or not listed
    return not listed and (len(numbered) > 2 * len(strays) or (looks_like_a_die and len(numbered) > 2))


def _read(text: str) -> RandomTable:
    if len(text) > LONGEST_TABLE or len(text.splitlines()) > MOST_LINES:
        raise Refusal(f"A table has at most {LONGEST_TABLE:,} characters, on {MOST_LINES:,} lines.")
    raw = [line.strip() for line in text.replace("\N{NO-BREAK SPACE}", " ").splitlines()]
    # The line above the rule of a Markdown table is its header.
    ruled = next(
        (at for at, line in enumerate(raw) if "|" in line and "-" in line and _RULE.fullmatch(line)), 0
    )
    lines = [line for line in raw if not _RULE.fullmatch(line)]
    bulleted = next((at for at, line in enumerate(lines) if _BULLET.match(line)), None)
    start = sum(not _RULE.fullmatch(line) for line in raw[:ruled])
    start -= bool(start and _numbered(lines[start - 1]))
    if listed := bulleted is not None and not any(map(_numbered, lines[:bulleted])):
        start = bulleted or 0
        lines = [line[found.end() :] if (found := _BULLET.match(line)) else line for line in lines]
    while start < len(lines) and _is_heading(lines[start]) and not _numbered(lines[start]):
        start += 1
    if start == len(lines):
        raise Refusal("It has no rows. Write one result on each line.")
    rows = list(map(_numbered, lines))
    if max(sum(map(bool, rows)), 0 if any(rows) else len(lines) - start) > MOST_ROWS:
        raise Refusal(f"A table has at most {MOST_ROWS:,} rows.")
    first = next((at for at, row in enumerate(rows) if row and at >= start), None)
    is_titled = first is not None and (
        first == start or (not listed and sum(map(bool, rows)) > first - start)
    )
    if is_titled and _has_ranges(lines[first:], rows[first:], listed):
        return _from_ranges(lines[:first], lines[first:])
    return _from_list(lines[:start], lines[start:])


@lru_cache(maxsize=256)
def read_table(text: str) -> RandomTable:
    """One result a line, each after its number or range if it has one. A line above them may name the dice.

    >>> read_table("1-4 Fog\\n5-6 Gale").row(5).text
    'Gale'
    """
    try:
        return _read(text)
    except Refusal as refusal:
        return RandomTable(_one_die(1), (), (str(refusal),))
