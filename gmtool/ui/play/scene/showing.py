"""A handout or a text covers the table screen, so the GM is reminded of it, and turns its pages."""

from functools import partial

from PySide6.QtWidgets import QFrame

from gmtool.rules.campaign.handouts import ShowHandout, TurnPage, on_show, shown_pages
from gmtool.rules.engine.wording import single_spaced
from gmtool.ui.context import Context
from gmtool.ui.widgets.controls import action_button, row
from gmtool.ui.widgets.text import ElidedLabel

HANDOUTS = "Table/Handouts"
_NOTICE = "pages"


class ShowingStrip(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        # The page in view, from 1, and how many there are.
        self._place = (1, 1)
        self._back, self._on, self._away = (
            partial(context.dispatch, command) for command in (TurnPage(-1), TurnPage(), ShowHandout())
        )
        add = partial(context.actions.add, section=7)
        away = add(
            "table.put_away",
            HANDOUTS,
            "Put the Handout Away",
            self._away,
            enabled=lambda: on_show(context.session),
        )
        for key, text, keys, turn, can in (
            (
                "table.next_page",
                "Next Page",
                "Ctrl+PgDown",
                self._on,
                lambda: self._place[0] < self._place[1],
            ),
            ("table.previous_page", "Previous Page", "Ctrl+PgUp", self._back, lambda: self._place[0] > 1),
        ):
            add(key, HANDOUTS, text, turn, keys, enabled=can)
        self.words = ElidedLabel(role="warning")
        self.setLayout(line := row(self.words, action_button(away, "Put away")))
        line.setStretch(0, 1)
        self.hide()
        context.changed.connect(self._follow)
        context.first_painted.connect(self._follow)

    def _follow(self) -> None:
        session = self._context.session
        shown, (pages, at) = on_show(session), shown_pages(session)
        self.setVisible(shown is not None)
        if shown:
            self.words.setText(f"Showing: {shown.name or single_spaced(shown.text[:200])}")
        if (at + 1, len(pages)) == self._place:
            return
        self._place = at + 1, len(pages)
        if len(pages) == 1:
            self._context.notice_withdrawn.emit(_NOTICE)
            return
        # A notice is at hand in both views.
        choices = [("Previous page", self._back), ("Next page", self._on), ("Put away", self._away)]
        self._context.notify(
            f"The table screen shows page {at + 1} of {len(pages)}.", "info", choices, _NOTICE
        )
