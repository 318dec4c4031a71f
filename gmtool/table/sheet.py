"""The allow-list of a printed sheet. Sheets get passed around, so they hold what the players believe."""

from gmtool.model.creature import Character, Item, Training
from gmtool.model.session import Session
from gmtool.record import Record
from gmtool.rules.creatures.beliefs import as_believed
from gmtool.rules.creatures.describing import ability_details, item_details, status_details
from gmtool.table.build import seen_statuses, tracker_views
from gmtool.table.view import TrackerView


class ItemView(Record, frozen=True):
    name: str
    bonus: int
    max_bonus: int
    # What it is for, and what it is like.
    about: tuple[str, ...]
    quantity: int


class FeatView(Record, frozen=True):
    """An ability or a talent."""

    name: str
    details: str
    text: str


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
    armor: int
    abilities: tuple[FeatView, ...]
    talents: tuple[FeatView, ...]


def _item(item: Item) -> ItemView:
    return ItemView(item.name, item.bonus, item.max_bonus, tuple(item_details(item)), item.quantity)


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
        seen_statuses(known),
        known.armor,
        tuple(FeatView(one.name, ability_details(session.ruleset, one), one.text) for one in known.abilities),
        tuple(FeatView(one.name, status_details(session.ruleset, one), one.text) for one in known.talents),
    )
