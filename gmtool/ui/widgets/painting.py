"""The small marks that cards and the table screen are drawn with."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QPaintDevice,
    QPainter,
    QPen,
    QPixmap,
    QPixmapCache,
    QPolygonF,
    QTransform,
)

from gmtool.ui.widgets import theme
from gmtool.ui.widgets.colors import DARK, Colors

LEFT, CENTER, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight
_LINE = int(Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip)
WRAPPED = Qt.TextFlag.TextWordWrap.value
_SMOOTH_EDGES = QPainter.RenderHint.Antialiasing
# In pixels. A token on an enlarged map can be many times as wide as the display.
_LARGEST_COPY = 600
_UNIT_DIAMOND = QPolygonF([QPointF(0.5, 0), QPointF(1, 0.5), QPointF(0.5, 1), QPointF(0, 0.5)])


def smooth_painter(device: QPaintDevice) -> QPainter:
    painter = QPainter(device)
    painter.setRenderHints(_SMOOTH_EDGES | QPainter.RenderHint.SmoothPixmapTransform)
    return painter


def on_a_pixel(painter: QPainter, point: QPointF) -> QPointF:
    """The nearest corner of a pixel of the display."""
    to_pixels = painter.deviceTransform()
    return to_pixels.inverted()[0].map(QPointF(to_pixels.map(point).toPoint()))


@lru_cache(maxsize=4096)
def text_width(text: str, size: int = theme.TEXT_SIZE, weight: int = theme.REGULAR) -> float:
    return theme.metrics(size, weight).horizontalAdvance(text) + 1


def draw_text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    color: str,
    size: int = theme.TEXT_SIZE,
    weight: int = theme.REGULAR,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """One line, centered in height, with an ellipsis where it is too long."""
    painter.setFont(theme.font(size, weight))
    painter.setPen(_pen(color, 1))
    painter.drawText(rect, int(align) | _LINE, fitted(text, size, weight, rect.width()))


def draw_paragraph(painter: QPainter, rect: QRectF, text: str, size: int) -> None:
    painter.setFont(theme.font(size))
    painter.setPen(_pen(theme.colors().text, 1))
    painter.drawText(rect, WRAPPED, text)


def draw_hint(painter: QPainter, rect: QRect, text: str) -> None:
    """What an empty panel says."""
    painter.setFont(theme.font())
    painter.setPen(_pen(theme.colors().muted, 1))
    painter.drawText(
        rect.adjusted(16, 0, -16, 0), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text
    )


@lru_cache(maxsize=4096)
def fitted(text: str, size: int, weight: int, width: float) -> str:
    """With an ellipsis, if it is too long."""
    return theme.metrics(size, weight).elidedText(text, Qt.TextElideMode.ElideRight, width + 0.5)


@lru_cache(maxsize=512)
def _pen(color: str, width: float) -> QPen:
    return QPen(QColor(color), width, j=Qt.PenJoinStyle.RoundJoin) if color else QPen(Qt.PenStyle.NoPen)


@lru_cache(maxsize=512)
def _brush(color: str) -> QBrush:
    return QBrush(QColor(color)) if color else QBrush()


def set_ink(painter: QPainter, fill: str, outline: str = "", width: float = 1) -> None:
    painter.setPen(_pen(outline, width))
    painter.setBrush(_brush(fill))


def draw_box(
    painter: QPainter, rect: QRectF, fill: str, radius: float, outline: str = "", width: float = 1
) -> None:
    set_ink(painter, fill, outline, width)
    inset = width / 2 if outline else 0
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius)


def diamond(rect: QRectF) -> QPolygonF:
    return QTransform(rect.width(), 0, 0, rect.height(), rect.x(), rect.y()).map(_UNIT_DIAMOND)


def draw_pip(
    painter: QPainter, rect: QRectF, color: str, filled: bool, shape: Literal["round", "diamond"] = "round"
) -> None:
    set_ink(painter, color if filled else "", color, max(1.1, rect.width() / 10))
    if shape == "round":
        painter.drawEllipse(rect)
    else:
        painter.drawPolygon(diamond(rect))


def draw_health_bar(painter: QPainter, rect: QRectF, health: int, most: int, colors: Colors) -> None:
    share, radius = min(1.0, health / most), rect.height() / 2
    draw_box(painter, rect, colors.line, radius)
    if health:
        fill = colors.good if share > 0.5 else colors.accent_fill if share > 0.25 else colors.bad
        draw_box(
            painter,
            QRectF(rect.x(), rect.y(), max(rect.height(), rect.width() * share), rect.height()),
            fill,
            radius,
        )


def draw_avatar(
    painter: QPainter, rect: QRectF, name: str, color: str, portrait: QImage | None = None
) -> None:
    """A portrait in a ring of the color, or else the initial on it."""
    if portrait is None:
        set_ink(painter, color)
        painter.drawEllipse(rect)
        size = round(rect.height() * 0.48)
        initial = next(filter(str.isalnum, name), name[:1]).upper()
        draw_text(painter, rect, initial, DARK.on_accent, size, theme.BOLD, CENTER)
        return
    scale = rect.width() / min(portrait.width(), portrait.height())
    brush = QBrush(portrait)
    left = rect.center().x() - portrait.width() * scale / 2
    top = rect.top() - (portrait.height() * scale - rect.height()) / 4
    brush.setTransform(QTransform().translate(left, top).scale(scale, scale))
    set_ink(painter, "", color, max(1.5, rect.width() / 20))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setBrush(brush)
    painter.drawEllipse(rect)


def draw_icon(painter: QPainter, rect: QRectF, name: str, color: str) -> None:
    """Drawn once for each size on the screen, and then copied."""
    side = round(rect.width() * painter.deviceTransform().m11())
    painter.drawPixmap(rect, theme.tinted(name, side, color), QRectF(0, 0, side, side))


def draw_copy(
    painter: QPainter,
    rect: QRectF,
    overhang: float,
    look: tuple[object, ...],
    draw: Callable[[QPainter, QRectF], object],
    turn: float = 0,
    share: float = 1,
    opacity: float = 1,
) -> None:
    """A square mark that is drawn once for each `look` and size on the screen, and then copied.

    It may be turned by so many degrees, and shrunk to a `share` of its size.
    """
    to_pixels, width = painter.deviceTransform(), rect.width()
    scale = math.hypot(to_pixels.m11(), to_pixels.m12())
    side = math.ceil((width + 2 * overhang) * scale)
    if side > _LARGEST_COPY and not turn:
        painter.setOpacity(opacity)
        draw(painter, rect)
        painter.setOpacity(1)
        return
    if not QPixmapCache.find(key := f"{look} {width:.1f} {scale:.4f} {side}", copy := QPixmap()):
        copy = QPixmap(side, side)
        copy.fill(Qt.GlobalColor.transparent)
        with smooth_painter(copy) as own:
            own.scale(scale, scale)
            inset = (side / scale - width) / 2
            draw(own, QRectF(inset, inset, width, width))
        QPixmapCache.insert(key, copy)
    # On whole pixels, or it would blur.
    middle, half = to_pixels.map(rect.center()), side / 2
    middle = to_pixels.inverted()[0].map(
        QPointF(round(middle.x() - half) + half, round(middle.y() - half) + half)
    )
    zoom = share / scale
    place = QPainter.PixmapFragment.create(middle, QRectF(0, 0, side, side), zoom, zoom, turn, opacity)
    # Its edges are clear anyway, and smoothing them takes several times as long.
    painter.setRenderHint(_SMOOTH_EDGES, False)
    painter.drawPixmapFragments(place, 1, copy)
    painter.setRenderHint(_SMOOTH_EDGES)
