"""A ruleset file has no version. The keys of format 1 are turned into `trackers` as it is read.

It also gains the general parts that it does not have.
"""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct

from gmtool.model.revision import Rename
from gmtool.model.tracker import HEALTH, USUAL_HEALTH
from gmtool.record import Record, Title

STRESS = "Stress"


class _Condition(Record, frozen=True):
    name: Title
    out: Title


class _Healing(Struct):
    cures: list[dict[str, Any]] = []


class OldKeys(Struct):
    """Those that `with_trackers` looks at."""

    health_name: Title | None = None
    conditions: list[_Condition] = []
    trackers: list[dict[str, Any]] = []
    statuses: list[dict[str, Any]] | None = None
    topics: list[dict[str, Any]] = []
    push: dict[str, Any] | None = None
    healing: _Healing = msgspec.field(default_factory=_Healing)


def _cure(cure: dict[str, Any]) -> dict[str, Any]:
    if cure.get("treats") == "condition" and "condition" in cure:
        return {
            **{key: value for key, value in cure.items() if key != "condition"},
            "treats": cure["condition"],
        }
    return {**cure, "treats": STRESS} if cure.get("treats") == "stress" else cure


@cache
def _general() -> dict[str, Any]:
    return tomllib.loads(
        (files("gmtool.resources") / "rulesets" / "general.toml").read_text(encoding="utf-8")
    )


def _with_general_parts(ruleset: dict[str, Any], keys: OldKeys) -> dict[str, Any]:
    """What every game has, unless it has its own."""
    taken = {str(one.get(key)).casefold() for one in ruleset["trackers"] for key in ("id", "name")}
    counters = [
        one for one in _general()["trackers"] if taken.isdisjoint((one["id"], one["name"].casefold()))
    ]
    told = {str(topic.get(key)).casefold() for topic in keys.topics for key in ("subject", "title")}
    topics = [
        one for one in _general()["topics"] if told.isdisjoint((one["subject"], one["title"].casefold()))
    ]
    statuses = _general()["statuses"] if keys.statuses is None else keys.statuses
    return ruleset | {
        "trackers": ruleset["trackers"] + counters,
        "statuses": [{"id": "", **status} for status in statuses],
        "topics": keys.topics + topics,
    }


def with_trackers(
    ruleset: dict[str, Any], keys: OldKeys, has_stress: bool = False, renames: Sequence[Rename] = ()
) -> dict[str, Any]:
    """`has_stress` is whether anyone has some."""
    upgraded = {key: value for key, value in ruleset.items() if key not in ("health_name", "conditions")}
    trackers, cures = list(keys.trackers), list(map(_cure, keys.healing.cures))
    if cures:
        upgraded["healing"] = {**ruleset["healing"], "cures": cures}
    # Those that are implied go last, so that a fault in a listed one keeps its place.
    if all(one.get("id") != HEALTH for one in trackers):
        trackers.append(msgspec.to_builtins(USUAL_HEALTH))
    if keys.health_name:
        trackers = [{**one, "name": keys.health_name} if one.get("id") == HEALTH else one for one in trackers]
    if keys.push is not None and "tracker" not in keys.push:
        in_use = (
            keys.push.get("stress") != 0 or has_stress or any(cure.get("treats") == STRESS for cure in cures)
        )
        is_renamed = any((one.kind, one.old) == ("tracker", STRESS) for one in renames)
        if in_use and not is_renamed and all(one.get("id", one.get("name")) != STRESS for one in trackers):
            trackers.append(
                {"name": "Strain", "id": STRESS} if keys.health_name == STRESS else {"name": STRESS}
            )
    return _with_general_parts(
        {**upgraded, "trackers": trackers + msgspec.to_builtins(keys.conditions)}, keys
    )
