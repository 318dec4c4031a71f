"""The combat tracker. There is no initiative: it shows who is yet to act, and anyone may."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QListWidget, QMenu

from gmtool.model.creature import PARTY
from gmtool.rules.campaign.people import ExitScene
from gmtool.rules.combat.fights import EndFight, PauseFight, ResumeFight, StartFight
from gmtool.rules.combat.foes import LeaveFight, RevealFoes
from gmtool.rules.combat.turns import SetActionsLeft
from gmtool.rules.creatures.handing_over import Loot
from gmtool.rules.creatures.standing import out_word
from gmtool.ui.context import Context
from gmtool.ui.play.combat.cards import RowPainter
from gmtool.ui.play.combat.menus import fighter_entries, in_fight, zone_entries, zone_upkeep_entries
from gmtool.ui.play.combat.people import ask_who_enters
from gmtool.ui.play.combat.rows import Crowd, Fighter, Notes, Offer, Row, fight_rows, offers, people_rows
from gmtool.ui.play.creatures.menus import Entries, known_status_entries, show_menu, whose_status_entries
from gmtool.ui.play.creatures.new_things import CounterPopover, ItemPopover
from gmtool.ui.play.creatures.prompts import ask_change
from gmtool.ui.prepare.open_sheet import open_sheet
from gmtool.ui.widgets.card_list import CardList
from gmtool.ui.widgets.controls import Button, action_button, framed, menu_button, point_below, row
from gmtool.ui.widgets.panel import Panel

_EMPTY = "No fight is running.\nStart one, or prepare encounters in the library."


class CombatPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__("Combat")
        self._context = context
        self._rows: dict[str, Row] = {}
        self._unfolded: set[str] = set()
        self.cards = CardList(
            "Combat", RowPainter(context, lambda key: self.cards.below(key), self._fold), _EMPTY, gap=3
        )
        self.cards.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.cards.setMinimumSize(280, 44)
        self._add_actions()
        actions = context.actions
        self._peace_tools = [
            action_button(actions["combat.enter"], icon="users"),
            action_button(actions["combat.library"], "Library"),
            action_button(actions["combat.start"], "Start fight"),
        ]
        self._fight_tools = [
            action_button(actions["combat.add"], "Add foes"),
            menu_button("", self._fill_fight_menu, "More for this fight", "ellipsis"),
        ]
        if "time.round" in actions:
            self._fight_tools.insert(1, action_button(actions["time.round"]))
        self.add_tools(*self._peace_tools, *self._fight_tools)
        self._reveal_button = Button("Reveal", self._reveal, once=True)
        self._move_button = Button("Move", lambda: self._menu(zone_entries))
        self._remove_button = Button("Remove", self._remove, once=True)
        self._selection_bar = framed(
            row(
                Button("Damage", lambda: ask_change(context, self._selected(), self._above_bar())),
                Button("Status", lambda: self._menu(known_status_entries)),
                self._move_button,
                self._reveal_button,
                self._remove_button,
                Button(
                    "", lambda: self._menu(fighter_entries), hint="More for the selected", icon="ellipsis"
                ),
                spacing=4,
            )
        )
        buttons: list[Button] = list(self._selection_bar.findChildren(Button))
        for button in buttons:
            button.setProperty("snug", bool(button.text()))
        self.body.addWidget(self.cards)
        self.body.addWidget(self._selection_bar)
        self.cards.picked.connect(self._pick)
        self.cards.opened.connect(self._open)
        self.cards.menu_wanted.connect(self._show_menu)
        self.cards.itemSelectionChanged.connect(self._offer_selection_bar)
        context.changed.connect(self._refresh)
        context.aimed.connect(self._refresh)
        context.selected.connect(self._follow)
        self._refresh()

    def _add_actions(self) -> None:
        context, add = self._context, self._context.actions.add
        add("combat.start", "Combat", "Start a Fight", partial(context.dispatch, StartFight()), "F5")
        add("combat.add", "Combat", "Add Foes…", self._add_foes, "F4")
        add("combat.enter", "Combat", "Bring Someone into the Scene…", self._enter, "Shift+F4")
        fighting = partial(add, enabled=lambda: context.session.fight)
        pause, end = partial(context.dispatch, PauseFight()), partial(context.dispatch, EndFight())
        fighting("combat.acted", "Combat", "Mark as Having Acted", self._mark_acted, "Ctrl+M", explains=True)
        fighting("combat.pause", "Combat", "Pause the Fight", pause)
        fighting("combat.end", "Combat", "End the Fight", end, "Shift+F5", explains=True)
        add(
            "combat.loot",
            "Combat",
            "Take What the Fallen Carry",
            self._loot,
            "Ctrl+Shift+L",
            enabled=self._fallen,
        )
        # These are for any creature, but only the tracker knows when several are chosen.
        for_chosen = partial(add, section=4)
        for_chosen(
            "party.status", "Party", "Choose a Status…", self._choose_status, "Ctrl+B", enabled=self._chosen
        )
        for_chosen("party.item", "Party", "New Item…", partial(self._make, ItemPopover), "Ctrl+Shift+I")
        for_chosen(
            "party.counter", "Party", "New Counter…", partial(self._make, CounterPopover), "Ctrl+Shift+C"
        )
        add("combat.focus", "Combat", "Go to the Combat Tracker", self.cards.take_keys, "F3", section=2)

    def _chosen(self) -> tuple[str, ...]:
        picked = self._context.session.find(self._context.selection)
        return self._selected() or ((picked.id,) if picked else ())

    def _amid(self) -> QPoint:
        """Where a form opens that a key asked for."""
        window = self._context.window
        return window.mapToGlobal(QPoint(window.width() // 3, 100))

    def _choose_status(self) -> None:
        show_menu(self._context, self._amid(), partial(whose_status_entries, self._chosen()))

    def _make(self, form: type[ItemPopover | CounterPopover]) -> None:
        form(self._context, self._chosen() or (PARTY,)).open_at(self._amid())

    def _fallen(self) -> tuple[str, ...]:
        session = self._context.session
        return tuple(foe.id for foe in session.foes if foe.gear and foe.is_enemy and out_word(session, foe))

    def _loot(self) -> None:
        self._context.dispatch(Loot(self._fallen()))

    def _refresh(self) -> None:
        session, targets = self._context.session, self._context.targets
        people = people_rows(session, targets)
        self._rows = (
            fight_rows(session, self._unfolded, targets) | people
            if session.fight
            else people | offers(session)
        )
        self.cards.set_rows(self._rows)
        self.heading.setText(
            f"ROUND {session.fight.round}" if session.fight else "HERE" if people else "COMBAT"
        )
        # Both sets at once, even for a moment, would widen the dock for good.
        for tool in self._peace_tools if session.fight else self._fight_tools:
            tool.hide()
        for tool in self._fight_tools if session.fight else self._peace_tools:
            tool.show()
        self._offer_selection_bar()

    def _members(self, key: str) -> tuple[str, ...]:
        entry = self._rows.get(key)
        return entry.ids if isinstance(entry, Crowd) else (key,) if isinstance(entry, Fighter) else ()

    def _selected(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(one for key in self.cards.selected_keys() for one in self._members(key)))

    def _selected_foes(self) -> tuple[str, ...]:
        selected = set(self._selected())
        return tuple(foe.id for foe in self._context.session.foes if foe.id in selected)

    def _offer_selection_bar(self) -> None:
        self._selection_bar.setVisible(len(self._selected()) > 1 or bool(self._selected_foes()))
        self._reveal_button.set_text("Hide" if self._all_seen() else "Reveal")
        self._reveal_button.setEnabled(bool(self._selected_foes()))
        fighting = in_fight(self._context.session, self._selected())
        self._move_button.setVisible(fighting == self._selected())
        self._remove_button.set_text("Remove" if fighting else "Exit")

    def _remove(self) -> None:
        fighting = in_fight(self._context.session, self._selected())
        self._context.dispatch(LeaveFight(fighting) if fighting else ExitScene(self._selected()))

    def _enter(self) -> None:
        self.bring_forward()
        ask_who_enters(self._context, self.header)

    def _all_seen(self) -> bool:
        selected = set(self._selected_foes())
        return bool(selected) and not any(
            foe.hidden for foe in self._context.session.foes if foe.id in selected
        )

    def _above_bar(self) -> QPoint:
        return self._selection_bar.mapToGlobal(QPoint(0, 30))

    def _menu(self, fill: Callable[[tuple[str, ...], Entries], None]) -> None:
        show_menu(self._context, self._above_bar(), partial(fill, self._selected()))

    def _reveal(self) -> None:
        self._context.dispatch(RevealFoes(self._selected_foes(), hidden=self._all_seen()))

    def _mark_acted(self) -> None:
        self._context.dispatch(SetActionsLeft(self._selected() or (self._context.selection,), 0))

    def _add_foes(self) -> None:
        from gmtool.ui.play.combat.add_foes import AddFoesPopover

        AddFoesPopover(self._context, self.header).open_at()

    def _fold(self, key: str) -> None:
        self._unfolded ^= {key}
        self._refresh()

    def _pick(self, key: str) -> None:
        if len(self.cards.selected_keys()) == 1 and (members := self._members(key)):
            self._context.select(members[0])

    def _follow(self, creature_id: str) -> None:
        keys = self.cards.selected_keys()
        if len(keys) != 1 or creature_id not in self._members(keys[0]):
            self.cards.select([creature_id], scroll=False)

    def _open(self, key: str) -> None:
        match self._rows[key]:
            case Offer(command=command):
                self._context.dispatch(command)
            case Crowd() | Notes():
                self._fold(key)
            case Fighter():
                open_sheet(self._context, key)

    def _show_menu(self, key: str, at: QPoint) -> None:
        ids = self._selected() if key in self.cards.selected_keys() else self._members(key)
        entry = self._rows[key]
        if ids:
            show_menu(self._context, at, partial(fighter_entries, ids))
        elif isinstance(entry, Offer) and isinstance(entry.command, ResumeFight):
            show_menu(self._context, at, lambda entries: entries.command("End this fight", EndFight(key)))

    def _fill_fight_menu(self, menu: QMenu) -> None:
        entries = Entries(self._context, menu, point_below(self.header))
        zone_upkeep_entries(entries.submenu("Zones"))
        menu.addAction(self._context.actions["combat.enter"])
        menu.addActions([self._context.actions[key] for key in ("combat.library", "combat.forecast")])
        entries.line()
        for offer in offers(self._context.session).values():
            if isinstance(offer, Offer):
                entries.command(f"{offer.verb} {offer.name}", offer.command)
        entries.line()
        menu.addActions([self._context.actions[key] for key in ("combat.loot", "combat.pause", "combat.end")])
