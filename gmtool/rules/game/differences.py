"""What differs between two rulesets, in words."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from gmtool.dice.amounts import Amount
from gmtool.dice.die import CONDITION, ITEM, Die
from gmtool.model.ruleset import Ruleset
from gmtool.rules.campaign.figures import die_text
from gmtool.rules.campaign.house_rules import HOUSE_RULES
from gmtool.rules.engine.wording import series

_LONGEST_VALUE = 90
# Where a key is not plain enough by itself.
_WORDS = {
    "stress": "cost",
    "most": "maximum",
    "locks": "faces that stay",
    "die_kinds": "kinds of dice",
    "bane_costs": "each 1 costs",
    "bane_gives": "each 1 earns",
    "bane_table": "a 1 rolls on",
    "bars_push": "a first 1 bars the push",
    "condition": "harms",
    "out": "word for being out",
    "out_table": "going out rolls on",
    "drains": "counts down",
    "refills": "restored by a rest",
    "topics": "reference pages",
    "push": "pushing",
    "gear": "gear dice",
    "need_name": "word for the need",
    "default_need": "usual need",
    "ties": "who wins a tie",
    **{rule.key: rule.label.lower() for rule in HOUSE_RULES},
}
_PROSE = ("summary", "text", "rulings")
_CHOICE_KEYS = ("group_modes", "effect")
_TRACKER_KEYS = ("condition", "tracker", "bane_costs", "bane_gives", "dice_from", "adds", "treats")


def _name(thing: Any) -> str:
    """Of a record that has one."""
    return str(getattr(thing, "name", "") or getattr(thing, "title", "")) * isinstance(thing, Struct)


def _added_and_removed(label: str, old: list[str], new: list[str]) -> Iterator[str]:
    for word, these, others in (("add", new, old), ("remove", old, new)):
        if names := [name for name in these if name not in others]:
            yield f"{label}: {word} {series(names, len(names))}"
    if [name for name in old if name in new] != [name for name in new if name in old]:
        yield f"{label}: a new order"


class _Comparison:
    def __init__(self, old: Ruleset, new: Ruleset) -> None:
        self._trackers = {one.key: one.name for one in (*old.trackers, *new.trackers)}
        self._trackers |= {CONDITION: "harm by attribute", ITEM: "the item's bonus"}

    def _text(self, key: str, value: Any) -> str:
        """Nothing, for a value that has no short words."""
        if rule := next((rule for rule in HOUSE_RULES if rule.key == key), None):
            return dict(rule.choices)[value]
        if isinstance(value, tuple):
            texts = [self._text(key, one) for one in value]
            return ("; ".join(texts) or "none") * all(texts)
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, Die):
            return die_text(value)
        if isinstance(value, Struct | dict) and not isinstance(value, Amount):
            return ""
        value = self._trackers.get(value, value) if key in _TRACKER_KEYS else value
        value = value.replace("_", " ") if key in _CHOICE_KEYS else value
        return "none" if value in (None, "") else str(value)

    def lines(self, label: str, key: str, old: Any, new: Any) -> Iterator[str]:
        if old == new:
            return
        is_table = [isinstance(one, Struct) and not isinstance(one, Die | Amount) for one in (old, new)]
        listed = (*old, *new) if isinstance(new, tuple) else ()
        if all(is_table):
            for field, value in asdict(new).items():
                words = f"{label}, {_WORDS.get(field, field.replace('_', ' '))}".removeprefix(", ")
                yield from self.lines(words, field, getattr(old, field), value)
        elif any(is_table):
            yield f"{label}: {'added' if is_table[1] else 'removed'}"
        elif key in _PROSE:
            yield f"{label}: {'reworded' if old and new else 'added' if new else 'removed'}"
        elif listed and all(map(_name, listed)):
            before, after = ({_name(one): one for one in each} for each in (old, new))
            yield from _added_and_removed(label, list(before), list(after))
            for name in (name for name in after if name in before):
                yield from self.lines(f"{label}, {name}", "", before[name], after[name])
        elif listed and all(isinstance(one, str) for one in listed):
            yield from _added_and_removed(
                label, *([self._text(key, one) for one in each] for each in (old, new))
            )
        else:
            texts = [self._text(key, old), self._text(key, new)]
            is_short = all(0 < len(text) <= _LONGEST_VALUE for text in texts)
            yield f"{label}: {' → '.join(texts) if is_short else 'changed'}"


def differences(old: Ruleset, new: Ruleset) -> list[str]:
    """Such as "Pushing, cost: 1 → 2". An id goes without saying beside a new name."""
    old, new = (
        replace(one, die_kinds=tuple(one.kinds) if old.push and new.push else one.die_kinds)
        for one in (old, new)
    )
    old = replace(old, id=new.id) if old.name != new.name else old
    return [line[0].upper() + line[1:] for line in _Comparison(old, new).lines("", "", old, new)]
