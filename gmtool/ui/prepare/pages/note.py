"""A page with notes, and the page of a note, which has nothing else."""

from collections.abc import Iterable
from typing import TypeVar

from gmtool.model.page import Page
from gmtool.rules.campaign.pages import SavePage
from gmtool.rules.engine.links import Noted
from gmtool.ui.context import Context
from gmtool.ui.prepare.pages.notes_area import NotesArea
from gmtool.ui.prepare.pages.page import RecordPage
from gmtool.ui.widgets.text import label

WithNotes = TypeVar("WithNotes", bound=Noted)


class NotedPage(RecordPage[WithNotes]):
    def __init__(self, context: Context, key: str) -> None:
        super().__init__(context, key)
        self.notes = NotesArea(context, key)
        self.notes.widened.connect(self.widen)
        self.body.addWidget(self.notes, 1)
        self.setFocusProxy(self.notes)

    def inset_controls(self, left: int, right: int) -> None:
        super().inset_controls(left, right)
        self.notes.inset_tabs(right)

    def show_record(self, record: WithNotes) -> None:
        self.notes.show_notes(record.notes)


class NotePage(NotedPage[Page]):
    def __init__(self, context: Context, key: str) -> None:
        super().__init__(context, key)
        self._how = label(role="muted", wrap=True)
        self.side.addWidget(self._how)

    def records(self) -> Iterable[Page]:
        return self.context.session.pages

    def saving(self, record: Page, images: dict[str, bytes]) -> SavePage:
        return SavePage(record)

    def show_record(self, record: Page) -> None:
        super().show_record(record)
        self._how.setText(f"Link to it from any notes with [[{record.name}]].")
