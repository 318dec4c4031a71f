"""Which dice a push rerolls, and which of them are banes afterwards."""

from collections.abc import Collection

from msgspec.structs import replace

from gmtool.dice.pool import Group, Pool
from gmtool.dice.sources import DiceSource

# A die's place in a pool: its group, and its position there.
Place = tuple[int, int]


def is_locked(group: Group, position: int) -> bool:
    face = group.faces[position]
    return face == 1 or face >= group.die.success_from


def rerollable(pool: Pool, held: Collection[Place] = ()) -> list[tuple[int, ...]]:
    """For each group, the positions that a push would reroll."""
    return [
        tuple(
            position
            for position in range(len(group.faces))
            if not is_locked(group, position) and (index, position) not in held
        )
        for index, group in enumerate(pool)
    ]


def reroll_count(pool: Pool, held: Collection[Place] = ()) -> int:
    return sum(map(len, rerollable(pool, held)))


def push(pool: Pool, held: Collection[Place], dice: DiceSource) -> Pool:
    places = rerollable(pool, held)
    wanted = tuple(
        replace(group, count=len(positions), faces=())
        for group, positions in zip(pool, places, strict=True)
        if positions
    )
    fresh = (face for group in dice.roll(wanted) for face in group.faces)
    return tuple(
        replace(
            group,
            faces=tuple(next(fresh) if at in positions else face for at, face in enumerate(group.faces)),
            first_faces=group.faces,
            rerolled=positions,
        )
        for group, positions in zip(pool, places, strict=True)
    )


def banes(group: Group, every_one: bool) -> tuple[int, ...]:
    """Positions of the group's banes. Skill dice and unpushed dice have none."""
    if group.kind == "skill" or not group.first_faces:
        return ()
    return tuple(
        position
        for position, face in enumerate(group.faces)
        if face == 1 and (every_one or position in group.rerolled)
    )
