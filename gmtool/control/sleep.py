"""Hearing that the computer is about to sleep, for which Qt has no signal."""

import sys
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import SLOT, QObject, Slot

if sys.platform == "win32":
    from ctypes.wintypes import MSG

    from PySide6.QtGui import QWindow

    _POWER_BROADCAST, _SUSPENDING = 0x218, 4

    class _PowerWindow(QWindow):
        """Never shown: Windows tells every top-level window."""

        def __init__(self, act: Callable[[], object]) -> None:
            super().__init__()
            self._act = act
            self.create()

        def nativeEvent(self, kind: Any, address: Any) -> Any:
            message = MSG.from_address(int(address))
            if (message.message, message.wParam) == (_POWER_BROADCAST, _SUSPENDING):
                self._act()
            return False, 0

    def before_sleep(act: Callable[[], object]) -> object:
        return _PowerWindow(act)

elif sys.platform == "darwin":
    from ctypes import CDLL, CFUNCTYPE, byref, c_uint32, c_void_p

    _MAY_SLEEP, _WILL_SLEEP = 0xE0000270, 0xE0000280

    def before_sleep(act: Callable[[], object]) -> object:
        io, core = (
            CDLL(f"/System/Library/Frameworks/{n}.framework/{n}") for n in ("IOKit", "CoreFoundation")
        )
        io.IORegisterForSystemPower.restype = c_uint32
        io.IONotificationPortGetRunLoopSource.restype = core.CFRunLoopGetMain.restype = c_void_p

        @CFUNCTYPE(None, c_void_p, c_uint32, c_uint32, c_void_p)
        def hear(context: int, service: int, message: int, ticket: int) -> None:
            try:
                if message == _WILL_SLEEP:
                    act()
            finally:
                if message in (_MAY_SLEEP, _WILL_SLEEP):
                    io.IOAllowPowerChange(c_uint32(root), c_void_p(ticket))

        port, notifier = c_void_p(), c_uint32()
        if root := io.IORegisterForSystemPower(None, byref(port), hear, byref(notifier)):
            source = c_void_p(io.IONotificationPortGetRunLoopSource(port))
            modes = c_void_p.in_dll(core, "kCFRunLoopCommonModes")
            core.CFRunLoopAddSource(c_void_p(core.CFRunLoopGetMain()), source, modes)
        return hear

else:
    from PySide6.QtDBus import QDBusConnection

    class _LoginManager(QObject):
        def __init__(self, act: Callable[[], object]) -> None:
            super().__init__()
            self._act = act
            signal = ("/org/freedesktop/login1", "org.freedesktop.login1.Manager", "PrepareForSleep")
            slot: Any = SLOT("hear(bool)")
            QDBusConnection.systemBus().connect("org.freedesktop.login1", *signal, self, slot)

        @Slot(bool)
        def hear(self, sleeping: bool) -> None:
            if sleeping:
                self._act()

    def before_sleep(act: Callable[[], object]) -> object:
        """It calls `act` for as long as the result is kept."""
        return _LoginManager(act)
