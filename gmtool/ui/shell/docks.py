"""Where the panels go, by default and as the GM left them."""

from itertools import pairwise

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget

from gmtool.model.session import Session
from gmtool.ui.context import Context
from gmtool.ui.widgets.panel import LatePanel, Panel

_LEFT, _RIGHT, _BOTTOM = (
    Qt.DockWidgetArea.LeftDockWidgetArea,
    Qt.DockWidgetArea.RightDockWidgetArea,
    Qt.DockWidgetArea.BottomDockWidgetArea,
)
_PLACES = {
    "party": _LEFT,
    "combat": _RIGHT,
    "table": _RIGHT,
    "scene": _RIGHT,
    "log": _BOTTOM,
    "charts": _BOTTOM,
}
_SETTING, _DRAGGED = "window/panels", "window/panels-dragged"
_REARRANGED, _MAPS = "window/panels-rearranged", "window/panels-for-maps"
_SHORT, _TALL, _WIDE = 640, 900, 1700
# What the fight takes in a window of middling height: nine rows, with their headings and buttons.
_NINE_ROWS = 412
# What the people of a scene get, while no fight runs.
_FOUR_ROWS = 190
# The height of the menus, the header and the command bar.
_STRIPS = 130


def _short_or_tall(size: QSize) -> tuple[bool, bool]:
    return size.height() < _SHORT, size.height() >= _TALL


def _reads_notes(session: Session) -> bool:
    """Between fights, a campaign of scenes gives their notes the room."""
    return len(session.scenes) > 1 and session.fight is None


def _has_maps(session: Session) -> bool:
    return any(scene.map for scene in session.scenes)


class Docks(QObject):
    def __init__(self, context: Context, window: QMainWindow, panels: dict[str, Panel]) -> None:
        """`window` is the Play view, within the GM's window."""
        super().__init__(window)
        self._context, self._window = context, window
        self._docks = {key: self._docked(key, panel) for key, panel in panels.items()}
        self._made_for = QSize()
        self._has_maps = _has_maps(context.session)
        self._dragged = False
        self._sizes_at_press: list[QSize] = []
        self._as_made: list[object] = []
        window.setCorner(Qt.Corner.BottomLeftCorner, _LEFT)
        window.setCorner(Qt.Corner.BottomRightCorner, _RIGHT)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setDockNestingEnabled(True)
        window.setAnimated(False)
        window.installEventFilter(self)
        context.actions.add("view.reset", "View", "Reset Layout", self.reset, section=1)
        context.first_painted.connect(self._raise_floating)
        context.changed.connect(self._follow_play)

    def _follow_play(self, old: Session, new: Session) -> None:
        first_map = old.scenes is not new.scenes and not self._has_maps and _has_maps(new)
        self._has_maps |= first_map
        # Once a campaign has a map, the middle is for that and the tray.
        if first_map and self._is_as_made():
            self.reset()
        elif _reads_notes(old) != _reads_notes(new) and self._is_as_made():
            self._share_out()

    def _is_as_made(self) -> bool:
        return not self._dragged and self._arrangement() == self._as_made

    def _raise_floating(self) -> None:
        """They were restored before their window was there, and may lie behind it."""
        for dock in self._docks.values():
            if dock.isFloating() and dock.isVisible():
                dock.hide()
                dock.show()
                self._context.window.activateWindow()

    def _docked(self, key: str, panel: Panel) -> QDockWidget:
        dock = QDockWidget(panel.title, self._window)
        dock.setObjectName(key)
        dock.setWidget(panel)
        dock.setTitleBarWidget(panel.header)
        dock.topLevelChanged.connect(panel.show_lifted)
        if isinstance(panel, LatePanel):
            dock.visibilityChanged.connect(panel.set_in_sight)

        shown = dock.toggleViewAction()

        def toggle() -> None:
            dock.setVisible(not shown.isChecked())
            dock.raise_()

        action = self._context.actions.add(
            f"view.{key}", "View/Panels", f"{panel.title.title()} Panel", toggle, checked=shown.isChecked
        )
        # Not a whole refresh: docks also hide while the window is being destroyed.
        shown.toggled.connect(action.setChecked)
        return dock

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Qt has no signal for a dragged separator."""
        match event.type():
            case QEvent.Type.Resize:
                self._follow_size()
            case QEvent.Type.MouseButtonPress:
                self._sizes_at_press = self._sizes()
            case QEvent.Type.MouseButtonRelease if self._sizes_at_press:
                self._dragged |= self._sizes() != self._sizes_at_press
                self._sizes_at_press = []
        return False

    def _sizes(self) -> list[QSize]:
        return [dock.size() for dock in self._docks.values()]

    def _arrangement(self) -> list[object]:
        window = self._window
        return [
            (
                window.dockWidgetArea(dock),
                dock.isFloating(),
                dock.isHidden(),
                set(window.tabifiedDockWidgets(dock)),
            )
            for dock in self._docks.values()
        ]

    def _follow_size(self) -> None:
        """Until the GM moves a panel, each size of window has its own layout."""
        size = self._context.window.size()
        if size == self._made_for or not self._is_as_made():
            return
        if _short_or_tall(size) == _short_or_tall(self._made_for):
            self._share_out()
        else:
            self.reset()

    def reset(self) -> None:
        window, docks, size = self._window, self._docks, self._context.window.size()
        short, tall = _short_or_tall(size)
        # The party must be read with no scrolling, so the preview joins it only in a tall window.
        places = _PLACES | ({"table": _LEFT} if tall else {})
        # A short window has no room below the tray, nor has one with a map.
        tabs = ["table"] * (not tall) + ["log", "charts"] * (short or self._has_maps)
        for key, area in (places | dict.fromkeys(tabs, _RIGHT)).items():
            docks[key].setFloating(False)
            window.removeDockWidget(docks[key])
            window.addDockWidget(area, docks[key])
            docks[key].show()
        for before, key in pairwise(["scene", *tabs]):
            window.tabifyDockWidget(docks[before], docks[key])
        has_scenes = self._has_maps or len(self._context.session.scenes) > 1
        docks["scene" if has_scenes else "log" if short else "table"].raise_()
        self._as_made, self._dragged = self._arrangement(), False
        self._share_out()

    def _share_out(self) -> None:
        window, docks, size = self._window, self._docks, self._context.window.size()
        self._made_for = size
        width, height, (short, tall) = size.width(), size.height(), _short_or_tall(size)
        across, down, room = Qt.Orientation.Horizontal, Qt.Orientation.Vertical, height - _STRIPS
        if tall:
            preview = min(220, height - 710)
            window.resizeDocks([docks["party"], docks["table"]], [room - preview, preview], down)
        fight = room * 2 // 3 if short else max(_NINE_ROWS, room // 2)
        if _reads_notes(self._context.session):
            fight = _FOUR_ROWS * 3 // 4 if short else max(_FOUR_ROWS, room // 4)
        window.resizeDocks([docks["combat"], docks["scene"]], [fight, room - fight], down)
        left, right = max(282, width * 47 // 200), max(300, width * (26 if width >= _WIDE else 28) // 100)
        window.resizeDocks([docks["party"], docks["combat"]], [left, right], across)
        if not (short or self._has_maps):
            middle = width - left - right - 40
            window.resizeDocks([docks["log"], docks["charts"]], [middle * 3 // 5, middle * 2 // 5], across)
            window.resizeDocks([docks["log"]], [max(130, (height - 430) * 3 // 5)], down)

    def restore(self) -> None:
        self.reset()
        state = self._context.settings.value(_SETTING)
        is_own = self._context.flag(_DRAGGED, True) or self._context.flag(_REARRANGED, True)
        # A layout that the GM never touched may have been that of a campaign with no map, or with one.
        if isinstance(state, QByteArray) and (is_own or self._context.flag(_MAPS, False) == self._has_maps):
            self._window.restoreState(state)
            self._dragged = self._context.flag(_DRAGGED, True)
        # What is sure to be seen is filled now, as widgets build faster before the style sheet is set.
        for dock in self._docks.values():
            is_seen = not (dock.isHidden() or self._window.tabifiedDockWidgets(dock))
            if is_seen and isinstance(panel := dock.widget(), LatePanel):
                panel.fill()

    def remember(self) -> None:
        self._context.settings.setValue(_SETTING, self._window.saveState())
        self._context.settings.setValue(_DRAGGED, self._dragged)
        self._context.settings.setValue(_REARRANGED, self._arrangement() != self._as_made)
        self._context.settings.setValue(_MAPS, self._has_maps)
