"""A page of a sheet: one line for each thing of a list, beside the fields of the one that is picked."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Generic

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QRectF, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from gmtool.errors import Refusal
from gmtool.model.creature import Creature
from gmtool.rules.creatures.sheets import Sheet, everyone_of
from gmtool.rules.engine.edits import with_counted_edits
from gmtool.rules.engine.play import random_id
from gmtool.rules.engine.records import with_record, without
from gmtool.rules.engine.wording import folded, series, single_spaced
from gmtool.ui.prepare.sheet_parts.editor import Editor, Thing
from gmtool.ui.prepare.sheet_parts.form import ScrollingPage
from gmtool.ui.prepare.sheet_parts.list_kinds import ListKind, Owner
from gmtool.ui.prepare.sheet_parts.sources import choose_campaign, list_sources
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.amount_box import first_fault
from gmtool.ui.widgets.card import SMALL, Card
from gmtool.ui.widgets.card_list import CardList
from gmtool.ui.widgets.controls import (
    STRETCH,
    Button,
    add_item,
    column,
    framed,
    menu_button,
    point_below,
    popup_menu,
    row,
)
from gmtool.ui.widgets.flow import Flow
from gmtool.ui.widgets.keys import on_delete, on_keys
from gmtool.ui.widgets.painting import text_width
from gmtool.ui.widgets.text import label

# Says which list the text on the clipboard came from.
_KIND_OF_LIST = "application/x-gmtool-list"
_EDITOR_WIDTH = 610


def _draw_line(card: Card, summary: tuple[str, str]) -> None:
    (title, details), colors = summary, theme.colors()
    card.height, card.summary = 28, "\n".join(filter(None, summary))
    room = (card.width - 20) * (0.6 if details else 1)
    end = 10 + min(room, text_width(title, theme.TEXT_SIZE, theme.SEMIBOLD))
    card.text(QRectF(10, 0, end - 10, 28), title, colors.text, theme.TEXT_SIZE, theme.SEMIBOLD)
    rest = QRectF(end + 8, 1, card.width - end - 16, 27)
    card.text(rest, single_spaced(details[:300]), colors.muted, SMALL)


class ListPage(QWidget, Generic[Thing]):
    """A thing's fields are built when it is first looked at."""

    edited = Signal()
    # A message for the form, and its role.
    answered = Signal(str, str)

    def __init__(self, kind: ListKind[Thing], creature: Creature, owner: Owner) -> None:
        super().__init__()
        self.kind: ListKind[Thing] = kind
        self._owner, self._creature_id = owner, creature.id
        self.things: tuple[Thing, ...] = kind.of(creature)
        # As the session has them.
        self._saved: tuple[Thing, ...] = self.things
        self._editors: dict[str, Editor[Thing]] = {}
        self.cards = CardList(kind.title, _draw_line, kind.empty)
        self.cards.setSelectionMode(CardList.SelectionMode.ExtendedSelection)
        self.cards.picked.connect(self._show_editor)
        self.cards.opened.connect(self._open)
        self.add_button = Button(f"Add {kind.one}", self._add_blank, icon="plus", once=True)
        self._copy = Button("Copy", self.copy, hint="Copy for another sheet or campaign (Ctrl+C)")
        self._remove = Button("Remove", self._remove_picked, hint="Take it off the sheet (Delete)", once=True)
        self._from = menu_button("Copy from…", self._fill_sources, "Another sheet, or another campaign")
        buttons = row(
            self.add_button,
            self._from,
            self._copy,
            Button("Paste", self.paste, hint="Add what was copied (Ctrl+V)", once=True),
            self._remove,
            STRETCH,
            spacing=4,
        )
        on_delete(self.cards, self._remove_picked)
        on_keys(self.cards, QKeySequence.StandardKey.Copy, self.copy)
        # An empty list leaves the focus on the button.
        for widget in (self.cards, self.add_button):
            on_keys(widget, QKeySequence.StandardKey.Paste, self.paste)
        self._offers = {
            folded(one.name): Button(
                one.name, partial(self._take, [one]), hint=kind.summary(one)[1], once=True
            )
            for one in kind.offers()
        }
        self._offered = Flow(label(f"From {kind.ruleset.name}:", "muted"), *self._offers.values(), gap=4)
        self._caution = label(role="warning", wrap=True)
        self._slot = column(spacing=0)
        fields = ScrollingPage(column(self._slot, STRETCH))
        self._fields = framed(column(fields, self._caution, spacing=4, margin=10), "card")
        self._fields.setFixedWidth(_EDITOR_WIDTH)
        self.setLayout(row(column(buttons, self.cards, self._offered, spacing=6), self._fields, spacing=8))
        self.setFocusProxy(self.add_button)

    def filled(self) -> tuple[Thing, ...]:
        """Without those that were left blank."""
        return tuple(one for one in self.things if one != self.kind.blank(one.id))

    def into(self, creature: Sheet) -> Sheet:
        return creature if self.filled() == self._saved else self.kind.put(creature, self.filled())

    def follow(self, creature: Creature) -> None:
        """Play has changed the creature. That shows here too, beside what was edited."""
        before, self._saved = self._saved, self.kind.of(creature)
        if before != self._saved:
            self._set(with_counted_edits(before, self.things, self._saved, self.kind.tallies))

    def fault(self) -> str:
        """What keeps the list from being saved. The thing at fault is picked."""
        names = set()
        for thing in self.filled():
            try:
                if not thing.name:
                    raise Refusal(f"Give the {self.kind.one} a name.")
                if folded(thing.name) in names and not self.kind.repeats:
                    raise Refusal(f"There are two {self.kind.title.lower()} called {thing.name}.")
                if thing.id in self._editors and (fault := first_fault(self._editors[thing.id])):
                    raise Refusal(fault)
                self.kind.check(thing, self._owner())
            except Refusal as refusal:
                self._list()
                self.cards.select([thing.id])
                self._show_editor()
                return str(refusal)
            names.add(folded(thing.name))
        return ""

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._list()
        self._show_editor()

    def _list(self) -> None:
        new = (f"New {self.kind.one}", "")
        self.cards.set_rows({one.id: self.kind.summary(one) if one.name else new for one in self.things})
        if self.things and not self.cards.current_key():
            self.cards.select([self.things[0].id])
        for button in (self._copy, self._remove):
            button.setEnabled(bool(self.things))
        names = {folded(one.name) for one in self.things}
        for name, button in self._offers.items():
            button.setVisible(name not in names)
        self._offered.setVisible(not names.issuperset(self._offers))
        self.setFocusProxy(self.cards if self.things else self.add_button)

    def _set(self, things: tuple[Thing, ...], picked: Sequence[str] = ()) -> None:
        """For a change that does not come from the fields."""
        self.things = things
        for key, editor in list(self._editors.items()):
            if editor.read() not in things:
                self._slot.removeWidget(self._editors.pop(key))
                editor.hide()
                editor.deleteLater()
        self._list()
        if picked:
            self.cards.select(list(picked))
        if self.isVisible():
            self._show_editor()
        self.edited.emit()

    def _current(self) -> Thing | None:
        return next((one for one in self.things if one.id == self.cards.current_key()), None)

    def _show_editor(self) -> None:
        thing = self._current()
        if thing and thing.id not in self._editors:
            editor = self._editors[thing.id] = self.kind.editor(thing, self._owner)
            editor.begin()
            self._slot.addWidget(editor)
            editor.edited.connect(self._read_editor)
        for key, editor in self._editors.items():
            editor.setVisible(key == self.cards.current_key())
        self._fields.setVisible(thing is not None)
        self._show_caution()

    def _show_caution(self) -> None:
        # As it would be saved: what it names may have a new name on another page.
        owner = self._owner()
        thing = next((one for one in self.kind.of(owner) if one.id == self.cards.current_key()), None)
        self._caution.setText(caution := self.kind.caution(thing, owner) if thing else "")
        self._caution.setVisible(bool(caution))

    def _read_editor(self) -> None:
        if editor := self._editors.get(self.cards.current_key()):
            self.things = with_record(self.things, editor.read())
            self._list()
            self._show_caution()
            self.edited.emit()

    def _open(self) -> None:
        self._show_editor()
        self._editors[self.cards.current_key()].name.setFocus()

    def _add_blank(self) -> None:
        blank = self.kind.blank(random_id())
        self._set(with_record(self.things, blank), [blank.id])
        self._open()

    def _picked(self) -> list[Thing]:
        keys = self.cards.selected_keys() or [self.cards.current_key()]
        return [one for one in self.things if one.id in keys]

    def _remove_picked(self) -> None:
        at, left = self.cards.currentRow(), without(self.things, *(one.id for one in self._picked()))
        self.cards.setFocus()
        self._set(left, [one.id for one in left[: at + 1][-1:]])

    def _take(self, arriving: Iterable[Thing]) -> None:
        """Each takes the place of its namesake, in a list that cannot have both."""
        things, keys, replaced = self.things, [], []
        for one in arriving:
            for lacking in self.kind.misfits(one):
                self.answered.emit(
                    f"{one.name} does not fit: {self.kind.ruleset.name} has no {lacking}.", "bad"
                )
                return
            namesakes = (old for old in things if folded(old.name) == folded(one.name))
            old = None if self.kind.repeats else next(namesakes, None)
            keys.append(old.id if old else random_id())
            replaced += [old.name] if old else []
            things = with_record(things, replace(self.kind.fresh(one), id=keys[-1]))
        self.cards.setFocus()
        self._set(things, keys)
        if replaced:
            self.answered.emit(f"Replaced {series(replaced)}.", "warning")

    def _fill_sources(self, menu: QMenu) -> None:
        others = [one for one in everyone_of(self.kind.session) if one.id != self._creature_id]
        list_sources(menu, self.kind, others, self._take)
        menu.addSeparator()
        add_item(menu, "Another Campaign…", self._choose_campaign)

    def _choose_campaign(self) -> None:
        choose_campaign(self, self.kind.session, self._offer_from, lambda why: self.answered.emit(why, "bad"))

    def _offer_from(self, name: str, creatures: Sequence[Creature]) -> None:
        if not any(map(self.kind.of, creatures)):
            self.answered.emit(f"{name} has no {self.kind.title.lower()}.", "warning")
            return
        list_sources(menu := popup_menu(self), self.kind, creatures, self._take)
        menu.popup(point_below(self._from))

    def copy(self) -> None:
        if picked := [one for one in self._picked() if one.name]:
            data = QMimeData()
            data.setText("\n".join(self.kind.text(self.kind.fresh(one)) for one in picked))
            data.setData(_KIND_OF_LIST, self.kind.title.encode())
            QGuiApplication.clipboard().setMimeData(data)
            names = series([one.name for one in picked], 3)
            self.answered.emit(f"Copied {names}. Paste on a sheet of any campaign.", "good")

    def paste(self) -> None:
        data, title = QGuiApplication.clipboard().mimeData(), self.kind.title
        origin = bytes(data.data(_KIND_OF_LIST).data()).decode(errors="replace") if data else ""
        try:
            if origin and origin != title:
                raise Refusal(f"what was copied belongs under {origin}")
            if not (things := self.kind.parsed(QGuiApplication.clipboard().text(), self._owner())):
                raise Refusal(f"copy some {title.lower()} first")
        except Refusal as refusal:
            self.answered.emit(f"Not pasted: {refusal}.", "bad")
        else:
            self._take(things)
