"""The links and embedded pictures of Markdown, in each of its spellings."""

import re
from bisect import bisect
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote

from gmtool.rules.engine.links import LINK, link_key

_ADDRESS = r"""(?:<[^<>\n]{1,999}>|(?:[^()\n]|\([^()\n]{0,99}\)){1,999})"""
_REFERENCE = re.compile(
    r"(?P<code>^[ \t]*(?P<fence>```|~~~)[^`\n]*$(?s:.*?)(?:^[ \t]*(?P=fence)|\Z)|`[^`\n]*`|\\[\[!])"
    rf"|(?P<embed>!?)(?:{LINK.pattern}"
    rf"|\[(?P<words>[^][\n]{{0,999}})](?:\((?P<address>{_ADDRESS})\)|\[(?P<defined>[^][\n]{{0,99}})]))",
    re.MULTILINE,
)
_DEFINITION = re.compile(r"^ {0,3}\[([^][\n]{1,99})]: +(\S.*)", re.MULTILINE)
_TITLE = re.compile(r""" ["'][^"']*["']$""")
_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//|www\.", re.IGNORECASE)


class Mention(NamedTuple):
    # A name or a path, perhaps with #heading.
    target: str
    label: str
    is_embedded: bool
    # It is written [label](target).
    is_address: bool = False

    @property
    def is_elsewhere(self) -> bool:
        return self.is_address and bool(_ELSEWHERE.match(self.target))

    def leading_to(self, target: str, label: str) -> "Mention":
        return Mention(target, label, self.is_embedded)


def relinked(text: str, change: Callable[[Mention], Mention | None]) -> str:
    """Each that is changed becomes a [[link]]. Code stays as it is."""
    definitions = {link_key(name): address for name, address in _DEFINITION.findall(text)}
    rows = [line.span() for line in re.finditer(r"^[ \t>]*\|.*", text, re.MULTILINE)]

    def written(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        if found["name"]:
            old = Mention(found["name"].strip(), (found["label"] or "").strip(), bool(found["embed"]))
        elif address := found["address"] or definitions.get(link_key(found["defined"] or found["words"])):
            target = unquote(_TITLE.sub("", address.strip()).strip("<> "))
            old = Mention(target, found["words"].strip(), bool(found["embed"]), True)
        else:
            return found[0]
        if (new := change(old)) is None or new == old:
            return found[0]
        row = bisect(rows, (found.start(), 0))
        bar = "\\|" if row and found.start() < rows[row - 1][1] else "|"
        inside = link_key(new.label) == link_key(new.target) and new.label
        inside = inside or bar.join(filter(None, (new.target, new.label)))
        return f"{'!' * new.is_embedded}[[{inside}]]"

    return _REFERENCE.sub(written, text) if "[" in text else text


def mentions_in(text: str) -> list[Mention]:
    found: list[Mention] = []
    relinked(text, found.append)
    return found
