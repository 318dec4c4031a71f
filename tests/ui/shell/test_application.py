"""Starting, resuming, and never losing a game."""

import shutil
import threading

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog

from gmtool.control import document
from gmtool.control.background import report_progress
from gmtool.storage import campaign_file
from gmtool.storage.session_file import read_session, write_session
from gmtool.ui.shell.files import progress
from tests.files import posix, retitle, sitting
from tests.gm import GM, User
from tests.support import edited, magitech, noting, tides


def roll(application):
    before = application.window.context.session
    User(application.window).press("Alt+1")
    User(application.window).press("Ctrl+R")
    assert application.window.context.session is not before
    return application.window.context.session


def notices(application):
    return " ".join(application.window.notices.texts)


def answer(button):
    """Clicks it in the modal dialog that is about to open."""
    QTimer.singleShot(0, lambda: User(QApplication.activeModalWidget()).click(button))


def kept(application):
    return [version.load() for version in application.current.file.versions() if version.aside]


def state(application):
    return application.window.header.saving.text().removeprefix("· ")


def test_a_new_session_is_saved_from_the_start_and_resumed(launch, qtbot, own_folders):
    application = launch()
    user = User(application.welcome)
    user.type("<b>R&D</b>")
    user.click("Magitech")
    user.press("Return")
    assert application.welcome is None
    qtbot.waitUntil(lambda: "Saved" in application.window.header.saving.text())
    saved = read_session(own_folders / "sessions" / "b R&D b.json")
    assert (saved.title, saved.ruleset.name) == ("<b>R&D</b>", "Magitech")
    with qtbot.waitSignal(application.finished):
        application.window.context.actions["file.quit"].trigger()
    assert launch().window.context.session == saved


def test_a_sample_is_played_closed_and_found_among_the_recent(launch, qtbot):
    application = launch()
    User(application.welcome).click("Tides sample")
    qtbot.waitUntil(application.window.isActiveWindow)
    session = roll(application)
    with qtbot.assertNotEmitted(application.finished):
        User(application.window).press("Ctrl+W")
    later = launch()
    User(later.welcome).click("The Drowned Road")
    assert later.window.context.session == session


def test_each_change_saves_itself_and_then_no_timer_runs(launch, game, qtbot):
    application = launch(game)
    session = roll(application)
    qtbot.waitUntil(lambda: not application.current.document.unsaved)
    assert read_session(game) == session
    qtbot.waitUntil(lambda: not any(timer.isActive() for timer in application.current.findChildren(QTimer)))


def test_a_removed_drive_is_told_and_saving_resumes(launch, game, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(document, "RETRY_MS", 20)
    application = launch(game)
    away = game.parent.rename(tmp_path / "away")
    roll(application)
    qtbot.waitUntil(lambda: "the history holds every change" in notices(application))
    assert "Not saved" in application.window.header.saving.text()
    User(application.window).press("Ctrl+Z")
    assert "cannot be saved" in notices(application)
    User(application.window).press("Ctrl+Y")
    away.rename(game.parent)
    qtbot.waitUntil(lambda: not notices(application) and not application.current.document.unsaved)
    assert read_session(game) == application.window.context.session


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
    assert read_session(other) == session
    later = launch()
    assert later.current.file.path == other and magitech() in kept(later)


@pytest.mark.parametrize("theirs", [replace(tides(), title="Theirs"), magitech()], ids=["same", "other game"])
@pytest.mark.parametrize("choice", ["Keep this one", "Load the other"])
def test_a_change_from_outside_loses_neither_side(launch, game, qtbot, choice, theirs):
    application = launch(game)
    write_session(game, theirs)
    mine = roll(application)
    qtbot.waitUntil(lambda: "changed outside" in notices(application))
    assert read_session(game) == theirs
    User(application.window).click(choice)
    winner, loser = (mine, theirs) if choice == "Keep this one" else (theirs, mine)
    assert read_session(game) == application.window.context.session == winner
    assert loser in kept(application) and not notices(application)
    if choice == "Load the other":
        application.window.context.actions["edit.undo"].trigger()
        assert application.window.context.session == mine and application.window.isVisible()


def test_a_change_from_outside_is_noticed_on_coming_back(launch, game, qtbot):
    application, elsewhere = launch(game), launch(game)
    assert "open in another gmtool window" in elsewhere.welcome.message.text()
    write_session(game, replace(tides(), title="Theirs"))
    application.window.activateWindow()
    qtbot.waitUntil(lambda: "changed outside" in notices(application))


def test_a_damaged_file_offers_its_newest_step_and_is_kept(launch, game, qtbot):
    first = launch(game)
    session = roll(first)
    first.window.close()
    game.write_bytes(damaged := game.read_bytes()[:5000])
    application = launch()
    assert "cut short" in application.welcome.message.text() and game.read_bytes() == damaged
    User(application.welcome).click("Open it as it was")
    assert application.save_now() and read_session(game) == session
    assert game.with_name("game (damaged).json").read_bytes() == damaged


def test_a_file_that_cannot_be_opened_leaves_play_as_it_is(launch, game, picks, tmp_path):
    application = launch(game)
    window = application.window
    (newer := tmp_path / "newer.json").write_text('{"format": "gmtool session", "version": 9}')
    picks.append(newer)
    User(window).press("Ctrl+O")
    assert application.window is window and "newer gmtool" in notices(application)


@pytest.mark.parametrize("ending", ["Ctrl+S", "Ctrl+Q", "waiting"])
def test_a_file_deleted_after_the_last_action_is_written_again(launch, game, qtbot, ending):
    application = launch(game)
    session = roll(application)
    application.save_now()
    looking = application.current.document._looking
    qtbot.waitUntil(lambda: not looking.timer.isActive() and not looking.task)
    game.unlink()
    if ending == "waiting":
        qtbot.waitUntil(lambda: state(application) != "Saved")
        qtbot.waitUntil(lambda: state(application) == "Saved")
    else:
        User(application.window).press(ending)
    assert read_session(game) == session


def test_a_file_overwritten_after_the_last_action_is_not_called_saved(launch, game):
    application = launch(game)
    roll(application)
    application.save_now()
    write_session(game, theirs := replace(tides(), title="Theirs"))
    User(application.window).press("Ctrl+S")
    assert state(application) == "Not saved" and "Saved in" not in notices(application)
    assert read_session(game) == theirs


def test_undo_and_redo_outlast_the_program_and_leave_typing_alone(launch, game):
    first = launch(game)
    rolled = roll(first)
    first.window.context.controller.type_notes("first", "Zoë lies")
    first.window.close()
    second = launch()
    assert "Anghor" in second.window.header.undo.text()
    User(second.window).press("Ctrl+Z")
    assert second.window.context.session == noting(tides(), "Zoë lies")
    second.window.close()
    third = launch()
    User(third.window).press("Ctrl+Y")
    assert third.window.context.session == noting(rolled, "Zoë lies")


def test_play_that_missed_a_file_played_elsewhere_is_offered(launch, game):
    with sitting(game, save=False) as file:
        retitle(file, "Here")
    write_session(game, replace(tides(), title="Elsewhere"))
    application = launch(game)
    assert application.window.context.session.title == "Elsewhere"
    assert "never reached the file" in notices(application)
    User(application.window).click("Go back to that")
    assert read_session(game).title == "Here" and not notices(application)
    assert "Elsewhere" in [session.title for session in kept(application)]


def test_with_no_history_the_gm_is_told_and_play_goes_on(launch, game, qtbot, own_folders):
    (own_folders / "history").write_text("in the way")
    application = launch(game)
    assert "The history cannot be kept" in notices(application)
    session = roll(application)
    qtbot.waitUntil(lambda: state(application) == "Saved")
    assert read_session(game) == session


@posix
def test_a_history_deleted_during_play_is_told(launch, game, qtbot, own_folders):
    application = launch(game)
    application.save_now()
    shutil.rmtree(own_folders / "history")
    session = roll(application)
    qtbot.waitUntil(lambda: "has been deleted" in notices(application) and state(application) == "Saved")
    assert read_session(game) == session


def test_a_large_file_is_written_when_the_gm_turns_to_another_program(launch, game, qtbot, qapp, monkeypatch):
    monkeypatch.setattr(campaign_file, "LARGE", 1)
    application = launch(game)
    session = roll(application)
    qtbot.waitUntil(lambda: state(application) == "Kept")
    assert read_session(game) == tides()
    qapp.applicationStateChanged.emit(Qt.ApplicationState.ApplicationInactive)
    qtbot.waitUntil(lambda: state(application) == "Saved")
    assert read_session(game) == session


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
    released, watch = threading.Event(), QTimer()
    watch.timeout.connect(lambda: QApplication.activeModalWidget().bar.value() == 25 and released.set())
    watch.start(1)
    assert progress.wait_for(None, "Working", lambda: report_progress(0.25) or released.wait(10))
    watch.stop()
    with pytest.raises(ZeroDivisionError):
        progress.wait_for(None, "Working", lambda: 1 / 0)


def test_quitting_does_not_drop_the_edits_of_an_open_sheet(launch, game):
    application = launch(game)
    User(application.window).press("Ctrl+Shift+N")
    sheet = next(one for one in application.window.findChildren(QDialog) if one.isVisible())
    User(sheet).type("Ada")
    assert not application.window.close()
    User(sheet).press("Return")
    assert application.window.close()
    assert read_session(game).characters[-1].name == "Ada"


@pytest.mark.parametrize("way", ["closing", "another session"])
@pytest.mark.parametrize(("field", "typed"), [("Name", "Gull"), ("Maximum", "17")])
def test_a_field_that_is_still_being_typed_in_reaches_the_file(launch, game, way, field, typed):
    application = launch(game)
    gm = GM(application.window)
    gm.say("ship Cormorant")
    [ship] = gm.session.people
    application.window.context.page_wanted.emit(ship)
    gm.fill(field, typed, application.window.views.prepare)
    assert application.window.close() if way == "closing" else application.begin(magitech())
    saved = read_session(game).people[ship]
    assert typed in (saved.name, str(saved.max_health))


def test_the_window_can_go_while_a_line_is_half_typed(launch, game):
    application = launch(game)
    gm = GM(application.window)
    gm.press("Ctrl+K")
    gm.type("ang bla")
    gm.click("Clock")
    application.close_session()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert application.welcome.isVisible()
