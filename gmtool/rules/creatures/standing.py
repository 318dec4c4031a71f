"""Who is up, who is out, and who is yet to act."""

from typing import Literal

from gmtool.errors import Refusal
from gmtool.model.creature import Character, Creature, Stash
from gmtool.model.fight import Combatant
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.tracker import Tracker
from gmtool.record import LARGEST, LARGEST_TALLY
from gmtool.rules.creatures.beliefs import as_believed

Standing = Literal["ready", "acted", "reserve", "out"]
Lineup = list[tuple[Creature, Combatant, Standing]]

_WHOSE: dict[type, tuple[str, ...]] = {Stash: ("party",), Character: ("everyone", "characters")}


def trackers_of(ruleset: Ruleset, creature: Creature) -> list[Tracker]:
    """The game's that it has, then its own. A ship's hull stands in for health."""
    theirs = _WHOSE.get(type(creature), ("everyone",))
    had = [
        one
        for one in ruleset.trackers
        if one.whose in theirs and (not one.score_of or one.key in creature.maxima)
    ]
    return list({one.key: one for one in (*had, *creature.trackers)}.values()) if creature.trackers else had


def score_of(ruleset: Ruleset, creature: Creature, attribute: str) -> int:
    """The attribute as it stands, in a game that wears it down."""
    for tracker in ruleset.trackers:
        if tracker.score_of and tracker.score_of == attribute and tracker.key in creature.maxima:
            return creature.level(tracker.key)
    return creature.attributes.get(attribute, 0)


def bearer_of(session: Session, creature: Creature, key: str) -> Creature | None:
    """Whose tracker it is when the rules move it for this creature: its own, the party's, or nobody's."""
    owners = (creature, *[session.stash] * (not creature.is_enemy))
    return next((one for one in owners if find_tracker(session.ruleset, one, key)), None)


def find_tracker(ruleset: Ruleset, creature: Creature, key: str) -> Tracker | None:
    return next((tracker for tracker in trackers_of(ruleset, creature) if tracker.key == key), None)


def tracker_of(ruleset: Ruleset, creature: Creature, key: str) -> Tracker:
    if tracker := find_tracker(ruleset, creature, key):
        return tracker
    name = next((tracker.name for tracker in ruleset.trackers if tracker.key == key), key)
    raise Refusal(f"{creature.label} has no {name}.")


def highest(session: Session, creature: Creature, tracker: Tracker) -> int:
    usual = (
        session.house_rules.out_at_level
        if tracker.is_condition
        else LARGEST_TALLY
        if tracker.drains
        else LARGEST
    )
    return creature.maxima.get(tracker.key) or tracker.most or usual


def room_for_harm(session: Session, creature: Creature, tracker: Tracker) -> int:
    """How far the tracker is from its worst."""
    level = creature.level(tracker.key)
    return level if tracker.drains else highest(session, creature, tracker) - level


def out_word(session: Session, creature: Creature) -> str:
    """Why the creature cannot act, or nothing."""
    if creature.dead:
        return "dead"
    # With no levels, everything is as it started.
    for tracker in trackers_of(session.ruleset, creature) if creature.levels else ():
        if tracker.out and room_for_harm(session, creature, tracker) <= 0:
            return tracker.out
    return ""


def actions_per_round(session: Session, creature: Creature) -> int:
    return creature.actions or session.ruleset.actions


def standing(session: Session, creature: Creature, combatant: Combatant) -> Standing:
    if out_word(session, creature):
        return "out"
    if combatant.reserve:
        return "reserve"
    return "ready" if combatant.actions_left else "acted"


def fighters(session: Session) -> list[tuple[Creature, Combatant]]:
    """Everyone in the running fight, hidden or not."""
    creatures = {creature.id: creature for creature in session.creatures}
    combatants = session.fight.combatants if session.fight else ()
    return [(creatures[one.id], one) for one in combatants if one.id in creatures]


def lineup(session: Session, public: bool = False) -> Lineup:
    """The fighters, and how they stand. `public` goes by what the players believe."""
    known = ((as_believed(one) if public else one, combatant) for one, combatant in fighters(session))
    return [(one, combatant, standing(session, one, combatant)) for one, combatant in known]


def waited_longest(ready: list[tuple[Creature, Combatant]]) -> Creature | None:
    """Of those who are yet to act and whom the players know, who acted least recently. None in a tie."""
    waiting = (one for one in sorted(ready, key=lambda one: one[1].acted_at) if one[0].public_label)
    first, second = next(waiting, None), next(waiting, None)
    return first[0] if first and second and first[1].acted_at < second[1].acted_at else None


def is_away(creature: Creature) -> bool:
    return isinstance(creature, Character) and creature.away
