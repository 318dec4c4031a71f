"""What a forecast is about: the part of a session that a fight depends on, and the GM's choices."""

from collections import Counter
from typing import Literal, TypeVar

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import Creature, Foe
from gmtool.model.fight import MOST_FOES, Encounter
from gmtool.model.scene import LiveScene
from gmtool.model.session import Session
from gmtool.record import Record
from gmtool.rules.checks.hits import waiting_hits
from gmtool.rules.combat.arrivals import add_foes
from gmtool.rules.combat.fights import open_fight
from gmtool.rules.combat.foes import LeaveFight, RevealFoes
from gmtool.rules.combat.forecast.rehearsal import Rehearsal
from gmtool.rules.creatures.beliefs import RevealTrackers
from gmtool.rules.creatures.library import fresh_copy
from gmtool.rules.creatures.standing import lineup
from gmtool.rules.engine.play import running_fight

Sheet = TypeVar("Sheet", bound=Creature)


class Tactics(Record, frozen=True):
    reckless: bool = False
    first: Literal["party", "foes"] = "party"


class Matchup(Record, frozen=True):
    """With no encounter, the session's running fight. Equal matchups have equal forecasts."""

    session: Session
    encounter: Encounter | None = None
    tactics: Tactics = Tactics()
    # To the running fight: the name of a foe, and +1 or -1.
    change: tuple[str, int] = ("", 0)


def _plain(creature: Sheet) -> Sheet:
    """All that counts of a foe's notes is that there are some, which are then said to be left out."""
    return replace(creature, notes="…" * bool(creature.notes and isinstance(creature, Foe)), portrait="")


def matchup_of(session: Session, encounter: Encounter | None, tactics: Tactics) -> Matchup:
    """It leaves out all that cannot change the fight, so it is small, and most edits leave it equal."""
    fight = None if encounter else running_fight(session)
    used = [squad.foe for squad in encounter.squads] if encounter else []
    used += [combatant.id for combatant in fight.combatants] if fight else []
    bare = Session(
        "",
        "",
        replace(session.ruleset, topics=()),
        session.house_rules,
        characters=tuple(map(_plain, session.present)),
        stash=session.stash,
        library=tuple(_plain(foe) for foe in session.library if foe.id in used),
        healings=session.healings,
        people={one: _plain(session.people[one]) for one in used if one in session.people},
    )
    if fight:
        waiting = {hit.check for hit in waiting_hits(session)}
        bare = replace(
            bare,
            fight=replace(fight, name="", notes="…" * bool(fight.notes), foes=tuple(map(_plain, fight.foes))),
            scene=LiveScene(people=tuple(bare.people)),
            earlier_checks=tuple(check for check in reversed(session.checks) if check.id in waiting),
        )
    encounter = encounter and replace(encounter, id="", name="", notes="…" * bool(encounter.notes))
    return Matchup(bare, encounter, tactics)


def is_person(session: Session, name: str) -> bool:
    """There can be one fewer of them, but not one more."""
    return any(one.name == name for one in session.people.values())


def _squads_of(session: Session, encounter: Encounter, name: str) -> list[int]:
    known = (*session.library, *session.people.values())
    namesakes = {foe.id for foe in known if foe.name == name and foe.is_enemy}
    return [at for at, squad in enumerate(encounter.squads) if squad.foe in namesakes]


def number_of(session: Session, encounter: Encounter, name: str) -> int:
    return sum(encounter.squads[at].count for at in _squads_of(session, encounter, name))


def changed_encounter(session: Session, encounter: Encounter, name: str, change: int) -> Encounter:
    """More of the foe of that name join its last squad, and fewer leave from there."""
    squads = list(encounter.squads)
    for at in reversed(_squads_of(session, encounter, name)):
        count = max(0, min(MOST_FOES, squads[at].count + change))
        change -= count - squads[at].count
        squads[at] = replace(squads[at], count=count)
    return replace(encounter, squads=tuple(squad for squad in squads if squad.count))


def varied(matchup: Matchup, name: str) -> dict[int, Matchup]:
    """With one more and one fewer of that foe, by the change, where that still makes a fight."""
    session, encounter = staged(matchup), matchup.encounter
    has_room = len(session.foes) < MOST_FOES and not is_person(session, name)
    changes = [1] * has_room + [-1] * (len(_enemies(session)) > 1)
    return {
        change: replace(matchup, encounter=changed_encounter(matchup.session, encounter, name, change))
        if encounter
        else replace(matchup, change=(name, change))
        for change in changes
    }


def _enemies(session: Session) -> list[Foe]:
    return [
        one for one, _, state in lineup(session) if isinstance(one, Foe) and one.is_enemy and state != "out"
    ]


def enemy_counts(session: Session) -> Counter[str]:
    """Of those who can still fight, by name."""
    return Counter(foe.name for foe in _enemies(session))


def _change_fight(play: Rehearsal, name: str, change: int) -> None:
    foe = max((foe for foe in _enemies(play.session) if foe.name == name), key=lambda foe: foe.health)
    if change < 0:
        LeaveFight((foe.id,)).apply(play)
    else:
        place = play.place(foe.id)
        add_foes(play, fresh_copy(foe), 1, place.zone, place.reserve)


def staged(matchup: Matchup) -> Session:
    """The fight as it starts, with nothing hidden."""
    play, (name, change) = Rehearsal(matchup.session, "staged"), matchup.change
    if encounter := matchup.encounter:
        open_fight(play, encounter)
    elif change:
        _change_fight(play, name, change)
    RevealFoes(tuple(foe.id for foe in play.session.foes)).apply(play)
    RevealTrackers(tuple(one.id for one in play.session.creatures)).apply(play)
    fight = running_fight(play.session)
    play.set(characters=tuple(one for one in play.session.characters if fight.combatant(one.id)))
    if not play.session.characters:
        raise Refusal("A forecast needs a party, and no character is here to fight.")
    if not _enemies(play.session):
        raise Refusal("A forecast needs foes, and none is here to fight.")
    return play.session
