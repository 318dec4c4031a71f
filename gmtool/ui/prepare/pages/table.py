"""A random table's page: its text, beside how that is read."""

from collections.abc import Iterable
from itertools import islice

from PySide6.QtCore import QRectF

from gmtool.dice.tables import TableRow, read_table
from gmtool.model.page import Page
from gmtool.rules.campaign.pages import SavePage
from gmtool.rules.campaign.read_aloud import as_spoken
from gmtool.rules.campaign.tables import RollTable, table_faults
from gmtool.ui.context import Context
from gmtool.ui.prepare.editor.notes import NotesEditor
from gmtool.ui.prepare.pages.notes_area import follow_link
from gmtool.ui.prepare.pages.page import RecordPage
from gmtool.ui.prepare.pages.side import side_heading
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import SMALL, Card
from gmtool.ui.widgets.card_list import CardList
from gmtool.ui.widgets.controls import Button, column, framed
from gmtool.ui.widgets.painting import RIGHT
from gmtool.ui.widgets.text import label

_HINT = "Type or paste one result on each line, with or without its numbers."
_LINE, _MOST_LINES, _MOST_FAULTS = 24, 20, 5


def _draw_row(card: Card, shown: tuple[TableRow, bool]) -> None:
    (one, is_rolled), colors = shown, theme.colors()
    text = as_spoken(one.text[:300])
    card.height, card.summary = _LINE, f"{one.span}: {text}"
    card.fill = colors.warning_fill if is_rolled else ""
    card.text(QRectF(0, 0, 58, _LINE), one.span, colors.muted, SMALL, theme.SEMIBOLD, RIGHT)
    card.text(QRectF(68, 0, card.width - 74, _LINE), text, colors.text)


class TablePage(RecordPage[Page]):
    def __init__(self, context: Context, key: str) -> None:
        super().__init__(context, key)
        self._roll = Button("Roll", self._roll_it, "primary", "The result is for you alone")
        self.head.addWidget(self._roll)
        self.editor = NotesEditor(context, key, "Rows", _HINT)
        self.editor.link_wanted.connect(lambda name: follow_link(context, name))
        self.body.addWidget(self.editor, 1)
        self.setFocusProxy(self.editor)
        self._result, self._faults = label(role="title", wrap=True), label(role="bad", wrap=True)
        self._result.setAccessibleName("Result")
        self._faults.setAccessibleName("Faults")
        self._rolled = framed(column(self._result, margin=10), "card")
        self._dice = label(role="strong")
        self._rows = CardList("As it is read", _draw_row, gap=0)
        self._rows.setSelectionMode(CardList.SelectionMode.NoSelection)
        self._empty = label("The die follows from the results: six lines make a d6.", "muted", wrap=True)
        heading = side_heading("As it is read", self._dice)
        self.side.addLayout(column(heading, self._empty, self._faults, self._rolled, self._rows))

    def records(self) -> Iterable[Page]:
        return self.context.session.pages

    def saving(self, record: Page, images: dict[str, bytes]) -> SavePage:
        return SavePage(record)

    def _roll_it(self) -> None:
        """Never with real dice, which are typed in Play."""
        self.context.controller.dispatch(RollTable(self.key), self.context.controller.dice)

    def show_record(self, record: Page) -> None:
        self.editor.show_text(record.notes)
        session, table = self.context.session, read_table(record.notes)
        faults = list(islice(table_faults(session, record), _MOST_FAULTS)) if record.notes.strip() else []
        self._faults.setText("\n".join(faults))
        self._faults.setVisible(bool(faults))
        self._dice.setText(str(table.dice) if table.rows else "")
        total = session.total if session.total and session.total.table == record.name and table.rows else None
        self._result.setText(f"{total.total}: {as_spoken(total.result)}" if total else "")
        self._rolled.setVisible(total is not None)
        rolled = total and table.row(total.total)
        self._rows.set_rows({str(at): (one, one is rolled) for at, one in enumerate(table.rows)})
        self._rows.setFixedHeight(_LINE * min(_MOST_LINES, len(table.rows)))
        self._rows.setVisible(bool(table.rows))
        self._empty.setVisible(not record.notes.strip())
