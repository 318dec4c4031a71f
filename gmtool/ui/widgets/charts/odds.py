"""The chart of a roll's odds, for the charts panel and the game's editor."""

from gmtool.dice import odds
from gmtool.dice.pool import notation, size
from gmtool.rules.checks.plan import Plan
from gmtool.rules.engine.wording import counted, percent, successes_text
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.charts.figures import ChartColumn, ColumnChart, Figure, Key, Message

# Rarer results than this get no column.
RAREST = 0.02
FEWEST_COLUMNS = 4


def odds_figure(plan: Plan | None) -> Figure:
    rolls = [roll for roll in plan.check.rolls if roll.pool] if plan else []
    if plan is None:
        return Message("Set up a roll in the dice tray to see its odds.")
    if not rolls:
        return Message("This roll has no dice.")
    roll, colors = next((roll for roll in rolls if roll.side.actor), rolls[0]), theme.colors()
    pushes = plan.session.ruleset.push is not None and not roll.no_push
    with_push = [Key("first roll", colors.info), Key("always pushed", colors.accent_fill)]
    series = with_push if pushes else [Key("chance", colors.info)]
    spreads = [
        odds.distribution(roll.pool, pushed, joining=roll.joining) for pushed in (False, True)[: len(series)]
    ]
    most = len(spreads[0]) - 1
    chances = [tuple(odds.at_least(spread, count) for spread in spreads) for count in range(most + 1)]
    counts = range(1, most + 1)
    telling = [count for count in counts if chances[count][0] < 1 - RAREST and chances[count][-1] >= RAREST]
    telling += [count for count in counts if count == roll.need]
    first = max(1, min(telling, default=1) - 1)
    last = min(most, max([*telling, first + FEWEST_COLUMNS - 1]))

    def column(count: int) -> ChartColumn:
        lines = (f"{percent(chance)} {key.name}" for chance, key in zip(chances[count], series, strict=True))
        hover = "\n".join([f"At least {successes_text(count)}", *lines, notation(roll.pool)])
        return ChartColumn(f"{count}+", chances[count], count == roll.need, hover)

    whose = Key(roll.side.name if len(rolls) > 1 else counted(size(roll.pool), "die", "dice"))
    return ColumnChart(tuple(map(column, range(first, last + 1))), (*series, whose))
