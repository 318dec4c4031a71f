"""What can be clicked on the GM's map, where it is in the widget, and how it looks."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from gmtool.model.pictures import Picture
from gmtool.remembering import each_remembered, last_remembered
from gmtool.table.view import MapView
from gmtool.ui.prepare.map.drawing import Drawing, DrawnToken
from gmtool.ui.widgets.colors import DARK
from gmtool.ui.widgets.painting import draw_box, draw_icon, set_ink, text_width
from gmtool.ui.widgets.pictures import PORTRAIT_SIDE, picture
from gmtool.ui.widgets.text import shortened
from gmtool.ui.widgets.theme import SEMIBOLD
from gmtool.ui.widgets.token_painting import draw_token, draw_zone_name

MarkKind = Literal["zone", "fog", "aim at zone", "pin", "token", "aim", "corner"]
_SIDE, _CORNER = 22, 10
# Rings and badges reach this far beyond a mark.
REACH = QMarginsF(20, 20, 20, 20)
_SMALLEST_TOKEN = 14


class Mark(NamedTuple):
    kind: MarkKind
    # Of its token or pin, or the name of its zone.
    key: str
    rect: QRectF
    # A token has none: `words_for` tells how it stands.
    name: str = ""
    corner: int = 0


def _square(middle: QPointF, side: float) -> QRectF:
    return QRectF(middle.x() - side / 2, middle.y() - side / 2, side, side)


@last_remembered
def _zone_marks(ground: MapView, covered: frozenset[str], placing: QTransform, can_aim: bool) -> list[Mark]:
    taken: list[QRectF] = []
    marks = []
    for zone in ground.zones:
        is_covered = zone.name in covered
        width = text_width(shortened(zone.name), 13, SEMIBOLD) + 15
        corner = placing.map(QPointF(*zone.label_at)) + QPointF(4, -_SIDE - 4)
        edge = placing.map(QPointF(ground.width, 0))
        corner = QPointF(
            min(corner.x(), edge.x() - width - (_SIDE + 4) * (1 + can_aim)), max(corner.y(), edge.y())
        )
        whole = QRectF(corner, QSizeF(width + (_SIDE + 4) * (1 + can_aim), _SIDE))
        # On a small map, a name steps up from the one that it would hide.
        for other in sorted(filter(whole.adjusted(0, -3 * _SIDE, 0, 0).intersects, taken), key=QRectF.top)[
            ::-1
        ]:
            if whole.intersects(other) and other.top() - _SIDE > edge.y():
                whole.moveBottom(other.top() - 1)
        taken.append(whole)
        eye = QRectF(whole.topLeft(), QSizeF(_SIDE, _SIDE))
        words = QRectF(eye.right() + 2, eye.y(), width, _SIDE)
        marks.append(Mark("zone", zone.name, words, f"The zone {zone.name}{', covered' * is_covered}"))
        marks.append(Mark("fog", zone.name, eye, f"{'Uncover' if is_covered else 'Cover'} {zone.name}"))
        if can_aim:
            aim = eye.translated(words.width() + _SIDE + 4, 0)
            marks.append(Mark("aim at zone", zone.name, aim, f"Aim at {zone.name}"))
    return marks


def words_for(mark: Mark, drawing: Drawing) -> str:
    """For its tooltip, and for a screen reader."""
    if mark.kind != "token":
        return mark.name
    token, creature = drawing.tokens[mark.key], drawing.creatures[mark.key]
    state = {"ready": "yet to act", "reserve": "in reserve", "out": "out"}.get(token.view.turn or "")
    facts = (
        f"{creature.health} of {creature.max_health}",
        state,
        token.unseen,
        *(one.name for one in creature.statuses),
    )
    return ", ".join(filter(None, (creature.label, *facts)))


@each_remembered
def _token_marks(placing: QTransform, key: str, token: DrawnToken) -> Mark:
    rect = placing.mapRect(token.rect)
    return Mark(
        "token", key, rect if rect.width() >= _SMALLEST_TOKEN else _square(rect.center(), _SMALLEST_TOKEN)
    )


def aim_mark(token: Mark, label: str) -> Mark:
    return Mark("aim", token.key, _square(token.rect.topLeft() + QPointF(-1, -1), 20), f"Target {label}")


def marks_of(drawing: Drawing, placing: QTransform, can_aim: bool, corners: bool) -> list[Mark]:
    """The topmost is last."""
    marks = list(_zone_marks(drawing.ground, drawing.covered_zones, placing, can_aim))
    marks += [
        Mark("pin", pin.id, _square(placing.map(QPointF(*pin.at)), _SIDE), pin.notes)
        for pin in drawing.map.pins
    ]
    marks += _token_marks(placing, drawing.tokens.items())
    return marks + [
        Mark("corner", zone.name, _square(placing.map(QPointF(*point)), _CORNER), f"Reshape {zone.name}", at)
        for zone in (drawing.map.zones if corners else ())
        for at, point in enumerate(zone.outline)
    ]


def draw_ring(painter: QPainter, rect: QRectF, color: str, gap: float, dashed: bool = False) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(color), 2, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine))
    painter.drawEllipse(rect.adjusted(-gap, -gap, gap, gap))


def _draw_badge(painter: QPainter, rect: QRectF, icon: str, ink: str, fill: str = "#d014161a") -> None:
    draw_box(painter, rect, fill, rect.height() / 2)
    draw_icon(painter, _square(rect.center(), round(rect.width() * 0.66)), icon, ink)


def draw_mark(
    painter: QPainter, mark: Mark, drawing: Drawing, images: dict[str, Picture], is_hot: bool
) -> None:
    rect, is_covered = mark.rect, mark.key in drawing.covered_zones
    ink = DARK.accent if is_hot else DARK.text
    match mark.kind:
        case "token":
            token = drawing.tokens[mark.key]
            face = picture(images.get(token.view.portrait), PORTRAIT_SIDE // 2)
            draw_token(
                painter, rect, token.view, face, 0.55 if token.unseen or token.view.turn == "reserve" else 1
            )
            if token.unseen:
                _draw_badge(painter, _square(rect.bottomLeft() + QPointF(3, -3), 15), "eye-off", DARK.warning)
        case "zone":
            draw_zone_name(painter, rect, shortened(mark.key), DARK.muted if is_covered else "#ffffff")
        case "fog":
            _draw_badge(
                painter, rect, "eye-off" if is_covered else "eye", DARK.warning if is_covered else ink
            )
        case "aim" | "aim at zone":
            _draw_badge(painter, rect, "crosshair", ink)
        case "pin":
            _draw_badge(painter, rect, "file-text", DARK.on_accent, DARK.accent if is_hot else DARK.info)
        case "corner":
            set_ink(painter, ink, DARK.window)
            painter.drawRect(rect)
