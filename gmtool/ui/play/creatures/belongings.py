"""All the chips of one creature, or of the party's stash, with room for every one."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRectF
from PySide6.QtWidgets import QMenu

from gmtool.model.creature import PARTY, Creature, Stash
from gmtool.rules.creatures.standing import trackers_of
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.chip_painting import Chip, draw_all_chips
from gmtool.ui.play.creatures.chips import Chips
from gmtool.ui.play.creatures.menus import Entries, counter_entries, known_status_entries
from gmtool.ui.play.creatures.new_things import CounterPopover, ItemPopover
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import SMALL, Card
from gmtool.ui.widgets.card_list import CardList
from gmtool.ui.widgets.controls import STRETCH, Button, column, menu_button, row
from gmtool.ui.widgets.popover import Popup
from gmtool.ui.widgets.text import ElidedLabel

_WIDTH, _LOWEST, _HIGHEST = 400, 64, 340
_EMPTY = "Nothing yet. Add an item or a counter, or give something here from a card."


class Belongings(Popup):
    """It stays open while its chips are used."""

    def __init__(self, context: Context, creature_id: str) -> None:
        super().__init__(context.window)
        self._context, self._id = context, creature_id
        title = "The party's stash" if creature_id == PARTY else context.session.creature(creature_id).label
        self.setAccessibleName(title)
        self.cards = CardList(title, self._draw, _EMPTY)
        self.cards.setFixedSize(_WIDTH, _LOWEST)
        ids = (creature_id,)
        buttons = [
            Button("New item", lambda: ItemPopover(context, ids).open_at(self._at())),
            Button("New counter", lambda: CounterPopover(context, ids).open_at(self._at())),
        ]
        if creature_id != PARTY:
            buttons.insert(
                0, menu_button("Status", lambda menu: known_status_entries(ids, self._entries(menu)))
            )
        self._counters = menu_button("", self._fill_counters, "More for counters", "ellipsis")
        tools = row(*buttons, STRETCH, self._counters)
        self.setLayout(column(ElidedLabel(title, "strong"), self.cards, tools, margin=10))
        context.changed.connect(self._refresh)

    def open_at(self, point: QPoint | None = None) -> None:
        # Cards know their height only once the list is shown.
        super().open_at(point)
        self._refresh()
        super().open_at(point)
        self.cards.setFocus()
        self.cards.setCurrentRow(0)
        self.cards.clearSelection()

    def _at(self) -> QPoint:
        """Beside it, so that a chip stays in sight while its menu is open."""
        return self.mapToGlobal(QPoint(self.width() - 24, 36))

    def _entries(self, menu: QMenu) -> Entries:
        return Entries(self._context, menu, self._at())

    def _fill_counters(self, menu: QMenu) -> None:
        counter_entries(self._context.session.creature(self._id), self._entries(menu))

    def _groups(self, creature: Creature) -> dict[str, list[Chip]]:
        chips = Chips(self._context, creature, self._at)
        states = [] if isinstance(creature, Stash) else [*chips.marks(), *chips.conditions(all_of_them=False)]
        return {
            "Statuses": states,
            "Counters": list(chips.counters()),
            "Items": list(chips.gear(creature.gear)),
            "Talents": list(chips.talents()),
        }

    def _refresh(self) -> None:
        creature = self._context.session.find(self._id)
        if creature is None:
            self.close()
            return
        self.cards.set_rows(
            {name: (name, creature) for name, chips in self._groups(creature).items() if chips}
        )
        self._counters.setVisible(bool(trackers_of(self._context.ruleset, creature)))
        needed = sum(self.cards.sizeHintForRow(at) for at in range(self.cards.count()))
        # It never shrinks under the mouse.
        self.cards.setFixedHeight(min(_HIGHEST, max(self.cards.height(), needed)))
        self.adjustSize()

    def _draw(self, card: Card, group: tuple[str, Creature]) -> None:
        name, creature = group
        chips = self._groups(creature)[name]
        card.text(QRectF(9, 3, card.width - 18, 18), name, theme.colors().muted, SMALL, theme.SEMIBOLD)
        card.height = draw_all_chips(card, chips, QRectF(7, 23, card.width - 14, 0)) + 7
        card.summary = f"{name}: {', '.join(chip.words for chip in chips)}"


def show_belongings(context: Context, creature_id: str, at: Callable[[], QPoint]) -> None:
    Belongings(context, creature_id).open_at(at())
