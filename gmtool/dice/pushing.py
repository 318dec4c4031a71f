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
            for position, face in enumerate(group.faces)
            if not group.is_locked(face) and (index, position) not in held
        )
        for index, group in enumerate(pool)
    ]


def reroll_count(pool: Pool, held: Collection[Place] = ()) -> int:
    return sum(map(len, rerollable(pool, held)))


def with_first_banes(group: Group) -> Group:
    """Only dice that bar the push have banes before it."""
    if not group.bars_push:
        return group
    return replace(group, banes=tuple(at for at, face in enumerate(group.faces) if group.is_bane(face)))


def joined(pool: Pool, joining: Pool) -> Pool:
    """With the dice that a push adds, which have no faces yet."""
    more = {group.kind: group.count for group in joining}
    grown = [replace(group, count=group.count + more.pop(group.kind, 0)) for group in pool]
    return (*grown, *(group for group in joining if group.kind in more))


def thrown_again(pool: Pool, held: Collection[Place], joining: Pool) -> list[tuple[Group, tuple[int, ...]]]:
    """Each group of the pushed pool, and the positions that get a new face."""
    pool = joined(pool, joining)
    return [
        (group, (*positions, *range(len(group.faces), group.count)))
        for group, positions in zip(pool, rerollable(pool, held), strict=True)
    ]


def _pushed(group: Group, positions: tuple[int, ...], fresh: Iterator[int], every_one: bool) -> Group:
    faces = tuple(next(fresh) if at in positions else group.faces[at] for at in range(group.count))
    banes = tuple(
        at for at, face in enumerate(faces) if group.is_bane(face) and (every_one or at in positions)
    )
    return replace(group, faces=faces, first_faces=group.faces, rerolled=positions, banes=banes)


def push(
    pool: Pool,
    held: Collection[Place],
    dice: DiceSource,
    every_one: bool = False,
    by_gm: bool = False,
    joining: Pool = (),
) -> Pool:
    """With `every_one`, the 1s of the first throw are banes too."""
    places = thrown_again(pool, held, joining)
    wanted = tuple(
        replace(group, count=len(positions), faces=(), by_gm=by_gm)
        for group, positions in places
        if positions
    )
    fresh = (face for group in dice.roll(wanted) for face in group.faces)
    return tuple(_pushed(group, positions, fresh, every_one) for group, positions in places)
