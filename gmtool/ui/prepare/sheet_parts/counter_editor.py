"""The fields of a counter."""

from gmtool.record import LARGEST_TALLY
from gmtool.rules.creatures.counters import CounterState
from gmtool.rules.engine.wording import single_spaced
from gmtool.ui.prepare.sheet_parts.editor import Editor, number
from gmtool.ui.widgets.controls import check_box


class CounterEditor(Editor[CounterState]):
    def __init__(self, counter: CounterState) -> None:
        super().__init__(counter, "Counter")
        self._most = number("Counter maximum", counter.most or 0, zero="None")
        self._level = number("Counter now", counter.level, most=LARGEST_TALLY)
        self._refills = check_box("A rest refills it", counter.refills)
        self._secret = check_box("Keep it from the players", counter.secret)
        self._stays_full = counter.level == (counter.most or 0)
        self._most.stepped.connect(self._fill)
        self._level.stepped.connect(self._stop_filling)
        self.line("Name", self.name)
        self.line("Maximum", self._most)
        self.line("Now", self._level)
        self.line("", self._refills)
        self.line("", self._secret)

    def _fill(self, most: int) -> None:
        if self._stays_full and most:
            self._level.set_value(most)

    def _stop_filling(self) -> None:
        self._stays_full = False

    def shown(self) -> CounterState:
        return CounterState(
            self.thing.id,
            single_spaced(self.name.text()),
            self._level.value(),
            self._most.value() or None,
            self._refills.isChecked(),
            self._secret.isChecked(),
        )
