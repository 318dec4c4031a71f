"""The choice of chart and evening, and the figure that follows from it."""

from functools import partial
from string import capwords
from typing import TYPE_CHECKING

from PySide6.QtCore import QEventLoop, QRect, QSize, QTimer, Signal
from PySide6.QtGui import QShowEvent

from gmtool.rules.campaign.log_search import evening_span
from gmtool.rules.campaign.statistics import LuckHistory, VitalsHistory
from gmtool.ui.context import Context
from gmtool.ui.play.charts.figures import luck_figure, share_figure, vitals_figure
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.charts.figures import Figure, Message
from gmtool.ui.widgets.charts.loading import load_plot
from gmtool.ui.widgets.charts.odds import odds_figure
from gmtool.ui.widgets.controls import Button, Choice
from gmtool.ui.widgets.panel import Panel

if TYPE_CHECKING:
    from gmtool.ui.widgets.charts.plot import Plot

MOST_CHANGES = 200
LARGE = QSize(900, 540)
# Among the evenings: whichever is the latest.
LATEST = 0
_SETTING = "view/chart"


class ChartsPanel(Panel):
    # A chart with data in it has been painted.
    drawn = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__("Charts")
        self._context = context
        self.plot: Plot | None = None
        self._may_load, self._in_sight = False, True
        self._luck, self._vitals = LuckHistory(), VitalsHistory(context.ruleset)
        self._odds_asked: object = None
        stress = [(strain.name, "stress")] if (strain := context.ruleset.push_tracker) else []
        charts = [("Odds", "odds"), (context.ruleset.health_name, "health"), *stress]
        charts += [("Luck", "luck"), ("Rolls", "share")]
        self.chart = Choice("Chart to show", charts)
        self.chart.choose(str(context.settings.value(_SETTING, "odds")))
        self.chart.picked.connect(lambda: self.show_chart(self.chart.value()))
        self.evening: Choice[int | None] = Choice("Evening to chart")
        self.evening.picked.connect(self._refresh)
        self.evening.hide()
        self._evenings_listed: object = None
        enlarge = Button("", self._enlarge, "quiet", "Large charts, or back into the window", "maximize-2")
        self.add_tools(self.evening, self.chart, enlarge)
        self.setMinimumSize(170, 92)
        context.actions.menu("View/Charts", section=1)
        for name, key in charts:
            show = partial(self.show_chart, key)
            context.actions.add(f"charts.{key}", "View/Charts", f"{capwords(name)} Chart", show)
        context.actions.add("charts.large", "View/Charts", "Large Charts", self._enlarge, section=1)
        context.first_painted.connect(self._allow_loading)
        context.changed.connect(self._refresh)
        context.planned.connect(self._refresh)
        theme.current.changed.connect(self._retint)

    def show_chart(self, key: str) -> None:
        """One of odds, health, stress, luck and share."""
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

    def _allow_loading(self) -> None:
        self._may_load = True
        if self.dock:
            self.dock.visibilityChanged.connect(self._set_in_sight)
        self._refresh()

    def _set_in_sight(self, in_sight: bool) -> None:
        """A dock behind another tab still counts as visible."""
        self._in_sight = in_sight
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _add_plot(self) -> None:
        from gmtool.ui.widgets.charts.plot import Plot

        self.plot = Plot()
        self.plot.drawn.connect(self.drawn)
        self.body.addWidget(self.plot)
        self._refresh()

    def _retint(self) -> None:
        self._odds_asked = None
        if self.plot:
            self.plot.show_figure(Message(""))
        self._refresh()

    def _refresh(self) -> None:
        if not (self._in_sight and self.isVisible()):
            return
        self._list_evenings()
        if self._may_load:
            self._may_load = False
            load_plot(self, self._add_plot)
        elif self.plot and (figure := self._figure(self.plot.figure)) != self.plot.figure:
            self.plot.show_figure(figure)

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

    def _figure(self, showing: Figure) -> Figure:
        session, plan, chart = self._context.session, self._context.plan, self.chart.value()
        asked_before, self._odds_asked = self._odds_asked, None
        if chart == "odds":
            self._odds_asked = [plan and plan.check]
            return showing if self._odds_asked == asked_before else odds_figure(plan)
        evening = self.evening.value()
        span = evening_span(session.log, self._latest_evening() if evening == LATEST else evening)
        if chart in ("health", "stress"):
            self._vitals.follow(session.log)
            course = self._vitals.course(session.party, span, MOST_CHANGES)
            return vitals_figure(session.party, course, stress=chart == "stress")
        self._luck.follow(session.log)
        everyone = [(character, self._luck.luck(character.id, span)) for character in session.characters]
        lucks = [(character, luck) for character, luck in everyone if luck.rolls or not character.retired]
        if chart == "luck":
            return luck_figure(lucks, pushes=session.ruleset.push is not None)
        return share_figure(lucks)
