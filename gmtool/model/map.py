"""A scene's map. Every place and length on it is in the pixels of its picture."""

from typing import Annotated, Literal

from msgspec import Meta

from gmtool.record import Record

MOST_ZONES, MOST_CORNERS, LONGEST_SIDE = 200, 500, 100_000

Pixel = Annotated[int, Meta(ge=-LONGEST_SIDE, le=2 * LONGEST_SIDE)]
Point = tuple[Pixel, Pixel]
Outline = Annotated[tuple[Point, ...], Meta(min_length=3, max_length=MOST_CORNERS)]
Extent = Annotated[int, Meta(ge=1, le=LONGEST_SIDE)]
SquareSize = Annotated[float, Meta(gt=0, le=LONGEST_SIDE)]
GridKind = Literal["", "square", "hex rows", "hex columns"]


class Zone(Record, frozen=True):
    """Where two overlap, the place belongs to the smaller."""

    name: str
    outline: Outline


class Pin(Record, frozen=True):
    """A note for the GM alone, which may hold links and buttons."""

    id: str
    at: Point
    notes: str


class MapGrid(Record, frozen=True):
    # From the middle of one square or hex to the next. It sizes the tokens, even with no lines drawn.
    square: SquareSize = 64
    kind: GridKind = ""
    offset: Point = (0, 0)


class Map(Record, frozen=True):
    """With no image, it is a plain board."""

    width: Extent = 1600
    height: Extent = 1000
    image: str = ""
    grid: MapGrid = MapGrid()
    zones: Annotated[tuple[Zone, ...], Meta(max_length=MOST_ZONES)] = ()
    # The middle of each token, by its creature's id or its place in an encounter.
    tokens: dict[str, Point] = {}
    pins: tuple[Pin, ...] = ()
    # A byte for each cell, 1 where it is uncovered, packed with zlib. With none, all is covered.
    fog: bytes = b""
