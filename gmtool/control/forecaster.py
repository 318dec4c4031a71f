"""Keeps one forecast up to date in the background, for a card in the window."""

from threading import Event
from time import monotonic
from typing import NamedTuple

from msgspec import msgpack
from PySide6.QtCore import QObject, Signal

from gmtool.control.background import Task, report_progress
from gmtool.control.forecasting import running_totals
from gmtool.errors import Refusal
from gmtool.rules.combat.forecast.matchup import Matchup, varied
from gmtool.rules.combat.forecast.report import Lineups, lineups_of
from gmtool.rules.combat.forecast.results import USUAL_FIGHTS, Totals

# Fewer fights than this say nothing, and more reports than this would take time from play.
_FEWEST_FIGHTS, _REPORT_SECONDS = 16, 0.25
_MOST_KEPT = 90

# By packed matchup, the oldest first. Every card shares them, so no fight is played twice.
_kept: dict[bytes, Totals] = {}


def _keep(key: bytes, totals: Totals) -> None:
    """Each step is atomic, since an earlier inquiry may still be ending."""
    _kept[key] = totals
    for old in list(_kept)[:-_MOST_KEPT]:
        _kept.pop(old, None)


class Outlook(NamedTuple):
    """What is known so far."""

    lineups: Lineups | None = None
    # The foe of whom there is one more or fewer.
    foe: str = ""
    # Those of 0, 1 and -1 in that foe's number that make a fight, and the totals by each.
    changes: tuple[int, ...] = ()
    totals: dict[int, Totals] = {}
    refusal: str = ""


class _Inquiry:
    def __init__(self, matchup: Matchup, foe: str) -> None:
        self.asked = matchup, foe
        self.outlook, self.stopped = Outlook(), Event()

    def _play(self, change: int, matchup: Matchup, fights: int) -> None:
        key, reported = msgpack.encode(matchup), 0.0
        played = _kept.get(key) or Totals()
        for totals in running_totals(matchup, fights, played=played) if played.fights < fights else [played]:
            _keep(key, totals)
            if self.stopped.is_set():
                return
            is_due = totals.fights >= _FEWEST_FIGHTS and monotonic() > reported + _REPORT_SECONDS
            if is_due or totals.fights >= fights:
                self.outlook = self.outlook._replace(totals={**self.outlook.totals, change: totals})
                reported = monotonic()
                report_progress(totals.fights / USUAL_FIGHTS)

    def run(self) -> None:
        matchup, foe = self.asked
        lineups = lineups_of(matchup)
        foe = foe if foe in lineups.foes else next(iter(lineups.foes))
        matchups = {0: matchup, **varied(matchup, foe)}
        self.outlook = Outlook(lineups, foe, tuple(matchups))
        report_progress(0)
        # A rough answer to all three comes before an exact one to any.
        for fights in (USUAL_FIGHTS // 5, USUAL_FIGHTS):
            for change, one in matchups.items():
                if not self.stopped.is_set():
                    self._play(change, one, fights)


class Forecaster(QObject):
    # `outlook` or `is_busy` has changed.
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.outlook, self.is_busy = Outlook(), False
        self._inquiry: _Inquiry | None = None

    def ask(self, matchup: Matchup, foe: str = "") -> None:
        """The same question again costs nothing, and neither do fights that were played a moment ago."""
        if self._inquiry and self._inquiry.asked == (matchup, foe) and not self._inquiry.stopped.is_set():
            return
        self.stop()
        self._inquiry = inquiry = _Inquiry(matchup, foe)
        self.destroyed.connect(inquiry.stopped.set)
        self.is_busy = True
        Task(
            inquiry.run,
            self,
            lambda task: self._end(inquiry, task),
            lambda _: self._show(inquiry, inquiry.outlook),
        )

    def stop(self) -> None:
        if self._inquiry and not self._inquiry.stopped.is_set():
            self._inquiry.stopped.set()
            self.destroyed.disconnect(self._inquiry.stopped.set)
        self.is_busy = False

    def _show(self, inquiry: _Inquiry, outlook: Outlook) -> None:
        if not inquiry.stopped.is_set():
            self.outlook = outlook
            self.changed.emit()

    def _end(self, inquiry: _Inquiry, task: Task[None]) -> None:
        if inquiry.stopped.is_set():
            return
        self.is_busy = False
        try:
            task.result()
        except Refusal as refusal:
            self._show(inquiry, Outlook(refusal=str(refusal)))
            self.stop()
        else:
            self._show(inquiry, inquiry.outlook)
