"""What a drag on the map does. Each shows its effect as it goes, and plays one command when it ends."""

import math
from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from gmtool.model.map import MOST_CORNERS, Point
from gmtool.rules.campaign.maps.editing import SaveZone
from gmtool.rules.campaign.maps.fog import MOST_POINTS, SetFog
from gmtool.rules.campaign.maps.grid import snapped
from gmtool.rules.campaign.maps.tokens import PlaceTokens
from gmtool.ui.prepare.map.canvas import MapCanvas
from gmtool.ui.prepare.map.marks import Mark
from gmtool.ui.widgets.colors import DARK
from gmtool.ui.widgets.map_ground import VEIL
from gmtool.ui.widgets.painting import set_ink

Outline = tuple[Point, ...]


class Gesture:
    """It begins once the mouse has moved far enough to be no click."""

    def __init__(self, canvas: MapCanvas, start: QPointF) -> None:
        self.canvas, self.start = canvas, start

    def move(self, position: QPointF, is_free: bool) -> None:
        """With `is_free`, nothing snaps to the grid."""
        raise NotImplementedError

    def finish(self) -> None:
        """After `clear`."""

    def clear(self) -> None:
        """Take away what it has shown."""
        self.canvas.drop_overlay()


class Pan(Gesture):
    def move(self, position: QPointF, is_free: bool) -> None:
        self.canvas.camera.pan(position - self.start)
        self.start = position
        self.canvas.follow_camera()


class DragTokens(Gesture):
    def __init__(self, canvas: MapCanvas, start: QPointF, key: str) -> None:
        super().__init__(canvas, start)
        assert canvas.drawing
        keys = canvas.group if key in canvas.group else {key}
        self._grid = canvas.drawing.map.grid
        self._tokens = {key: token for key, token in canvas.drawing.tokens.items() if key in keys}
        self._places: dict[str, Point] = {}

    def _repaint(self) -> None:
        marks, dragged = self.canvas.marks, self.canvas.dragged
        tokens = (mark for mark in marks if mark.key in self._tokens)
        self.canvas.repaint_around(mark.rect.translated(dragged.get(mark.key, QPointF())) for mark in tokens)

    def move(self, position: QPointF, is_free: bool) -> None:
        scale = self.canvas.camera.scale
        self._repaint()
        for key, token in self._tokens.items():
            place = token.rect.center() + (position - self.start) * (1 / scale)
            at = round(place.x()), round(place.y())
            self._places[key] = at = at if is_free else snapped(self._grid, at, token.view.size)
            self.canvas.dragged[key] = (QPointF(*at) - token.rect.center()) * scale
        self._repaint()

    def clear(self) -> None:
        self._repaint()
        self.canvas.dragged = {}
        self._repaint()

    def finish(self) -> None:
        whole = self.canvas.camera.whole
        places = {
            key: (int(min(max(x, 0), whole.width())), int(min(max(y, 0), whole.height())))
            for key, (x, y) in self._places.items()
        }
        self.canvas.context.dispatch(PlaceTokens(places, self.canvas.scene))


class Brush(Gesture):
    """`width` is in the widget's pixels."""

    def __init__(self, canvas: MapCanvas, start: QPointF, width: float, covers: bool) -> None:
        super().__init__(canvas, start)
        self._covers, self._radius = covers, max(1, round(width / 2 / canvas.camera.scale))
        self._points = [self._place(start)]

    def _place(self, position: QPointF) -> Point:
        """Just beyond the edge counts too, so that a stroke can leave the map."""
        place, whole = self.canvas.camera.on_map(position), self.canvas.camera.whole
        reach = min(self._radius + 1, whole.width())
        return round(min(max(place.x(), -reach), whole.width() + reach)), round(
            min(max(place.y(), -reach), whole.height() + reach)
        )

    def move(self, position: QPointF, is_free: bool) -> None:
        canvas, place = self.canvas, self._place(position)
        is_first = len(self._points) == 1
        if len(self._points) == MOST_POINTS or (
            math.dist(place, self._points[-1]) < self._radius / 6 and not is_first
        ):
            return
        line, whole = QLineF(*self._points[-1], *place), canvas.camera.whole
        self._points.append(place)
        with QPainter(canvas.fog) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.scale(canvas.fog.width() / whole.width(), canvas.fog.height() / whole.height())
            painter.setPen(
                QPen(
                    VEIL if self._covers else QColor(0, 0, 0, 0), 2 * self._radius, c=Qt.PenCapStyle.RoundCap
                )
            )
            painter.drawLine(line)
        reach = self._radius + 3 * whole.width() / canvas.fog.width()
        touched = QRectF(line.p1(), line.p2()).normalized().adjusted(-reach, -reach, reach, reach)
        canvas.repaint_ground(canvas.camera.placing.mapRect(touched).toAlignedRect())

    def clear(self) -> None:
        self.canvas.reset_fog()

    def finish(self) -> None:
        self.canvas.context.dispatch(
            SetFog(self._covers, "", tuple(self._points), self._radius, self.canvas.scene)
        )


class Shape(Gesture):
    """It shows an outline on the map."""

    def __init__(self, canvas: MapCanvas, start: QPointF, done: Callable[[Outline], object]) -> None:
        super().__init__(canvas, start)
        self.outline: Outline = ()
        self._done = done

    def _on_screen(self) -> QPolygonF:
        # Mapping the polygon as a whole gives one of whole numbers.
        return QPolygonF([self.canvas.camera.placing.map(QPointF(*point)) for point in self.outline])

    def show(self, outline: Outline) -> None:
        before, self.outline, self.canvas.overlay = self._on_screen(), outline, self._draw
        self.canvas.repaint_around([before.boundingRect(), self._on_screen().boundingRect()])

    def _draw(self, painter: QPainter) -> None:
        set_ink(painter, "#28e8b256", DARK.accent, 2)
        painter.drawPolygon(self._on_screen())

    def finish(self) -> None:
        self._done(self.outline)


class Box(Shape):
    def move(self, position: QPointF, is_free: bool) -> None:
        (left, top), (right, bottom) = self.canvas.place_at(self.start), self.canvas.place_at(position)
        self.show(((left, top), (right, top), (right, bottom), (left, bottom)))


class Corners(Shape):
    """An outline that is clicked corner by corner."""

    def __init__(self, canvas: MapCanvas, start: QPointF, done: Callable[[Outline], object]) -> None:
        super().__init__(canvas, start, done)
        self.corners = [canvas.place_at(start)]

    def add(self, position: QPointF) -> bool:
        """Whether that closes it."""
        first = self.canvas.camera.placing.map(QPointF(*self.corners[0]))
        is_closed = len(self.corners) > 2 and (position - first).manhattanLength() < 14
        self.corners += [] if is_closed else [self.canvas.place_at(position)]
        return is_closed or len(self.corners) == MOST_CORNERS

    def move(self, position: QPointF, is_free: bool) -> None:
        self.show((*self.corners, self.canvas.place_at(position)))

    def finish(self) -> None:
        if len(self.corners) > 2:
            self._done(tuple(self.corners))


class DragCorner(Shape):
    def __init__(self, canvas: MapCanvas, start: QPointF, corner: Mark) -> None:
        super().__init__(
            canvas, start, lambda shape: canvas.context.dispatch(SaveZone(corner.key, shape, canvas.scene))
        )
        assert canvas.drawing
        self._at = corner.corner
        self.outline = next(zone.outline for zone in canvas.drawing.map.zones if zone.name == corner.key)

    def move(self, position: QPointF, is_free: bool) -> None:
        self.show((*self.outline[: self._at], self.canvas.place_at(position), *self.outline[self._at + 1 :]))
