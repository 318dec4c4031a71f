"""What the players may be shown of a passage of notes."""

import re

from gmtool.rules.campaign.markdown import spans_of
from gmtool.rules.engine.links import LINK, link_label

_WEB_LINK = re.compile(r"\[([^][]*)]\((?:[^()]|\([^()]*\))*\)")
_ASIDES = re.compile(
    rf"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)|!\[\[[^][]*]]|!{_WEB_LINK.pattern}|\[!\w+][-+]?", re.DOTALL
)
_LINE_MARKS = re.compile(r"^(?: *>)* ?(?:#+ )?", re.MULTILINE)


def without_asides(markdown: str) -> str:
    """With no comments, pictures or callout marks."""
    return _ASIDES.sub("", markdown)


def as_spoken(markdown: str) -> str:
    """With no marks, no comments, nothing that is struck out, and of a link only its label."""
    text = _WEB_LINK.sub(r"\1", LINK.sub(link_label, _LINE_MARKS.sub("", without_asides(markdown))))
    return "".join(span.text for span in spans_of(text) if "s" not in span.style).strip()
