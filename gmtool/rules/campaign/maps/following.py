"""Keeping the present map and play in step: who has a token, in which zone, and under fog or not."""

from collections.abc import Callable, Collection
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from gmtool.dice.sources import DiceSource
from gmtool.errors import Refusal
from gmtool.model.creature import Creature, Foe
from gmtool.model.log import HIDDEN, REVEALED
from gmtool.model.map import Map, Point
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


def with_tokens(session: Session, places: dict[str, Point]) -> Session:
    """On the present scene's map."""
    changed = replace(present_map(session), tokens=places)
    return with_scene(session, replace(session.present_scene, map=changed))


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


def follow_map(play: Play) -> None:
    """Of a foe that the command has only just made, the command does the telling."""
    session = play.session
    if map := session.map:
        known = {one.id for one in (*session.characters, *session.foes, *session.paused_foes)}
        places = {
            key: point
            for key, point in settled(map, tokens_in_play(session)).items()
            if key in known or key in session.people or "/" in key
        }
        if places != map.tokens:
            play.session = with_tokens(session, places)
        _follow_zones(play, present_map(play.session))
    changed = [foe for foe in _follow_fog(play, play.session.map) if not foe.hidden]
    if found := [foe.id for foe in changed if not foe.fogged]:
        for foe_id in found:
            come_into_sight(play, foe_id)
        play.log(
            "scene", listed(play.creature(one) for one in found), ": in sight", about=found, shows=REVEALED
        )
    fogged = (foe.id for foe in changed if foe.fogged)
    if lost := [one for one in fogged if play.before.find(one) or play.before.find_elsewhere(one)]:
        play.log("scene", listed(play.creature(one) for one in lost), ": under fog", about=lost, shows=HIDDEN)


_ATTENDANCE = attrgetter("id", "retired", "away")
_SIGHT = attrgetter("id", "fogged")
_WHEREABOUTS = attrgetter("id", "zone")


class _Bearings(NamedTuple):
    """All that gives `follow_map` work to do. Parts that sessions share compare at once."""

    foes: list[tuple[str, bool]]
    rest: tuple[object, ...]


def _bearings(session: Session) -> _Bearings:
    fight = session.fight
    rest = (
        session.scenes,
        session.scene.id,
        session.encounters,
        session.paused_fights,
        len(session.people),
        list(map(_ATTENDANCE, session.characters)),
        fight and (fight.zones, list(map(_WHEREABOUTS, fight.combatants))),
    )
    return _Bearings(list(map(_SIGHT, session.foes)), rest)


class MappedPlay(Play):
    """It follows the map after each change, so no command can read a session that is out of step."""

    def __init__(
        self, session: Session, dice: DiceSource, new_id: Callable[[], str], now: int, blackout: int
    ) -> None:
        self._followed, self._is_following = _bearings(session), False
        super().__init__(session, dice, new_id, now, blackout)

    @property
    def session(self) -> Session:
        return self._session

    @session.setter
    def session(self, session: Session) -> None:
        self._session = session
        if not self._is_following and _bearings(session) != self._followed:
            self._is_following = True
            follow_map(self)
            self._followed, self._is_following = _bearings(self._session), False

    def put(self, creature: Creature) -> None:
        """A change to each of a crowd would otherwise take a look at all the others."""
        was_following = self._is_following
        self._is_following |= isinstance(creature, Foe) and _SIGHT(creature) in self._followed.foes
        super().put(creature)
        self._is_following = was_following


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
    play.session = with_tokens(play.session, places)
