"""Text that is kept as it is typed. Every key goes straight into the session."""

from PySide6.QtCore import QMimeData, QSignalBlocker
from PySide6.QtGui import QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from gmtool.ui.context import Context
from gmtool.ui.prepare.editor.boxes import LINE_GAP
from gmtool.ui.widgets.offered_images import local_files

TEXT_MARGIN = 14


class SourceEditor(QTextEdit):
    def __init__(self, context: Context, record_id: str, name: str, placeholder: str) -> None:
        super().__init__()
        self.context, self._record_id = context, record_id
        # The session's text, and what Qt made of its line ends.
        self._kept: str | None = None
        self._shown = ""
        self.setObjectName("pageText")
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(TEXT_MARGIN)
        self.textChanged.connect(self._keep)

    def source(self) -> str:
        """Qt's plain text would turn a no-break space into a space."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def _keep(self) -> None:
        # Qt reports new colors as a change too.
        if self._kept is not None and (text := self.source()) != self._shown:
            self._kept = self._shown = text
            self.context.controller.type_notes(self._record_id, text)

    def show_text(self, text: str) -> None:
        """As the session has it."""
        if text == self._kept:
            return
        at, scrolled, self._kept = self.textCursor().position(), self.verticalScrollBar().value(), None
        spacing = QTextBlockFormat()
        spacing.setLineHeight(LINE_GAP, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
        with QSignalBlocker(self):
            self.setPlainText(text)
            cursor = QTextCursor(self.document())
            cursor.select(QTextCursor.SelectionType.Document)
            cursor.mergeBlockFormat(spacing)
            self.document().clearUndoRedoStacks()
            cursor.setPosition(min(at, self.document().characterCount() - 1))
            self.setTextCursor(cursor)
        self.verticalScrollBar().setValue(scrolled)
        self._kept, self._shown = text, self.source()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """A dropped file is left to the page or the window."""
        return source.hasText() and not local_files(source)
