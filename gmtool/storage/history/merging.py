"""Bringing a state from the history together with the present one."""

from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from gmtool.model.session import Session
from gmtool.rules.engine.edits import with_edits

T = TypeVar("T")


def sharing_with(known: Any, value: T) -> T:
    """`value`, made of the objects of `known` where they are equal. Memory and repainting depend on that."""
    if value == known:
        return cast(T, known)
    if isinstance(value, Struct) and type(known) is type(value):
        fields = {name: sharing_with(getattr(known, name), one) for name, one in asdict(value).items()}
        return replace(value, **fields)
    if isinstance(value, tuple) and isinstance(known, tuple):
        return cast(T, (*map(sharing_with, known, value), *value[len(known) :]))
    return value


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


def with_typing(start: Session, now: Session, end: Session) -> Session:
    """`end`, with what has been typed between `start` and `now`."""
    return with_edits(start, now, end, merged_text)
