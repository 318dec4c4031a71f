"""Playing a forecast's fights on every core."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial

from msgspec import msgpack

from gmtool.control.workers import in_batches
from gmtool.rules.combat.forecast.matchup import Matchup
from gmtool.rules.combat.forecast.results import Totals, play_packed


def running_totals(
    matchup: Matchup, fights: int, seed: int = 1, played: Totals | None = None
) -> Iterator[Totals]:
    """The totals so far, as they grow. They carry on from those that were `played` earlier."""
    totals, work = played or Totals(), partial(play_packed, msgpack.encode(matchup), seed)
    with closing(in_batches(work, range(totals.fights, fights))) as batches:
        for batch in batches:
            totals += batch
            yield totals
