"""Kills the real app at random moments, and measures what the next launch has lost.

python -m tests.kills.killing 200
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import chain, cycle, islice
from pathlib import Path

from msgspec.structs import replace

from gmtool.control.folders import locate_settings
from gmtool.model.log import Log
from gmtool.model.scene import Handout
from gmtool.rules.combat.fights import StartFight
from gmtool.storage.session_file import read_session, write_session
from gmtool.ui.shell.files.recent import remember
from tests.files import sitting, with_pictures
from tests.support import played, tides

LOG_ENTRIES = 10_000
# The kills take turns. Each comes within about this many seconds of the start of its moment.
LASTS = {"play": 0.06, "writing": 0.02, "thinning": 0.01}
MOMENTS = tuple(LASTS)


def prepare(home):
    """The pictures make the file large, so that between its writes only the history holds the play."""
    session = with_pictures(played(tides(), StartFight()), 4, 1_000_000)
    session = replace(session, log=Log().extended([session.log[-1]] * LOG_ENTRIES))
    handouts = tuple(Handout(key, "Map", image=key) for key in session.images)
    write_session(home / "campaign.json", session := replace(session, handouts=handouts))
    locate_settings()
    remember(home / "campaign.json", session)
    return session


def launch_and_kill(moment, seconds_of_play):
    """The time of the kill, each state with the time that it began, and what was under way at the kill."""
    command = [sys.executable, "-m", "tests.kills.player"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]) as app:
        try:
            lines = [app.stdout.readline()]
            until = time.time() + seconds_of_play
            while time.time() < until or (moment != "play" and not lines[-1].endswith(f" begin {moment}\n")):
                lines.append(app.stdout.readline())
                assert lines[-1] and time.time() < until + 60, f"the app ended, or never began {moment}"
            time.sleep(random.uniform(0, LASTS[moment]))
        finally:
            killed_at = time.time()
            app.kill()
        lines += app.stdout.readlines()
    told = [line.strip().split(maxsplit=1) for line in lines if line.endswith("\n")]
    marks = [mark for _, mark in told]
    busy = [one for one in MOMENTS[1:] if marks.count(f"begin {one}") > marks.count(f"end {one}")]
    states = [(float(at), mark) for at, mark in told if not mark.startswith(("begin", "end"))]
    return killed_at, states, busy or ["play"]


def losses(kills, longest_play=2.0):
    """For each kill: the seconds of play that are missing, the changes before it, and what was under way."""
    last = None
    for moment in (*islice(cycle(MOMENTS), kills), "play"):
        run = launch_and_kill(moment, random.uniform(0, longest_play))
        if last:
            killed_at, states, busy = last
            marks, reopened = [mark for _, mark in states], run[1][0][1]
            assert reopened in marks and "refused" not in reopened, (
                f"it reopened in a strange state: {reopened}"
            )
            missing = states[len(marks) - marks[::-1].index(reopened) :]
            yield max(0, killed_at - missing[0][0]) if missing else 0, len(states) - 1, busy
        last = run


def check_what_is_left(path, pictures):
    """The file opens alone, and so does every step that thinning has left. Returns their number."""
    assert read_session(path).images == pictures
    with sitting(path) as file:
        assert file.history.offered is None and not file.history.trouble
        versions = file.versions()
        assert all(version.load().images.keys() == pictures.keys() for version in versions)
    assert read_session(path).images == pictures and not list(path.parent.glob("history/*/damaged*"))
    return len(versions)


def main(kills):
    with tempfile.TemporaryDirectory() as home:
        os.environ["GMTOOL_HOME"] = home
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        # The offscreen platform warns of every window that it cannot size.
        os.environ["QT_LOGGING_RULES"] = "default.warning=false"
        os.environ["DBUS_SYSTEM_BUS_ADDRESS"] = f"unix:path={home}/no-bus"
        session = prepare(Path(home))
        lost, changes, busy = zip(*losses(kills), strict=True)
        steps = check_what_is_left(Path(home, "campaign.json"), session.images)
        errors = Path(home, "logs", "errors.log")
        print(errors.read_text(encoding="utf-8") if errors.exists() else "No errors were logged.")
    print(f"{kills} kills after {sum(changes)} changes; every launch reopened a state that was played.")
    print(f"Under way at the kill: {dict(Counter(chain(*busy)))}. All {steps} steps that are left open.")
    print(f"Play missing: median {statistics.median(lost):.2f} s, worst {max(lost):.2f} s.")
    print(f"Over one second: {sum(seconds > 1 for seconds in lost)}.")
    return max(lost) > 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
