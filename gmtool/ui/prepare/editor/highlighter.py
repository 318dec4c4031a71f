"""Makes the source of notes read like a page. Its marks show only in the paragraph that is being typed."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QSyntaxHighlighter, QTextCharFormat, QTextDocument, QTextFormat

from gmtool.rules.campaign.markdown import stretches_of
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.colors import Colors
from gmtool.ui.widgets.text import qt_length

_HEADING_SIZES = {"heading 1": 20, "heading 2": 17}


@lru_cache(maxsize=256)
def _look(kind: str, is_typed: bool, colors: Colors) -> QTextCharFormat:
    look = QTextCharFormat()
    ink = {"link": colors.info, "missing": colors.muted, "button": colors.warning, "number": colors.muted}
    if kind in ink:
        look.setForeground(QColor(ink[kind]))
    if kind == "missing":
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
    if kind in ("mark", "tick", "bullet"):
        look.setForeground(QColor(colors.faint) if is_typed else QColor(Qt.GlobalColor.transparent))
    if kind == "mark" and not is_typed:
        look.setProperty(QTextFormat.Property.FontPixelSize, 1)
        look.setFontLetterSpacing(1)
    if kind in _HEADING_SIZES:
        look.setProperty(QTextFormat.Property.FontPixelSize, _HEADING_SIZES[kind])
    if kind in ("b", "bi") or kind.startswith("heading"):
        look.setFontWeight(QFont.Weight.Bold)
    if kind in ("i", "bi"):
        look.setFontItalic(True)
    if kind == "s":
        look.setFontStrikeOut(True)
    return look


class NotesHighlighter(QSyntaxHighlighter):
    def __init__(
        self, document: QTextDocument, is_typed: Callable[[int], bool], leads: Callable[[str], object]
    ):
        """`is_typed` is asked about a paragraph's number, and `leads` about the name in a link."""
        super().__init__(document)
        self._is_typed, self._leads = is_typed, leads

    def highlightBlock(self, text: str) -> None:
        is_typed = self._is_typed(self.currentBlock().blockNumber())
        for one in stretches_of(text):
            kind = "missing" if one.kind == "link" and not self._leads(one.target) else one.kind
            start, end = qt_length(text[: one.start]), qt_length(text[: one.end])
            look = self.format(start)
            look.merge(_look(kind, is_typed, theme.colors()))
            self.setFormat(start, end - start, look)
