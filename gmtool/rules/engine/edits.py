"""Applying what was edited in a form onto a record that play may have changed since."""

from collections.abc import Callable, Mapping
from itertools import product
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

T = TypeVar("T")
TextMerge = Callable[[str, str, str], str] | None


def _merged_keys(
    before: Mapping[str, Any], edited: Mapping[str, Any], now: Mapping[str, Any], *, text: TextMerge
) -> dict[str, Any]:
    result = {key: value for key, value in now.items() if key in edited or key not in before}
    for key, value in edited.items():
        if key in before and key in now:
            result[key] = with_edits(before[key], value, now[key], text)
        elif value != before.get(key):
            result[key] = value
    return result


def _keyed(values: tuple[Any, ...]) -> dict[str, Any]:
    """A counter has a key, and no id."""
    return {getattr(value, "key", None) or getattr(value, "id", value): value for value in values}


def with_edits(before: T, edited: T, now: T, text: TextMerge = None) -> T:
    """`now`, with whatever differs between `before` and `edited`. Where both changed, the edit wins.

    With `text`, a text that both have changed is put together by that function.
    """
    if edited == before:
        return now
    if now == before:
        return edited
    three: tuple[Any, Any, Any] = (before, edited, now)
    if text and all(isinstance(one, str) for one in three):
        return cast(T, text(*three))
    if all(isinstance(one, Struct) for one in three):
        return cast(T, replace(three[2], **_merged_keys(*map(asdict, three), text=text)))
    if isinstance(now, dict):
        return cast(T, _merged_keys(*three, text=text))
    if isinstance(now, tuple) and all(isinstance(v, str) or hasattr(v, "id") for one in three for v in one):
        return cast(T, tuple(_merged_keys(*map(_keyed, three), text=text).values()))
    return edited


def with_counted_edits(
    before: tuple[T, ...], edited: tuple[T, ...], now: tuple[T, ...], fields: tuple[str, ...]
) -> tuple[T, ...]:
    """As `with_edits`, but where both have changed one of a record's `fields`, the two changes add up."""
    first, own, played = map(_keyed, (before, edited, now))
    merged = _keyed(with_edits(before, edited, now))
    for key, field in product(first.keys() & own.keys() & played.keys(), fields):
        count = getattr(played[key], field) + getattr(own[key], field) - getattr(first[key], field)
        merged[key] = replace(merged[key], **{field: max(0, count)})
    return tuple(merged.values())


def _lines(text: str) -> list[str]:
    return text.split("\n") if text else []


def merged_text(start: str, typed: str, end: str) -> str:
    """A line stays unless one side has removed it, and the new lines of both sides come in."""
    from difflib import SequenceMatcher

    lines, removed = _lines(start), set[int]()
    added: list[list[str]] = [[] for _ in range(len(lines) + 1)]
    for side in map(_lines, (end, typed)):
        for tag, first, last, since, until in SequenceMatcher(None, lines, side).get_opcodes():
            if tag != "equal":
                removed.update(range(first, last))
                if added[first] != side[since:until]:
                    added[first] += side[since:until]
    kept = ([] if at in removed else lines[at : at + 1] for at in range(len(added)))
    return "\n".join(line for new, old in zip(added, kept, strict=True) for line in new + old)
