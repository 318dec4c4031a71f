"""The command line shares the window's history."""

import json
import os

from gmtool.cli import main
from gmtool.storage.session_file import read_session
from tests.files import retitle, sitting
from tests.support import tides


def do(game, *lines):
    return main(["do", str(game), *lines])


def test_each_line_is_a_step_to_undo_and_redo_without_rolling_again(game, capsys):
    do(game, "scene The weir", "ang blades")
    rolled = read_session(game)
    assert do(game, "undo") == 0 and "Undo: Anghor" in capsys.readouterr().out
    assert (read_session(game).check, read_session(game).scene.title) == (None, "The weir")
    assert do(game, "undo") == 0 and read_session(game) == tides()
    assert do(game, "undo") == 1 and "nothing to undo" in capsys.readouterr().err
    assert do(game, "redo", "Redo") == 0 and read_session(game) == rolled
    assert do(game, "redo") == 1


def test_steps_that_the_file_lacks_are_shown_played_on_and_undone(game, capsys):
    with sitting(game, save=False) as file:
        retitle(file, "One", "Two")
    main(["show", str(game), "--json"])
    assert json.loads(capsys.readouterr().out)["title"] == "Two" and read_session(game) == tides()
    assert do(game, "undo") == 0 and read_session(game).title == "One"
    with sitting(game) as file:
        assert file.undo.redo_name == "Call it Two"


def test_a_refused_line_or_a_failed_write_leaves_no_step(game, monkeypatch):
    do(game, "scene The weir")
    before = game.read_bytes()
    assert do(game, "undo", "no such line") == 1
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda *_: False)
        assert do(game, "undo") == 1
    with sitting(game) as file:
        assert file.undo.session.scene.title == "The weir" and not file.undo.redo_name
    assert game.read_bytes() == before


def test_with_no_history_a_line_is_played_with_a_warning(game, own_folders, capsys):
    (own_folders / "history").touch()
    assert do(game, "scene The weir") == 0 and "history cannot be kept" in capsys.readouterr().out
    assert read_session(game).scene.title == "The weir"
