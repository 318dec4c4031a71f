"""An evening's recap, on paper."""

import re
from html import escape

from gmtool.rules.campaign.markdown import Span
from gmtool.storage.exporting.recap import Recap, RecapLine
from gmtool.ui.shell.files.markup import cell, heading, muted, page_title, table
from gmtool.ui.shell.files.pdf import ACCENT, RULE, TAB, Part, pdf

_LINES_PER_PART = 2000


def _emphasized(span: Span, names: re.Pattern[str]) -> str:
    pieces = enumerate(names.split(span.text))
    text = "".join(f"<b>{escape(piece)}</b>" if at % 2 else escape(piece) for at, piece in pieces)
    for tag in span.style:
        text = f"<{tag}>{text}</{tag}>"
    return text


def _recap_line(line: RecapLine, names: re.Pattern[str]) -> str:
    text = "".join(_emphasized(span, names) for span in line.spans or [Span(line.text)]).strip()
    if line.style == "scene":
        return (
            f'<p style="font-size: 17px; font-weight: 700; margin-top: 18px; margin-bottom: 4px">{text}</p>'
        )
    if line.style == "paragraph":
        return f'<p style="font-size: 14px; margin-top: 10px; white-space: pre-wrap">{text}</p>'
    if not line.time:
        return f'<ul style="font-size: 14px; margin-top: 4px; margin-bottom: 0"><li>{text}</li></ul>'
    if line.style == "turning point":
        text = f'<b style="color: {ACCENT}">{text}</b>'
    if line.secret:
        text = f'<span style="background: {RULE}; font-size: 10px">&nbsp;secret&nbsp;</span> {text}'
    above = 10 if line.style == "turning point" else 3
    style = f"margin-top: {above}px; margin-left: {TAB}px; text-indent: -{TAB}px; white-space: pre-wrap"
    return f'<p style="{style}">{muted(line.time)}\t{text}</p>'


def recap_pdf(recap: Recap) -> bytes:
    top = page_title(recap.title, recap.subtitle)
    if recap.tally:
        rows = (
            cell(f"<b>{escape(name)}</b>" if at else muted(name))
            + "".join(cell(one if at else muted(one), 'align=right width="14%"') for one in numbers)
            for at, (name, *numbers) in enumerate(recap.tally)
        )
        top += heading("The dice") + table(rows)
    longest_first = sorted(recap.names, key=len, reverse=True)
    names = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)")
    lines = [_recap_line(line, names) for line in recap.lines] or ["<p>Nothing to tell.</p>"]
    lines[0] = top + heading("The evening") + lines[0]
    # Laying out one part holds up the window, so a very long evening is set in several.
    parts = (Part("".join(lines[at : at + _LINES_PER_PART])) for at in range(0, len(lines), _LINES_PER_PART))
    return pdf(f"{recap.title} · {recap.subtitle}", parts)
