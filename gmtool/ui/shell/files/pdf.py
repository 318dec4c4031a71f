"""Pages of rich text as a PDF. Safe to use off the UI thread."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import (
    QBuffer,
    QIODevice,
    QLocale,
    QMarginsF,
    QRectF,
    QRegularExpression,
    QSizeF,
    Qt,
    QUrl,
)
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)

INK, MUTED, RULE, TINT, ACCENT = "#1e2127", "#666c77", "#d5d1c7", "#f5f2eb", "#855400"
PICTURE = "picture"
TAB = 44
_MARGIN_MM = 14
_FOOTER = 26
_LARGEST_SCALE = 1.14
# From Hebrew and Arabic to the scripts of South-East Asia.
_NEEDS_SHAPING = QRegularExpression(r"[\x{0590}-\x{1cff}]+")
_STYLE = f"""
body, td, p {{ color: {INK}; }}
p {{ margin: 0; }}
.title {{ font-size: 30px; font-weight: 700; }}
.muted {{ color: {MUTED}; }}
.heading {{ color: {ACCENT}; font-size: 10px; font-weight: 700; letter-spacing: 1px; }}
.line {{ border-bottom: 1px solid {RULE}; }}
"""


class Part(NamedTuple):
    """Starts a page. With `one_page`, it shrinks until it fits that page."""

    html: str
    one_page: bool = False
    picture: QImage | None = None


def _font(size: int) -> QFont:
    font = QFont("Inter")
    font.setPixelSize(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def _fill(document: QTextDocument, html: str) -> None:
    """Only scripts that need it are shaped: the variant forms of signs like < are lost to searching."""
    font, shaped = _font(12), QTextCharFormat()
    font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
    shaped.setFontStyleStrategy(QFont.StyleStrategy.PreferQuality)
    document.setDefaultFont(font)
    document.setHtml(f"<body>{html}</body>")
    run = QTextCursor(document)
    while not (run := document.find(_NEEDS_SHAPING, run)).isNull():
        run.mergeCharFormat(shaped)


def _pages(part: Part, room: QSizeF) -> Iterator[tuple[QTextDocument, QRectF]]:
    """The document, and the piece of it for each page."""
    document = QTextDocument()
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    options = document.defaultTextOption()
    options.setTabStopDistance(TAB)
    document.setDefaultTextOption(options)
    document.setDefaultStyleSheet(_STYLE)
    if part.picture:
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(PICTURE), part.picture)
    _fill(document, part.html)
    if part.one_page:
        room = room * (1 / _LARGEST_SCALE)
        document.setTextWidth(room.width())
        while (excess := document.size().height() / room.height()) > 1:
            room = room * max(1.04, excess**0.5)
            document.setTextWidth(room.width())
        yield document, QRectF(0, 0, room.width(), room.height())
    else:
        document.setTextWidth(room.width())
        for top, bottom in pairwise(_breaks(document, room.height())):
            yield document, QRectF(0, top, room.width(), bottom - top - 1)


def _breaks(document: QTextDocument, height: float) -> list[float]:
    """Between paragraphs. Qt's own page breaks leave an unseen copy of a line on the page before."""
    end, breaks, block = document.size().height(), [0.0], document.begin()
    while block.isValid():
        area = document.documentLayout().blockBoundingRect(block)
        while area.bottom() > breaks[-1] + height:
            breaks.append(area.top() if area.top() > breaks[-1] else breaks[-1] + height)
        block = block.next()
    return [*breaks, end + 1]


def pdf(title: str, parts: Iterable[Part], landscape: bool = False) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("gmtool")
    writer.setResolution(96)
    letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    paper = QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    turn = QPageLayout.Orientation.Landscape if landscape else QPageLayout.Orientation.Portrait
    writer.setPageLayout(QPageLayout(paper, turn, QMarginsF(*[_MARGIN_MM] * 4), QPageLayout.Unit.Millimeter))
    room = QSizeF(writer.width(), writer.height() - _FOOTER)
    footer = QRectF(0, room.height(), room.width(), _FOOTER)
    with QPainter(writer) as painter:
        pages = (page for part in parts for page in _pages(part, room))
        for number, (document, piece) in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
            painter.save()
            painter.scale(room.width() / piece.width(), room.width() / piece.width())
            painter.translate(-piece.topLeft())
            document.drawContents(painter, piece)
            painter.restore()
            painter.setFont(_font(9))
            painter.setPen(QColor(MUTED))
            name = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, writer.width() - 60)
            painter.drawText(footer, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignLeft, name)
            painter.drawText(footer, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight, str(number))
    return _with_information(bytes(buffer.data().data()), title)


def _with_information(content: bytes, title: str) -> bytes:
    """Qt 6.8.0 leaves the document's information unclosed, so ours takes its place, with every Qt.

    It is found through the file's own index, whatever Qt wrote in it. A file with no such index is an error.
    """
    index_at = int(content.rpartition(b"startxref")[2].split()[0])
    index, trailer = content[index_at:].rpartition(b"startxref")[0].split(b"trailer")
    (number,) = re.findall(rb"/Info\s+(\d+)", trailer)
    # Where each object starts, from number 0.
    starts = [int(start) for start in re.findall(rb"(\d{10}) \d{5} [fn]", index)]
    start = starts[int(number)]
    end = min(one for one in (*starts, index_at) if one > start)
    hexadecimal = f"\ufeff{title}".encode("utf-16-be").hex().encode()
    # Blanks keep every other object where the index has it.
    body = content[:start] + b" " * (end - start) + content[end:index_at]
    body += b"%b 0 obj\n<< /Title <%b> /Creator (gmtool) >>\nendobj\n" % (number, hexadecimal)
    index = index.replace(b"%010d" % start, b"%010d" % index_at)
    return b"%b%btrailer%bstartxref\n%d\n%%%%EOF\n" % (body, index, trailer, len(body))
