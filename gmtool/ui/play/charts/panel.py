"""The choice of chart and evening, and the figure that follows from it."""

from functools import partial
from string import capwords
from typing import TYPE_CHECKING

from PySide6.QtCore import QEventLoop, QRect, QSize, QTimer, Signal
from PySide6.QtGui import QShowEvent

from gmtool.ui.context import Context
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.charts.loading import load_plot
from gmtool.ui.widgets.controls import Button, Choice
from gmtool.ui.widgets.panel import LatePanel

if TYPE_CHECKING:
    from gmtool.ui.widgets.charts.plot import Plot

LARGE = QSize(900, 540)
# Among the evenings: whichever is the latest.
LATEST = 0
_SETTING = "view/chart"


class ChartsPanel(LatePanel):
    # A chart with data in it has been painted.
    drawn = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__("Charts")
        self._context = context
        self.plot: Plot | None = None
        self._is_loading = False
        stress = [(strain.name, "stress")] if (strain := context.ruleset.push_tracker) else []
        self._charts = [("Odds", "odds"), (context.ruleset.health_name, "health"), *stress]
        self._charts += [("Luck", "luck"), ("Rolls", "share")]
        self.setMinimumSize(170, 92)
        context.actions.menu("View/Charts", section=1)
        for name, key in self._charts:
            show = partial(self.show_chart, key)
            context.actions.add(f"charts.{key}", "View/Charts", f"{capwords(name)} Chart", show)
        context.actions.add("charts.large", "View/Charts", "Large Charts", self._enlarge, section=1)

    def _fill(self) -> None:
        context = self._context
        self.chart = Choice("Chart to show", self._charts)
        self.chart.choose(str(context.settings.value(_SETTING, "odds")))
        self.chart.picked.connect(lambda: self.show_chart(self.chart.value()))
        self.evening: Choice[int | None] = Choice("Evening to chart")
        self.evening.picked.connect(self._refresh)
        self.evening.hide()
        self._evenings_listed: object = None
        enlarge = Button("", self._enlarge, "quiet", "Large charts, or back into the window", "maximize-2")
        self.add_tools(self.evening, self.chart, enlarge)
        for signal in (context.first_painted, context.changed, context.planned):
            signal.connect(self._refresh)

    def show_chart(self, key: str) -> None:
        """One of odds, health, stress, luck and share."""
        self.fill()
        self.chart.choose(key)
        self._context.settings.setValue(_SETTING, key)
        self.bring_forward()
        self._refresh()

    def wait_until_drawn(self, milliseconds: int = 20_000) -> bool:
        """Runs the event loop until the chosen chart has been painted with data in it, for the self-test."""
        loop = QEventLoop()
        self.drawn.connect(loop.quit)
        QTimer.singleShot(milliseconds, loop, lambda: loop.exit(1))
        self.bring_forward()
        if self.plot:
            self.plot.viewport().update()
        return loop.exec() == 0

    def _enlarge(self) -> None:
        self.bring_forward()
        if dock := self.dock:
            dock.setFloating(not dock.isFloating())
            if dock.isFloating():
                window = self._context.window.geometry()
                place = QRect(window.topLeft(), LARGE.boundedTo(window.size()))
                place.moveCenter(window.center())
                dock.setGeometry(place)

    def set_in_sight(self, in_sight: bool) -> None:
        super().set_in_sight(in_sight)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _add_plot(self) -> None:
        from gmtool.ui.play.charts.figures import Figures
        from gmtool.ui.widgets.charts.plot import Plot

        self._figures, self.plot = Figures(self._context.ruleset), Plot()
        theme.current.changed.connect(self._retint)
        self.plot.drawn.connect(self.drawn)
        self.body.addWidget(self.plot)
        self._refresh()

    def _retint(self) -> None:
        from gmtool.ui.widgets.charts.figures import Message

        self._figures.forget_odds()
        if self.plot:
            self.plot.show_figure(Message(""))
        self._refresh()

    def _refresh(self) -> None:
        if not (self.in_sight and self.isVisible()):
            return
        self._list_evenings()
        context, evening = self._context, self.evening.value()
        if self.plot:
            evening = self._latest_evening() if evening == LATEST else evening
            figure = self._figures.of(self.chart.value(), context.session, context.plan, evening)
            if figure != self.plot.figure:
                self.plot.show_figure(figure)
        elif context.is_painted and not self._is_loading:
            self._is_loading = True
            load_plot(self, self._add_plot)

    def _latest_evening(self) -> int:
        log = self._context.session.log
        return log[-1].evening if log else 1

    def _list_evenings(self) -> None:
        chart, latest = self.chart.value(), self._latest_evening()
        if (chart, latest) != self._evenings_listed:
            self._evenings_listed = (chart, latest)
            every = [("All", None)] if chart in ("luck", "share") else []
            earlier = [(f"Evening {number}", number) for number in range(latest - 1, 0, -1)[:999]]
            self.evening.set_options([("Latest", LATEST), *every, *earlier])
            self.evening.setVisible(chart != "odds" and latest > 1)
