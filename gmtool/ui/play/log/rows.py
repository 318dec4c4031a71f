"""One entry of the log, laid out for a width."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QTextCharFormat, QTextLayout, QTextOption

from gmtool.model.log import Entry
from gmtool.model.session import Session
from gmtool.rules.campaign.log_search import word_spans
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import SMALL, Card, chip_width
from gmtool.ui.widgets.painting import draw_icon
from gmtool.ui.widgets.text import qt_length, shortened
from gmtool.ui.widgets.times import evening_name, time_of

LINE, PADDING, TEXT_LEFT, MARK_WIDTH = 18, 2, 46, 22
MOST_LINES = 3
# More than three lines hold at any width, so that a huge entry is never laid out whole.
MOST_LETTERS = 900


def _formats(text: str, spans: Iterable[range], look: QTextCharFormat) -> list[QTextLayout.FormatRange]:
    formats = []
    for span in spans:
        one: Any = QTextLayout.FormatRange()
        one.start = qt_length(text[: span.start])
        one.length = qt_length(text[span.start : span.stop])
        one.format = look
        formats.append(one)
    return formats


def name_spans(session: Session, entry: Entry, text: str) -> list[range]:
    names = {creature.label for creature in map(session.find, entry.creatures) if creature}
    names |= {roll.side.name for roll in entry.check.rolls} if entry.check else set()
    spans = []
    for name in filter(None, names):
        for match in re.finditer(re.escape(name), text):
            start, end = match.span()
            if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
                spans.append(range(start, end))
    return spans


def _paragraph(
    session: Session, entry: Entry, text: str, words: Sequence[str], width: float, indent: float
) -> QTextLayout:
    bold, found = QTextCharFormat(), QTextCharFormat()
    bold.setFontWeight(theme.BOLD)
    found.setBackground(QColor(theme.colors().accent_fill))
    found.setForeground(QColor(theme.colors().on_accent))
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout = QTextLayout(text, theme.font())
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    layout.setFormats(
        _formats(text, name_spans(session, entry, text), bold)
        + _formats(text, word_spans(text, words), found)
    )
    layout.beginLayout()
    while layout.lineCount() < MOST_LINES and (line := layout.createLine()).isValid():
        left = 0 if line.lineNumber() else indent
        line.setLineWidth(width - left)
        line.setPosition(QPointF(left, line.lineNumber() * LINE + (LINE - line.height()) / 2))
    layout.endLayout()
    return layout


def _draw_paragraph(painter: QPainter, layout: QTextLayout, at: QPointF) -> None:
    painter.setPen(QColor(theme.colors().text))
    layout.draw(painter, at)


class LogRow(Card):
    """With `heading`, the name of the entry's evening stands above it."""

    def __init__(
        self, session: Session, entry: Entry, width: int, words: Sequence[str], heading: bool
    ) -> None:
        super().__init__(width)
        self.entry, self.heading = entry, heading
        colors, top = theme.colors(), (LINE + 6) * heading + PADDING
        if heading:
            self.text(
                QRectF(4, 5, width - 8, LINE), evening_name(entry), colors.accent, SMALL, theme.SEMIBOLD
            )
        self.text(QRectF(4, top, TEXT_LEFT - 4, LINE), time_of(entry), colors.muted, SMALL)
        indent = chip_width("secret", "plain") + 5 if entry.secret else 0
        if entry.secret:
            self.chip(QRectF(TEXT_LEFT, top + 0.5, indent - 5, LINE - 1), "secret", "plain")
        if entry.check or entry.kind == "journal":
            icon, ink = ("dices", colors.muted) if entry.check else ("book-open", colors.accent)
            self.draw(draw_icon, QRectF(width - MARK_WIDTH + 4, top + 2, 14, 14), icon, ink)

        text, room = shortened(entry.text, MOST_LETTERS), width - TEXT_LEFT - MARK_WIDTH
        self.summary = f"{time_of(entry)}{', secret' * entry.secret}: {text}"
        layout = _paragraph(session, entry, text, words, room, indent)
        last = layout.lineAt(layout.lineCount() - 1)
        shown = last.textStart() + last.textLength()
        self.whole = shown >= qt_length(text)
        if not self.whole:
            self.text(QRectF(width - MARK_WIDTH + 4, top + 2 * LINE, 18, LINE), "…", colors.text)
        self.draw(_draw_paragraph, layout, QPointF(TEXT_LEFT, top))
        self.height = top + layout.lineCount() * LINE + PADDING
        self.body = QRectF(0, top - PADDING, width, self.height - top + PADDING)
