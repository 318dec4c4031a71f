"""Where one thing names another, in a ruleset and in a campaign, so that a new name carries through."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from gmtool.dice.die import DieKind
from gmtool.dice.pool import Group
from gmtool.model import procedure_tables as tables
from gmtool.model import ruleset as game
from gmtool.model.ability import Ability, Dose, Expense
from gmtool.model.check import Harm, LooseDice, Roll, Side, TableResult
from gmtool.model.creature import Character, Creature, Item, Training
from gmtool.model.fight import Combatant
from gmtool.model.log import Log
from gmtool.model.revision import Rename
from gmtool.model.ruleset import Ruleset
from gmtool.model.status import Status, Tick
from gmtool.model.tracker import Tracker
from gmtool.rules.game.places import KeyPath
from gmtool.rules.procedures.disguise import RollDisguise
from gmtool.rules.procedures.poison import RollPoison

T = TypeVar("T")

# The things that can be renamed, and the keys that lead to their list.
LISTS = {
    "attribute": ("attributes",),
    "skill": ("skills",),
    "specialization": ("skills", "specializations"),
    "use": ("skills", "uses"),
    "tracker": ("trackers",),
    "status": ("statuses",),
    "ability": ("abilities",),
    "table": ("tables",),
    "benefit": ("benefits",),
    "poison": ("poison", "poisons"),
    "material": ("mending", "materials"),
    "disguise": ("disguise", "tiers"),
    "age": ("building", "ages"),
}
_FOCUS = "specialization use"
_ROLLED = {"skill": "skill", "focus": _FOCUS, "attribute": "attribute"}
_BANES = {"bane_costs": "tracker", "bane_gives": "tracker", "bane_table": "table"}
# By record and field: the kinds of thing that its text, its texts or its keys name.
_REFERENCES: dict[type, dict[str, str]] = {
    Ruleset: {"defense_skill": "skill"},
    game.Attribute: {"condition": "tracker"},
    game.Skill: {"attributes": "attribute"},
    game.Use: {"crew_skills": "skill", "rolled_with": "skill"},
    game.StandIn: {"skill": "skill"},
    game.Pushing: {"tracker": "tracker"},
    game.GameTable: {"adds": "tracker"},
    game.RestRules: {"refills": "tracker"},
    tables.SkillTable: {"skill": "skill"},
    tables.Poison: {"condition": "tracker"},
    tables.Poisoning: {"resisted_with": "skill"},
    tables.Material: {"specialization": _FOCUS},
    tables.Mending: {"skill": "skill"},
    tables.Cure: {"treats": "tracker", "specialization": _FOCUS},
    tables.Healing: {"skill": "skill"},
    tables.Disguising: {"skill": "skill", "seen_with": "skill", "specialization": _FOCUS},
    tables.Stealth: {"skill": "skill", "seen_with": "skill"},
    tables.Negotiation: {"skill": "skill", "resisted_by": "attribute"},
    tables.Languages: {"skill": "skill"},
    DieKind: {**_BANES, "dice_from": "tracker"},
    Tracker: {"score_of": "attribute", "out_table": "table"},
    Status: {"name": "status", "on": f"attribute skill {_FOCUS}", "subject": "poison disguise"},
    Tick: {"tracker": "tracker"},
    Ability: {"name": "ability", **_ROLLED},
    Expense: {"of": "tracker"},
    Dose: {"poison": "poison"},
    Item: {"used_for": f"skill {_FOCUS}", "material": "material"},
    Training: {"specializations": _FOCUS, "attribute": "attribute"},
    Creature: {
        "attributes": "attribute",
        "skills": "skill",
        **dict.fromkeys(("levels", "maxima", "believed"), "tracker"),
    },
    Character: {"age": "age"},
    Combatant: {"skills_used": "skill"},
    Side: {**_ROLLED, "ticked": "status"},
    LooseDice: {"levels": "tracker"},
    Group: _BANES,
    Roll: {"spent": "benefit"},
    Harm: {"tracker": "tracker"},
    TableResult: {"table": "table"},
    RollPoison: {"poison": "poison"},
    RollDisguise: {"tiers": "disguise"},
}


def things(
    value: Any, keys: tuple[str, ...], path: KeyPath = (), within: str = ""
) -> Iterator[tuple[KeyPath, str, Any]]:
    """The list that these keys lead to, in a ruleset or its document: each one's path, skill and self."""

    def part(of: Any, key: str) -> Any:
        return of.get(key) if isinstance(of, dict) else getattr(of, key, None)

    if not keys:
        yield path, within, value
    elif isinstance(inner := part(value, keys[0]), list | tuple):
        for at, one in enumerate(inner):
            yield from things(one, keys[1:], (*path, keys[0], at), part(one, "name") if keys[1:] else within)
    elif inner is not None and keys[1:]:
        yield from things(inner, keys[1:], (*path, keys[0]))


def names_of(ruleset: Ruleset, kind: str) -> set[tuple[str, str]]:
    """Each with the skill that it is in, if it is in one."""
    return {(within, thing.name) for _, within, thing in things(ruleset, LISTS[kind])}


def value_at(value: Any, path: KeyPath) -> Any:
    for step in path:
        value = value[step] if isinstance(step, int) else getattr(value, step)
    return value


def with_value(whole: T, path: KeyPath, value: Any) -> T:
    if not path:
        return cast(T, value)
    step, old = path[0], cast(Any, whole)
    new = with_value(value_at(old, path[:1]), path[1:], value)
    return cast(
        T, (*old[:step], new, *old[step + 1 :]) if isinstance(step, int) else replace(old, **{step: new})
    )


def _rebuilt(value: Any, change: Callable[[Any], Any]) -> Any:
    """With each part changed. What stays the same is shared with the original."""
    if isinstance(value, tuple):
        new: Any = tuple(map(change, value))
    elif isinstance(value, dict):
        new = {key: change(part) for key, part in value.items()}
    elif isinstance(value, Struct) and not isinstance(value, Log):
        new = replace(value, **{key: change(part) for key, part in asdict(value).items()})
    else:
        return value
    return value if new == value else new


def with_each(value: Any, kind: type[T], change: Callable[[T], T]) -> Any:
    """With every record of this kind changed, wherever it is kept. The log stays as it was written."""
    return (
        change(value)
        if isinstance(value, kind)
        else _rebuilt(value, lambda part: with_each(part, kind, change))
    )


class NewNames:
    """Trackers go by their keys here. `ruleset` is the game with its new names."""

    def __init__(self, ruleset: Ruleset, renames: Iterable[Rename]) -> None:
        self._names: dict[tuple[str, str, str], str] = {}
        for one in renames:
            self._names[one.kind, one.within, one.old] = one.new
            if one.within and all(name != one.old for _, name in names_of(ruleset, one.kind)):
                # An item or a status names a specialization without its skill.
                self._names[one.kind, "", one.old] = one.new
            if one.kind == "poison":
                self._names["status", "", tables.Poison(one.old).label] = tables.Poison(one.new).label

    def _name(self, kinds: str, old: str, skill: str) -> str:
        keys = ((kind, skill if kind in _FOCUS.split() else "", old) for kind in kinds.split())
        return next((self._names[key] for key in keys if key in self._names), old)

    def _field(self, value: Any, kinds: str, skill: str) -> Any:
        if isinstance(value, str):
            return self._name(kinds, value, skill)
        if isinstance(value, tuple):
            return tuple(self._name(kinds, old, skill) for old in value)
        renamed = ((self._name(kinds, old, skill), part) for old, part in value.items())
        return {new: self._carried(part, new if kinds == "skill" else "") for new, part in renamed}

    def _carried(self, value: Any, skill: str) -> Any:
        if not isinstance(value, Struct) or isinstance(value, Log):
            return _rebuilt(value, lambda part: self._carried(part, skill))
        references = {
            key: kinds for cls in type(value).__mro__ for key, kinds in _REFERENCES.get(cls, {}).items()
        }
        if isinstance(value, Status):
            skill = ""
        elif "skill" in references:
            skill = self._name("skill", cast(Any, value).skill, "")
        parts = {
            key: self._field(part, references[key], skill)
            if key in references
            else self._carried(part, skill)
            for key, part in asdict(value).items()
        }
        return value if parts == asdict(value) else replace(value, **parts)

    def carried_through(self, value: T) -> T:
        """With the new names wherever it refers to them."""
        return cast(T, self._carried(value, "")) if self._names else value
