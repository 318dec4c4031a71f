"""What a long campaign leaves in the data folder."""

import random
import time
from itertools import islice
from unittest.mock import patch

from gmtool.control.folders import data_folder
from tests.benchmarks.sessions import ENTRIES_AN_EVENING, random_play
from tests.files import sitting

WEEK = 7 * 86_400


def play_evenings(path, evenings):
    """Each action is stored by itself. Returns the folder's largest size, and the evenings kept."""
    start, chance, largest = time.time(), random.Random(2), 0
    for evening in range(evenings):
        with patch("time.time", return_value=start + evening * WEEK), sitting(path) as file:
            for outcome in islice(random_play(file.undo.session, chance), ENTRIES_AN_EVENING):
                file.undo.push(outcome.session, outcome.step)
                assert file.history.store()
            kept = len({version.evening for version in file.versions()})
            files = (one for one in data_folder().rglob("*") if one.is_file() and not one.samefile(path))
            largest = max(largest, sum(one.stat().st_size for one in files))
    return largest, kept
