"""A line as words, and words in the form in which they are compared."""

import re
from functools import lru_cache
from typing import NamedTuple

from gmtool.rules.engine.wording import folded

# A quote inside quotes is doubled. A quote that is still open runs to the end of the line.
_WORD = re.compile(r'"(?P<straight>(?:[^"]|"")*)"?|[“„](?P<curly>[^“”]*)[“”]?|[=,]|[^\s=,]+')
_MODIFIED = re.compile(r"(.*[^\W\d_])((?:[-+−–][0-9]*d?[0-9]+)+)")
_PART = re.compile(r"\d+|[^\W\d_]+")


class Word(NamedTuple):
    text: str
    folded: str
    quoted: bool
    start: int
    end: int

    @property
    def bare(self) -> str:
        """What it may mean as a keyword or a number. In quotes it is always a name."""
        return "" if self.quoted else self.folded


@lru_cache(maxsize=8192)
def parts(text: str) -> tuple[str, ...]:
    """The runs of letters and of digits, so that `luc` finds Jean-Luc and `bandit2` finds Bandit 2."""
    return tuple(
        part for word in folded(text).split() for part in _PART.findall(word.removesuffix("'s")) or [word]
    )


def words_of(line: str) -> list[Word]:
    words = []
    for found in _WORD.finditer(line):
        quoted = found.lastgroup is not None
        text = found[found.lastgroup].replace('""', '"') if found.lastgroup else found[0]
        words.append(Word(text, folded(text), quoted, found.start(), found.end()))
    return words


def cut_at_sign(word: Word) -> list[Word]:
    """`blades+1` as two words. Nothing, for a word that ends in no change."""
    found = None if word.quoted else _MODIFIED.fullmatch(word.text)
    return [
        Word(found[at], folded(found[at]), False, word.start + found.start(at), word.start + found.end(at))
        for at in (1, 2)
        if found
    ]


def in_quotes(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
