import itertools
import shutil
import time
from functools import partial

import pytest
from msgspec.structs import replace

from gmtool.control.folders import data_folder
from gmtool.storage.history import thinning, timeline, undo
from gmtool.storage.history.timeline import Timeline
from tests.files import retitle, sitting, titles, with_pictures

DAY = 86400


@pytest.fixture
def short(monkeypatch):
    """Everything at a hundredth of its size."""
    for module, name in ((thinning, "NEWEST_KEPT"), (undo, "DEPTH"), (timeline, "DEPTH")):
        monkeypatch.setattr(module, name, 10)
    monkeypatch.setattr(thinning, "EVERY_STEPS", 2)


def set_clock(monkeypatch, seconds):
    monkeypatch.setattr(time, "time", partial(next, itertools.count(seconds)))


def test_the_newest_thousand_stay_and_one_in_fifty_before_them(game):
    with sitting(game) as file:
        retitle(file, *range(2, 1211))
        file.history.store()
        names = [version.name.removeprefix("Call it ") for version in file.versions()]
    assert names == [*map(str, range(1210, 210, -1)), "201", "151", "101", "51", "Open game.json"]


@pytest.mark.parametrize("days", [(1, 8, 15), (1, 4000, 8), (4000, 8, 1)], ids=["steady", "forward", "back"])
def test_each_evenings_end_and_what_was_set_aside_stay_whatever_the_clock_does(
    game, monkeypatch, short, days
):
    for evening, day in zip("ABC", days, strict=True):
        set_clock(monkeypatch, 1_700_000_000 + day * DAY)
        with sitting(game) as file:
            retitle(file, f"{evening} aside")
            file.history.later(Timeline.set_newest_aside)
            retitle(file, *(f"{evening}{at}" for at in range(12)))
    with sitting(game) as file:
        newest = [f"C{at}" for at in range(11, 1, -1)]
        assert titles(file)[:-1] == [*newest, "C aside", "B11", "B aside", "A11", "A aside"]
        for _ in range(10):
            file.undo.undo()
        assert file.undo.session.title == "C1"


def test_a_picture_is_stored_once_and_goes_with_its_last_step_in_any_copy(game, tmp_path, short):
    def stored():
        return len(list(data_folder().glob("history/*/pictures/*")))

    def drop_pictures(file):
        file.undo.push(replace(file.undo.session, images={}), "Remove")
        retitle(file, *range(12))

    with sitting(game) as file:
        file.undo.push(shown := with_pictures(file.undo.session, 3), "Add")
        retitle(file, "One", shown.title)
    copy = shutil.copy(game, tmp_path / "copy.json")
    with sitting(copy), sitting(game) as file:
        drop_pictures(file)
    assert stored() == 3
    with sitting(copy) as file:
        assert {key: bytes(one) for key, one in file.undo.session.images.items()} == shown.images
        drop_pictures(file)
    assert stored() == 0
