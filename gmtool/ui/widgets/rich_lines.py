"""A few lines in colors, of a fixed height."""

from collections.abc import Sequence

from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QAccessible,
    QColor,
    QPainter,
    QPaintEvent,
    QPalette,
    QResizeEvent,
    QShowEvent,
    QTextDocument,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmtool.ui.widgets import theme
from gmtool.ui.widgets.screen_reader import give_role

LINE = 17


class RichLines(QWidget):
    """Shows the first of its wordings that fits whole. They are HTML.

    It is no label, which would have the whole window laid out again for each new text.
    """

    def __init__(self, lines: int) -> None:
        super().__init__()
        self.lines = 0
        self._wordings: Sequence[str] = [""]
        self._shown = ""
        self._document = QTextDocument(self)
        self._document.setDocumentMargin(0)
        self._document.setUndoRedoEnabled(False)
        self._document.setDefaultFont(theme.font())
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.set_lines(lines)

    def text(self) -> str:
        return self._shown

    def set_lines(self, lines: int) -> None:
        self.lines = lines
        self.setFixedHeight(lines * LINE)

    def show_first_of(self, wordings: Sequence[str]) -> None:
        if wordings != self._wordings:
            self._wordings = wordings
            self._fit()

    def _fit(self) -> None:
        for wording in self._wordings:
            self._shown = wording
            self._document.setHtml(wording)
            if len(self._wordings) == 1 or self._document.size().height() <= self.height():
                break
        self.setAccessibleName(self._document.toPlainText())
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        give_role(self, QAccessible.Role.StaticText)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._document.setTextWidth(self.width())
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        context, palette = QAbstractTextDocumentLayout.PaintContext(), QPalette()
        palette.setColor(QPalette.ColorRole.Text, QColor(theme.colors().muted))
        context.palette = palette  # type: ignore[attr-defined]
        with QPainter(self) as painter:
            self._document.documentLayout().draw(painter, context)
