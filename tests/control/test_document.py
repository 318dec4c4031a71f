"""The pace of saving. Timers are read or set off by hand, and never waited for."""

import errno
import os
import shutil

import pytest
import shiboken6

from gmtool.control.document import Document
from gmtool.control.folders import data_folder
from gmtool.control.lock import take_lock
from gmtool.rules.campaign.settings import RenameSession
from gmtool.storage import disk
from gmtool.storage.campaign_file import CampaignFile, newest_session
from gmtool.storage.session_file import read_session, write_session
from tests.files import fill_the_disk, posix, with_pictures
from tests.support import tides


@pytest.fixture
def opened(qtbot, qapp, game):
    documents = []

    def open_document(megabytes=0):
        write_session(game, with_pictures(tides(), megabytes, 1_000_000))
        file = CampaignFile(game, data_folder())
        file.open()
        documents.append(document := Document(file, take_lock(game)))
        document.setParent(qapp)
        document.flush()
        return document

    yield open_document
    for document in documents:
        document.close()
        shiboken6.delete(document)


def test_a_small_file_is_due_within_two_seconds_however_steady_the_play(opened, game, qtbot):
    document, restarts = opened(3), []
    document.controller.dispatch(RenameSession("One"))
    document._saving.timer.start = restarts.append
    document.controller.dispatch(RenameSession("Two"))
    assert not restarts and 0 < document._saving.timer.interval() <= 1500
    assert document.state == "saving"
    qtbot.waitUntil(lambda: document.state == "saved")
    assert read_session(game).title == "Two"


@pytest.mark.parametrize("due", ["idle", "latest"])
def test_a_large_file_waits_for_a_pause_or_ten_minutes_while_the_history_has_each_letter(
    opened, game, qtbot, due
):
    document, stamp = opened(4), disk.stamp_of(game)
    document.controller.type_notes("first", "a")
    timers = {"idle": document._idle, "latest": document._saving.timer}
    document.controller.type_notes("first", "ab")
    assert 0 <= document._storing.timer.interval() <= 500
    qtbot.waitUntil(lambda: document.state == "in history")
    assert newest_session(game, data_folder()).present_scene.notes == "ab" and disk.stamp_of(game) == stamp
    assert [(one.isActive(), one.interval()) for one in timers.values()] == [(True, 120_000), (True, 600_000)]
    timers[due].timeout.emit()
    qtbot.waitUntil(lambda: not any(one.isActive() for one in timers.values()) and document.state == "saved")
    assert read_session(game).present_scene.notes == "ab"


@pytest.mark.parametrize("harm", ["full", pytest.param("deleted", marks=posix)])
def test_when_the_history_fails_even_a_large_file_is_written_at_once(opened, game, qtbot, harm):
    document = opened(4)
    if harm == "full":
        fill_the_disk(document.file)
    else:
        shutil.rmtree(data_folder() / "history")
    document.controller.type_notes("first", notes := os.urandom(20_000).hex())
    qtbot.waitUntil(lambda: document.state == "saved")
    assert read_session(game).present_scene.notes == notes and all(read_session(game).images.values())


def test_a_failing_save_is_retried_ever_more_rarely_and_writes_nothing_else(opened, game, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    document = opened()
    monkeypatch.setattr(os, "fsync", full)
    document.controller.dispatch(RenameSession("One"))
    waits, stamps = [], set()
    for _ in range(8):
        assert not document.flush() and document.in_history
        waits.append(document._saving.timer.interval() // 1000)
        stamps.add(tuple(map(disk.stamp_of, sorted(data_folder().glob("history/*/*")))))
    assert waits == [3, 6, 12, 24, 48, 96, 120, 120] and len(stamps) == 1
