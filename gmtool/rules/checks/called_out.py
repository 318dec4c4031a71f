"""Real dice that are given by their successes and banes, and so have no faces."""

from msgspec.structs import replace

from gmtool.dice.die import ITEM
from gmtool.dice.pool import Pool, most_successes, notation
from gmtool.dice.pushing import joined
from gmtool.errors import Refusal
from gmtool.model.check import Check, Roll
from gmtool.model.session import Session
from gmtool.rules.checks.results import with_roll
from gmtool.rules.checks.throwing import is_gms
from gmtool.rules.engine.wording import counted, successes_text


def called_order(session: Session, check: Check) -> list[int]:
    """The rolls that have dice, those of the players first."""
    with_dice = [at for at, roll in enumerate(check.rolls) if roll.side.fixed is None]
    return sorted(with_dice, key=lambda at: is_gms(session, check, check.rolls[at]))


def _with_called_banes(pool: Pool, ones: int) -> Pool:
    barring = [at for at, group in enumerate(pool) if group.bars_push]
    if ones > sum(pool[at].count for at in barring):
        raise Refusal(f"{notation(pool)} cannot give {counted(ones, 'bane')} before a push.")
    counts = _shared_out(pool, barring, ones)
    return tuple(replace(group, banes=tuple(range(counts.get(at, 0)))) for at, group in enumerate(pool))


def _shared_out(pool: Pool, places: list[int], banes: int) -> dict[int, int]:
    """Among groups for which it makes no difference. The last takes what the others have no dice for."""
    counts = {}
    for at in places:
        room = pool[at].count - sum(pool[at].die.score(face) > 0 for face in pool[at].faces)
        counts[at] = banes if at == places[-1] else min(banes, room)
        banes -= counts[at]
    return counts


def with_calls(session: Session, check: Check, got: tuple[int, ...], banes: tuple[int, ...] = ()) -> Check:
    """`banes` are the 1s on dice that bar the push, a number for each roll."""
    order = called_order(session, check) if got else []
    if len(got) > len(order):
        raise Refusal(f"Expected the successes of {counted(len(order), 'roll')}, but got {len(got)} numbers.")
    if len(banes) > len(got):
        raise Refusal("Banes go with the successes that they came with, like “got 2 banes 1”.")
    for at, successes, ones in zip(order, got, (*banes, *[0] * len(got)), strict=False):
        roll = replace(check.rolls[at], pool=_with_called_banes(check.rolls[at].pool, ones))
        if successes > (
            most := most_successes(replace(one, count=one.count - len(one.banes)) for one in roll.pool)
        ):
            limit = f"{notation(roll.pool)} can give at most {successes_text(most)}"
            raise Refusal(
                f"{limit if roll.pool else 'This roll has no dice, so it has 0 successes'}, not {successes}."
            )
        check = with_roll(check, at, replace(roll, got=successes))
    return check


class CountsWanted(Refusal):
    """A roll that was called out has no faces to reroll. It carries the roll, so that the tray can ask."""

    def __init__(self, roll: Roll) -> None:
        harmful, wearing = bane_groups(joined(roll.pool, roll.joining))
        example = f"push got {roll.successes}{' banes 0' * bool(harmful)}{' wear 0' * bool(wearing)}"
        super().__init__(
            f"That roll was given by its successes, so give its push the same way, like “{example}”."
        )
        self.roll = roll


def bane_groups(pool: Pool) -> tuple[list[int], list[int]]:
    """The groups whose banes harm the roller, and those whose banes wear an item."""
    wearing = [at for at, group in enumerate(pool) if ITEM in group.bane_costs]
    return [at for at, group in enumerate(pool) if group.has_banes and at not in wearing], wearing


def _banes_by_group(pool: Pool, places: list[int], counts: tuple[int, ...], what: str) -> dict[int, int]:
    effects = {
        (pool[at].bane_costs, pool[at].bane_gives, pool[at].bane_table, pool[at].item) for at in places
    }
    if len(counts) == len(effects) == 1:
        return _shared_out(pool, places, counts[0])
    if any(counts) and len(counts) != len(places):
        labels = " and ".join(pool[at].label for at in places)
        raise Refusal(
            f"Give the {what} of {labels}, a number each."
            if places
            else f"This pool has no dice that give {what}."
        )
    return dict(zip(places, counts, strict=False))


def called_push(roll: Roll, got: int, banes: tuple[int, ...], wear: tuple[int, ...], every_one: bool) -> Roll:
    """Counts that the pool cannot give are refused. No faces are made up."""
    roll = replace(roll, pool=joined(roll.pool, roll.joining))
    harmful, wearing = bane_groups(roll.pool)
    counts = _banes_by_group(roll.pool, harmful, banes, "banes") | _banes_by_group(
        roll.pool, wearing, wear, "wear"
    )
    if got < roll.successes:
        raise Refusal(f"Successes stay in a push, so it ends with at least {roll.successes}.")
    most = 0
    for at, group in enumerate(roll.pool):
        locked = [face for face in group.faces if group.is_locked(face)]
        old_banes = sum(map(group.is_bane, locked)) * every_one
        free = group.count - len(locked) - max(0, counts.get(at, 0) - old_banes)
        if free < 0:
            raise Refusal(f"{group.notation} cannot give {counted(counts[at], 'bane')} in this push.")
        most += group.successes + free * max(group.die.scores)
    if got > most:
        raise Refusal(f"With those banes, this push can give at most {successes_text(most)}, not {got}.")
    pool = (
        replace(group, faces=(), first_faces=group.faces, banes=tuple(range(counts.get(at, 0))))
        for at, group in enumerate(roll.pool)
    )
    return replace(roll, pool=tuple(pool), got=got)
