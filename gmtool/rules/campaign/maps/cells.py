"""Fog and zones are kept in small cells. A cell is within a shape if its middle is."""

import math
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

CELLS_ACROSS = 600

Place = tuple[float, float]
# A run of cells: the index of the first, and of the one after the last.
Span = tuple[int, int]


def _between(low: float, high: float, count: int) -> range:
    return range(max(0, math.ceil(low - 0.5)), min(count, math.ceil(high - 0.5)))


class Cells(NamedTuple):
    """They are numbered row by row."""

    columns: int
    rows: int
    width: float
    height: float

    @property
    def total(self) -> int:
        return self.columns * self.rows

    def at(self, place: Place) -> int:
        column, row = int((place[0] + 0.5) // self.width), int((place[1] + 0.5) // self.height)
        return min(max(row, 0), self.rows - 1) * self.columns + min(max(column, 0), self.columns - 1)

    def middle(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self.columns)
        return int((column + 0.5) * self.width), int((row + 0.5) * self.height)

    def _rows(self, top: float, bottom: float) -> range:
        return _between(top / self.height, bottom / self.height, self.rows)

    def _span(self, row: int, left: float, right: float) -> Iterator[Span]:
        if run := _between(left / self.width, right / self.width, self.columns):
            yield row * self.columns + run.start, row * self.columns + run.stop

    def within(self, outline: Sequence[Place]) -> Iterator[Span]:
        crossings: dict[int, list[float]] = {}
        for (x1, y1), (x2, y2) in pairwise((*outline, *outline[:1])):
            for row in self._rows(min(y1, y2), max(y1, y2)):
                share = ((row + 0.5) * self.height - y1) / (y2 - y1)
                crossings.setdefault(row, []).append(x1 + share * (x2 - x1))
        for row, xs in crossings.items():
            xs.sort()
            for left, right in zip(xs[::2], xs[1::2], strict=True):
                yield from self._span(row, left, right)

    def along(self, path: Sequence[Place], radius: float) -> Iterator[Span]:
        """What a round brush touches."""
        for x, y in path:
            for row in self._rows(y - radius, y + radius):
                reach = math.sqrt(max(0, radius**2 - ((row + 0.5) * self.height - y) ** 2))
                yield from self._span(row, x - reach, x + reach)
        for (x1, y1), (x2, y2) in pairwise(path):
            if length := math.dist((x1, y1), (x2, y2)):
                dx, dy = (y2 - y1) * radius / length, (x1 - x2) * radius / length
                yield from self.within(
                    [(x1 + dx, y1 + dy), (x2 + dx, y2 + dy), (x2 - dx, y2 - dy), (x1 - dx, y1 - dy)]
                )


def cells_of(width: int, height: int) -> Cells:
    side = -(-max(width, height) // CELLS_ACROSS)
    columns, rows = -(-width // side), -(-height // side)
    return Cells(columns, rows, width / columns, height / rows)


def filled(cells: bytes, spans: Iterable[Span], value: int) -> bytes:
    result, byte = bytearray(cells), bytes([value])
    for start, stop in spans:
        result[start:stop] = byte * (stop - start)
    return bytes(result)


def packed(fog: bytes) -> bytes:
    return zlib.compress(fog) if 1 in fog else b""


@lru_cache(maxsize=4)
def unpacked(fog: bytes, total: int) -> bytes:
    """Raises a ValueError if it is not the fog of that many cells."""
    if not fog:
        return bytes(total)
    try:
        cells = zlib.decompressobj().decompress(fog, total + 1)
    except zlib.error as error:
        raise ValueError("it is not packed with zlib") from error
    if len(cells) != total or cells.translate(None, b"\0\1"):
        raise ValueError(f"it is not {total} bytes that are each 0 or 1")
    return cells
