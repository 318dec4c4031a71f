"""Writing a line of the journal, and correcting or removing one."""

from PySide6.QtWidgets import QWidget

from gmtool.rules.campaign.journal import (
    LONGEST_JOURNAL_LINE,
    AddJournalLine,
    CorrectJournalLine,
    RemoveJournalLine,
)
from gmtool.ui.context import Context
from gmtool.ui.widgets.controls import Button, check_box, line_edit
from gmtool.ui.widgets.popover import Popover


class JournalLineForm(Popover):
    """`place` is that of a line in the log. With None, the line is new."""

    def __init__(self, context: Context, parent: QWidget, place: int | None = None) -> None:
        title, verb = ("Add to the journal", "Add") if place is None else ("Correct the line", "Save")
        super().__init__(parent, title, verb, self._save)
        self._context, self._place = context, place
        line = None if place is None else context.session.log[place]
        self.text = line_edit("Line", line.text if line else "", "They spared the captain")
        self.text.setMaxLength(LONGEST_JOURNAL_LINE + 1)
        self.text.setMinimumWidth(420)
        self.private = check_box("Private", bool(line and line.secret), "Keep it out of the players' story")
        self.add("Line", self.text)
        self.add("", self.private)
        if line:
            self.add_button(Button("Remove", self._remove, "danger"))

    def _save(self) -> bool:
        text, secret = self.text.text(), self.private.isChecked()
        if self._place is None:
            return self._context.dispatch(AddJournalLine(text, secret))
        return self._context.dispatch(CorrectJournalLine(self._place, text, secret))

    def _remove(self) -> None:
        if self._place is not None and self._context.dispatch(RemoveJournalLine(self._place)):
            self.close()
