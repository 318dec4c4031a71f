"""What a push of the dice now showing may bring, under the session's house rules."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gmtool.dice import odds, pushing
from gmtool.dice.die import ITEM
from gmtool.dice.pool import Group, Pool
from gmtool.dice.pushing import Place
from gmtool.model.check import Check, Roll
from gmtool.model.session import Session
from gmtool.rules.checks.chances import Chance
from gmtool.rules.checks.push import harm_of, push_shortfall, tracker_for
from gmtool.rules.checks.results import results
from gmtool.rules.creatures.standing import bearer_of, room_for_harm


class Stakes(NamedTuple):
    """Dangers that cannot happen are left out."""

    dice: int
    gain: Chance
    risks: list[Chance]
    ruin: list[Chance]


def sure_banes(session: Session, group: Group) -> int:
    """Those that show already, and that a push would count."""
    staying = [face for face in group.faces if group.is_locked(face)]
    return sum(map(group.is_bane, staying)) * session.house_rules.every_one_is_a_bane


def _banes(session: Session, group: Group) -> list[float]:
    return [0.0] * sure_banes(session, group) + odds.bane_chances(group)


def _dangers(session: Session, roll: Roll, rerolled: Pool) -> Iterator[tuple[Chance, Chance | None]]:
    """The chance of each cost, and of the worst that it can do."""
    actor, rules = session.find(roll.side.actor), session.ruleset.push
    costs = list(dict.fromkeys(cost for group in rerolled for cost in group.bane_costs if cost != ITEM))
    # The push's own price may be the last straw, with the banes or alone.
    price = {rules.tracker: rules.stress} if rules and rules.stress else {}
    harmed = {tracker_for(session.ruleset, roll, cost) for cost in costs}
    for cost in (*costs, *(key for key in price if key not in harmed)):
        banes = odds.total(_banes(session, group) for group in rerolled if cost in group.bane_costs)
        if not (key := tracker_for(session.ruleset, roll, cost)):
            yield Chance(odds.at_least(banes, 1) * (actor is None), "of a condition"), None
            continue
        tracker = session.ruleset.tracker(key)
        if (bearer := actor and bearer_of(session, actor, key)) is None and actor:
            continue
        room = room_for_harm(session, bearer, tracker) if bearer and tracker.out else 0
        harms = (harm_of(session, cost, count) + price.get(key, 0) for count in range(len(banes)))
        out = sum(chance for harm, chance in zip(harms, banes, strict=True) if harm >= room > 0)
        loss = f"to lose {tracker.name}" if tracker.drains else tracker.name
        yield Chance(odds.at_least(banes, 1), loss), Chance(out, tracker.out)
    if rules and push_shortfall(session, roll):
        yield Chance(0, ""), Chance(1, f"short of {session.ruleset.tracker(rules.tracker).name}")
    for table in dict.fromkeys(group.bane_table for group in rerolled if group.bane_table):
        banes = odds.total(_banes(session, group) for group in rerolled if group.bane_table == table)
        yield Chance(odds.at_least(banes, 1), table), None
    for group in rerolled:
        item = actor.item(group.item) if actor else None
        if ITEM in group.bane_costs and (bonus := item.bonus if item else len(group.faces)):
            banes = _banes(session, group)
            yield (
                Chance(odds.at_least(banes, 1), f"{group.label} damaged"),
                Chance(odds.at_least(banes, bonus), f"{group.label} breaks for good"),
            )


def push_stakes(session: Session, check: Check, index: int, held: Collection[Place] = ()) -> Stakes | None:
    """None for a roll that was called out, since they depend on the faces."""
    roll, result = check.rolls[index], results(check)[index]
    if roll.got is not None:
        return None
    places = pushing.thrown_again(roll.pool, held, roll.joining)
    rerolled = tuple(replace(group, count=len(at)) for group, at in places)
    if result.need is not None and result.successes < result.need:
        gain = Chance(odds.pass_chance(rerolled, result.need - result.successes), "to pass")
    else:
        gain = Chance(odds.pass_chance(rerolled, 1), "of more successes")
    dangers = list(_dangers(session, roll, rerolled))
    return Stakes(
        sum(group.count for group in rerolled),
        gain,
        [risk for risk, _ in dangers if risk.chance],
        [ruin for _, ruin in dangers if ruin and ruin.chance],
    )
