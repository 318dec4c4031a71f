"""Rewrites the notices of other people's work inside Qt, from the documentation of the Qt that ships.

usage: python packaging/qt_notices.py FOLDER_WITH_QT_DOCS
"""

import html
import re
import sys
import textwrap
from pathlib import Path

from dev import ROOT

NOTICES = ROOT / "resources" / "licenses" / "Qt, parts by others.txt"
MODULES = ("qtcore", "qtdbus", "qtgui", "qtsvg", "qttestlib")
# For Android, or only for building and testing Qt.
NOT_SHIPPED = re.compile("android|extra-cmake-modules|kwin|catch2|dejayvu")
INTRODUCTION = """\
Qt contains this work by others. Not every part is in every system's package.
A licence that several parts share is given once, with the first of them."""


def plain(markup: str) -> str:
    return textwrap.dedent(html.unescape(re.sub("<[^>]+>", "", markup))).strip()


def notices(docs: Path) -> str:
    first_with: dict[str, str] = {}
    parts = [INTRODUCTION]
    for page in sorted(docs.rglob("*-attribution-*.html"), key=lambda page: page.name):
        if not page.name.startswith(MODULES) or NOT_SHIPPED.search(page.name):
            continue
        markup = page.read_text(encoding="utf-8")
        title = plain(re.findall("<title>([^|]*)", markup)[0]).partition(", version")[0]
        parts.append(f"\n{title}\n{'-' * len(title)}")
        for quoted, licence in re.findall(
            r'(?s)<pre.*?>(.*?)</pre>|<p>(<a href="https://spdx.*?)</p>', markup
        ):
            text = plain(quoted or licence)
            first = first_with.setdefault(" ".join(text.split()), title) if len(text) > 500 else title
            parts.append(text if first == title else f"Its text is under {first}.")
    return "".join(f"{line.rstrip()}\n" for line in "\n\n".join(parts).splitlines())


if __name__ == "__main__":
    NOTICES.write_text(notices(Path(sys.argv[1])), encoding="utf-8")
