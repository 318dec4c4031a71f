"""The log, with its search and filters."""

from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QActionGroup, QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from gmtool.model.log import EntryKind
from gmtool.rules.campaign.log_search import LogFilter, evening_starts
from gmtool.rules.engine.wording import counted
from gmtool.ui.context import Context
from gmtool.ui.widgets.controls import (
    STRETCH,
    Button,
    action_button,
    add_item,
    framed,
    line_edit,
    menu_button,
    row,
)
from gmtool.ui.widgets.panel import LatePanel
from gmtool.ui.widgets.popover import Popup
from gmtool.ui.widgets.session_undo import leave_undo_to_session
from gmtool.ui.widgets.text import ElidedLabel, shortened
from gmtool.ui.widgets.times import evening_name

KINDS: dict[EntryKind, str] = {
    "roll": "Rolls",
    "push": "Pushes",
    "damage": "Damage",
    "tracker": "Trackers",
    "affliction": "Afflictions",
    "fight": "Fights",
    "time": "Time",
    "party": "Party",
    "scene": "Scene and preparation",
    "journal": "Journal",
}


class LogPanel(LatePanel):
    def __init__(self, context: Context) -> None:
        super().__init__("Log")
        self._context = context
        context.actions.add("log.journal", "Edit", "Add to the Journal…", self._write, "Ctrl+Shift+J", 2)
        context.actions.add("log.search", "Edit", "Search the Log", self._start_search, "Ctrl+F", section=2)
        context.entry_wanted.connect(self._turn_to)

    def _fill(self) -> None:
        from gmtool.ui.play.log.view import LogView

        context = self._context
        self.view = LogView(context.session)
        self.view.opened.connect(self._open)
        self.search = line_edit("Search the log", placeholder="Search…")
        leave_undo_to_session(self.search)
        self.search.setMaximumWidth(240)
        self.search.textChanged.connect(lambda text: self._narrow(text=text))
        self.search.returnPressed.connect(self.view.setFocus)
        filters = menu_button("", self._fill_filters, "Filter the log", "list-filter")
        self.add_tools(self.search, filters, action_button(context.actions["log.journal"], icon="pencil"))
        self.summary = ElidedLabel(role="muted")
        clear = Button("Clear", self._clear, "quiet", "Show the whole log (Esc)")
        self._filters = framed(row(self.summary, STRETCH, clear))
        self._filters.hide()
        self.body.setContentsMargins(8, 0, 4, 6)
        self.body.setSpacing(0)
        self.body.addWidget(self._filters)
        self.body.addWidget(self.view)
        # The search box lives in the dock's title bar, so its keys never reach this panel by themselves.
        self.search.installEventFilter(self)
        context.changed.connect(self._follow)

    def _follow(self) -> None:
        self.view.show_session(self._context.session)
        self._summarize()

    def _start_search(self) -> None:
        self.bring_forward()
        self.search.setFocus()
        self.search.selectAll()

    def _turn_to(self, place: int) -> None:
        self.bring_forward()
        self._clear()
        self.view.setFocus()
        self.view.go_to(self.view.count() - 1 - place)

    def _line_form(self, parent: QWidget, place: int | None = None) -> Popup:
        from gmtool.ui.prepare.journal.line_form import JournalLineForm

        return JournalLineForm(self._context, parent, place)

    def _write(self) -> None:
        """The log need not come forward: it may lie behind a panel that is in use."""
        window = self._context.window
        form = self._line_form(window)
        form.adjustSize()
        form.open_at(window.mapToGlobal(window.rect().center()) - form.rect().center())

    def _open(self, place: int, at: QPoint) -> None:
        from gmtool.ui.play.log.details import Details

        entry = self._context.session.log[place]
        is_line = entry.kind == "journal"
        details = self._line_form(self.view, place) if is_line else Details(self._context, entry, self.view)
        details.adjustSize()
        details.open_at(at - QPoint(0, details.height() + 6))

    def _narrow(self, **changes: Any) -> None:
        self.view.set_filter(self.view.search.filter._replace(**changes))
        self._summarize()

    def _clear(self) -> None:
        self._narrow(**LogFilter()._asdict())
        self.search.clear()

    def _summarize(self) -> None:
        wanted = self.view.search.filter
        self._filters.setVisible(wanted != LogFilter())
        if wanted != LogFilter():
            character = self._context.session.find(wanted.character)
            parts = (
                counted(self.view.count(), "entry", "entries"),
                shortened(character.name) if character else "",
                next((name for kind, name in KINDS.items() if kind == wanted.kind), ""),
                "" if wanted.evening is None else f"Evening {wanted.evening}",
            )
            self.summary.setText(" · ".join(filter(None, parts)))

    def _fill_filters(self, menu: QMenu) -> None:
        session, wanted = self._context.session, self.view.search.filter
        ruleset = session.ruleset
        offered = {"push": ruleset.push, "affliction": ruleset.poison or ruleset.afflictions}
        kinds = [(name, kind) for kind, name in KINDS.items() if offered.get(kind, True)]
        evenings = [(evening_name(start), start.evening) for start in evening_starts(session.log)]
        choices: dict[str, list[tuple[str, object]]] = {
            "character": [("Everyone", ""), *((shortened(one.name), one.id) for one in session.characters)],
            "kind": [("Everything", ""), *kinds],
            "evening": [("Every evening", None), *evenings],
        }
        for field, options in choices.items():
            submenu = menu.addMenu(field.title())
            group = QActionGroup(submenu)
            for text, value in options:
                pick = partial(self._narrow, **{field: value})
                group.addAction(add_item(submenu, text, pick, getattr(wanted, field) == value))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if event.key() == Qt.Key.Key_Escape:
                self._clear()
                return True
            if event.key() == Qt.Key.Key_Down:
                self.view.setFocus()
                return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._clear()
        else:
            event.ignore()
