"""Cuts a long text into pages that can be read from across a room."""

import re
from collections.abc import Iterator
from functools import lru_cache
from unicodedata import east_asian_width

# What the table screen holds in large type.
LINES, LETTERS, LETTERS_BESIDE_IMAGE = 15, 58, 26
# The places to cut at, the best first: after a line, a sentence, a word, or anywhere.
_PIECES = tuple(
    re.compile(pattern, re.DOTALL)
    for pattern in (r"[^\n]*\n+|.+", r".*?(?:[.!?…]\W{0,9}\s|[。！？])|.+", r"\S*\s+|.+", r".{1,12}")
)


def _lines(text: str, letters: int) -> int:
    widths = (
        len(line) if line.isascii() else sum(1 + (east_asian_width(one) in "WF") for one in line)
        for line in text.strip().split("\n")
    )
    return sum(-(-width // letters) or 1 for width in widths)


def _pieces(text: str, letters: int, level: int = 0) -> Iterator[str]:
    for piece in _PIECES[level].findall(text):
        if level + 1 < len(_PIECES) and _lines(piece, letters) > LINES // 2:
            yield from _pieces(piece, letters, level + 1)
        else:
            yield piece


@lru_cache(maxsize=8)
def text_pages(text: str, beside_image: bool = False) -> tuple[str, ...]:
    """At least one."""
    letters, pages = LETTERS_BESIDE_IMAGE if beside_image else LETTERS, [""]
    for piece in _pieces(text.strip(), letters):
        if _lines(pages[-1] + piece, letters) > LINES:
            pages.append("")
        pages[-1] += piece
    return tuple(page.strip() for page in pages)
