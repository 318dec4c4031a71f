"""What the players may be shown of a passage of notes."""

import re
from collections.abc import Container
from itertools import groupby

from gmtool.rules.campaign.markdown import Span, spans_of
from gmtool.rules.engine.links import LINK, link_label

_WEB_LINK = re.compile(r"\[([^][]*)]\((?:[^()]|\([^()]*\))*\)")
_ASIDES = re.compile(
    rf"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)|!\[\[[^][]*]]|!{_WEB_LINK.pattern}|\[!\w+][-+]?", re.DOTALL
)
_LINE_MARKS = re.compile(r"^(?: *>)* ?(?:#+ )?", re.MULTILINE)


def without_asides(markdown: str) -> str:
    """With no comments, pictures or callout marks."""
    return _ASIDES.sub("", markdown)


def commented_out(markdown: str, numbers: Container[int]) -> str:
    """These lines become comments, but for the parts of them that are asides already."""
    masked = _ASIDES.sub(lambda aside: re.sub(".", "\0", aside[0]), markdown)
    for words in reversed(list(re.finditer(r"[^\s\0][^\n\0]*", masked))):
        if masked.count("\n", 0, words.start()) in numbers:
            markdown = f"{markdown[: words.start()]}%% {words[0]} %%{markdown[words.end() :]}"
    return markdown


def spoken_spans(markdown: str) -> list[Span]:
    """With no marks, no comments, nothing that is struck out, and of a link only its label."""
    text = _WEB_LINK.sub(r"\1", LINK.sub(link_label, _LINE_MARKS.sub("", without_asides(markdown))))
    runs = groupby((span for span in spans_of(text) if "s" not in span.style), lambda span: span.style)
    return [Span("".join(span.text for span in run), style=style) for style, run in runs]


def as_spoken(markdown: str) -> str:
    return "".join(span.text for span in spoken_spans(markdown)).strip()
