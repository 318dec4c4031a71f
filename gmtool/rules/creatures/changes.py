"""What differs between two states of a sheet, in words for the log."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import asdict

from gmtool.model.ability import Ability
from gmtool.model.creature import Creature, Item
from gmtool.model.ruleset import Ruleset
from gmtool.model.status import Status
from gmtool.rules.creatures.standing import trackers_of
from gmtool.rules.creatures.trackers import level_text
from gmtool.rules.engine.play import Play

# Fields that are told only as having changed, and those whose values say it best.
_BY_NAME = ("notes", "portrait", "color", "statuses")
_BY_VALUE = ("name", "alias", "age", "archetype", "damage", "actions", "attack", "defense", "other")
_SWITCHES = ("advanced", "retired", "away", "dead", "ally", "boss", "rolls_dice")


def _values(before: Mapping[str, object], after: Mapping[str, object], nothing: object = 0) -> Iterator[str]:
    for name in {**before, **after}:
        if (old := before.get(name, nothing)) != (new := after.get(name, nothing)):
            yield f"{name} {'none' if old in ('', None) else old} → {'none' if new in ('', None) else new}"


def _members(before: Iterable[str], after: Iterable[str]) -> Iterator[str]:
    old, new = list(before), list(after)
    yield from (f"gains {name}" for name in new if name not in old)
    yield from (f"loses {name}" for name in old if name not in new)


def _differences(old: Ability | Item | Status, new: Ability | Item | Status) -> str:
    was, now = asdict(old), asdict(new)
    fields = [field for field in now if now[field] != was[field]]
    plain = [field for field in fields if type(now[field]) in (int, str) and field != "text"]
    told = _values({field: was[field] for field in plain}, {field: now[field] for field in plain})
    return ", ".join([*told, *(field.replace("_", " ") for field in fields if field not in plain)])


def _records(
    before: Sequence[Ability | Item | Status], after: Sequence[Ability | Item | Status]
) -> Iterator[str]:
    old, new = ({record.id: record for record in records} for records in (before, after))
    for key, record in (old | new).items():
        if key not in old or key not in new:
            yield f"{'gains' if key in new else 'loses'} {record.name}"
        elif record != old[key]:
            yield f"{record.name} ({_differences(old[key], record)})"


def _facts(ruleset: Ruleset, creature: Creature) -> tuple[dict[str, object], list[str]]:
    """Its numbers by their names, and the things that it either has or lacks."""
    numbers: dict[str, object] = {
        **creature.attributes,
        **{name: one.rank for name, one in creature.skills.items()},
    }
    for tracker in trackers_of(ruleset, creature):
        numbers[tracker.name] = (
            level_text(creature, tracker.key)
            if tracker.key in creature.maxima
            else creature.level(tracker.key)
        )
    numbers |= {field: getattr(creature, field) for field in _BY_VALUE if hasattr(creature, field)}
    things = [
        *creature.traits,
        *getattr(creature, "languages", ()),
        *(f"the counter {one.name}" for one in creature.counters),
    ]
    for name, training in creature.skills.items():
        things += training.specializations
        things += [f"{ruleset.expertise.name} in {name}"] if training.expert and ruleset.expertise else []
    return numbers, things


def sheet_changes(ruleset: Ruleset, before: Creature, after: Creature) -> list[str]:
    (old_numbers, old_things), (numbers, things) = _facts(ruleset, before), _facts(ruleset, after)
    changes = [*_values(old_numbers, numbers), *_members(old_things, things)]
    changes += [
        *_records(before.gear, after.gear),
        *_records(before.abilities, after.abilities),
        *_records(before.talents, after.talents),
    ]
    for field in (*_SWITCHES, *_BY_NAME):
        if (value := getattr(after, field, None)) != getattr(before, field, None):
            changes.append("not " * (value is False) + field.replace("_", " "))
    return changes or ["details"] * (before != after)


def log_changes(play: Play, before: Creature, after: Creature) -> None:
    """For the GM alone."""
    if changes := sheet_changes(play.ruleset, before, after):
        play.log("party", after, f": {', '.join(changes)}", secret=True)
