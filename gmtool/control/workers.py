"""Worker processes, one for each core, for work that would hold Python's lock. They need no Qt.

None starts before there is work. They yield to the window, end when idle, and never outlive the app.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from time import perf_counter
from typing import TypeVar

from gmtool.errors import Refusal

T = TypeVar("T")

# Windows can wait on no more than this.
CORES = min(61, os.cpu_count() or 1)
IDLE_SECONDS = 60
# A batch cannot be stopped, so it is kept about this short.
_BATCH_SECONDS = 0.15
_NICENESS, _BELOW_NORMAL_PRIORITY = 10, 0x4000


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        # -1 is this process.
        windll.kernel32.SetPriorityClass(c_void_p(-1), _BELOW_NORMAL_PRIORITY)
    else:
        os.nice(_NICENESS)


def new_executor() -> Executor:
    return ProcessPoolExecutor(CORES, multiprocessing.get_context("spawn"), _start_worker)


class _Workers:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._executor: Executor | None = None
        self._users = 0
        self._idle = threading.Timer(IDLE_SECONDS, self.dismiss)

    def dismiss(self) -> None:
        """Unless they are at work."""
        with self._lock:
            if self._executor and not self._users:
                self._executor.shutdown(wait=False)
                self._executor = None

    @contextmanager
    def at_work(self) -> Iterator[Executor]:
        with self._lock:
            self._idle.cancel()
            self._users += 1
            executor = self._executor = self._executor or new_executor()
        try:
            yield executor
        except BrokenProcessPool as error:
            self._executor = None
            raise Refusal("A worker process was ended from outside. Try again.") from error
        finally:
            with self._lock:
                self._users -= 1
                self._idle.cancel()
                self._idle = threading.Timer(IDLE_SECONDS, self.dismiss)
                self._idle.daemon = True
                self._idle.start()


workers = _Workers()


def _timed(work: Callable[[range], T], numbers: range) -> tuple[T, float]:
    start = perf_counter()
    return work(numbers), (perf_counter() - start) / len(numbers)


def in_batches(work: Callable[[range], T], numbers: range) -> Generator[T, None, None]:
    """The results for consecutive parts of `numbers`, in order. `work` must be one that pickle can send.

    It blocks, so the window calls it within a `Task`. Closing it drops what has not been started.
    """
    sent: deque[Future[tuple[T, float]]] = deque()
    size = 2
    with workers.at_work() as executor:
        try:
            while numbers or sent:
                while numbers and len(sent) < 2 * CORES:
                    sent.append(executor.submit(_timed, work, numbers[:size]))
                    numbers = numbers[size:]
                result, seconds_each = sent.popleft().result()
                size = max(1, min(4 * size, int(_BATCH_SECONDS / max(seconds_each, 1e-6))))
                yield result
        finally:
            for future in sent:
                future.cancel()
