"""What many fights came to. All of it is sums of whole numbers, so any sharing of the work adds up alike."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from functools import lru_cache
from math import sqrt

from msgspec import msgpack

from gmtool.model.creature import Creature
from gmtool.model.session import Session
from gmtool.rules.combat.forecast.matchup import Matchup, Tactics, staged
from gmtool.rules.combat.forecast.moves import Playbook
from gmtool.rules.combat.forecast.skirmish import Skirmish
from gmtool.rules.creatures.game_tables import RollGameTables
from gmtool.rules.creatures.standing import trackers_of

USUAL_FIGHTS = 1000
# Kinds of cost.
TRACKER, ITEM, WEAR, BROKEN, USES, TABLE = "trackers", "items", "wear", "broken", "uses", "tables"

_Z_95 = 1.96


@dataclass
class Totals:
    fights: int = 0
    rounds: int = 0
    # Pushes count too.
    rolls: int = 0
    verdicts: Counter[str] = field(default_factory=Counter)
    # Fights, by how many characters were out at any time.
    down: Counter[int] = field(default_factory=Counter)
    # Fights, by the id of a character who was.
    fallen: Counter[str] = field(default_factory=Counter)
    # By the kind of cost and its name.
    costs: Counter[tuple[str, str]] = field(default_factory=Counter)

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(*(getattr(self, one.name) + getattr(other, one.name) for one in fields(self)))

    def share(self, fights: int) -> float:
        return fights / max(1, self.fights)

    @property
    def wins(self) -> float:
        return self.share(self.verdicts["won"])

    @property
    def cut_off(self) -> float:
        return self.share(self.verdicts["cut off"])

    @property
    def margin(self) -> float:
        """To the far end of the 95% Wilson interval, which is not 0 even if every fight was won."""
        fights, wins, z = max(1, self.fights), self.wins, _Z_95
        middle = (wins + z * z / (2 * fights)) / (1 + z * z / fights)
        half = z * sqrt(wins * (1 - wins) / fights + z * z / (4 * fights**2)) / (1 + z * z / fights)
        return abs(middle - wins) + half


def _costs(session: Session, before: Creature, after: Creature) -> Iterator[tuple[tuple[str, str], int]]:
    for tracker in trackers_of(session.ruleset, before):
        yield (TRACKER, tracker.name), tracker.harm(after.level(tracker.key) - before.level(tracker.key))
    for old in before.gear if before.gear is not after.gear else ():
        new = after.item(old.id)
        yield (ITEM, old.name), old.quantity - (new.quantity if new else 0)
        if new:
            yield (WEAR, old.name), old.bonus - new.bonus
            yield (BROKEN, old.name), new.broken and not old.broken
    for was, now in zip(before.abilities, after.abilities, strict=True):
        yield (USES, was.name), now.used - was.used


def play_fights(playbook: Playbook, tactics: Tactics, seed: int, numbers: range) -> Totals:
    """Each fight has dice of its own, which follow from the seed and its number."""
    totals, start = Totals(), playbook.start
    for number in numbers:
        fight = Skirmish(playbook, tactics, f"{seed} {number}")
        totals.verdicts[fight.play_out()] += 1
        totals.fights += 1
        totals.rounds += fight.rounds
        totals.rolls += fight.rolls
        fallen = [one.id for one in start.characters if one.id in fight.fallen]
        totals.down[len(fallen)] += 1
        totals.fallen.update(fallen)
        for before in (*start.characters, start.stash):
            for cost, amount in _costs(start, before, fight.creature(before.id)):
                if amount > 0:
                    totals.costs[cost] += amount
        # A table's results are words, so its rolls are only counted.
        for due in fight.due:
            for draw in due.draws if isinstance(due, RollGameTables) else ():
                totals.costs[TABLE, draw.table] += any(one.id == draw.creature for one in start.characters)
    return totals


@lru_cache(maxsize=4)
def _unpacked(packed: bytes) -> tuple[Playbook, Tactics]:
    matchup = msgpack.decode(packed, type=Matchup)
    return Playbook(staged(matchup)), matchup.tactics


def play_packed(packed: bytes, seed: int, numbers: range) -> Totals:
    """For a worker process, which gets many batches of one matchup and prepares it once."""
    return play_fights(*_unpacked(packed), seed, numbers)
