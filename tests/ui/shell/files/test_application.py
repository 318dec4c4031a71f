"""Starting, resuming, and never losing a game."""

import threading

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog

from gmtool.control import document
from gmtool.control.folders import keeper_of
from gmtool.storage.session_file import read_session, write_session
from gmtool.ui.shell.files import progress
from tests.gm import Hands, find
from tests.support import edited, magitech, tides


def roll(application):
    before = application.window.context.session
    Hands(application.window).press("Alt+1")
    Hands(application.window).press("Ctrl+R")
    assert application.window.context.session is not before
    return application.window.context.session


def notices(application):
    return " ".join(application.window.notices.texts)


def answer(button):
    """Clicks it in the modal dialog that is about to open."""
    QTimer.singleShot(0, lambda: Hands(QApplication.activeModalWidget()).click(button))


def backups(path):
    return [read_session(backup.path) for backup in keeper_of(path).backups.newest_first()]


def test_a_new_session_is_saved_from_the_start_and_resumed(launch, qtbot, own_folders):
    application = launch()
    hands = Hands(application.welcome)
    hands.type("<b>R&D</b>")
    hands.click("Magitech")
    hands.press("Return")
    assert application.welcome is None
    qtbot.waitUntil(lambda: "Saved" in application.window.header.saving.text())
    saved = read_session(own_folders / "sessions" / "b R&D b.json")
    assert (saved.title, saved.ruleset.name) == ("<b>R&D</b>", "Magitech")
    with qtbot.waitSignal(application.finished):
        application.window.context.actions["file.quit"].trigger()
    assert launch().window.context.session == saved


def test_a_sample_is_played_closed_and_found_among_the_recent(launch, qtbot):
    application = launch()
    Hands(application.welcome).click("Tides sample")
    qtbot.waitUntil(application.window.isActiveWindow)
    session = roll(application)
    with qtbot.assertNotEmitted(application.finished):
        Hands(application.window).press("Ctrl+W")
    later = launch()
    Hands(later.welcome).click("The Drowned Road")
    assert later.window.context.session == session


def test_each_change_saves_itself_and_then_no_timer_runs(launch, game, qtbot):
    application = launch(game)
    session = roll(application)
    qtbot.waitUntil(lambda: not application.current.document.unsaved)
    assert read_session(game) == session
    assert not any(timer.isActive() for timer in application.current.findChildren(QTimer))


def test_a_removed_drive_is_told_and_saving_resumes(launch, game, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(document, "RETRY_MS", 20)
    application = launch(game)
    away = game.parent.rename(tmp_path / "away")
    roll(application)
    qtbot.waitUntil(lambda: "a recovery copy is kept" in notices(application))
    assert "Not saved" in application.window.header.saving.text()
    Hands(application.window).press("Ctrl+Z")
    assert "cannot be saved" in notices(application)
    Hands(application.window).press("Ctrl+Y")
    away.rename(game.parent)
    qtbot.waitUntil(lambda: not notices(application) and not application.current.document.unsaved)
    assert read_session(game) == application.window.context.session
    assert not keeper_of(game).recovery_copies()


def test_quitting_unsaved_asks_and_the_changes_come_back(launch, game, qtbot, tmp_path):
    application = launch(game)
    away = game.parent.rename(tmp_path / "away")
    session = roll(application)
    answer("Keep playing")
    assert not application.window.close()
    answer("Close and recover later")
    assert application.window.close()
    away.rename(game.parent)
    later = launch()
    qtbot.waitUntil(lambda: "recovered" in notices(later) and not later.current.document.unsaved)
    assert read_session(game) == session


def test_save_as_rescues_a_session_and_keeps_what_it_replaces(launch, game, picks, tmp_path):
    application = launch(game)
    game.parent.rename(tmp_path / "away")
    session = roll(application)
    write_session(other := tmp_path / "other.json", magitech())
    picks.append(other)
    answer("Save As…")
    assert application.window.close()
    assert read_session(other) == session and magitech() in backups(other)
    assert not keeper_of(game).recovery_copies()
    assert launch().current.document.path == other


@pytest.mark.parametrize("theirs", [replace(tides(), title="Theirs"), magitech()], ids=["same", "other game"])
@pytest.mark.parametrize("choice", ["Keep this one", "Load the other"])
def test_a_change_from_outside_loses_neither_side(launch, game, qtbot, choice, theirs):
    application = launch(game)
    write_session(game, theirs)
    mine = roll(application)
    qtbot.waitUntil(lambda: "changed outside" in notices(application))
    assert read_session(game) == theirs
    Hands(application.window).click(choice)
    winner, loser = (mine, theirs) if choice == "Keep this one" else (theirs, mine)
    assert read_session(game) == application.window.context.session == winner
    assert loser in backups(game) and not notices(application)


def test_a_change_from_outside_is_noticed_on_coming_back(launch, game, qtbot):
    application, elsewhere = launch(game), launch(game)
    assert "open in another gmtool window" in elsewhere.welcome.message.text()
    write_session(game, replace(tides(), title="Theirs"))
    application.window.activateWindow()
    qtbot.waitUntil(lambda: "changed outside" in notices(application))


def test_a_damaged_file_offers_its_newest_good_backup_and_is_kept(launch, game, qtbot):
    first = launch(game)
    session = roll(first)
    first.window.close()
    keeper_of(game).backups.add(b"a bad backup")
    game.write_bytes(damaged := game.read_bytes()[:5000])
    application = launch()
    assert "cut short" in application.welcome.message.text() and game.read_bytes() == damaged
    Hands(application.welcome).click("Open the backup of")
    assert application.save_now() and read_session(game) == session
    assert game.with_name("game (damaged).json").read_bytes() == damaged


def test_a_file_that_cannot_be_opened_leaves_play_as_it_is(launch, game, picks, tmp_path):
    application = launch(game)
    window = application.window
    (newer := tmp_path / "newer.json").write_text('{"format": "gmtool session", "version": 9}')
    picks.append(newer)
    Hands(window).press("Ctrl+O")
    assert application.window is window and "newer gmtool" in notices(application)


def test_restoring_a_backup_is_one_undo_step(launch, game):
    application = launch(game)
    session = roll(application)
    application.save_now()
    application.window.context.actions["file.restore"].trigger()
    dialog = QApplication.activeModalWidget()
    assert find(dialog, "Backups").topLevelItem(0).text(1) == "Anghor, Mirel, Old Tamsin and Zoë"
    Hands(dialog).click("Restore")
    assert read_session(game) == tides() and session in backups(game)
    application.window.context.actions["edit.undo"].trigger()
    assert application.window.context.session is session


def test_an_unexpected_error_is_saved_around_told_and_logged(launch, game, qtbot, own_folders):
    application = launch(game)
    session = roll(application)
    application.failed.emit(ZeroDivisionError("oops"))
    qtbot.waitUntil(lambda: "The session is saved" in notices(application))
    assert read_session(game) == session
    assert "ZeroDivisionError: oops" in (own_folders / "logs" / "errors.log").read_text()


def test_missing_and_unreadable_images_are_named(launch, game, qtbot):
    session = edited(edited(tides(), "zoe", portrait="gone"), "mirel", portrait="junk")
    write_session(game, replace(session, images={"junk": b"junk"}))
    application = launch(game)
    qtbot.waitUntil(lambda: "portrait of Mirel and the portrait of Zoë" in notices(application))


def test_long_work_shows_progress_while_events_go_on(qtbot, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE_MS", 0)
    shown, released = [], threading.Event()
    QTimer.singleShot(0, lambda: (shown.append(type(QApplication.activeModalWidget())), released.set()))
    assert progress.wait_for(None, "Working", lambda: released.wait(10))
    assert shown == [progress.Progress]


def test_quitting_does_not_drop_the_edits_of_an_open_sheet(launch, game):
    application = launch(game)
    Hands(application.window).press("Ctrl+Shift+N")
    sheet = next(one for one in application.window.findChildren(QDialog) if one.isVisible())
    Hands(sheet).type("Ada")
    assert not application.window.close()
    Hands(sheet).press("Return")
    assert application.window.close()
    assert read_session(game).characters[-1].name == "Ada"
