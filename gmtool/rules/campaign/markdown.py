"""Reads the Markdown of notes, line by line: a line break stays, and only a line with > is read aloud."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from gmtool.rules.engine.links import LINK, link_label

BlockKind = Literal["text", "heading", "quote", "item", "table", "code", "rule", "picture"]

_LINE = re.compile(
    r"(?P<rule> {0,3}(?:(?:- *){3,}|(?:\* *){3,}|(?:_ *){3,})$)"
    r"|(?P<heading> {0,3}#{1,6} +)"
    r"|(?P<quote> *(?:> ?)+(?:\[!\w+][-+]? *)?)"
    r"|(?P<item> *(?:[-*+]|\d{1,9}[.)]) +(?:\[[ xX]] +)?)"
    r"|(?P<table>(?= *\|.*\|))"
)
_FENCE = re.compile(r" *(?:```[^`]*|~~~.*)$")
_PICTURE = re.compile(r"!\[\[(?P<embed>[^][|]+)(?:\|[^][]*)?]]|!\[(?P<alt>[^][]*)]\((?P<file>[^()]*)\)")
_CELL = re.compile(r"(?:\[\[[^][]*]]|\\.|[^|])+")
_INLINE = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)|`(?P<code>[^`\n]+)`"
    rf"|!?{LINK.pattern}|!?\[(?P<words>[^][\n]*)]\((?P<address>[^()\n]*)\)"
    r"|(?P<mark>\*{1,3}|~~|==|(?<!\w)_{1,3})(?=[^\s*_])"
    # It gives up where the same mark opens again, so a text full of open marks is read only once.
    r"(?P<inner>(?>`[^`\n]*`|\*\*[^*`\n]+(?<=\S)\*\*|(?!(?<!\w)(?P=mark)[^\s*_])[^`\n])+?)"
    r"(?<=\S)(?P=mark)(?!(?<=_)\w)"
)
_STYLES = {"*": "i", "**": "b", "***": "bi", "~~": "s", "==": "b"}
_RUNS_ON = ("text", "quote", "table", "code")


class Block(NamedTuple):
    kind: BlockKind
    # Without the marks that start its lines. Of a picture, what it names.
    text: str
    # A heading's level, or how far an item is indented.
    depth: int = 0
    # An item's bullet or number, or a picture's caption.
    label: str = ""


class Span(NamedTuple):
    text: str
    kind: Literal["text", "link", "button"] = "text"
    # Any of b, i and s: bold, italic and struck out.
    style: str = ""
    # The name of a link, or the line of a button.
    target: str = ""


def _item(mark: str, text: str) -> Block:
    bullet, *box = mark.split(maxsplit=1)
    label = "☑" if "x" in mark.lower() else "☐" if box else bullet if bullet[0].isdigit() else "•"
    return Block("item", text, min(4, (len(mark) - len(mark.lstrip()) + 2) // 4), label)


def _line_blocks(line: str) -> Iterator[Block]:
    pictures = [found for found in _PICTURE.finditer(line) if line.count("`", 0, found.start()) % 2 == 0]
    for found in reversed(pictures):
        line = line[: found.start()] + line[found.end() :]
    start = _LINE.match(line)
    mark, text = (start[0], line[start.end() :]) if start else ("", line)
    match start and start.lastgroup:
        case "rule":
            yield Block("rule", "")
        case "heading":
            yield Block("heading", text.strip(), mark.count("#"))
        case "quote":
            yield Block("quote", text.strip())
        case "item":
            yield _item(mark, text.strip())
        case "table":
            yield Block("table", text.strip())
        case _ if text.strip():
            yield Block("text", text.strip())
    for found in pictures:
        yield Block("picture", (found["embed"] or found["file"]).strip(), label=found["alt"] or "")


def _lines(notes: str) -> Iterator[tuple[int, Block | None]]:
    """None is a gap."""
    fenced = False
    for number, line in enumerate(notes.expandtabs(4).split("\n")):
        if _FENCE.match(line):
            fenced, found = not fenced, []
        else:
            found = [Block("code", line.rstrip())] if fenced else list(_line_blocks(line.rstrip()))
        for block in found:
            yield number, block
        if not found:
            yield number, None


def blocks_of(notes: str) -> Iterator[tuple[int, Block]]:
    """Each with the number of its first line."""
    for kind, run in groupby(_lines(notes), lambda one: one[1] and one[1].kind):
        blocks = [(number, block) for number, block in run if block]
        if kind not in _RUNS_ON:
            yield from blocks
        elif text := "\n".join(block.text for _, block in blocks).strip("\n"):
            yield blocks[0][0], blocks[0][1]._replace(text=text)


def cells_of(table: Block) -> list[list[str]]:
    rows = (row for row in table.text.split("\n") if row.strip("|-: "))
    return [[cell.strip() for cell in _CELL.findall(row.replace("||", "| |"))] for row in rows]


@lru_cache(maxsize=4096)
def spans_of(text: str, style: str = "") -> tuple[Span, ...]:
    """A link to the web is only words, with its address."""
    spans, at = [], 0
    for found in _INLINE.finditer(text):
        spans.append(Span(text[at : found.start()], style=style))
        at = found.end()
        if found["code"]:
            spans.append(Span(found["code"].strip(), "button", target=found["code"].strip()))
        elif found["name"]:
            spans.append(Span(link_label(found), "link", style, found["name"].strip()))
        elif found["mark"]:
            spans += spans_of(found["inner"], style + _STYLES[found["mark"].replace("_", "*")])
        else:
            spans.append(Span(found["escaped"] or f"{found['words']} ({found['address']})", style=style))
    return tuple(span for span in (*spans, Span(text[at:], style=style)) if span.text)


class SourceStretch(NamedTuple):
    """A part of a line's source. A later one may lie within an earlier one."""

    start: int
    end: int
    # "mark", "tick", "bullet", "number", "quote", "heading 2", "link", "button" or a style.
    kind: str
    target: str = ""


def _inline_stretches(text: str, offset: int) -> Iterator[SourceStretch]:
    for found in _INLINE.finditer(text):
        start, end = found.start() + offset, found.end() + offset
        if found["code"]:
            inner, kind, mark = "code", "button", "tick"
        elif found["name"]:
            inner, kind, mark = "label" if found["label"] else "name", "link", "mark"
        elif found["mark"]:
            inner, kind, mark = "inner", _STYLES[found["mark"].replace("_", "*")], "mark"
        else:
            continue
        first, last = found.start(inner) + offset, found.end(inner) + offset
        yield SourceStretch(start, end, kind, (found["name"] or "").strip())
        yield from (SourceStretch(start, first, mark), SourceStretch(last, end, mark))
        if found["mark"]:
            yield from _inline_stretches(found["inner"], first)


@lru_cache(maxsize=512)
def stretches_of(line: str) -> tuple[SourceStretch, ...]:
    """For the editor, which shows the source."""
    found = _LINE.match(line)
    mark, stretches = found[0] if found else "", []
    indent = len(mark) - len(mark.lstrip())
    if found and found.lastgroup in ("heading", "quote"):
        kind = "quote" if found["quote"] else f"heading {mark.count('#')}"
        stretches = [SourceStretch(0, len(line), kind), SourceStretch(0, len(mark), "mark")]
    elif found and found["item"]:
        kind = "number" if mark[indent].isdigit() else "bullet"
        stretches = [SourceStretch(indent, mark.index(" ", indent), kind)]
    return (*stretches, *_inline_stretches(line[len(mark) :], len(mark)))
