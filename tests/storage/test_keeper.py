import errno
import os
from pathlib import Path

import pytest
from msgspec.structs import replace

from gmtool.storage.backups import DAY, NEWEST_KEPT, Backup, summary, surplus
from gmtool.storage.keeper import Keeper
from gmtool.storage.session_file import read_session, write_session
from tests.support import tides

MINE, THEIRS = replace(tides(), title="Mine"), replace(tides(), title="Theirs")


@pytest.fixture
def reopen(tmp_path):
    (tmp_path / "drive").mkdir()
    write_session(tmp_path / "drive" / "game.json", tides())
    return lambda: Keeper(tmp_path / "drive" / "game.json", tmp_path / "backups", tmp_path / "recovery")


@pytest.fixture
def keeper(reopen):
    made = reopen()
    made.open()
    return made


def backed_up(keeper):
    return [read_session(backup.path).title for backup in keeper.backups.newest_first()]


def test_the_file_as_it_was_opened_is_backed_up_once(keeper):
    assert keeper.save(THEIRS) is None and keeper.save(MINE) is None
    assert backed_up(keeper) == [tides().title]
    assert summary(keeper.backups.newest_first()[0]).party[0] == "Anghor"


def test_a_full_disk_leaves_the_file_whole(keeper, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert keeper.save(MINE) == ("the disk is full", False, False)
    assert read_session(keeper.path) == tides() and list(keeper.path.parent.iterdir()) == [keeper.path]


@pytest.mark.parametrize(("blocked", "saved"), [(2, True), (9, False)])
def test_a_blocked_rename_is_retried_and_then_recovered(keeper, reopen, monkeypatch, blocked, saved):
    real, tries = Path.replace, iter(range(99))

    def rename(draft, target):
        if target == keeper.path and next(tries) < blocked:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(draft, target)

    monkeypatch.setattr(Path, "replace", rename)
    assert (keeper.save(MINE) is None) == saved
    assert (read_session(keeper.path) == MINE) == saved
    assert reopen().open() == MINE


def test_a_recovery_copy_does_not_overwrite_a_file_that_has_moved_on(keeper, reopen, tmp_path):
    away = keeper.path.parent.rename(tmp_path / "away")
    assert keeper.save(MINE).has_recovery_copy
    write_session(away / "game.json", THEIRS)
    away.rename(keeper.path.parent)
    later = reopen()
    assert later.save(later.open()).changed_outside
    assert read_session(keeper.path) == THEIRS and reopen().open() == MINE


def test_a_file_that_was_only_touched_is_no_conflict(keeper):
    keeper.path.write_bytes(keeper.path.read_bytes())
    assert keeper.save(MINE) is None


def test_saving_through_a_link_keeps_the_link_and_the_permissions(keeper, tmp_path):
    if os.name == "nt":
        pytest.skip("links need special rights")
    keeper.path.chmod(0o600)
    (link := tmp_path / "link.json").symlink_to(keeper.path)
    write_session(link, MINE)
    assert link.is_symlink() and read_session(keeper.path) == MINE
    assert keeper.path.stat().st_mode & 0o777 == 0o600


def test_backups_thin_out_with_age_but_kept_ones_stay():
    now = 2000 * DAY
    backups = [Backup(now - 600 * n, Path(str(n)), "", n == 5000) for n in range(144 * 400)]
    left = sorted(set(backups) - set(surplus(backups, now)), reverse=True)
    assert left[:NEWEST_KEPT] == backups[:NEWEST_KEPT] and backups[5000] in left
    days = {int((now - backup.at) // DAY) for backup in left}
    assert days >= set(range(30)) and max(days) > 360 and len(left) < 125
