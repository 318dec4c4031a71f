import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gmtool.control.controller import Controller
from gmtool.errors import Refusal
from gmtool.model.log import PAGE, Entry, Log
from gmtool.rules.engine.edits import merged_text
from gmtool.storage import migrations
from gmtool.storage.history.undo import Snapshot, UndoStack
from gmtool.storage.session_file import read_session, write_session
from tests.files import retitle, sitting, titles
from tests.support import noting, tides


def test_a_thousand_steps_are_undone_and_redone_across_restarts(game):
    with sitting(game) as file:
        retitle(file, *range(1300))
    with sitting(game) as file:
        for title in range(1298, 298, -1):
            file.undo.undo()
            assert file.undo.session.title == str(title)
    with sitting(game) as file:
        with pytest.raises(Refusal, match="nothing to undo"):
            file.undo.undo()
        assert [file.undo.redo() for _ in range(2)] == ["Redo: Call it 300", "Redo: Call it 301"]
        retitle(file, "Another way")
    with sitting(game) as file:
        assert (file.undo.undo_name, file.undo.redo_name) == ("Call it Another way", "")


def test_a_step_from_the_history_shares_what_is_the_same(game):
    write_session(
        game, replace(tides(), log=Log().extended(Entry(at, "roll", "Roll") for at in range(PAGE + 1)))
    )
    with sitting(game) as file:
        session = file.undo.session
        file.undo.push(replace(session, log=session.log.extended([Entry(1, "time", "Later")])), "Later")
    with sitting(game) as file:
        later = file.undo.session
        file.undo.undo()
        assert file.undo.session == session
        assert (
            file.undo.session.ruleset is later.ruleset
            and file.undo.session.log.pages[0] is later.log.pages[0]
        )


def test_going_back_typing_and_undoing_keeps_all_the_notes():
    undo = UndoStack(Snapshot(noting(tides(), "Old\nPrecious")))
    undo.push(noting(tides(), "Old"), "Go back")
    undo.type(noting(tides(), "Old\nTyped since"), "Type notes")
    undo.undo()
    assert undo.session.present_scene.notes == "Old\nPrecious\nTyped since"
    undo.redo()
    assert undo.session.present_scene.notes == "Old\nTyped since"


lines = st.lists(st.sampled_from("abcdef"), max_size=6, unique=True)


@given(lines, lines, lines)
def test_merging_loses_no_new_line_and_invents_none(start, typed, end):
    merged = merged_text(*map("\n".join, (start, typed, end))).split()
    assert {*typed, *end} - {*start} <= {*merged} <= {*typed, *end}
    assert merged_text(*map("\n".join, (start, start, end))).split() == end


def test_a_run_of_typing_is_one_step_but_what_was_deleted_stays(qapp, game):
    write_session(game, noting(tides(), ""))
    with sitting(game) as file:
        controller = Controller(file.undo)
        for notes in ("The ferryman", "The ferryman did it, with the oar", "", "x"):
            controller.type_notes("first", notes)
            file.history.store()
        notes = [version.load().present_scene.notes for version in file.versions()]
        assert notes == ["x", "", "The ferryman did it, with the oar", ""]


def test_steps_of_an_older_format_are_migrated_like_a_file(game, monkeypatch):
    with sitting(game, save=False) as file:
        retitle(file, "One", "Two")

    def shout(session):
        session["title"] = session["title"].upper() + "!"

    monkeypatch.setitem(migrations.STEPS, migrations.current_version(), shout)
    with sitting(game) as file:
        assert file.undo.session.title == "TWO!"
        retitle(file, "New")
    with sitting(game) as file:
        assert titles(file) == ["New", "TWO!", "ONE!", "THE DROWNED ROAD!"]
        file.undo.undo()
        file.undo.undo()
    assert read_session(game).title == "ONE!"
