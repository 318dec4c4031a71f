"""From a plan to dice that have fallen: thrown by a dice source, or called out by their successes."""

from msgspec.structs import replace

from gmtool.dice.amounts import added_up, dice_of
from gmtool.dice.die import ITEM
from gmtool.dice.pool import Pool, most_successes, notation
from gmtool.errors import Refusal
from gmtool.model.check import Check, Roll
from gmtool.model.creature import Foe
from gmtool.model.session import Session
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.results import with_roll
from gmtool.rules.engine.play import Play
from gmtool.rules.engine.wording import counted, successes_text


def is_gms(session: Session, check: Check, roll: Roll) -> bool:
    """Whether its dice are the GM's: those of a foe, a poison, or loose dice in a contest."""
    return isinstance(session.find(roll.side.actor), Foe) if roll.side.actor else len(check.rolls) > 1


def called_order(session: Session, check: Check) -> list[int]:
    """The rolls that have dice, those of the players first."""
    with_dice = [at for at, roll in enumerate(check.rolls) if roll.side.fixed is None]
    return sorted(with_dice, key=lambda at: is_gms(session, check, check.rolls[at]))


def with_calls(session: Session, check: Check, got: tuple[int, ...]) -> Check:
    order = called_order(session, check) if got else []
    if len(got) > len(order):
        raise Refusal(f"Expected the successes of {counted(len(order), 'roll')}, but got {len(got)} numbers.")
    for at, successes in zip(order, got, strict=False):
        roll = check.rolls[at]
        if successes > (most := most_successes(roll.pool)):
            raise Refusal(f"{notation(roll.pool)} can give at most {successes_text(most)}, not {successes}.")
        check = with_roll(check, at, replace(roll, got=successes))
    return check


def thrown(play: Play, plan: Plan) -> Check:
    """All dice are asked for at once. With several rollers, the request says whose they are."""
    session, check = play.session, plan.check
    several = sum(bool(roll.pool) for roll in check.rolls) > 1
    request = [
        replace(
            group,
            label=f"{roll.side.name}: {group.label}" if several and roll.side.actor else group.label,
            by_gm=is_gms(session, check, roll),
        )
        for roll in check.rolls
        if roll.got is None
        for group in roll.pool
    ]
    fallen = iter(play.dice.roll((*request, *dice_of(plan.amount, is_gms(session, check, check.rolls[0])))))
    rolls = tuple(
        replace(roll, pool=tuple(replace(group, faces=next(fallen).faces) for group in roll.pool))
        if roll.got is None
        else roll
        for roll in check.rolls
    )
    return replace(check, id=play.new_id(), rolls=rolls, amount=added_up(plan.amount, fallen).total)


class CountsWanted(Refusal):
    """A roll that was called out has no faces to reroll. It carries the roll, so that the tray can ask."""

    def __init__(self, roll: Roll) -> None:
        harmful, wearing = bane_groups(roll.pool)
        example = f"push got {roll.successes}{' banes 0' * bool(harmful)}{' wear 0' * bool(wearing)}"
        super().__init__(
            f"That roll was given by its successes, so give its push the same way, like “{example}”."
        )
        self.roll = roll


def bane_groups(pool: Pool) -> tuple[list[int], list[int]]:
    """The groups whose banes harm the roller, and those whose banes wear an item."""
    wearing = [at for at, group in enumerate(pool) if ITEM in group.bane_costs]
    return [at for at, group in enumerate(pool) if group.bane_costs and at not in wearing], wearing


def _banes_by_group(pool: Pool, places: list[int], counts: tuple[int, ...], what: str) -> dict[int, int]:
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
