"""What the players may be shown of a passage of notes."""

import re

from gmtool.rules.engine.links import LINK, link_label

_ASIDES = re.compile(
    r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)|!\[\[[^][]*]]|!\[[^][]*]\([^)]*\)|\[!\w+][-+]?", re.DOTALL
)
_LINE_MARKS = re.compile(r"^(?: *>)* ?(?:#+ )?", re.MULTILINE)
_EMPHASIS = re.compile(r"(\*{1,3}|`|==|(?<!\w)_{1,3})(?=\S)(.+?)(?<=\S)\1")


def without_asides(markdown: str) -> str:
    """With no comments, pictures or callout marks."""
    return _ASIDES.sub("", markdown)


def as_spoken(markdown: str) -> str:
    """What the players may be shown of a passage: no marks, no comments, and of a link only its label."""
    text = LINK.sub(link_label, _LINE_MARKS.sub("", without_asides(markdown)))
    text = re.sub(r"\[([^][]*)]\([^)]*\)", r"\1", text)
    return re.sub(r"\\([^\w\s])", r"\1", _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", text))).strip()
