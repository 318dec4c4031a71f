"""A check of format 1, which had a `purpose` in place of the command that rolled it."""

from typing import Any

from gmtool.storage.migrations.ruleset_keys import STRESS

_Plain = dict[str, Any]
_BANE_COSTS = {"attribute": ["condition"], "gear": ["item"]}


def _asked(side: _Plain) -> _Plain:
    """Without what the rules filled in."""
    return {
        key: value for key, value in side.items() if key not in ("name", "fixed") or not side.get("actor")
    }


def _named_need(roll: _Plain, ruleset: _Plain) -> int | None:
    """Format 1 did not say who chose a need. One that a target or a sneak may have set is not the GM's."""
    watching = (stealth := ruleset.get("stealth")) and roll["side"].get("skill") == stealth["seen_with"]
    return None if roll.get("target") or watching else roll.get("need")


def _group(purpose: _Plain, rolls: list[_Plain], ruleset: _Plain) -> tuple[str, _Plain]:
    sides, mode = [_asked(roll["side"]) for roll in rolls], purpose["mode"]
    if mode == "helping_hand":
        return "Lead", {"helpers": purpose["members"]}
    if mode == "weak_link":
        each = {key: value for key, value in sides[0].items() if key in ("skill", "focus", "modifier")}
        sides = [{**each, "actor": member} for member in purpose["members"]]
    return "Group", {"mode": mode, "members": sides, "need": _named_need(rolls[0], ruleset)}


def _command(purpose: _Plain, rolls: list[_Plain], ruleset: _Plain) -> tuple[str, _Plain]:
    roll, sides = rolls[0], [_asked(roll["side"]) for roll in rolls]
    side, target, need = sides[0], roll.get("target", ""), _named_need(roll, ruleset)
    match purpose["type"]:
        case "plain" if roll.get("against") is not None:
            return "Opposed", {"initiator": side, "responder": sides[1]}
        case "plain":
            is_open = roll.get("need") is None and ruleset.get("default_need") is not None
            return "Check", {"side": side, "need": need, "target": target, "open_ended": is_open}
        case "split":
            return "Split", {"side": side, "need": need, "targets": [target, rolls[1].get("target", "")]}
        case "defense":
            return "Defense", {"side": side, "attacker": target}
        case "together":
            return _group(purpose, rolls, ruleset)
        case "helping":
            return "Group", {
                "mode": "helping_hand",
                "members": [purpose["lead"], *sides],
                "need": purpose.get("need"),
            }
        case "heal":
            return "Heal", {"healer": side, "patient": target, "affliction": purpose.get("affliction", "")}
        case "mend":
            return "Mend", {"mender": side, "owner": target, "item": purpose["item"]}
        case "resist":
            potency = sum(group["count"] for group in roll.get("pool", ()))
            return "Poison", {"victim": sides[1], "poison": purpose["poison"], "potency": potency}
        case "masquerade":
            return "Disguise", {"wearer": side, "tiers": [purpose["tier"]]}
        case "observe":
            return "Observe", {"observer": side, "wearer": target}
        case "haggle":
            return "Haggle", {"buyer": side, "seller": sides[1], "price": purpose["price"]}
        case "con":
            return "Con", {"trickster": side, "target": target, "resistance": need}
        case "battle":
            return "Warfare", {"commander": side, "opponent": sides[1]}
        case "language":
            return "Language", {
                "student": side,
                "language": purpose["language"],
                "decipher": purpose.get("decipher", False),
            }
    raise LookupError(purpose["type"])


def _cost(cost: _Plain) -> _Plain:
    harms = []
    if stress := cost.get("stress"):
        harms.append({"tracker": STRESS, "amount": stress, "taken": stress})
    if levels := cost.get("levels"):
        given = {"amount": levels, "taken": cost.get("levels_taken", 0), "is_condition": True}
        harms.append({"tracker": cost.get("condition", ""), **given})
    worn = [{"name": name, "bonus": bonus, "believed": bonus} for name, bonus in cost.get("damaged", ())]
    return {"harms": harms, "worn": worn}


def _dice(group: _Plain, every_one: bool) -> None:
    if costs := _BANE_COSTS.get(group["kind"]):
        counted = range(len(group.get("first_faces", ()))) if every_one else group.get("rerolled", ())
        group |= {"bane_costs": costs, "banes": [at for at in counted if group["faces"][at] == 1]}


def upgrade_check(check: _Plain, ruleset: _Plain, names: dict[str, str], every_one: bool) -> None:
    purpose, rolls = check.pop("purpose", {"type": "plain"}), check["rolls"]
    kind, lead = purpose["type"], rolls[0]
    check["procedure"], check["inputs"] = _command(purpose, rolls, ruleset)
    check["stalemates"] = kind in ("haggle", "battle")
    check["patient"] = lead["target"] if kind in ("heal", "resist") else ""
    if purpose.get("mode") == "support":
        check["support"] = purpose.get("helped_first", [])
    if kind == "mend":
        check["seen_gained"] = check.get("gained", 0)
    elif kind == "defense":
        lead["attacker"] = {"actor": lead["target"]}
    elif kind == "resist":
        lead |= {"all_count": True, "no_push": "A poison's potency is never pushed."}
    elif kind == "split":
        lead["part"], rolls[1]["part"] = "first", "second"
    for roll in rolls:
        roll["target_name"] = names.get(roll.get("target", ""), "")
        if kind in ("heal", "mend", "helping"):
            roll["all_count"] = True
        if (dealt := roll.pop("dealt", None)) is not None:
            roll["dealt"] = {roll["side"]["actor"] if kind == "defense" else roll["target"]: dealt}
        if roll.get("cost") is not None:
            roll["cost"] = _cost(roll["cost"])
        for group in roll.get("pool", ()) if ruleset.get("push") is not None else ():
            _dice(group, every_one)
