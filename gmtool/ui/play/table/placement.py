"""Whether the table window is up, and where: by the GM's choice, and as displays come and go."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QRect, QSize, Signal
from PySide6.QtGui import QKeySequence, QScreen, QShortcut, QWindow
from PySide6.QtWidgets import QApplication

from gmtool.control.timers import delayed
from gmtool.ui.context import Context
from gmtool.ui.widgets import displays, theme

if TYPE_CHECKING:
    from gmtool.ui.table_screen.picture import TablePicture
    from gmtool.ui.table_screen.window import TableWindow

_OPEN, _FULL, _GEOMETRY = "table/open", "table/full", "table/geometry"
_PLAIN_SIZE = QSize(800, 450)


class Placement(QObject):
    changed = Signal()

    def __init__(self, context: Context, picture: "Callable[[], TablePicture]") -> None:
        super().__init__(context)
        self._context, self._picture = context, picture
        self._window: TableWindow | None = None
        self._running = False
        self._let_sleep: Callable[[], object] | None = None
        # Full screen on top of the GM's own window: only on request, and never remembered.
        self._covering = False
        self.wanted = context.flag(_OPEN, False)
        self.full = context.flag(_FULL, True)
        # A drag is judged once the system has also told of any display that went away.
        self._dragged = delayed(self, 300, self._follow_drag)
        self._rearranged = delayed(self, 0, self._apply)
        self._escape = QShortcut(QKeySequence.StandardKey.Cancel, context.window, self.toggle_full_screen)
        self.changed.connect(lambda: self._escape.setEnabled(self._covering))
        self._escape.setEnabled(False)
        self.changed.connect(self._follow_showing)
        app = theme.application()
        app.focusWindowChanged.connect(self._follow_focus)
        app.screenAdded.connect(self._watch)
        app.screenAdded.connect(self._rearrange)
        app.screenRemoved.connect(self._rearrange)
        for screen in app.screens():
            self._watch(screen)

    @property
    def window(self) -> "TableWindow":
        if self._window is None:
            from gmtool.ui.table_screen.window import TableWindow

            self._window = TableWindow(self._picture())
            self._window.dismissed.connect(self._dismiss)
            self._window.double_clicked.connect(self.toggle_full_screen)
            self._window.moved.connect(self._dragged.start)
            self.destroyed.connect(self._window.deleteLater)
        return self._window

    @property
    def showing(self) -> bool:
        return self._window is not None and self._window.isVisible()

    @property
    def fills_display(self) -> bool:
        return self.showing and self.window.fills_display

    @property
    def unplugged(self) -> bool:
        return bool(displays.players_display_name()) and displays.players_display() is None

    def start(self) -> None:
        self._running = True
        self._apply()

    def stop(self) -> None:
        """The GM's window closes. What is remembered stays as it is."""
        self._running = False
        self._dragged.stop()
        if self.showing:
            self.window.withdraw()
        self._follow_showing()

    def _follow_showing(self) -> None:
        """The displays stay awake while the table screen is up, and only then."""
        # A window that is being closed still counts as visible.
        is_up = self.wanted and self.showing
        if is_up and not self._let_sleep:
            from gmtool.control.awake import keep_awake

            self._let_sleep = keep_awake()
        elif self._let_sleep and not is_up:
            self._let_sleep()
            self._let_sleep = None

    def show(self, wanted: bool) -> None:
        self.wanted, self._covering = wanted, False
        self._context.settings.setValue(_OPEN, wanted)
        self.start()

    def _dismiss(self, by_hand: bool) -> None:
        self.wanted = self._covering = False
        if by_hand:
            self._context.settings.setValue(_OPEN, False)
        self.changed.emit()

    def _follow_focus(self, focused: QWindow | None) -> None:
        if not (focused and self.showing):
            return
        if focused is self.window.windowHandle():
            # Some systems give it the keyboard although it declines.
            (QApplication.activeModalWidget() or self._context.window).activateWindow()
        else:
            displays.fetch_strays(self._context.window)

    def choose(self, display: str) -> None:
        """No name means a plain window."""
        displays.set_players_display(display)
        self._set_full(bool(display))
        self._context.settings.remove(_GEOMETRY)
        if self.showing:
            self.window.withdraw()
        self.show(True)

    def toggle_full_screen(self) -> None:
        leaving = self.fills_display
        if self.showing and not leaving:
            self._follow_drag()
        self._covering = not leaving and self.showing and not self._has_own_display()
        if not self._covering:
            self._set_full(not leaving)
        if self.wanted:
            self._apply()
        else:
            self.show(True)

    def _set_full(self, full: bool) -> None:
        self.full = full
        self._context.settings.setValue(_FULL, full)

    def _watch(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._rearrange)

    def _rearrange(self) -> None:
        if self._running and self.showing and self.unplugged:
            # At once, before the system puts it on top of the GM's window.
            self.window.withdraw()
        self._rearranged.start()

    @staticmethod
    def _has_own_display() -> bool:
        display = displays.players_display()
        return display is not None and displays.other_display(display) is not None

    def _follow_drag(self) -> None:
        """The display that the plain window is dragged to becomes the players'."""
        if not self.showing or self.fills_display or self.unplugged:
            return
        self._context.settings.setValue(_GEOMETRY, self.window.geometry())
        display = displays.display_of(self.window)
        if displays.other_display(display):
            apart = display is not displays.display_of(self._context.window)
            displays.set_players_display(display.name() if apart else "")
            self._set_full(False)
            self.changed.emit()

    def _apply(self) -> None:
        if not self._running:
            return
        own = displays.display_of(self._context.window)
        if self.wanted and self.full and not displays.players_display_name():
            other = displays.other_display(own)
            displays.set_players_display(other.name() if other else "")
        displays.clear_players_display(self._context.window)
        display = displays.players_display() or own
        if not self.wanted or self.unplugged:
            if self.showing:
                self.window.withdraw()
        # If the GM's display goes, the table screen stays up in front of the GM's window.
        elif self._covering or (self.full and (self._has_own_display() or self.fills_display)):
            self._fill(display)
        else:
            self._float(display)
        self.changed.emit()

    def _fill(self, display: QScreen) -> None:
        window, on_top = self.window, self._has_own_display()
        if self.fills_display and window.geometry() == display.geometry() and window.on_top == on_top:
            return
        window.withdraw(on_top)
        window.fill(display)

    def _float(self, display: QScreen) -> None:
        window = self.window
        if self.showing and not self.fills_display and display.geometry().intersects(window.geometry()):
            return
        window.withdraw()
        place = self._context.settings.value(_GEOMETRY)
        if isinstance(place, QRect) and display.geometry().contains(place.center()):
            window.setGeometry(place)
        else:
            displays.center_on(window, display, _PLAIN_SIZE)
        window.setVisible(True)
