"""Dice, laid out to fit and drawn alike in the tray and on the table screen.

A die's shape tells its number of sides. Its color and the caption of its group tell its kind.
"""

from collections.abc import Sequence
from functools import partial
from math import cos, sin, tau
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF

from gmtool.dice.die import ATTRIBUTE, GEAR, SKILL
from gmtool.dice.pushing import Place
from gmtool.dice.shown import ShownDie, ShownGroup
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.colors import Colors
from gmtool.ui.widgets.painting import CENTER, draw_box, draw_copy, draw_text, set_ink, text_width

ANIMATION_MS = 260
_PITCH, _GROUP_GAP, _SMALLEST, _STEP = 1.17, 0.42, 9.0, 0.93
_MARKS = {"success": "★", "locked": "locked", "bane": "bane", "held": "held"}


def _regular(corners: int, radius: float, drop: float = 0) -> list[tuple[float, float]]:
    turns = (tau * at / corners for at in range(corners))
    return [(radius * sin(turn), drop - radius * cos(turn)) for turn in turns]


# By sides: corners around the middle, in widths of a die. A d6 is a square, and any other is round.
_OUTLINES = {
    4: [(0, -0.56), (0.56, 0.44), (-0.56, 0.44)],
    8: _regular(4, 0.55),
    10: [(0, -0.55), (0.54, 0.14), (0, 0.52), (-0.54, 0.14)],
    12: _regular(5, 0.55, 0.04),
    20: _regular(6, 0.55),
}


# Each line's runs of dice: the group, the dice of it, and their width.
Lines = list[list[tuple[int, range, float]]]


class DiceLayout(NamedTuple):
    size: float
    text_size: int
    captions: list[tuple[QRectF, str]]
    dice: dict[Place, QRectF]


def _caption(group: ShownGroup) -> str:
    return group.label if group.sides == 6 else f"{group.label} d{group.sides}"


def _line_parts(size: float, captions: bool) -> tuple[int, float, float]:
    """The size of the text, and the room above and below a line of dice."""
    text_size = max(10, round(size * 0.26))
    return text_size, text_size * 1.6 if captions else 0, text_size * 1.5 if size >= 30 else size * 0.2


def _lines(groups: Sequence[ShownGroup], room: float, size: float, captions: bool) -> Lines:
    """A group stays on one line if it can. A longer one is cut into runs."""
    text_size, pitch, used = _line_parts(size, captions)[0], size * _PITCH, 0.0
    per_line = max(1, int((room + pitch - size) // pitch))
    lines: Lines = [[]]
    for index, group in enumerate(groups):
        for start in range(0, len(group.dice), per_line):
            run = range(start, min(len(group.dice), start + per_line))
            width = len(run) * pitch - (pitch - size)
            if captions:
                width = max(width, min(text_width(_caption(group), text_size), size * 2.2 + 24, room))
            if lines[-1] and used + width > room:
                lines.append([])
                used = 0
            lines[-1].append((index, run, width))
            used += width + size * _GROUP_GAP
    return lines


def largest_dice(groups: Sequence[ShownGroup], area: QRectF, largest: float) -> tuple[float, bool]:
    """The largest size that fits, and whether with captions. Those go before the dice get too small."""
    width, height = area.width(), area.height()
    for captions, smallest in ((True, 20.0), (False, _SMALLEST)):
        size = max(largest, _SMALLEST)
        while size >= smallest:
            _, above, below = _line_parts(tried := size, captions)
            line = above + size + below
            if line <= height and (count := len(_lines(groups, width, size, captions))) * line <= height:
                # One line reads better, and is worth dice that are a little smaller.
                smaller = (size * _STEP**steps for steps in range(1, 4) if count > 1)
                in_line = (one for one in smaller if len(_lines(groups, width, one, captions)) == 1)
                return next((one for one in in_line if one >= smallest), size), captions
            size *= _STEP
    return tried, False


def lay_out_dice(groups: Sequence[ShownGroup], area: QRectF, largest: float) -> DiceLayout:
    size, captions = largest_dice(groups, area, largest)
    text_size, above, below = _line_parts(size, captions)
    lines = _lines(groups, area.width(), size, captions)
    layout = DiceLayout(size, text_size, [], {})
    y = area.top() + max(0.0, area.height() - len(lines) * (above + size + below)) / 2
    for line in lines:
        x = area.center().x() - (sum(w for _, _, w in line) + size * _GROUP_GAP * (len(line) - 1)) / 2
        for index, run, width in line:
            if captions and run.start == 0:
                layout.captions.append(
                    (QRectF(x, y, width + size * 0.2, above * 0.85), _caption(groups[index]))
                )
            for offset, position in enumerate(run):
                layout.dice[index, position] = QRectF(x + offset * size * _PITCH, y + above, size, size)
            x += width + size * _GROUP_GAP
        y += above + size + below
    return layout


def _draw_die(group: ShownGroup, die: ShownDie, colors: Colors, painter: QPainter, rect: QRectF) -> None:
    usual = {ATTRIBUTE: colors.attribute_die, SKILL: colors.skill_die, GEAR: colors.gear_die}
    color = usual.get(group.kind, colors.warning)
    fill, outline, ink = {
        "success": (color, color, colors.window),
        "bane": (colors.bad_fill, colors.bad, colors.bad),
        "held": (colors.warning_fill, colors.accent, colors.warning),
        "blank": ("", color, colors.muted),
    }.get(die.state, (colors.card, color, color))
    size = rect.width()
    line = max(1.0, size / (44 if die.state == "blank" else 24))
    if corners := _OUTLINES.get(group.sides):
        set_ink(painter, fill, outline, line)
        painter.drawPolygon(QPolygonF([rect.center() + QPointF(x, y) * size for x, y in corners]))
    else:
        draw_box(painter, rect, fill, size * (0.16 if group.sides == 6 else 0.5), outline, line)
    if die.face:
        draw_text(
            painter, rect, str(die.face), ink, round(size * (0.48 if size > 26 else 0.62)), theme.BOLD, CENTER
        )


def draw_dice(
    painter: QPainter, groups: Sequence[ShownGroup], layout: DiceLayout, colors: Colors, progress: float = 1.0
) -> None:
    """Below a `progress` of 1, freshly thrown dice are settling. They always show their true faces."""
    for rect, caption in layout.captions:
        draw_text(painter, rect, caption, colors.muted, layout.text_size)
    pushed = any(die.rerolled for group in groups for die in group.dice)
    for (index, position), rect in layout.dice.items():
        group = groups[index]
        die = group.dice[position]
        unrest = (1 - progress) ** 2 if die.face and (die.rerolled or not pushed) else 0
        look = "die", group.kind, group.sides, die.face, die.state, colors.window
        turn = unrest * (70 + 25 * die.face) * (-1) ** (index + position)
        draw = partial(_draw_die, group, die, colors)
        draw_copy(painter, rect, 1 + rect.width() * 0.09, look, draw, turn, 1 - 0.45 * unrest)
        if layout.size >= 30 and (mark := _MARKS.get(die.state)):
            ink = {"bane": colors.bad, "success": colors.accent, "held": colors.warning}.get(
                die.state, colors.muted
            )
            below = QRectF(
                rect.x() - 20, rect.bottom() + layout.size * 0.07, rect.width() + 40, layout.text_size * 1.3
            )
            mark = f"{die.more + 1} ★" if die.more > 3 else mark * (die.more + 1)
            draw_text(painter, below, mark, ink, max(9, round(layout.text_size * 0.9)), theme.REGULAR, CENTER)
