"""The bits of rich text that every printout is set from."""

from collections.abc import Iterable
from html import escape


def cell(html: str = "", extra: str = "", line: bool = True) -> str:
    return f"<td {'class=line' * line} {extra}>{html}</td>"


def table(rows: Iterable[str], padding: int = 4, spacing: int = 0) -> str:
    style = "" if spacing else 'style="border-collapse: collapse"'
    body = "".join(f"<tr>{cells}</tr>" for cells in rows)
    return f'<table width="100%" cellpadding="{padding}" cellspacing="{spacing}" {style}>{body}</table>'


def muted(text: str, size: int = 10) -> str:
    return f'<span class=muted style="font-size: {size}px">{escape(text)}</span>'


def as_lines(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def _caption(text: str) -> str:
    return f"<span class=heading>{escape(text.upper())}</span>"


def heading(text: str) -> str:
    return f'<p style="margin-top: 16px; margin-bottom: 2px">{_caption(text)}</p>'


def page_title(title: str, subtitle: str) -> str:
    return f"<p class=title>{escape(title)}</p><p>{muted(subtitle, 13)}</p>"
