"""The top of the screen: the round or the scene, and the countdowns."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPen

from gmtool.table.view import CountdownView, TableView
from gmtool.ui.table_screen.tiles import (
    TextRun,
    Tile,
    TilePainter,
    at_most,
    draw_line,
    draw_plate,
    grid,
    line,
    more_tiles,
    width_of,
)
from gmtool.ui.widgets.colors import DARK
from gmtool.ui.widgets.theme import BOLD, SEMIBOLD

HEIGHT = 96
_MOST_COUNTDOWNS = 8
_FULL_CIRCLE = 360 * 16


def _draw_ring(ink: TilePainter, rect: QRectF, countdown: CountdownView, color: str) -> None:
    step = _FULL_CIRCLE / countdown.size
    gap = min(step / 4, 9 * 16) if countdown.size > 1 else 0
    thickness = rect.width() / 4.2
    arc = rect.adjusted(thickness / 2, thickness / 2, -thickness / 2, -thickness / 2)
    for segment in range(countdown.size):
        shade = QColor(color if segment < countdown.filled else DARK.line)
        ink.painter.setPen(QPen(shade, thickness, c=Qt.PenCapStyle.FlatCap))
        ink.painter.drawArc(arc, round(_FULL_CIRCLE / 4 - segment * step - gap / 2), round(gap - step))


def _draw_countdown(ink: TilePainter, rect: QRectF, countdown: CountdownView) -> None:
    draw_plate(ink, rect)
    over = countdown.filled >= countdown.size
    color = DARK.bad if over else DARK.accent
    side = rect.height() * 0.72
    margin = (rect.height() - side) / 2
    _draw_ring(ink, QRectF(rect.x() + margin + 2, rect.y() + margin, side, side), countdown, color)
    words = rect.adjusted(side + margin + 16, 0, -12, 0)
    name = TextRun(countdown.name, DARK.text, SEMIBOLD)
    if rect.height() < HEIGHT:
        draw_line(ink, words, [name, TextRun(f"  {countdown.filled}/{countdown.size}", color, SEMIBOLD)], 24)
        return
    state = "Time is up" if over else f"{countdown.filled} of {countdown.size}"
    draw_line(ink, words.adjusted(0, 10, 0, -44), [name], 30)
    draw_line(ink, words.adjusted(0, 50, 0, -12), [TextRun(state, color)], 26)


def countdown_tiles(countdowns: tuple[CountdownView, ...], area: QRectF) -> list[Tile]:
    shown, more = at_most(countdowns, _MOST_COUNTDOWNS)
    count = min(len(countdowns), _MOST_COUNTDOWNS)
    columns = count if count <= 3 else -(-count // 2)
    wanted = max(width_of(f"{one.name} 0/0", 30, SEMIBOLD) for one in shown) + 76
    width = min(area.width(), columns * (min(max(wanted, 260), 600) + 10))
    cells = grid(area.adjusted(area.width() - width, 0, 0, 0), count, columns, 10)
    tiles = [Tile(cell, _draw_countdown, (one,)) for cell, one in zip(cells, shown, strict=False)]
    return tiles + more_tiles(cells[-1], more)


def header_tiles(view: TableView, area: QRectF) -> list[Tile]:
    tiles = countdown_tiles(view.countdowns, area.adjusted(600, 0, 0, 0)) if view.countdowns else []
    right = min((tile.rect.left() - 24 for tile in tiles), default=area.right())
    upper = QRectF(area.x(), area.y() - 4, right - area.x(), 62)
    lower = QRectF(area.x(), area.y() + 58, right - area.x(), 38)
    if fight := view.fight:
        waiting = f"    ◆ {fight.yet_to_act} yet to act" if fight.yet_to_act else "    Everyone has acted"
        title = f"Round {fight.round}"
        beside = upper.adjusted(width_of(title, 56, BOLD), 10, 0, 0)
        tiles.append(line(upper, [TextRun(title, DARK.text, BOLD)], 56))
        tiles.append(line(beside, [TextRun(waiting, DARK.accent, SEMIBOLD)], 30))
        tiles.append(line(lower, [TextRun(view.scene if view.last_roll else "", DARK.muted)], 30))
    elif view.last_roll:
        tiles.append(line(upper, [TextRun(view.scene, DARK.text, BOLD)], 48))
        tiles.append(line(lower if view.scene else upper, [TextRun(view.time, DARK.muted)], 28))
    return tiles
