"""Whom and which rolls the players know of."""

from gmtool.model.check import Check, Roll
from gmtool.model.session import Session
from gmtool.rules.engine.wording import (
    Part,
    Private,
    for_players,
)


def someone(session: Session, creature_id: str, name: str = "someone") -> Part:
    if creature := session.find(creature_id):
        return creature
    absent = session.find_elsewhere(creature_id)
    return Private(absent.label if absent else name, None)


def target_of(session: Session, roll: Roll) -> Part:
    return someone(session, roll.target, roll.target_name or "someone")


def is_known(session: Session, creature_id: str) -> bool:
    """Whether the players know of this creature. They always know of nobody."""
    return not creature_id or for_players([someone(session, creature_id)]) is not None


def is_seen(session: Session, roll: Roll) -> bool:
    """Whether the players see this roll's successes."""
    return roll.side.fixed is None and is_known(session, roll.side.actor)


def is_open(session: Session, check: Check, *rolls: Roll) -> bool:
    """Whether the players may learn how these rolls compare."""
    return check.show_need or all(is_seen(session, roll) for roll in rolls)


def is_between_known(session: Session, roll: Roll) -> bool:
    """Whether the players know both the roller and the target."""
    return is_known(session, roll.side.actor) and is_known(session, roll.target)
