"""Find, in the command bar: its rows, and where each of them leads."""

from functools import partial

from PySide6.QtCore import QObject

from gmtool.control.timers import in_idle_moments
from gmtool.rules.campaign.finding import Finder
from gmtool.ui.context import Context
from gmtool.ui.shell.command_bar.suggestions import Suggestion
from gmtool.ui.widgets.text import shortened


class Finds(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context, self._finder = context, Finder()
        in_idle_moments(self, self._finder.read_ahead(context.session))

    def rows(self, line: str, query: str, most: int) -> list[Suggestion]:
        return [
            Suggestion(
                shortened(one.name, 60),
                " · ".join(filter(None, (one.kind, one.excerpt))),
                line,
                opens=partial(self._context.open_found, one),
            )
            for one in self._finder.find(self._context.session, query, most)
        ]
