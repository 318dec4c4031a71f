"""The allow-list of a printed sheet. Sheets get passed around, so they hold what the players believe."""

from gmtool.model.creature import Character, Item, Training
from gmtool.model.session import Session
from gmtool.record import Record
from gmtool.rules.creatures.beliefs import as_believed
from gmtool.table.build import known_statuses, tracker_views
from gmtool.table.view import TrackerView


class ItemView(Record, frozen=True):
    name: str
    bonus: int
    max_bonus: int
    # What it is for, and what it is like.
    about: tuple[str, ...]


class SheetView(Record, frozen=True):
    name: str
    color: int
    portrait: str
    archetype: str
    age: str
    attributes: dict[str, int]
    skills: dict[str, Training]
    trackers: tuple[TrackerView, ...]
    gear: tuple[ItemView, ...]
    traits: tuple[str, ...]
    languages: tuple[str, ...]
    statuses: tuple[str, ...]


def _item(item: Item) -> ItemView:
    damage = f"damage {item.damage}" * bool(item.damage)
    about = (item.used_for, damage, "special" * item.special, item.material, "broken" * item.broken)
    return ItemView(item.name, item.bonus, item.max_bonus, tuple(filter(None, about)))


def sheet_view(session: Session, character: Character) -> SheetView:
    known = as_believed(character)
    return SheetView(
        known.name,
        known.color,
        known.portrait,
        known.archetype,
        known.age,
        known.attributes,
        {skill.name: known.training(skill.name) for skill in session.ruleset.skills},
        tracker_views(session, known),
        tuple(map(_item, known.gear)),
        known.traits,
        known.languages,
        known_statuses(known),
    )
