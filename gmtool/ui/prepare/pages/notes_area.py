"""A page's notes, as they are written and as they play."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QStackedWidget, QWidget

from gmtool.model.page import Page
from gmtool.model.scene import Scene
from gmtool.rules.campaign.pages import SavePage
from gmtool.rules.campaign.people import SavePerson, blank_person
from gmtool.rules.campaign.scenes import SaveScene
from gmtool.rules.engine.links import Links
from gmtool.rules.engine.play import Command
from gmtool.ui.context import Context
from gmtool.ui.prepare.editor.notes import TOOLS, NotesEditor
from gmtool.ui.widgets.controls import STRETCH, Button, column, framed, keys_text, row
from gmtool.ui.widgets.page_view import PageView
from gmtool.ui.widgets.text import shortened

_SHORT = {
    "Bold": ("B", "font-weight: 700;"),
    "Italic": ("I", "font-style: italic;"),
    "Read aloud": ("Aloud", ""),
}


def follow_link(context: Context, name: str) -> None:
    """One that leads nowhere offers to make what it names."""
    if target := Links(context.session).target(name):
        context.page_wanted.emit(target.record.id)
        return

    def make(command: Command) -> None:
        if context.dispatch(command):
            follow_link(context, name)

    commands = {
        "New scene": SaveScene(Scene("", name)),
        "New person": SavePerson(blank_person(name)),
        "New note": SavePage(Page("", name)),
    }
    choices = [(text, partial(make, command)) for text, command in commands.items()]
    context.notify(f"Nothing is called {shortened(name, 60)} yet.", "info", choices)


class NotesArea(QWidget):
    # The tab that is shown needs, or no longer needs, the whole width.
    widened = Signal(bool)

    def __init__(self, context: Context, record_id: str) -> None:
        super().__init__()
        self._context = context
        self.editor = NotesEditor(context, record_id)
        self.editor.link_wanted.connect(partial(follow_link, context))
        self._preview: PageView | None = None
        tools = row(spacing=0)
        for tool in TOOLS:
            text, style = _SHORT.get(tool.name, (tool.name, ""))
            keys = keys_text(tool.keys)
            button = Button(
                text, partial(self.editor.use, tool), "tab", f"{tool.hint} ({keys})".removesuffix(" ()")
            )
            button.setAccessibleName(tool.name)
            button.setStyleSheet(style)
            tools.addWidget(button)
        self._tools = framed(tools)
        self._stack, self._group, self._shown = QStackedWidget(), QButtonGroup(self), dict[str, QWidget]()
        self._tabs = row(self._tools, STRETCH, spacing=2)
        self.inset_tabs(0)
        self.setLayout(column(self._tabs, self._stack, spacing=2))
        self.tabs: dict[str, Button] = {}
        self.add_tab("Write", lambda: self.editor)
        self.add_tab("Read", self._make_preview)
        self.tabs["Write"].click()

    def inset_tabs(self, right: int) -> None:
        self._tabs.setContentsMargins(7, 0, right, 0)

    def add_tab(self, title: str, make: Callable[[], QWidget], is_wide: bool = False) -> None:
        """It is made when it is first shown."""
        self.tabs[title] = Button(title, partial(self._turn_to, title, make, is_wide), "tab", checkable=True)
        self._group.addButton(self.tabs[title])
        self._tabs.addWidget(self.tabs[title])

    def _turn_to(self, title: str, make: Callable[[], QWidget], is_wide: bool) -> None:
        if title not in self._shown:
            self._shown[title] = make()
            self._stack.addWidget(self._shown[title])
        self._stack.setCurrentWidget(shown := self._shown[title])
        self._tools.setVisible(shown is self.editor)
        self.setFocusProxy(shown)
        self.widened.emit(is_wide)
        if self.isVisible():
            self._show_preview()
            shown.setFocus()

    def _make_preview(self) -> PageView:
        self._preview = preview = PageView(self._context.controller, "Page", "Nothing is written yet.", 15)
        preview.page_wanted.connect(self._context.page_wanted)
        preview.page_missing.connect(partial(follow_link, self._context))
        preview.edit_wanted.connect(self._write_at)
        return preview

    def _write_at(self, line: int) -> None:
        self.tabs["Write"].click()
        self.editor.go_to_line(line)

    def show_notes(self, notes: str) -> None:
        self.editor.show_text(notes)
        self._show_preview()

    def _show_preview(self) -> None:
        if self._preview and self._stack.currentWidget() is self._preview:
            self._preview.show_notes(self.editor.source())
