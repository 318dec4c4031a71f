"""The figure of each of the panel's charts."""

from gmtool.dice import odds
from gmtool.dice.pool import notation, size
from gmtool.model.creature import Character
from gmtool.rules.campaign.statistics import Course, Luck
from gmtool.rules.checks.plan import Plan
from gmtool.rules.engine.wording import counted, percent, successes_text
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.charts.figures import (
    BarChart,
    ChartBar,
    ChartColumn,
    ChartLine,
    ColumnChart,
    Figure,
    Key,
    LineChart,
    Message,
)
from gmtool.ui.widgets.colors import character_ink

# Rarer results than this get no column.
RAREST = 0.02
FEWEST_COLUMNS = 4


NO_ROLLS = Message("Nobody in the party has rolled yet.")


def _ink(character: Character) -> str:
    return character_ink(character.color, theme.colors())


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


def vitals_figure(party: tuple[Character, ...], course: Course, stress: bool) -> Figure:
    lines = tuple(
        ChartLine(
            character.name,
            _ink(character),
            tuple(moment for moment, _ in changes),
            tuple(vitals.stress if stress else vitals.health for _, vitals in changes),
        )
        for character in party
        if (changes := course.changes[character.id])
    )
    if not lines:
        return Message("There is nobody in the party to follow.")
    least_top = 4 if stress else max(character.max_health for character in party)
    top = max(least_top, *(max(line.values) for line in lines))
    legend = tuple(Key(line.name, line.color) for line in lines)
    return LineChart(lines, course.entries, "Earlier" if course.cut else "Start", top, legend)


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
