"""What the GM sets up for the players to look at."""

from typing import Annotated

from msgspec import Meta

from gmtool.record import Count, Record

MOST_STEPS = 24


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
    title: str = ""
    backdrop: str = ""
    shown_handout: str = ""
