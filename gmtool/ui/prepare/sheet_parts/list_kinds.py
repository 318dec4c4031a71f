"""A sheet's lists and the campaign's statuses: where each is kept, its wording, and what edits it."""

from collections.abc import Callable, Iterable
from typing import Generic

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.ability import Ability
from gmtool.model.creature import Character, Creature, Item, Stash
from gmtool.model.session import Session
from gmtool.model.status import Status
from gmtool.rules.creatures.costs import cost_name, cost_source
from gmtool.rules.creatures.counters import CounterState, check_counter, counters_of, with_counters
from gmtool.rules.creatures.describing import ability_details, item_details, status_details
from gmtool.rules.creatures.items import item_called, item_label, with_gear
from gmtool.rules.creatures.sheets import Sheet, ability_faults, status_faults
from gmtool.rules.creatures.talents import listed_talents, traits_apart, with_talents
from gmtool.rules.engine.wording import folded, series
from gmtool.storage.importing.abilities import ability_text, read_abilities
from gmtool.storage.importing.counters import counter_text, read_counters
from gmtool.storage.importing.gear import item_text, read_gear
from gmtool.storage.importing.talents import read_talents, talent_text
from gmtool.ui.prepare.sheet_parts.ability_editor import AbilityEditor
from gmtool.ui.prepare.sheet_parts.counter_editor import CounterEditor
from gmtool.ui.prepare.sheet_parts.editor import Editor, Thing
from gmtool.ui.prepare.sheet_parts.item_editor import ItemEditor
from gmtool.ui.prepare.sheet_parts.status_editor import StatusEditor
from gmtool.ui.prepare.sheet_parts.talent_editor import TalentEditor

Owner = Callable[[], Creature]


class ListKind(Generic[Thing]):
    """On the clipboard, a list is the text of its cell in a roster."""

    title: str
    one: str
    empty: str
    # The fields that play counts up and down.
    tallies: tuple[str, ...] = ()
    # Whether two may have one name.
    repeats = False

    def __init__(self, session: Session) -> None:
        self.session = session
        self.ruleset = session.ruleset

    def of(self, creature: Creature) -> tuple[Thing, ...]:
        raise NotImplementedError

    def put(self, creature: Sheet, things: tuple[Thing, ...]) -> Sheet:
        raise NotImplementedError

    def blank(self, thing_id: str) -> Thing:
        raise NotImplementedError

    def editor(self, thing: Thing, owner: Owner) -> Editor[Thing]:
        raise NotImplementedError

    def summary(self, thing: Thing) -> tuple[str, str]:
        """Its title and its details."""
        raise NotImplementedError

    def text(self, thing: Thing) -> str:
        raise NotImplementedError

    def parsed(self, text: str, owner: Creature) -> tuple[Thing, ...]:
        raise NotImplementedError

    def offers(self) -> tuple[Thing, ...]:
        """Those that the game itself has."""
        return ()

    def misfits(self, thing: Thing) -> Iterable[str]:
        """What it names that the game lacks."""
        return ()

    def fresh(self, thing: Thing) -> Thing:
        """As a copy is, with nothing that play has left on it."""
        return thing

    def check(self, thing: Thing, owner: Creature) -> None:
        """Refuses what the sheet cannot hold."""

    def caution(self, thing: Thing, owner: Creature) -> str:
        return ""


class AbilityList(ListKind[Ability]):
    title, one = "Abilities", "ability"
    empty = "Add a spell, a bite or a trick, and the tray offers it with its chance."

    def of(self, creature: Creature) -> tuple[Ability, ...]:
        return creature.abilities

    def put(self, creature: Sheet, things: tuple[Ability, ...]) -> Sheet:
        return replace(creature, abilities=things)

    def blank(self, thing_id: str) -> Ability:
        return Ability(thing_id, "")

    def editor(self, thing: Ability, owner: Owner) -> Editor[Ability]:
        return AbilityEditor(self.session, thing, owner)

    def summary(self, thing: Ability) -> tuple[str, str]:
        return thing.name, ability_details(self.ruleset, thing) or thing.text

    def text(self, thing: Ability) -> str:
        return ability_text(self.session, thing)

    def parsed(self, text: str, owner: Creature) -> tuple[Ability, ...]:
        return read_abilities(self.session, replace(owner, abilities=()), text)

    def fresh(self, thing: Ability) -> Ability:
        return replace(thing, used=0)

    def caution(self, thing: Ability, owner: Creature) -> str:
        costs = (one for one in thing.costs if not cost_source(self.session, owner, one.of))
        if lacking := [cost_name(self.ruleset, one) for one in costs]:
            return f"This sheet has no {series(lacking)} yet. Add it under Counters or Items."
        return "With no roll, it always hits." * (thing.effect.harms and not thing.is_rolled)

    def misfits(self, thing: Ability) -> Iterable[str]:
        return ability_faults(self.ruleset, thing)


class TalentList(ListKind[Status]):
    title, one = "Talents", "talent"
    empty = "Add a talent. A name and a text are enough; it can also add dice or armor."

    def of(self, creature: Creature) -> tuple[Status, ...]:
        return listed_talents(self.ruleset, creature)

    def put(self, creature: Sheet, things: tuple[Status, ...]) -> Sheet:
        if traits_apart(self.ruleset):
            return replace(creature, talents=things)
        return with_talents(self.ruleset, creature, things)

    def blank(self, thing_id: str) -> Status:
        return Status(thing_id, "")

    def editor(self, thing: Status, owner: Owner) -> Editor[Status]:
        return TalentEditor(self.ruleset, thing)

    def summary(self, thing: Status) -> tuple[str, str]:
        return thing.name, status_details(self.ruleset, thing) or thing.text

    def text(self, thing: Status) -> str:
        return talent_text(self.ruleset, thing)

    def parsed(self, text: str, owner: Creature) -> tuple[Status, ...]:
        return read_talents(self.ruleset, text)

    def offers(self) -> tuple[Status, ...]:
        return () if traits_apart(self.ruleset) else tuple(Status("", name) for name in self.ruleset.traits)

    def misfits(self, thing: Status) -> Iterable[str]:
        return status_faults(self.ruleset, thing)


class StatusList(TalentList):
    """Those that the campaign knows, as `bearing_statuses` gives them. Names serve as ids."""

    title, one = "Statuses", "status"
    empty = "Add a status to give in play. One that you make up in play is kept here too."

    def of(self, creature: Creature) -> tuple[Status, ...]:
        known = creature.statuses if isinstance(creature, Stash) else ()
        return tuple(replace(one, id=one.name) for one in known)

    def put(self, creature: Sheet, things: tuple[Status, ...]) -> Sheet:
        return replace(creature, statuses=things)

    def editor(self, thing: Status, owner: Owner) -> Editor[Status]:
        return StatusEditor(self.ruleset, thing)

    def offers(self) -> tuple[Status, ...]:
        return self.ruleset.statuses

    def caution(self, thing: Status, owner: Creature) -> str:
        is_the_games = any(folded(one.name) == folded(thing.name) for one in self.offers())
        return f"It takes the place of the {thing.name} that the game has." * is_the_games


def _refuse(warning: str) -> None:
    raise Refusal(warning.partition(", so it is kept")[0])


class ItemList(ListKind[Item]):
    title, one, tallies, repeats = "Items", "item", ("quantity", "bonus"), True
    empty = "Add a weapon, armor, ammunition or anything else that is carried."

    def of(self, creature: Creature) -> tuple[Item, ...]:
        return creature.gear

    def put(self, creature: Sheet, things: tuple[Item, ...]) -> Sheet:
        return with_gear(creature, things)

    def blank(self, thing_id: str) -> Item:
        return Item(thing_id, "")

    def editor(self, thing: Item, owner: Owner) -> Editor[Item]:
        return ItemEditor(self.ruleset, thing, owner)

    def summary(self, thing: Item) -> tuple[str, str]:
        bonus = [f"+{thing.bonus}" + f" of {thing.max_bonus}" * (thing.bonus < thing.max_bonus)]
        details = bonus * bool(thing.max_bonus) + item_details(thing)
        return item_label(thing, thing.quantity), " · ".join(details)

    def text(self, thing: Item) -> str:
        return item_text(self.ruleset, thing)

    def parsed(self, text: str, owner: Creature) -> tuple[Item, ...]:
        return read_gear(self.ruleset, text, (), _refuse)

    def fresh(self, thing: Item) -> Item:
        return replace(thing, bonus=thing.max_bonus, coating=None)

    def misfits(self, thing: Item) -> Iterable[str]:
        has_dice = thing.special or (thing.max_bonus and not thing.is_armor)
        return ["gear dice"] if has_dice and not self.ruleset.gear else []

    def caution(self, thing: Item, owner: Creature) -> str:
        is_lacking = thing.ammunition and not item_called(owner, thing.ammunition)
        return f"This sheet has no {thing.ammunition} yet. Add them as an item." if is_lacking else ""


class CounterList(ListKind[CounterState]):
    title, one, tallies = "Counters", "counter", ("level",)
    empty = "Add a counter, such as Mana or Luck. It shows on the card, and abilities can cost it."

    def of(self, creature: Creature) -> tuple[CounterState, ...]:
        return counters_of(creature)

    def put(self, creature: Sheet, things: tuple[CounterState, ...]) -> Sheet:
        return with_counters(creature, things)

    def blank(self, thing_id: str) -> CounterState:
        return CounterState(thing_id, "")

    def editor(self, thing: CounterState, owner: Owner) -> Editor[CounterState]:
        return CounterEditor(thing)

    def summary(self, thing: CounterState) -> tuple[str, str]:
        level = f"{thing.level} of {thing.most}" if thing.most else str(thing.level)
        return thing.name, " · ".join([level, *["refills"] * thing.refills, *["secret"] * thing.secret])

    def text(self, thing: CounterState) -> str:
        return counter_text(thing)

    def parsed(self, text: str, owner: Creature) -> tuple[CounterState, ...]:
        return counters_of(read_counters(self.session, Character("", "", {}), text))

    def check(self, thing: CounterState, owner: Creature) -> None:
        check_counter(self.session, owner, thing)
