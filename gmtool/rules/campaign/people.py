"""People who last: they come and go, join fights, and keep their wounds and things. A ship is one too."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import Foe
from gmtool.model.log import HIDDEN
from gmtool.model.session import Session
from gmtool.model.tracker import HEALTH, Tracker
from gmtool.rules.campaign.scenes import attach, detach
from gmtool.rules.creatures.beliefs import offer_to_reveal
from gmtool.rules.creatures.changes import log_changes
from gmtool.rules.creatures.sheets import tidied
from gmtool.rules.engine.links import link_key
from gmtool.rules.engine.pictures import keep_images
from gmtool.rules.engine.play import Command, Play
from gmtool.rules.engine.records import by_id, with_record, without
from gmtool.rules.engine.wording import listed

PERSON_HEALTH, SHIP_HULL = 5, 20
# It stands in for the game's health, so hits come off it, and no rest mends it.
HULL = Tracker("Hull", HEALTH, drains=True, out="wrecked")


def blank_person(name: str = "") -> Foe:
    return Foe("", name, {HEALTH: PERSON_HEALTH})


def blank_ship(name: str = "", hull: int = SHIP_HULL) -> Foe:
    """As an ally, it comes along from scene to scene."""
    return Foe("", name, {HEALTH: hull}, trackers=(HULL,), ally=True)


def is_ship(person: Foe) -> bool:
    return HULL in person.trackers


def person_by_id(session: Session, person_id: str) -> Foe:
    if person_id not in session.people:
        raise Refusal("That person is no longer there.")
    return session.people[person_id]


def is_met(person: Foe) -> bool:
    """Whether the players have ever seen them."""
    return bool(person.announced_as)


def bring_in(play: Play, people: Iterable[str]) -> None:
    """They arrive hidden. Whoever is here already stays as they are."""
    for person in (person_by_id(play.session, one) for one in people):
        if person.id not in play.session.scene.people:
            play.put(replace(person, hidden=True, public_number=0, believed={}, believed_statuses=()))
            play.set_scene(people=(*play.session.scene.people, person.id))


def send_away(play: Play, people: list[str]) -> None:
    """They leave the running fight too. A paused one gets them back when it resumes."""
    play.set_scene(people=tuple(one for one in play.session.scene.people if one not in people))
    if fight := play.session.fight:
        play.set_fight(combatants=without(fight.combatants, *people))
    offer_to_reveal(play, people)


def _keep(play: Play, person: Foe) -> None:
    people = play.session.people
    if any(one.id != person.id and link_key(one.name) == link_key(person.name) for one in people.values()):
        raise Refusal(f"There is already a person called {person.name}.")
    play.set(people={**people, person.id: person})


class SavePerson(Command, frozen=True):
    """One with no id, or an unknown one, is added. That does not bring them into play."""

    person: Foe
    images: dict[str, bytes] = {}
    # A prepared scene to put them in.
    scene: str = ""

    def apply(self, play: Play) -> str:
        person, before = tidied(play, self.person), play.session.people.get(self.person.id)
        if before:
            _keep(
                play,
                replace(person, hidden=before.hidden, fogged=before.fogged, announced_as=before.announced_as),
            )
            log_changes(play, before, play.creature(before.id))
        else:
            _keep(play, replace(person.unnumbered(), hidden=True))
        attach(play, self.scene, "people", person.id)
        keep_images(play, self.images)
        return f"{'Edit' if before else 'Prepare'} {person.name}"


class MakePerson(Command, frozen=True):
    """A foe of the fight lasts from now on, as it is. The players go on calling it what they did."""

    foe: str
    name: str = ""

    def apply(self, play: Play) -> str:
        foe, fight = play.session.foe(self.foe), play.session.fight
        if fight is None or foe not in fight.foes:
            raise Refusal(f"{foe.label} is a person already.")
        name = self.name or foe.label
        alias = foe.public_name * (foe.public_name != name)
        _keep(play, tidied(play, replace(foe, name=name, number=0, alias=alias)))
        play.set_fight(foes=without(fight.foes, foe.id))
        play.set_scene(people=(*play.session.scene.people, foe.id))
        return f"Keep {name} as a person"


class EnterScene(Command, frozen=True):
    people: tuple[str, ...]
    # With no ids, the name of someone new.
    new: str = ""

    def apply(self, play: Play) -> str:
        people = self.people or (play.new_id(),)
        if not self.people:
            SavePerson(replace(blank_person(self.new), id=people[0])).apply(play)
        bring_in(play, people)
        who = listed(person_by_id(play.session, one) for one in people).text
        return play.log("scene", f"{who}: into the scene, hidden", secret=True, about=people)


class ExitScene(Command, frozen=True):
    people: tuple[str, ...]

    def apply(self, play: Play) -> str:
        who = listed(play.session.foe(person_by_id(play.session, one).id) for one in self.people)
        send_away(play, list(self.people))
        return play.log("scene", who, ": out of the scene", about=self.people, shows=HIDDEN)


class RemovePerson(Command, frozen=True):
    """For good, and from every scene, encounter and fight."""

    person: str

    def apply(self, play: Play) -> str:
        gone = person_by_id(play.session, self.person)
        send_away(play, [gone.id])
        detach(play, gone.id)
        session = play.session
        play.set(
            people={key: one for key, one in session.people.items() if key != gone.id},
            paused_fights=tuple(
                replace(fight, combatants=without(fight.combatants, gone.id))
                for fight in session.paused_fights
            ),
            encounters=tuple(
                replace(one, squads=tuple(squad for squad in one.squads if squad.foe != gone.id))
                for one in session.encounters
            ),
        )
        keep_images(play)
        return f"Remove {gone.name}"


class SetStation(Command, frozen=True):
    """Who rolls one of a ship's abilities. With no crew, the ship rolls it."""

    ship: str
    ability: str
    crew: str = ""

    def apply(self, play: Play) -> str:
        ship = play.creature(self.ship)
        ability = by_id(ship.abilities, self.ability, "ability")
        who = play.session.creature(self.crew).label if self.crew else "nobody"
        play.put(replace(ship, abilities=with_record(ship.abilities, replace(ability, crew=self.crew))))
        return f"{ship.label}: {who} is at {ability.name}"
