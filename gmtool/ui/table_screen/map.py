"""The screen while a map is showing. Everything else is a small plate that keeps clear of the tokens."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform

from gmtool.remembering import each_remembered, last_remembered
from gmtool.table.view import AreaView, CountdownView, FightView, FoeView, MapView, TableView, TokenView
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
from gmtool.ui.widgets.token_painting import draw_token, draw_zone_name, token_overhang, token_rects

_MOST_FOES = 8
_WIDEST_PLATE, _PADDING, _NAME_HEIGHT = 520, 22, 42
# Shares of the free room across and down, the likeliest first.
_FOR_THE_TITLE = ((0, 0), (1, 0), (0, 1), (1, 1))
_FOR_A_ROLL = ((0.5, 0), (1, 0), (0.5, 1), (1, 1), (0, 1), (0, 0), (1, 0.5), (0, 0.5), (0.5, 0.5))

# A rectangle's left, top, right and bottom, and how much it matters that it stays in view.
Obstacle = tuple[float, float, float, float, int]
# With its size.
TitleLine = tuple[list[TextRun], int]
_TOKEN, _PLATE, _INVOLVED = 1, 100, 10_000


def _obstacle(rect: QRectF, weight: int) -> Obstacle:
    return rect.left(), rect.top(), rect.right(), rect.bottom(), weight


def _hidden_by(place: QRectF, obstacles: list[Obstacle]) -> int:
    x, y, x_end, y_end, _ = _obstacle(place, 0)
    return sum(
        [
            weight
            for left, top, right, bottom, weight in obstacles
            if top < y_end and bottom > y and left < x_end and right > x
        ]
    )


def _clearest(
    size: QSizeF, area: QRectF, shares: Sequence[tuple[float, float]], obstacles: list[Obstacle]
) -> tuple[int, QRectF]:
    """The place that hides least, and how much that is."""
    room, costs = area.size() - size, []
    for x, y in shares:
        place = QRectF(area.topLeft() + QPointF(room.width() * x, room.height() * y), size)
        costs.append((_hidden_by(place, obstacles), place))
        if not costs[-1][0]:
            break
    return min(costs, key=lambda one: one[0])


def _draw_token(ink: TilePainter, rect: QRectF, token: TokenView) -> None:
    draw_token(ink.painter, rect, token, ink.portrait(token.portrait), 0.6 if token.turn == "reserve" else 1)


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


@last_remembered
def _title_lines(scene: str, fight: FightView | None, people: tuple[FoeView, ...]) -> list[TitleLine]:
    """The round or the scene, and those whom the tokens stand for."""
    lines = [([TextRun(f"Round {fight.round}", DARK.text, BOLD)], 42)] if fight else []
    if scene:
        lines.append(([TextRun(scene, DARK.muted)], 26) if lines else ([TextRun(scene, weight=BOLD)], 36))
    fighting = (foe for zone in (fight.zones if fight else ()) for foe in zone.foes)
    foes = sorted((*fighting, *people), key=lambda foe: (foe.turn == "out", foe.name, foe.number))
    shown, more = at_most(foes, _MOST_FOES)
    lines += [(_foe_line(foe), 24) for foe in shown]
    return lines + [([TextRun(f"and {more} more", DARK.muted)], 24)] * bool(more)


@last_remembered
def _title_size(lines: list[TitleLine]) -> QSizeF:
    width = min(_WIDEST_PLATE, max(runs_width(runs, size) for runs, size in lines) + 8)
    return QSizeF(width + 2 * _PADDING, sum(size * 1.35 for _, size in lines) + _PADDING)


@last_remembered
def _title_on(plate: QRectF, lines: list[TitleLine]) -> list[Tile]:
    tiles, y = [Tile(plate, draw_plate, overhang=2)], plate.y() + _PADDING / 2
    for runs, size in lines:
        tiles.append(
            line(QRectF(plate.x() + _PADDING, y, plate.width() - 2 * _PADDING, size * 1.35), runs, size)
        )
        y += size * 1.35
    return tiles


def _title_tiles(view: TableView, area: QRectF, obstacles: list[Obstacle]) -> list[Tile]:
    if not (lines := _title_lines(view.scene, view.fight, view.people)):
        return []
    return _title_on(_clearest(_title_size(lines), area, _FOR_THE_TITLE, obstacles)[1], lines)


def _roll_tiles(view: TableView, area: QRectF, obstacles: list[Obstacle]) -> list[Tile]:
    """Smaller, if that is the only way to leave in view those whom it is about."""
    for scale in (1, 0.75, 0.55) if view.last_roll else ():
        assert view.last_roll
        size, tiles_at = roll_plate(view.last_roll, scale)
        cost, place = _clearest(size, area, _FOR_A_ROLL, obstacles)
        if cost < _PLATE or scale == 0.55:
            return tiles_at(place)
    return []


@each_remembered
def _zone_names(place: QTransform, zone: AreaView) -> Tile:
    corner = place.map(QPointF(*zone.label_at)) + QPointF(10, -_NAME_HEIGHT - 10)
    width = min(_WIDEST_PLATE, width_of(zone.name, round(_NAME_HEIGHT * 0.58), SEMIBOLD) + _NAME_HEIGHT * 0.7)
    return Tile(QRectF(corner, QSizeF(width, _NAME_HEIGHT)), _draw_name, (zone.name,))


@each_remembered
def _tokens(place: QTransform, token: TokenView, rect: QRectF) -> tuple[Tile, Obstacle, Obstacle]:
    """With how much it matters to the title, and to a roll."""
    rect = place.mapRect(rect)
    tile = Tile(rect, _draw_token, (replace(token, involved=False),), overhang=token_overhang(rect))
    for_title, for_roll = (_PLATE, _INVOLVED) if token.involved else (_TOKEN, _TOKEN)
    return tile, _obstacle(rect, for_title), _obstacle(rect, for_roll)


@last_remembered
def _countdowns(countdowns: tuple[CountdownView, ...], area: QRectF) -> list[Tile]:
    return header.countdown_tiles(countdowns, area) if countdowns else []


def map_tiles(
    view: TableView, map: MapView, whole: QRectF, framing: Framing, units_per_pixel: float
) -> tuple[list[Tile], QTransform]:
    """With where the map lies under them."""
    area = whole.adjusted(30, 24, -30, -20)
    cards, height = party_tiles(view, area, small=True)
    place = placing(map, framing, whole.adjusted(0, 0, 0, -height - 30 * bool(height)), units_per_pixel)
    shared, shared_height = shared_tiles(view, area.adjusted(0, 0, 0, -height))
    area.adjust(0, 0, 0, -height - shared_height - GAP)
    tokens = _tokens(place, zip(map.tokens, token_rects(map), strict=True))
    top = QRectF(area.x() + 600, area.y(), area.width() - 600, header.HEIGHT * 0.7)
    countdowns = _countdowns(view.countdowns, top)
    plates = [_obstacle(tile.rect, _PLATE) for tile in countdowns]
    title = _title_tiles(view, area, [one[1] for one in tokens] + plates)
    plates += [_obstacle(tile.rect, _PLATE) for tile in title[:1]]
    roll = _roll_tiles(view, area, [one[2] for one in tokens] + plates)
    tiles = _zone_names(place, zip(map.zones)) + [one[0] for one in tokens]
    tiles += [*cards, *shared, *countdowns, *title, *roll]
    if framing.pointer:
        ring = QRectF(0, 0, 300, 300)
        ring.moveCenter(place.map(QPointF(*framing.pointer)))
        tiles.append(Tile(ring, _draw_pointer, faces=framing.pointer))
    return tiles, place
