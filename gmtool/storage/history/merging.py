"""Bringing a state from the history together with the present one."""

from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from gmtool.model.session import Session
from gmtool.rules.engine.edits import merged_text, with_edits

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


def with_typing(start: Session, now: Session, end: Session) -> Session:
    """`end`, with what has been typed between `start` and `now`."""
    return with_edits(start, now, end, merged_text)
