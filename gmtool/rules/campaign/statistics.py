"""What the log says of each character's dice, health and Stress.

Each character has a series in the order of the log. An action adds to its end, an undo cuts its end off,
and an evening is a slice of it, so no answer needs a walk through the log. The series go back only as far as
has been asked.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

from gmtool.dice.odds import expected_successes
from gmtool.model.creature import Character
from gmtool.model.log import PAGE, Entry, Log
from gmtool.model.ruleset import Ruleset
from gmtool.rules.campaign.log_search import entries_in, shared_length

T = TypeVar("T")
_PLACE = itemgetter(0)


class Luck(NamedTuple):
    """First rolls only: a push is a choice, and would flatter whoever makes it often."""

    rolls: int = 0
    successes: int = 0
    expected: float = 0.0


class Vitals(NamedTuple):
    health: int
    stress: int


class _Series(Generic[T]):
    def __init__(self) -> None:
        self._log, self._start = Log(), 0
        self._series: defaultdict[str, list[tuple[int, T]]] = defaultdict(list)

    def _read(self, entry: Entry) -> Iterator[tuple[str, T]]:
        raise NotImplementedError

    def _start_at(self, place: int) -> None:
        self._start = place
        self._series.clear()

    def follow(self, log: Log, since: int = 0) -> None:
        """Spans may then start at `since` or later."""
        kept = shared_length(self._log, log)
        if since < self._start or kept <= self._start:
            self._start_at(kept := since)
        elif kept < len(self._log):
            for series in self._series.values():
                del series[bisect_left(series, kept, key=_PLACE) :]
        self._log = log
        for place, entry in entries_in(log, range(kept, len(log))):
            for creature_id, value in self._read(entry):
                self._series[creature_id].append((place, value))

    def _before(self, creature_id: str, place: int) -> T | None:
        series = self._series[creature_id]
        count = bisect_left(series, place, key=_PLACE)
        return series[count - 1][1] if count else None


class LuckHistory(_Series[Luck]):
    """It keeps running totals."""

    def _read(self, entry: Entry) -> Iterator[tuple[str, Luck]]:
        for roll in entry.check.rolls if entry.check and entry.kind == "roll" else ():
            if roll.pool and roll.side.actor:
                series = self._series[roll.side.actor]
                rolls, successes, expected = series[-1][1] if series else Luck()
                successes += roll.got or sum(group.first_successes for group in roll.pool)
                yield roll.side.actor, Luck(rolls + 1, successes, expected + expected_successes(roll.pool))

    def luck(self, creature_id: str, span: range) -> Luck:
        start, end = (self._before(creature_id, place) or Luck() for place in (span.start, span.stop))
        return Luck(end.rolls - start.rolls, end.successes - start.successes, end.expected - start.expected)


class VitalsChanges(NamedTuple):
    """Moment 0 is the start, and moment n the nth of the entries that changed somebody."""

    entries: list[Entry]
    # For each character, the moments at which they changed. Before the first, nothing is known of them.
    changes: dict[str, list[tuple[int, Vitals]]]
    # Whether earlier changes were left out.
    cut: bool


class VitalsHistory(_Series[Vitals]):
    # The series of every entry that changed anybody. No character has this id.
    _ANYBODY = ""

    def __init__(self, ruleset: Ruleset) -> None:
        super().__init__()
        self._strain = ruleset.push.tracker if ruleset.push else ""
        self._start_at(0)

    def _start_at(self, place: int) -> None:
        super()._start_at(place)
        # Each character's last change before the series, as far back as it has been looked for.
        self._earlier: dict[str, Vitals] = {}
        self._places_left = reversed(range(place))

    def _before_the_series(self, character_id: str) -> Vitals | None:
        while character_id not in self._earlier and (place := next(self._places_left, None)) is not None:
            for who, health, stress in self._log.pages[place // PAGE][place % PAGE].vitals:
                self._earlier.setdefault(who, Vitals(health, stress))
        return self._earlier.get(character_id)

    def _read(self, entry: Entry) -> Iterator[tuple[str, Vitals]]:
        for character_id, health, stress in entry.vitals:
            yield character_id, Vitals(health, stress)
        if entry.vitals:
            yield self._ANYBODY, Vitals(0, 0)

    def _within(self, character_id: str, span: range, most: int) -> list[tuple[int, Vitals]]:
        series = self._series[character_id]
        start, stop = (bisect_left(series, place, key=_PLACE) for place in (span.start, span.stop))
        return series[max(start, stop - most) : stop]

    def _opening(self, character: Character) -> Vitals | None:
        if earlier := self._before_the_series(character.id):
            return earlier
        for character_id, health, stress in self._log[0].opening_vitals if self._log else ():
            if character_id == character.id:
                return Vitals(health, stress)
        return None if self._series[character.id] else Vitals(character.health, character.level(self._strain))

    def changes_in(self, characters: tuple[Character, ...], span: range, most: int) -> VitalsChanges:
        """The last `most` changes within a span of the log."""
        places = [place for place, _ in self._within(self._ANYBODY, span, most + 1)]
        if cut := len(places) > most:
            del places[0]
            span = range(places[0], span.stop)
        moments = {place: moment for moment, place in enumerate(places, 1)}
        changes = {}
        for character in characters:
            start = self._before(character.id, span.start) or self._opening(character)
            later = [(moments[place], vitals) for place, vitals in self._within(character.id, span, most)]
            changes[character.id] = [(0, start), *later] if start else later
        return VitalsChanges([self._log[place] for place in places], changes, cut)
