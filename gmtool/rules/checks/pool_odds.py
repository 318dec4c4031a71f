"""The odds of a pool that nobody in particular rolls, as `gmtool odds` and the game's editor give them."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from gmtool.dice import odds
from gmtool.dice.die import CONDITION, ITEM
from gmtool.dice.pool import Group, Pool
from gmtool.model.ruleset import Ruleset


class PoolChance(NamedTuple):
    key: str
    label: str
    chance: float


def pool_chances(ruleset: Ruleset, pool: Pool, joining: Pool, need: int) -> Iterator[PoolChance]:
    """For a player who pushes only after a failure, under the house rules that the game starts with."""
    yield PoolChance("pass", "Pass", odds.pass_chance(pool, need))
    if ruleset.push is None:
        return
    every_one = ruleset.house_rules.every_one_is_a_bane
    pushed = odds.push_odds(pool, need, every_one, joining)
    yield PoolChance("pass_with_push", "Pass, pushing after a failure", pushed.with_push)
    is_linked = any(one.condition for one in ruleset.attributes)
    if ruleset.conditions or (is_linked and CONDITION in ruleset.push_moves):
        harm = "A condition" if ruleset.conditions else "Harm"
        yield PoolChance("condition", f"{harm} from that push", pushed.condition)
    costs = {cost for kind in ruleset.kinds_in_use for cost in kind.bane_costs}
    for tracker in (one for one in ruleset.trackers if one.key in costs):
        risk = odds.push_risk(pool, need, every_one, joining, partial(_costs, tracker.key))
        yield PoolChance(f"tracker:{tracker.name.lower()}", f"A bane that costs {tracker.name}", risk)
    if ruleset.gear and ITEM in ruleset.push_moves:
        yield PoolChance("gear_damage", "Gear damage from that push", pushed.gear_damage)
    if any(kind.bars_push for kind in ruleset.kinds):
        yield PoolChance("barred", "A 1 that bars the push", odds.barred_chance(pool))
    for table in dict.fromkeys(kind.bane_table for kind in ruleset.kinds_in_use if kind.bane_table):
        later = odds.push_risk(pool, need, every_one, joining, partial(_rolls, table))
        yield PoolChance(
            f"table:{table.lower()}", f"{table}, before or after it", odds.barred_chance(pool, table) + later
        )


def _costs(tracker: str, group: Group) -> bool:
    return tracker in group.bane_costs


def _rolls(table: str, group: Group) -> bool:
    return group.bane_table == table
