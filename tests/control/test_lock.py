import pytest

from gmtool.control.folders import data_folder, new_session_path
from gmtool.control.lock import take_lock
from gmtool.errors import Refusal
from gmtool.storage.campaign_file import CampaignFile
from gmtool.storage.file_identity import file_key
from tests.support import tides


def test_an_open_session_is_locked_by_any_route(tmp_path):
    lock = take_lock(tmp_path / "game.json")
    with pytest.raises(Refusal, match="open in another"):
        take_lock(tmp_path / "x" / ".." / "game.json")
    lock.unlock()
    assert take_lock(tmp_path / "game.json").isLocked()


def test_a_lock_cut_short_by_a_crash_is_no_obstacle(tmp_path):
    (data_folder() / "locks").mkdir()
    (data_folder() / "locks" / f"{file_key(tmp_path / 'game.json')}.lock").touch()
    assert take_lock(tmp_path / "game.json").isLocked()


def test_a_session_that_only_the_history_holds_keeps_its_name():
    file = CampaignFile(new_session_path("Game"), data_folder())
    file.begin(tides())
    file.history.close()
    assert not file.path.exists() and new_session_path("Game").name == "Game 2.json"
