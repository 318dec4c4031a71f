"""Paints the GM's map. `pointing.py` and `keys.py` work it."""

from collections.abc import Callable, Iterable
from itertools import zip_longest

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QImage,
    QPainter,
    QPaintEvent,
    QPixmap,
    QRegion,
    QResizeEvent,
    QShowEvent,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from gmtool.control.timers import delayed
from gmtool.model.map import Point
from gmtool.ui.context import Context
from gmtool.ui.prepare.map.camera import Camera
from gmtool.ui.prepare.map.drawing import Drawing, drawing_of
from gmtool.ui.prepare.map.marks import REACH, Mark, aim_mark, draw_mark, draw_ring, marks_of
from gmtool.ui.widgets.colors import DARK
from gmtool.ui.widgets.map_ground import paint_ground, veil, whole_map
from gmtool.ui.widgets.map_pictures import Levels, map_pictures
from gmtool.ui.widgets.painting import draw_hint
from gmtool.ui.widgets.screen_reader import give_role

_POINTER_MS = 1500


class MapCanvas(QWidget):
    """It shows a scene as it is prepared or, with none named, the one in play."""

    # The GM has panned or zoomed.
    moved = Signal()

    def __init__(self, context: Context, scene: str) -> None:
        super().__init__()
        self.context, self.scene, self.camera = context, scene, Camera()
        self.drawing: Drawing | None = None
        self.marks: list[Mark] = []
        self.shows_corners = False
        # Under the mouse, and where the keyboard is.
        self.hot: Mark | None = None
        self.current: tuple[str, str] | None = None
        # Tokens that move together, and how far those being dragged have come, in the widget's pixels.
        self.group: frozenset[str] = frozenset()
        self.dragged: dict[str, QPointF] = {}
        # A brush changes it before the stroke is played.
        self.fog = QImage()
        self.overlay: Callable[[QPainter], object] | None = None
        self._pointer: Point | None = None
        self._levels: Levels | None = []
        self._shown: object = None
        self._rings: tuple[str, tuple[str, ...]] = ("", ())
        self._ground, self._stale = QPixmap(), QRegion()
        self._pointing = delayed(self, _POINTER_MS, self._stop_pointing)
        self.setAccessibleName("Map")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(200, 120)
        for signal in (context.changed, context.selected, context.aimed, map_pictures().loaded):
            signal.connect(self.refresh)
        context.first_painted.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        give_role(self, QAccessible.Role.Canvas)
        self.refresh()

    def refresh(self) -> None:
        """Only what differs is painted again."""
        if not self.isVisible():
            return
        session, before, old_marks, levels = self.context.session, self.drawing, self.marks, self._levels
        self.drawing = drawing = drawing_of(session, self.scene)
        if drawing is None:
            self.marks, self._levels = [], []
            return
        image = drawing.map.image
        # Decoding, even on another thread, would hold up the window's first paint.
        self._levels = map_pictures().get(image, session.images.get(image), load=self.context.is_painted)
        if (shown := (self.scene or session.scene.id, image, whole_map(drawing.ground))) != self._shown:
            self._shown, self.camera.whole, self.group, self.current = shown, shown[2], frozenset(), None
            self.camera.fit()
            before = None
        self._lay_out()
        is_same_picture = levels is self._levels or (levels == [] and self._levels == [])
        if before is None or before.ground != drawing.ground or not is_same_picture:
            self.reset_fog()
            return
        rings, self._rings = self._rings, (self.context.selection, self.context.targets)
        changed = set[str]()
        if before.tokens != drawing.tokens:
            changed = {key for key, token in drawing.tokens.items() if before.tokens.get(key) != token}
        changed |= {rings[0], *rings[1], self._rings[0], *self._rings[1]} if rings != self._rings else set()
        if not ((shifted := self.marks != old_marks) or changed):
            return
        self.repaint_around(
            mark.rect
            for marks, others in ((old_marks, self.marks), (self.marks, old_marks))
            for mark, other in zip_longest(marks, others)
            if mark and (mark.key in changed or (shifted and mark != other))
        )

    def _lay_out(self) -> None:
        assert self.drawing
        can_aim = not self.scene and self.context.session.fight is not None
        self.marks = marks_of(self.drawing, self.camera.placing, can_aim, self.shows_corners)

    def repaint_around(self, rects: Iterable[QRectF]) -> None:
        for rect in rects:
            self.update((rect + REACH).toAlignedRect())

    def repaint_ground(self, part: QRect | None = None) -> None:
        self._stale += part or self.rect()
        self.update(part or self.rect())

    def drop_overlay(self) -> None:
        self.overlay = None
        self.update()

    def reset_fog(self) -> None:
        if self.drawing:
            self.fog, self._rings = veil(self.drawing.ground), (self.context.selection, self.context.targets)
            self.repaint_ground()

    def follow_camera(self) -> None:
        if self.drawing:
            self._lay_out()
            self.repaint_ground()
            self.moved.emit()

    def fit(self) -> None:
        self.camera.fit()
        self.follow_camera()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.camera.room = QSizeF(self.size())
        self.follow_camera()

    def place_at(self, position: QPointF) -> Point:
        """The nearest place on the map."""
        place, whole = self.camera.on_map(position), self.camera.whole
        return round(min(max(place.x(), 0), whole.width())), round(min(max(place.y(), 0), whole.height()))

    def _aim_badge(self) -> list[Mark]:
        """On the token under the mouse."""
        hot, drawing = self.hot, self.drawing
        if self.scene or self.dragged or not (hot and drawing) or hot.key == self.context.selection:
            return []
        tokens = (mark for mark in self.marks if mark.kind == "token" and mark.key == hot.key)
        return [aim_mark(token, drawing.creatures[token.key].label) for token in tokens]

    def mark_at(self, position: QPointF) -> Mark | None:
        return next(
            (one for one in reversed(self.marks + self._aim_badge()) if one.rect.contains(position)), None
        )

    def set_hot(self, mark: Mark | None) -> None:
        if mark != self.hot:
            self.repaint_around(one.rect for one in (self.hot, mark, *self._aim_badge()) if one)
            self.hot = mark

    def point_at(self, place: Point) -> None:
        self._pointer = place
        self._pointing.start()
        self.update()
        self.context.pointed.emit(place)

    def _stop_pointing(self) -> None:
        self._pointer = None
        self.update()

    def _renew_ground(self, drawing: Drawing) -> None:
        ratio = self.devicePixelRatioF()
        if self._ground.size() != self.size() * ratio:
            self._ground, self._stale = QPixmap(self.size() * ratio), QRegion(self.rect())
        if not self._stale.isEmpty():
            to_pixels = QTransform.fromScale(ratio, ratio)
            part = to_pixels.mapRect(QRectF(self._stale.boundingRect())).toAlignedRect()
            with QPainter(self._ground) as painter:
                placing = self.camera.placing * to_pixels
                paint_ground(painter, part, placing, drawing.ground, self._levels, self.fog, 1.5 * ratio)
            self._stale = QRegion()

    def _draw(self, painter: QPainter, mark: Mark, drawing: Drawing) -> None:
        draw_mark(painter, mark, drawing, self.context.session.images, mark == self.hot)
        if mark.kind == "token":
            if mark.key in self.group or (mark.key == self.context.selection and not self.scene):
                draw_ring(painter, mark.rect, "#ffffff", 2)
            if mark.key in self.context.targets and not self.scene:
                draw_ring(painter, mark.rect, "#ffffff", 6, dashed=True)
        if (mark.kind, mark.key) == self.current and self.hasFocus():
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(DARK.accent)
            painter.drawRoundedRect(mark.rect.adjusted(-4, -4, 4, 4), 6, 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (drawing := self.drawing):
            return
        self._renew_ground(drawing)
        region = event.region()
        with QPainter(self) as painter:
            painter.drawPixmap(QRectF(self.rect()), self._ground, QRectF(self._ground.rect()))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if drawing.map.image and not self._levels:
                is_lost = self._levels is not None
                draw_hint(
                    painter,
                    self.rect(),
                    "The map's picture is missing or unreadable." if is_lost else "Loading…",
                )
            near = QRectF(event.rect()) + REACH
            marks = [
                one
                for one in self.marks + self._aim_badge()
                if near.intersects(one.rect) or one.key in self.dragged
            ]
            for mark in sorted(marks, key=lambda mark: mark.key in self.dragged):
                if mark.key in self.dragged:
                    mark = mark._replace(rect=mark.rect.translated(self.dragged[mark.key]))
                if region.intersects((mark.rect + REACH).toAlignedRect()):
                    self._draw(painter, mark, drawing)
            if self._pointer:
                draw_ring(
                    painter,
                    QRectF(self.camera.placing.map(QPointF(*self._pointer)), QSizeF(0, 0)),
                    DARK.accent,
                    16,
                )
            if self.overlay:
                self.overlay(painter)
