"""Whatever happens to the history, the GM is told and the file gets what was played."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from gmtool.control.folders import data_folder
from gmtool.errors import Refusal
from gmtool.model.scene import Handout
from gmtool.rules.campaign.handouts import SaveHandout
from gmtool.rules.engine.pictures import image_id
from gmtool.storage.campaign_file import newest_session
from gmtool.storage.history import spares
from gmtool.storage.session_file import read_session, write_session
from tests.files import database_file, fill_the_disk, posix, retitle, sitting, titles, with_pictures
from tests.support import noting, played, tides


def overwrite(path, start):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(b"junk" * (path.stat().st_size // 4))


HARMS = {
    "deleted": lambda: shutil.rmtree(data_folder() / "history"),
    "overwritten": lambda: overwrite(database_file(), 0),
    "damaged within": lambda: overwrite(database_file(), 3000),
}


@pytest.fixture
def illustrated(game):
    write_session(game, session := with_pictures(tides(), 2))
    with sitting(game) as file:
        retitle(file, "One")
    return session


def test_steps_wait_while_the_disk_is_full_and_the_file_gets_them(game):
    with sitting(game) as file:
        file.history.store()
        fill_the_disk(file)
        retitle(file, "Small")
        file.undo.push(long := noting(replace(tides(), title="One"), os.urandom(20_000).hex()), "Long")
        assert not file.history.store() and file.history.trouble == "the disk is full"
        assert file.save() is None and read_session(game) == long
        retitle(file, "Two")
        fill_the_disk(file, False)
        assert file.history.store(insist=True)
    with sitting(game) as file:
        file.undo.undo()
        assert file.undo.session == long and file.history.take_news() == ("", None)
        assert titles(file)[:4] == ["One", "Two", "One", "Small"]


def test_with_a_read_only_data_folder_the_file_is_enough_and_earlier_play_is_offered_later(game, monkeypatch):
    with sitting(game, save=False) as file:
        retitle(file, "Unwritten")
    with monkeypatch.context() as patch:
        # Permissions would not hold back a test that runs as root.
        connect = sqlite3.connect
        patch.setattr(
            sqlite3, "connect", lambda path, **kw: connect(f"{path.as_uri()}?mode=ro", uri=True, **kw)
        )
        with sitting(game) as file:
            retitle(file, "Meanwhile")
            assert not file.history.store(insist=True) and "read-only" in file.history.trouble
    with sitting(game) as file:
        assert file.undo.session.title == "Meanwhile" and file.undo.undo_name == ""
        assert "Unwritten" in titles(file)


def test_a_history_that_becomes_possible_gets_the_steps_so_far(game):
    (data_folder() / "history").touch()
    with sitting(game) as file:
        retitle(file, "One")
        assert not file.history.store(insist=True) and file.save() is None
        (data_folder() / "history").unlink()
    with sitting(game) as file:
        assert titles(file) == ["One", tides().title] and file.history.take_news() == ("", None)


@pytest.mark.parametrize("harm", HARMS)
def test_the_file_opens_whole_after_its_history_is_lost(game, illustrated, harm):
    HARMS[harm]()
    damaged = None if harm == "deleted" else database_file().read_bytes()
    assert newest_session(game, data_folder()).title == "One"
    with sitting(game) as file:
        assert ("damaged" if damaged else "deleted") in file.history.take_news()[0]
        retitle(file, "Two")
    with sitting(game) as file:
        assert titles(file) == ["Two", "One"]
    assert read_session(game) == replace(illustrated, title="Two")
    assert not damaged or database_file().with_name("damaged 1.sqlite").read_bytes() == damaged


@posix
@pytest.mark.parametrize("harm", HARMS)
def test_a_history_lost_during_play_starts_again_with_the_pictures(game, illustrated, harm):
    with sitting(game, save=False) as file:
        retitle(file, "Two")
        file.history.store()
        HARMS[harm]()
        retitle(file, "Three")
        assert file.history.store() and "A new one starts here" in file.history.take_news()[0]
    with sitting(game) as file:
        assert titles(file) == ["Three", "Two"]
    assert read_session(game) == replace(illustrated, title="Three")


def test_a_damaged_picture_is_taken_from_the_file(game, illustrated):
    for picture in data_folder().glob("history/*/pictures/*"):
        overwrite(picture, 10)
    with sitting(game) as file:
        retitle(file, "Two")
    assert read_session(game).images == illustrated.images


def test_a_damaged_part_is_never_played_and_costs_only_its_steps(game):
    with sitting(game) as file:
        retitle(file, "Title one", "Title two", "Title three")
    with closing(sqlite3.connect(database_file())) as database, database:
        for old in (b"Title two", b"Title three"):
            database.execute("UPDATE parts SET text = CAST(replace(text, ?, 'Wrong') AS BLOB)", [old])
    with sitting(game) as file:
        assert file.undo.session.title == "Title three" and "damaged" in file.history.take_news()[0]
        file.history.store()
        _, healed, two, one, _ = file.versions()
        assert (healed.load().title, one.load().title) == ("Title three", "Title one")
        with pytest.raises(Refusal, match="damaged"):
            two.load()


def test_with_no_history_both_sides_of_a_conflict_are_kept_in_files(game):
    (data_folder() / "history").touch()
    with sitting(game) as file:
        retitle(file, "Mine")
        write_session(game, replace(tides(), title="Theirs"))
        file.follow()
        file.overrule()
    beside = {path.name: read_session(path).title for path in game.parent.iterdir()}
    assert beside == {"game.json": "Mine", "game (set aside).json": "Mine", "game (replaced).json": "Theirs"}


def unreadable(path):
    raise Refusal("there is not enough memory to read it.")


@posix
def test_pictures_that_the_file_cannot_give_just_now_are_told_of_and_come_back(
    game, illustrated, monkeypatch
):
    with sitting(game) as file:
        HARMS["deleted"]()
        with monkeypatch.context() as patch:
            patch.setattr(spares, "read_session", unreadable)
            retitle(file, "Two")
            assert file.save() is None and "Some pictures can be read neither" in file.history.take_news()[0]
        assert read_session(game.with_name("game (damaged).json")).images == illustrated.images
        retitle(file, "Three")
    assert read_session(game).images == illustrated.images


@posix
def test_save_as_tells_of_pictures_that_are_out_of_reach_and_they_come_back(game, illustrated):
    with sitting(game) as file:
        HARMS["deleted"]()
        away = game.rename(game.with_name("away"))
        file.save_as(rescued := game.with_name("rescued.json"))
        assert "Some pictures can be read neither" in file.history.take_news()[0]
        away.rename(game)
        retitle(file, "Two")
    assert read_session(rescued).images == illustrated.images


def test_a_deleted_picture_folder_is_filled_again_from_the_file(game, illustrated):
    shutil.rmtree(database_file().with_name("pictures"))
    with sitting(game) as file:
        assert list(map(bytes, file.undo.session.images.values())) == list(illustrated.images.values())
        game.unlink()
    with sitting(game) as file:
        game.unlink()
    assert read_session(game).images == illustrated.images


def test_a_lost_picture_is_mended_by_adding_it_again(game):
    key = image_id(content := b"pixels")
    adding = SaveHandout(Handout("", "Map", image=key), {key: content})
    with sitting(game) as file:
        file.undo.push(played(file.undo.session, adding), "Add")
    shutil.rmtree(database_file().with_name("pictures"))
    with sitting(game) as file:
        game.unlink()
    with sitting(game) as file:
        assert not bytes(file.undo.session.images[key])
        file.undo.push(played(file.undo.session, adding), "Add again")
    assert read_session(game).images[key] == content


@posix
def test_two_open_copies_share_the_history_that_starts_again(game):
    shutil.copy(game, copy := game.with_name("copy.json"))
    with sitting(game) as first, sitting(copy) as second:
        HARMS["deleted"]()
        for turn in range(3):
            for file in (first, second):
                retitle(file, turn)
                assert file.history.store()
        assert titles(first)[:3] == titles(second)[:3] == ["2", "1", "0"]
    assert not list(data_folder().glob("history/*/damaged*"))
