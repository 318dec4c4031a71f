"""Scenes as they are prepared, and the one that is being played."""

from typing import Annotated

from msgspec import Meta

from gmtool.model.map import Map
from gmtool.record import Change, Count, Index, Record

MOST_STEPS = 24
FIRST_SCENE = "first"


class Countdown(Record, frozen=True):
    id: str
    name: str
    size: Annotated[int, Meta(ge=1, le=MOST_STEPS)] = 6
    filled: Count = 0
    public: bool = False


class Handout(Record, frozen=True):
    """An image or a text. Its name is for the GM alone."""

    id: str
    name: str
    text: str = ""
    image: str = ""


class Scene(Record, frozen=True):
    """Of all this, the players see the title, the backdrop and the uncovered map, once play goes there."""

    id: str
    name: str
    chapter: str = ""
    title: str = ""
    notes: str = ""
    backdrop: str = ""
    # By their ids.
    people: tuple[str, ...] = ()
    handouts: tuple[str, ...] = ()
    countdowns: tuple[str, ...] = ()
    encounter: str = ""
    played: bool = False
    map: Map | None = None


class Total(Record, frozen=True):
    """Plain dice, added up, and what they gave on a random table."""

    total: Change
    # Such as "2d6+3: 4, 5".
    dice: str
    table: str = ""
    result: str = ""
    # When it came onto the table screen, in seconds since 1970. A secret one never has.
    shown_at: Index = 0


class LiveScene(Record, frozen=True):
    """It has its own title and backdrop, so that preparing a scene shows the players nothing."""

    id: str = FIRST_SCENE
    title: str = ""
    backdrop: str = ""
    # The ids of the people who are here, hidden or not.
    people: tuple[str, ...] = ()
    # One of these two covers the rest of the table screen.
    shown_handout: str = ""
    shown_text: str = ""
    # Of a text that takes several, from 0.
    shown_page: Index = 0
    shown_total: Total | None = None
    map_hidden: bool = False
