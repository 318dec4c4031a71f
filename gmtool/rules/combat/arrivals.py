"""Bringing foes into a fight, and numbering them: once for the GM, and once for the players."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import Foe
from gmtool.model.fight import MOST_FOES, Combatant
from gmtool.rules.combat.turns import ensure_zone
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


def announce_foe(play: Play, foe_id: str) -> None:
    """The same numbering for the players, counting only what they have been shown."""
    revealed = play.session.foe(foe_id)
    name = revealed.public_name
    if revealed.hidden or revealed.announced_as == name:
        return
    if foe_id in play.session.people:
        play.set_creature(foe_id, announced_as=name, public_number=0)
        return
    fight = running_fight(play.session)
    count = fight.public_numbers.get(name, 0) + 1
    play.set_fight(public_numbers={**fight.public_numbers, name: count})
    for foe in play.session.opponents if count == 2 else ():
        if foe.announced_as == name:
            play.set_creature(foe.id, public_number=1)
    play.set_creature(foe_id, announced_as=name, public_number=count if count > 1 else 0)


def add_foes(play: Play, model: Foe, count: int, zone: str, reserve: bool, hidden: bool = True) -> list[Foe]:
    if len(running_fight(play.session).foes) + count > MOST_FOES:
        raise Refusal(f"A fight holds at most {MOST_FOES} foes.")
    zone = ensure_zone(play, zone)
    model = replace(tidied(play, model).unnumbered(), hidden=hidden)
    added = [replace(model, id=play.new_id()) for _ in range(count)]
    actions, fight = actions_per_round(play.session, model), running_fight(play.session)
    play.set_fight(
        foes=(*fight.foes, *added),
        combatants=(*fight.combatants, *(Combatant(foe.id, actions, zone, reserve) for foe in added)),
    )
    for foe in added:
        number_foe(play, foe.id)
        announce_foe(play, foe.id)
    return [play.session.foe(foe.id) for foe in added]
