"""A ruleset file has no version. The keys of format 1 are turned into `trackers` as it is read."""

from typing import Any

import msgspec
from msgspec import Struct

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
    push: dict[str, Any] | None = None
    healing: _Healing = msgspec.field(default_factory=_Healing)


def _cure(cure: dict[str, Any]) -> dict[str, Any]:
    if cure.get("treats") == "condition" and "condition" in cure:
        return {
            **{key: value for key, value in cure.items() if key != "condition"},
            "treats": cure["condition"],
        }
    return {**cure, "treats": STRESS} if cure.get("treats") == "stress" else cure


def with_trackers(ruleset: dict[str, Any], keys: OldKeys, has_stress: bool = False) -> dict[str, Any]:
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
        if in_use and all(one.get("id", one.get("name")) != STRESS for one in trackers):
            trackers.append(
                {"name": "Strain", "id": STRESS} if keys.health_name == STRESS else {"name": STRESS}
            )
    return {**upgraded, "trackers": trackers + msgspec.to_builtins(keys.conditions)}
