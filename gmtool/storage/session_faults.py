"""What can be wrong with a session whose every value has the right type.

Logged rolls may name creatures that have since left, and a missing image gets a placeholder.
"""

from collections import Counter
from collections.abc import Iterable

from gmtool.errors import Refusal
from gmtool.model.check import Check
from gmtool.model.creature import Creature, Stash
from gmtool.model.fight import Encounter, Fight
from gmtool.model.ruleset import Ruleset
from gmtool.model.scene import Scene
from gmtool.model.session import Session
from gmtool.model.tracker import HEALTH
from gmtool.record import LARGEST_TALLY
from gmtool.rules.campaign.maps.cells import cells_of, unpacked
from gmtool.rules.campaign.maps.grid import grid_fault
from gmtool.rules.campaign.ruleset_faults import faults
from gmtool.rules.creatures.sheets import sheet_fault, status_faults
from gmtool.rules.creatures.standing import trackers_of
from gmtool.rules.engine.faults import Faults
from gmtool.rules.engine.records import Identified
from gmtool.rules.procedures.listing import command_of

# The year 3000: later times cannot be shown on every system.
_LATEST = 32_503_680_000


def id_faults(place: str, records: Iterable[Identified]) -> Faults:
    for record_id, uses in Counter(record.id for record in records).items():
        if not record_id:
            yield place, "an id is empty"
        elif uses > 1:
            yield place, f'the id "{record_id}" is used twice'


def creature_faults(ruleset: Ruleset, listed_in: str, creatures: Iterable[Creature], cap: int = 6) -> Faults:
    for creature in creatures:
        place = f'{listed_in} "{creature.name}"'
        if not creature.name.strip():
            yield listed_in, "a name is empty"
        if problem := sheet_fault(ruleset, creature):
            yield place, problem
        if HEALTH not in creature.maxima and not isinstance(creature, Stash):
            yield f"{place}, maxima", f'missing key "{HEALTH}"'
        for tracker in trackers_of(ruleset, creature):
            level, most = creature.level(tracker.key), creature.maxima.get(tracker.key) or tracker.most
            if level > (top := most or (cap if tracker.is_condition else LARGEST_TALLY)):
                yield f"{place}, levels, {tracker.key}", f"{level} is above its maximum ({top})"
        for name in ("statuses", "abilities", "talents"):
            yield from id_faults(f"{place}, {name}", getattr(creature, name))
        yield from id_faults(f"{place}, gear", creature.gear)
        for item in creature.gear:
            if item.bonus > item.max_bonus:
                yield f'{place}, gear "{item.name}"', f"bonus {item.bonus} is above max_bonus"


def encounter_faults(encounters: Iterable[Encounter], foes: Iterable[Creature]) -> Faults:
    known = {foe.id for foe in foes}
    for encounter in encounters:
        for squad in encounter.squads:
            if squad.foe not in known:
                yield f'encounters "{encounter.name}", squads', f'there is no foe with the id "{squad.foe}"'


def _fight(session: Session, place: str, fight: Fight) -> Faults:
    everyone: tuple[Creature, ...] = (*session.characters, *fight.foes)
    yield from id_faults(f"{place}, foes", everyone)
    yield from id_faults(f"{place}, combatants", fight.combatants)
    yield from creature_faults(
        session.ruleset, f"{place}, foes", fight.foes, session.house_rules.out_at_level
    )
    known, fighting = (
        {one.id for one in everyone} | session.people.keys(),
        {one.id for one in fight.combatants},
    )
    for stranger in sorted(fighting - known):
        yield f"{place}, combatants", f'there is no character or foe with the id "{stranger}"'
    for foe in fight.foes:
        if foe.id not in fighting:
            yield f"{place}, combatants", f'the foe "{foe.label}" (id "{foe.id}") is missing'


def _check(ruleset: Ruleset, place: str, check: Check) -> Faults:
    if not check.rolls:
        yield place, "it has no rolls"
    try:
        command_of(check)
    except Refusal:
        yield f"{place}, inputs", f'they do not fit the procedure "{check.procedure}"'
    for number, roll in enumerate(check.rolls, 1):
        within = f"{place}, rolls number {number}"
        if roll.side.skill and all(skill.name != roll.side.skill for skill in ruleset.skills):
            yield within, f'there is no skill called "{roll.side.skill}"'
        for other in roll.opponents:
            if other >= len(check.rolls):
                yield f"{within}, against", f"there is no roll {other}"
        for group in roll.pool if roll.got is None else ():
            if len(group.faces) != group.count or max(group.faces, default=0) > group.die.sides:
                yield within, f"the faces do not fit {group.notation}"


def map_faults(scenes: Iterable[Scene]) -> Faults:
    for scene in scenes:
        if map := scene.map:
            place, names = f'scenes "{scene.name}", map', [zone.name.strip().casefold() for zone in map.zones]
            if not all(names) or len(set(names)) < len(names):
                yield f"{place}, zones", "a name is empty, or used twice"
            if fault := grid_fault(map, map.grid):
                yield f"{place}, grid", fault
            yield from id_faults(f"{place}, pins", map.pins)
            try:
                unpacked(map.fog, cells_of(map.width, map.height).total)
            except ValueError as error:
                yield f"{place}, fog", str(error)


def session_faults(session: Session) -> Faults:
    ruleset = session.ruleset
    yield from ((f"ruleset, {place}", cause) for place, cause in faults(ruleset))
    for name in (
        "characters",
        "library",
        "encounters",
        "paused_fights",
        "countdowns",
        "handouts",
        "scenes",
        "pages",
    ):
        yield from id_faults(name, getattr(session, name))
    yield from creature_faults(ruleset, "characters", session.characters, session.house_rules.out_at_level)
    yield from creature_faults(ruleset, "library", session.library)
    yield from creature_faults(ruleset, "people", session.people.values(), session.house_rules.out_at_level)
    for key, person in session.people.items():
        if key != person.id or not key:
            yield f'people "{person.name}"', f'the id "{person.id}" is not the key that it stands under'
    yield from encounter_faults(session.encounters, (*session.library, *session.people.values()))
    yield from map_faults(session.scenes)
    if session.fight:
        yield from _fight(session, "fight", session.fight)
    for fight in session.paused_fights:
        yield from _fight(session, f'paused_fights "{fight.name}"', fight)
    for name in ("public_check", "secret_check"):
        if check := getattr(session, name):
            yield from _check(ruleset, name, check)
    for number, check in enumerate(session.earlier_checks, 1):
        yield from _check(ruleset, f"earlier_checks number {number}", check)
    yield from creature_faults(ruleset, "stash", [session.stash])
    for status in session.statuses:
        for problem in status_faults(ruleset, status):
            yield f'statuses "{status.name}"', f"{ruleset.name} has no {problem}"
    for countdown in session.countdowns:
        if countdown.filled > countdown.size:
            yield f'countdowns "{countdown.name}"', f"filled is above its size ({countdown.size})"
    shown = session.scene.shown_handout
    if shown and all(handout.id != shown for handout in session.handouts):
        yield "scene, shown_handout", f'there is no handout with the id "{shown}"'
    # A stored page was checked before it was stored.
    times = (entry.at for page in session.log.pages if isinstance(page, tuple) for entry in page)
    if (latest := max(times, default=0)) > _LATEST:
        yield "log", f"{latest} is not a time in seconds since 1970"
