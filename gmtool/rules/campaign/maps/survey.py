"""What lies where on a map: which zone a place is in, and whether the players can see it."""

import re
from functools import cached_property, lru_cache

from gmtool.model.map import Map, Point, Zone
from gmtool.rules.campaign.maps.cells import Cells, Place, Span, cells_of, filled, unpacked


@lru_cache(maxsize=4)
def _zoned(cells: Cells, zones: tuple[Zone, ...]) -> tuple[bytes, dict[str, list[Span]]]:
    """For each cell, the number of its zone or 0. Then each zone's own cells, with those of none under ""."""
    numbers = bytes(cells.total)
    shapes = [(number, list(cells.within(zone.outline))) for number, zone in enumerate(zones, 1)]
    for number, spans in sorted(shapes, key=lambda shape: -sum(stop - start for start, stop in shape[1])):
        numbers = filled(numbers, spans, number)
    names = ["", *(zone.name for zone in zones)]
    own: dict[str, list[Span]] = {name: [] for name in names}
    runs = re.compile(b"|".join(re.escape(bytes([number])) + b"+" for number in range(len(names))))
    for run in runs.finditer(numbers):
        own[names[numbers[run.start()]]].append(run.span())
    return numbers, own


class Survey:
    def __init__(self, cells: Cells, zones: tuple[Zone, ...], fog: bytes) -> None:
        self.cells, self._zones = cells, zones
        # A byte for each cell: 1 where it is uncovered.
        self.clear = unpacked(fog, cells.total)
        self._numbers, self.spans = _zoned(cells, zones)

    def is_clear(self, place: Place) -> bool:
        return bool(self.clear[self.cells.at(place)])

    def zone_at(self, place: Place) -> str:
        number = self._numbers[self.cells.at(place)]
        return self._zones[number - 1].name if number else ""

    @cached_property
    def covered_zones(self) -> frozenset[str]:
        """The players know a zone only once more than half of it is uncovered."""
        return frozenset(
            name
            for name, spans in self.spans.items()
            if name and sum(2 * self.clear.count(1, start, stop) - stop + start for start, stop in spans) <= 0
        )

    def center(self, zone: str | None, clear: bool) -> Point | None:
        """A place amid the zone or the whole map, or amid its uncovered part. None if there is none."""
        spans = [(0, self.cells.total)] if zone is None else self.spans[zone]
        if clear:
            spans = [run.span() for span in spans for run in _CLEAR.finditer(self.clear, *span)]
        half = sum(stop - start for start, stop in spans) // 2
        for start, stop in spans:
            if half < stop - start:
                row = (start + half) // self.cells.columns * self.cells.columns
                return self.cells.middle((max(start, row) + min(stop, row + self.cells.columns) - 1) // 2)
            half -= stop - start
        return None


_CLEAR = re.compile(b"\1+")
_surveys = lru_cache(maxsize=4)(Survey)


def survey(map: Map) -> Survey:
    return _surveys(cells_of(map.width, map.height), map.zones, map.fog)


def covered_zones(map: Map | None) -> frozenset[str]:
    return survey(map).covered_zones if map else frozenset()
