"""The chips on a card: conditions, counters, items, and whatever else rests on a creature just now."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain

from msgspec.structs import replace
from PySide6.QtCore import QPoint

from gmtool.model.check import Side
from gmtool.model.creature import Character, Creature, Item
from gmtool.model.status import EXPOSURE, Status
from gmtool.model.tracker import HEALTH, Tracker
from gmtool.rules.creatures.beliefs import RevealTrackers
from gmtool.rules.creatures.describing import item_details, status_details, status_text
from gmtool.rules.creatures.items import AdjustGear, UseItem
from gmtool.rules.creatures.standing import highest, out_word, trackers_of
from gmtool.rules.creatures.trackers import AdjustTracker, level_text, misbeliefs, on_cards
from gmtool.rules.engine.wording import counted
from gmtool.rules.procedures.languages import DropStudy, RollStudy, weeks_studied
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.chip_painting import Chip, Figure, Pips
from gmtool.ui.play.creatures.menus import Entries, creature_entries, item_entries, show_menu, status_entries
from gmtool.ui.play.creatures.prompts import ask_change
from gmtool.ui.prepare.open_sheet import open_sheet
from gmtool.ui.widgets.card import MOST_PIPS, PIP_PITCH
from gmtool.ui.widgets.colors import Tone
from gmtool.ui.widgets.text import shortened

_SECRET = "eye-off"


def _tone(status: Status) -> Tone:
    harm = status.tick.harm if status.tick else 0
    if status.is_affliction or status.kind == EXPOSURE or harm > 0 or status.modifier < 0:
        return "bad"
    return "good" if status.is_boon else "info"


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
        """Not those with pips, nor those that the card shows `elsewhere`."""
        context, creature = self._context, self._creature
        in_use = on_cards(context.ruleset, creature)
        for tracker in trackers_of(context.ruleset, creature):
            # XP and money stay at 0, or a second click on the minus would hit another chip.
            if tracker.whose == "everyone" and tracker not in in_use:
                continue
            has_pips = tracker.is_condition and highest(context.session, creature, tracker) <= MOST_PIPS
            if not has_pips and tracker.key != HEALTH and tracker not in elsewhere:
                name, adjust = tracker.name, partial(self._adjust, tracker.key)
                level = level_text(creature, tracker.key)
                yield Chip(
                    shortened(name, 18),
                    "plain",
                    f"Change {name}",
                    partial(self._ask_change, tracker.key),
                    figure=Figure(
                        level, (f"{name} −1", partial(adjust, -1)), (f"{name} +1", partial(adjust, 1))
                    ),
                    icon=_SECRET * tracker.secret,
                    spoken=f"{name} {level}" + " (secret)" * tracker.secret,
                )

    def _ask_change(self, key: str) -> None:
        ask_change(self._context, (self._creature.id,), self._at(), key)

    def _item(self, item: Item) -> Chip:
        name = shortened(item.name, 22) + " (off)" * (item.is_armor and not item.worn)
        hint = "\n".join(filter(None, [f"{item.name}: more", " · ".join(item_details(item))]))
        chip = Chip(name, None, hint, self._menu(partial(item_entries, self._creature, item)))
        if item.broken:
            return chip._replace(text=f"{name} broken", tone="bad", hint=f"{item.name} is broken for good")
        if item.quantity != 1 or not (item.max_bonus or item.damage or item.used_for or item.is_armor):
            use = partial(self._context.dispatch, UseItem(self._creature.id, item.id))
            return chip._replace(
                text=f"{name} +{item.bonus}" if item.bonus else name,
                tone="plain" if item.quantity else "warning",
                figure=Figure(str(item.quantity), (f"Use {item.name}", use)),
            )
        if item.max_bonus > MOST_PIPS:
            return chip._replace(text=f"{name} +{item.bonus} of {item.max_bonus}")
        adjust = partial(self._adjust_gear, item)
        return chip._replace(pips=Pips(item.bonus, item.max_bonus, f"{item.name} bonus", adjust))

    def possessions(self, elsewhere: Tracker | None, fighting: bool) -> Iterator[Chip]:
        """Counters and items. The last may not fit, so in a fight XP and money go behind the weapons."""
        creature, games = self._creature, self._context.ruleset.trackers
        gear = sorted(creature.gear, key=lambda one: (one.is_armor, not one.max_bonus))
        yield from self.counters(*games)
        yield from self.gear(item for item in gear if item.quantity != 1)
        tallies = self.counters(elsewhere, *creature.counters)
        singles = self.gear(item for item in gear if item.quantity == 1)
        yield from chain(singles, tallies) if fighting else chain(tallies, singles)

    def gear(self, items: Iterable[Item]) -> Iterator[Chip]:
        for item in items:
            yield (chip := self._item(item))
            if item.coating:
                hint = f"{item.name} is coated: {item.coating.poison} poison, potency {item.coating.potency}"
                yield Chip("coated", "good", hint, chip.act)

    def armor(self, brief: bool = False) -> Chip | None:
        creature = self._creature
        if not (armor := creature.armor):
            return None
        worn = [item for item in creature.gear if item.is_armor and item.worn and item.quantity]
        wards = [status for status in (*creature.talents, *creature.statuses) if status.armor]
        parts = [*(f"{one.name} {one.bonus}" for one in worn), *(f"{one.name} {one.armor}" for one in wards)]

        def fill(entries: Entries) -> None:
            for item in worn:
                item_entries(creature, item, entries.submenu(item.name))
            for status in wards:
                if status in creature.statuses:
                    status_entries(creature, status, entries.submenu(status.name))
            entries.sheet(creature)

        words = f"Armor {armor}"
        chip = Chip(words, None, f"{words}: {' + '.join(parts)}", self._menu(fill), spoken=words)
        return chip._replace(text=str(armor), icon="shield") if brief else chip

    def _status(self, status: Status, brief: bool) -> Chip:
        short = replace(status, name=shortened(status.name))
        text = status_text(short)
        if brief and status.rounds:
            text = f"{status_text(replace(short, rounds=None, tick=None))} · {status.rounds}"
        about = [status_details(self._context.ruleset, status), "secret" * status.secret]
        hint = f"{status.name}: {', '.join(filter(None, about))}".removesuffix(": ")
        return Chip(
            text,
            _tone(status),
            f"{hint}\n{status.text}".strip(),
            self._menu(partial(status_entries, self._creature, status)),
            icon=_SECRET * status.secret,
            spoken=status_text(status) + " (secret)" * status.secret,
        )

    def talents(self) -> Iterator[Chip]:
        edit = partial(open_sheet, self._context, self._creature.id)
        for talent in self._creature.talents:
            about = [talent.name, status_details(self._context.ruleset, talent), talent.text]
            yield Chip(shortened(talent.name), "plain", "\n".join(filter(None, about)), edit)

    def marks(self, brief: bool = False) -> Iterator[Chip]:
        context, creature = self._context, self._creature
        if word := out_word(context.session, creature):
            yield Chip(word, "bad", word, self._menu(partial(creature_entries, creature)))
        yield from (self._status(status, brief) for status in creature.statuses)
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
