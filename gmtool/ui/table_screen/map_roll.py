"""The latest roll as a small plate, for over a map."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSizeF

from gmtool.table.view import CheckView, RollView
from gmtool.ui.table_screen.rolls import bare_dice, dice_tile, headline, packing, remarks_of, score_run
from gmtool.ui.table_screen.tiles import TextRun, Tile, draw_plate, line, runs_width
from gmtool.ui.widgets.colors import DARK
from gmtool.ui.widgets.painting import RIGHT
from gmtool.ui.widgets.theme import SEMIBOLD

_MOST_ROLLS, _MOST_OUTCOMES = 6, 4
_WIDEST, _PADDING, _LINE, _DIE, _SCORE = 1040, 22, 42, 76, 330


def _dice_of(roll: RollView) -> int:
    return sum(len(group.dice) for group in roll.dice)


def _dice_row(roll: RollView, row: QRectF, scale: float) -> list[Tile]:
    if not roll.dice:
        return [line(row, [score_run(roll)], 48 * scale)]
    room = row.adjusted(-6 * scale, 0, -_SCORE * scale, 0)
    return [
        line(row.adjusted(row.width() - _SCORE * scale, 0, 0, 0), [score_run(roll)], 48 * scale, RIGHT),
        dice_tile(room, roll.dice, bare_dice(roll.dice, room, *packing(roll.dice, room))),
    ]


def roll_plate(check: CheckView, scale: float) -> tuple[QSizeF, Callable[[QRectF], list[Tile]]]:
    """Its size, and its tiles once it has a place."""
    rolls = check.rolls[:_MOST_ROLLS]
    words = [f"and {len(check.rolls) - len(rolls)} more"] * (rolls != check.rolls) + [
        *check.outcome[:_MOST_OUTCOMES]
    ]
    scale *= 1 if len(rolls) < 2 else 0.85 if len(rolls) == 2 else 0.65
    # Each is a line of words, or a roll's dice and score.
    rows: list[list[TextRun] | RollView] = []
    for roll in rolls:
        remarks = [run._replace(text=f"{run.text}    ") for run in remarks_of(roll)]
        rows += [headline(roll), roll, remarks] if remarks else [headline(roll), roll]
    rows += [[TextRun(sentence, DARK.text, SEMIBOLD)] for sentence in words]
    widths = (
        runs_width(row, 30) + 8 if isinstance(row, list) else _dice_of(row) * _DIE + _SCORE for row in rows
    )
    heights = [
        (_LINE if isinstance(row, list) else _DIE * (1 + (_dice_of(row) > 14))) * scale for row in rows
    ]
    width, padding = min(_WIDEST, max(widths, default=0)) * scale, _PADDING * scale

    def tiles_at(plate: QRectF) -> list[Tile]:
        tiles, y = [Tile(plate, draw_plate, overhang=2)], plate.y() + padding * 0.7
        for row, height in zip(rows, heights, strict=True):
            rect = QRectF(plate.x() + padding, y, width, height)
            tiles += [line(rect, row, 30 * scale)] if isinstance(row, list) else _dice_row(row, rect, scale)
            y += height
        return tiles

    return QSizeF(width + 2 * padding, sum(heights) + 1.4 * padding), tiles_at
