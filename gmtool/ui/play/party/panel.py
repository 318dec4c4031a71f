"""The party roster."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent

from gmtool.rules.combat.fights import JoinFight
from gmtool.rules.creatures.roster import DuplicateCharacter, RemoveCharacter, RetireCharacter
from gmtool.rules.engine.play import Command
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.menus import Entries, creature_entries, show_menu
from gmtool.ui.play.party.cards import ROOMY_HEIGHT, PartyRow, draw_character
from gmtool.ui.prepare.open_sheet import open_sheet
from gmtool.ui.widgets.card import Card
from gmtool.ui.widgets.card_list import CardList
from gmtool.ui.widgets.controls import Button, action_button
from gmtool.ui.widgets.panel import Panel

NUMBERED = 9


class PartyPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__("Party")
        self._context = context
        self.cards = CardList(
            "Party", self._draw, "Nobody is here yet.\nAdd a character, or import a roster."
        )
        self.cards.setMinimumWidth(270)
        self.body.addWidget(self.cards)
        self._add_actions()
        importer = Button("Import", context.import_wanted.emit, hint="Import a roster from a spreadsheet")
        self.add_tools(action_button(context.actions["party.add"], "Add"), importer)
        self.cards.picked.connect(context.select)
        self.cards.opened.connect(partial(open_sheet, context))
        self.cards.menu_wanted.connect(self._show_menu)
        context.changed.connect(self._refresh)
        context.selected.connect(self._follow)
        self._refresh()

    def _add_actions(self) -> None:
        context, add = self._context, self._context.actions.add
        add("party.add", "Party", "Add Character…", partial(open_sheet, context), "Ctrl+Shift+N")
        add("party.sheet", "Party", "Edit Sheet…", self._edit_picked, "Ctrl+I")
        for verb, command in (
            ("Duplicate", DuplicateCharacter),
            ("Retire", RetireCharacter),
            ("Remove", RemoveCharacter),
        ):
            run = partial(self._do_to_picked, command)
            add(f"party.{verb.lower()}", "Party", f"{verb} Character", run, enabled=self._character_is_picked)
        add("party.focus", "Party", "Go to the Party", self.cards.take_keys, "F2", section=1)
        for at in range(NUMBERED):
            number, pick, there = at + 1, partial(self._pick, at), partial(self._has_member, at)
            add(
                f"party.{number}",
                "Party/Pick",
                f"Character {number}",
                pick,
                f"Alt+{number}",
                1,
                visible=there,
            )

    def _character_is_picked(self) -> bool:
        return any(one.id == self._context.selection for one in self._context.session.characters)

    def _has_member(self, position: int) -> bool:
        return position < len(self._context.session.party)

    def _edit_picked(self) -> None:
        open_sheet(self._context, self._context.selection)

    def _do_to_picked(self, command: Callable[[str], Command]) -> None:
        self._context.dispatch(command(self._context.selection))

    def _pick(self, position: int) -> None:
        self._context.select(self._context.session.party[position].id)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        session = self._context.session
        ordered = sorted(session.characters, key=lambda character: character.retired)
        tight = bool(session.ruleset.conditions) and len(session.party) * ROOMY_HEIGHT > self.cards.height()
        self.cards.set_rows(
            {one.id: PartyRow(one, session.house_rules, session.clock.day, tight) for one in ordered}
        )
        self._follow(self._context.selection, scroll=False)

    def _follow(self, creature_id: str, scroll: bool = True) -> None:
        if self.cards.selected_keys() != [creature_id]:
            self.cards.select([creature_id], scroll=scroll)

    def _draw(self, card: Card, row: PartyRow) -> None:
        at = partial(self.cards.below, row.character.id)
        draw_character(self._context, card, row, at, lambda: self._show_menu(row.character.id, at()))

    def _show_menu(self, character_id: str, at: QPoint) -> None:
        session = self._context.session
        character = session.character(character_id)

        def fill(entries: Entries) -> None:
            creature_entries(character, entries)
            entries.line()
            if session.fight and not character.retired and not session.fight.combatant(character_id):
                entries.command("Join the fight", JoinFight((character_id,)))
            entries.command("Duplicate", DuplicateCharacter(character_id))
            retire = RetireCharacter(character_id, not character.retired)
            entries.command("Bring back" if character.retired else "Retire", retire)
            entries.command("Remove", RemoveCharacter(character_id))

        show_menu(self._context, at, fill)
