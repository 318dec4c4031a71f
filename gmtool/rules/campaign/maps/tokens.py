"""Moving tokens by hand, and their sizes."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import Creature, TokenSize
from gmtool.model.map import Point
from gmtool.model.session import Session
from gmtool.rules.campaign.maps.editing import change_map, needed_map
from gmtool.rules.campaign.maps.placing import Token, is_foreseen, settled, tokens_in_play, tokens_prepared
from gmtool.rules.campaign.maps.survey import survey
from gmtool.rules.campaign.scenes import scene_by_id
from gmtool.rules.combat.turns import set_combatant
from gmtool.rules.combat.zones import log_move
from gmtool.rules.engine.play import Command, Play
from gmtool.rules.engine.records import with_record
from gmtool.rules.engine.wording import counted, listed


def tokens_of(session: Session, scene: str) -> list[Token]:
    """Those prepared for a scene or, with none named, those in play."""
    return tokens_prepared(session, scene_by_id(session, scene)) if scene else tokens_in_play(session)


class PlaceTokens(Command, frozen=True):
    """Each comes into the zone that it is put in."""

    places: dict[str, Point]
    scene: str = ""

    def apply(self, play: Play) -> str:
        session, map = play.session, needed_map(play.session, self.scene)
        tokens = {token.key: token for token in tokens_of(session, self.scene)}
        if not self.places or self.places.keys() - tokens.keys():
            raise Refusal("That token is no longer on the map.")
        places = {
            key: (min(max(x, 0), map.width - 1), min(max(y, 0), map.height - 1))
            for key, (x, y) in self.places.items()
        }
        # The others stay where they are drawn, and those of an earlier encounter go.
        before = settled(map, list(tokens.values()))
        kept = {key: at for key, at in before.items() if key in tokens or not (self.scene and "/" in key)}
        is_private = not any(is_foreseen(tokens[key]) and session.find(key) for key in places)
        change_map(play, self.scene, is_private, tokens=kept | places)
        zone_at, moves = survey(map).zone_at, dict[str, list[str]]()
        for key, point in places.items() if not self.scene else ():
            if session.fight and session.fight.combatant(key):
                was = tokens[key].zone
                set_combatant(play, key, zone=zone_at(point))
            else:
                was = zone_at(before[key]) if key in before else ""
            if zone_at(point) != was:
                moves.setdefault(zone_at(point), []).append(key)
        for zone, movers in moves.items():
            log_move(play, tuple(movers), zone)
        play.is_trivial = True
        return f"Move {listed(tokens[key].creature for key in places).text}"


class SetSize(Command, frozen=True):
    """Of anyone in play, a person, or a foe of the library."""

    creatures: tuple[str, ...]
    size: TokenSize

    def apply(self, play: Play) -> str:
        library, changed = {foe.id: foe for foe in play.session.library}, list[Creature]()
        for creature_id in self.creatures:
            if creature_id in library:
                changed.append(library[creature_id])
                play.set(
                    library=with_record(play.session.library, replace(library[creature_id], size=self.size))
                )
            else:
                changed.append(play.creature(creature_id))
                play.set_creature(creature_id, size=self.size)
        return f"{listed(changed).text}: {counted(self.size, 'square')} wide"
