import errno
import os
import sys
import unicodedata
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from gmtool.control.folders import data_folder
from gmtool.errors import Refusal
from gmtool.model.pictures import StoredPicture
from gmtool.storage import campaign_file, cloud, disk
from gmtool.storage.campaign_file import CampaignFile
from gmtool.storage.file_identity import file_key
from gmtool.storage.json_faults import Damaged
from gmtool.storage.session_file import read_session, write_session
from tests.files import retitle, sitting, titles, with_pictures
from tests.support import tides


def test_a_full_disk_leaves_the_file_whole_and_the_history_has_the_rest(game, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with sitting(game, save=False) as file, monkeypatch.context() as patch:
        retitle(file, "Mine")
        patch.setattr(os, "fsync", full)
        assert file.save() == ("the disk is full", False)
        assert read_session(game) == tides() and list(game.parent.iterdir()) == [game]
    with sitting(game) as file:
        assert file.undo.session.title == "Mine"


@pytest.mark.parametrize(("blocked", "saved"), [(2, True), (9, False)])
def test_a_blocked_rename_is_retried(game, monkeypatch, blocked, saved):
    real, tries = Path.replace, iter(range(99))

    def rename(draft, target):
        if target == game and next(tries) < blocked:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(draft, target)

    monkeypatch.setattr(Path, "replace", rename)
    with sitting(game, save=False) as file:
        retitle(file, "Mine")
        assert (file.save() is None) == saved == (read_session(game).title == "Mine")


def test_a_file_that_was_only_touched_is_no_conflict(game):
    with sitting(game) as file:
        game.write_bytes(game.read_bytes())
        assert not file.has_changed()
        retitle(file, "Mine")


def test_a_change_from_outside_during_a_save_is_not_overwritten(game):
    write_session(game, with_pictures(tides(), 1))
    with sitting(game, save=False) as file:
        retitle(file, "Mine")
        assert file.save(progress=lambda share: game.write_text("theirs"))
        assert file.save().changed_outside and game.read_text() == "theirs"


def test_a_large_file_is_opened_without_reading_it_or_its_pictures(game, monkeypatch):
    monkeypatch.setattr(campaign_file, "LARGE", 1)
    write_session(game, session := with_pictures(tides(), 2))
    read, real = set(), Path.open
    monkeypatch.setattr(
        Path, "open", lambda path, *more, **kw: read.add(path.parent) or real(path, *more, **kw)
    )
    for _ in range(2):
        read.clear()
        with sitting(game, save=False) as file:
            assert all(isinstance(one, StoredPicture) for one in file.undo.session.images.values())
            assert file.undo.session == session
    assert read == {data_folder() / "paths"}


def test_saving_through_a_link_keeps_the_link_and_the_permissions(game, tmp_path):
    if os.name == "nt":
        pytest.skip("links need special rights")
    game.chmod(0o600)
    (link := tmp_path / "link.json").symlink_to(game)
    write_session(link, mine := replace(tides(), title="Mine"))
    assert link.is_symlink() and read_session(game) == mine
    assert game.stat().st_mode & 0o777 == 0o600


def test_on_macos_the_file_and_the_history_get_past_the_drives_cache(game, monkeypatch):
    calls = []
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda descriptor, order: calls.append(order))
    with sitting(game) as file:
        database = file.history._timeline.database
        assert (database.value("PRAGMA fullfsync"), database.value("PRAGMA synchronous")) == (1, 2)
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    write_session(game, tides())
    assert calls[:1] == [51]


def test_spellings_are_one_file_only_where_the_volume_takes_them_for_one(tmp_path, monkeypatch):
    (tmp_path / "Games").mkdir()
    (path := tmp_path / "Games" / unicodedata.normalize("NFD", "Zoë.json")).touch()
    other = tmp_path / "games" / "ZOË.json"
    assert (file_key(other) == file_key(path)) == other.exists()
    monkeypatch.setattr(os.path, "lexists", lambda path: True)
    assert file_key(other) == file_key(path)


@pytest.mark.parametrize("service", ["older iCloud", "st_flags", "st_file_attributes"])
def test_a_file_in_the_cloud_is_neither_gone_nor_damaged_nor_overwritten(
    game, tmp_path, monkeypatch, service
):
    def offline(path, *arguments, real=Path.open, **options):
        if path == game:
            raise OSError(errno.ETIMEDOUT, "Operation timed out")
        return real(path, *arguments, **options)

    (copy := tmp_path / "copy.json").write_bytes(game.read_bytes())
    with sitting(game, save=False) as file:
        retitle(file, "Mine")
        if service == "older iCloud":
            game.rename(game.with_name(".game.json.icloud"))
        else:
            flags = {service: {"st_flags": 0x40000000, "st_file_attributes": 0x400000}[service]}
            status, stat = game.stat(), Path.stat
            marked = SimpleNamespace(
                **{name: getattr(status, name) for name in dir(status) if "st_" in name} | flags
            )
            monkeypatch.setattr(Path, "stat", lambda path, **kw: marked if path == game else stat(path, **kw))
            monkeypatch.setattr(Path, "open", offline)
        assert "not been downloaded" in file.save().cause
    later = CampaignFile(game, data_folder())
    with pytest.raises(Refusal, match="not been downloaded") as caught:
        later.open()
    later.history.close()
    assert not isinstance(caught.value, Damaged) and not cloud.is_gone(game)
    with sitting(copy) as file:
        assert "Mine" not in titles(file)
