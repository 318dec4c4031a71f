"""Files are moved, copied, put back and played elsewhere."""

import shutil

import pytest
from msgspec.structs import replace

from gmtool.control.folders import data_folder
from gmtool.storage import campaign_file, disk
from gmtool.storage.campaign_file import CampaignFile, newest_session
from gmtool.storage.session_file import read_session, write_session
from tests.files import retitle, sitting, titles
from tests.support import magitech, tides

FIRST = tides().title


def play(path, *names, save=True):
    with sitting(path, save) as file:
        retitle(file, *names)


@pytest.mark.parametrize("large", [False, True])
def test_unwritten_steps_come_back_and_are_shown_without_opening(game, monkeypatch, large):
    monkeypatch.setattr(campaign_file, "LARGE", 1 if large else 10**9)
    play(game, "One", save=False)
    assert (read_session(game).title, newest_session(game, data_folder()).title) == (FIRST, "One")
    with sitting(game) as file:
        assert file.unsaved and "recovered" in file.history.take_news()[0]
    with sitting(game) as file:
        assert not file.unsaved and file.history.take_news() == ("", None)
    assert read_session(game).title == "One"


def test_the_history_follows_a_move_with_the_steps_that_only_it_holds(game, tmp_path):
    play(game, "One")
    play(game, "Two", save=False)
    moved = game.rename(tmp_path / "renamed.json")
    assert newest_session(moved, data_folder()).title == "Two"
    with sitting(moved) as file:
        assert titles(file) == ["Two", "One", FIRST] and file.undo.undo_name == "Call it Two"


def test_it_follows_a_move_when_another_campaign_has_taken_the_old_name(game, tmp_path):
    play(game, "One", save=False)
    moved = game.rename(tmp_path / "renamed.json")
    write_session(game, magitech())
    with sitting(game) as file:
        assert file.undo.session == magitech() and file.history.offered.load().title == "One"
    with sitting(moved) as file:
        assert file.undo.session.title == "One"


def test_two_copies_never_get_each_others_later_steps(game, tmp_path):
    play(game, "Shared")
    copy = shutil.copy(game, tmp_path / "copy.json")
    play(game, "Original")
    play(game, "Unwritten", save=False)
    assert newest_session(copy, data_folder()).title == "Shared"
    with sitting(copy) as file:
        assert file.history.take_news() == ("", None)
        assert (file.undo.undo_name, file.undo.redo_name) == ("Call it Shared", "")
        retitle(file, "Copy")
        assert titles(file) == ["Copy", "Shared", FIRST]
    with sitting(game) as file:
        assert titles(file) == ["Unwritten", "Original", "Shared", FIRST]


def test_save_as_forks_and_keeps_what_it_replaces(game, tmp_path):
    write_session(other := tmp_path / "other.json", magitech())
    with sitting(game) as file:
        retitle(file, "Shared")
        file.save()
        file.save_as(other)
        retitle(file, "Other")
    with sitting(game) as file:
        assert file.undo.session.title == "Shared" and "Other" not in titles(file)
    with sitting(other) as file:
        assert titles(file) == ["Other", magitech().title, "Shared", FIRST]
        file.undo.undo()
        assert file.undo.undo_name == "Call it Shared"


def test_save_as_over_a_file_that_is_no_session_keeps_it_beside(game, tmp_path):
    (other := tmp_path / "other.json").write_text("[1]")
    with sitting(game) as file:
        file.save_as(other)
    assert (tmp_path / "other (replaced).json").read_text() == "[1]"


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("how", ["put back", "played elsewhere", "moved and played elsewhere"])
def test_another_file_opens_as_it_is_and_unwritten_steps_are_offered(game, tmp_path, monkeypatch, how, large):
    monkeypatch.setattr(campaign_file, "LARGE", 1 if large else 10**9)
    play(game, "One")
    older = game.read_bytes()
    play(game, "Two")
    play(game, "Unwritten", save=False)
    if "moved" in how:
        game = game.rename(tmp_path / "moved.json")
    game.write_bytes(content := older if how == "put back" else older.replace(b'"One"', b'"Far"'))
    assert newest_session(game, data_folder()) == read_session(game)
    with sitting(game) as file:
        news, offered = file.history.take_news()
        assert file.undo.session == read_session(game) and not file.undo.undo_name
        assert "has changed since" in news and offered.load().title == "Unwritten"
    with sitting(game) as file:
        assert [one.load().title for one in file.versions() if one.aside] == ["Unwritten"]
        assert not file.undo.undo_name and file.history.take_news() == ("", None)
    assert game.read_bytes() == content


@pytest.mark.parametrize("swapped", [False, True])
def test_a_crash_on_either_side_of_the_swap_is_no_change_from_outside(game, monkeypatch, swapped):
    real = disk._rename

    def crash(draft, path):
        if swapped:
            real(draft, path)
        raise KeyboardInterrupt

    with sitting(game, save=False) as file, monkeypatch.context() as patch:
        retitle(file, "One")
        patch.setattr(disk, "_rename", crash)
        with pytest.raises(KeyboardInterrupt):
            file.save()
        retitle(file, "Two")
    with sitting(game) as file:
        assert file.undo.session.title == "Two" and file.history.offered is None


def test_a_file_that_is_gone_is_found_by_its_last_path(game):
    play(game, "One", save=False)
    game.unlink()
    file = CampaignFile(game, data_folder())
    file.rescue(file.last_good()[1])
    assert file.save() is None and file.undo.undo_name == "Call it One"
    file.history.close()
    assert read_session(game) == replace(tides(), title="One")
