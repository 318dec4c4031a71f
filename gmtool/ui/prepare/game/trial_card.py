"""Try a roll of the draft, and see its odds."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from gmtool.dice.shown import ShownGroup
from gmtool.dice.sources import DiceSource
from gmtool.errors import Refusal
from gmtool.model.ruleset import Ruleset
from gmtool.record import MOST_DICE
from gmtool.rules.game.trial import Trial, TrialSheet
from gmtool.ui.prepare.game.draft import GameDraft
from gmtool.ui.prepare.sheet_parts.rows import ignore_wheel
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.charts.figures import Message
from gmtool.ui.widgets.charts.loading import load_plot
from gmtool.ui.widgets.charts.odds import odds_figure
from gmtool.ui.widgets.controls import STRETCH, Button, Choice, check_box, column, framed, row
from gmtool.ui.widgets.dice_painting import draw_dice, lay_out_dice
from gmtool.ui.widgets.flow import Flow
from gmtool.ui.widgets.painting import smooth_painter
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import ElidedLabel, label, literal, shortened, tip

if TYPE_CHECKING:
    from gmtool.ui.widgets.charts.plot import Plot

_CHART_HEIGHT = 130


class _TrialDice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.groups: tuple[ShownGroup, ...] = ()
        self.setAccessibleName("Trial dice")
        self.setFixedHeight(72)

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            layout = lay_out_dice(self.groups, QRectF(self.rect()).adjusted(2, 0, -2, 0), 34)
            draw_dice(painter, self.groups, layout, theme.colors())


def _stepper(caption: str, value: int, least: int = 0) -> Stepper:
    stepper = Stepper(shortened(caption, 16), least, MOST_DICE, value)
    stepper.box.setAccessibleName(f"Trial {caption}")
    ignore_wheel(stepper.box)
    return stepper


class TrialCard(QFrame):
    def __init__(self, draft: GameDraft, dice: DiceSource) -> None:
        super().__init__()
        self.setObjectName("card")
        self._draft, self._source = draft, dice
        self._trial: Trial | None = None
        self._tried: object = None
        self._skill, self._rare = Choice[str]("Trial skill", most=10), Choice[int | None]("Trial rare die")
        self._score, self._rank, self._gear = _stepper("Score", 3), _stepper("Rank", 2), _stepper("Gear", 1)
        self._modifier, self._need = _stepper("Bonus", 0, -MOST_DICE), _stepper("Need", 1, 1)
        self._expert = check_box("Expert")
        self._expert.setAccessibleName("Trial expert")
        self._levels: dict[str, Stepper] = {}
        steppers = (self._score, self._rank, self._gear, self._modifier, self._need)
        self._inputs = Flow(*steppers, self._rare, self._expert, gap=4)
        self._dice = _TrialDice()
        self._roll, self._push = Button("Try a roll", self._throw), Button("Push", self._throw_again)
        self._roll.setAccessibleName("Trial roll")
        self._push.setAccessibleName("Trial push")
        self._told = label(wrap=True)
        self._told.setAccessibleName("Trial result")
        self._odds, self._chart_room = column(spacing=2), column(spacing=0)
        self.plot: Plot | None = None
        self._chart = framed(self._chart_room)
        self._chart.setFixedHeight(_CHART_HEIGHT)
        top = row(self._skill, self._roll, self._push, spacing=4)
        top.setStretch(0, 1)
        layout = column(
            top, self._inputs, self._dice, self._told, self._odds, self._chart, spacing=6, margin=10
        )
        self.setLayout(layout)
        for signal in (
            *(one.stepped for one in steppers),
            self._skill.picked,
            self._rare.picked,
            self._expert.toggled,
            draft.changed,
        ):
            signal.connect(self._follow)
        theme.current.changed.connect(self._draw)
        self._follow()
        load_plot(self, self._add_plot)

    def _add_plot(self) -> None:
        from gmtool.ui.widgets.charts.plot import Plot

        self.plot = Plot(on_card=True)
        self.plot.setAccessibleName("Chart of the trial roll's odds")
        self._chart_room.addWidget(self.plot)
        self._draw()

    def _draw(self) -> None:
        self._chart.setVisible(self._trial is not None)
        if self.plot:
            self.plot.show_figure(odds_figure(self._trial.plan) if self._trial else Message(""))

    def _sheet(self, game: Ruleset) -> TrialSheet:
        """Only what the game has is asked for."""
        self._skill.set_options((one.name, one.name) for one in game.skills)
        self._rare.set_options(
            [("No rare die", None), *((f"Rare d{sides}", sides) for sides in game.rare_dice)]
        )
        self._need.caption.setText(shortened(game.need_name[:1].upper() + game.need_name[1:], 12))
        self._expert.setText(literal(shortened(game.expertise.name, 12)) if game.expertise else "")
        for control, has in (
            (self._gear, game.gear),
            (self._rare, game.rare_dice),
            (self._expert, game.expertise),
        ):
            control.setVisible(bool(has))
        sources = {
            one.name: one.key
            for one in game.trackers
            if any(one.key == kind.dice_from for kind in game.die_kinds)
        }
        for name in (name for name in sources if name not in self._levels):
            self._levels[name] = _stepper(name, 1)
            self._levels[name].stepped.connect(self._follow)
            self._inputs.add(self._levels[name])
        for name, stepper in self._levels.items():
            stepper.setVisible(name in sources)
        return TrialSheet(
            self._skill.value(),
            self._score.value(),
            self._rank.value(),
            self._gear.value() * bool(game.gear),
            self._rare.value(),
            self._expert.isChecked() and bool(game.expertise),
            {key: self._levels[name].value() for name, key in sources.items()},
            self._modifier.value(),
            self._need.value(),
        )

    def _follow(self) -> None:
        game = self._draft.game
        if (game, sheet := self._sheet(game)) == self._tried:
            return
        self._tried, self._trial, why = (
            (game, sheet),
            None,
            "A roll can be tried once the faults are put right.",
        )
        try:
            self._trial = None if self._draft.faults else Trial(game, sheet)
        except Refusal as refusal:
            why = str(refusal)
        self._push.setVisible(bool(game.push))
        self._show_odds()
        self._draw()
        self._show_throw(why)

    def _show_odds(self) -> None:
        while item := self._odds.takeAt(0):
            item.widget().hide()
            item.widget().deleteLater()
        for one in self._trial.chances if self._trial else ():
            figure = label(f"{one.chance:.0%}", "strong")
            figure.setAccessibleName(f"{one.label}: {figure.text()}")
            self._odds.addWidget(framed(row(ElidedLabel(one.label, "muted"), STRETCH, figure)))

    def _show_throw(self, why: str = "") -> None:
        trial = self._trial
        self._dice.groups = trial.dice if trial else ()
        self._dice.setAccessibleDescription(trial.explanation if trial else "")
        self._dice.setVisible(trial is not None)
        self._dice.update()
        self._roll.setEnabled(trial is not None)
        self._push.setEnabled(trial is not None and not trial.obstacle)
        self._push.setToolTip(tip(trial.obstacle if trial else ""))
        self._told.setText("\n".join(trial.told) if trial else why)
        self._told.setVisible(bool(self._told.text()))

    def _throw(self) -> None:
        assert self._trial
        self._trial.roll(self._source)
        self._show_throw()

    def _throw_again(self) -> None:
        assert self._trial
        self._trial.push(self._source)
        self._show_throw()
