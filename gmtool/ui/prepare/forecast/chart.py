"""The chart of a forecast: in how many fights none, one, two or all of the characters go out."""

from math import ceil

from gmtool.rules.combat.forecast.report import Lineups, down_shares, fights_text
from gmtool.rules.combat.forecast.results import Totals
from gmtool.rules.engine.wording import percent
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.charts.figures import ChartColumn, ColumnChart, Key

# Between "none" and "all". A larger party's numbers share them.
_MOST_BETWEEN = 5


def down_figure(lineups: Lineups, totals: Totals) -> ColumnChart:
    colors, shares = theme.colors(), down_shares(lineups, totals)
    between, step = range(1, len(shares) - 1), max(1, ceil((len(shares) - 2) / _MOST_BETWEEN))
    bars = [("none", shares[0], colors.good)]
    for at in range(0, len(between), step):
        counts = between[at : at + step]
        name = "–".join(map(str, dict.fromkeys((counts[0], counts[-1]))))
        bars.append((name, sum(shares[count] for count in counts), colors.accent_fill))
    bars.append(("all", shares[-1], colors.bad))
    return ColumnChart(
        tuple(
            ChartColumn(
                name, (share,), False, f"{name.capitalize()} out: {percent(share)} of the fights", color
            )
            for name, share, color in bars
        ),
        (Key(f"Characters out, in {fights_text(totals)}"),),
        top=max(share for _, share, _ in bars),
    )
