"""An evening's lines of the journal, the private ones too."""

from functools import partial

from PySide6.QtCore import QRectF

from gmtool.model.log import Entry
from gmtool.rules.campaign.journal import journal_lines
from gmtool.ui.context import Context
from gmtool.ui.prepare.journal.line_form import JournalLineForm
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import SMALL, Card, chip_width
from gmtool.ui.widgets.card_list import CardList
from gmtool.ui.widgets.times import time_of

_MARGIN, _HEAD = 10, 25


class JournalLines(CardList):
    def __init__(self, context: Context) -> None:
        hint = "During play, press Ctrl+Shift+J, or type “journal” and what happened."
        super().__init__("Lines of the journal", self._draw, hint, gap=4)
        self._context = context
        self.setSelectionMode(CardList.SelectionMode.NoSelection)
        self.opened.connect(self._correct)

    def show_evening(self, evening: int) -> None:
        self.set_rows({str(line[0]): line for line in journal_lines(self._context.session.log, evening)})

    def _correct(self, key: str) -> None:
        JournalLineForm(self._context, self, int(key)).open_at(self.below(key))

    def _draw(self, card: Card, line: tuple[int, Entry]) -> None:
        place, entry = line
        card.summary = f"{'Private: ' * entry.secret}{entry.text}"
        card.text(QRectF(_MARGIN, 5, 40, 18), time_of(entry), theme.colors().muted, SMALL)
        if entry.secret:
            card.chip(QRectF(_MARGIN + 40, 5, chip_width("private", "warning"), 18), "private", "warning")
        card.height = card.paragraph(QRectF(_MARGIN, _HEAD, card.width - 2 * _MARGIN, 0), entry.text) + 8
        card.spot(
            QRectF(0, 0, card.width, card.height), "Correct or remove", partial(self._correct, str(place))
        )
