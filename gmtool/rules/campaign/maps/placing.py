"""Who has a token on a map, and where it goes until the GM moves it."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from msgspec.structs import replace

from gmtool.model.creature import Creature, Foe
from gmtool.model.fight import Encounter, Squad
from gmtool.model.map import Map, Point
from gmtool.model.scene import Scene
from gmtool.model.session import Session
from gmtool.remembering import each_remembered
from gmtool.rules.campaign.maps.grid import middles_around
from gmtool.rules.campaign.maps.survey import survey
from gmtool.rules.creatures.standing import is_away


class Token(NamedTuple):
    # Its key in the map's `tokens`.
    key: str
    creature: Creature
    zone: str = ""


def squad_keys(encounter: Encounter) -> Iterator[tuple[Squad, list[str]]]:
    """Where its foes stand before the fight is kept under these keys. A new zone makes new keys."""
    counts: dict[str, int] = {}
    for squad in encounter.squads:
        stem = f"{encounter.id}/{squad.foe}/{squad.zone}"
        counts[stem] = (first := counts.get(stem, 0)) + squad.count
        yield squad, [f"{stem}/{number}" for number in range(first, counts[stem])]


def _encounter_of(session: Session, scene: Scene) -> Encounter:
    return next((one for one in session.encounters if one.id == scene.encounter), Encounter("", ""))


def _waiting(encounter: Encounter, creature: Creature) -> Token:
    zones = (squad.zone for squad in encounter.squads if squad.foe == creature.id)
    return Token(
        creature.id, creature, next(zones, "") if isinstance(creature, Foe) else encounter.party_zone
    )


@each_remembered
def _in_play(encounter: Encounter, creature: Creature, zone: str | None) -> Token | None:
    """`zone` is its place in the fight, if it is in one."""
    if is_away(creature):
        return None
    return _waiting(encounter, creature) if zone is None else Token(creature.id, creature, zone)


def tokens_in_play(session: Session) -> list[Token]:
    zones = {one.id: one.zone for one in session.fight.combatants} if session.fight else {}
    rows = [(one, zones.get(one.id)) for one in session.creatures]
    return list(filter(None, _in_play(_encounter_of(session, session.present_scene), rows)))


def tokens_prepared(session: Session, scene: Scene) -> list[Token]:
    """The party, the scene's people, and the foes of its encounter."""
    encounter, library = _encounter_of(session, scene), {foe.id: foe for foe in session.library}
    there = dict.fromkeys((*scene.people, *(squad.foe for squad in encounter.squads)))
    people = (session.people[one] for one in there if one in session.people)
    tokens = [_waiting(encounter, one) for one in (*session.present, *people)]
    foes = [(key, squad) for squad, keys in squad_keys(encounter) if squad.foe in library for key in keys]
    kinds = [squad.foe for _, squad in foes]
    for at, (key, squad) in enumerate(foes):
        number = kinds[: at + 1].count(squad.foe) * (kinds.count(squad.foe) > 1)
        tokens.append(Token(key, replace(library[squad.foe], number=number), squad.zone))
    return tokens


def is_on(map: Map, point: Point) -> bool:
    return 0 <= point[0] < map.width and 0 <= point[1] < map.height


def _room(
    map: Map, center: Point, size: int, fits: Callable[[Point], bool], taken: list[tuple[Point, int]]
) -> Iterator[Point]:
    """Free places, the nearest first, and then those between them. It heeds what is added to `taken`."""
    for grid in (map.grid, replace(map.grid, square=map.grid.square / 2)):
        for ring in range(int(max(map.width, map.height) / grid.square * 1.2) + 2):
            ring_of = sorted(middles_around(grid, center, ring, size), key=lambda one: math.dist(one, center))
            inside = [point for point in ring_of if is_on(map, point) and fits(point)]
            for point in inside:
                if all(math.dist(point, at) + 2 >= (size + its) / 2 * grid.square for at, its in taken):
                    yield point
            if not inside and ring > 3:
                break


def is_foreseen(token: Token) -> bool:
    """The players see it, or would if it stood in the open."""
    return not (isinstance(token.creature, Foe) and token.creature.hidden)


class Placer:
    """Finds places for tokens. The players' own never make way for one that they do not know of."""

    def __init__(self, map: Map, tokens: Sequence[Token]) -> None:
        self._map, self._survey = map, survey(map)
        self._all: list[tuple[Point, int]] = []
        self._known: list[tuple[Point, int]] = []
        self._rooms: dict[object, Iterator[Point]] = {}
        for token in tokens:
            if token.key in map.tokens:
                self._take(token, map.tokens[token.key])

    def _take(self, token: Token, point: Point) -> None:
        self._all.append((point, token.creature.size))
        if not isinstance(token.creature, Foe) or (is_foreseen(token) and self._survey.is_clear(point)):
            self._known.append((point, token.creature.size))

    def place(self, token: Token, zone: str | None) -> Point | None:
        """In the zone, in the open if it can be. "" is outside all zones, and None is anywhere uncovered."""
        kind = zone, token.creature.size, is_foreseen(token), isinstance(token.creature, Foe)
        if kind not in self._rooms:
            self._rooms[kind] = self._open_room(*kind)
        if point := next(self._rooms[kind], None):
            self._take(token, point)
        return point

    def _open_room(self, zone: str | None, size: int, is_seen: bool, is_foe: bool) -> Iterator[Point]:
        land = self._survey
        is_open = (
            bool(self._map.fog) and zone not in land.covered_zones and land.center(zone, True) is not None
        )
        if (zone is None and not is_open) or not (center := land.center(zone, is_open)):
            return iter(())

        def fits(point: Point) -> bool:
            return zone in (None, land.zone_at(point)) and (land.is_clear(point) or not is_open)

        # A character shows even under the fog.
        will_show = not is_foe or (is_seen and is_open)
        free = _room(self._map, center, size, fits, self._known if will_show else self._all)
        # Tokens that have to share a place are drawn smaller and side by side.
        return chain(free, repeat(center))


def settled(map: Map, tokens: Sequence[Token]) -> dict[str, Point]:
    """The map's tokens, and a place for each that lacks one and has a zone or open ground to stand on."""
    if not (lacking := [token for token in tokens if token.key not in map.tokens]):
        return map.tokens
    placer, zones, places = Placer(map, tokens), {zone.name.casefold(): zone.name for zone in map.zones}, {}
    for token in sorted(lacking, key=lambda token: not is_foreseen(token)):
        if point := placer.place(token, zones.get(token.zone.casefold())):
            places[token.key] = point
    return map.tokens | places if places else map.tokens


def bench(map: Map, number: int) -> Point:
    """For the GM's eyes: along the lower edge, those who have nowhere to stand yet."""
    square = map.grid.square
    row, column = divmod(number, max(1, int(map.width / square)))
    return round((column + 0.5) * square), round(max(0, map.height - (row + 0.5) * square))
