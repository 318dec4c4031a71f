"""The map's goals: a 6000x4000 picture, 40 tokens and a 3840x2160 table screen. A process of its own."""

import json
import math
import statistics
import sys
from collections import defaultdict
from functools import partial
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmtool.control.folders import locate_settings
from gmtool.control.pictures import import_map
from gmtool.rules.campaign.maps.editing import AddMapScene, SetMap
from gmtool.rules.campaign.maps.fog import SetFog
from gmtool.rules.campaign.present_scene import GoToScene
from gmtool.ui.widgets.map_pictures import map_pictures
from tests.benchmarks.window import Paints, Stalls, Table, _resident_megabytes, wait
from tests.displays import two_displays
from tests.phrases.playing import say
from tests.support import played

LEFT, NO_BUTTON, NO_KEYS = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
MAPS = 8


def painted_map(seed):
    file = BytesIO()
    coarse = Image.frombytes("RGB", (600, 400), Random(seed).randbytes(720_000))
    coarse.resize((6000, 4000), Image.Resampling.BICUBIC).save(file, "JPEG", quality=80)
    return import_map(file.getvalue(), "map")


def with_maps(session):
    """The present scene has a map with 40 tokens on it, and seven more scenes have one."""
    session = played(session, SetMap(*painted_map(0)))
    zones = (
        f"zone Room{at} {at % 3 * 33} {at // 3 * 50} {at % 3 * 33 + 32} {at // 3 * 50 + 48}"
        for at in range(6)
    )
    session = say(session, *zones, "uncover 0 0 70 100", "grid square 40")
    if lacking := 40 - len(session.creatures):
        session = say(session, f'add {lacking} "Raider" revealed')
    for number in range(1, MAPS):
        session = played(session, AddMapScene(f"Map {number}", *painted_map(number)))
        session = played(session, SetFog(False, scene=session.scenes[-1].id))
    return session


def _until_loaded():
    while map_pictures().is_loading:
        wait(20)


def _frames(table):
    """Seconds at the 95th percentile."""
    editor, times = table.window.middle.editor, defaultdict(list)
    canvas = editor.canvas

    def move(at):
        places = QPointF(at), QPointF(canvas.mapToGlobal(at))
        QApplication.sendEvent(
            canvas, QMouseEvent(QMouseEvent.Type.MouseMove, *places, NO_BUTTON, LEFT, NO_KEYS)
        )

    def zoom(notches):
        at = QPointF(canvas.rect().center())
        turned = QPoint(), QPoint(0, notches), NO_BUTTON, NO_KEYS, Qt.ScrollPhase.NoScrollPhase, False
        QApplication.sendEvent(canvas, QWheelEvent(at, at, *turned))

    def drag(name, start):
        QTest.mousePress(canvas, LEFT, NO_KEYS, start)
        for step in range(1, 61):
            at = start + QPoint(round(120 * math.sin(step / 12)), step)
            times[name].append(table.timed(partial(move, at)))
            wait(5)
        times[f"{name}: letting go"].append(
            table.timed(lambda: QTest.mouseRelease(canvas, LEFT, NO_KEYS, at))
        )
        wait(200)

    for tool in ("Uncover", "Cover"):
        editor.pointing.take("Move")
        drag(
            "Dragging a token",
            next(one for one in canvas.marks if one.kind == "token").rect.center().toPoint(),
        )
        editor.pointing.take(tool)
        drag("Brushing fog", canvas.rect().center() + QPoint(100, -60))
    editor.pointing.take("Point")
    for notches in [30] * 25 + [-30] * 15:
        times["Zooming"].append(table.timed(partial(zoom, notches)))
        times["plain repaint"].append(table.timed(table.repaint))
    drag("Panning", canvas.rect().center())
    canvas.fit()
    del times["Panning: letting go"]
    return {name: statistics.quantiles(one, n=20, method="inclusive")[-1] for name, one in times.items()}


def _scribble(table, strokes):
    random, controller = Random(1), table.context.controller
    session = controller.session
    for _ in range(strokes):
        x, y = random.randrange(6000), random.randrange(4000)
        path = tuple((x + random.randint(-200, 200), y + random.randint(-200, 200)) for _ in range(4))
        session = played(session, SetFog(random.random() < 0.3, "", path, random.randint(20, 120)))
    controller.replace(session, "Scribble")


def measured(table):
    _until_loaded()
    assert (
        table.screen.size().toTuple() == (3840, 2160)
        and len(table.window.middle.editor.canvas.drawing.tokens) == 40
    )
    fresh, actions = _frames(table), defaultdict(list)
    for number in range(30):
        for name, seconds in table.play_round(number):
            actions[name].append(seconds)
    _scribble(table, 2000)
    worn, memory, stalls = _frames(table), [], {True: 0, False: 0}
    for scene in table.context.session.scenes[1:] * 2:
        watch, has_map = Stalls(), scene.map is not None
        table.context.dispatch(GoToScene(scene.id))
        _until_loaded()
        wait(100)
        stalls[has_map] = max(stalls[has_map], watch.stop())
        memory.append(_resident_megabytes("VmRSS"))
    wait(3000)
    QApplication.instance().installEventFilter(paints := Paints())
    wait(3000)
    return {
        "fresh": fresh,
        "worn": worn,
        "actions": {name: statistics.quantiles(one, n=20)[-1] for name, one in actions.items()},
        "stalls": list(stalls.values()),
        "memory": (max(memory[:6]), max(memory[6:])),
        "idle paints": paints.count,
    }


if __name__ == "__main__":
    locate_settings()
    program = QApplication(two_displays(Path(sys.argv[2]).parent, 1920, 1080, (3840, 2160)))
    program.setQuitOnLastWindowClosed(False)
    print(json.dumps(measured(table := Table(sys.argv[2]))), flush=True)
    table.application.leave()
