import threading

import pytest
import shiboken6
from PySide6.QtCore import QObject

from gmtool.control.background import Task


def test_a_task_never_waits_behind_others(qapp):
    released = threading.Event()
    slow = [Task(lambda: released.wait(10)) for _ in range(40)]
    Task(released.set)
    assert all(task.result() for task in slow)


def test_the_outcome_reaches_the_ui_thread_unless_its_owner_is_gone(qtbot):
    ended, gone = [], QObject()
    dropped = Task(lambda: 1, gone, ended.append)
    shiboken6.delete(gone)
    dropped.wait()
    failing = Task(lambda: 1 / 0, None, lambda task: ended.append((task, threading.current_thread())))
    qtbot.waitUntil(lambda: bool(ended))
    assert ended == [(failing, threading.main_thread())]
    with pytest.raises(ZeroDivisionError):
        failing.result()
