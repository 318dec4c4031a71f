"""The roster's columns for what a character has: items, armor, counters, talents and abilities."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import Character
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.rules.creatures.counters import counters_of
from gmtool.rules.creatures.talents import all_talents, with_talents
from gmtool.rules.engine.records import Named
from gmtool.rules.engine.wording import folded
from gmtool.storage.importing.abilities import ability_text, read_abilities
from gmtool.storage.importing.column import RosterColumn, Warn
from gmtool.storage.importing.counters import counter_text, read_counter, read_counters
from gmtool.storage.importing.gear import item_text, read_armor, read_gear
from gmtool.storage.importing.talents import read_talents, talent_text

TALENTS = "Talents"


def _each_once(records: Iterable[Named]) -> None:
    seen = set()
    for record in records:
        if folded(record.name) in seen:
            raise Refusal(f"{record.name} is there twice")
        seen.add(folded(record.name))


def traits_are_talents(ruleset: Ruleset) -> bool:
    """Otherwise they have a column of their own."""
    return folded(ruleset.traits_name) == folded(TALENTS)


def _talents(ruleset: Ruleset) -> RosterColumn:
    def read(character: Character, text: str, warn: Warn) -> Character:
        _each_once(talents := read_talents(ruleset, text, all_talents(character)))
        made = with_talents(ruleset, character, talents)
        if traits_are_talents(ruleset):
            return made
        return replace(made, traits=tuple(dict.fromkeys((*character.traits, *made.traits))))

    def write(character: Character) -> str:
        talents = all_talents(character) if traits_are_talents(ruleset) else character.talents
        return "; ".join(talent_text(ruleset, talent) for talent in talents)

    return RosterColumn(TALENTS, read, write, "usual", ("Talent", "Feats"))


def _abilities(session: Session) -> RosterColumn:
    def read(character: Character, text: str, warn: Warn) -> Character:
        _each_once(abilities := read_abilities(session, character, text))
        return replace(character, abilities=abilities)

    def write(character: Character) -> str:
        return "; ".join(ability_text(session, ability) for ability in character.abilities)

    return RosterColumn("Abilities", read, write, "usual", ("Ability", "Spells", "Spell", "Powers"))


def _counters(session: Session) -> RosterColumn:
    def read(character: Character, text: str, warn: Warn) -> Character:
        _each_once((character := read_counters(session, character, text)).trackers)
        return character

    return RosterColumn("Counters", read, lambda one: "; ".join(map(counter_text, counters_of(one))))


def counter_column(session: Session, name: str) -> RosterColumn:
    return RosterColumn(name, lambda one, text, warn: read_counter(session, one, name, text), lambda one: "")


def list_columns(session: Session) -> Iterator[RosterColumn]:
    """Abilities are last, since they may cost what the others give."""
    ruleset = session.ruleset
    yield RosterColumn(
        "Gear",
        lambda one, text, warn: replace(one, gear=read_gear(ruleset, text, one.gear, warn)),
        lambda one: "; ".join(item_text(ruleset, item) for item in one.gear),
        "usual",
        ("Equipment", "Items", "Inventory"),
    )
    # It is only read: armor goes out with the gear.
    yield RosterColumn(
        "Armor",
        lambda one, text, warn: replace(one, gear=read_armor(ruleset, one, text, warn)),
        lambda one: "",
        aliases=("Armour",),
    )
    yield from (_counters(session), _talents(ruleset), _abilities(session))
