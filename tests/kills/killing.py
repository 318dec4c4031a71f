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
from pathlib import Path

from msgspec.structs import replace

from gmtool.control.folders import locate_settings
from gmtool.model.log import Log
from gmtool.rules.combat.fights import StartFight
from gmtool.storage.session_file import write_session
from gmtool.ui.shell.files.recent import remember
from tests.support import played, tides

LOG_ENTRIES = 10_000


def prepare(home):
    session = played(tides(), StartFight())
    session = replace(session, log=Log().extended([session.log[-1]] * LOG_ENTRIES))
    write_session(home / "campaign.json", session)
    locate_settings()
    remember(home / "campaign.json", session)


def launch_and_kill(seconds_of_play):
    """The time of the kill, and each state with the time that it began."""
    command = [sys.executable, "-m", "tests.kills.player"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]) as app:
        try:
            lines = [app.stdout.readline()]
            time.sleep(seconds_of_play)
            assert app.poll() is None, "the app ended by itself"
        finally:
            killed_at = time.time()
            app.kill()
        lines += app.stdout.readlines()
    states = [line.split(maxsplit=1) for line in lines if line.endswith("\n")]
    return killed_at, [(float(at), mark.strip()) for at, mark in states]


def losses(kills, longest_play=2.0):
    """For each kill: the seconds of play that are missing, and the number of changes before it."""
    killed_at, states = launch_and_kill(random.uniform(0, longest_play))
    for kill in range(kills):
        next_kill, next_states = launch_and_kill(random.uniform(0, longest_play) if kill < kills - 1 else 0)
        marks, reopened = [mark for _, mark in states], next_states[0][1]
        assert reopened in marks and "refused" not in reopened, f"it reopened in a strange state: {reopened}"
        missing = states[len(marks) - marks[::-1].index(reopened) :]
        yield max(0, killed_at - missing[0][0]) if missing else 0, len(states) - 1
        killed_at, states = next_kill, next_states


def main(kills):
    with tempfile.TemporaryDirectory() as home:
        os.environ["GMTOOL_HOME"] = home
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        # The offscreen platform warns of every window that it cannot size.
        os.environ["QT_LOGGING_RULES"] = "default.warning=false"
        prepare(Path(home))
        lost, changes = zip(*losses(kills), strict=True)
        errors = Path(home, "logs", "errors.log")
        print(errors.read_text(encoding="utf-8") if errors.exists() else "No errors were logged.")
    print(f"{kills} kills after {sum(changes)} changes; every launch reopened a state that was played.")
    print(f"Play missing: median {statistics.median(lost):.2f} s, worst {max(lost):.2f} s.")
    print(f"Over one second: {sum(seconds > 1 for seconds in lost)}.")
    return max(lost) > 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
