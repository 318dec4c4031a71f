"""From a plan to dice that have fallen."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmtool.dice.amounts import added_up, dice_of
from gmtool.dice.pushing import with_first_banes
from gmtool.model.check import Check, Roll
from gmtool.model.creature import Foe
from gmtool.model.session import Session
from gmtool.rules.checks.plan import Plan
from gmtool.rules.creatures.game_tables import RollGameTables, TableRoll
from gmtool.rules.engine.play import Play


def is_gms(session: Session, check: Check, roll: Roll) -> bool:
    """Whether its dice are the GM's: those of a foe, a poison, or loose dice in a contest."""
    return isinstance(session.find(roll.side.actor), Foe) if roll.side.actor else len(check.rolls) > 1


def _barred(roll: Roll) -> Roll:
    barring = next((group for group in roll.pool if group.banes), None)
    if barring is None or roll.no_push:
        return roll
    return replace(roll, no_push=f"A 1 on the {barring.public_label or barring.label} dice bars the push.")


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
        replace(
            roll,
            pool=tuple(with_first_banes(replace(group, faces=next(fallen).faces)) for group in roll.pool),
        )
        if roll.got is None
        else roll
        for roll in check.rolls
    )
    return replace(
        check, id=play.new_id(), rolls=tuple(map(_barred, rolls)), amount=added_up(plan.amount, fallen).total
    )


def call_for_tables(play: Play, check: Check, rolls: Iterable[int]) -> None:
    """Those that the banes of these rolls lead to. Loose dice have nobody to roll for."""
    draws = tuple(
        TableRoll(table, check.rolls[at].side.actor, check.secret, check.id, at)
        for at in rolls
        for table in dict.fromkeys(group.bane_table for group in check.rolls[at].pool if group.banes)
        if table and check.rolls[at].side.actor
    )
    play.due += [RollGameTables(draws)] * bool(draws)
