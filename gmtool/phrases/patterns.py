"""The notation of the grammar. One pattern drives parsing, completion and help.

word|synonym   a keyword            [ ... ]       optional
WHO            a blank (blanks.py)  ( a ; b )     options, in any order
WHO...         a list of them       < a / b >     one of these
"""

import re
from collections import deque

from gmtool.phrases.blanks import BLANKS
from gmtool.phrases.matching import Chain, Either, Keyword, Options, Piece, Several

# Phrases that several patterns share. Help shows them by their name.
PHRASES = {
    "PEOPLE": "<WHO... / party / foes / all KIND>",
    "FOES": "<FOE... / all|foes [KIND]>",
    "GROUP": "<group|party / no help>",
    "TRAINING": "SKILL [FOCUS]",
    "WHERE": "<ZONE / PLACE>",
    "NEWCOMER": "<MODEL / NAME>",
    "TONGUE": "<LANGUAGE / NAME>",
    "RIVAL": "<WHO (MODIFIER; using ATTRIBUTE) / POOL (expert|mastery; MODIFIER) / FIXED>",
}
_PHRASE_HINTS = {"PEOPLE": "Several at once", "FOES": "Every foe, or all of one kind"}

_MARK = re.compile(r"[][()<>;/]|[^][()<>;/\s]+")
_CLOSERS = {"[": "]", "(": ")", "<": ">"}


def _chain(marks: deque[str], hint: str, option: bool = False) -> Piece:
    if option:
        hint = usage(re.split(r"[;)]", " ".join(marks))[0])
    pieces = []
    while marks and marks[0] not in ("]", ")", ">", ";", "/"):
        pieces.append(_piece(marks, hint))
    return pieces[0] if len(pieces) == 1 else Chain(tuple(pieces))


def _piece(marks: deque[str], hint: str) -> Piece:
    mark = marks.popleft()
    if mark in _CLOSERS:
        inside = [_chain(marks, hint, option=mark == "(")]
        while marks.popleft() != _CLOSERS[mark]:
            inside.append(_chain(marks, hint, option=mark == "("))
        return Either(tuple(inside)) if mark == "<" else Options(tuple(inside))
    if mark in PHRASES:
        return compiled(PHRASES[mark], _PHRASE_HINTS.get(mark, hint))
    if mark.isupper():
        slot = BLANKS[mark.removesuffix("...")]
        return Several(slot) if mark.endswith("...") else slot
    return Keyword(tuple(mark.split("|")), hint)


def compiled(pattern: str, hint: str) -> Piece:
    return _chain(deque(_MARK.findall(pattern)), hint)


def keywords_in(pattern: str) -> set[str]:
    return set(re.findall("[a-z]+", pattern))


def usage(pattern: str) -> str:
    """The pattern as help shows it: with no synonyms, and an ellipsis for its options."""
    for notation, shown in (
        (r"\|[^]\s/>;)]+", ""),
        (r"\([^)]*\)", "…"),
        (r"\.\.\.", ", …"),
        ("TRAINING", "SKILL"),
        ("GROUP", "group"),
        (r"\b(PIECE)\b", "ITEM"),
        (r"\b(ANYONE|RETIRED)\b", "CHARACTER"),
        (r"\bWHERE\b", "ZONE"),
        ("TONGUE", "LANGUAGE"),
        ("NEWCOMER", "NAME"),
        ("[<>]", ""),
    ):
        pattern = re.sub(notation, shown, pattern)
    return pattern.strip()
