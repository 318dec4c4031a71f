"""The party roster."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent

from gmtool.model.creature import PARTY
from gmtool.rules.combat.fights import JoinFight
from gmtool.rules.creatures.roster import DuplicateCharacter, RemoveCharacter, RetireCharacter, SetAway
from gmtool.rules.engine.play import Command
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.belongings import Belongings, show_belongings
from gmtool.ui.play.creatures.menus import Entries, creature_entries, show_menu
from gmtool.ui.play.party.cards import PartyRow, draw_character, shape_within
from gmtool.ui.prepare.open_sheet import open_sheet
from gmtool.ui.widgets.card import Card
from gmtool.ui.widgets.card_list import CardList
from gmtool.ui.widgets.controls import Button, action_button, point_below
from gmtool.ui.widgets.panel import Panel

NUMBERED = 9


class PartyPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__("Party")
        self._context = context
        self.cards = CardList(
            "Party", self._draw, "Nobody is here yet.\nAdd a character, or import a roster."
        )
        self.cards.setMinimumSize(262, 44)
        self.body.addWidget(self.cards)
        self._add_actions()
        importer = Button("Import", context.import_wanted.emit, hint="Import a roster from a spreadsheet")
        self.stash = action_button(context.actions["party.stash"], "Stash")
        self.add_tools(self.stash, action_button(context.actions["party.add"], "Add"), importer)
        self.cards.picked.connect(context.select)
        self.cards.opened.connect(partial(open_sheet, context))
        self.cards.menu_wanted.connect(self._show_menu)
        context.changed.connect(self._refresh)
        context.aimed.connect(self._refresh)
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
        away = partial(self._do_to_picked, self._away_or_back)
        add("party.away", "Party", "Mark as Away or Back", away, enabled=self._character_is_picked)
        add("party.stash", "Party", "Open the Stash…", self._open_stash, "Ctrl+Shift+B", section=4)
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

    def _away_or_back(self, character_id: str) -> Command:
        return SetAway((character_id,), not self._context.session.character(character_id).away)

    def _open_stash(self) -> None:
        Belongings(self._context, PARTY).open_at(point_below(self.header))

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
        shape = shape_within(
            session.ruleset, self.cards.width(), self.cards.height() / max(1, len(session.party))
        )
        rules, day, targets = session.house_rules, session.clock.day, self._context.targets
        fighting = session.fight is not None
        self.cards.set_rows(
            {
                one.id: PartyRow(one, rules, day * bool(one.studies), shape, one.id in targets, fighting)
                for one in ordered
            }
        )
        things = len(session.stash.gear)
        self.stash.set_text(f"Stash {things}" if things else "Stash")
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
            entries.call("Show all chips", partial(show_belongings, self._context, character_id, lambda: at))
            entries.line()
            here = not (character.retired or character.away)
            if session.fight and here and not session.fight.combatant(character_id):
                entries.command("Join the fight", JoinFight((character_id,)))
            if not character.retired:
                entries.command("Away tonight", self._away_or_back(character_id), character.away)
            entries.command("Duplicate", DuplicateCharacter(character_id))
            retire = RetireCharacter(character_id, not character.retired)
            entries.command("Bring back" if character.retired else "Retire", retire)
            entries.command("Remove", RemoveCharacter(character_id))

        show_menu(self._context, at, fill)
