"""Which dice a push rerolls, and which of them are banes afterwards."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from gmtool.dice.pool import Group, Pool
from gmtool.dice.sources import DiceSource

# A die's place in a pool: its group, and its position there.
Place = tuple[int, int]


def rerollable(pool: Pool, held: Collection[Place] = ()) -> list[tuple[int, ...]]:
    """For each group, the positions that a push would reroll."""
    return [
        tuple(
            position
            for position in range(len(group.faces))
            if not group.is_locked(group.faces[position]) and (index, position) not in held
        )
        for index, group in enumerate(pool)
    ]


def reroll_count(pool: Pool, held: Collection[Place] = ()) -> int:
    return sum(map(len, rerollable(pool, held)))


def _pushed(group: Group, positions: tuple[int, ...], fresh: Iterator[int], every_one: bool) -> Group:
    faces = tuple(next(fresh) if at in positions else face for at, face in enumerate(group.faces))
    banes = tuple(
        at for at, face in enumerate(faces) if group.is_bane(face) and (every_one or at in positions)
    )
    return replace(group, faces=faces, first_faces=group.faces, rerolled=positions, banes=banes)


def push(
    pool: Pool, held: Collection[Place], dice: DiceSource, every_one: bool = False, by_gm: bool = False
) -> Pool:
    """With `every_one`, the 1s of the first throw are banes too."""
    places = list(zip(pool, rerollable(pool, held), strict=True))
    wanted = tuple(
        replace(group, count=len(positions), faces=(), by_gm=by_gm)
        for group, positions in places
        if positions
    )
    fresh = (face for group in dice.roll(wanted) for face in group.faces)
    return tuple(_pushed(group, positions, fresh, every_one) for group, positions in places)
