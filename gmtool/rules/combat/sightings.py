"""What follows when the players come to see a foe or a fight."""

from gmtool.rules.creatures.beliefs import disclose
from gmtool.rules.engine.play import Play, running_fight


def announce_foe(play: Play, foe_id: str) -> None:
    """The players have their own numbers, which count only the foes that they have been shown."""
    revealed = play.session.foe(foe_id)
    name = revealed.public_name
    if revealed.public_label is None or revealed.announced_as == name:
        return
    if foe_id in play.session.people:
        play.set_creature(foe_id, announced_as=name, public_number=0)
        return
    fight = running_fight(play.session)
    # Only a person can have the name and be uncounted.
    namesakes = [foe for foe in play.session.opponents if foe.announced_as == name]
    count = (fight.public_numbers.get(name) or any(foe.public_label for foe in namesakes)) + 1
    play.set_fight(public_numbers={**fight.public_numbers, name: count})
    for first in namesakes[:1] if count == 2 else ():
        play.set_creature(first.id, public_number=1)
    play.set_creature(foe_id, announced_as=name, public_number=count if count > 1 else 0)


def show_fight(play: Play) -> None:
    if running_fight(play.session).hidden:
        play.set_fight(hidden=False)
        play.log("fight", "A fight begins")


def come_into_sight(play: Play, foe_id: str) -> None:
    """Nothing happens while the foe is still hidden, or under fog."""
    if play.session.foe(foe_id).public_label is not None:
        announce_foe(play, foe_id)
        disclose(play, foe_id)
        if play.session.fight and play.session.fight.combatant(foe_id):
            show_fight(play)
