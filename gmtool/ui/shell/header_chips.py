"""The party's counters and the running countdowns, as chips in the header."""

from functools import partial

from PySide6.QtCore import QPoint, QRectF
from PySide6.QtWidgets import QSizePolicy

from gmtool.model.creature import PARTY, Stash
from gmtool.model.scene import Countdown
from gmtool.rules.campaign.countdowns import TickCountdown, running_countdowns
from gmtool.rules.creatures.standing import trackers_of
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.belongings import show_belongings
from gmtool.ui.play.creatures.chip_painting import Chip, Figure, draw_chips
from gmtool.ui.play.creatures.chips import Chips
from gmtool.ui.play.creatures.menus import Entries, show_menu
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import CHIP_HEIGHT, Card
from gmtool.ui.widgets.card_list import CardList
from gmtool.ui.widgets.controls import point_below
from gmtool.ui.widgets.text import shortened

_HEIGHT = 25


class HeaderChips(CardList):
    def __init__(self, context: Context) -> None:
        super().__init__("The party's counters and countdowns", self._draw, gap=0)
        self._context = context
        self.setFixedHeight(_HEIGHT)
        self.setSelectionMode(CardList.SelectionMode.NoSelection)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(152)

    def refresh(self) -> None:
        session = self._context.session
        countdowns = running_countdowns(session)
        has_any = bool(countdowns or trackers_of(session.ruleset, session.stash))
        self.set_rows({PARTY: (session.stash, countdowns)} if has_any else {})
        self.setVisible(has_any)

    def _below(self) -> QPoint:
        return point_below(self)

    def _show_countdowns(self) -> None:
        self._context.actions["scene.list"].trigger()

    def _countdown(self, countdown: Countdown, letters: int = 0) -> Chip:
        """One that is cut to so many `letters` has no minus and plus: a click advances it."""
        name, level = countdown.name, f"{countdown.filled}/{countdown.size}"
        less, more = (partial(self._context.dispatch, TickCountdown(countdown.id, step)) for step in (-1, 1))
        chip = Chip(
            shortened(name, 18),
            "bad" if countdown.filled >= countdown.size else "warning",
            f"{name}: more",
            self._show_countdowns,
            figure=Figure(level, (f"{name} −1", less), (f"{name} +1", more)),
            icon="eye-off" * (not countdown.public),
            spoken=f"{name} {level}" + " (secret)" * (not countdown.public),
        )
        if letters:
            return chip._replace(
                text=f"{shortened(name, letters)} {level}", hint=f"{name} +1", act=more, figure=None
            )
        return chip

    def _draw(self, card: Card, value: tuple[Stash, list[Countdown]]) -> None:
        stash, countdowns = value
        counters = list(Chips(self._context, stash, self._below).counters())
        chips = [
            *(chip._replace(fill=theme.colors().raised) for chip in counters),
            *map(self._countdown, countdowns),
        ]
        for letters in (18, 15, 12, 9):
            if sum(chip.width + 5 for chip in chips) > card.width - 6:
                chips[len(counters) :] = (self._countdown(one, letters) for one in countdowns)
        show_counters = partial(show_belongings, self._context, PARTY, self._below)

        def fill(entries: Entries) -> None:
            for one in countdowns:
                text = f"{shortened(one.name)} +1\t{one.filled}/{one.size}"
                entries.command(text, TickCountdown(one.id))
            entries.line()
            entries.call("Countdowns…", self._show_countdowns)
            if counters:
                entries.call("The party's counters…", show_counters)

        card.fill, card.height = "", _HEIGHT
        card.summary = f"The party: {', '.join(chip.words for chip in chips)}"
        room = QRectF(3, (_HEIGHT - CHIP_HEIGHT) / 2, card.width - 6, CHIP_HEIGHT)
        draw_chips(
            card,
            chips,
            room,
            1,
            (lambda: show_menu(self._context, self._below(), fill)) if countdowns else show_counters,
        )
