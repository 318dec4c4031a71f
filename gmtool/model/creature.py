"""Characters and foes, and what they carry and suffer."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from gmtool.model.ability import Ability, Dose
from gmtool.model.status import Status
from gmtool.model.tracker import HEALTH, Belief, Tracker
from gmtool.record import Count, DiceCount, Face, Index, Positive, Record, Tally

LARGEST_TOKEN = 8
TokenSize = Annotated[int, Meta(ge=1, le=LARGEST_TOKEN)]


class Item(Record, frozen=True):
    id: str
    name: str
    bonus: DiceCount = 0
    max_bonus: DiceCount = 0
    special: bool = False
    # The skill or specialization that it is picked for.
    used_for: str = ""
    damage: Count = 0
    material: str = ""
    coating: Dose | None = None
    quantity: Count = 1
    # Its bonus is armor while it is worn, so it is damaged and mended like any other.
    is_armor: bool = False
    worn: bool = False
    # The name of the item that each attack with it uses one of.
    ammunition: str = ""
    # The sides of the die that it adds as a rare item.
    rare_die: Face | None = None

    @property
    def broken(self) -> bool:
        return self.bonus == 0 < self.max_bonus

    @property
    def damaged(self) -> bool:
        return 0 < self.bonus < self.max_bonus


class Training(Record, frozen=True):
    rank: DiceCount = 0
    specializations: tuple[str, ...] = ()
    expert: bool = False
    attribute: str = ""
    archetype: bool = False
    granted_ranks: DiceCount = 0
    granted_expert: bool = False


class Study(Record, frozen=True):
    language: str
    since_day: int
    decipher: bool = False
    has_reference: bool = True


class Creature(Record, frozen=True):
    id: str
    name: str
    # By tracker. One with a maximum here is full unless it has a level; any other is at 0.
    maxima: dict[str, Positive]
    levels: dict[str, Tally] = {}
    attributes: dict[str, DiceCount] = {}
    skills: dict[str, Training] = {}
    traits: tuple[str, ...] = ()
    gear: tuple[Item, ...] = ()
    damage: Count = 1
    # Per round; none means the ruleset's usual number.
    actions: Positive | None = None
    # Its own counters, beside the game's trackers.
    trackers: tuple[Tracker, ...] = ()
    abilities: tuple[Ability, ...] = ()
    talents: tuple[Status, ...] = ()
    statuses: tuple[Status, ...] = ()
    dead: bool = False
    # By tracker, or `item:ID` for a bonus, `count:ID` for a quantity, `language:NAME` for a new language.
    believed: dict[str, Belief] = {}
    # Those that the players knew of, and that ended in secret.
    believed_statuses: tuple[Status, ...] = ()
    notes: str = ""
    portrait: str = ""
    # How many squares wide its token is.
    size: TokenSize = 1

    @property
    def label(self) -> str:
        return self.name

    @property
    def public_label(self) -> str | None:
        """What the players call it, or None while they must not know of it."""
        return self.name

    def training(self, skill: str) -> Training:
        return self.skills.get(skill) or Training()

    def item(self, item_id: str) -> Item | None:
        return next((item for item in self.gear if item.id == item_id), None)

    def level(self, tracker: str) -> int:
        return self.levels.get(tracker, self.maxima.get(tracker, 0))

    @property
    def counters(self) -> tuple[Tracker, ...]:
        """Its own trackers, but for a ship's hull."""
        return tuple(tracker for tracker in self.trackers if tracker.key != HEALTH)

    @property
    def health(self) -> int:
        return self.level(HEALTH)

    @property
    def max_health(self) -> int:
        return self.maxima[HEALTH]

    @property
    def armor(self) -> int:
        worn = sum([item.bonus for item in self.gear if item.is_armor and item.worn and item.quantity])
        return worn + sum([status.armor for status in self.talents + self.statuses])

    @property
    def afflictions(self) -> tuple[Status, ...]:
        return tuple(status for status in self.statuses if status.is_affliction)

    def statuses_of(self, kind: str) -> list[Status]:
        return [status for status in self.statuses if status.kind == kind]

    @property
    def is_enemy(self) -> bool:
        """Of the party."""
        return False


class Character(Creature, frozen=True):
    color: Count = 0
    retired: bool = False
    # The player is absent tonight.
    away: bool = False
    age: str = ""
    archetype: str = ""
    # Once advanced, the limits on starting characters no longer apply.
    advanced: bool = False
    languages: tuple[str, ...] = ()
    studies: tuple[Study, ...] = ()


PARTY = "party"


class Stash(Creature, frozen=True):
    """The things and counters that the party shares. It has no health, and never acts."""


def _numbered(name: str, number: int) -> str:
    return f"{name} {number}" if number else name


class Foe(Creature, frozen=True):
    """Anyone whom the GM plays. Unless it rolls dice, it always gets its fixed successes."""

    rolls_dice: bool = False
    attack: Count = 1
    defense: Count = 1
    other: Count = 1
    alias: str = ""
    ally: bool = False
    boss: bool = False
    hidden: bool = True
    # Its token is under the map's fog. Only `follow_map` sets this.
    fogged: bool = False
    number: Index = 0
    # Public numbers are dealt as foes are revealed, so that a gap betrays nobody.
    public_number: Index = 0
    announced_as: str = ""

    @property
    def label(self) -> str:
        return _numbered(self.name, self.number)

    @property
    def public_name(self) -> str:
        return self.alias or self.name

    @property
    def public_label(self) -> str | None:
        return None if self.hidden or self.fogged else _numbered(self.public_name, self.public_number)

    @property
    def is_enemy(self) -> bool:
        return not self.ally

    def unnumbered(self) -> "Foe":
        return replace(self, number=0, public_number=0, announced_as="", fogged=False)
