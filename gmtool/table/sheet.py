"""The allow-list of a printed sheet. Sheets get passed around, so they hold what the players believe."""

from msgspec.structs import replace

from gmtool.model.ability import Ability
from gmtool.model.creature import Character, Creature, Item, Training
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.tracker import MONEY, XP
from gmtool.record import Record
from gmtool.rules.creatures.beliefs import as_believed
from gmtool.rules.creatures.costs import cost_source
from gmtool.rules.creatures.describing import ability_details, item_details, status_details
from gmtool.rules.creatures.talents import listed_talents, traits_apart
from gmtool.table.build import seen_statuses, tracker_views
from gmtool.table.view import TrackerView


class ItemView(Record, frozen=True):
    name: str
    bonus: int
    max_bonus: int
    # What it is for, and what it is like.
    about: tuple[str, ...]
    quantity: int


class AbilityView(Record, frozen=True):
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
    # Only where the game keeps them apart from talents.
    traits: tuple[str, ...]
    languages: tuple[str, ...]
    statuses: tuple[str, ...]
    armor: int
    abilities: tuple[AbilityView, ...]
    talents: tuple[AbilityView, ...]


def item_view(item: Item) -> ItemView:
    return ItemView(item.name, item.bonus, item.max_bonus, tuple(item_details(item)), item.quantity)


def _ability_text(ruleset: Ruleset, ability: Ability) -> str:
    """With what its status does, since paper has nothing to hover over."""
    status = ability.effect.status
    given = f"{status.name}: {details}." if status and (details := status_details(ruleset, status)) else ""
    return "\n".join(filter(None, [ability.text, given]))


def ability_views(ruleset: Ruleset, creature: Creature) -> tuple[AbilityView, ...]:
    return tuple(
        AbilityView(one.name, ability_details(ruleset, one), _ability_text(ruleset, one))
        for one in creature.abilities
    )


def talent_views(ruleset: Ruleset, creature: Creature) -> tuple[AbilityView, ...]:
    talents = listed_talents(ruleset, creature)
    return tuple(AbilityView(one.name, status_details(ruleset, one), one.text) for one in talents)


def stash_views(session: Session) -> tuple[tuple[TrackerView, ...], tuple[ItemView, ...]]:
    known = as_believed(session.stash)
    return tracker_views(session, known), tuple(map(item_view, known.gear))


def _without_secret_costs(session: Session, character: Character) -> Character:
    """A cost would give away a secret counter."""

    def is_known(of: str) -> bool:
        source = cost_source(session, character, of)
        return not (source and source.tracker and source.tracker.secret)

    abilities = (
        replace(one, costs=tuple(cost for cost in one.costs if is_known(cost.of)))
        for one in character.abilities
    )
    return replace(character, abilities=tuple(abilities))


def _trackers(session: Session, known: Character) -> tuple[TrackerView, ...]:
    """XP and money have their place on paper even at 0."""
    savings = {
        one.name: TrackerView(one.name, known.level(one.key), drains=True)
        for one in session.ruleset.trackers
        if one.key in (XP, MONEY) and not one.secret
    }
    views = {one.name: one for one in tracker_views(session, known)}
    return (
        *(one for one in views.values() if one.name not in savings),
        *(views.get(name, savings[name]) for name in savings),
    )


def sheet_view(session: Session, character: Character) -> SheetView:
    known = _without_secret_costs(session, as_believed(character))
    return SheetView(
        known.name,
        known.color,
        known.portrait,
        known.archetype,
        known.age,
        known.attributes,
        {skill.name: known.training(skill.name) for skill in session.ruleset.skills},
        _trackers(session, known),
        tuple(map(item_view, known.gear)),
        known.traits if traits_apart(session.ruleset) else (),
        known.languages,
        seen_statuses(known),
        known.armor,
        ability_views(session.ruleset, known),
        talent_views(session.ruleset, known),
    )
