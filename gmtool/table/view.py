"""The allow-list: all that the table screen is given. What has no field here cannot be shown."""

from typing import Literal

from gmtool.dice.shown import ShownGroup
from gmtool.record import Record

Turn = Literal["ready", "acted", "reserve", "out"]
Wounds = Literal["unhurt", "hurt", "badly hurt"]


class TrackerView(Record, frozen=True):
    name: str
    level: int
    most: int | None = None
    drains: bool = False
    out: str = ""


class CharacterView(Record, frozen=True):
    """Stress and conditions are None in a game without them, and actions outside a fight."""

    name: str
    health: int
    max_health: int
    color: int
    portrait: str = ""
    # All but health and conditions, with the items that are counted.
    trackers: tuple[TrackerView, ...] = ()
    # What every push costs.
    stress: int | None = None
    conditions: dict[str, int] | None = None
    # Conditions and known statuses, in words.
    ailments: tuple[str, ...] = ()
    out: str = ""
    turn: Turn | None = None
    actions_left: int | None = None
    actions: int | None = None
    armor: int = 0
    # Those of its ailments that do it good.
    boons: tuple[str, ...] = ()


class MemberView(Record, frozen=True):
    """A character, as one of those in a zone."""

    name: str
    color: int
    turn: Turn
    portrait: str = ""


class FoeView(Record, frozen=True):
    name: str
    # A word for its wounds, or for why it is out.
    health: str
    # None for a person who is in no fight.
    turn: Turn | None
    number: int = 0
    ally: bool = False
    portrait: str = ""
    ailments: tuple[str, ...] = ()


class ZoneView(Record, frozen=True):
    """Those in no zone are in one without a name."""

    name: str
    characters: tuple[MemberView, ...] = ()
    foes: tuple[FoeView, ...] = ()


class FightView(Record, frozen=True):
    round: int
    yet_to_act: int
    zones: tuple[ZoneView, ...] = ()


class RollView(Record, frozen=True):
    """A foe's roll has no dice, nor has one that was called out.

    Need, passed and verdict are there only if the GM shows the need.
    """

    roller: str
    deed: str
    successes: int
    color: int | None = None
    dice: tuple[ShownGroup, ...] = ()
    need: int | None = None
    passed: bool | None = None
    verdict: str = ""
    # Only the number of its successes is known.
    called_out: bool = False
    may_push: bool = False
    # How many dice a push would reroll, where their faces are known.
    can_push: int = 0
    pushed: bool = False
    cost: str = ""


class CheckView(Record, frozen=True):
    """`successes` and `passed` are those of the first roll. Plain dice have a `total`, and no rolls."""

    successes: int | None = None
    passed: bool | None = None
    rolls: tuple[RollView, ...] = ()
    opposed: bool = False
    outcome: tuple[str, ...] = ()
    total: int | None = None


class CountdownView(Record, frozen=True):
    name: str
    filled: int
    size: int


class HandoutView(Record, frozen=True):
    text: str = ""
    image: str = ""
    # Of a text that takes several pages: the part in view, its number from 1, and how many there are.
    page: tuple[str, int, int] | None = None


class TokenView(Record, frozen=True):
    name: str
    # What it bears where it has no portrait, and the number of a foe that has one.
    initials: str
    at: tuple[int, int]
    size: int = 1
    # A character's. A foe has none.
    color: int | None = None
    ally: bool = False
    portrait: str = ""
    number: int = 0
    turn: Turn | None = None
    # For each of its statuses, whether it does good.
    statuses: tuple[bool, ...] = ()
    # It takes part in the roll that is showing.
    involved: bool = False


class AreaView(Record, frozen=True):
    """A zone, as it is drawn on the map."""

    name: str
    outline: tuple[tuple[int, int], ...]
    # The lower left corner of its name.
    label_at: tuple[int, int]


class MapView(Record, frozen=True):
    """Its picture is drawn only through its fog, and so is not among the view's `images`."""

    width: int
    height: int
    fog: bytes
    square: float
    has_picture: bool = False
    grid: str = ""
    offset: tuple[int, int] = (0, 0)
    zones: tuple[AreaView, ...] = ()
    tokens: tuple[TokenView, ...] = ()


class TableView(Record, frozen=True):
    """Images are named by the hash of their content."""

    game: str
    characters: tuple[CharacterView, ...]
    last_roll: CheckView | None
    scene: str = ""
    time: str = ""
    backdrop: str = ""
    fight: FightView | None = None
    countdowns: tuple[CountdownView, ...] = ()
    handout: HandoutView | None = None
    # Those that the party shares, and then the stash's items that are counted.
    counters: tuple[TrackerView, ...] = ()
    away: tuple[str, ...] = ()
    # Those in the scene who are not in the fight.
    people: tuple[FoeView, ...] = ()
    map: MapView | None = None

    @property
    def images(self) -> set[str]:
        foes = (foe for zone in (self.fight.zones if self.fight else ()) for foe in zone.foes)
        portraits = {one.portrait for one in self.characters} | {
            foe.portrait for foe in (*foes, *self.people)
        }
        return {*portraits, self.backdrop, self.handout.image if self.handout else ""} - {""}
