"""The forecast of an encounter or of the running fight. It fits a column 300 pixels wide."""

import re
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLabel

from gmtool.control.forecaster import Forecaster, Outlook
from gmtool.control.timers import delayed
from gmtool.model.fight import MOST_FOES, Encounter
from gmtool.rules.combat.forecast import report
from gmtool.rules.combat.forecast.matchup import Tactics, changed_encounter, matchup_of, number_of
from gmtool.rules.creatures.library import SaveToLibrary
from gmtool.ui.context import Context
from gmtool.ui.prepare.forecast.chart import down_figure
from gmtool.ui.prepare.sheet_parts.rows import ignore_wheel
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.charts.figures import Message
from gmtool.ui.widgets.charts.loading import load_plot
from gmtool.ui.widgets.controls import STRETCH, Button, Choice, column, framed, row
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import ElidedLabel, label, paragraph, set_style

if TYPE_CHECKING:
    from gmtool.ui.widgets.charts.plot import Plot

# An edit or an action is painted first, and a run of them starts one forecast.
PAUSE_MS = 150
_CHART_HEIGHT = 118
_TONES = {report.EASY: "good", report.FAIR: "info", report.DANGEROUS: "warning", report.DEADLY: "bad"}
_RECKLESS, _FOES_FIRST, _EXPLAINED = "forecast/reckless", "forecast/foes_first", "forecast/explained"


def _small_print() -> QLabel:
    made = paragraph(role="muted")
    made.setProperty("small", True)
    return made


def _say(sentence: QLabel, text: str) -> None:
    """No line ends between a number and its name."""
    sentence.setText(re.sub(r"(?<=\d) | (?=\()", "\N{NO-BREAK SPACE}", text))
    sentence.setVisible(bool(text))


class ForecastCard(QFrame):
    """Tell it what to `follow`, or `show_draft`. It plays fights only while it is visible."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setAccessibleName("Forecast")
        self._context = context
        self._encounter_id, self._foe = "", ""
        self._draft: Encounter | None = None
        self._shown, self._is_loading = Outlook(), False
        self.plot: Plot | None = None
        self.forecaster = Forecaster(self)
        self._pause = delayed(self, PAUSE_MS, self._ask)
        self._make_parts()
        self._lay_out()
        self.forecaster.changed.connect(self._take_outlook)
        context.changed.connect(self._ask_soon)
        context.closed.connect(self.forecaster.stop)
        theme.current.changed.connect(self._draw)
        self._show(Outlook())

    def _make_parts(self) -> None:
        self._foes = ElidedLabel(role="muted")
        self.word, self.refusal = label(role="badge"), _small_print()
        self.wins, self.margin = label(role="strong"), ElidedLabel(role="muted")
        self._chart_room = column(spacing=0)
        self.varied = Choice[str]("Foe to have one more or fewer of", most=18)
        self.varied.picked.connect(self._pick_foe)
        self.count = Stepper("How many", 1, MOST_FOES, caption=False)
        self.count.stepped.connect(self._step)
        self.more, self.fewer = ElidedLabel(role="muted"), ElidedLabel(role="muted")
        self.manner = Choice("How they fight", [("Cautious", False), ("Reckless", True)])
        self.first = Choice("Who strikes first", [("Party first", False), ("Foes first", True)])
        for choice in (self.manner, self.first):
            choice.picked.connect(self._keep_tactics)
        for field in (self.varied, self.count.box, self.manner, self.first):
            ignore_wheel(field)
        self.cut_off, self.risk, self.cost = paragraph(role="warning"), paragraph(), paragraph()
        self.choices, self.left_out = _small_print(), _small_print()
        self._explain = Button("How", self._toggle_choices, "", "How the fights are played", checkable=True)
        self._explain.setAccessibleName("How the fights are played")
        for small in (self._foes, self.more, self.fewer):
            small.setProperty("small", True)

    def _lay_out(self) -> None:
        chart = framed(self._chart_room)
        chart.setFixedHeight(_CHART_HEIGHT)
        headline, header = row(self.wins, self.margin, spacing=5), row(label("Forecast", "strong"), self.word)
        headline.setStretch(1, 1)
        header.setStretch(0, 1)
        self.word.setFixedHeight(20)
        # All that can change its height comes after the controls, so that they stay under the mouse.
        body = column(
            headline,
            chart,
            row(self.varied, STRETCH, self.count),
            column(self.more, self.fewer, spacing=1),
            row(self.manner, self.first, STRETCH, self._explain, spacing=4),
            *(self.cut_off, self.risk, self.cost, self.left_out, self.choices),
            STRETCH,
            spacing=6,
        )
        self._body = framed(body)
        layout = column(column(header, self._foes, spacing=1), self.refusal, self._body, spacing=6, margin=10)
        layout.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)

    def follow(self, encounter_id: str = "") -> None:
        """A saved encounter, whose numbers the card can then change. With no id, the running fight."""
        if (encounter_id, None) != (self._encounter_id, self._draft):
            self._encounter_id, self._draft = encounter_id, None
            self.forecaster.stop()
            self._show(Outlook())
            self._ask()

    def show_draft(self, encounter: Encounter) -> None:
        """One that is being edited. Call it at each edit."""
        self._encounter_id, self._draft = "", encounter
        self._ask_soon()

    def _saved_encounter(self) -> Encounter | None:
        return next((one for one in self._context.session.encounters if one.id == self._encounter_id), None)

    def _ask_soon(self) -> None:
        if self.isVisible():
            self._pause.start()

    def _ask(self) -> None:
        if not self.isVisible():
            return
        context, encounter = self._context, self._draft or self._saved_encounter()
        subject = encounter if self._draft or self._encounter_id else context.session.fight
        self.manner.choose(reckless := context.flag(_RECKLESS, False))
        self.first.choose(foes_first := context.flag(_FOES_FIRST, False))
        if subject is None:
            self.forecaster.stop()
            gone = "That encounter is no longer there." if self._encounter_id else "No fight is running."
            self._show(Outlook(refusal=gone))
        else:
            tactics = Tactics(reckless, "foes" if foes_first else "party")
            self.forecaster.ask(matchup_of(context.session, encounter, tactics), self._foe)

    def _pick_foe(self) -> None:
        self._foe = self.varied.value()
        self._ask()

    def _keep_tactics(self) -> None:
        self._context.settings.setValue(_RECKLESS, self.manner.value())
        self._context.settings.setValue(_FOES_FIRST, self.first.value())
        self._ask()

    def _toggle_choices(self) -> None:
        self._context.settings.setValue(_EXPLAINED, self._explain.isChecked())
        self._show_choices()

    def _show_choices(self) -> None:
        lineups = self._shown.lineups
        self._explain.setChecked(explained := self._context.flag(_EXPLAINED, False))
        _say(self.choices, "\n".join(lineups.choices[: None if explained else 1]) if lineups else "")

    def _step(self, count: int) -> None:
        session, encounter = self._context.session, self._saved_encounter()
        if encounter and (foe := self.forecaster.outlook.foe):
            # The foe stays chosen when another becomes the most numerous.
            self._foe = foe
            change = count - number_of(session, encounter, foe)
            self._context.dispatch(
                SaveToLibrary(encounters=(changed_encounter(session, encounter, foe, change),))
            )

    def _take_outlook(self) -> None:
        outlook = self.forecaster.outlook
        if outlook.lineups and not outlook.totals and self._shown.totals:
            # The old figures keep their place until the first new ones come, so that the card does not blink.
            self._show_word("")
            self.wins.setText("Playing it again…")
            self.margin.setText("")
            self._show_changes(outlook)
        else:
            self._show(outlook)

    def _show_word(self, word: str) -> None:
        self.word.setText(word)
        set_style(self.word, "tone", _TONES.get(word, "plain" if word else ""))

    def _show(self, outlook: Outlook) -> None:
        self._shown, lineups, totals = outlook, outlook.lineups, outlook.totals.get(0)
        _say(self.refusal, outlook.refusal)
        self._body.setVisible(not outlook.refusal)
        self._foes.setVisible(not outlook.refusal)
        self._foes.setText(report.foes_text(lineups) if lineups else "")
        self._show_word(report.word_for(lineups, totals) if lineups and totals else "")
        self.wins.setText(report.wins_text(totals) if totals else "Playing the fight…")
        self.margin.setText(report.margin_text(totals) if totals else "")
        _say(self.cut_off, report.cut_off_text(totals) if totals else "")
        _say(self.risk, report.risk_text(lineups, totals) if lineups and totals else "")
        _say(self.cost, report.cost_text(self._context.ruleset, totals) if totals else "")
        self._show_choices()
        _say(self.left_out, report.left_out_text(lineups) if lineups else "")
        self._show_changes(outlook)
        self._draw()

    def _show_changes(self, outlook: Outlook) -> None:
        foes = outlook.lineups.foes if outlook.lineups else {}
        self.varied.set_options([(name, name) for name in foes])
        self.varied.choose(outlook.foe)
        is_person = outlook.lineups and outlook.foe in outlook.lineups.people
        self.count.setVisible(bool(self._encounter_id) and not is_person)
        if encounter := self._saved_encounter():
            self.count.set_value(number_of(self._context.session, encounter, outlook.foe))
        for change, line in ((1, self.more), (-1, self.fewer)):
            totals = outlook.totals.get(change)
            known = report.change_summary(outlook.lineups, totals) if outlook.lineups and totals else ""
            number = foes.get(outlook.foe, 0) + change
            words = f"{f'With {number}' if number else 'Without'}: {known or '…'}"
            line.setText(words if change in outlook.changes else "")

    def _draw(self) -> None:
        if self.plot:
            lineups, totals = self._shown.lineups, self._shown.totals.get(0)
            figure = down_figure(lineups, totals) if lineups and totals else Message("")
            self.plot.show_figure(figure)

    def _add_plot(self) -> None:
        from gmtool.ui.widgets.charts.plot import Plot

        self.plot = Plot(on_card=True)
        self.plot.setAccessibleName("Chart of how many characters go out")
        self._chart_room.addWidget(self.plot)
        self._draw()

    def showEvent(self, event: QShowEvent) -> None:
        self._ask()
        if not self._is_loading:
            self._is_loading = True
            load_plot(self, self._add_plot)

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause.stop()
        self.forecaster.stop()
