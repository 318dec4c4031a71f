"""Foes within a fight: adding, editing, revealing and removing them."""

from msgspec.structs import replace

from gmtool.dice.amounts import Amount
from gmtool.errors import Refusal
from gmtool.model.creature import Foe
from gmtool.model.fight import FoeCount
from gmtool.model.log import HIDDEN, REVEALED, EntryKind
from gmtool.model.tracker import HEALTH
from gmtool.record import Positive
from gmtool.rules.campaign.people import SavePerson
from gmtool.rules.combat.arrivals import add_foes, number_foe
from gmtool.rules.combat.fights import join, open_fight
from gmtool.rules.combat.sightings import announce_foe, come_into_sight, show_fight
from gmtool.rules.combat.turns import follow_actions
from gmtool.rules.combat.zones import MoveTo, ensure_zone
from gmtool.rules.creatures.beliefs import offer_to_reveal
from gmtool.rules.creatures.changes import log_changes
from gmtool.rules.creatures.handing_over import offer_loot
from gmtool.rules.creatures.sheets import tidied
from gmtool.rules.creatures.standing import actions_per_round
from gmtool.rules.creatures.trackers import with_health
from gmtool.rules.engine.pictures import keep_images
from gmtool.rules.engine.play import Command, Play, running_fight
from gmtool.rules.engine.records import without
from gmtool.rules.engine.wording import Private, listed

QUICK_FOE_HEALTH = 4


def blank_foe(name: str) -> Foe:
    """A quick foe with fixed values."""
    return Foe("", name, {HEALTH: QUICK_FOE_HEALTH})


def _tell_of_arrival(play: Play, foes: list[Foe]) -> None:
    if any(foe.public_label for foe in foes):
        show_fight(play)
    _warn_of_fog(play, foes)


def _warn_of_fog(play: Play, foes: list[Foe]) -> None:
    if unseen := [foe for foe in foes if foe.fogged and not foe.hidden]:
        play.warnings.append(f"The fog still keeps {listed(unseen).text} from the players.")


class AddFoes(Command, frozen=True):
    """Copies of a foe of the library, or of a quick one. With no fight running, they start one.

    The players see that fight only once the GM starts it or reveals a foe.
    """

    foe: Foe
    count: FoeCount | Amount = 1
    zone: str = ""
    reserve: bool = False
    hidden: bool = True
    # In place of the foe's own. Dice are rolled once, for all of the copies.
    health: Positive | Amount | None = None

    def apply(self, play: Play) -> str:
        if play.session.fight is None:
            open_fight(play, hidden=True)
        if self.foe.id in play.session.people:
            return self._add_person(play)
        count, health = play.add_up(self.count, self.health or 0)
        model = with_health(self.foe, health.total, health.total) if self.health else self.foe
        added = add_foes(play, model, count.total, self.zone, self.reserve, self.hidden)
        _tell_of_arrival(play, added)
        how = ", on the party's side" * model.ally + ", in reserve" * self.reserve
        how += f", in the zone {self.zone}" * bool(self.zone) + count.aside
        how += f", with {health.total} {play.ruleset.health_name}{health.aside}" * bool(health.text)
        return play.log(
            "fight", "Add ", listed(added), Private(how), about=[foe.id for foe in added], shows=REVEALED
        )

    def _add_person(self, play: Play) -> str:
        person = play.session.people[self.foe.id]
        if self.count != 1 or self.health or self.foe != person:
            raise Refusal(f"{person.name} is one person, and joins as they are.")
        join(play, person.id, ensure_zone(play, self.zone), self.reserve)
        if self.zone and play.session.map:
            MoveTo((person.id,), self.zone).apply(play)
        if not self.hidden:
            RevealFoes((person.id,)).apply(play)
            _tell_of_arrival(play, [play.session.foe(person.id)])
        return play.log("fight", play.creature(person.id), ": into the fight")


class EditFoe(Command, frozen=True):
    """Changes a person, or one copy in the fight. Never the library."""

    foe: Foe
    images: dict[str, bytes] = {}

    def apply(self, play: Play) -> str:
        before = play.session.find_elsewhere(self.foe.id) or play.session.foe(self.foe.id)
        if play.session.find(before.id):
            follow_actions(play, before.id, actions_per_round(play.session, self.foe))
        if before.id in play.session.people:
            return SavePerson(self.foe, self.images).apply(play)
        play.put(replace(tidied(play, self.foe), fogged=before.fogged))
        if play.session.foe(before.id).name != before.name:
            number_foe(play, before.id)
        announce_foe(play, before.id)
        keep_images(play, self.images)
        log_changes(play, before, play.session.foe(before.id))
        return f"Edit {play.session.foe(before.id).label}"


class RevealFoes(Command, frozen=True):
    foes: tuple[str, ...]
    hidden: bool = False

    def apply(self, play: Play) -> str:
        chosen = {play.session.foe(foe_id).id for foe_id in self.foes}
        changing = [foe for foe in play.session.foes if foe.id in chosen and foe.hidden != self.hidden]
        for foe in changing:
            play.set_creature(foe.id, hidden=self.hidden, believed={}, believed_statuses=())
            come_into_sight(play, foe.id)
        _warn_of_fog(play, [play.session.foe(foe.id) for foe in changing])
        who = listed(play.session.foe(foe.id) for foe in changing)
        verb, shows = ("Hide ", HIDDEN) if self.hidden else ("Reveal ", REVEALED)
        kind: EntryKind = "scene" if chosen <= play.session.people.keys() else "fight"
        return play.log(kind, verb, who, about=[foe.id for foe in changing], shows=shows)


class LeaveFight(Command, frozen=True):
    """Foes are removed. Characters stay in the party, and people in the scene."""

    creatures: tuple[str, ...]

    def apply(self, play: Play) -> str:
        fight, who = running_fight(play.session), listed(map(play.session.creature, self.creatures))
        play.set_fight(
            foes=without(fight.foes, *self.creatures), combatants=without(fight.combatants, *self.creatures)
        )
        keep_images(play)
        offer_to_reveal(play, [one for one in self.creatures if not play.session.find(one)])
        offer_loot(play, (foe for foe in fight.foes if foe.id in self.creatures))
        return play.log("fight", who, ": out of the fight", about=self.creatures, shows=HIDDEN)
