"""Everything in the campaign, by its kind or as Find ranks it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from gmtool.rules.campaign.finding import Finder, Found
from gmtool.rules.campaign.scenes import MoveChapter, RenameChapter, moved_beside, moved_by_one
from gmtool.rules.creatures.library import library_matches
from gmtool.ui.context import Context
from gmtool.ui.prepare.outline_list import OutlineList
from gmtool.ui.prepare.outline_rows import FEW, MORE, Folds, OutlineRow, chapter_key, draw_row
from gmtool.ui.prepare.section import Listed, Section
from gmtool.ui.prepare.sections import ENCOUNTERS, FOES, SCENES, SECTIONS, new_scene
from gmtool.ui.widgets.controls import ENTER_KEYS, add_item, column, popup_menu, search_box
from gmtool.ui.widgets.keys import on_delete, on_keys
from gmtool.ui.widgets.popover import ask_text
from gmtool.ui.widgets.session_undo import leave_undo_to_session

_EVERYTHING = "more:"


class Outline(QFrame):
    # The key of a page to show, and of one to go to.
    picked = Signal(str)
    entered = Signal(str)
    # Something was made that has yet to be named.
    made = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._folds, self._opened = context, Folds(), ""
        self._lines: dict[str, list[Listed]] = {}
        self._finder = Finder()
        # What was found and has no page here, such as a rule or an entry of the log.
        self._pageless: dict[str, Found] = {}
        # Only foes and encounters are listed.
        self._is_library = False
        self._rows: dict[str, OutlineRow] = {}
        # The section of each key that has a page.
        self.sections: dict[str, Section] = {}
        self.setObjectName("surface")
        self.search = search_box("Find", "Find anything")
        self.search.textChanged.connect(self._search)
        leave_undo_to_session(self.search)
        self.cards = OutlineList(partial(draw_row, self._unfold, self._press))
        self.cards.picked.connect(self._pick)
        self.cards.opened.connect(self._enter)
        self.cards.menu_wanted.connect(self._open_menu)
        self.cards.dropped.connect(self._drop)
        for keys, step in (("Alt+Up", -1), ("Alt+Down", 1)):
            on_keys(self.cards, keys, partial(self._with_current, partial(self._move, step)))
        on_delete(self.cards, partial(self._with_current, self._remove))
        self.setLayout(column(self.search, self.cards, spacing=2, margin=8))

    def _with_current(self, act: Callable[[str], object]) -> None:
        if key := self.cards.current_key():
            act(key)

    def read(self) -> None:
        session = self._context.session
        self._lines = {section.title: list(section.listed(session)) for section in SECTIONS}
        self.sections = {line.key: section for section in SECTIONS for line in self._lines[section.title]}

    def mark(self, key: str) -> None:
        """Its page is the one that is shown."""
        is_new, self._opened, section = key != self._opened, key, self.sections[key]
        if is_new:
            if self._is_library and section not in (FOES, ENCOUNTERS):
                self.narrow(False)
            self._folds.reveal(section, next(one for one in self._lines[section.title] if one.key == key))
        self._list()
        if is_new and self.cards.has(key):
            self.cards.select([key])

    def _search(self) -> None:
        self._list()
        self.cards.select([self._opened] * (not self.search.text()))

    def narrow(self, is_library: bool) -> None:
        self._is_library = is_library
        self.search.setPlaceholderText("Find a foe or an encounter" if is_library else "Find anything")
        self.search.clear()
        self._search()

    def _found(self, query: str) -> list[OutlineRow]:
        """One line for each page, and for each find that has none."""
        rows: dict[str, OutlineRow] = {}
        for one in self._finder.find(self._context.session, query):
            if one.id in self.sections and one.id not in rows:
                is_open = one.id == self._opened
                rows[one.id] = OutlineRow("found", one.id, one.name, one.kind, "", one.excerpt, is_open)
            elif one.id not in self.sections:
                self._pageless[key := f"found:{len(rows)}"] = one
                rows[key] = OutlineRow(
                    "found", key, one.name, one.kind, "", one.excerpt, button=f"Open {one.name}"
                )
        return list(rows.values())

    def _library(self, query: str) -> list[OutlineRow]:
        found = library_matches(self._context.session, query)
        rows = [OutlineRow("more", _EVERYTHING, "‹ Everything")]
        for one in (FOES, ENCOUNTERS):
            lines = [line for line in self._lines[one.title] if line.key in found]
            rows += self._folds.rows(one, lines, self._opened, True)
        return rows

    def _list(self) -> None:
        query = self.search.text().strip()
        if self._is_library or query:
            rows = self._library(query) if self._is_library else self._found(query)
        else:
            rows = [
                row
                for one in SECTIONS
                for row in self._folds.rows(one, self._lines[one.title], self._opened, one is SCENES)
            ]
        self._rows = {row.key: row for row in rows}
        self.cards.set_rows(self._rows)
        self.cards.movable = [
            row.key
            for row in rows
            if row.kind == "chapter" or (row.kind == "record" and self.sections[row.key] is SCENES)
        ]

    def _unfold(self, key: str) -> None:
        if key == _EVERYTHING:
            self.narrow(False)
        elif self._rows[key].kind == "more":
            self._folds.lengths[key] = self._folds.lengths.get(key, FEW) + MORE
        else:
            self._folds.is_open[key] = not self._rows[key].is_open
            self._folds.lengths.pop(key.replace("section:", "more:"), None)
        self._list()

    def _press(self, key: str) -> None:
        """The button on a line."""
        if key in self._pageless:
            self._enter(key)
            return
        if (section := self.sections.get(key)) and section.start:
            self._context.dispatch(section.start(key))
            return
        offers = next(one.new for one in SECTIONS if one.title == self._rows[key].name)
        if len(offers) == 1:
            self._make(offers[0][1])
            return
        menu = popup_menu(self)
        for text, make in offers:
            add_item(menu, text, partial(self._make, make))
        menu.popup(self.cards.below(key) + QPoint(self.cards.width() - 60, 0))

    def make_new(self, kind: str) -> None:
        self._make(next(make for one in SECTIONS for text, make in one.new if text == f"New {kind}"))

    def _make(self, make: Callable[[Context], object]) -> None:
        before = self._opened
        self.cards.setFocus()
        make(self._context)
        if self._opened != before:
            self.made.emit()

    def _pick(self, key: str) -> None:
        if key in self.sections:
            self.picked.emit(key)

    def _enter(self, key: str) -> None:
        if key in self._pageless:
            self._context.open_found(self._pageless[key])
        elif (section := self.sections.get(key)) is None:
            row = self._rows[key]
            # An empty section has nothing to fold.
            self._press(key) if row.button and not self._lines[row.name] else self._unfold(key)
        elif section.edit:
            self.picked.emit(key)
            section.edit(self._context, key)
        else:
            self.entered.emit(key)

    def _remove(self, key: str) -> None:
        if (section := self.sections.get(key)) and section.removal:
            self._context.dispatch(section.removal(key))

    def _move(self, step: int, key: str) -> None:
        if self._rows[key].kind == "chapter":
            self._context.dispatch(MoveChapter(self._rows[key].chapter, step < 0))
        elif self.sections.get(key) is SCENES and (command := moved_by_one(self._context.session, key, step)):
            self._folds.is_open[chapter_key(command.chapter)] = True
            self._context.dispatch(command)
        self.cards.select([key])

    def _drop(self, scene: str, key: str, below: bool) -> None:
        session, row = self._context.session, self._rows[key]
        if row.kind == "chapter":
            key, below = next(one.id for one in session.scenes if one.chapter == row.chapter), False
        self._folds.is_open[chapter_key(row.chapter)] = True
        self._context.dispatch(moved_beside(session, scene, key, below))

    def _rename_chapter(self, row: OutlineRow) -> None:
        def rename(name: str) -> bool:
            return self._context.dispatch(RenameChapter(row.chapter, name))

        ask_text(self, "Rename the chapter", "Name", rename, row.chapter, at=self.cards.below(row.key))

    def _open_menu(self, key: str, at: QPoint) -> None:
        context, row, section = self._context, self._rows[key], self.sections.get(key)
        menu = popup_menu(self)
        if row.kind == "chapter":
            add_item(menu, "New Scene", partial(self._make, partial(new_scene, chapter=row.chapter)))
            add_item(menu, "Rename…", partial(self._rename_chapter, row))
        if section and section.edit:
            add_item(menu, "Edit…\tEnter", partial(self._enter, key))
        if section is SCENES or row.kind == "chapter":
            add_item(menu, "Move Up\tAlt+Up", partial(self._move, -1, key))
            add_item(menu, "Move Down\tAlt+Down", partial(self._move, 1, key))
        if section and section.copy:
            add_item(menu, "Duplicate", partial(context.dispatch, section.copy(context.session, key)))
        if section and section.removal:
            add_item(menu, "Remove\tDelete", partial(self._remove, key))
        menu.deleteLater() if menu.isEmpty() else menu.popup(at)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.narrow(self._is_library and bool(self.search.text()))
        elif self.search.hasFocus() and event.key() in (Qt.Key.Key_Down, *ENTER_KEYS):
            if keys := [key for key in self._rows if key in self.sections or key in self._pageless]:
                self.cards.focus_on(
                    self._opened if self._opened in keys and not self.search.text() else keys[0], -1
                )
        else:
            super().keyPressEvent(event)
