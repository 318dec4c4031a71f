"""Finding, replacing and removing a record in a list, by its id."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from gmtool.errors import Refusal


class Identified(Protocol):
    @property
    def id(self) -> str: ...


class Named(Protocol):
    @property
    def name(self) -> str: ...


WithId = TypeVar("WithId", bound=Identified)


def with_record(records: tuple[WithId, ...], record: WithId) -> tuple[WithId, ...]:
    """The records with this one in place of its namesake by id, or added at the end."""
    for at, known in enumerate(records):
        if known.id == record.id:
            return (*records[:at], record, *records[at + 1 :])
    return (*records, record)


def without(records: tuple[WithId, ...], *ids: str) -> tuple[WithId, ...]:
    return tuple(record for record in records if record.id not in ids)


def by_id(records: Sequence[WithId], record_id: str, what: str) -> WithId:
    for record in records:
        if record.id == record_id:
            return record
    raise Refusal(f"That {what} is no longer there.")


def names_of(records: Iterable[Named]) -> list[str]:
    return [record.name for record in records]
