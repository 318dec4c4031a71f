"""The characters' cards along the bottom."""

from itertools import chain

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from gmtool.remembering import each_remembered, last_remembered
from gmtool.table.view import CharacterView, TableView, TrackerView
from gmtool.ui.table_screen.tiles import (
    CARD,
    EDGE,
    FAINT,
    GAP,
    TextRun,
    Tile,
    TilePainter,
    at_most,
    draw_line,
    flowed,
    grid,
    more_tiles,
    width_of,
)
from gmtool.ui.widgets.colors import DARK, character_color
from gmtool.ui.widgets.painting import CENTER, RIGHT, draw_avatar, draw_box, draw_health_bar, draw_pip
from gmtool.ui.widgets.theme import BOLD, SEMIBOLD

_WIDEST = 600
_MOST_CARDS = 24
_MOST_PIPS = 4
# A card at full size: its name and bar, and each line of marks below them.
_TOP, _MARK_LINE, _MARK_SIZE, _MARK_GAP, _PADDING = 128, 46, 26, 8, 18

_CORNER, _RING = 18, 4
Mark = tuple[str, str, str]


def _tracker_mark(tracker: TrackerView) -> Mark:
    text = f"{tracker.name} {tracker.level}" + f"/{tracker.most}" * bool(tracker.drains and tracker.most)
    return text, DARK.text if tracker.level else DARK.muted, DARK.control


def _marks(one: CharacterView) -> list[Mark]:
    """Text, ink and fill, the most urgent first."""
    marks = [(one.out.capitalize(), DARK.bad, DARK.bad_fill)] if one.out else []
    marks += [("In reserve", DARK.muted, DARK.control)] * (one.turn == "reserve")
    marks += [(name, DARK.warning, DARK.warning_fill) for name in one.ailments if name not in one.boons]
    marks += [(name, DARK.good, DARK.good_fill) for name in one.boons]
    marks += [(f"Armor {one.armor}", DARK.info, DARK.info_fill)] * bool(one.armor)
    return [*marks, *map(_tracker_mark, one.trackers)]


def _mark_width(text: str, scale: float) -> float:
    return width_of(text, int(_MARK_SIZE * scale), SEMIBOLD) + 26 * scale


def _mark_lines(marks: list[Mark], room: float, scale: float) -> list[list[int]]:
    return flowed([_mark_width(mark[0], scale) for mark in marks], room, _MARK_GAP)


def _draw_marks(ink: TilePainter, area: QRectF, marks: list[Mark], scale: float, most_lines: int) -> None:
    shown, fitting = marks, sum(map(len, _mark_lines(marks, area.width(), scale)[:most_lines]))
    for kept in range(min(fitting, len(marks) - 1), -1, -1):
        if len(_mark_lines(shown, area.width(), scale)) <= most_lines:
            break
        shown = [*marks[:kept], (f"+{len(marks) - kept}", DARK.warning, DARK.warning_fill)]
    for row, indices in enumerate(_mark_lines(shown, area.width(), scale)):
        x = area.x()
        for text, color, fill in (shown[index] for index in indices):
            width = min(area.width(), _mark_width(text, scale))
            pill = QRectF(x, area.y() + row * _MARK_LINE * scale, width, (_MARK_LINE - 7) * scale)
            draw_box(ink.painter, pill, fill, pill.height() / 2)
            draw_line(
                ink, pill.adjusted(6, 0, -6, 0), [TextRun(text, color, SEMIBOLD)], _MARK_SIZE * scale, CENTER
            )
            x += width + _MARK_GAP


def _draw_actions(ink: TilePainter, row: QRectF, one: CharacterView, scale: float) -> float:
    """At the right end of the row. Returns the width taken."""
    if one.actions is None or one.actions_left is None or one.turn == "out":
        return 0
    if one.actions > _MOST_PIPS:
        text = f"◆ {one.actions_left}"
        draw_line(
            ink, row, [TextRun(text, DARK.accent if one.actions_left else FAINT, BOLD)], 30 * scale, RIGHT
        )
        return width_of(text, 30 * scale, BOLD) + 8
    side, pitch = 27 * scale, 33 * scale
    for pip in range(one.actions):
        rect = QRectF(
            row.right() - side - (one.actions - 1 - pip) * pitch, row.center().y() - side / 2, side, side
        )
        filled = pip < one.actions_left
        draw_pip(ink.painter, rect, DARK.accent if filled else FAINT, filled, "diamond")
    return one.actions * pitch + 4


def _draw_card(ink: TilePainter, rect: QRectF, scale: float) -> None:
    draw_box(ink.painter, rect, CARD, _CORNER * scale, EDGE, 1.5)


def _draw_ring(ink: TilePainter, rect: QRectF, scale: float, color: str) -> None:
    draw_box(ink.painter, rect, "", _CORNER * scale, color, _RING)


def _draw_head(ink: TilePainter, inner: QRectF, one: CharacterView, scale: float) -> None:
    color, side = character_color(one.color), inner.height()
    ink.painter.setOpacity(0.55 if one.out else 1)
    avatar = QRectF(inner.x(), inner.y(), side, side)
    draw_avatar(ink.painter, avatar, one.name, color, ink.portrait(one.portrait))
    ink.painter.setOpacity(1)

    upper = QRectF(avatar.right() + 16 * scale, inner.y(), inner.width() - side - 16 * scale, side * 0.54)
    name = upper.adjusted(0, 0, -_draw_actions(ink, upper, one, scale), 0)
    draw_line(ink, name, [TextRun(one.name, FAINT if one.out else DARK.text, BOLD)], 40 * scale)
    lower = QRectF(upper.x(), upper.bottom(), upper.width(), side * 0.46)
    health = [
        TextRun(str(one.health), DARK.text if one.health else DARK.bad, BOLD),
        TextRun(f"/{one.max_health}", DARK.muted),
    ]
    draw_line(ink, lower, health, 32 * scale, RIGHT)
    taken = width_of(f"{one.max_health}/{one.max_health}", 32 * scale, BOLD) + 14 * scale
    bar = QRectF(lower.x(), lower.center().y() - 8 * scale, lower.width() - taken, 16 * scale)
    draw_health_bar(ink.painter, bar, one.health, one.max_health, DARK)


@each_remembered
def _cards(scale: float, rect: QRectF, one: CharacterView, mark_lines: int, rolling: bool) -> list[Tile]:
    """In parts, since an action seldom changes more than one."""
    padding = _PADDING * scale
    inner = rect.adjusted(padding, padding, -padding, -padding)
    head = QRectF(inner.x(), inner.y(), inner.width(), 92 * scale)
    unmarked = replace(one, trackers=(), stress=None, conditions=None, ailments=(), boons=(), armor=0)
    tiles = [
        Tile(rect, _draw_card, (scale,), overhang=2),
        Tile(head, _draw_head, (unmarked, scale), overhang=6 * scale),
    ]
    if mark_lines:
        below = inner.adjusted(0, head.height() + 12 * scale, 0, 0)
        tiles.append(Tile(below, _draw_marks, (_marks(one), scale, mark_lines), overhang=2))
    if rolling:
        rim = _RING + _CORNER * scale * 0.3
        tiles.append(Tile(rect, _draw_ring, (scale, character_color(one.color)), overhang=2, rim=rim))
    return tiles


@last_remembered
def _cells(
    area: QRectF, count: int, columns: int, width: float, heights: list[float], gap: float
) -> list[QRectF]:
    """In centered rows, at the bottom of the area."""
    cells = []
    y = area.bottom() - sum(heights) - (len(heights) - 1) * gap
    for row, height in enumerate(heights):
        across = min(columns, count - row * columns)
        whole = across * (width + gap) - gap
        cells += grid(QRectF(area.center().x() - whole / 2, y, whole, height), across, across, gap)
        y += height + gap
    return cells


def shared_tiles(view: TableView, area: QRectF) -> tuple[list[Tile], float]:
    """Who is away and what the party shares, on one line at the bottom of the area, and its height."""
    marks = [(f"{name} is away", DARK.muted, DARK.control) for name in view.away]
    marks += map(_tracker_mark, view.counters)
    if not marks:
        return [], 0
    width = min(area.width(), sum(_mark_width(mark[0], 1) + _MARK_GAP for mark in marks))
    place = QRectF(area.center().x() - width / 2, area.bottom() - _MARK_LINE - 4, width, _MARK_LINE)
    return [Tile(place, _draw_marks, (marks, 1, 1))], _MARK_LINE


def _arrangement(count: int) -> tuple[int, float, int]:
    """Columns, the scale of a card, and the most lines of marks."""
    if count <= 4:
        return count, 1.0, 3
    if count <= 6:
        return count, 4.4 / count, 4
    if count <= 8:
        return 4, 0.76, 2
    return (-(-count // 2), 0.66, 2) if count <= 12 else (8 if count > 18 else 6, 0.54, 1)


def party_tiles(view: TableView, area: QRectF, small: bool = False) -> tuple[list[Tile], float]:
    """The cards at the bottom of the area, and their height. That of small ones never changes."""
    if not (party := view.characters):
        return [], 0
    rolls = view.last_roll.rolls if view.last_roll else ()
    rolling = {roll.roller for roll in rolls if roll.color is not None}
    count = min(len(party), _MOST_CARDS)
    shown, more = at_most(party, count)
    columns, scale, most_lines = _arrangement(count)
    scale, most_lines = (min(scale, 0.72), 1) if small else (scale, most_lines)
    gap, rows = GAP * scale, -(-count // columns)
    width = min(_WIDEST, (area.width() + gap) / columns - gap)
    needs = [small or len(_mark_lines(_marks(one), width - 2 * _PADDING * scale, scale)) for one in shown]
    lines = [min(most_lines, max(needs[row * columns :][:columns], default=0)) for row in range(rows)]
    heights = [(_TOP + marks * _MARK_LINE + 4 * bool(marks)) * scale for marks in lines]
    cells = _cells(QRectF(area), count, columns, width, heights, gap)
    cards = _cards(
        scale, [(cells[at], one, lines[at // columns], one.name in rolling) for at, one in enumerate(shown)]
    )
    return [*chain(*cards), *more_tiles(cells[-1], more)], sum(heights) + (rows - 1) * gap
