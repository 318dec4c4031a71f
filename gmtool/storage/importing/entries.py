"""The entries of a list of abilities, talents or counters, each like `Name (detail, detail): text`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from gmtool.errors import Refusal
from gmtool.storage.importing.cells import BRACKETS, cut, guarded, one_line, quote, unguarded

MOST_ENTRIES = 200
_LONGEST_LIST = 100_000
_ENTRY = re.compile(rf'((?:"[^"]*")+|[^(:]+)\s*({BRACKETS})?\s*(?::(.*))?', re.DOTALL)
_MARKS = r'[,;:"()\n\t·]|^\s|\s$'


class ListEntry(NamedTuple):
    name: str
    details: list[str]
    text: str
    # The name was in quotation marks, and so is no abbreviation.
    literal: bool


def said(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE | re.DOTALL)


@contextmanager
def about(name: str) -> Iterator[None]:
    """Names the entry in a refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{name[:60]}: {refusal}") from refusal


def read_entry(text: str) -> ListEntry:
    found = _ENTRY.fullmatch(text.strip())
    if not found or not (name := one_line(unguarded(found[1].strip()))):
        raise Refusal(f"{quote(text)} is not like Name (details): text")
    details = cut((found[2] or "")[1:-1], ",;·\n", _LONGEST_LIST)
    return ListEntry(name, details, unguarded((found[3] or "").strip()), found[1].startswith('"'))


def read_entries(text: str) -> list[ListEntry]:
    """Commas divide them only in a list with no semicolon, line break or text."""
    parts = cut(text, ";\n", _LONGEST_LIST)
    if len(parts) == 1 and len(cut(f"{text} .", ":", _LONGEST_LIST + 2)) == 1:
        parts = cut(text, ",", _LONGEST_LIST)
    if len(parts) > MOST_ENTRIES:
        raise Refusal(f"a list has at most {MOST_ENTRIES} entries")
    return list(map(read_entry, parts))


def plain(text: str, marks: str = "") -> str:
    """In quotation marks, if it could be taken for a part of the list."""
    return guarded(text, f"{_MARKS}|{marks}" if marks else _MARKS)


def entry_text(name: str, details: Iterable[str], text: str = "") -> str:
    """`name` is already `plain`."""
    inside = ", ".join(filter(None, details))
    return name + (f" ({inside})" if inside else "") + (f": {plain(text)}" if text else "")
