"""Playing on an open session file, with no window."""

import os
from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from gmtool.control.folders import data_folder
from gmtool.rules.engine.pictures import image_id
from gmtool.storage.campaign_file import CampaignFile

posix = pytest.mark.skipif(os.name == "nt", reason="Windows guards a file that is open")


@contextmanager
def sitting(path, save=True):
    """Without `save` it ends as in a crash: the steps are stored, and the file is behind."""
    file = CampaignFile(path, data_folder())
    try:
        file.open()
        yield file
        file.history.store(insist=True)
        assert not save or file.save() is None
    finally:
        file.history.close()


def retitle(file, *titles):
    for title in titles:
        file.undo.push(replace(file.undo.session, title=str(title)), f"Call it {title}")


def titles(file):
    """Of everything that can be gone back to, the newest first."""
    file.history.store(insist=True)
    return [version.load().title for version in file.versions(file.undo.session.id)]


def with_pictures(session, count, size=1000):
    pictures = [os.urandom(size) for _ in range(count)]
    return replace(session, images={**session.images, **{image_id(one): one for one in pictures}})


def database_file():
    (found,) = data_folder().glob("history/*/history.sqlite")
    return found


def fill_the_disk(file, full=True):
    """SQLite itself then reports a full disk, after room for a small step."""
    database = file.history._timeline.database
    pages = database.value("PRAGMA page_count") + (15 if full else 10**9)
    database.run(f"PRAGMA max_page_count = {pages}")
