import json
import os
import subprocess
import sys

import pytest

from gmtool.cli import main
from gmtool.storage.session_file import write_session
from tests.support import tides


@pytest.fixture
def path(tmp_path):
    write_session(tmp_path / "game.json", tides())
    return tmp_path / "game.json"


def test_the_figures_are_the_same_in_worker_processes_and_nothing_changes(path, capsys):
    arguments = ["forecast", str(path), "AMBUSH", "--fights", "9", "--seed", "5", "--vary", "ban", "--json"]
    before = path.read_bytes()
    assert main(arguments) == 0
    data = json.loads(capsys.readouterr().out)
    assert data["fights"] == 9 and 0 <= data["wins"] <= 1 and data["rounds"] >= 1
    assert len(data["down"]) == 5 and sum(data["down"]) == pytest.approx(1)
    assert (data["varied"]["foe"], data["varied"]["more"]["fights"]) == ("Bandit", 9)
    done = subprocess.run([sys.executable, "-m", "gmtool", *arguments], capture_output=True, timeout=200)
    assert (json.loads(done.stdout), done.stderr) == (data, b"")
    assert path.read_bytes() == before


def test_the_result_follows_the_seed_and_not_the_number_of_cores(path, capsys, monkeypatch):
    def printed(cores, seed):
        monkeypatch.setattr("gmtool.control.workers.CORES", cores)
        assert main(["forecast", str(path), "--fights", "20", "ambush", "--seed", seed, "--json"]) == 0
        return {**json.loads(capsys.readouterr().out), "seed": None}

    assert printed(1, "3") == printed(16, "3") != printed(16, "4")


def test_the_running_fight_in_words(path, capsys):
    main(["do", str(path), "fight ambush"])
    capsys.readouterr()
    assert (
        main(["forecast", str(path), "--fights", "3", "--reckless", "--first", "foes", "--vary", "toll"]) == 0
    )
    told = capsys.readouterr().out
    for words in (
        "The party wins",
        "in 3 fights",
        "One Toll Captain fewer",
        "The foes act first",
        "every failed roll",
    ):
        assert words in told


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["forecast"], "No fight is running. Name an encounter: Ambush"),
        (["forecast", "dragon"], "No encounter is called “dragon”. Choose Ambush"),
        (["forecast", "the"], "“the” could be Ambush"),
        (["forecast", "ambush", "--vary", "troll"], "No foe in this fight is called “troll”"),
        (["do", "forecast ambush"], "use gmtool forecast"),
    ],
)
def test_refusals(path, capsys, arguments, message):
    assert main([arguments[0], str(path), *arguments[1:]]) == 1
    assert message in capsys.readouterr().err


CRASH = """
import os
from gmtool.control.workers import workers

with workers.at_work() as executor:
    print(executor.submit(os.nice, 0).result() - os.nice(0), flush=True)
    os._exit(0)
"""


@pytest.mark.skipif(not hasattr(os, "nice"), reason="Windows has priority classes")
def test_workers_yield_and_do_not_outlive_a_crash():
    # A worker that lived on would hold the pipe open.
    done = subprocess.run([sys.executable, "-c", CRASH], capture_output=True, timeout=200)
    assert int(done.stdout) > 0 or os.nice(0) == 19
