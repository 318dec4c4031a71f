"""Where the windows differ on a Mac."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

# NSStatusWindowLevel. Qt's "stays on top" is 8, which is under the Dock at 20 and the menu bar at 24.
_ABOVE_MENU_BAR = 25


def is_running() -> bool:
    return QGuiApplication.platformName() == "cocoa"


def cover_menu_bar(window: QWidget) -> None:
    """Each display has a menu bar, and the Dock goes to whichever the mouse is on."""
    from ctypes import CDLL, CFUNCTYPE, c_char_p, c_long, c_void_p

    objc = CDLL("/usr/lib/libobjc.A.dylib")
    selector = CFUNCTYPE(c_void_p, c_char_p)(("sel_registerName", objc))
    ask = CFUNCTYPE(c_void_p, c_void_p, c_void_p)(("objc_msgSend", objc))
    tell = CFUNCTYPE(None, c_void_p, c_void_p, c_long)(("objc_msgSend", objc))
    # Qt's handle is the window's NSView.
    tell(ask(int(window.winId()), selector(b"window")), selector(b"setLevel:"), _ABOVE_MENU_BAR)
