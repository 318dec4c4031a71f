"""What differs between two states of a sheet, in words for the log."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from gmtool.model.ability import Ability
from gmtool.model.check import Side
from gmtool.model.creature import Creature, Item
from gmtool.model.ruleset import Ruleset
from gmtool.model.status import Status
from gmtool.rules.creatures.describing import costs_text, effect_text, item_details, status_details
from gmtool.rules.creatures.standing import trackers_of
from gmtool.rules.creatures.trackers import level_text
from gmtool.rules.engine.play import Play
from gmtool.rules.engine.wording import quantity_text, skill_label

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


def _item_facts(item: Item) -> dict[str, object]:
    bonus = f"{item.bonus} of {item.max_bonus}" if item.bonus < item.max_bonus else item.bonus
    return {"quantity": item.quantity, "bonus": bonus, "details": ", ".join(item_details(item))}


def _facts_of(ruleset: Ruleset, record: Ability | Item | Status) -> dict[str, object]:
    if isinstance(record, Item):
        return _item_facts(record)
    if isinstance(record, Status):
        return {"effect": status_details(ruleset, record)}
    return {
        "roll": skill_label(Side("", record.skill, record.focus, record.attribute)),
        "modifier": record.modifier,
        ruleset.need_name: record.need,
        "targets": record.targets,
        "cost": costs_text(ruleset, record),
        "uses per rest": record.uses_per_rest,
        "used": record.used,
        "result": effect_text(record.effect),
        "status": status_details(ruleset, status) if (status := record.effect.status) else "",
    }


def _differences(ruleset: Ruleset, old: Ability | Item | Status, new: Ability | Item | Status) -> str:
    was, now = ({"name": one.name, **_facts_of(ruleset, one)} for one in (old, new))
    text = ["text"] * (getattr(old, "text", "") != getattr(new, "text", ""))
    return "; ".join([*_values(was, now), *text]) or "details"


def record_changes(
    ruleset: Ruleset, before: Sequence[Ability | Item | Status], after: Sequence[Ability | Item | Status]
) -> Iterator[str]:
    old, new = ({record.id or record.name: record for record in records} for records in (before, after))
    for key, record in (old | new).items():
        if key not in old or key not in new:
            what = quantity_text(record.name, record.quantity if isinstance(record, Item) else 1)
            yield f"{'gains' if key in new else 'loses'} {what}"
        elif record != old[key]:
            yield f"{record.name} ({_differences(ruleset, old[key], record)})"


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
        *(
            f"the {'secret ' * one.secret}counter {one.name}{' that refills' * one.refills}"
            for one in creature.counters
        ),
    ]
    for name, training in creature.skills.items():
        things += training.specializations
        things += [f"{ruleset.expertise.name} in {name}"] if training.expert and ruleset.expertise else []
        things += [f"{name} as an archetype skill"] * training.archetype
        things += [f"granted expertise in {name}"] * training.granted_expert
        numbers[f"granted ranks in {name}"] = training.granted_ranks
        things += [f"{training.attribute} for {name}"] * bool(training.attribute)
    return numbers, things


def sheet_changes(ruleset: Ruleset, before: Creature, after: Creature) -> list[str]:
    (old_numbers, old_things), (numbers, things) = _facts(ruleset, before), _facts(ruleset, after)
    changes = [*_values(old_numbers, numbers), *_members(old_things, things)]
    changes += [
        *record_changes(ruleset, before.gear, after.gear),
        *record_changes(ruleset, before.abilities, after.abilities),
        *record_changes(ruleset, before.talents, after.talents),
    ]
    for field in (*_SWITCHES, *_BY_NAME):
        if (value := getattr(after, field, None)) != getattr(before, field, None):
            changes.append("not " * (value is False) + field.replace("_", " "))
    return changes or ["details"] * (before != after)


def log_changes(play: Play, before: Creature, after: Creature) -> None:
    """For the GM alone."""
    if changes := sheet_changes(play.ruleset, before, after):
        play.log("party", after, f": {', '.join(changes)}", secret=True)
