"""What is drawn behind the text of notes: read-aloud boxes, buttons and bullets."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTextBlock

from gmtool.rules.campaign.markdown import stretches_of
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.painting import draw_box
from gmtool.ui.widgets.text import qt_length

LINE_GAP = 7


def _rects(block: QTextBlock, start: int, end: int) -> Iterator[QRectF]:
    """One for each line that this stretch of the paragraph runs through."""
    layout = block.layout()
    for line in map(layout.lineAt, range(layout.lineCount())):
        first, last = max(start, line.textStart()), min(end, line.textStart() + line.textLength())
        if first < last:
            left, right = sorted(line.cursorToX(at)[0] for at in (first, last))  # type: ignore[index]
            yield QRectF(left, line.y(), right - left, line.height()).translated(layout.position())


def _is_quote(block: QTextBlock) -> bool:
    return any(one.kind == "quote" for one in stretches_of(block.text()))


def draw_behind(painter: QPainter, block: QTextBlock, width: int, is_typed: bool) -> None:
    colors, text, layout = theme.colors(), block.text(), block.layout()
    if _is_quote(block):
        whole = layout.boundingRect().translated(layout.position())
        box = QRectF(0, whole.top() - 5, width, whole.height() + 10)
        draw_box(
            painter, box, colors.card, 0 if _is_quote(block.previous()) or _is_quote(block.next()) else 5
        )
        draw_box(painter, QRectF(0, box.top(), 3, box.height()), colors.accent_fill, 0)
    for one in stretches_of(text):
        rects = _rects(block, qt_length(text[: one.start]), qt_length(text[: one.end]))
        if one.kind == "button":
            for rect in rects:
                draw_box(painter, rect.adjusted(0, -1, 0, 1), colors.warning_fill, 5)
        elif one.kind == "bullet" and not is_typed:
            for rect in rects:
                draw_box(painter, QRectF(rect.left() + 1, rect.center().y() - 2, 5, 5), colors.muted, 2.5)
