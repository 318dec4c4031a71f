"""What an ability or a shot costs. It is paid pass or fail, and having too little only warns."""

from functools import lru_cache
from typing import NamedTuple

from gmtool.model.ability import Expense
from gmtool.model.creature import Creature, Item
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.tracker import Tracker
from gmtool.rules.creatures.items import adjust_quantity, item_called
from gmtool.rules.creatures.standing import room_for_harm, trackers_of
from gmtool.rules.creatures.trackers import harm
from gmtool.rules.engine.play import Play
from gmtool.rules.engine.wording import folded


class CostSource(NamedTuple):
    """Where a cost comes from: a tracker or an item, of the payer or of the party."""

    owner: Creature
    tracker: Tracker | None = None
    item: Item | None = None


@lru_cache
def _spellings(*names: str) -> set[str]:
    return {folded(name) for name in names if name}


def cost_source(session: Session, payer: Creature, of: str) -> CostSource | None:
    name = folded(of)
    for owner in (payer, *[session.stash] * (not payer.is_enemy)):
        for tracker in trackers_of(session.ruleset, owner):
            if name in _spellings(tracker.id, tracker.name):
                return CostSource(owner, tracker)
        if owner is payer and (item := item_called(owner, of)):
            return CostSource(owner, item=item)
    return None


def cost_name(ruleset: Ruleset, cost: Expense) -> str:
    return next((tracker.name for tracker in ruleset.trackers if tracker.key == cost.of), cost.of)


def cost_key(ruleset: Ruleset, name: str) -> str:
    """What an `Expense` is `of`, for the name that the GM knows it by."""
    return next((tracker.key for tracker in ruleset.trackers if folded(tracker.name) == folded(name)), name)


def left_in(session: Session, source: CostSource | None) -> int:
    if source and source.tracker:
        return room_for_harm(session, source.owner, source.tracker)
    return source.item.quantity if source and source.item else 0


def shortfall(session: Session, payer: Creature, cost: Expense) -> str:
    """The warning, if there is too little."""
    left, name = left_in(session, cost_source(session, payer, cost.of)), cost_name(session.ruleset, cost)
    return (
        ""
        if left >= cost.amount
        else f"This costs {cost.amount} {name}, and {payer.label} has {left or 'none'} to spend."
    )


def pay(play: Play, payer_id: str, cost: Expense, hidden_by: str = "") -> None:
    source = cost_source(play.session, play.creature(payer_id), cost.of)
    if source and source.tracker:
        harm(play, source.owner.id, source.tracker.key, cost.amount, hidden_by)
    elif source and source.item:
        adjust_quantity(play, source.owner.id, source.item.id, -cost.amount, hidden_by)
