"""tomllib's time and memory grow with the square of a key's parts, so those are counted before it runs."""

import re

from gmtool.errors import Refusal

MOST_KEY_PARTS = 8

# A quotation mark that is never closed runs to the end, so that no text is searched twice.
PART = r"""(?>[\w-]+|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'?)"""
_DOT = r"[ \t]*+\.[ \t]*+"
COMMENT = r"#.*"
LONG_TEXT = r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}' + r"|'''(?:[^']|'(?!''))*+'{0,5}"
_PIECE = rf"{COMMENT}|{LONG_TEXT}|{PART}(?:{_DOT}{PART}){{0,{MOST_KEY_PARTS - 1}}}+({_DOT}{PART})?"


def refuse_deep_keys(text: str) -> None:
    """Wherever a key stands: before an equals sign, in a table's header or in an inline table."""
    for piece in re.finditer(_PIECE, text):
        if piece[1]:
            line = text.count("\n", 0, piece.start()) + 1
            raise Refusal(f"line {line} has a key of more than {MOST_KEY_PARTS} dotted parts.")
