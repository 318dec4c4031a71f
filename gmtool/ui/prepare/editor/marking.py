"""What the editor's tools do to the text."""

import re

from PySide6.QtGui import QTextCursor

from gmtool.ui.widgets.text import qt_length

_LINE_MARK = re.compile(r"(?:#{1,6} |> ?|[-*+] )?")
_GOES_ON = re.compile(r" *(?:> ?|[-*+] (?:\[[ x]] )?|(?P<number>\d{1,8})[.)] )")
_KEEP = QTextCursor.MoveMode.KeepAnchor


def text_before(cursor: QTextCursor) -> str:
    """Within its paragraph."""
    reach = QTextCursor(cursor.block())
    reach.setPosition(cursor.position(), _KEEP)
    return reach.selectedText()


def wrap(cursor: QTextCursor, opening: str, closing: str) -> None:
    """Put marks around the selection, or take away those that are there. With none, type between them."""
    start, text = cursor.selectionStart(), cursor.selectedText()
    around = QTextCursor(cursor)
    around.setPosition(max(0, start - len(opening)))
    around.setPosition(
        min(cursor.document().characterCount() - 1, cursor.selectionEnd() + len(closing)), _KEEP
    )
    lead = QTextCursor(cursor)
    lead.setPosition(start)
    # Two stars are bold, and not italic twice.
    is_bold = opening == "*" and text_before(lead).endswith("**") and not text_before(lead).endswith("***")
    if around.selectedText() == opening + text + closing and not is_bold:
        start, words = around.selectionStart(), text
        around.insertText(text)
    elif not text and around.selectedText().endswith(closing) and opening in text_before(cursor):
        cursor.setPosition(start + len(closing))
        return
    else:
        space, words = text[: len(text) - len(text.lstrip())], text.strip()
        cursor.insertText(f"{space}{opening}{words}{closing}{text[len(space + words) :]}")
        start += len(space + opening)
    cursor.setPosition(start)
    cursor.setPosition(start + qt_length(words), _KEEP)


def mark_lines(cursor: QTextCursor, mark: str) -> None:
    """Start each selected line with the mark or, if all of them do, none."""
    document = cursor.document()
    first, last = (
        document.findBlock(at).blockNumber() for at in (cursor.selectionStart(), cursor.selectionEnd())
    )
    blocks = [document.findBlockByNumber(number) for number in range(first, last + 1)]
    mark *= not all(block.text().startswith(mark) for block in blocks)
    cursor.beginEditBlock()
    for block in blocks:
        old, start = _LINE_MARK.match(block.text()), QTextCursor(block)
        start.setPosition(block.position() + (old.end() if old else 0), _KEEP)
        start.insertText(mark)
    cursor.endEditBlock()


def new_line(cursor: QTextCursor) -> None:
    """A list or read-aloud text goes on, until Enter is pressed on an empty line of it."""
    found = None if cursor.hasSelection() else _GOES_ON.match(text_before(cursor))
    if found and found[0] == cursor.block().text():
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, _KEEP)
        cursor.insertText("\n")
    elif found and found["number"]:
        cursor.insertText("\n" + found[0].replace(found["number"], str(int(found["number"]) + 1)))
    else:
        cursor.insertText("\n" + (found[0].replace("[x]", "[ ]") if found else ""))
