"""Draws the blocks of a page as cards, whose spots are its links and buttons."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QTextCharFormat, QTextLayout, QTextOption

from gmtool.model.pictures import Picture
from gmtool.rules.campaign.markdown import Block, Span, cells_of, spans_of
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import Card
from gmtool.ui.widgets.painting import RIGHT, draw_box, set_ink, text_width
from gmtool.ui.widgets.pictures import PORTRAIT_SIDE, picture
from gmtool.ui.widgets.text import qt_length

_EDGE, _INDENT, _TALLEST_PICTURE = 3, 20, 260
_HEADING_GROWTH = {1: 5, 2: 3, 3: 1}


class BlockRow(NamedTuple):
    block: Block
    # Links that lead nowhere, and buttons that cannot be played just now.
    idle: frozenset[Span] = frozenset()
    # Whether a read-aloud text is on the table screen.
    showing: bool = False
    content: Picture | None = None


@cache
def _format(style: str, color: str) -> QTextCharFormat:
    made = QTextCharFormat()
    made.setForeground(QColor(color))
    made.setFontItalic("i" in style)
    made.setFontStrikeOut("s" in style)
    if "b" in style:
        made.setFontWeight(theme.BOLD)
    return made


def _draw_layout(painter: QPainter, layout: QTextLayout) -> None:
    set_ink(painter, "", theme.colors().text)
    layout.draw(painter, QPointF())


def _draw_picture(painter: QPainter, rect: QRectF, content: Picture) -> None:
    if image := picture(content, PORTRAIT_SIDE):
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(rect, image)


class BlockCard:
    def __init__(
        self,
        card: Card,
        row: BlockRow,
        size: int,
        press: Callable[[Span], object],
        show: Callable[[], object],
    ) -> None:
        self._card, self._row, self._size, self._press, self._show = card, row, size, press, show
        self._pitch = round(size * 1.6)

    def build(self) -> None:
        card, block, colors = self._card, self._row.block, theme.colors()
        card.fill, card.summary = "", "".join(span.text for span in spans_of(block.text))
        right = card.width - _EDGE
        match block.kind:
            case "heading":
                self._size += _HEADING_GROWTH.get(block.depth, 0)
                self._pitch = round(self._size * 1.4)
                card.summary = f"Heading: {card.summary}"
                card.height = self._write(spans_of(block.text, "b"), _EDGE, right, 5)
            case "item":
                left = _EDGE + _INDENT * block.depth + max(_INDENT, text_width(block.label, self._size) + 6)
                label = QRectF(0, 0, left - 6, self._pitch)
                card.text(label, block.label, colors.muted, self._size, theme.REGULAR, RIGHT)
                card.height = self._write(spans_of(block.text), left, right, 0)
            case "quote":
                self._quote()
            case "table":
                self._table()
            case "code":
                card.fill, card.summary = colors.card, block.text
                card.height = self._write([Span(block.text)], 10, right - 7, 5) + 5
            case "rule":
                card.height, card.selectable = 9, False
                card.draw(draw_box, QRectF(_EDGE, 4, right - _EDGE, 1), colors.line, 0)
            case "picture":
                self._picture()
            case "text":
                card.height = self._write(spans_of(block.text), _EDGE, right, 1) + 1

    def _quote(self) -> None:
        card, colors, showing = self._card, theme.colors(), self._row.showing
        card.fill, card.summary = colors.card, f"Read aloud: {card.summary}"
        button = QRectF(card.width - 31, 5, 26, 24)
        if showing:
            card.draw(draw_box, button, colors.accent_fill, 5)
        name = "Put the text away" if showing else "Show this text on the table screen"
        card.icon(button, "monitor", name, self._show, color=colors.on_accent * showing)
        card.height = self._write(spans_of(self._row.block.text), 14, button.left() - 3, 7) + 7
        card.draw(draw_box, QRectF(0, 0, 3, card.height), colors.accent_fill, 1.5)

    def _table(self) -> None:
        card, rows = self._card, cells_of(self._row.block)
        # Short columns get what they need, and long ones share the rest.
        wanted = [
            max(text_width(row[at], self._size, theme.BOLD) + 16 for row in rows if at < len(row))
            for at in range(max(map(len, rows), default=0))
        ]
        widths, room = list(wanted), card.width - _EDGE
        for done, at in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
            widths[at] = min(wanted[at], room / (len(wanted) - done))
            room -= widths[at]
        for number, row in enumerate(rows):
            top, left = card.height + 2, float(_EDGE)
            for cell, width in zip(row, widths, strict=False):
                bottom = self._write(spans_of(cell, "b" * (not number)), left, left + width - 6, top)
                card.height, left = max(card.height, bottom + 3), left + width
            card.draw(draw_box, QRectF(_EDGE, card.height - 1, sum(widths), 1), theme.colors().control, 0)

    def _picture(self) -> None:
        card, block, content = self._card, self._row.block, self._row.content
        card.summary = f"Picture: {block.label or block.text}"
        if (image := picture(content, PORTRAIT_SIDE)) is None:
            card.summary, card.height = f"{card.summary} (not in this campaign)", self._pitch
            card.text(QRectF(_EDGE, 0, card.width - _EDGE, card.height), card.summary, theme.colors().muted)
            return
        room = QSizeF(card.width - 2 * _EDGE, _TALLEST_PICTURE).boundedTo(QSizeF(image.size()))
        size = QSizeF(image.size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        card.draw(_draw_picture, QRectF(QPointF(_EDGE, 2), size), content)
        card.height = size.height() + 4

    def _ink(self, span: Span) -> str:
        colors = theme.colors()
        if span in self._row.idle:
            return colors.muted
        return {"text": colors.text, "link": colors.info, "button": colors.warning}[span.kind]

    def _write(self, spans: Sequence[Span], left: float, right: float, top: float) -> float:
        """Returns where the text ends below."""
        # A button is padded, and stays on one line where it fits.
        texts = [
            f"\u202f {one.text} \u202f".replace(" ", "\xa0") if one.kind == "button" else one.text
            for one in spans
        ]
        layout = QTextLayout("".join(texts).replace("\n", "\u2028"), theme.font(self._size))
        option, ranges, at = QTextOption(), [], 0
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        places = []
        for span, text in zip(spans, texts, strict=True):
            start, at = at, at + qt_length(text)
            if span.kind != "text" or span.style:
                one = QTextLayout.FormatRange()
                one.start, one.length = start, at - start  # type: ignore[attr-defined]
                one.format = _format(span.style, self._ink(span))  # type: ignore[attr-defined]
                ranges.append(one)
            if span.kind != "text":
                places.append((span, start, at))
        layout.setFormats(ranges)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(max(1.0, right - left))
            line.setPosition(QPointF(left, top + (self._pitch - line.height()) / 2))
            top += self._pitch
        layout.endLayout()
        for place in places:
            self._add_spots(layout, *place)
        self._card.draw(_draw_layout, layout)
        return top

    def _add_spots(self, layout: QTextLayout, span: Span, start: int, end: int) -> None:
        """One for each line that it is on."""
        colors = theme.colors()
        first, last = (layout.lineForTextPosition(at).lineNumber() for at in (start, end - 1))
        for line in map(layout.lineAt, range(first, last + 1)):
            begin = max(start, line.textStart())
            runs = line.glyphRuns(begin, min(end, line.textStart() + line.textLength()) - begin)
            left = min((run.boundingRect().left() for run in runs), default=0)
            right = max((run.boundingRect().right() for run in runs), default=0)
            rect = QRectF(left - 2, line.rect().center().y() - self._pitch / 2, right - left + 4, self._pitch)
            if span.kind == "button":
                fill = colors.control if span in self._row.idle else colors.warning_fill
                self._card.draw(draw_box, rect.adjusted(2, 1, -2, -1), fill, 5)
            name = f"{'Play' if span.kind == 'button' else 'Open'} {span.target}"
            self._card.spot(rect, name, partial(self._press, span))
