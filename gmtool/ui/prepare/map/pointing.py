"""Working the map with a mouse or a touchpad, by the tool that is in hand."""

from functools import partial
from typing import Literal

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QCursor,
    QHelpEvent,
    QInputDevice,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from gmtool.model.map import Pin
from gmtool.rules.campaign.maps.fog import SetFog
from gmtool.rules.campaign.maps.survey import survey
from gmtool.ui.prepare.map import gestures, menus
from gmtool.ui.prepare.map.canvas import MapCanvas
from gmtool.ui.prepare.map.forms import ask_pin, ask_zone_name
from gmtool.ui.prepare.map.marks import Mark, words_for
from gmtool.ui.widgets.map_ground import polygon
from gmtool.ui.widgets.painting import set_ink
from gmtool.ui.widgets.text import shortened, tip

MapTool = Literal["Move", "Uncover", "Cover", "Zone", "Pin", "Point"]
_Held, _Type = Qt.KeyboardModifier, QEvent.Type
_ZOOM_PER_NOTCH = 1.25


def _brush_cursor(width: int) -> QCursor:
    ring = QPixmap(width + 4, width + 4)
    ring.fill(Qt.GlobalColor.transparent)
    with QPainter(ring) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for color, line in (("#000000", 3), ("#ffffff", 1.5)):
            set_ink(painter, "", color, line)
            painter.drawEllipse(QRectF(2, 2, width, width))
    return QCursor(ring)


class Pointing(QObject):
    tool_changed = Signal()

    def __init__(self, canvas: MapCanvas, creature_entries: menus.CreatureEntries | None) -> None:
        super().__init__(canvas)
        self._canvas, self.creature_entries = canvas, creature_entries
        self.tool: MapTool = "Move"
        # How wide the brush is on the screen. With 0, fog is changed by rectangles.
        self.brush = 48
        self._press: tuple[QPointF, Mark | None, Qt.MouseButton] | None = None
        self._gesture: gestures.Gesture | None = None
        canvas.installEventFilter(self)
        canvas.context.changed.connect(self.cancel)

    def take(self, tool: MapTool, brush: int | None = None) -> None:
        self.cancel()
        self.tool, self.brush = tool, self.brush if brush is None else brush
        self._canvas.shows_corners = tool == "Zone"
        self._canvas.refresh()
        self._show_cursor(None)
        self.tool_changed.emit()

    def cancel(self) -> bool:
        """Whether there was a drag to give up."""
        gesture, self._gesture, self._press = self._gesture, None, None
        if gesture:
            gesture.clear()
        return gesture is not None

    def finish(self) -> bool:
        if gesture := self._gesture:
            self.cancel()
            gesture.finish()
        return gesture is not None

    def _show_cursor(self, mark: Mark | None) -> None:
        if mark:
            self._canvas.setCursor(Qt.CursorShape.PointingHandCursor)
        elif self.tool in ("Uncover", "Cover") and self.brush:
            self._canvas.setCursor(_brush_cursor(self.brush))
        else:
            self._canvas.setCursor(
                Qt.CursorShape.ArrowCursor if self.tool == "Move" else Qt.CursorShape.CrossCursor
            )

    def _mark_at(self, position: QPointF) -> Mark | None:
        """Only what the tool can work on."""
        mark = self._canvas.mark_at(position)
        return mark if mark and (self.tool == "Move" or mark.kind in ("fog", "corner", "pin")) else None

    def _name_zone(self, outline: gestures.Outline) -> None:
        corner = self._canvas.camera.placing.map(polygon(outline).boundingRect().center())
        gestures.Shape(self._canvas, corner, self._name_zone).show(outline)
        popover = ask_zone_name(self._canvas, outline, self._canvas.mapToGlobal(corner.toPoint()))
        # Queued, because it also goes when the map does.
        popover.destroyed.connect(self._canvas.drop_overlay, Qt.ConnectionType.QueuedConnection)

    def _group(self, outline: gestures.Outline) -> None:
        canvas, box = self._canvas, polygon(outline).boundingRect()
        tokens = canvas.drawing.tokens if canvas.drawing else {}
        canvas.group = frozenset(key for key, token in tokens.items() if box.contains(token.rect.center()))

    def _begin(
        self, start: QPointF, mark: Mark | None, button: Qt.MouseButton, shift: bool
    ) -> gestures.Gesture:
        canvas, tool = self._canvas, self.tool if button == Qt.MouseButton.LeftButton else "Point"
        if tool in ("Uncover", "Cover") and self.brush and not shift:
            return gestures.Brush(canvas, start, self.brush, tool == "Cover")
        if tool in ("Uncover", "Cover"):
            fog = partial(SetFog, tool == "Cover", "", scene=canvas.scene)
            return gestures.Box(canvas, start, lambda outline: canvas.context.dispatch(fog(outline)))
        if tool == "Zone":
            is_corner = mark is not None and mark.kind == "corner"
            return (
                gestures.DragCorner(canvas, start, mark)
                if mark and is_corner
                else gestures.Box(canvas, start, self._name_zone)
            )
        if tool == "Move" and mark and mark.kind in ("token", "aim"):
            return gestures.DragTokens(canvas, start, mark.key)
        return (
            gestures.Box(canvas, start, self._group)
            if tool == "Move" and shift
            else gestures.Pan(canvas, start)
        )

    def _click(self, event: QMouseEvent, mark: Mark | None) -> None:
        canvas, position = self._canvas, event.position()
        assert canvas.drawing
        place, is_on_map = (
            canvas.place_at(position),
            canvas.camera.whole.contains(canvas.camera.on_map(position)),
        )
        if canvas.group:
            canvas.group = frozenset()
            canvas.update()
        if mark:
            menus.press(canvas, mark, bool(event.modifiers() & (_Held.ControlModifier | _Held.ShiftModifier)))
        elif self.tool == "Zone":
            self._gesture = gestures.Corners(canvas, position, self._name_zone)
        elif not is_on_map:
            return
        elif self.tool == "Point" or (event.modifiers() & _Held.AltModifier and not canvas.scene):
            canvas.point_at(place)
        elif self.tool == "Pin":
            ask_pin(canvas, Pin("", place, ""), event.globalPosition().toPoint())
        elif self.tool != "Move" and (zone := survey(canvas.drawing.map).zone_at(place)):
            canvas.context.dispatch(SetFog(self.tool == "Cover", zone, scene=canvas.scene))
        elif self.tool != "Move" and self.brush:
            gestures.Brush(canvas, position, self.brush, self.tool == "Cover").finish()

    def _move(self, event: QMouseEvent) -> None:
        position, held = event.position(), event.modifiers()
        is_drag = (
            self._press
            and (position - self._press[0]).manhattanLength() >= QApplication.startDragDistance() / 2
        )
        if self._press and is_drag and not self._gesture:
            self._gesture = self._begin(*self._press, bool(held & _Held.ShiftModifier))
        if self._gesture:
            self._gesture.move(position, bool(held & _Held.AltModifier))
        elif not self._press and (mark := self._mark_at(position)) != self._canvas.hot:
            self._canvas.set_hot(mark)
            self._show_cursor(mark)

    def _mouse(self, event: QMouseEvent) -> None:
        kind, position, is_left = event.type(), event.position(), event.button() == Qt.MouseButton.LeftButton
        if kind == _Type.MouseMove:
            self._move(event)
        elif isinstance(self._gesture, gestures.Corners):
            if is_left and (
                kind == _Type.MouseButtonDblClick
                or (kind == _Type.MouseButtonPress and self._gesture.add(position))
            ):
                self.finish()
        elif kind == _Type.MouseButtonRelease:
            if self._press and event.button() == self._press[2] and not self.finish():
                mark, self._press = self._press[1], None
                if is_left:
                    self._click(event, mark)
        elif kind == _Type.MouseButtonDblClick and is_left:
            if self.tool == "Move" and not self._mark_at(position) and not self._canvas.scene:
                self._canvas.point_at(self._canvas.place_at(position))
            elif (mark := self._mark_at(position)) and mark.kind == "token":
                self._press = position, mark, event.button()
        elif event.button() != Qt.MouseButton.RightButton and not self._gesture:
            self._press = position, self._mark_at(position), event.button()

    def _wheel(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a touchpad pan, and zoom when they pinch."""
        turned, camera = event.angleDelta(), self._canvas.camera
        is_touchpad = (
            event.phase() != Qt.ScrollPhase.NoScrollPhase
            or event.deviceType() == QInputDevice.DeviceType.TouchPad
        )
        if (is_touchpad or turned.x()) and not event.modifiers() & _Held.ControlModifier:
            camera.pan(
                QPointF(event.pixelDelta()) if not event.pixelDelta().isNull() else QPointF(turned) * 0.5
            )
        else:
            camera.zoom(_ZOOM_PER_NOTCH ** (turned.y() / 120), event.position())
        self._canvas.follow_camera()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        canvas = self._canvas
        if not canvas.drawing:
            return False
        if isinstance(event, QMouseEvent):
            self._mouse(event)
        elif isinstance(event, QWheelEvent) and not self._press:
            self._wheel(event)
        elif (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            canvas.camera.zoom(1 + event.value(), event.position())
            canvas.follow_camera()
        elif isinstance(event, QContextMenuEvent) and event.reason() == QContextMenuEvent.Reason.Mouse:
            position = QPointF(event.pos())
            if not self.cancel():
                menus.open_menu(
                    canvas,
                    canvas.mark_at(position),
                    canvas.place_at(position),
                    event.globalPos(),
                    self.creature_entries,
                )
        elif isinstance(event, QHelpEvent) and event.type() == _Type.ToolTip:
            mark = canvas.mark_at(QPointF(event.pos()))
            words = words_for(mark, canvas.drawing) if mark and canvas.drawing else ""
            QToolTip.showText(event.globalPos(), tip(shortened(words, 400)), canvas)
        else:
            if event.type() == _Type.Leave:
                canvas.set_hot(None)
            return False
        return True
