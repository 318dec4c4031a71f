"""The editor of Markdown notes, with [[links]] and `buttons` that complete as they are typed."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPaintEvent,
    QTextCursor,
)

from gmtool.phrases.vocabulary import Vocabulary
from gmtool.rules.campaign.markdown import stretches_of
from gmtool.rules.engine.links import Links, can_be_linked, link_targets
from gmtool.ui.context import Context
from gmtool.ui.prepare.editor.boxes import draw_behind
from gmtool.ui.prepare.editor.button_lines import button_offers, is_button
from gmtool.ui.prepare.editor.highlighter import NotesHighlighter
from gmtool.ui.prepare.editor.marking import mark_lines, new_line, text_before, wrap
from gmtool.ui.prepare.editor.source import SourceEditor
from gmtool.ui.prepare.name_list import NameList, OfferedName, best_names
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.controls import ENTER_KEYS, column, framed
from gmtool.ui.widgets.painting import smooth_painter
from gmtool.ui.widgets.text import qt_length

_OPEN_LINK = re.compile(r"\[\[([^][|]{0,200})$")
_OPEN_BUTTON = re.compile(r"(?:[^`]*`[^`]+`)*[^`]*`([^`]{0,200})")
_CONTROL = Qt.KeyboardModifier.ControlModifier
_HINT = "Notes for you alone, saved as you type. Type [[ for a link, or ` for a button."


class EditorTool(NamedTuple):
    name: str
    keys: str
    hint: str
    act: Callable[[QTextCursor], object]


TOOLS = (
    EditorTool("Bold", "Ctrl+B", "**Bold**", partial(wrap, opening="**", closing="**")),
    EditorTool("Italic", "Ctrl+I", "*Italic*", partial(wrap, opening="*", closing="*")),
    EditorTool("Heading", "", "Start a line with ##", partial(mark_lines, mark="## ")),
    EditorTool("List", "", "Start a line with -", partial(mark_lines, mark="- ")),
    EditorTool("Read aloud", "", "Start a line with >", partial(mark_lines, mark="> ")),
    EditorTool("Link", "", "Type [[ and a name", partial(wrap, opening="[[", closing="]]")),
    EditorTool(
        "Button", "", "Put a line or dice in backticks: `2d6`", partial(wrap, opening="`", closing="`")
    ),
)


class NotesEditor(SourceEditor):
    # The name in a link that the GM wants to follow.
    link_wanted = Signal(str)

    def __init__(self, context: Context, record_id: str, name: str = "Notes", hint: str = _HINT) -> None:
        super().__init__(context, record_id, name, hint)
        self._links: Links | None = None
        self._names: list[OfferedName] | None = None
        self._words: Vocabulary | None = None
        self._leading: dict[str, bool] = {}
        # The paragraph that shows its marks.
        self._typed = -1
        self._is_pressed = False
        self._highlighter = NotesHighlighter(self.document(), self._is_typed, self._leads)
        self.completions = NameList(self._complete)
        self._popup = framed(column(self.completions), "suggestions")
        self._popup.setParent(self)
        self._popup.hide()
        self.cursorPositionChanged.connect(self._follow_cursor)
        theme.current.changed.connect(self._highlighter.rehighlight)

    def _is_typed(self, number: int) -> bool:
        return number == self._typed

    def _leads(self, name: str) -> bool:
        self._links = self._links or Links(self.context.session)
        self._leading[name] = self._links.target(name) is not None
        return self._leading[name]

    def show_text(self, text: str) -> None:
        self._links = self._names = self._words = None
        super().show_text(text)
        if any(leads != self._leads(name) for name, leads in list(self._leading.items())):
            self._highlighter.rehighlight()

    def use(self, tool: EditorTool) -> None:
        self.setFocus()
        tool.act(cursor := self.textCursor())
        self.setTextCursor(cursor)
        self._offer_names()

    def go_to_line(self, number: int) -> None:
        self.setTextCursor(QTextCursor(self.document().findBlockByNumber(number)))

    def _follow_cursor(self) -> None:
        self._popup.hide()
        # Text that moved under a pressed button would be selected.
        if not self._is_pressed:
            self._show_marks(self.textCursor().blockNumber() if self.hasFocus() else -1)

    def _show_marks(self, number: int) -> None:
        if number != self._typed:
            changed, self._typed = (self._typed, number), number
            for block in map(self.document().findBlockByNumber, changed):
                if block.isValid():
                    self._highlighter.rehighlightBlock(block)

    def _vocabulary(self) -> Vocabulary:
        self._words = self._words or Vocabulary(self.context.session)
        return self._words

    def _offers(self) -> list[OfferedName]:
        before = text_before(self.textCursor())
        if button := _OPEN_BUTTON.fullmatch(before):
            return button_offers(button[1], self._vocabulary())
        found = _OPEN_LINK.search(before) if before.count("`") % 2 == 0 else None
        if found and self._names is None:
            targets = (one for one in link_targets(self.context.session) if can_be_linked(one.record.name))
            self._names = [OfferedName(one.record.name, one.kind) for one in targets]
        return best_names(self._names or (), found[1]) if found else []

    def _offer_names(self) -> None:
        self.completions.offer(self._offers())
        if self.completions.names:
            self._popup.resize(size := self._popup.sizeHint())
            at = self.cursorRect()
            below = at.bottom() + 4 + size.height() <= self.height()
            left = max(0, min(at.left() - 40, self.width() - size.width()))
            self._popup.move(left, at.bottom() + 4 if below else max(0, at.top() - 4 - size.height()))
        self._popup.setVisible(bool(self.completions.names))

    def _complete(self, picked: OfferedName) -> None:
        self._complete_button(picked.id) if picked.id else self._complete_link(picked)

    def _complete_button(self, line: str) -> None:
        """The cursor stays inside, as more words may follow."""
        cursor = self.textCursor()
        before = text_before(cursor)
        is_closed = "`" in cursor.block().text()[len(before) :]
        start = cursor.block().position() + qt_length(before[: before.rindex("`") + 1])
        cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
        is_done = is_button(line, self._vocabulary())
        cursor.insertText((line.rstrip() if is_done else line) + "`" * (not is_closed))
        cursor.setPosition(cursor.position() - (not is_closed))
        self.setTextCursor(cursor)
        self._popup.hide() if is_done else self._offer_names()

    def _complete_link(self, picked: OfferedName) -> None:
        cursor = self.textCursor()
        before, start = text_before(cursor), cursor.block().position()
        # The rest of a link that is being changed gives way too, but for its label.
        rest = re.match(r"[^][|]*(?:(\|)(?=[^][]*]])|]])", cursor.block().text()[len(before) :])
        whole = before + (rest[0] if rest else "")
        cursor.setPosition(start + qt_length(before[: before.rindex("[[") + 2]))
        cursor.setPosition(start + qt_length(whole), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(picked.name + ("|" if rest and rest[1] else "]]"))
        self.setTextCursor(cursor)
        self._popup.hide()

    def _is_at_end_of_button(self) -> bool:
        cursor = self.textCursor()
        button = _OPEN_BUTTON.fullmatch(text_before(cursor))
        return bool(button and button[1]) and self.document().characterAt(cursor.position()) == "`"

    def _follow_link(self, cursor: QTextCursor) -> None:
        at = len(text_before(cursor))
        for one in stretches_of(cursor.block().text()):
            if one.kind == "link" and one.start <= at <= one.end:
                self.link_wanted.emit(one.target)
                return

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            keys = QKeySequence(event.keyCombination()).toString()
            tool = next((one for one in TOOLS if one.keys and one.keys == keys), None)
            is_press = event.type() == QEvent.Type.KeyPress
            if tool and is_press:
                self.use(tool)
            if tool or (is_press and self._popup.isVisible() and self.completions.answers(event)):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._popup.hide()
        elif event.key() in ENTER_KEYS and event.modifiers() & _CONTROL:
            self._follow_link(self.textCursor())
        elif event.text() == "`" and self._is_at_end_of_button():
            self.moveCursor(QTextCursor.MoveOperation.NextCharacter)
        elif event.key() in ENTER_KEYS:
            if self._is_at_end_of_button():
                self.moveCursor(QTextCursor.MoveOperation.NextCharacter)
            new_line(cursor := self.textCursor())
            self.setTextCursor(cursor)
        else:
            super().keyPressEvent(event)
            if event.text():
                self._offer_names()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._is_pressed = event.button() == Qt.MouseButton.LeftButton
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._is_pressed = False
        self._follow_cursor()
        if event.modifiers() & _CONTROL:
            self._follow_link(self.textCursor())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.MouseFocusReason:
            self._follow_cursor()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._is_pressed = False
        self._follow_cursor()

    def paintEvent(self, event: QPaintEvent) -> None:
        block = self.cursorForPosition(QPoint(0, event.rect().top() - 8)).block()
        last = self.cursorForPosition(QPoint(0, event.rect().bottom() + 8)).blockNumber()
        with smooth_painter(self.viewport()) as painter:
            painter.translate(0, -self.verticalScrollBar().value())
            while block.isValid() and block.blockNumber() <= last:
                draw_behind(painter, block, self.viewport().width(), self._is_typed(block.blockNumber()))
                block = block.next()
        super().paintEvent(event)
