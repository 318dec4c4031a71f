import json
import os
import subprocess
import sys

import pytest

from gmtool.cli import main


def test_the_figures_are_the_same_in_worker_processes_and_nothing_changes(game, capsys):
    arguments = ["forecast", str(game), "AMBUSH", "--fights", "9", "--seed", "5", "--vary", "ban", "--json"]
    before = game.read_bytes()
    assert main(arguments) == 0
    data = json.loads(capsys.readouterr().out)
    assert data["fights"] == 9 and 0 <= data["wins"] <= 1 and data["rounds"] >= 1
    assert len(data["down"]) == 5 and sum(data["down"]) == pytest.approx(1)
    assert (data["varied"]["foe"], data["varied"]["more"]["fights"]) == ("Bandit", 9)
    done = subprocess.run([sys.executable, "-m", "gmtool", *arguments], capture_output=True, timeout=200)
    assert (json.loads(done.stdout), done.stderr) == (data, b"")
    assert game.read_bytes() == before


def test_the_result_follows_the_seed_and_not_the_number_of_cores(game, capsys, monkeypatch):
    def printed(cores, seed):
        monkeypatch.setattr("gmtool.control.workers.CORES", cores)
        assert main(["forecast", str(game), "--fights", "20", "ambush", "--seed", seed, "--json"]) == 0
        return {**json.loads(capsys.readouterr().out), "seed": None}

    assert printed(1, "3") == printed(16, "3") != printed(16, "4")


def test_the_running_fight_in_words(game, capsys):
    main(["do", str(game), "fight ambush"])
    capsys.readouterr()
    assert (
        main(["forecast", str(game), "--fights", "3", "--reckless", "--first", "foes", "--vary", "toll"]) == 0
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
def test_refusals(game, capsys, arguments, message):
    assert main([arguments[0], str(game), *arguments[1:]]) == 1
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
