"""Full pages of the log stay unread while the file and the history agree. Either one is enough."""

import gc
import shutil
import sqlite3
import weakref
from contextlib import closing

import pytest
import shiboken6
from msgspec.structs import replace

from gmtool.control.document import Document
from gmtool.control.folders import data_folder
from gmtool.control.lock import take_lock
from gmtool.errors import Refusal
from gmtool.model.log import PAGE, Entry, Log
from gmtool.storage import campaign_file
from gmtool.storage.campaign_file import newest_session
from gmtool.storage.history import spares, thinning
from gmtool.storage.history.states import States
from gmtool.storage.session_file import read_session, write_session
from tests.files import database_file, fill_the_disk, posix, retitle, sitting, with_pictures
from tests.storage.history.test_failures import HARMS, unreadable
from tests.support import tides

LOG = Log().extended(Entry(at, "roll", f"Roll {at}.") for at in range(3 * PAGE + 5))


@pytest.fixture(autouse=True)
def long_game(game):
    write_session(game, replace(tides(), log=LOG))
    with sitting(game):
        pass


@pytest.fixture
def pages_read(monkeypatch):
    read, part = [], States._part

    def watched(states, digest):
        text = part(states, digest)
        read.extend([digest] * text.startswith(b"[\n"))
        return text

    monkeypatch.setattr(States, "_part", watched)
    return read


def damage(entry):
    with closing(sqlite3.connect(database_file())) as database, database:
        change = "UPDATE parts SET text = CAST(replace(text, ?, 'Wrong') AS BLOB)"
        database.execute(change, [f"Roll {entry}.".encode()])


def log_more(file, count):
    session = file.undo.session
    more = [Entry(at, "time", f"Later {at}") for at in range(count)]
    file.undo.push(replace(session, log=session.log.extended(more)), "More")
    return more


def test_opening_playing_undoing_and_showing_read_no_old_page(game, pages_read):
    with sitting(game) as file:
        retitle(file, "One")
    del pages_read[:]
    assert newest_session(game, data_folder()).log[-1] == LOG[-1]
    with sitting(game, save=False) as file:
        file.undo.undo()
        log_more(file, PAGE)
        assert file.history.store() and not pages_read
        assert file.undo.session.log[PAGE] == LOG[PAGE] and len(pages_read) == 1


def test_the_command_line_can_read_old_pages_without_the_file(game):
    session = newest_session(game, data_folder())
    game.unlink()
    assert session.log == LOG


@pytest.mark.parametrize("more", [1, PAGE - 5, PAGE])
def test_the_file_is_the_same_as_if_every_page_had_been_read(game, tmp_path, more):
    with sitting(game) as file:
        added = log_more(file, more)
    write_session(plain := tmp_path / "plain.json", replace(tides(), log=LOG.extended(added)))
    assert game.read_bytes() == plain.read_bytes()
    with sitting(game) as file:
        file.undo.undo()
    assert read_session(game).log == LOG


def test_an_old_entry_is_corrected_and_that_is_undone_after_a_restart(game):
    corrected = LOG.rewritten(3, line := Entry(3, "journal", "Corrected"))
    with sitting(game) as file:
        file.undo.push(replace(file.undo.session, log=file.undo.session.log.rewritten(3, line)), "Correct")
    assert read_session(game).log == corrected
    with sitting(game) as file:
        file.undo.undo()
    assert read_session(game).log == LOG


def assert_playing_on_mends_the_history(game):
    with sitting(game) as file:
        assert file.undo.session.title == "One" and file.undo.session.log == LOG
        retitle(file, "Two")
    assert read_session(game).log == LOG
    game.unlink()
    assert campaign_file.CampaignFile(game, data_folder()).last_good()[1].log == LOG


@pytest.mark.parametrize("behind", [False, True])
def test_a_damaged_page_is_taken_from_the_file(game, behind):
    with sitting(game, save=not behind) as file:
        retitle(file, "One")
    damage(PAGE)
    assert newest_session(game, data_folder()) == replace(tides(), title="One", log=LOG)
    assert_playing_on_mends_the_history(game)


def test_a_damaged_page_that_the_file_lacks_is_found_before_play_begins(game):
    with sitting(game, save=False) as file:
        log_more(file, PAGE)
    damage(3 * PAGE)
    with sitting(game) as file:
        assert file.undo.session.log == LOG and "damaged" in file.history.take_news()[0]


def test_a_step_with_a_page_that_is_nowhere_is_refused(game):
    with sitting(game) as file:
        log = LOG.rewritten(3, Entry(3, "journal", "Corrected"))
        file.undo.push(replace(file.undo.session, log=log), "Correct")
    damage(3)
    with sitting(game) as file, pytest.raises(Refusal, match="damaged"):
        file.undo.undo()


@posix
@pytest.mark.parametrize("harm", [*HARMS, "full", "file deleted"])
def test_unread_pages_outlast_the_loss_of_the_history_or_of_the_file(game, harm):
    with sitting(game) as file:
        {**HARMS, "full": lambda: fill_the_disk(file), "file deleted": game.unlink}[harm]()
        added = log_more(file, 4 * PAGE)
    assert read_session(game).log == LOG.extended(added)
    with sitting(game) as file:
        assert file.undo.session.log == LOG.extended(added)


def test_thinning_keeps_unread_pages(game, monkeypatch):
    for name in ("NEWEST_KEPT", "EVERY_STEPS"):
        monkeypatch.setattr(thinning, name, 1)
    with sitting(game) as file:
        retitle(file, "One", "Two")
        file.history.store()
        game.unlink()
    assert read_session(game).log == LOG


def test_a_page_that_is_lost_in_both_is_told_of_and_the_rest_is_saved_beside_the_old_file(game, monkeypatch):
    # A large file that has rotted on the disk still has its stamp.
    monkeypatch.setattr(campaign_file, "LARGE", 0)
    damage(PAGE)
    with sitting(game) as file:
        game.write_bytes(rotten := game.read_bytes().replace(b'"Roll 256."', b'"Roll 256. '))
        assert "lost" in file.undo.session.log[PAGE].text
        assert "can be read neither" in file.history.take_news()[0]
        retitle(file, "One")
        assert file.save().changed_outside
        file.overrule()
    saved = read_session(game)
    assert saved.title == "One" and saved.log.pages[::2] == LOG.pages[::2]
    assert game.with_name("game (damaged).json").read_bytes() == rotten


@posix
def test_an_open_document_soon_holds_every_page(game, qtbot, qapp, pages_read):
    file = campaign_file.CampaignFile(game, data_folder())
    file.open()
    document = Document(file, take_lock(game))
    qtbot.waitUntil(lambda: len(pages_read) == 3)
    game.unlink()
    shutil.rmtree(data_folder() / "history")
    assert document.flush() and read_session(game).log == LOG
    document.close()
    shiboken6.delete(document)


def test_a_closed_campaign_leaves_memory(game):
    with sitting(game) as file:
        file.undo.push(with_pictures(file.undo.session, 1), "Draw")
    with sitting(game) as file:
        kept = [weakref.ref(one) for one in (file, file.undo.session.log.pages[0])]
    del file
    # The second round takes what only the records of the first had held.
    gc.collect()
    gc.collect()
    assert [one() for one in kept] == [None, None]


@posix
@pytest.mark.parametrize("save", [False, True])
def test_a_page_that_was_out_of_reach_in_both_for_a_while_comes_back(game, save):
    with sitting(game, save=save) as file:
        HARMS["deleted"]()
        file.history.close()
        away = game.rename(game.with_name("away"))
        retitle(file, "One")
        assert file.history.store() and "can be read neither" in file.history.take_news()[0]
        away.rename(game)
    assert_playing_on_mends_the_history(game)


def test_a_page_that_failed_to_be_read_for_one_save_is_in_the_next(game, monkeypatch):
    damage(PAGE)
    with sitting(game) as file:
        with monkeypatch.context() as patch:
            patch.setattr(spares, "read_session", unreadable)
            retitle(file, "One")
            assert file.save() is None
        assert read_session(game.with_name("game (damaged).json")).log == LOG
        retitle(file, "Two")
    assert read_session(game).log == LOG


def test_a_page_that_is_lost_for_good_is_told_of_once(game):
    damage(PAGE)
    with sitting(game) as file:
        game.unlink()
        retitle(file, "One")
        assert file.save() is None and "can be read neither" in file.history.take_news()[0]
    with sitting(game) as file:
        assert "lost" in file.undo.session.log[PAGE].text
        retitle(file, "Two")
        assert file.save() is None and file.history.take_news() == ("", None)
    assert list(game.parent.iterdir()) == [game]
