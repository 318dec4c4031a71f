"""What is there to be looked at: the backdrop, the scene's title and handouts."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QImage,
    QLinearGradient,
    QPainter,
    QPalette,
    QPixmap,
    QRadialGradient,
    QTextDocument,
    QTextOption,
)

from gmtool.table.view import HandoutView
from gmtool.ui.table_screen.tiles import (
    FAINT,
    GAP,
    TextRun,
    Tile,
    TilePainter,
    draw_line,
    draw_plate,
    line,
    width_of,
)
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.colors import DARK
from gmtool.ui.widgets.painting import CENTER, RIGHT, draw_box
from gmtool.ui.widgets.pictures import picture

_PAPER, _PAPER_EDGE, _PAPER_INK = "#e4d9bf", "#a8946a", "#251f16"
# How dark a backdrop gets from top to bottom: the header's words lie straight on it.
_SHADE = ((0.0, 235), (0.12, 210), (0.22, 110), (0.38, 40), (0.7, 40), (1.0, 190))


def background(size: QSize, backdrop: QImage | None) -> QPixmap:
    pixmap, whole = QPixmap(size), QRect(0, 0, size.width(), size.height())
    pixmap.fill(QColor(DARK.window))
    with QPainter(pixmap) as painter:
        if backdrop is None:
            glow = QRadialGradient(QPointF(whole.center()), max(size.width(), size.height()) * 0.62)
            glow.setStops([(0.0, QColor("#263048")), (1.0, QColor("#0c0e13"))])
            painter.fillRect(whole, glow)
            return pixmap
        part = QRect(whole.topLeft(), size.scaled(backdrop.size(), Qt.AspectRatioMode.KeepAspectRatio))
        part.moveCenter(backdrop.rect().center())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(whole, backdrop, part)
        shade = QLinearGradient(0, 0, 0, size.height())
        shade.setStops([(at, QColor(10, 12, 17, alpha)) for at, alpha in _SHADE])
        painter.fillRect(whole, shade)
    return pixmap


@lru_cache(maxsize=4)
def _typeset(
    text: str, width: float, height: float, largest: int, weight: int, whole: bool = True
) -> QTextDocument:
    """Plain text at the largest size that fits. A few lines are centered, and a page is not."""
    document = QTextDocument()
    option = QTextOption(
        Qt.AlignmentFlag.AlignHCenter if whole and len(text) < 320 else Qt.AlignmentFlag.AlignLeft
    )
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    document.setDefaultTextOption(option)
    document.setDocumentMargin(0)
    document.setTextWidth(width)
    # No larger size could hold this many letters, so a long text is laid out only a few times.
    size = max(8, min(largest, int((width * height / max(1, len(text)) / 0.5) ** 0.5)))
    document.setDefaultFont(theme.font(size, weight))
    document.setPlainText(text)
    while size > 8 and document.size().height() > height:
        size = int(size * 0.92)
        document.setDefaultFont(theme.font(size, weight))
    return document


def _draw_document(ink: TilePainter, rect: QRectF, document: QTextDocument, color: str) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Text, QColor(color))
    context.palette = palette  # type: ignore[attr-defined]
    ink.painter.save()
    ink.painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    ink.painter.translate(rect.topLeft())
    document.documentLayout().draw(ink.painter, context)
    ink.painter.restore()


def title_tiles(title: str, time: str, area: QRectF, over_backdrop: bool) -> list[Tile]:
    """In the middle, or low enough to leave a backdrop in view."""
    if not title and not time:
        return []
    if not title and not over_backdrop:
        title, time = time, ""
    largest = 64 if over_backdrop else 104
    width = min(area.width() - 120, max(width_of(title, largest, theme.BOLD), width_of(time, 34)) + 20)
    document = _typeset(title, width, min(area.height() - 170, largest * 2.6), largest, theme.BOLD)
    words = document.size().height() if title else 0
    plate = QRectF(0, 0, width + 100, words + 48 + 54 * bool(time))
    plate.moveCenter(area.center())
    if over_backdrop:
        plate.moveBottom(area.bottom())
    heading = QRectF(plate.x() + 50, plate.y() + 24, width, words)
    return [
        *[Tile(plate, draw_plate)] * over_backdrop,
        Tile(heading, _draw_document, (document, DARK.text)),
        line(QRectF(heading.x(), heading.bottom() + 6, width, 48), [TextRun(time, DARK.accent)], 34, CENTER),
    ]


def _draw_picture(ink: TilePainter, rect: QRectF, image: str) -> None:
    decoded = picture(ink.images.get(image), ink.detail)
    if decoded is None:
        frame = QRectF(0, 0, 560, 360)
        frame.moveCenter(rect.center())
        draw_plate(ink, frame)
        draw_line(ink, frame, [TextRun("◇ ◆ ◇", FAINT)], 64, CENTER)
        return
    place = QRectF(QPointF(), QSizeF(decoded.size()).scaled(rect.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(rect.center())
    ink.painter.drawImage(place, decoded)


def _draw_paper(ink: TilePainter, rect: QRectF) -> None:
    draw_box(ink.painter, rect, _PAPER, 14)
    draw_box(ink.painter, rect.adjusted(18, 18, -18, -18), "", 6, _PAPER_EDGE, 2)


def handout_tiles(handout: HandoutView, whole: QRectF) -> list[Tile]:
    (text, number, pages), tiles = handout.page or (handout.text.strip(), 1, 1), []
    page = whole.adjusted(120, 40, -120, -40)
    if handout.image:
        frame = whole.adjusted(GAP, GAP, -whole.width() * 0.42, -GAP) if text else whole
        tiles.append(Tile(frame, _draw_picture, (handout.image,)))
        page = whole.adjusted(frame.right() + GAP, 40, -40, -40)
    if text:
        # The pages of one text look alike.
        largest = 72 if pages == 1 else 46
        document = _typeset(text, page.width() - 140, page.height() - 120, largest, theme.REGULAR, pages == 1)
        words = QRectF(0, 0, page.width() - 140, min(page.height() - 120, document.size().height()))
        words.moveCenter(page.center())
        tiles.append(Tile(words.adjusted(-70, -60, 70, 60), _draw_paper))
        tiles.append(Tile(words, _draw_document, (document, _PAPER_INK)))
        if pages > 1:
            foot = QRectF(words.x(), words.bottom() + 4, words.width(), 34)
            tiles.append(line(foot, [TextRun(f"{number} of {pages}", _PAPER_INK)], 26, RIGHT))
    return tiles
