"""What differs between two rulesets, in words."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from gmtool.dice.amounts import Amount
from gmtool.dice.die import Die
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
    "condition": "harms",
    "out": "word for being out",
    "drains": "counts down",
    "topics": "reference pages",
    "push": "pushing",
    "gear": "gear dice",
    "need_name": "word for the need",
    "default_need": "usual need",
    **{rule.key: rule.label.lower() for rule in HOUSE_RULES},
}


def _name(thing: Any) -> str:
    return str(getattr(thing, "name", "") or getattr(thing, "title", ""))


def _text(key: str, value: Any) -> str:
    if rule := next((rule for rule in HOUSE_RULES if rule.key == key), None):
        return dict(rule.choices)[value]
    if isinstance(value, tuple):
        return "; ".join(_text("", one) for one in value) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Die):
        return die_text(value)
    is_words = isinstance(value, Amount) or not isinstance(value, Struct | dict)
    return ("none" if value in (None, "") else str(value)) if is_words else "…"


def _of_lists(label: str, old: tuple[Any, ...], new: tuple[Any, ...]) -> Iterator[str]:
    before, after = ({_name(one): one for one in each} for each in (old, new))
    for word, these, others in (("add", after, before), ("remove", before, after)):
        if names := [name for name in these if name not in others]:
            yield f"{label}: {word} {series(names, len(names))}"
    for name in after:
        if name in before:
            yield from _of_values(f"{label}, {name}", "", before[name], after[name])
    if [name for name in before if name in after] != [name for name in after if name in before]:
        yield f"{label}: a new order"


def _of_values(label: str, key: str, old: Any, new: Any) -> Iterator[str]:
    if old == new:
        return
    is_table = [isinstance(one, Struct) and not isinstance(one, Die | Amount) for one in (old, new)]
    if all(is_table):
        for field, value in asdict(new).items():
            words = _WORDS.get(field, field.replace("_", " "))
            yield from _of_values(f"{label}, {words}".removeprefix(", "), field, getattr(old, field), value)
    elif any(is_table):
        yield f"{label}: {'added' if is_table[1] else 'removed'}"
    elif isinstance(new, tuple) and all(map(_name, (*old, *new))):
        yield from _of_lists(label, old, new)
    else:
        texts = [_text(key, old), _text(key, new)]
        is_short = all(len(text) <= _LONGEST_VALUE and "\n" not in text and "…" not in text for text in texts)
        yield f"{label}: {' → '.join(texts) if is_short else 'changed'}"


def differences(old: Ruleset, new: Ruleset) -> list[str]:
    """Such as "Pushing, cost: 1 → 2"."""
    old, new = (
        replace(one, die_kinds=tuple(one.kinds) if old.push and new.push else one.die_kinds)
        for one in (old, new)
    )
    return [line[0].upper() + line[1:] for line in _of_values("", "", old, new)]
