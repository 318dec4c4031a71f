"""Zones, as a fight lists them and as the map draws them, and moving between them."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.rules.campaign.maps.following import put_in_zone
from gmtool.rules.campaign.maps.survey import covered_zones
from gmtool.rules.combat.turns import set_combatant
from gmtool.rules.engine.play import Command, Play, named, running_fight
from gmtool.rules.engine.wording import Private, listed


def ensure_zone(play: Play, name: str) -> str:
    """The zone's name as it is spelled. In a fight, a new name makes a new zone."""
    if not name.strip():
        return ""
    name, zones = named(name, "zone"), play.session.zones
    known = next((zone for zone in zones if zone.casefold() == name.casefold()), None)
    if known is None and play.session.map and not play.session.fight:
        raise Refusal(f"The map has no zone called {name}.")
    if known is None:
        play.set_fight(zones=(*zones, name))
    return known or name


def rename_in_fight(play: Play, old: str, name: str) -> None:
    """An empty name removes it, and that of another zone joins the two."""
    if fight := play.session.fight:
        zones = dict.fromkeys(name if zone == old else zone for zone in fight.zones)
        play.set_fight(
            zones=tuple(filter(None, zones)),
            combatants=tuple(replace(one, zone=name) if one.zone == old else one for one in fight.combatants),
        )


def log_move(play: Play, creatures: tuple[str, ...], zone: str) -> str:
    is_covered = zone in covered_zones(play.session.map)
    return play.log(
        "fight" if play.session.fight else "scene",
        listed(map(play.session.creature, creatures)),
        Private(f": to {zone}", None) if is_covered else f": to {zone or 'no zone'}",
        about=creatures,
    )


class MoveTo(Command, frozen=True):
    """An empty zone takes them out of all zones. On a map, it needs no fight."""

    creatures: tuple[str, ...]
    zone: str

    def apply(self, play: Play) -> str:
        if not play.session.map:
            running_fight(play.session)
        zone, fight = ensure_zone(play, self.zone), play.session.fight
        is_drawn = play.session.map and zone in ("", *(one.name for one in play.session.map.zones))
        put_in_zone(play, self.creatures, zone)
        for creature_id in self.creatures:
            if not is_drawn or (fight and fight.combatant(creature_id)):
                set_combatant(play, creature_id, zone=zone)
        return log_move(play, self.creatures, zone)
