"""Giving a scene a map, with its grid, zones and pins. With no scene named, the one in play is meant."""

import re
from typing import Any

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.fight import Encounter
from gmtool.model.map import LONGEST_SIDE, MOST_ZONES, Map, MapGrid, Outline, Pin, Point, Zone
from gmtool.model.scene import Scene
from gmtool.model.session import Session
from gmtool.rules.campaign.maps.following import present_map, put_in_zone
from gmtool.rules.campaign.maps.grid import grid_fault
from gmtool.rules.campaign.maps.placing import is_on, squad_keys
from gmtool.rules.campaign.maps.survey import survey
from gmtool.rules.campaign.scenes import LONGEST_NAME, SaveScene, all_scenes, scene_by_id, with_scene
from gmtool.rules.combat.zones import rename_in_fight
from gmtool.rules.engine.links import free_name
from gmtool.rules.engine.pictures import keep_images
from gmtool.rules.engine.play import Command, Play, named
from gmtool.rules.engine.records import by_id, names_of, with_record, without
from gmtool.rules.engine.wording import single_spaced

_USUAL_SQUARES = 25


def _is_in_play(session: Session, scene: str) -> bool:
    return scene in ("", session.scene.id)


def map_of(session: Session, scene: str) -> Map | None:
    return scene_by_id(session, scene).map if scene else session.map


def needed_map(session: Session, scene: str) -> Map:
    if not _is_in_play(session, scene) and map_of(session, scene) is None:
        raise Refusal("That scene has no map.")
    return map_of(session, scene) or present_map(session)


def put_map(play: Play, scene: str, map: Map | None, is_private: bool = False) -> None:
    """Preparing the scene that is in play takes its map off the table screen, if the change would show."""
    session, before = play.session, play.session.map
    play.session = with_scene(session, replace(scene_by_id(session, scene or session.scene.id), map=map))
    if scene == session.scene.id and map and map.fog and map != before and not is_private:
        if before and before.fog and not session.scene.map_hidden:
            play.news.append("The map is off the table screen while you prepare it.")
        play.set_scene(map_hidden=True)


def change_map(play: Play, scene: str, is_private: bool = False, **changes: Any) -> None:
    put_map(play, scene, replace(needed_map(play.session, scene), **changes), is_private)


def picture_map(image: str, width: int, height: int, across: float = 0) -> Map:
    """With a grid, if it is known how many squares go across."""
    if max(width, height) > LONGEST_SIDE:
        raise Refusal(f"A map is at most {LONGEST_SIDE:,} pixels long.")
    grid = MapGrid(width / across, "square") if across else MapGrid(max(width, height) / _USUAL_SQUARES)
    return Map(width, height, image, grid)


def _checked(grid: MapGrid, map: Map) -> MapGrid:
    if fault := grid_fault(map, grid):
        raise Refusal(fault)
    return grid


class SetMap(Command, frozen=True):
    """It comes covered. The zones, tokens and pins of the map that it replaces are fitted to it."""

    map: Map
    images: dict[str, bytes] = {}
    scene: str = ""

    def apply(self, play: Play) -> str:
        new = replace(self.map, grid=_checked(self.map.grid, self.map), fog=b"")
        if old := map_of(play.session, self.scene):
            across, down = new.width / old.width, new.height / old.height

            def fitted(point: Point) -> Point:
                return int(point[0] * across), int(point[1] * down)

            new = replace(
                new,
                zones=tuple(Zone(zone.name, tuple(map(fitted, zone.outline))) for zone in old.zones),
                tokens={key: fitted(point) for key, point in old.tokens.items()},
                pins=tuple(replace(pin, at=fitted(pin.at)) for pin in old.pins),
            )
        put_map(play, self.scene, new)
        keep_images(play, self.images)
        return "Set the map" if new.image else "Lay out a plain board"


class AddMapScene(Command, frozen=True):
    """A new scene for a map's file, and named after it."""

    name: str
    map: Map
    images: dict[str, bytes] = {}

    def apply(self, play: Play) -> str:
        plain = single_spaced(re.sub(r"[][|]", " ", self.name))[: LONGEST_NAME - 10] or "Map"
        scene = Scene(play.new_id(), free_name(plain, names_of(all_scenes(play.session))))
        SaveScene(scene).apply(play)
        SetMap(self.map, self.images, scene.id).apply(play)
        return f"Prepare the scene {scene.name}, with a covered map"


class RemoveMap(Command, frozen=True):
    """A fight keeps its zones."""

    scene: str = ""

    def apply(self, play: Play) -> str:
        needed_map(play.session, self.scene)
        put_map(play, self.scene, None)
        keep_images(play)
        return "Remove the map"


class ShowMap(Command, frozen=True):
    shown: bool = True

    def apply(self, play: Play) -> str:
        if not present_map(play.session).fog and self.shown:
            play.warnings.append("The map is all covered. The players see it once you uncover a part.")
        play.set_scene(map_hidden=not self.shown)
        if self.shown:
            play.set_scene(shown_handout="", shown_text="")
        return "Show the map" if self.shown else "Hide the map"


class SetGrid(Command, frozen=True):
    grid: MapGrid
    scene: str = ""

    def apply(self, play: Play) -> str:
        play.is_trivial = True
        change_map(play, self.scene, grid=_checked(self.grid, needed_map(play.session, self.scene)))
        return "Change the grid"


class SaveZone(Command, frozen=True):
    """A new one, or a new shape for one of that name. With no map, it is drawn on a plain board."""

    name: str
    outline: Outline
    scene: str = ""

    def apply(self, play: Play) -> str:
        name, old = named(self.name, "zone"), map_of(play.session, self.scene) or Map()
        zones = {zone.name.casefold(): zone for zone in old.zones}
        fight = play.session.fight if _is_in_play(play.session, self.scene) else None
        spellings = (*(zone.name for zone in old.zones), *(fight.zones if fight else ()))
        name = next((one for one in spellings if one.casefold() == name.casefold()), name)
        if not (known := name.casefold() in zones) and len(zones) == MOST_ZONES:
            raise Refusal(f"A map holds at most {MOST_ZONES} zones.")
        new = replace(old, zones=tuple((zones | {name.casefold(): Zone(name, self.outline)}).values()))
        if not survey(new).spans[name]:
            raise Refusal(f"{name} would take up no room on the map. Draw it larger.")
        # Those whom the fight already lists in the zone go to it.
        listed = {one.id for one in fight.combatants if one.zone == name} if fight and not known else ()
        put_map(
            play, self.scene, replace(new, tokens={k: v for k, v in new.tokens.items() if k not in listed})
        )
        return f"{'Reshape' if known else 'Draw'} the zone {name}"


class RenameZone(Command, frozen=True):
    """An empty new name removes the zone."""

    zone: str
    name: str
    scene: str = ""

    def apply(self, play: Play) -> str:
        session, is_here = play.session, _is_in_play(play.session, self.scene)
        map, name = map_of(session, self.scene), single_spaced(self.name)
        drawn = [zone.name for zone in map.zones] if map else []
        if self.zone not in (names := session.zones if is_here else drawn):
            raise Refusal(f"There is no zone called {self.zone}.")
        name = next((one for one in names if one != self.zone and one.casefold() == name.casefold()), name)
        if self.zone in drawn and name in drawn and name != self.zone:
            raise Refusal(f"The map has a zone called {name} already.")
        if map:
            zones = (replace(zone, name=name) if zone.name == self.zone else zone for zone in map.zones)
            change_map(play, self.scene, zones=tuple(zone for zone in zones if zone.name))
        if is_here and session.fight:
            inside = [one.id for one in session.fight.combatants if one.zone == self.zone]
            put_in_zone(play, inside if name in drawn else (), name)
            rename_in_fight(play, self.zone, name)
        if self.zone in drawn:
            self._follow_in_encounter(play, name)
        words = f"Rename the zone {self.zone} to {name}" if name else f"Remove the zone {self.zone}"
        return play.log("fight", words, secret=True)

    def _follow_in_encounter(self, play: Play, name: str) -> None:
        def renamed(zone: str) -> str:
            return name if zone.casefold() == self.zone.casefold() else zone

        scene = scene_by_id(play.session, self.scene or play.session.scene.id)
        for old in (one for one in play.session.encounters if one.id == scene.encounter and scene.map):
            new = replace(
                old,
                zones=tuple(dict.fromkeys(filter(None, map(renamed, old.zones)))),
                party_zone=renamed(old.party_zone),
                squads=tuple(replace(squad, zone=renamed(squad.zone)) for squad in old.squads),
            )
            play.set(encounters=with_record(play.session.encounters, new))
            keys = dict(zip(_keys(old), _keys(new), strict=True))
            tokens = needed_map(play.session, self.scene).tokens
            change_map(play, self.scene, True, tokens={keys.get(key, key): at for key, at in tokens.items()})


def _keys(encounter: Encounter) -> list[str]:
    return [key for _, keys in squad_keys(encounter) for key in keys]


class SavePin(Command, frozen=True):
    """One with no id is added."""

    pin: Pin
    scene: str = ""

    def apply(self, play: Play) -> str:
        map = needed_map(play.session, self.scene)
        if not is_on(map, self.pin.at):
            raise Refusal("A pin goes on the map.")
        if not self.pin.notes.strip():
            raise Refusal("Write what the pin says.")
        play.is_trivial = True
        pin = replace(self.pin, id=self.pin.id or play.new_id())
        change_map(play, self.scene, True, pins=with_record(map.pins, pin))
        return "Change a pin" if self.pin.id else "Pin a note"


class RemovePin(Command, frozen=True):
    pin: str
    scene: str = ""

    def apply(self, play: Play) -> str:
        pins = needed_map(play.session, self.scene).pins
        play.is_trivial = True
        change_map(play, self.scene, True, pins=without(pins, by_id(pins, self.pin, "pin").id))
        return "Remove a pin"
