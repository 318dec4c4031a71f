"""Keeping the present map and play in step: who has a token, in which zone, and under fog or not."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import Foe
from gmtool.model.log import HIDDEN, REVEALED
from gmtool.model.map import Map
from gmtool.model.session import Session
from gmtool.rules.campaign.maps.placing import Placer, settled, tokens_in_play
from gmtool.rules.campaign.maps.survey import survey
from gmtool.rules.campaign.scenes import with_scene
from gmtool.rules.combat.sightings import come_into_sight
from gmtool.rules.engine.play import Play
from gmtool.rules.engine.wording import listed


def present_map(session: Session) -> Map:
    if session.map is None:
        raise Refusal("This scene has no map. Give it a picture, or draw a zone.")
    return session.map


def set_map(play: Play, **changes: Any) -> None:
    """Of the present scene."""
    changed = replace(present_map(play.session), **changes)
    play.session = with_scene(play.session, replace(play.session.present_scene, map=changed))


def _follow_zones(play: Play, map: Map) -> None:
    """A token says which zone its creature is in, unless that is one which is not drawn."""
    if fight := play.session.fight:
        land, drawn = survey(map), {zone.name.casefold(): zone.name for zone in map.zones}
        combatants = []
        for one in fight.combatants:
            zone = drawn.get(one.zone.casefold(), one.zone)
            if one.id in map.tokens and zone in land.spans:
                zone = land.zone_at(map.tokens[one.id])
            combatants.append(one if zone == one.zone else replace(one, zone=zone))
        zones = dict.fromkeys((*(drawn.get(zone.casefold(), zone) for zone in fight.zones), *drawn.values()))
        if (tuple(zones), tuple(combatants)) != (fight.zones, fight.combatants):
            play.set_fight(zones=tuple(zones), combatants=tuple(combatants))


def _follow_fog(play: Play, map: Map | None) -> list[Foe]:
    """Returns those who went under the fog or came out of it."""
    changed = []
    for foe in play.session.foes:
        point = map.tokens.get(foe.id) if map else None
        if (fogged := bool(map and point and not survey(map).is_clear(point))) != foe.fogged:
            # Taking a map away does not show who was under its fog.
            changed.append(replace(foe, fogged=fogged, hidden=foe.hidden or point is None))
            play.put(changed[-1])
    return changed


def follow_map(play: Play, arriving: Collection[str] = ()) -> None:
    """Any command that changes the map, or who is in play, calls this before it words what happened.

    It does its own telling of those who are `arriving`.
    """
    session = play.session
    if map := session.map:
        known = {one.id for one in (*session.characters, *session.foes, *session.paused_foes)}
        places = {
            key: point
            for key, point in settled(map, tokens_in_play(session)).items()
            if key in known or key in session.people or "/" in key
        }
        if places != map.tokens:
            set_map(play, tokens=places)
        _follow_zones(play, present_map(play.session))
    changed = [
        foe for foe in _follow_fog(play, play.session.map) if not foe.hidden and foe.id not in arriving
    ]
    if found := [foe.id for foe in changed if not foe.fogged]:
        for foe_id in found:
            come_into_sight(play, foe_id)
        play.log(
            "scene", listed(play.creature(one) for one in found), ": in sight", about=found, shows=REVEALED
        )
    if lost := [foe.id for foe in changed if foe.fogged]:
        play.log("scene", listed(play.creature(one) for one in lost), ": under fog", about=lost, shows=HIDDEN)


def put_in_zone(play: Play, creatures: Collection[str], zone: str) -> None:
    """Their tokens, if the zone is drawn. With "", they leave all zones."""
    if not (map := play.session.map) or zone not in (land := survey(map)).spans:
        return
    tokens, places = tokens_in_play(play.session), dict(map.tokens)
    placer = Placer(map, tokens)
    for token in tokens:
        is_there = land.zone_at(places[token.key]) == zone if token.key in places else not zone
        if token.key in creatures and not is_there:
            if (point := placer.place(token, zone)) is None:
                raise Refusal(f"The map has no room {f'in {zone}' if zone else 'outside its zones'}.")
            places[token.key] = point
    set_map(play, tokens=places)
