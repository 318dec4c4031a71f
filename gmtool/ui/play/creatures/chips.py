"""The chips on a card: conditions, gear, and whatever else rests on a creature just now."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF

from gmtool.model.check import Side
from gmtool.model.creature import Character, Creature, Item
from gmtool.model.status import EXPOSURE, Status
from gmtool.model.tracker import HEALTH, Tracker
from gmtool.rules.creatures.beliefs import RevealTrackers
from gmtool.rules.creatures.describing import status_text
from gmtool.rules.creatures.items import AdjustGear
from gmtool.rules.creatures.standing import highest, out_word
from gmtool.rules.creatures.trackers import AdjustTracker, level_text, misbeliefs, on_cards
from gmtool.rules.engine.wording import counted
from gmtool.rules.procedures.languages import DropStudy, RollStudy, weeks_studied
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.menus import Entries, creature_entries, item_entries, show_menu, status_entries
from gmtool.ui.play.creatures.prompts import ask_change
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import MOST_PIPS, PIP_PITCH, Card, Lines, chip_width
from gmtool.ui.widgets.colors import Tone
from gmtool.ui.widgets.text import shortened


class Pips(NamedTuple):
    level: int
    most: int
    name: str
    change_by: Callable[[int], object]
    pitch: float = PIP_PITCH


class Chip(NamedTuple):
    text: str
    tone: Tone | None
    hint: str = ""
    act: Callable[[], object] | None = None
    pips: Pips | None = None

    @property
    def pips_width(self) -> float:
        return self.pips.most * self.pips.pitch if self.pips else 0

    @property
    def width(self) -> float:
        return chip_width(self.text, self.tone) + self.pips_width


def draw_chip(card: Card, lines: Lines, chip: Chip) -> None:
    rect = lines.place(chip.width)
    card.chip(rect, chip.text, chip.tone, chip.pips_width)
    if chip.act:
        card.spot(rect.adjusted(0, 0, -chip.pips_width, 0), chip.hint or chip.text, chip.act)
    draw_pips(
        card, chip, QPointF(rect.right() - chip.pips_width - (4 if chip.tone else 0), rect.center().y())
    )


def draw_pips(card: Card, chip: Chip, start: QPointF) -> None:
    if pips := chip.pips:
        ink = theme.colors().toned(chip.tone or "plain")[0]
        card.pips(
            start,
            pips.level,
            pips.most,
            ink,
            pips.name,
            lambda level: pips.change_by(level - pips.level),
            pitch=pips.pitch,
        )


class Chips:
    """`at` says where a chip's menu opens."""

    def __init__(self, context: Context, creature: Creature, at: Callable[[], QPoint]) -> None:
        self._context, self._creature, self._at = context, creature, at

    def _menu(self, fill: Callable[[Entries], object]) -> Callable[[], None]:
        return lambda: show_menu(self._context, self._at(), fill)

    def _adjust(self, tracker: str, change: int) -> None:
        self._context.dispatch(AdjustTracker((self._creature.id,), tracker, change))

    def _adjust_gear(self, item: Item, change: int) -> None:
        self._context.dispatch(AdjustGear(self._creature.id, item.id, change))

    def conditions(self, all_of_them: bool, pitch: float = PIP_PITCH) -> Iterator[Chip]:
        session = self._context.session
        for condition in session.ruleset.conditions:
            name, adjust = condition.name, partial(self._adjust, condition.key)
            level, cap = self._creature.level(condition.key), highest(session, self._creature, condition)
            if cap <= MOST_PIPS and (level or all_of_them):
                tone: Tone | None = "bad" if level >= cap else "warning" if level else None
                yield Chip(
                    name, tone, f"{name} +1", partial(adjust, 1), Pips(level, cap, name, adjust, pitch)
                )

    def counters(self, *elsewhere: Tracker | None) -> Iterator[Chip]:
        """The trackers that are too long for pips, but for those that the card shows `elsewhere`."""
        context, creature = self._context, self._creature
        for tracker in on_cards(context.ruleset, creature):
            has_pips = tracker.is_condition and highest(context.session, creature, tracker) <= MOST_PIPS
            if not has_pips and tracker.key != HEALTH and tracker not in elsewhere:
                text = f"{shortened(tracker.name)} {level_text(creature, tracker.key)}"
                yield Chip(text, "plain", f"Change {tracker.name}", partial(self._ask_change, tracker.key))

    def _ask_change(self, key: str) -> None:
        ask_change(self._context, (self._creature.id,), self._at(), key)

    def gear(self) -> Iterator[Chip]:
        for item in self._creature.gear:
            name, menu = shortened(item.name, 22), self._menu(partial(item_entries, self._creature, item))
            if item.broken:
                yield Chip(f"{name} broken", "bad", f"{item.name} is broken for good", menu)
            elif item.max_bonus > MOST_PIPS:
                yield Chip(f"{name} +{item.bonus} of {item.max_bonus}", None, item.name, menu)
            else:
                pips = Pips(
                    item.bonus, item.max_bonus, f"{item.name} bonus", partial(self._adjust_gear, item)
                )
                yield Chip(name, None, f"{item.name}: more", menu, pips)
            if item.coating:
                hint = f"{item.name} is coated: {item.coating.poison} poison, potency {item.coating.potency}"
                yield Chip("coated", "good", hint, menu)

    def _status(self, status: Status) -> Chip:
        text = status_text(replace(status, name=shortened(status.name))) + " (secret)" * status.secret
        tone: Tone = "bad" if status.is_affliction or status.kind == EXPOSURE else "info"
        return Chip(text, tone, status.name, self._menu(partial(status_entries, self._creature, status)))

    def marks(self) -> Iterator[Chip]:
        context, creature = self._context, self._creature
        if word := out_word(context.session, creature):
            yield Chip(word, "bad", word, self._menu(partial(creature_entries, creature)))
        yield from map(self._status, creature.statuses)
        for study in creature.studies if isinstance(creature, Character) else ():
            text = f"{shortened(study.language)}: {counted(weeks_studied(context.session, study), 'week')}"
            yield Chip(
                text, "info", f"Studying {text}", self._menu(partial(self._study_entries, study.language))
            )
        if seen := ", ".join(misbeliefs(context.session, creature)):
            reveal = partial(context.dispatch, RevealTrackers((creature.id,)))
            yield Chip(f"players see {seen}", "info", "Show the players the true numbers", reveal)

    def _study_entries(self, language: str, entries: Entries) -> None:
        entries.in_tray("Roll for it…", RollStudy(Side(self._creature.id), language))
        entries.command("Give up", DropStudy(self._creature.id, language))
