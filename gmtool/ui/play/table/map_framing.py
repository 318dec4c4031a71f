"""The GM's say in how the players see the map: which part, how large, and which way up."""

import math
from functools import partial
from urllib.parse import quote

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QScreen

from gmtool.control.timers import delayed
from gmtool.model.session import Session
from gmtool.rules.campaign.maps.editing import ShowMap
from gmtool.ui.context import Context
from gmtool.ui.play.table.placement import Placement
from gmtool.ui.table_screen.framing import Framing
from gmtool.ui.widgets.popover import ask_text

_MENU = "Table/Map"
_TRUE_SCALE, _TURN = "table/true_scale", "table/turn"
# The players' view follows once the GM's has come to rest.
_REST_MS, _POINTER_MS = 150, 4000
_SMALLEST, _LARGEST = 7, 300

Part = tuple[float, float, float, float]


class MapFraming(QObject):
    changed = Signal()

    def __init__(self, context: Context, placement: Placement) -> None:
        super().__init__(context)
        self._context, self._placement = context, placement
        self.framing = Framing()
        self._follows = False
        self._in_view: Part | None = None
        self._resting = delayed(self, _REST_MS, lambda: self._set(part=self._in_view))
        self._pointing = delayed(self, _POINTER_MS, lambda: self._set(pointer=None))
        self._add_actions()
        context.changed.connect(self._follow_scene)
        context.map_viewed.connect(self._follow_view)
        context.pointed.connect(self._point)
        placement.changed.connect(self._follow_display)

    def _add_actions(self) -> None:
        context, add = self._context, self._context.actions.add

        def has_map() -> bool:
            return context.session.map is not None

        def toggle_map() -> None:
            context.dispatch(ShowMap(context.session.scene.map_hidden))

        context.actions.menu(_MENU, 5)
        shown = partial(add, enabled=has_map)
        shown(
            "map.show",
            _MENU,
            "Players See the Map",
            toggle_map,
            checked=lambda: not context.session.scene.map_hidden,
        )
        shown(
            "map.follow", _MENU, "Players Follow My View", self._toggle_follow, checked=lambda: self._follows
        )
        shown("map.fit", _MENU, "Fit the Players' View", self._fit)
        add(
            "map.true_scale",
            _MENU,
            "True Scale, a Square an Inch",
            self._toggle_scale,
            "",
            1,
            checked=lambda: context.flag(_TRUE_SCALE, False),
        )
        add("map.display_size", _MENU, "Correct the Display's Size…", self._ask_size, "", 1)
        add("map.turn", _MENU, "Turn the Table Screen a Quarter", self._turn, "", 1)

    def _set(self, **changes: object) -> None:
        if (framing := self.framing._replace(**changes)) != self.framing:  # type: ignore[arg-type]
            self.framing = framing
            self.changed.emit()

    def _follow_scene(self, old: Session, new: Session) -> None:
        if old.scene.id != new.scene.id or (old.map and old.map.image) != (new.map and new.map.image):
            self._in_view, self.framing = None, Framing(inch=self.framing.inch)

    def _follow_view(self, part: Part | None) -> None:
        self._in_view = part
        if self._follows:
            self._resting.start()

    def _toggle_follow(self) -> None:
        self._follows = not self._follows
        self._resting.stop()
        if self._follows:
            self._set(part=self._in_view)

    def _fit(self) -> None:
        self._follows = False
        self._resting.stop()
        self._context.actions.refresh()
        self._set(part=None)

    def _point(self, place: tuple[int, int]) -> None:
        self._pointing.start()
        self._set(pointer=place)

    @property
    def _display(self) -> QScreen:
        return (self._placement.window if self._placement.showing else self._context.window).screen()

    @property
    def _size_setting(self) -> str:
        return f"table/inches/{quote(self._display.name(), safe='')}"

    def _inches(self) -> float:
        """Across the display's diagonal. Televisions often report a wrong size, or none."""
        size = self._display.physicalSize()
        reported = math.hypot(size.width(), size.height()) / 25.4
        return float(
            str(self._context.settings.value(self._size_setting, max(_SMALLEST, round(reported, 1))))
        )

    def _follow_display(self) -> None:
        pixels = self._display.size()
        is_true = self._context.flag(_TRUE_SCALE, False)
        self._set(inch=math.hypot(pixels.width(), pixels.height()) / self._inches() if is_true else 0)
        if self._placement.showing:
            self._placement.window.set_turn(int(str(self._context.settings.value(_TURN, 0))))

    def _toggle_scale(self) -> None:
        is_on = not self._context.flag(_TRUE_SCALE, False)
        self._context.settings.setValue(_TRUE_SCALE, is_on)
        self._follow_display()
        if is_on:
            words = f"A square is an inch if the display's diagonal is {self._inches():g} inches."
            self._context.notify(words, "info", [("Correct it", self._ask_size)])

    def _ask_size(self) -> None:
        def take(text: str) -> bool:
            number = text.replace(",", ".").strip(' "″in')
            if not (number.replace(".", "", 1).isdecimal() and _SMALLEST <= float(number) <= _LARGEST):
                self._context.notify(f"Give the size in inches, from {_SMALLEST} to {_LARGEST}.", "bad")
                return False
            self._context.settings.setValue(self._size_setting, float(number))
            self._follow_display()
            return True

        window = self._context.window
        at = window.mapToGlobal(window.rect().center())
        ask_text(
            window, "The players' display", "Inches from corner to corner", take, f"{self._inches():g}", at=at
        )

    def _turn(self) -> None:
        settings = self._context.settings
        settings.setValue(_TURN, (int(str(settings.value(_TURN, 0))) + 90) % 360)
        self._follow_display()
