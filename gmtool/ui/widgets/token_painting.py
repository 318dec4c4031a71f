"""Tokens and the names of zones, as the GM's map and the table screen both draw them."""

import math
from functools import lru_cache, partial
from operator import attrgetter

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from gmtool.table.view import MapView, TokenView
from gmtool.ui.widgets.colors import DARK, character_color
from gmtool.ui.widgets.painting import (
    CENTER,
    draw_avatar,
    draw_box,
    draw_copy,
    draw_text,
    set_ink,
)
from gmtool.ui.widgets.theme import BOLD, SEMIBOLD

_FOE, _ALLY, _BYSTANDER, _OUT, _RIM = "#b8403f", "#24786c", "#566179", "#4a4d55", "#14161a"
_HARM = "#ff9a3c"
_MOST_STATUSES = 4
# Where a token that stands on another is drawn, in steps from it.
_ASIDE = [
    (ring * math.cos(step * math.tau / 6 / ring), ring * math.sin(step * math.tau / 6 / ring))
    for ring in range(1, 5)
    for step in range(6 * ring)
]


@lru_cache(maxsize=4)
def _spread(tokens: tuple[tuple[tuple[int, int], int], ...], square: float) -> list[QRectF]:
    discs, step = [(*at, size * square * 0.47) for at, size in tokens], square / 2
    middles: list[tuple[float, float]] = []
    for x, y, _ in discs:
        places = ((x + across * step, y + down * step) for across, down in ((0, 0), *_ASIDE))
        free = (
            one for one in places if all(math.dist(one, other) >= step * 0.95 for other in reversed(middles))
        )
        middles.append(next(free, (x, y)))
    shares = [1.0] * len(discs)
    for at, here in enumerate(middles):
        for other in range(at):
            if (share := math.dist(here, middles[other]) / (discs[at][2] + discs[other][2])) < 1:
                shares[at], shares[other] = min(shares[at], share), min(shares[other], share)
    radii = (disc[2] * max(0.5, share) for disc, share in zip(discs, shares, strict=True))
    return [QRectF(x - r, y - r, 2 * r, 2 * r) for (x, y), r in zip(middles, radii, strict=True)]


def token_rects(view: MapView) -> list[QRectF]:
    """In the map's pixels. Those that would hide each other are drawn smaller, and side by side."""
    return _spread(tuple(map(attrgetter("at", "size"), view.tokens)), view.square)


def _color(token: TokenView) -> str:
    if token.turn == "out":
        return _OUT
    if token.color is not None:
        return character_color(token.color)
    return _ALLY if token.ally else _FOE if token.turn else _BYSTANDER


def _on_rim(rect: QRectF, degrees: float, share: float) -> QRectF:
    angle, side = math.radians(degrees), rect.width() * share
    middle = rect.center() + QPointF(math.cos(angle), -math.sin(angle)) * (rect.width() / 2 - side * 0.4)
    return QRectF(middle.x() - side / 2, middle.y() - side / 2, side, side)


def token_overhang(rect: QRectF) -> float:
    """How far its rim and its dots reach beyond it."""
    return 2 + rect.width() * 0.06


def draw_token(
    painter: QPainter, rect: QRectF, token: TokenView, portrait: QImage | None, opacity: float
) -> None:
    marks = token.initials, token.color, token.ally, token.number, token.turn, token.statuses
    look = "token", marks, portrait and portrait.cacheKey()
    draw_copy(
        painter, rect, token_overhang(rect), look, partial(_draw_token, token, portrait), opacity=opacity
    )


def _draw_token(token: TokenView, portrait: QImage | None, painter: QPainter, rect: QRectF) -> None:
    """A gold rim is yet to act, and a cross is out. Each dot is a status."""
    side, color, is_out = rect.width(), _color(token), token.turn == "out"
    rim = min(side * 0.08, 2 + side * 0.04)
    if token.turn == "ready":
        set_ink(painter, DARK.accent, _RIM, rim / 3)
        painter.drawEllipse(rect)
    inset = rim * (1.2 if token.turn == "ready" else 0.5)
    set_ink(painter, color, _RIM, rim / 2 if token.turn == "ready" else rim)
    painter.drawEllipse(rect.adjusted(inset, inset, -inset, -inset))
    if portrait:
        draw_avatar(painter, rect.adjusted(rim * 1.3, rim * 1.3, -rim * 1.3, -rim * 1.3), "", color, portrait)
    else:
        ink = DARK.on_accent if token.color is not None and not is_out else "#ffffff"
        size = side * (0.46, 0.38, 0.3)[min(2, len(token.initials) - 1)]
        draw_text(painter, rect.adjusted(-side, 0, side, 0), token.initials, ink, round(size), BOLD, CENTER)
    if is_out:
        cross = rect.adjusted(side * 0.22, side * 0.22, -side * 0.22, -side * 0.22)
        set_ink(painter, "", DARK.bad, rim)
        painter.drawLines(
            [QLineF(cross.topLeft(), cross.bottomRight()), QLineF(cross.topRight(), cross.bottomLeft())]
        )
    if portrait and token.number:
        draw_box(painter, badge := _on_rim(rect, -50, 0.4), _RIM, side * 0.2)
        words = badge.adjusted(-side, 0, side, 0)
        draw_text(painter, words, str(token.number), "#ffffff", round(side * 0.26), BOLD, CENTER)
    for at, is_boon in enumerate(token.statuses[:_MOST_STATUSES]):
        set_ink(painter, DARK.good if is_boon else _HARM, _RIM, rim / 2)
        painter.drawEllipse(_on_rim(rect, 45 + 36 * at, 0.26))


def draw_zone_name(painter: QPainter, rect: QRectF, name: str, color: str = "#ffffff") -> None:
    draw_box(painter, rect, "#b014161a", rect.height() / 3)
    words = rect.adjusted(rect.height() * 0.35, 0, 0, 0)
    draw_text(painter, words, name, color, round(rect.height() * 0.58), SEMIBOLD)
