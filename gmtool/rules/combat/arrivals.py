"""Bringing foes into a fight, and numbering them for the GM."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import Foe
from gmtool.model.fight import MOST_FOES, Combatant
from gmtool.rules.campaign.maps.following import with_tokens
from gmtool.rules.campaign.maps.survey import survey
from gmtool.rules.combat.sightings import announce_foe
from gmtool.rules.combat.zones import ensure_zone
from gmtool.rules.creatures.sheets import tidied
from gmtool.rules.creatures.standing import actions_per_round
from gmtool.rules.engine.play import Play, running_fight


def number_foe(play: Play, foe_id: str) -> None:
    """The first of a name has no number until a second one comes."""
    fight, name = running_fight(play.session), play.session.foe(foe_id).name
    count = fight.numbers.get(name, 0) + 1
    play.set_fight(numbers={**fight.numbers, name: count})
    for foe in fight.foes if count == 2 else ():
        if foe.name == name and not foe.number:
            play.set_creature(foe.id, number=1)
    play.set_creature(foe_id, number=count if count > 1 else 0)


def add_foes(
    play: Play,
    model: Foe,
    count: int,
    zone: str,
    reserve: bool,
    hidden: bool = True,
    prepared: Sequence[str] = (),
) -> list[Foe]:
    """`prepared` are the keys of the places on the map where they wait."""
    if len(running_fight(play.session).foes) + count > MOST_FOES:
        raise Refusal(f"A fight holds at most {MOST_FOES} foes.")
    zone = ensure_zone(play, zone)
    model = replace(tidied(play, model).unnumbered(), hidden=hidden)
    added = [replace(model, id=play.new_id()) for _ in range(count)]
    actions, fight = actions_per_round(play.session, model), running_fight(play.session)
    session, zones = play.session, {}
    if map := session.map:
        places = {
            foe.id: map.tokens[key] for foe, key in zip(added, prepared, strict=False) if key in map.tokens
        }
        zones = {foe_id: survey(map).zone_at(place) for foe_id, place in places.items()}
        session = with_tokens(session, map.tokens | places)
    joining = (Combatant(foe.id, actions, zones.get(foe.id) or zone, reserve) for foe in added)
    # In one change with their tokens, or the map would find other places for them.
    fight = replace(fight, foes=(*fight.foes, *added), combatants=(*fight.combatants, *joining))
    play.session = replace(session, fight=fight)
    for foe in added:
        number_foe(play, foe.id)
        announce_foe(play, foe.id)
    return [play.session.foe(foe.id) for foe in added]
