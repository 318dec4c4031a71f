"""Measures the running app, with both windows open and autosave on. Each job is a process of its own."""

import gc
import json
import statistics
import sys
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from gmtool.control.folders import locate_settings
from gmtool.rules.campaign.handouts import ShowHandout
from gmtool.rules.checks.hits import DismissHit, waiting_hits
from gmtool.rules.creatures.roster import SaveCharacters
from gmtool.storage.exporting.recap import recap, recap_markdown
from gmtool.storage.exporting.roster import roster_csv
from gmtool.storage.history.undo import DEPTH
from gmtool.storage.importing.roster import read_roster
from gmtool.ui.shell.application import Application
from gmtool.ui.widgets.dice_painting import ANIMATION_MS

CONTROL = Qt.KeyboardModifier.ControlModifier
ROUNDS = 100
# Between inputs, so that autosave runs as at a table.
PAUSE_MS = 60


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


class Stalls(QObject):
    """The longest time that the UI thread was away from its event loop."""

    def __init__(self):
        super().__init__()
        self.longest, self._last = 0.0, time.perf_counter()
        self.timer = QTimer(self)
        self.timer.setTimerType(Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self._beat)
        self.timer.start(1)

    def _beat(self):
        now = time.perf_counter()
        self.longest, self._last = max(self.longest, now - self._last), now

    def stop(self):
        self.timer.stop()
        return self.longest


class Paints(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


class Table:
    clock = time.perf_counter

    def __init__(self, path):
        self.application = Application()
        self.application.start(Path(path))
        self.window = window = self.application.window
        self.context = window.context
        self._wait_for_paint()
        stalls = Stalls()
        assert window.charts.wait_until_drawn()
        self.loading_stall = stalls.stop()
        if not self.context.actions["table.show"].isChecked():
            self.context.actions["table.show"].trigger()
        self.screen = window.table.screen_window
        wait(400)
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)

    def _wait_for_paint(self):
        loop = QEventLoop()
        self.application.window.context.first_painted.connect(loop.quit)
        loop.exec()

    def reopen(self, path):
        """Seconds from choosing the file to its painted window."""
        self.application.leave()
        # Clearing away the campaign before is no part of it.
        self.window = self.context = self.screen = None
        wait(400)
        gc.collect()
        gc.collect()
        start = time.perf_counter()
        self.application.open(path)
        self._wait_for_paint()
        return time.perf_counter() - start

    def timed(self, act):
        start = self.clock()
        act()
        # Layouts ask for painting in a second pass.
        for _ in range(3):
            QApplication.processEvents()
        return self.clock() - start

    def key(self, key, modifiers=Qt.KeyboardModifier.NoModifier):
        return lambda: QTest.keyClick(QApplication.focusWidget() or self.window, key, modifiers)

    def repaint(self):
        self.window.repaint()
        self.screen.repaint()

    def play_round(self, number, pause=PAUSE_MS):
        """One of each action. Yields the time of those that changed something."""
        session = self.context.session
        self.context.select(session.party[number % 4].id)
        self.context.targeted.emit(session.foes[number % 3].id)
        for name, act in {
            "roll": self.key(Qt.Key.Key_R, CONTROL),
            "push": self.key(Qt.Key.Key_P, CONTROL),
            "damage": self.key(Qt.Key.Key_D, CONTROL),
            "undo": self.key(Qt.Key.Key_Z, CONTROL),
            "next round": self.key(Qt.Key.Key_F6),
        }.items():
            # Nobody pushes or deals before the dice have settled.
            wait(pause + ANIMATION_MS * bool(pause and name in ("push", "damage")))
            before = self.context.session
            seconds = self.timed(act)
            if self.context.session is not before:
                yield name, seconds
        for _ in waiting_hits(self.context.session):
            self.context.dispatch(DismissHit())
        # Fresh sheets, or every weapon would soon be broken and nobody would hit.
        self.context.dispatch(SaveCharacters((session.party[number % 4],)))

    def type_line(self):
        self.key(Qt.Key.Key_K, CONTROL)()
        for letter in "mirel bows +1 at bandit 2":
            wait(PAUSE_MS)
            yield "command bar key", self.timed(self.key(letter))
        self.key(Qt.Key.Key_Escape)()
        self.key(Qt.Key.Key_Escape)()


def _action_times(table, rounds):
    times = defaultdict(list)
    for number in range(rounds):
        for name, seconds in (*table.play_round(number), *(table.type_line() if number % 20 == 0 else ())):
            times[name].append(seconds)
        wait(PAUSE_MS)
        times["plain repaint"].append(table.timed(table.repaint))
    return times


def work(table):
    """The median seconds of the UI thread's own CPU time, which other programs hardly change."""
    table.clock = time.thread_time
    return {name: statistics.median(seconds) for name, seconds in _action_times(table, 30).items()}


def actions(table):
    """Seconds at the 95th percentile."""
    times = _action_times(table, ROUNDS)
    stalls = Stalls()
    for number in range(10):
        list(table.play_round(number))
    return {
        "p95": {name: statistics.quantiles(seconds, n=20)[-1] for name, seconds in times.items()},
        "loading stall": table.loading_stall,
        "playing stall": stalls.stop(),
    }


def preparing(table):
    """Seconds at the 95th percentile. Now and then the typist pauses, and the rest of the page catches up."""
    context, times = table.context, defaultdict(list)
    first = table.timed(lambda: context.page_wanted.emit("s0"))

    def type_in(place, text):
        for letter in text:
            wait(PAUSE_MS * (6 if letter == " " else 2))
            times[place].append(table.timed(table.key(letter)))
            times["plain repaint"].append(table.timed(table.repaint))

    for key in ("s100", "p250", "n500"):
        times["Opening a page"].append(table.timed(partial(context.page_wanted.emit, key)))
        type_in("A letter in a page", "the ferry rope is **cut** `2d6` ")
        type_in("A letter in a link", "[[lantern de")
    for query in ("lantern debt", "quartz", "toll weir 12"):
        table.key(Qt.Key.Key_F, CONTROL)()
        type_in("A letter in the outline's Find", query)
        table.key(Qt.Key.Key_Escape)()
    found = {name: statistics.quantiles(one, n=20, method="inclusive")[-1] for name, one in times.items()}
    return found | {"Opening Prepare for the first time": first}


def finding(table):
    """Seconds at the 95th percentile, for queries that match much, little and nothing."""
    times = defaultdict(list)
    table.key(Qt.Key.Key_K, CONTROL)()
    for query in ("lantern debt", "mirel pushes", "quartz", "toll weir 12", "bell rolls") * 2:
        QTest.keyClicks(table.window.command_bar.field, "find ")
        for letter in query:
            wait(PAUSE_MS * 2)
            times["letter"].append(table.timed(table.key(letter)))
            times["plain repaint"].append(table.timed(table.repaint))
        table.key(Qt.Key.Key_Escape)()
    return {name: statistics.quantiles(seconds, n=20)[-1] for name, seconds in times.items()} | {
        "first": times["letter"][0]
    }


def _open_forecast(table):
    table.context.actions["combat.forecast"].trigger()
    return table.window.findChildren(QDialog, "combat.forecast")[-1]


def first_forecast(table):
    """Seconds to the first figures, with no worker started yet, and to the last."""
    start, marks = time.perf_counter(), []
    forecaster = _open_forecast(table).card.forecaster
    for is_reached in (
        lambda: forecaster.outlook.totals,
        lambda: forecaster.outlook.totals[0].fights == 1000,
        lambda: not forecaster.is_busy,
    ):
        while not is_reached():
            wait(10)
        marks.append(time.perf_counter() - start)
    return marks


def beside_forecast(table):
    """The median and the 95th percentile of all actions: alone, and while the running fight is forecast."""
    times = {False: [], True: []}
    for is_open in (False, True) * 3:
        dialog = is_open and _open_forecast(table)
        wait(1000)
        table.window.activateWindow()
        assert QTest.qWaitForWindowActive(table.window)
        for number in range(8):
            # Long enough for the forecast to start afresh after each action.
            times[is_open] += [seconds for _, seconds in table.play_round(number, pause=250)]
            assert not dialog or dialog.card.forecaster.is_busy
        if dialog:
            dialog.close()
    return [(statistics.median(one), statistics.quantiles(one, n=20)[-1]) for one in times.values()]


def going(table):
    """Seconds at the 95th percentile, for going to the next scene and for a plain repaint."""
    goes, repaints = [], []
    for _ in range(ROUNDS):
        wait(PAUSE_MS)
        before = table.context.session.scene.id
        goes.append(table.timed(table.key(Qt.Key.Key_PageDown, Qt.KeyboardModifier.AltModifier)))
        assert table.context.session.scene.id != before
        wait(PAUSE_MS)
        repaints.append(table.timed(table.repaint))
    return [statistics.quantiles(times, n=20)[-1] for times in (goes, repaints)]


def playing(table):
    """The median of all actions."""
    return statistics.median(seconds for number in range(20) for _, seconds in table.play_round(number))


def idle(table, seconds=5):
    list(table.play_round(0))
    table.key(Qt.Key.Key_K, CONTROL)()
    wait(9000)
    paints = Paints()
    QApplication.instance().installEventFilter(paints)
    start = time.process_time()
    wait(seconds * 1000)
    return {"paints": paints.count, "cpu": time.process_time() - start, "seconds": seconds}


def _resident_megabytes(field):
    line = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith(field))
    return int(line.split()[1]) / 1024


def _bytes_written():
    """Everything that the process has handed to write calls."""
    return int(Path("/proc/self/io").read_text().split("wchar:")[1].split()[0])


def resident(table):
    wait(1000)
    return _resident_megabytes("VmRSS")


def writing(table):
    """The median and the most for an action and for a letter, each waited for until it is in the history."""
    document, written = table.application.current.document, defaultdict(list)

    def measure(name, acts):
        before = _bytes_written()
        for _ in acts:
            while not document.in_history:
                wait(20)
            written[name].append(_bytes_written() - before)
            before = _bytes_written()

    for number in range(20):
        measure("An action", table.play_round(number))
    table.context.actions["scene.notes"].trigger()
    measure("A letter of notes", (table.key(letter)() for letter in "The ferryman lies about the bell. " * 2))
    table.context.actions["scene.text_handout"].trigger()
    wait(PAUSE_MS)
    measure("A letter in a form", (table.key(letter)() for letter in "Keep out of the chapel"))
    assert "about the bell" in table.context.session.present_scene.notes and table.context.controller.drafts
    table.key(Qt.Key.Key_Escape)()
    table.context.actions["scene.list"].trigger()
    for handout in table.context.session.handouts:
        table.context.dispatch(ShowHandout(handout.id))
        wait(PAUSE_MS)
    figures = {name: (statistics.median(sizes), max(sizes)) for name, sizes in written.items()}
    return {"written": figures, "memory": resident(table)}


def _census(table):
    table.application.save_now()
    table.context.notice_withdrawn.emit("")
    wait(400)
    gc.collect()
    return {
        "megabytes": _resident_megabytes("VmRSS"),
        "blocks": sys.getallocatedblocks(),
        "widgets": len(QApplication.allWidgets()),
        "objects": len(table.window.findChildren(QObject)),
        "timers": len(table.window.findChildren(QTimer)),
    }


def memory(table):
    """After 500 actions, after 5,000, and after dropping the log and undo history of the last 4,500."""
    done, number, census, early = 0, 0, {}, None
    for goal in (500, 5000):
        while done < goal:
            done += len(list(table.play_round(number, pause=0))) + 1
            number += 1
        census[goal] = _census(table)
        early = early or table.context.session
    controller = table.context.controller
    for _ in range(DEPTH):
        controller.replace(replace(early), "Back")
    # The tray keeps the state before the last change.
    table.key(Qt.Key.Key_F6)()
    return {**census, "without history": _census(table)}


def _whole_jobs(table):
    window, path = table.window, table.application.current.file.path
    session, roster = table.context.session, path.with_suffix(".csv")
    window.log.bring_forward()
    # The window reads the old pages of the log in its first idle moments.
    wait(3000)

    def chart():
        window.charts.show_chart("luck")
        window.charts.evening.choose(None)
        window.charts.show_chart("share")
        window.charts.show_chart("health")

    def export():
        roster.write_bytes(roster_csv(session))
        recap_markdown(recap(session, session.log[-1].evening, for_players=True))

    jobs = {
        "log search": lambda: window.log.search.setText("pushes melee"),
        "charts": chart,
        "export": export,
        "import": lambda: table.context.dispatch(SaveCharacters(read_roster(roster, session).characters)),
    }
    times = {name: table.timed(job) for name, job in jobs.items()}
    window.charts.show_chart("odds")
    list(table.play_round(0))
    table.application.save_now()
    times["peak memory"] = _resident_megabytes("VmHWM")
    saves = []
    for _ in range(5):
        table.key(Qt.Key.Key_F6)()
        saves.append(table.timed(table.application.save_now))
    return {"save": statistics.median(saves), **times}


def bulk(table):
    """Seconds for the jobs that go through a whole campaign."""
    times, path = _whole_jobs(table), table.application.current.file.path
    opens = [table.reopen(path) for _ in range(5)]
    undos = [table.timed(table.application.window.context.controller.undo) for _ in range(5)]
    times["undo after a restart"] = statistics.median(undos)
    return {"open": statistics.median(opens), **times}


if __name__ == "__main__":
    locate_settings()
    program = QApplication([])
    program.setQuitOnLastWindowClosed(False)
    table = Table(sys.argv[2])
    print(json.dumps(globals()[sys.argv[1]](table)), flush=True)
    table.application.leave()
