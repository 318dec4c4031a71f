"""The Gear cell, like `Longsword +2 (Blades, damage 2); Mail (armor 2); 20 Arrows; Rope`."""

import re
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.ability import Dose
from gmtool.model.creature import Creature, Item
from gmtool.model.ruleset import Ruleset
from gmtool.record import MOST_DICE
from gmtool.rules.checks.pool_parts import rare_die
from gmtool.storage.importing.cells import (
    guarded,
    is_blank,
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
# A measure is part of the name: a 10 foot pole is one pole.
_MEASURE = r"(?:ft|foot|feet|m|met(?:er|re)s?|yards?|inch(?:es)?|cm|mm|lbs?|kg)\b"
_QUANTITIES = [
    re.compile(rf"()(\d+)(?: ?[x×] | ?×| (?!{_MEASURE}|[+(]))(.+)", re.IGNORECASE),
    re.compile(r'((?:"[^"]*"|[^"(])+?)(?: x| ?×) ?(\d+)((?: ?[+(].*)?)', re.IGNORECASE),
    re.compile(r"(.+\))(?: x| ?×) ?(\d+)()", re.IGNORECASE),
]
_NOT_IN_NAMES = rf'(?i)[,;"()+×]|[-−] ?\d|^\d|^x | x ?\d|^{_MEASURE}'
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
    if found := re.fullmatch(r"armou?r(?::? ?\+?(\d+)(?: ?/ ?(\d+))?)?|(\d+) armou?r", text, re.IGNORECASE):
        return {"is_armor": True, "bonus": found[1] or found[3], "most": found[2]}
    if found := re.fullmatch(r"(?:uses|ammo|ammunition):? (.+)", text, re.IGNORECASE):
        return {"ammunition": unguarded(found[1])}
    if found := re.fullmatch(r"[x×]? ?(\d+)", text, re.IGNORECASE):
        return {"quantity": whole_number(found[1])}
    if word_key(text) in ("worn", "notworn"):
        return {"worn": word_key(text) == "worn"}
    if ruleset.rare_dice and (found := re.fullmatch(r"(?:rare:? ?)?1?d(\d{1,4})", text, re.IGNORECASE)):
        return {"rare_die": rare_die(ruleset, int(found[1])).sides}
    if word_key(text) == "special":
        return {"special": True}
    if material := next((name for name in materials if word_key(name) == word_key(text)), ""):
        return {"material": material}
    what = f"a skill or material of {ruleset.name}, nor like damage 2, armor 2 or uses Arrows"
    return {"used_for": pick_name(re.sub("(?i)^for ", "", text), _uses(ruleset), what)}


def _counted(text: str, owned: list[Item]) -> tuple[str, dict[str, Any]]:
    """The text without its quantity, and that. A number may also be part of the name of an owned item."""
    names = [name_key(item.name) for item in owned]
    for form in _QUANTITIES:
        if found := form.fullmatch(text):
            rest = found[1] + found[3]
            whole, bare = (name_key(re.split(r" ?[+(]", one)[0]) for one in (text, rest))
            if whole not in names or bare in names:
                return rest, {"quantity": whole_number(found[2])}
    return text, {}


def _item(
    ruleset: Ruleset, text: str, owned: list[Item], warn: Callable[[str], None], armor: bool = False
) -> Item:
    if len(text) > _LONGEST_ITEM:
        raise Refusal(f"{quote(text)} is too long for an item. Put semicolons between items")
    text, quantity = _counted(text, owned)
    found = next(match for form in _FORMS if (match := form.fullmatch(text))).groupdict()
    name, details = unguarded(found["name"]), dict[str, Any]()
    if name == found["name"] and re.search(r"\+ ?\d|(^| )[-−] ?\d+$", name):
        raise Refusal(f"{quote(text)} is not like Longsword +2 (Blades, damage 2)")
    try:
        for part in split_list(found["details"] or ""):
            details |= _detail(ruleset, part)
    except Refusal as refusal:
        if (
            found.get("bonus")
            or details
            or re.search(r"damage|armou?r \d|uses ", found["details"], re.IGNORECASE)
        ):
            raise Refusal(f"{name}: {refusal}") from refusal
        name = text
        warn(f"{refusal}, so it is kept in the name {quote(text)}")
    if not name.strip():
        raise Refusal("an item has no name")
    written = {key: details.pop(key, None) or found.get(key) for key in ("bonus", "most")}
    if found.get("bonus") not in (None, written["bonus"]):
        raise Refusal(f"{name}: an item has one bonus, and that of armor is its armor")
    bonus = whole_number(written["bonus"] or "0", 0, MOST_DICE)
    most = whole_number(written["most"] or str(bonus), bonus, MOST_DICE)
    details |= quantity | ({"is_armor": True} if armor else {})

    old = next((item for item in owned if name_key(item.name) == name_key(name)), None)
    if old:
        owned.remove(old)
    if old and old.is_armor and not written["bonus"]:
        bonus, most = old.bonus, old.max_bonus
    elif old and not written["most"]:
        bonus = 0 if old.broken else max(min(1, most), most - (old.max_bonus - old.bonus))
    if details.get("is_armor") and not (old and old.is_armor):
        details.setdefault("worn", True)
    details = {"name": name, "bonus": bonus, "max_bonus": most, "used_for": "", "damage": 0, **details}
    item = replace(old or Item("", name), **details)
    if ruleset.gear is None and (item.special or (most and not item.is_armor)):
        raise Refusal(f"{name}: {ruleset.name} has no gear dice")
    return item


def _parts(text: str) -> list[str]:
    parts = split_list(text, commas=False)
    if len(parts) == 1:
        parts = split_list(text)
    if len(parts) > MOST_ITEMS:
        raise Refusal(f"a character has at most {MOST_ITEMS} items")
    return parts


def read_gear(
    ruleset: Ruleset, text: str, owned: tuple[Item, ...], warn: Callable[[str], None]
) -> tuple[Item, ...]:
    """An owned item keeps its quantity, wear, material, coating and ammunition, unless the cell has them."""
    unclaimed = list(owned)
    return tuple(_item(ruleset, part, unclaimed, warn) for part in _parts(text))


def read_armor(ruleset: Ruleset, owner: Creature, text: str, warn: Callable[[str], None]) -> tuple[Item, ...]:
    """The gear, with the armor that the cell names. A number alone is an item called Armor."""
    if re.fullmatch(r"\+?[\d.,]+", text):
        amount, worn = whole_number(text, 0, MOST_DICE), replace(owner, statuses=()).armor
        if amount in (worn, owner.armor):
            return owner.gear
        if any(item.is_armor and item.worn and item.name != "Armor" for item in owner.gear):
            raise Refusal(f"{amount} is not the {worn} armor that {owner.name} wears")
        text = f"Armor {amount}"
    gear = list(owner.gear)
    for part in [] if is_blank(text) or word_key(text) == "none" else _parts(text):
        others = list(gear)
        item = _item(ruleset, re.sub(r" \(?(\d+(?:/\d+)?)\)?$", r" +\1", part), others, warn, armor=True)
        if not item.max_bonus and item.name != "Armor":
            raise Refusal(f"{quote(part)} does not say how much armor it is, like Mail 2")
        at = next((at for at, old in enumerate(gear) if old not in others), len(gear))
        gear[at : at + 1] = [item]
    return tuple(gear)


def item_text(ruleset: Ruleset, item: Item) -> str:
    bonus = f"{item.bonus}/{item.max_bonus}" if item.bonus < item.max_bonus else str(item.max_bonus)
    details = [
        guarded(item.used_for) if item.used_for and matching(item.used_for, _uses(ruleset)) else "",
        f"damage {item.damage}" if item.damage else "",
        item.ammunition and f"uses {guarded(item.ammunition)}",
        f"armor {bonus}, {'worn' if item.worn else 'not worn'}" if item.is_armor else "",
        "special" if item.special else "",
        f"rare d{item.rare_die}" if item.rare_die else "",
        item.material and guarded(item.material),
        f"coated with {guarded(item.coating.poison)} {item.coating.potency}" if item.coating else "",
    ]
    text = f"{item.quantity} " * (item.quantity != 1) + guarded(item.name, _NOT_IN_NAMES)
    text += f" +{bonus}" if item.max_bonus and not item.is_armor else ""
    return f"{text} ({', '.join(filter(None, details))})" if any(details) else text
