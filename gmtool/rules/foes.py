"""Foes within a fight: adding, numbering, revealing and removing them."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import Foe
from gmtool.model.fight import MOST_FOES, Combatant, FoeCount
from gmtool.rules.images import keep_images
from gmtool.rules.play import Command, Play, running_fight, with_record, without
from gmtool.rules.sheets import tidied
from gmtool.rules.standing import actions_per_round
from gmtool.rules.turns import ensure_zone, follow_actions
from gmtool.rules.wording import listed

QUICK_FOE_HEALTH = 4


def blank_foe(name: str) -> Foe:
    """A quick foe with fixed values."""
    return Foe("", name, QUICK_FOE_HEALTH, QUICK_FOE_HEALTH)


def _number(play: Play, foe_id: str) -> None:
    """The first of a name has no number until a second one comes."""
    fight, name = running_fight(play.session), play.session.foe(foe_id).name
    count = fight.numbers.get(name, 0) + 1
    play.set_fight(numbers={**fight.numbers, name: count})
    for foe in fight.foes if count == 2 else ():
        if foe.name == name and not foe.number:
            play.set_creature(foe.id, number=1)
    play.set_creature(foe_id, number=count if count > 1 else 0)


def _announce(play: Play, foe_id: str) -> None:
    """The same numbering for the players, counting only what they have been shown."""
    fight, revealed = running_fight(play.session), play.session.foe(foe_id)
    name = revealed.public_name
    if revealed.hidden or revealed.announced_as == name:
        return
    count = fight.public_numbers.get(name, 0) + 1
    play.set_fight(public_numbers={**fight.public_numbers, name: count})
    for foe in fight.foes if count == 2 else ():
        if foe.announced_as == name:
            play.set_creature(foe.id, public_number=1)
    play.set_creature(foe_id, announced_as=name, public_number=count if count > 1 else 0)


def add_foes(play: Play, model: Foe, count: int, zone: str, reserve: bool, hidden: bool = True) -> list[Foe]:
    if len(running_fight(play.session).foes) + count > MOST_FOES:
        raise Refusal(f"A fight holds at most {MOST_FOES} foes.")
    zone = ensure_zone(play, zone)
    model = replace(tidied(play, model), hidden=hidden, number=0, public_number=0, announced_as="")
    added = [replace(model, id=play.new_id()) for _ in range(count)]
    actions, fight = actions_per_round(play.session, model), running_fight(play.session)
    play.set_fight(
        foes=(*fight.foes, *added),
        combatants=(*fight.combatants, *(Combatant(foe.id, actions, zone, reserve) for foe in added)),
    )
    for foe in added:
        _number(play, foe.id)
        _announce(play, foe.id)
    return [play.session.foe(foe.id) for foe in added]


class AddFoes(Command, frozen=True):
    """Copies of a foe of the library, or of a quick one."""

    foe: Foe
    count: FoeCount = 1
    zone: str = ""
    reserve: bool = False
    hidden: bool = True

    def apply(self, play: Play) -> str:
        added = add_foes(play, self.foe, self.count, self.zone, self.reserve, self.hidden)
        return play.log("fight", "Add ", listed(added), about=[foe.id for foe in added])


class EditFoe(Command, frozen=True):
    """Changes one copy in the fight, never the library."""

    foe: Foe
    images: dict[str, bytes] = {}

    def apply(self, play: Play) -> str:
        before = play.session.foe(self.foe.id)
        follow_actions(play, before.id, actions_per_round(play.session, self.foe))
        play.set_fight(foes=with_record(play.session.foes, tidied(play, self.foe)))
        if play.session.foe(before.id).name != before.name:
            _number(play, before.id)
        _announce(play, before.id)
        keep_images(play, self.images)
        return play.log("fight", "Edit ", play.session.foe(before.id), secret=True)


class RevealFoes(Command, frozen=True):
    foes: tuple[str, ...]
    hidden: bool = False

    def apply(self, play: Play) -> str:
        changing = [foe for foe in play.session.foes if foe.id in self.foes and foe.hidden != self.hidden]
        for foe_id in self.foes:
            play.session.foe(foe_id)
        for foe in changing:
            play.set_creature(foe.id, hidden=self.hidden, believed={}, believed_afflictions=())
            _announce(play, foe.id)
        who = listed(play.session.foe(foe.id) for foe in changing)
        return play.log("fight", "Hide " if self.hidden else "Reveal ", who, about=self.foes)


class LeaveFight(Command, frozen=True):
    """Foes are removed; characters stay in the party."""

    creatures: tuple[str, ...]

    def apply(self, play: Play) -> str:
        fight, who = running_fight(play.session), listed(map(play.session.creature, self.creatures))
        play.set_fight(
            foes=without(fight.foes, *self.creatures), combatants=without(fight.combatants, *self.creatures)
        )
        keep_images(play)
        return play.log("fight", who, ": out of the fight", about=self.creatures)
