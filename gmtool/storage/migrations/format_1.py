"""From format 1, which had fields of their own for health, Stress, conditions and each kind of status."""

import hashlib
from collections.abc import Iterator
from typing import Any, cast

import msgspec

from gmtool.storage.migrations.format_1_checks import upgrade_check
from gmtool.storage.migrations.ruleset_keys import STRESS, OldKeys, with_trackers

Plain = dict[str, Any]

# The built-in games as release 1.0 stored them. A session that has one unchanged gets today's.
_BUILT_IN = {"0dbc1df1c3697e710241": "tides", "85484f325bd5c681c321": "magitech"}
# A GM's own copy keeps its words, except for the rulings that no longer hold.
_OVERRULED = {
    "A poison that deals damage stops when its victim is down: death is the GM's call.",
    "The successes stay on the character until they are rerolled or cleared.",
    "With no target, {stealth.seen_with} faces the best sneak of the other side, or else the best of anyone.",
}


def _ruleset(ruleset: Plain, has_stress: bool) -> Plain:
    from gmtool.storage.rulesets import built_in

    mark = hashlib.sha256(msgspec.json.encode(ruleset, order="sorted")).hexdigest()[:20]
    if mark in _BUILT_IN:
        return cast(Plain, msgspec.to_builtins(built_in(_BUILT_IN[mark])))
    for topic in ruleset.get("topics", ()):
        topic["rulings"] = [ruling for ruling in topic.get("rulings", ()) if ruling not in _OVERRULED]
    return with_trackers(ruleset, msgspec.convert(ruleset, OldKeys), has_stress)


def _affliction(affliction: Plain, ruleset: Plain) -> Plain:
    status = {key: affliction[key] for key in ("id", "kind", "name")}
    status["hidden_by"] = "gm" if affliction.get("secret") else ""
    if affliction["kind"] != "poison":
        return status
    poison = {one["name"]: one for one in ruleset["poison"]["poisons"]}[affliction["name"]]
    condition, wait = poison.get("condition"), affliction.get("rounds_to_dose") or 1
    tick = {"tracker": condition or "health", "every": poison.get("every", 1), "wait": wait}
    return status | {
        "name": f"{affliction['name']} poison",
        "tick": tick,
        "ends": "worst" if condition else "",
    }


def _marks(creature: Plain, ruleset: Plain) -> Iterator[Plain]:
    for dose in creature.pop("exposures", ()):
        yield {
            "name": "Poison to resist",
            "kind": "exposure",
            "subject": dose["poison"],
            "strength": dose["potency"],
        }
    if dice := creature.pop("bonus_dice", 0):
        yield {"name": "Bonus dice", "ends": "roll", "modifier": dice, "own_dice": True}
    if dice := creature.pop("defense_dice", 0):
        yield {"name": "Defense bonus", "ends": "roll", "modifier": dice, "on": ["defense"]}
    if disguise := creature.pop("disguise", None):
        kept = {"strength": disguise["successes"], "settled": disguise.get("proven", False)}
        yield {"name": "Disguise", "kind": "disguise", "subject": disguise["tier"], **kept}
    if (successes := creature.pop("stealth", None)) is not None:
        name = (ruleset.get("stealth") or {}).get("skill", "Stealth")
        yield {"name": name, "kind": "stealth", "ends": "scene", "strength": successes}


def _creature(creature: Plain, ruleset: Plain) -> None:
    most = creature.pop("max_health")
    levels = {
        "health": creature.pop("health"),
        STRESS: creature.pop("stress", 0),
        **creature.pop("conditions", {}),
    }
    believed = {
        STRESS if key == "stress" else key: level for key, level in creature.pop("believed", {}).items()
    }
    creature["maxima"] = {"health": most}
    creature["levels"] = {
        key: level for key, level in levels.items() if level != creature["maxima"].get(key, 0)
    }
    creature["believed"] = {
        key: {"level": level, "unseen": {"gm": levels.get(key, 0) - level}} for key, level in believed.items()
    }
    creature["statuses"] = [
        *(_affliction(affliction, ruleset) for affliction in creature.pop("afflictions", ())),
        *({"id": f"mark-{at}", "quiet": True, **mark} for at, mark in enumerate(_marks(creature, ruleset))),
    ]
    creature["believed_statuses"] = [
        {"id": f"ended-{at}", "name": name, "hidden_by": "gm"}
        for at, name in enumerate(creature.pop("believed_afflictions", ()))
    ]


def _first_scene(session: Plain) -> None:
    """There was one scene, and one box of notes."""
    if notes := session.pop("notes", ""):
        shown = {
            key: value for key, value in session.get("scene", {}).items() if key in ("title", "backdrop")
        }
        handouts = [handout["id"] for handout in session.get("handouts", ())]
        session["scenes"] = [
            {
                "id": "first",
                "name": "First scene",
                **shown,
                "notes": notes,
                "handouts": handouts,
                "played": True,
            }
        ]


def from_format_1(session: Plain) -> None:
    _first_scene(session)
    fights = [fight for fight in (session.get("fight"), *session.get("paused_fights", ())) if fight]
    in_play = [*session.get("characters", ()), *(foe for fight in fights for foe in fight.get("foes", ()))]
    creatures, ruleset = [*in_play, *session.get("library", ())], session["ruleset"]
    clock = session.get("clock", {})
    has_stress = any(one.get("stress") or "stress" in one.get("believed", ()) for one in creatures)
    for creature in creatures:
        _creature(creature, ruleset)
        for study in creature.get("studies", ()):
            study["since_day"] = clock.get("day", 1) - 7 * (clock.get("week", 1) - study.pop("since_week"))
    entries = [
        entry for page in session.get("log", {}).get("pages", ()) for entry in page if entry.get("check")
    ]
    latest = [check for check in (session.get("public_check"), session.get("secret_check")) if check]
    for check in latest:
        check["shown_at"] = max(
            (one["at"] for one in entries if one["check"]["id"] == check["id"]), default=0
        )
        # A poison now has the id of the roll that started it.
        for status in (status for creature in in_play for status in creature["statuses"]):
            if status["id"] == check.get("purpose", {}).get("started"):
                status["id"] = check["id"]
    names = {one["id"]: f"{one['name']} {one.get('number') or ''}".strip() for one in in_play}
    every_one = session.get("house_rules", {}).get("every_one_is_a_bane", False)
    for check in (*latest, *(entry["check"] for entry in entries)):
        upgrade_check(check, ruleset, names, every_one)
    session["ruleset"] = _ruleset(ruleset, has_stress)
