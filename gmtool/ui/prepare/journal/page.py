"""The journal's page: an evening's story, beside its lines."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from gmtool.model.session import Session
from gmtool.rules.campaign.handouts import ShowHandout
from gmtool.rules.campaign.pages import RemovePage
from gmtool.rules.campaign.story import (
    EditStory,
    ShowStory,
    edited_story,
    journal_evenings,
    last_evening,
    shown_story,
    story,
)
from gmtool.ui.context import Context
from gmtool.ui.prepare.editor.notes import NotesEditor
from gmtool.ui.prepare.following import Following
from gmtool.ui.prepare.journal.line_form import JournalLineForm
from gmtool.ui.prepare.journal.lines import JournalLines
from gmtool.ui.prepare.pages.side import side_heading
from gmtool.ui.prepare.section import Listed, Section
from gmtool.ui.widgets.controls import STRETCH, Button, Choice, column, framed, row
from gmtool.ui.widgets.page_view import PageView
from gmtool.ui.widgets.text import label
from gmtool.ui.widgets.times import evening_name

_EMPTY = "Scenes, fights, loot, XP and the journal's lines make the story as you play."


class JournalPage(QWidget):
    """The key of an edited story opens its evening, and any other the latest."""

    def __init__(self, context: Context, key: str) -> None:
        super().__init__()
        self._context = context
        edited = (page.evening for page in context.session.pages if page.id == key)
        # With 0, it follows the latest.
        self._chosen, self._evening = next(edited, 0), 0
        self._editor: NotesEditor | None = None
        self._is_shown = False
        self.evenings: Choice[int] = Choice("Evening", most=28)
        self.evenings.currentIndexChanged.connect(self._turn)
        self.text = PageView(context.controller, "Last time", _EMPTY, 15)
        self.text.page_wanted.connect(context.page_wanted)
        self.text.edit_wanted.connect(self._flip_editing)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.text)
        self._edit = Button("Edit", self._flip_editing, hint="Tell it in your own words", once=True)
        self._again = Button("Start again", self._start_again, "quiet", "Drop your edit", once=True)
        self._export = Button(
            "Export…", lambda: context.recap_wanted.emit(self._evening), hint="PDF or Markdown"
        )
        self._show = Button("Show the players", self._flip_showing, "primary", once=True)
        title = label("Last time")
        title.setObjectName("pageName")
        head = row(title, STRETCH, self._show)
        tools = row(self.evenings, self._edit, self._again, STRETCH, self._export)
        self._body = column(head, tools, self._stack, spacing=10)

        self.lines = JournalLines(context)
        self._add = Button("", self._add_line, "quiet", "Add a line, to today's evening", "plus", once=True)
        self._aside = framed(
            column(side_heading("Lines", self._add), self.lines, spacing=4, margin=10), "surface"
        )
        self.setLayout(row(framed(self._body, "surface"), self._aside, spacing=8))
        self.setFocusProxy(self.text)
        Following(context, self, self._refresh)

    def _refresh(self) -> None:
        session, blackout = self._context.session, self._context.controller.blackout
        options = [(evening_name(start), start.evening) for start in journal_evenings(session)]
        is_listed = self._chosen in (number for _, number in options)
        evening = self._chosen if is_listed else last_evening(session)
        page, is_same, self._evening = edited_story(session, evening), evening == self._evening, evening
        with QSignalBlocker(self.evenings):
            self.evenings.set_options(options)
            self.evenings.choose(evening)
        if self._editor and page and is_same:
            self._editor.show_text(page.notes)
        elif self._editor:
            self._close_editor()
        self.text.show_notes(text := story(session, evening, blackout))
        self.lines.show_evening(evening)
        self._is_shown = bool(text) and session.scene.shown_text == shown_story(text)
        self._show.set_text("Put it away" if self._is_shown else "Show the players")
        self._edit.set_text("Done" if self._editor else "Edit")
        self._edit.setEnabled(bool(session.log.pages))
        self._again.setVisible(page is not None)
        self.evenings.setVisible(bool(options))
        for button in (self._show, self._export):
            button.setEnabled(bool(text))

    def _turn(self) -> None:
        self._chosen = self.evenings.value()
        self._refresh()

    def _close_editor(self) -> None:
        if self._editor:
            self._stack.removeWidget(self._editor)
            self._editor.deleteLater()
            self._editor = None

    def _flip_editing(self) -> None:
        # Away from the outline, which would open the new page afresh.
        self.text.setFocus()
        self._chosen = self._evening
        if self._editor:
            self._close_editor()
            self.text.setFocus()
        elif self._context.dispatch(EditStory(self._evening)):
            page = edited_story(self._context.session, self._evening)
            assert page
            self._editor = NotesEditor(self._context, page.id, "Story", "The players may read this.")
            self._stack.setCurrentIndex(self._stack.addWidget(self._editor))
            self._editor.setFocus()
        self._refresh()

    def _start_again(self) -> None:
        if page := edited_story(self._context.session, self._evening):
            self._context.dispatch(RemovePage(page.id))

    def _flip_showing(self) -> None:
        self._context.dispatch(ShowHandout() if self._is_shown else ShowStory(self._evening))

    def _add_line(self) -> None:
        form = JournalLineForm(self._context, self._add)
        form.finished.connect(self._turn_to_new_line)
        form.open_at()

    def _turn_to_new_line(self) -> None:
        if (log := self._context.session.log).pages and log[-1].kind == "journal":
            self._chosen = log[-1].evening
            self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._aside.setFixedWidth(beside := max(280, min(440, self.width() * 35 // 100)))
        margin = max(20, (self.width() - beside - 860) // 2)
        self._body.setContentsMargins(margin, 14, margin, 8)


def _listed(session: Session) -> list[Listed]:
    edited = sorted(
        (page for page in session.pages if page.kind == "journal"), key=lambda page: -page.evening
    )
    return [Listed("last time", "Last time"), *(Listed(page.id, page.name, "edited") for page in edited)]


JOURNAL = Section("Journal", _listed, JournalPage)
