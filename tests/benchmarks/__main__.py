"""Every speed goal, each beside its baseline, in one run: python -m tests.benchmarks [PART ...]"""

import compileall
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

import gmtool
from gmtool.storage.notes.exporting import write_notes
from gmtool.storage.notes.importing import read_notes
from gmtool.storage.samples import sample_session
from gmtool.storage.session_file import write_session
from tests.benchmarks.evenings import play_evenings
from tests.benchmarks.forecast import four_against_six, roll_seconds
from tests.benchmarks.launch import first_launch_time, launch_times
from tests.benchmarks.long_campaign import with_preparation
from tests.benchmarks.maps import with_maps
from tests.benchmarks.odds import game_ratios, odds_ratios
from tests.benchmarks.sessions import SCALES, campaign, heavy_campaign, veteran_campaign
from tests.files import sitting
from tests.support import played, tides


def fresh(folder, size):
    """A copy of the session to play in, and a home of its own."""
    home = Path(tempfile.mkdtemp(dir=folder))
    os.environ["GMTOOL_HOME"] = str(home)
    return shutil.copy(folder / f"{size}.json", home)


def in_window(job, folder, size, known=True, module="window"):
    path = fresh(folder, size)
    if known:
        with sitting(Path(path)):
            pass
    command = [sys.executable, "-m", f"tests.benchmarks.{module}", job, path]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def table(heading, *rows):
    print(f"\n| {heading} |\n|{'---|' * (heading.count('|') + 1)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def ms(seconds):
    return f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds * 1000:.0f} ms"


def ratio(measured, baseline, goal):
    return f"{measured / baseline:.2f}x" + " (missed)" * (measured > baseline * goal)


def launch(folder):
    usual = fresh(folder, "usual")
    write_session(sample := Path(usual).with_name("sample.json"), sample_session("tides"))
    empty, *ours = launch_times(usual, sample)
    table(
        "Launch | Empty window | gmtool | Ratio (goal 3x)",
        *(
            (name, ms(empty), ms(time), ratio(time, empty, 3))
            for name, time in zip(("The usual session", "The Tides sample"), ours, strict=True)
        ),
    )


def actions(folder):
    runs = [in_window("actions", folder, size) for size in SCALES]
    usual, large = (run["p95"] for run in runs)
    table(
        "Input to painted, 95th percentile | Usual | To a repaint (goal 0.5x) | Large | To usual (goal 1.2x)",
        *(
            (
                name,
                ms(time),
                ratio(time, usual["plain repaint"], 0.5 if name != "plain repaint" else 1),
                ms(large[name]),
                ratio(large[name], time, 1.2 if name != "plain repaint" else 10),
            )
            for name, time in usual.items()
        ),
    )
    stalls = {"While the charts load": "loading stall", "During play": "playing stall"}
    table(
        "Longest stall | Usual | Large",
        *((name, *(ms(run[key]) for run in runs)) for name, key in stalls.items()),
    )


def features(folder):
    usual, large = (in_window("measured", folder, size, module="features") for size in SCALES)
    for kind, heading in {"lines": "A line, entered and painted", "opened": "Opened and painted"}.items():
        ratios = {name: large[kind][name] / time for name, time in usual[kind].items()}
        table(
            f"{heading} | Usual | Large | Ratio",
            *(
                (f"`{name}`", ms(usual[kind][name]), ms(large[kind][name]), f"{ratios[name]:.2f}x")
                for name in sorted(ratios, key=ratios.get)
            ),
        )


def veterans(folder):
    write_session(folder / "veterans.json", veteran_campaign())
    usual, ours = (in_window("work", folder, size) for size in ("usual", "veterans"))
    table(
        "CPU time, median | Usual | Veterans | To a repaint (goal 0.5x) | To usual (goal 1.2x)",
        *(
            (
                name,
                ms(usual[name]),
                ms(time),
                ratio(time, ours["plain repaint"], 0.5),
                ratio(time, usual[name], 1.2),
            )
            for name, time in ours.items()
            if name != "plain repaint"
        ),
    )


def bulk(folder):
    usual, large = (in_window("bulk", folder, size) for size in SCALES)
    shown = {name: (lambda size: f"{size:.0f} MB") if name == "peak memory" else ms for name in usual}
    goals = dict.fromkeys(usual, 10) | {"open": 1.5}
    table(
        "Whole campaign | Usual | Large | Ratio | Goal",
        *(
            (
                name,
                show(usual[name]),
                show(large[name]),
                ratio(large[name], usual[name], goals[name]),
                f"{goals[name]}x",
            )
            for name, show in shown.items()
        ),
    )


def heavy(folder):
    write_session(folder / "heavy.json", session := heavy_campaign())
    sizes = sorted(map(len, session.images.values()))
    print(f"\nMaps of {sizes[-15] / 1e6:.1f} MB, portraits of {sizes[30] / 1e3:.0f} kB.")
    usual, ours = (in_window("writing", folder, size) for size in ("usual", "heavy"))
    table(
        "Bytes written in the heavy campaign | Median (goal 100 kB) | Most",
        *(
            (name, f"{middle / 1e3:.0f} kB" + " (missed)" * (middle > 1e5), f"{most / 1e3:,.0f} kB")
            for name, (middle, most) in ours["written"].items()
        ),
    )
    paths = [fresh(folder, "usual"), shutil.copy(folder / "heavy.json", os.environ["GMTOOL_HOME"])]
    _, *launches = launch_times(*paths)
    firsts = [min(first_launch_time(fresh(folder, size)) for _ in range(3)) for size in ("usual", "heavy")]
    first_memory = [in_window("resident", folder, size, known=False) for size in ("usual", "heavy")]

    def megabytes(size):
        return f"{size:.0f} MB"

    table(
        "Both campaigns | Usual | Heavy | Ratio (goal 1.3x)",
        *(
            (name, show(before), show(after), ratio(after, before, 1.3))
            for name, show, (before, after) in (
                ("Launch", ms, launches),
                (
                    "Memory with both windows open, after play and showing each handout",
                    megabytes,
                    (usual["memory"], ours["memory"]),
                ),
                ("The first launch on a computer", ms, firsts),
                ("Memory after that first launch", megabytes, first_memory),
            )
        ),
    )


def evenings(folder):
    if not (folder / "heavy.json").exists():
        write_session(folder / "heavy.json", heavy_campaign())
    path = Path(fresh(folder, "heavy"))
    (stored, kept), size = play_evenings(path, 50), path.stat().st_size
    table(
        "After 50 evenings | Session file | Data folder | Ratio (goal 1.5x) | Evenings kept",
        ("Heavy", f"{size / 1e6:.0f} MB", f"{stored / 1e6:.0f} MB", ratio(stored, size, 1.5), kept),
    )


def command_line(folder):
    def seconds(*arguments):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "gmtool", *arguments], stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    def row(verb, *extra):
        rounds = [[seconds(verb, path, *extra) for path in paths] for _ in range(5)]
        usual, large = map(statistics.median, zip(*rounds, strict=True))
        name = " ".join([verb, *extra]).replace(f"{folder}/", "")
        return f"`{name}`", ms(usual), ms(large), ratio(large, usual, 2)

    paths = [fresh(folder, size) for size in SCALES]
    for path in paths:
        with sitting(Path(path)):
            pass
    table(
        "Command line, median of 5 | Usual | Large | Ratio (goal 2x)",
        row("do", "mirel bows"),
        row("do", "undo"),
        row("show", "--json"),
        row("show", "--table", "--png", f"{folder}/table.png"),
        row("recap"),
        row("export", f"{folder}/party.json"),
    )


def odds(folder):
    ratios = (odds_ratios() | game_ratios()).items()
    table(
        "Pool | Times faster than icepool (goal 30x)",
        *((n, f"{x:.0f}x" + " (missed)" * (x < 30)) for n, x in ratios),
    )


def forecast(folder):
    at_table, simulated = roll_seconds()
    table(
        "A roll at the table | A simulated roll | Ratio (goal 1x)",
        (f"{at_table * 1000:.3f} ms", f"{simulated * 1000:.3f} ms", ratio(simulated, at_table, 1)),
    )
    write_session(folder / "ambush.json", four_against_six())
    table(
        "4 against 6 | First figures (goal 1 s) | 1,000 fights | Also one foe more and fewer",
        ("From asking", *map(ms, in_window("first_forecast", folder, "ambush"))),
    )
    alone, beside = in_window("beside_forecast", folder, "usual")
    table(
        "Input to painted | Alone | During a forecast | Ratio (goal 1.2x)",
        *(
            (name, ms(before), ms(after), ratio(after, before, 1.2))
            for name, before, after in zip(("Median", "95th percentile"), alone, beside, strict=True)
        ),
    )


def find(folder):
    """With 200 scenes, 500 people, 1,000 pages and 100,000 log entries."""
    write_session(folder / "find.json", with_preparation(replace(campaign(1), log=campaign(10).log)))
    times = in_window("finding", folder, "find")
    letter, repaint = times["letter"], times["plain repaint"]
    table(
        "A letter in Find, 95th percentile | Plain repaint | Ratio (goal 1x) | The very first letter",
        (ms(letter), ms(repaint), ratio(letter, repaint, 1), ms(times["first"])),
    )


def prepare(folder):
    """With 200 scenes, 500 people and 1,000 pages."""
    write_session(folder / "prepare.json", with_preparation(campaign(1)))
    times = in_window("preparing", folder, "prepare")
    repaint = times.pop("plain repaint")
    table(
        f"In Prepare | 95th percentile | Ratio to a plain repaint of {ms(repaint)} (goal for a letter: 1x)",
        *((name, ms(one), ratio(one, repaint, 1) if "letter" in name else "") for name, one in times.items()),
    )


def scenes(folder):
    """With 200 scenes, 500 people and 1,000 pages."""
    write_session(folder / "long.json", with_preparation(campaign(1)))
    go, repaint = in_window("going", folder, "long")
    table(
        "Going to a scene, 95th percentile | Plain repaint | Ratio (goal 1x)",
        (ms(go), ms(repaint), ratio(go, repaint, 1)),
    )
    plays = [in_window("playing", folder, size) for size in ("usual", "long")]
    paths = [fresh(folder, "usual"), shutil.copy(folder / "long.json", os.environ["GMTOOL_HOME"])]
    _, *launches = launch_times(*paths)
    table(
        "Median | Usual | With the preparation | Ratio (goal 1.2x)",
        *(
            (name, ms(before), ms(after), ratio(after, before, 1.2))
            for name, (before, after) in (("Launch", launches), ("An action", plays))
        ),
    )


def maps(folder):
    write_session(folder / "maps.json", with_maps(campaign(1)))
    run = in_window("measured", folder, "maps", module="maps")
    fresh, worn, goals = (
        run["fresh"],
        run["worn"],
        {"Dragging a token": 0.5, "Brushing fog": 0.5, "Zooming": 1, "Panning": 1},
    )
    repaint = fresh.pop("plain repaint")
    table(
        f"With a map, 95th percentile | Time | To a repaint of {ms(repaint)} | Goal | After 2,000 strokes",
        *(
            (name, ms(time), ratio(time, repaint, goals.get(name, 99)), goals.get(name, ""), ms(worn[name]))
            for name, time in fresh.items()
        ),
        *(
            (name.capitalize(), ms(time), ratio(time, repaint, 0.5), 0.5, "")
            for name, time in run["actions"].items()
        ),
    )
    table(
        "Longest stall in going to a map | To a scene with none"
        " | Most memory in 6 scenes | In 12 more | Repaints while idle",
        (*map(ms, run["stalls"]), *(f"{size:.0f} MB" for size in run["memory"]), run["idle paints"]),
    )


def memory(folder):
    census = in_window("memory", folder, "usual")
    names = {
        "500": "500 actions",
        "5000": "5,000 actions",
        "without history": "Dropping their log and undo steps",
    }
    table(
        "After | Resident MB | Python blocks | Widgets | Qt objects | Timers",
        *((name, *(f"{number:,.0f}" for number in census[key].values())) for key, name in names.items()),
    )


def idle(folder):
    rest = in_window("idle", folder, "usual")
    table("Idle for | Repaints | CPU time", (f"{rest['seconds']} s", rest["paints"], ms(rest["cpu"])))


def notes(folder):
    session, times = with_preparation(empty := tides()), [time.perf_counter()]

    def imported(into):
        return played(into, read_notes(folder / "notes", into)[0])

    count = write_notes(folder / "notes", session)
    times.append(time.perf_counter())
    session = imported(empty)
    times.append(time.perf_counter())
    imported(session)
    times.append(time.perf_counter())
    steps = zip(("Export", "Import", "Import again"), pairwise(times), strict=True)
    table(f"{count:,} notes as Markdown | Time", *((name, ms(end - start)) for name, (start, end) in steps))


PARTS = {
    part.__name__: part
    for part in (
        launch,
        actions,
        features,
        veterans,
        bulk,
        heavy,
        evenings,
        command_line,
        odds,
        forecast,
        find,
        prepare,
        maps,
        notes,
        scenes,
        memory,
        idle,
    )
}

if __name__ == "__main__":
    # As an installer does. Without it, each launch might compile every module anew.
    compileall.compile_dir(Path(gmtool.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        # The app is not to hear of this computer's sleep.
        os.environ["DBUS_SYSTEM_BUS_ADDRESS"] = f"unix:path={scratch}/no-bus"
        for size, scale in SCALES.items():
            write_session(Path(scratch, f"{size}.json"), campaign(scale))
        for name in sys.argv[1:] or PARTS:
            PARTS[name](Path(scratch))
