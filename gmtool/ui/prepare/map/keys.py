"""Working the map with the keyboard."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent

from gmtool.rules.campaign.maps.grid import snapped
from gmtool.rules.campaign.maps.survey import survey
from gmtool.rules.campaign.maps.tokens import PlaceTokens
from gmtool.ui.prepare.map import menus
from gmtool.ui.prepare.map.canvas import MapCanvas
from gmtool.ui.prepare.map.marks import Mark, words_for
from gmtool.ui.prepare.map.pointing import MapTool, Pointing
from gmtool.ui.widgets.announce import announce
from gmtool.ui.widgets.controls import ENTER_KEYS
from gmtool.ui.widgets.keys import DELETE_KEYS

_Key, _Held = Qt.Key, Qt.KeyboardModifier
_ARROWS: dict[int, tuple[int, int]] = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}
_ZOOMS: dict[int, float] = {_Key.Key_Plus: 1.4, _Key.Key_Equal: 1.4, _Key.Key_Minus: 1 / 1.4}
TOOL_KEYS: dict[int, MapTool] = {
    _Key.Key_M: "Move",
    _Key.Key_U: "Uncover",
    _Key.Key_C: "Cover",
    _Key.Key_Z: "Zone",
}
_PAN = 60
KEYS_HELP = (
    "Arrows pan, + and − zoom, and F fits. N goes to the next token, zone or pin. There, Enter picks it or "
    "changes its fog, T targets it, P points at it, and Shift+arrow moves it."
)


class MapKeys(QObject):
    def __init__(self, canvas: MapCanvas, pointing: Pointing) -> None:
        super().__init__(canvas)
        self._canvas, self._pointing = canvas, pointing
        canvas.setAccessibleDescription(KEYS_HELP)
        canvas.installEventFilter(self)
        canvas.context.selected.connect(self._follow_selection)

    def _follow_selection(self) -> None:
        if self._canvas.current and not self._canvas.scene:
            self._canvas.current = None
            self._canvas.update()

    def _stops(self) -> list[Mark]:
        return [mark for kind in ("token", "zone", "pin") for mark in self._canvas.marks if mark.kind == kind]

    def _current(self) -> Mark | None:
        """At first, the token of whoever is picked."""
        wanted = self._canvas.current or ("token", self._canvas.context.selection)
        return next((mark for mark in self._stops() if (mark.kind, mark.key) == wanted), None)

    def _go_to(self, kind: str, key: str) -> None:
        canvas = self._canvas
        canvas.current = kind, key
        if (mark := self._current()) and canvas.drawing:
            zone = survey(canvas.drawing.map).zone_at(canvas.place_at(mark.rect.center())) * (kind == "token")
            announce(canvas, words_for(mark, canvas.drawing) + f", in {zone}" * bool(zone))
            if not QRectF(canvas.rect()).contains(mark.rect):
                canvas.camera.look_at(canvas.camera.on_map(mark.rect.center()))
                canvas.follow_camera()
        canvas.update()

    def _next(self, step: int) -> None:
        if stops := self._stops():
            mark = stops[(stops.index(now) + step) % len(stops)] if (now := self._current()) else stops[0]
            self._go_to(mark.kind, mark.key)

    def _step(self, mark: Mark, across: int, down: int) -> None:
        canvas = self._canvas
        assert canvas.drawing
        token, grid = canvas.drawing.tokens[mark.key].view, canvas.drawing.map.grid
        place = snapped(
            grid, (token.at[0] + across * grid.square, token.at[1] + down * grid.square), token.size
        )
        if canvas.context.dispatch(PlaceTokens({mark.key: place}, canvas.scene)):
            self._go_to(mark.kind, mark.key)

    def _middle(self, mark: Mark | None) -> QPointF:
        canvas = self._canvas
        if (
            mark
            and mark.kind == "zone"
            and canvas.drawing
            and (center := survey(canvas.drawing.map).center(mark.key, False))
        ):
            return canvas.camera.placing.map(QPointF(*center))
        return (mark.rect if mark else QRectF(canvas.rect())).center()

    def _on_mark(self, key: int, mark: Mark, shift: bool) -> bool:
        canvas = self._canvas
        if key in _ARROWS and shift and mark.kind == "token":
            self._step(mark, *_ARROWS[key])
        elif key in (*ENTER_KEYS, _Key.Key_Space):
            menus.press(canvas, mark._replace(kind="fog") if mark.kind == "zone" else mark)
        elif key == _Key.Key_T:
            menus.aim_at(canvas, mark, shift)
        elif key in DELETE_KEYS:
            menus.remove(canvas, mark)
        else:
            return False
        return True

    def _press(self, key: int, shift: bool) -> bool:
        canvas, pointing, mark = self._canvas, self._pointing, self._current()
        if (key in ENTER_KEYS and pointing.finish()) or (key == _Key.Key_Escape and pointing.cancel()):
            return True
        if mark and self._on_mark(key, mark, shift):
            return True
        if key in _ARROWS:
            canvas.camera.pan(QPointF(*_ARROWS[key]) * -_PAN)
            canvas.follow_camera()
        elif key in _ZOOMS:
            canvas.camera.zoom(_ZOOMS[key])
            canvas.follow_camera()
        elif key in (_Key.Key_F, _Key.Key_0):
            canvas.fit()
        elif key == _Key.Key_N:
            self._next(-1 if shift else 1)
        elif key == _Key.Key_P and not canvas.scene:
            canvas.point_at(canvas.place_at(self._middle(mark)))
        elif key in TOOL_KEYS or (key == _Key.Key_Escape and pointing.tool != "Move"):
            pointing.take(TOOL_KEYS.get(key, "Move"))
        else:
            return False
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        canvas = self._canvas
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and canvas.drawing:
            is_plain = not event.modifiers() & (
                _Held.ControlModifier | _Held.AltModifier | _Held.MetaModifier
            )
            return is_plain and self._press(event.key(), bool(event.modifiers() & _Held.ShiftModifier))
        if (
            isinstance(event, QContextMenuEvent)
            and event.reason() != QContextMenuEvent.Reason.Mouse
            and canvas.drawing
        ):
            middle = self._middle(mark := self._current())
            at = canvas.mapToGlobal(middle.toPoint())
            menus.open_menu(canvas, mark, canvas.place_at(middle), at, self._pointing.creature_entries)
            return True
        return False
