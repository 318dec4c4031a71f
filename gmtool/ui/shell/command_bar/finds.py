"""Find, in the command bar: its rows, and where each of them leads."""

import time
from functools import partial

from PySide6.QtCore import QObject, QTimer

from gmtool.rules.campaign.finding import Finder
from gmtool.ui.context import Context
from gmtool.ui.shell.command_bar.suggestions import Suggestion
from gmtool.ui.widgets.text import shortened

_IDLE_STEP_SECONDS = 0.003


class Finds(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context, self._finder = context, Finder()
        self._unread = self._finder.read_ahead(context.session)
        QTimer.singleShot(0, self, self._read_on)

    def _read_on(self) -> None:
        until = time.perf_counter() + _IDLE_STEP_SECONDS
        if any(time.perf_counter() > until for _ in self._unread):
            QTimer.singleShot(1, self, self._read_on)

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
