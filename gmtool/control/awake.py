"""Keeping the displays from going to sleep, for which Qt has no call. Each system lets go if gmtool dies."""

import os
import sys
from collections.abc import Callable

Release = Callable[[], object]

if sys.platform == "win32":
    from ctypes import c_uint32, windll

    _CONTINUOUS, _DISPLAY, _SYSTEM = 0x80000000, 2, 1

    def keep_awake() -> Release:
        set_state = windll.kernel32.SetThreadExecutionState
        set_state(c_uint32(_CONTINUOUS | _DISPLAY | _SYSTEM))
        return lambda: set_state(c_uint32(_CONTINUOUS))

elif sys.platform == "darwin":
    from subprocess import Popen

    def keep_awake() -> Release:
        """caffeinate holds the power assertion, for no longer than the process that it waits for."""
        holder = Popen(["/usr/bin/caffeinate", "-d", "-w", str(os.getpid())])

        def release() -> None:
            holder.terminate()
            holder.wait()

        return release

else:
    from PySide6.QtDBus import QDBusConnection, QDBusMessage

    _SERVICE, _PATH = "org.freedesktop.ScreenSaver", "/org/freedesktop/ScreenSaver"

    def keep_awake() -> Release:
        """It ends with a connection of its own, since PySide cannot send the unsigned cookie back."""
        name = f"awake-{os.urandom(4).hex()}"
        call = QDBusMessage.createMethodCall(_SERVICE, _PATH, _SERVICE, "Inhibit")
        call.setArguments(["gmtool", "The table screen is showing"])
        QDBusConnection.connectToBus(QDBusConnection.BusType.SessionBus, name).send(call)
        return lambda: QDBusConnection.disconnectFromBus(name)
