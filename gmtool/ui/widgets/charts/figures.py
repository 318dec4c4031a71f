"""What a chart shows, as plain values. Equal figures need no drawing."""

from bisect import bisect_right
from typing import NamedTuple

from gmtool.model.log import Entry
from gmtool.ui.widgets.text import shortened
from gmtool.ui.widgets.times import time_of

MOST_HOVER_LINES = 12


class Key(NamedTuple):
    """One item of a legend. With no color it is a remark."""

    name: str
    color: str = ""


class Message(NamedTuple):
    text: str
    legend: tuple[Key, ...] = ()


class ChartColumn(NamedTuple):
    label: str
    # One for each color in the legend.
    chances: tuple[float, ...]
    marked: bool
    hover: str
    # In place of the legend's.
    color: str = ""


class ColumnChart(NamedTuple):
    columns: tuple[ChartColumn, ...]
    legend: tuple[Key, ...]
    # The chance that fills the height.
    top: float = 1.0


class ChartBar(NamedTuple):
    name: str
    color: str
    value: float
    mark: float | None
    caption: str
    hover: str


class BarChart(NamedTuple):
    bars: tuple[ChartBar, ...]
    legend: tuple[Key, ...]


class ChartLine(NamedTuple):
    name: str
    color: str
    moments: tuple[int, ...]
    values: tuple[int, ...]


class LineChart(NamedTuple):
    lines: tuple[ChartLine, ...]
    # What happened at each moment but the first.
    entries: list[Entry]
    start: str
    top: int
    legend: tuple[Key, ...]

    def label(self, moment: int) -> str:
        return time_of(self.entries[moment - 1]) if moment else self.start

    def hover(self, moment: int) -> str:
        event = f" {shortened(self.entries[moment - 1].text, 60)}" if moment else ""
        known = [(line, bisect_right(line.moments, moment)) for line in self.lines]
        known.sort(key=lambda one: moment not in one[0].moments)
        values = [f"{shortened(line.name)}: {line.values[count - 1]}" for line, count in known if count]
        return "\n".join([self.label(moment) + event, *values[:MOST_HOVER_LINES]])


Figure = Message | ColumnChart | BarChart | LineChart
