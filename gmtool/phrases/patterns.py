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
    "MEMBERS": "<MEMBER... / party / foes / all KIND>",
    "FOES": "<FOE... / all|foes [KIND]>",
    "GROUP": "<group|party / no help>",
    "TRAINING": "<SKILL [FOCUS] / SCORE>",
    "HOLDER": "<WHO / party>",
    "AIMS": "<TARGET... / party / foes / all KIND / ZONE>",
    "SPOT": "PERCENT PERCENT",
    "BOX": "SPOT SPOT",
    "WHERE": "<ZONE / PLACE>",
    "NEWCOMER": "<MODEL / STRANGER>",
    "TONGUE": "<LANGUAGE / NAME>",
    "RIVAL": "<WHO (MODIFIER; using ATTRIBUTE) / POOL (expert|mastery; MODIFIER) / FIXED>",
}
# What a keyword means where it is no line's verb.
HINTS = {
    "with": "Use these items",
    "barehanded": "Use no item",
    "using": "Roll with another attribute",
    "nobonus": "Roll without a bonus die",
    "need": "The successes needed",
    "open": "Just count the successes",
    "at": "The target",
    "on": "Whom it helps",
    "got": "Real dice, by their successes",
    "talent": "Count an optional talent",
    "curing": "The affliction to cure first",
    "expert": "Roll the better dice",
    "secret": "Leave no trace on the table screen",
    "shown": "Let the players see what the roll needs",
    "=": "Real dice, in tray order",
    "by": "Who rolls, or with which skill",
    "holding": "Dice to hold back, counted from the left",
    "party": "The whole party",
    "foes": "Every foe",
    "all": "Every foe, or all of one kind",
    "cured": "Running poisons were cured in time",
    "ran": "Running poisons ran their course",
    "roll": "Roll dice",
    "rolls": "A check",
    "tracker": "Move a tracker up or down",
}

# Cut short, these would take over what another keyword or a name means.
_WHOLE = {"attack", "back", "clock", "counter", "day", "discards", "dismiss", "recall", "rest", "status"}
_WHOLE |= {
    "before",
    "chapter",
    "correct",
    "enter",
    "exit",
    "find",
    "journal",
    "last",
    "page",
    "person",
    "previous",
    "result",
    "ship",
    "station",
    "table",
}
_WHOLE |= {"board", "cover", "grid", "map", "pin", "place", "size", "uncover"}

_MARK = re.compile(r"[][()<>;/]|[^][()<>;/\s]+")
_CLOSERS = {"[": "]", "(": ")", "<": ">"}


def _chain(marks: deque[str], hint: str) -> Piece:
    pieces = []
    while marks and marks[0] not in ("]", ")", ">", ";", "/"):
        pieces.append(_piece(marks, hint))
    return pieces[0] if len(pieces) == 1 else Chain(tuple(pieces))


def _piece(marks: deque[str], hint: str) -> Piece:
    mark = marks.popleft()
    if mark in _CLOSERS:
        hint = "" if mark == "(" else hint
        inside = [_chain(marks, hint)]
        while marks.popleft() != _CLOSERS[mark]:
            inside.append(_chain(marks, hint))
        return Either(tuple(inside)) if mark == "<" else Options(tuple(inside))
    if mark in PHRASES:
        return compiled(PHRASES[mark], hint)
    if mark.isupper():
        slot = BLANKS[mark.removesuffix("...")]
        return Several(slot) if mark.endswith("...") else slot
    words = tuple(mark.split("|"))
    return Keyword(words, HINTS.get(words[0], hint), words[0] not in _WHOLE)


def compiled(pattern: str, hint: str = "") -> Piece:
    return _chain(deque(_MARK.findall(pattern)), hint)


def keywords_in(pattern: str) -> set[str]:
    return set(re.findall("[a-z]+", pattern))


def usage(pattern: str) -> str:
    """The pattern as help shows it: with no synonyms, and an ellipsis for its options."""
    for notation, shown in (
        (r"\|[^]\s/>;)]+", ""),
        (r"\([^)]*\)", "…"),
        (r"\.\.\.", "S"),
        (r"rest <takes .*", "rest takes TIME / restores TRACKER / leaves TRACKER / keeps statuses"),
        ("TRAINING", "SKILL"),
        ("GROUP", "group"),
        (r"<[^>]*> vs <[^>]*>", "WHO SKILL … vs RIVAL"),
        (r"<((?:PEOPLE|antidote) \w+) / [^>]*>", r"\1"),
        (r"\bGUEST\b", "PERSON"),
        ("CALLED", "TOTAL"),
        ("BOX", "LEFT TOP RIGHT BOTTOM"),
        ("SPOT", "ACROSS DOWN"),
        ("DESTINATION|LATER", "SCENE"),
        ("MINION", "FOE"),
        (r"\b(PIECE)\b", "ITEM"),
        (r"\b(ANYONE|RETIRED|FIGHTER)\b", "CHARACTER"),
        (r"\bWHERE\b", "ZONE"),
        ("TONGUE", "LANGUAGE"),
        ("NEWCOMER", "NAME"),
        ("[<>]", ""),
    ):
        pattern = re.sub(notation, shown, pattern)
    return pattern.strip()
