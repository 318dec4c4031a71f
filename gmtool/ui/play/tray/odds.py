"""What is about to be rolled: the pool with its reasons, the chances, and any warning."""

from collections.abc import Sequence
from html import escape

from PySide6.QtGui import QResizeEvent

from gmtool.rules.checks.chances import Chance
from gmtool.rules.checks.plan import Plan
from gmtool.rules.creatures.describing import effect_text
from gmtool.rules.procedures.abilities import RollAbility
from gmtool.rules.procedures.listing import command_of
from gmtool.ui.play.tray.readout import chances_html, dice_each, inked
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.painting import fitted, text_width
from gmtool.ui.widgets.rich_lines import RichLines
from gmtool.ui.widgets.text import tip

# What wrapping at a word and bold type may take from a line.
_SLACK = 50


class OddsLabel(RichLines):
    """Its height is fixed, and what does not fit gives way. The tooltip has all of it."""

    def __init__(self) -> None:
        super().__init__(3)
        self._pool, self._warning = "", ""
        self._chances: list[Chance] = []

    def explain(self, plan: Plan, warnings: Sequence[str]) -> None:
        pools, rolls = plan.explanations, plan.check.rolls
        if len({roll.side.name for roll in rolls}) > 1 or rolls[0].attacker:
            named = zip(rolls, pools, strict=True)
            pools = [f"{roll.side.name}: {pool}" if roll.side.name else pool for roll, pool in named]
        if len(pools) > 1 and len(set(pools)) == 1 and rolls[0].attacker:
            pools = [f"{pools[0]}, {len(pools)} times"]
        used = plan.inputs.used if isinstance(plan.inputs, RollAbility) else None
        whole = " · ".join(filter(None, [*pools, *plan.notes, effect_text(used.effect) if used else ""]))
        crowd = len(pools) > 2 and not any(roll.opponents for roll in rolls)
        self.say(
            dice_each(plan.check) if crowd else whole, warnings, command_of(plan.check).chances(plan), whole
        )

    def say(
        self, pool: str, warnings: Sequence[str] = (), chances: Sequence[Chance] = (), whole: str = ""
    ) -> None:
        self._pool, self._chances, self._warning = pool, list(chances), " ".join(dict.fromkeys(warnings))
        self.setToolTip(
            tip("\n".join(filter(None, (whole or pool, " · ".join(map(str, chances)), self._warning))))
        )
        self._write()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._write()

    def _within(self, text: str, lines: int, taken: float = 0) -> str:
        room = lines * self.width() - (lines - 1) * _SLACK - taken - 6
        return fitted(text, theme.TEXT_SIZE, theme.REGULAR, room)

    def _write(self) -> None:
        chances, warning, ink = list(self._chances), self._warning, theme.colors().warning
        shares_line = bool(warning and chances) and self.lines < 3
        while chances[1:] and (shares_line or text_width(" · ".join(map(str, chances))) > self.width() - 12):
            chances.pop()
        spare = self.lines - bool(chances)
        for_pool = spare if shares_line or not warning else int(bool(self._pool))
        lines = [escape(self._within(self._pool, for_pool))] if self._pool else []
        lines += [chances_html(chances[0], chances[1:])] if chances else []
        if shares_line:
            lines[-1] += " · " + inked(self._within(warning, 1, text_width(str(chances[0])) + 24), ink)
        elif warning:
            lines.append(inked(self._within(warning, spare - for_pool), ink))
        self.show_first_of(["<br>".join(lines)])
