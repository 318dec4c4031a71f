"""The session's foes and prepared encounters. It stays open beside the GM's window and follows it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QWidget

from gmtool.model.creature import Foe
from gmtool.model.fight import MOST_FOES, Encounter
from gmtool.model.session import Session
from gmtool.rules.combat.fights import StartFight
from gmtool.rules.combat.foes import AddFoes
from gmtool.rules.creatures.library import RemoveFromLibrary, SaveToLibrary
from gmtool.rules.engine.play import Command, by_id
from gmtool.rules.engine.wording import folded, holds_words
from gmtool.ui.context import Context
from gmtool.ui.prepare.encounter_sheet import EncounterSheet
from gmtool.ui.prepare.foe_sheet import FoeSheet
from gmtool.ui.prepare.sheet_parts.form import MARGIN, SessionDialog
from gmtool.ui.prepare.sheet_parts.library_cards import draw_encounter, draw_foe, encounter_entry, foe_entry
from gmtool.ui.widgets.card_list import CardList
from gmtool.ui.widgets.controls import (
    ENTER_KEYS,
    STRETCH,
    Button,
    Choice,
    action_button,
    column,
    line_edit,
    row,
)
from gmtool.ui.widgets.keys import on_delete
from gmtool.ui.widgets.session_undo import leave_undo_to_session
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import label, shortened, tip


class _LibraryList(QWidget):
    """One list of the library, with the buttons for the card that is picked."""

    def __init__(
        self,
        thing: str,
        cards: CardList,
        edit: Callable[[str], object],
        duplicate: Callable[[str], object],
        remove: Callable[[str], object],
        *more: QWidget,
    ) -> None:
        super().__init__()
        self.cards = cards
        self._buttons = []
        for text, act in (("Edit", edit), ("Duplicate", duplicate), ("Remove", remove)):
            self._buttons.append(Button(text, partial(self._with_picked, act), once=True))
            self._buttons[-1].setAccessibleName(f"{text} {thing}")
        new = Button(f"New {thing}", lambda: edit(""), icon="plus", once=True)
        heading = row(label(cards.accessibleName(), "heading"), STRETCH, new)
        self.setLayout(column(heading, cards, row(*self._buttons, STRETCH, *more)))
        cards.opened.connect(edit)
        on_delete(cards, self._buttons[-1].click)

    def _with_picked(self, act: Callable[[str], object]) -> None:
        act(self.cards.current_key())

    def show_rows(self, rows: Mapping[str, object], fresh: Sequence[str], empty_text: str) -> None:
        """One card is always picked: a fresh one, else the same as before, else its neighbor."""
        at, keys = max(0, self.cards.currentRow()), list(rows)
        wanted = [key for key in (*fresh, self.cards.current_key()) if key in rows]
        self.cards.empty_text = empty_text
        self.cards.set_rows(rows)
        self.cards.select(wanted[:1] or keys[at : at + 1] or keys[-1:])
        for button in self._buttons:
            button.setEnabled(bool(rows))


def _copy_name(name: str, others: Sequence[Foe | Encounter]) -> str:
    """Not "Bandit 2", which is how a fight numbers its copies."""
    taken = {other.name for other in others}
    names = (f"{name} copy {number}" if number > 1 else f"{name} copy" for number in count(1))
    return next(name for name in names if name not in taken)


class LibraryDialog(SessionDialog):
    def __init__(self, context: Context, parent: QWidget | None) -> None:
        super().__init__(context, parent, "Foes and encounters")
        self._search = line_edit("Search", placeholder="Search names, aliases and notes")
        self._search.setClearButtonEnabled(True)
        leave_undo_to_session(self._search)
        self._count = Stepper("How many", 1, MOST_FOES, 1, caption=False, dice=True)
        self._zone = Choice[str]("Zone", most=14)
        self._add = Button("Add to fight", self._add_to_fight, "primary", once=True)
        self.foes = CardList("Foes", draw_foe)
        self.encounters = CardList("Encounters", partial(draw_encounter, self._start))
        adding = (self._count, self._zone, self._add)
        self._foe_list = _LibraryList(
            "foe", self.foes, self._edit_foe, self._duplicate_foe, self._remove, *adding
        )
        self._encounter_list = _LibraryList(
            "encounter", self.encounters, self._edit_encounter, self._duplicate_encounter, self._remove
        )
        undo, redo = context.actions["edit.undo"], context.actions["edit.redo"]
        self.addActions([undo, redo])
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self._search.setFocus)

        lists = row(self._foe_list, self._encounter_list, spacing=18)
        lists.setStretch(0, 4)
        lists.setStretch(1, 3)
        history = (
            action_button(undo, icon="undo-2", once=False),
            action_button(redo, icon="redo-2", once=False),
        )
        footer = row(*history, self.message, Button("Close", self.reject))
        footer.setStretch(2, 1)
        self.setLayout(column(self._search, lists, footer, spacing=10, margin=MARGIN))
        self.fit(1000, 660)
        self._search.textChanged.connect(self._filter)
        context.changed.connect(self._follow)
        self._filter()
        self._search.setFocus()

    def _follow(self, old: Session, new: Session) -> None:
        self.say("")
        if old.library is new.library and old.encounters is new.encounters:
            self._offer_fight()
            return
        known = {one.id for one in _prepared(old)}
        fresh = [one.id for one in _prepared(new) if one.id not in known]
        self._show(fresh)
        if fresh and not set(fresh) & {*self.foes.keys(), *self.encounters.keys()}:
            # What was just made or brought back must not hide behind the search.
            self._search.clear()
            self._show(fresh)

    def _filter(self) -> None:
        self._show([])

    def _show(self, fresh: list[str]) -> None:
        session = self.context.session

        def finds(*texts: str) -> bool:
            return holds_words(" ".join(texts), self._search.text())

        foes = {
            foe.id: foe_entry(session, foe)
            for foe in sorted(session.library, key=lambda foe: folded(foe.name))
            if finds(foe.name, foe.alias, foe.notes)
        }
        encounters = {
            one.id: entry
            for one in session.encounters
            for entry in [encounter_entry(session, one)]
            if finds(one.name, one.notes, *one.zones, *(text for text, _ in entry.squads))
        }
        no_foes = "No foes yet. Make one with New foe."
        no_encounters = "Prepare an encounter now,\nand start it at the table with one click."
        self._foe_list.show_rows(foes, fresh, "No foe matches." if session.library else no_foes)
        self._encounter_list.show_rows(
            encounters, fresh, "No encounter matches." if session.encounters else no_encounters
        )
        self._offer_fight()

    def _offer_fight(self) -> None:
        fight = self.context.session.fight
        zones = fight.zones if fight else ()
        self._zone.set_options([("No zone", ""), *((zone, zone) for zone in zones)])
        self._zone.setVisible(bool(zones))
        self._count.setVisible(fight is not None)
        self._add.setEnabled(bool(fight and self.foes.keys()))
        self._add.setToolTip(tip("Copies come in hidden" if fight else "No fight is running"))

    def _do(self, command: Command) -> None:
        if self.dispatch(command):
            self.say(shortened(self.context.controller.undo_stack.undo_name, 100), "muted")

    def _edit_foe(self, key: str) -> None:
        FoeSheet(self.context, self._foe(key) if key else None, self).open()

    def _edit_encounter(self, key: str) -> None:
        EncounterSheet(self.context, self._encounter(key) if key else None, self).open()

    def _foe(self, key: str) -> Foe:
        return by_id(self.context.session.library, key, "foe")

    def _encounter(self, key: str) -> Encounter:
        return by_id(self.context.session.encounters, key, "encounter")

    def _duplicate_foe(self, key: str) -> None:
        foe = self._foe(key)
        self._do(
            SaveToLibrary((replace(foe, id="", name=_copy_name(foe.name, self.context.session.library)),))
        )

    def _duplicate_encounter(self, key: str) -> None:
        encounter = self._encounter(key)
        name = _copy_name(encounter.name, self.context.session.encounters)
        self._do(SaveToLibrary(encounters=(replace(encounter, id="", name=name),)))

    def _remove(self, key: str) -> None:
        self._do(RemoveFromLibrary(key))

    def _add_to_fight(self) -> None:
        if self._count.box.fault:
            self.say(self._count.box.fault)
            return
        count = self._count.box.value()
        if self.context.controller.real_dice and not isinstance(count, int):
            # The dice are typed in the tray, which this covers.
            self.accept()
        self._do(AddFoes(self._foe(self.foes.current_key()), count, self._zone.value()))

    def _start(self, key: str) -> None:
        if self.dispatch(StartFight(key)):
            self.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused, enter = self.focusWidget(), event.key() in ENTER_KEYS
        if focused is self._search and (enter or event.key() == Qt.Key.Key_Down):
            (self.foes if self.foes.keys() else self.encounters).setFocus()
        elif enter and not event.isAutoRepeat():
            if isinstance(focused, QPushButton):
                focused.click()
            elif focused in (self._count.box, self._zone):
                self._add.click()
        else:
            super().keyPressEvent(event)


def _prepared(session: Session) -> list[Foe | Encounter]:
    return [*session.library, *session.encounters]
