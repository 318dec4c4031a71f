"""The screen while a map is showing. Everything else is a small plate that keeps clear of the tokens."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform

from gmtool.table.view import FoeView, MapView, TableView, TokenView
from gmtool.ui.table_screen import header
from gmtool.ui.table_screen.framing import Framing, placing
from gmtool.ui.table_screen.map_roll import roll_plate
from gmtool.ui.table_screen.party import party_tiles, shared_tiles
from gmtool.ui.table_screen.tiles import (
    GAP,
    TextRun,
    Tile,
    TilePainter,
    at_most,
    draw_plate,
    line,
    runs_width,
    width_of,
)
from gmtool.ui.widgets.colors import DARK
from gmtool.ui.widgets.painting import set_ink
from gmtool.ui.widgets.theme import BOLD, SEMIBOLD
from gmtool.ui.widgets.token_painting import draw_token, draw_zone_name, token_rects

_MOST_FOES = 8
_WIDEST_PLATE, _PADDING, _NAME_HEIGHT = 520, 22, 42
# Shares of the free room across and down, the likeliest first.
_FOR_THE_TITLE = ((0, 0), (1, 0), (0, 1), (1, 1))
_FOR_A_ROLL = ((0.5, 0), (1, 0), (0.5, 1), (1, 1), (0, 1), (0, 0), (1, 0.5), (0, 0.5), (0.5, 0.5))

# A rectangle, and how much it matters that it stays in view.
Obstacle = tuple[QRectF, int]
_TOKEN, _PLATE, _INVOLVED = 1, 100, 10_000


def _clearest(
    size: QSizeF, area: QRectF, shares: Sequence[tuple[float, float]], obstacles: list[Obstacle]
) -> tuple[int, QRectF]:
    """The place that hides least, and how much that is."""
    room = area.size() - size
    places = (QRectF(area.topLeft() + QPointF(room.width() * x, room.height() * y), size) for x, y in shares)
    costs = ((sum(weight for rect, weight in obstacles if rect.intersects(place)), place) for place in places)
    return min(costs, key=lambda one: one[0])


def _draw_token(ink: TilePainter, rect: QRectF, token: TokenView) -> None:
    ink.painter.setOpacity(0.6 if token.turn == "reserve" else 1)
    draw_token(ink.painter, rect, token, ink.portrait(token.portrait))
    ink.painter.setOpacity(1)


def _draw_name(ink: TilePainter, rect: QRectF, name: str) -> None:
    draw_zone_name(ink.painter, rect, name)


def _draw_pointer(ink: TilePainter, rect: QRectF) -> None:
    radius = rect.width() / 2 * (1 - 0.6 * ink.progress)
    for color, width in ((DARK.window, 14), (DARK.accent, 8)):
        set_ink(ink.painter, "", color, width)
        ink.painter.drawEllipse(rect.center(), radius, radius)
        ink.painter.drawEllipse(rect.center(), 4, 4)


def _foe_line(foe: FoeView) -> list[TextRun]:
    name = f"{foe.name} {foe.number}" if foe.number else foe.name
    words = [word for word in (foe.health, *foe.ailments) if word != "unhurt"]
    color = DARK.muted if foe.turn == "out" else DARK.good if foe.ally else DARK.text
    return [TextRun(name, color, SEMIBOLD), TextRun(f"  {', '.join(words)}".rstrip(), DARK.warning)]


def _title_lines(view: TableView) -> list[tuple[list[TextRun], int]]:
    """The round or the scene, and those whom the tokens stand for. Each with its size."""
    lines = [([TextRun(f"Round {view.fight.round}", DARK.text, BOLD)], 42)] if view.fight else []
    if view.scene:
        lines.append(
            ([TextRun(view.scene, DARK.muted)], 26) if lines else ([TextRun(view.scene, weight=BOLD)], 36)
        )
    fighting = (foe for zone in (view.fight.zones if view.fight else ()) for foe in zone.foes)
    foes = sorted((*fighting, *view.people), key=lambda foe: (foe.turn == "out", foe.name, foe.number))
    shown, more = at_most(foes, _MOST_FOES)
    lines += [(_foe_line(foe), 24) for foe in shown]
    return lines + [([TextRun(f"and {more} more", DARK.muted)], 24)] * bool(more)


def _title_tiles(view: TableView, area: QRectF, obstacles: list[Obstacle]) -> list[Tile]:
    if not (lines := _title_lines(view)):
        return []
    width = min(_WIDEST_PLATE, max(runs_width(runs, size) for runs, size in lines) + 8)
    whole = QSizeF(width + 2 * _PADDING, sum(size * 1.35 for _, size in lines) + _PADDING)
    plate = _clearest(whole, area, _FOR_THE_TITLE, obstacles)[1]
    tiles, y = [Tile(plate, draw_plate)], plate.y() + _PADDING / 2
    for runs, size in lines:
        tiles.append(line(QRectF(plate.x() + _PADDING, y, width, size * 1.35), runs, size))
        y += size * 1.35
    return tiles


def _roll_tiles(view: TableView, area: QRectF, obstacles: list[Obstacle]) -> list[Tile]:
    """Smaller, if that is the only way to leave in view those whom it is about."""
    for scale in (1, 0.75, 0.55) if view.last_roll else ():
        assert view.last_roll
        size, tiles_at = roll_plate(view.last_roll, scale)
        cost, place = _clearest(size, area, _FOR_A_ROLL, obstacles)
        if cost < _PLATE or scale == 0.55:
            return tiles_at(place)
    return []


def map_tiles(
    view: TableView, map: MapView, whole: QRectF, framing: Framing, units_per_pixel: float
) -> tuple[list[Tile], QTransform]:
    """With where the map lies under them."""
    area = whole.adjusted(30, 24, -30, -20)
    cards, height = party_tiles(view, area, small=True)
    place = placing(map, framing, whole.adjusted(0, 0, 0, -height - 30 * bool(height)), units_per_pixel)
    shared, shared_height = shared_tiles(view, area.adjusted(0, 0, 0, -height))
    area.adjust(0, 0, 0, -height - shared_height - GAP)
    names = []
    for zone in map.zones:
        corner = place.map(QPointF(*zone.label_at)) + QPointF(10, -_NAME_HEIGHT - 10)
        width = min(
            _WIDEST_PLATE, width_of(zone.name, round(_NAME_HEIGHT * 0.58), SEMIBOLD) + _NAME_HEIGHT * 0.7
        )
        names.append(Tile(QRectF(corner, QSizeF(width, _NAME_HEIGHT)), _draw_name, (zone.name,)))
    rects = zip(map.tokens, token_rects(map), strict=True)
    tokens = [Tile(place.mapRect(rect), _draw_token, (token,)) for token, rect in rects]
    obstacles = [(tile.rect, _INVOLVED if tile.content[0].involved else _TOKEN) for tile in tokens]
    top = QRectF(area.x() + 600, area.y(), area.width() - 600, header.HEIGHT * 0.7)
    countdowns = header.countdown_tiles(view.countdowns, top) if view.countdowns else []
    obstacles += [(tile.rect, _PLATE) for tile in countdowns]
    title = _title_tiles(view, area, [(rect, min(weight, _PLATE)) for rect, weight in obstacles])
    roll = _roll_tiles(view, area, obstacles + [(tile.rect, _PLATE) for tile in title[:1]])
    tiles = [*names, *tokens, *cards, *shared, *countdowns, *title, *roll]
    if framing.pointer:
        ring = QRectF(0, 0, 300, 300)
        ring.moveCenter(place.map(QPointF(*framing.pointer)))
        tiles.append(Tile(ring, _draw_pointer, faces=framing.pointer))
    return tiles, place
