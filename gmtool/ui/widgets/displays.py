"""Which display the players look at, and keeping the GM's windows off it."""

from PySide6.QtCore import QMargins, QRect, QSettings, QSize, Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QDockWidget, QWidget

_SETTING = "table/display"
# What 1366x768 at 125% leaves for a window. Every window must be usable at this size.
LEAST_WINDOW = QSize(1090, 530)
_TITLE_BAR = 32
# This much of a window shows nothing, and often hangs over the edge of its display.
_BORDER = QMargins(8, 8, 8, 8)


def players_display_name() -> str:
    """A display is remembered by name, because its object dies when it is unplugged."""
    return str(QSettings().value(_SETTING, ""))


def set_players_display(name: str) -> None:
    QSettings().setValue(_SETTING, name)


def players_display() -> QScreen | None:
    """None while there is none, or it is unplugged."""
    name = players_display_name()
    return next((screen for screen in QGuiApplication.screens() if name and screen.name() == name), None)


def display_of(window: QWidget) -> QScreen:
    return QGuiApplication.screenAt(window.geometry().center()) or window.screen()


def other_display(than: QScreen) -> QScreen | None:
    """The primary one if it can be. A mirror of a display is no other display."""
    screens = QGuiApplication.screens()
    return next((screen for screen in screens if not screen.geometry().intersects(than.geometry())), None)


def room_on(screen: QScreen) -> QSize:
    """For a window's contents."""
    return screen.availableSize() - QSize(0, _TITLE_BAR)


def center_on(window: QWidget, screen: QScreen, size: QSize) -> None:
    room = screen.availableGeometry().adjusted(0, _TITLE_BAR, 0, 0)
    place = QRect(room.topLeft(), size.boundedTo(room.size()))
    place.moveCenter(room.center())
    window.setScreen(screen)
    window.setGeometry(place)


def place_for_gm(window: QWidget) -> None:
    """Move a window off the players' display, if any of it is or would open there and there is another."""
    players = players_display()
    if players is None or (refuge := other_display(players)) is None:
        return
    parent = window.parentWidget()
    if parent and not (home := display_of(parent.window())).geometry().intersects(players.geometry()):
        refuge = home
    if window.isVisible() or window.testAttribute(Qt.WidgetAttribute.WA_Moved):
        if not window.geometry().marginsRemoved(_BORDER).intersects(players.geometry()):
            return
    elif not window.testAttribute(Qt.WidgetAttribute.WA_Resized):
        window.adjustSize()
    # A maximized window cannot be moved.
    state = window.windowState()
    window.setWindowState(Qt.WindowState.WindowNoState)
    center_on(window, refuge, window.size())
    window.setWindowState(state)


def open_windows(main: QWidget) -> list[QWidget]:
    """The GM's window, with its dialogs, popups and floating panels.

    `topLevelWidgets` would crash if Python collected a control without a parent during the call.
    """
    return [one for one in (main, *main.findChildren(QWidget)) if one.isWindow() and one.isVisible()]


def clear_players_display(main: QWidget) -> None:
    """For when the displays or their roles have changed."""
    for window in open_windows(main) if players_display() else ():
        place_for_gm(window)


def fetch_strays(main: QWidget) -> None:
    """For when the focus moves: a window that was dragged or opened among the players comes back."""
    for window in open_windows(main) if players_display() else ():
        if display_of(window) is players_display():
            place_for_gm(window)


def show_for_gm(window: QWidget) -> None:
    """Show a top-level window and its floating panels: within its display, and not on the players'."""
    if window.testAttribute(Qt.WidgetAttribute.WA_Resized) and not window.isMaximized():
        window.resize(window.size().boundedTo(room_on(window.screen())))
    place_for_gm(window)
    docks: list[QDockWidget] = list(window.findChildren(QDockWidget))
    for child in docks:
        if child.isFloating():
            place_for_gm(child)
    window.show()
