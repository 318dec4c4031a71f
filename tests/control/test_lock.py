import pytest
from msgspec.structs import replace

from gmtool.control.folders import data_folder, file_key, keeper_of, new_session_path
from gmtool.control.lock import locked, take_lock
from gmtool.errors import Refusal
from gmtool.storage.session_file import read_session, write_session
from tests.support import tides


def test_an_open_session_is_locked_by_any_route(tmp_path):
    lock = take_lock(tmp_path / "game.json")
    with pytest.raises(Refusal, match="open in another"), locked(tmp_path / "x" / ".." / "game.json"):
        pass
    lock.unlock()
    assert take_lock(tmp_path / "game.json").isLocked()


def test_a_lock_cut_short_by_a_crash_is_no_obstacle(tmp_path):
    (data_folder() / "locks").mkdir()
    (data_folder() / "locks" / f"{file_key(tmp_path / 'game.json')}.lock").touch()
    assert take_lock(tmp_path / "game.json").isLocked()


def test_a_change_with_no_window_is_backed_up(tmp_path):
    write_session(path := tmp_path / "game.json", tides())
    with locked(path):
        write_session(path, replace(tides(), title="Changed"))
    assert read_session(keeper_of(path).backups.newest_first()[0].path) == tides()


def test_changes_that_wait_in_a_recovery_copy_are_respected():
    path = new_session_path("Game")
    path.parent.rmdir()
    assert keeper_of(path).save(tides()).has_recovery_copy
    assert new_session_path("Game").name == "Game 2.json"
    with pytest.raises(Refusal, match="could not be saved"), locked(path):
        pass
