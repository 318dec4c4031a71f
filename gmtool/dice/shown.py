"""Dice as they lie on the table: all that it takes to draw them, and nothing else."""

from typing import Literal

from gmtool.dice.pool import Group, Pool
from gmtool.record import Record

State = Literal["blank", "miss", "success", "locked", "bane", "held"]


class ShownDie(Record, frozen=True):
    face: int
    state: State
    rerolled: bool = False
    # Those of a face that scores several, beyond the first.
    more: int = 0


class ShownGroup(Record, frozen=True):
    label: str
    kind: str
    sides: int
    dice: tuple[ShownDie, ...]


def _state(group: Group, position: int, pushable: bool) -> State:
    face = group.faces[position]
    if group.die.score(face):
        return "success"
    if position in group.banes:
        return "bane"
    return "locked" if pushable and group.is_locked(face) else "miss"


def shown(pool: Pool, pushable: bool = False) -> tuple[ShownGroup, ...]:
    """Dice without a face yet are blank."""
    return tuple(
        ShownGroup(
            group.label,
            group.kind,
            group.die.sides,
            tuple(
                ShownDie(
                    group.faces[at],
                    _state(group, at, pushable),
                    at in group.rerolled,
                    max(0, group.die.score(group.faces[at]) - 1),
                )
                if at < len(group.faces)
                else ShownDie(0, "blank")
                for at in range(group.count)
            ),
        )
        for group in pool
    )
