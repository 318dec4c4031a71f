"""What release 1.0 left in the data folder."""

import hashlib
import os
import zlib

import pytest
from msgspec.structs import replace

from gmtool.control.folders import data_folder
from gmtool.storage import migrations
from gmtool.storage.campaign_file import CampaignFile
from gmtool.storage.session_file import read_session
from tests.files import sitting, titles
from tests.support import FIXTURES

CONTENT = (FIXTURES / "version-1-tides.json").read_bytes()
MARK = f"{len(CONTENT):x}x{zlib.crc32(CONTENT):08x}"


@pytest.fixture
def leave(game):
    game.write_bytes(CONTENT)
    key = f"game-{hashlib.sha256(os.fsencode(os.path.normcase(game))).hexdigest()[:12]}"

    def left(kind, name, title):
        (folder := data_folder() / kind / key).mkdir(parents=True, exist_ok=True)
        (folder / f"{name}.json").write_bytes(CONTENT.replace(b"The Drowned Road", title.encode(), 1))

    left("backups", "2023-11-14 22.13 at 1700000000.000 1x1", "Older")
    left("backups", "2023-11-15 22.13 at 1700086400.000 2x2 kept", "Newer")
    return left


@pytest.mark.parametrize("moved", [False, True])
def test_backups_are_listed_whole_and_migrated(game, leave, tmp_path, monkeypatch, moved):
    monkeypatch.setitem(
        migrations.STEPS, migrations.current_version(), lambda one: one.update(healings=[["a", "b"]])
    )
    with sitting(game.rename(tmp_path / "moved.json") if moved else game) as file:
        file.history.store()
        _, newer, older = file.versions(file.undo.session.id)
        assert (newer.at, newer.aside, older.aside) == (1700086400, True, False)
        assert older.load() == replace(read_session(file.path), title="Older", healings=(("a", "b"),))


def test_a_recovery_copy_of_this_very_file_comes_back_once(game, leave):
    leave("recovery", MARK, "Unsaved")
    with sitting(game) as file:
        assert file.undo.session.title == "Unsaved" and "recovered" in file.history.take_news()[0]
        file.undo.undo()
    with sitting(game) as file:
        assert file.undo.session.title == "The Drowned Road" and "Unsaved" in titles(file)


@pytest.mark.parametrize("moved", [False, True])
def test_a_recovery_copy_of_a_changed_or_moved_file_is_offered(game, leave, tmp_path, moved):
    leave("recovery", MARK if moved else "1x1", "Unsaved")
    with sitting(game.rename(tmp_path / "moved.json") if moved else game) as file:
        assert not file.unsaved and file.history.offered.load().title == "Unsaved"


def test_they_rescue_a_file_that_is_gone(game, leave):
    leave("backups", "2023-11-16 22.13 at 1700186400.000 3x3", '"')
    game.unlink()
    file = CampaignFile(game, data_folder())
    file.rescue(file.last_good()[1])
    assert file.save() is None and read_session(game).title == "Newer"
    file.history.close()
