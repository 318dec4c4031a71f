"""Squares and hexes: where their middles are."""

import math
from collections.abc import Iterator

from gmtool.model.map import Map, MapGrid, Point
from gmtool.rules.campaign.maps.cells import Place

# The most and the fewest squares along a map's longer side.
MOST_SQUARES, FEWEST_SQUARES = 300, 2
_ROW_OF_HEXES = math.sqrt(3) / 2


def grid_fault(map: Map, grid: MapGrid) -> str:
    fits = FEWEST_SQUARES <= round(max(map.width, map.height) / grid.square, 6) <= MOST_SQUARES
    return "" if fits else f"A map is {FEWEST_SQUARES} to {MOST_SQUARES} squares along its longer side."


def _turned(grid: MapGrid, place: Place) -> Place:
    """Columns of hexes are rows of them, mirrored."""
    return (place[1], place[0]) if grid.kind == "hex columns" else place


def middles_around(grid: MapGrid, place: Place, ring: int, size: int = 1) -> Iterator[Point]:
    """Where a token fits the grid, that many steps from the place. One of even size stands on a corner."""
    is_hex, square = grid.kind.startswith("hex"), grid.square
    (x, y), (left, top) = _turned(grid, place), _turned(grid, grid.offset)
    pitch, half = square * (_ROW_OF_HEXES if is_hex else 1), 0.5 * (is_hex or size % 2)
    first_row = round((y - top) / pitch - half)
    for down in range(-ring, ring + 1):
        indent = half + 0.5 * (is_hex and (first_row + down) % 2)
        first = round((x - left) / square - indent)
        for across in range(-ring, ring + 1) if abs(down) == ring else (-ring, ring):
            middle = left + (first + across + indent) * square, top + (first_row + down + half) * pitch
            at = _turned(grid, middle)
            yield round(at[0]), round(at[1])


def snapped(grid: MapGrid, place: Place, size: int = 1) -> Point:
    """The nearest place on the grid, if one is drawn."""
    if not grid.kind:
        return round(place[0]), round(place[1])
    near = (*middles_around(grid, place, 0, size), *middles_around(grid, place, 1, size))
    return min(near, key=lambda middle: math.dist(middle, place))
