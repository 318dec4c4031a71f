"""The Gear cell, like `Longsword +2 (Blades, damage 2); Shield +1/2; Rope`."""

import re
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.ability import Dose
from gmtool.model.creature import Item
from gmtool.model.ruleset import Ruleset
from gmtool.record import MOST_DICE
from gmtool.storage.importing.cells import (
    guarded,
    matching,
    name_key,
    pick_name,
    quote,
    split_list,
    unguarded,
    whole_number,
    word_key,
)

MOST_ITEMS = 200
_LONGEST_ITEM = 400
_BONUS = r"\+ ?(?P<bonus>\d+)(?: ?/ ?(?P<most>\d+))?"
_DETAILS = r'(?: ?\((?P<details>(?:"[^"]*"|[^()"])*)\))?'
_FORMS = [
    re.compile(rf'(?P<name>"(?:[^"]|"")*")(?: ?{_BONUS})?{_DETAILS}'),
    re.compile(rf"(?P<name>.+?) ?{_BONUS}{_DETAILS}"),
    re.compile(rf"(?P<name>.+?){_DETAILS} ?{_BONUS}"),
    re.compile(rf"{_BONUS} (?P<name>.+?){_DETAILS}"),
    re.compile(rf"(?P<name>.+?){_DETAILS}"),
]


def _uses(ruleset: Ruleset) -> list[str]:
    return [
        name
        for skill in ruleset.skills
        for name in (
            skill.name,
            *(one.name for one in skill.specializations),
            *(one.name for one in skill.uses),
        )
    ]


def _detail(ruleset: Ruleset, text: str) -> dict[str, Any]:
    materials = [material.name for material in ruleset.mending.materials] if ruleset.mending else []
    if found := re.fullmatch(r"(?:damage|dmg):? ?(.+)|(\d+) ?(?:damage|dmg)", text, re.IGNORECASE):
        return {"damage": whole_number(found[1] or found[2])}
    if found := re.fullmatch(r"coated with (.+) (\d+)", text, re.IGNORECASE):
        poisons = [poison.name for poison in ruleset.poisons]
        return {
            "coating": Dose(pick_name(found[1], poisons, "a poison"), whole_number(found[2], 0, MOST_DICE))
        }
    if word_key(text) == "special":
        return {"special": True}
    if material := next((name for name in materials if word_key(name) == word_key(text)), ""):
        return {"material": material}
    return {"used_for": pick_name(text, _uses(ruleset), "a skill, specialization, material or damage")}


def _item(ruleset: Ruleset, text: str, owned: list[Item], warn: Callable[[str], None]) -> Item:
    if len(text) > _LONGEST_ITEM:
        raise Refusal(f"{quote(text)} is too long for an item. Put semicolons between items")
    found = next(match for form in _FORMS if (match := form.fullmatch(text))).groupdict()
    name, details = unguarded(found["name"]), dict[str, Any]()
    if name == found["name"] and re.search(r"\+ ?\d|(^| )[-−] ?\d+$", name):
        raise Refusal(f"{quote(text)} is not like Longsword +2 (Blades, damage 2)")
    try:
        for part in split_list(found["details"] or ""):
            details |= _detail(ruleset, part)
    except Refusal as refusal:
        if found.get("bonus") or details or re.search("damage", found["details"], re.IGNORECASE):
            raise Refusal(f"{name}: {refusal}") from refusal
        name = text
        warn(f"{refusal}, so it is kept in the name {quote(text)}")
    if not name.strip():
        raise Refusal("an item has no name")
    bonus = whole_number(found.get("bonus") or "0", 0, MOST_DICE)
    most = whole_number(found.get("most") or str(bonus), bonus, MOST_DICE)

    old = next((item for item in owned if name_key(item.name) == name_key(name)), None)
    if old is None:
        return Item("", name, bonus, most, **details)
    owned.remove(old)
    if not found.get("most"):
        bonus = 0 if old.broken else max(min(1, most), most - (old.max_bonus - old.bonus))
    return replace(old, name=name, bonus=bonus, max_bonus=most, **{"used_for": "", "damage": 0, **details})


def read_gear(
    ruleset: Ruleset, text: str, owned: tuple[Item, ...], warn: Callable[[str], None]
) -> tuple[Item, ...]:
    """An item that is already owned keeps its wear, material and coating, unless the cell gives them."""
    parts = split_list(text, commas=False)
    if len(parts) == 1:
        parts = split_list(text)
    if len(parts) > MOST_ITEMS:
        raise Refusal(f"a character has at most {MOST_ITEMS} items")
    unclaimed = list(owned)
    return tuple(_item(ruleset, part, unclaimed, warn) for part in parts)


def item_text(ruleset: Ruleset, item: Item) -> str:
    worn = f"{item.bonus}/" if item.bonus < item.max_bonus else ""
    details = [
        guarded(item.used_for) if item.used_for and matching(item.used_for, _uses(ruleset)) else "",
        f"damage {item.damage}" if item.damage else "",
        "special" if item.special else "",
        item.material and guarded(item.material),
        f"coated with {guarded(item.coating.poison)} {item.coating.potency}" if item.coating else "",
    ]
    text = guarded(item.name, r'[,;"()+]|[-−] ?\d') + (f" +{worn}{item.max_bonus}" if item.max_bonus else "")
    return f"{text} ({', '.join(filter(None, details))})" if any(details) else text
