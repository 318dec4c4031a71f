"""The figure of each of the panel's charts."""

from gmtool.model.creature import Character
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.rules.campaign.log_search import evening_span
from gmtool.rules.campaign.statistics import Luck, LuckHistory, VitalsChanges, VitalsHistory
from gmtool.rules.checks.plan import Plan
from gmtool.rules.engine.wording import counted, percent, successes_text
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.charts.figures import (
    BarChart,
    ChartBar,
    ChartLine,
    Figure,
    Key,
    LineChart,
    Message,
)
from gmtool.ui.widgets.charts.odds import odds_figure
from gmtool.ui.widgets.colors import character_ink

MOST_CHANGES = 200

NO_ROLLS = Message("Nobody in the party has rolled yet.")


def _ink(character: Character) -> str:
    return character_ink(character.color, theme.colors())


def vitals_figure(party: tuple[Character, ...], vitals: VitalsChanges, stress: bool) -> Figure:
    lines = tuple(
        ChartLine(
            character.name,
            _ink(character),
            tuple(moment for moment, _ in changes),
            tuple(one.stress if stress else one.health for _, one in changes),
        )
        for character in party
        if (changes := vitals.changes[character.id])
    )
    if not lines:
        return Message("There is nobody in the party to follow.")
    least_top = 4 if stress else max(character.max_health for character in party)
    top = max(least_top, *(max(line.values) for line in lines))
    legend = tuple(Key(line.name, line.color) for line in lines)
    return LineChart(lines, vitals.entries, "Earlier" if vitals.cut else "Start", top, legend)


def luck_figure(lucks: list[tuple[Character, Luck]], pushes: bool) -> Figure:
    def bar(character: Character, luck: Luck) -> ChartBar:
        surplus = f"{round(luck.successes - luck.expected, 1) or 0.0:+.1f}".replace("-", "−")
        hover = (
            f"{character.name}\n{successes_text(luck.successes)} in {counted(luck.rolls, 'roll')}\n"
            f"{luck.expected:.1f} expected ({surplus})"
        )
        return ChartBar(character.name, _ink(character), luck.successes, luck.expected, surplus, hover)

    legend = (Key("First-roll successes" if pushes else "Successes"), Key("expected", theme.colors().text))
    return (
        BarChart(tuple(bar(*one) for one in lucks), legend)
        if any(luck.rolls for _, luck in lucks)
        else NO_ROLLS
    )


def share_figure(lucks: list[tuple[Character, Luck]]) -> Figure:
    total = sum(luck.rolls for _, luck in lucks)

    def bar(character: Character, luck: Luck) -> ChartBar:
        share = percent(luck.rolls / total)
        hover = f"{character.name}\n{luck.rolls} of {counted(total, 'roll')} ({share})"
        return ChartBar(character.name, _ink(character), luck.rolls, None, share, hover)

    legend = (Key(f"Share of the party's {counted(total, 'roll')}"),)
    return BarChart(tuple(bar(*one) for one in lucks), legend) if total else NO_ROLLS


class Figures:
    """It keeps what it has worked out, so that an action costs only what it adds."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._luck, self._vitals = LuckHistory(), VitalsHistory(ruleset)
        self._odds: tuple[object, Figure] | None = None

    def forget_odds(self) -> None:
        self._odds = None

    def of(self, chart: str, session: Session, plan: Plan | None, evening: int | None) -> Figure:
        """With no evening, of all."""
        if chart == "odds":
            if not self._odds or self._odds[0] != (plan and plan.check):
                self._odds = plan and plan.check, odds_figure(plan)
            return self._odds[1]
        span = evening_span(session.log, evening)
        if chart in ("health", "stress"):
            self._vitals.follow(session.log, span.start)
            vitals = self._vitals.changes_in(session.party, span, MOST_CHANGES)
            return vitals_figure(session.party, vitals, stress=chart == "stress")
        self._luck.follow(session.log, span.start)
        everyone = [(character, self._luck.luck(character.id, span)) for character in session.characters]
        lucks = [(character, luck) for character, luck in everyone if luck.rolls or not character.retired]
        if chart == "luck":
            return luck_figure(lucks, pushes=session.ruleset.push is not None)
        return share_figure(lucks)
