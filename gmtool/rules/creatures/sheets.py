"""Bringing an edited or imported sheet within the ranges that play relies on."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.ability import Ability, Effect
from gmtool.model.creature import Character, Creature, Foe, Item, Stash, Training
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.status import DEFENSE, EXPOSURE, Status
from gmtool.model.tracker import HEALTH
from gmtool.record import LARGEST
from gmtool.rules.creatures.beliefs import BONUS_OF, COUNT_OF, NO_TRACKERS, true_level
from gmtool.rules.creatures.counters import check_counter_name, without_counter
from gmtool.rules.creatures.standing import highest, trackers_of
from gmtool.rules.creatures.trackers import with_level
from gmtool.rules.engine.play import Play, named
from gmtool.rules.engine.records import Named
from gmtool.rules.engine.wording import folded

Sheet = TypeVar("Sheet", bound=Creature)
OnSheet = TypeVar("OnSheet", bound=Item | Ability | Status)

NEW_CHARACTER_HEALTH = 10
NEW_CHARACTER_ATTRIBUTE = 2


def usual_score(ruleset: Ruleset) -> int:
    lowest, highest_score = ruleset.attribute_range
    return max(lowest, min(highest_score, NEW_CHARACTER_ATTRIBUTE))


def blank_character(ruleset: Ruleset, name: str = "") -> Character:
    attributes = {attribute.name: usual_score(ruleset) for attribute in ruleset.attributes}
    return Character(
        "", name, {HEALTH: ruleset.tracker(HEALTH).most or NEW_CHARACTER_HEALTH}, attributes=attributes
    )


def bearing_statuses(session: Session) -> Stash:
    """The party, with the statuses that the campaign knows, to be edited and copied like any list."""
    return replace(session.stash, statuses=session.statuses)


def everyone_of(session: Session) -> tuple[Creature, ...]:
    """All who have something to copy."""
    foes = (*session.people.values(), *session.library, *(session.fight.foes if session.fight else ()))
    return (*session.characters, bearing_statuses(session), *foes)


def _unknown(what: str, names: Iterable[str], known: Iterable[Named]) -> Iterator[str]:
    known_names = {one.name for one in known}
    return (f"{what} called {name}" for name in names if name not in known_names)


def status_faults(ruleset: Ruleset, status: Status) -> Iterator[str]:
    if status.tick and all(
        tracker.key != status.tick.tracker or tracker.whose != "everyone" for tracker in ruleset.trackers
    ):
        yield f"tracker for everyone called {status.tick.tracker}"
    if status.expert and ruleset.expertise is None:
        yield "expertise"
    rolls = roll_names(ruleset) if status.on else []
    yield from (f"skill or attribute called {name}" for name in status.on if name not in rolls)


def roll_names(ruleset: Ruleset) -> list[str]:
    """All that a modifier can be `on`."""
    foci = (focus.name for skill in ruleset.skills for focus in skill.specializations)
    uses = (use.name for skill in ruleset.skills for use in skill.uses)
    return [
        *(one.name for one in ruleset.attributes),
        *(one.name for one in ruleset.skills),
        *foci,
        *uses,
        DEFENSE,
    ]


def ability_faults(ruleset: Ruleset, ability: Ability) -> Iterator[str]:
    yield from _unknown("skill", filter(None, [ability.skill]), ruleset.skills)
    yield from _unknown("attribute", filter(None, [ability.attribute]), ruleset.attributes)
    skill = next((skill for skill in ruleset.skills if skill.name == ability.skill), None)
    if ability.focus and not (skill and skill.use(ability.focus)):
        yield from _unknown("specialization", [ability.focus], skill.specializations if skill else ())
    yield from effect_faults(ruleset, ability.effect)


def effect_faults(ruleset: Ruleset, effect: Effect) -> Iterator[str]:
    if poison := effect.poison:
        yield from _unknown("poison", [poison.poison], ruleset.poisons)
    if status := effect.status:
        yield from status_faults(ruleset, status)


def _unknown_things(ruleset: Ruleset, creature: Creature) -> Iterator[str]:
    yield from _unknown("attribute", creature.attributes, ruleset.attributes)
    yield from _unknown("skill", creature.skills, ruleset.skills)
    believed = (key for key in creature.believed if not key.startswith(NO_TRACKERS))
    keys = {tracker.key for tracker in trackers_of(ruleset, creature)}
    keys |= {tracker.key for tracker in ruleset.trackers if tracker.score_of}
    for key in (*creature.levels, *creature.maxima, *believed):
        if key not in keys:
            yield f"tracker called {key}"
    for skill in ruleset.skills:
        if training := creature.skills.get(skill.name):
            yield from _unknown(
                f"{skill.name} specialization", training.specializations, skill.specializations
            )
    coatings = (item.coating.poison for item in creature.gear if item.coating)
    exposures = (status.subject for status in creature.statuses_of(EXPOSURE))
    yield from _unknown("poison", (*coatings, *exposures), ruleset.poisons)
    if ruleset.gear is None and any(
        item.special or (item.max_bonus and not item.is_armor) for item in creature.gear
    ):
        yield "gear dice"
    for item in creature.gear:
        if item.rare_die and item.rare_die not in ruleset.rare_dice:
            yield f"d{item.rare_die} for rare items"
        if item.special and ruleset.gear and not ruleset.special_die:
            yield "special gear"
    for status in (*creature.talents, *creature.statuses):
        yield from status_faults(ruleset, status)
    for ability in creature.abilities:
        yield from ability_faults(ruleset, ability)
    if ruleset.expertise is None and any(training.expert for training in creature.skills.values()):
        yield "expertise"


def sheet_fault(ruleset: Ruleset, creature: Creature) -> str:
    """The first thing on the sheet that the game does not have, or nothing."""
    return next((f"{ruleset.name} has no {thing}" for thing in _unknown_things(ruleset, creature)), "")


def _with_scores(ruleset: Ruleset, creature: Sheet) -> Sheet:
    """An attribute that can be worn down has its score as its maximum."""
    for tracker in ruleset.trackers:
        if not tracker.score_of or isinstance(creature, Stash):
            continue
        rolls = not isinstance(creature, Foe) or creature.rolls_dice
        if score := rolls and creature.attributes.get(tracker.score_of, 0):
            creature = replace(creature, maxima={**creature.maxima, tracker.key: score})
        elif tracker.key != HEALTH:
            creature = without_counter(creature, tracker.key)
    return creature


def within_range(session: Session, creature: Sheet) -> Sheet:
    """With every tracker begun, and none, real or believed, higher than it can go."""
    creature = _with_scores(session.ruleset, creature)
    limits = {BONUS_OF + item.id: item.max_bonus for item in creature.gear}
    limits |= {COUNT_OF + item.id: LARGEST for item in creature.gear}
    for tracker in trackers_of(session.ruleset, creature):
        if tracker.drains and tracker.most:
            creature = replace(
                creature, maxima={**creature.maxima, tracker.key: highest(session, creature, tracker)}
            )
        limits[tracker.key] = most = highest(session, creature, tracker)
        level = creature.levels.get(tracker.key, most if tracker.key in creature.maxima else tracker.start)
        creature = with_level(creature, tracker, min(level, most))
    believed = {
        key: replace(one, level=min(one.level, limits.get(key, 0))) for key, one in creature.believed.items()
    }
    return replace(
        creature,
        believed={key: one for key, one in believed.items() if one.level != true_level(creature, key)},
    )


def _with_ids(play: Play, records: tuple[OnSheet, ...], what: str) -> tuple[OnSheet, ...]:
    """Each with a name, and an id of its own."""
    kept: dict[str, OnSheet] = {}
    for record in records:
        record_id = record.id if record.id and record.id not in kept else play.new_id()
        kept[record_id] = replace(record, id=record_id, name=named(record.name, what))
    return tuple(kept.values())


def tidied(play: Play, creature: Sheet) -> Sheet:
    name = named(creature.name, "character" if isinstance(creature, Character) else "foe")
    if problem := sheet_fault(play.ruleset, creature):
        raise Refusal(f"{name}: {problem}.")
    for tracker in creature.counters:
        check_counter_name(play.session, creature, tracker.name)
    for what, records in (
        ("counters", creature.trackers),
        ("abilities", creature.abilities),
        ("talents", creature.talents),
    ):
        for twice, uses in Counter(folded(record.name) for record in records).items():
            if uses > 1:
                raise Refusal(f"{name} has two {what} called {twice}.")
    gear = (replace(item, max_bonus=max(item.bonus, item.max_bonus)) for item in creature.gear)
    return replace(
        within_range(play.session, replace(creature, gear=_with_ids(play, tuple(gear), "item"))),
        id=creature.id or play.new_id(),
        name=name,
        skills={skill: training for skill, training in creature.skills.items() if training != Training()},
        abilities=_with_ids(play, creature.abilities, "ability"),
        talents=_with_ids(play, creature.talents, "talent"),
    )
