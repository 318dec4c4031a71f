"""Where the panels go, by default and as the GM left them."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QDockWidget, QTabWidget

from gmtool.ui.context import Context
from gmtool.ui.widgets.panel import Panel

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
_SETTING = "window/panels"
_TALL = 900
# The height of the menus, the header and the command bar.
_STRIPS = 130


class Docks:
    def __init__(self, context: Context, panels: dict[str, Panel]) -> None:
        self._context = context
        self._docks = {key: self._docked(key, panel) for key, panel in panels.items()}
        window = context.window
        window.setCorner(Qt.Corner.BottomLeftCorner, _LEFT)
        window.setCorner(Qt.Corner.BottomRightCorner, _RIGHT)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setDockNestingEnabled(True)
        window.setAnimated(False)
        context.actions.add("view.reset", "View", "Reset Layout", self.reset, section=1)
        context.first_painted.connect(self._raise_floating)

    def _raise_floating(self) -> None:
        """They were restored before their window was there, and may lie behind it."""
        for dock in self._docks.values():
            if dock.isFloating() and dock.isVisible():
                dock.hide()
                dock.show()
                self._context.window.activateWindow()

    def _docked(self, key: str, panel: Panel) -> QDockWidget:
        dock = QDockWidget(panel.title, self._context.window)
        dock.setObjectName(key)
        dock.setWidget(panel)
        dock.setTitleBarWidget(panel.header)
        dock.topLevelChanged.connect(panel.show_lifted)

        shown = dock.toggleViewAction()

        def toggle() -> None:
            dock.setVisible(not shown.isChecked())
            dock.raise_()

        action = self._context.actions.add(
            f"view.{key}", "View", f"{panel.title.title()} Panel", toggle, checked=shown.isChecked
        )
        # Not a whole refresh: docks also hide while the window is being destroyed.
        shown.toggled.connect(action.setChecked)
        return dock

    def reset(self) -> None:
        window, docks = self._context.window, self._docks
        width, height = window.width(), window.height()
        # The party must be read with no scrolling, so the preview joins it only in a tall window.
        tall = height >= _TALL
        for key, area in _PLACES.items():
            docks[key].setFloating(False)
            window.addDockWidget(_LEFT if tall and key == "table" else area, docks[key])
            docks[key].show()
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        side, lower = max(316, width // 5), 220
        if tall:
            window.resizeDocks([docks["party"], docks["table"]], [height - _STRIPS - lower, lower], down)
        else:
            window.tabifyDockWidget(docks["scene"], docks["table"])
            docks["table"].raise_()
        window.resizeDocks([docks["combat"], docks["scene"]], [height - _STRIPS - lower, lower], down)
        window.resizeDocks([docks["party"], docks["combat"]], [side, side + 20], across)
        middle = width - 2 * side - 60
        window.resizeDocks([docks["log"], docks["charts"]], [middle * 11 // 20, middle * 9 // 20], across)
        window.resizeDocks([docks["log"]], [max(170, (height - 400) // 2)], down)

    def restore(self) -> None:
        self.reset()
        state = self._context.settings.value(_SETTING)
        if isinstance(state, QByteArray):
            self._context.window.restoreState(state)

    def remember(self) -> None:
        self._context.settings.setValue(_SETTING, self._context.window.saveState())
