import gc
import threading
import weakref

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


def test_a_result_is_let_go_without_the_collector(qtbot):
    class Large:
        pass

    results = []
    gc.disable()
    try:
        Task(Large, done=lambda task: results.append(weakref.ref(task.result())))
        qtbot.waitUntil(lambda: bool(results) and results[0]() is None)
    finally:
        gc.enable()
