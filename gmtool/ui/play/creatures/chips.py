"""The chips on a card: conditions, gear, and whatever else rests on a creature just now."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF

from gmtool.model.check import Side
from gmtool.model.creature import POISON, Affliction, Character, Creature, Item
from gmtool.rules.creatures.standing import out_word
from gmtool.rules.creatures.trackers import AdjustGear, AdjustTracker, ClearMark, RevealTrackers, tracker_name
from gmtool.rules.engine.wording import counted, dice_text
from gmtool.rules.procedures.disguise import RollObserver
from gmtool.rules.procedures.languages import DropStudy, RollStudy, weeks_studied
from gmtool.rules.procedures.poison import RollPoison
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.menus import (
    Entries,
    affliction_entries,
    creature_entries,
    item_entries,
    show_menu,
)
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
        cap = self._context.session.house_rules.out_at_level
        for condition in self._context.ruleset.conditions:
            name, level = condition.name, self._creature.level(condition.name)
            if level or all_of_them:
                pips = Pips(level, cap, name, partial(self._adjust, name), pitch)
                tone: Tone | None = "bad" if level >= cap else "warning" if level else None
                yield Chip(name, tone, f"{name} +1", partial(self._adjust, name, 1), pips)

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

    def _affliction(self, affliction: Affliction) -> Chip:
        text = shortened(affliction.label)
        if affliction.kind == POISON:
            wait = affliction.rounds_to_dose
            text += ": next round" if wait <= 1 else f": in {wait} rounds"
        menu = self._menu(partial(affliction_entries, self._creature, affliction))
        return Chip(text + " (secret)" * affliction.secret, "bad", affliction.label, menu)

    def _clearable(self, text: str, mark: str, more: Callable[[Entries], object] | None = None) -> Chip:
        def fill(entries: Entries) -> None:
            if more:
                more(entries)
            several = mark == "exposures" and len(self._creature.exposures) > 1
            entries.command("Clear all" if several else "Clear", ClearMark((self._creature.id,), mark))

        return Chip(text, "bad" if mark == "exposures" else "info", text, self._menu(fill))

    def marks(self) -> Iterator[Chip]:
        context, creature = self._context, self._creature
        if word := out_word(context.session, creature):
            yield Chip(word, "bad", word, self._menu(partial(creature_entries, creature)))
        yield from map(self._affliction, creature.afflictions)
        for dose in creature.exposures:
            resist = RollPoison(Side(creature.id), dose.poison, dose.potency)
            offer = partial(Entries.in_tray, text="Roll it…", command=resist)
            yield self._clearable(f"must resist {dose.poison} poison", "exposures", offer)
        if creature.bonus_dice:
            yield self._clearable(f"+{dice_text(creature.bonus_dice)} next roll", "bonus_dice")
        if creature.defense_dice:
            yield self._clearable(f"+{creature.defense_dice} defense", "defense_dice")
        if disguise := creature.disguise:
            offer = partial(
                Entries.in_tray, text="Observer's check…", command=RollObserver(Side(), creature.id)
            )
            text = "disguise holds" if disguise.proven else f"disguise {disguise.successes}"
            yield self._clearable(text, "disguise", None if disguise.proven else offer)
        if creature.stealth is not None:
            state = "unseen" if creature.stealth else "in sight"
            yield self._clearable(f"{state}: {context.ruleset.need_name} {creature.stealth}", "stealth")
        for study in creature.studies if isinstance(creature, Character) else ():
            text = f"{shortened(study.language)}: {counted(weeks_studied(context.session, study), 'week')}"
            yield Chip(
                text, "info", f"Studying {text}", self._menu(partial(self._study_entries, study.language))
            )
        if creature.believed or creature.believed_afflictions:
            levels = (f"{tracker_name(context.session, name)} {n}" for name, n in creature.believed.items())
            seen = ", ".join([*levels, *creature.believed_afflictions])
            reveal = partial(context.dispatch, RevealTrackers((creature.id,)))
            yield Chip(f"players see {seen}", "info", "Show the players the true numbers", reveal)

    def _study_entries(self, language: str, entries: Entries) -> None:
        entries.in_tray("Roll for it…", RollStudy(Side(self._creature.id), language))
        entries.command("Give up", DropStudy(self._creature.id, language))
