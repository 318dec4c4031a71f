import json
import os
import subprocess
import sys
from math import comb
from pathlib import Path

import msgspec
import pytest

from gmtool import __version__
from gmtool.cli import main
from gmtool.control.lock import take_lock
from gmtool.storage.exporting.roster import roster_csv
from gmtool.storage.rulesets import built_in_text
from gmtool.storage.session_file import read_session, write_session
from gmtool.storage.transfer import transfer_json
from gmtool.table.build import table_view
from tests.support import magitech, tides
from tests.workbooks import PARTY, as_csv, retitled


@pytest.fixture
def gmtool(capsys):
    def ran(*arguments):
        assert main([str(argument) for argument in arguments]) == 0
        out, err = capsys.readouterr()
        assert not err
        return json.loads(out) if "--json" in arguments else out

    return ran


@pytest.fixture
def path(tmp_path):
    write_session(tmp_path / "Zoë's game.json", tides())
    return tmp_path / "Zoë's game.json"


@pytest.fixture
def error(capsys, path):
    def failed(*arguments):
        before = {file: file.read_bytes() for file in path.parent.iterdir()}
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        assert code and not out and len(err.splitlines()) == 1
        assert {file: file.read_bytes() for file in path.parent.iterdir()} == before
        return err

    return failed


def test_from_a_roster_to_a_pushed_roll(gmtool, tmp_path):
    game, roster = tmp_path / "new.json", tmp_path / "party.csv"
    roster.write_bytes(roster_csv(tides()))
    gmtool("new", game, "--game", "tides")
    assert gmtool("show", game, "--json")["last_roll"] is None
    assert "Anghor, Mirel, Old Tamsin and Zoë" in gmtool("import", game, roster)
    gmtool("import", game, roster)
    told = gmtool("do", game, "ang blades need 2 = 6314 625 25", "push = 12 741 16")
    assert "Body 6112, Melee 741, Longsword 16" in told and "+1 Stress, +1 Exhaustion" in told
    shown = gmtool("show", game, "--json")
    anghor = shown["characters"][0]
    assert (shown["game"], len(shown["characters"])) == ("tides", 4)
    assert anghor.items() >= {"name": "Anghor", "health": 14, "max_health": 14, "stress": 1}.items()
    assert anghor["conditions"] == {"exhaustion": 1}
    assert anghor["gear"][0] == {"name": "Longsword", "bonus": 1, "max_bonus": 2, "quantity": 1}
    assert shown["last_roll"].items() >= {"successes": 3, "passed": True}.items()
    assert "Anghor: Stamina 14/14, Stress 1, Exhaustion 1, Longsword 1/2" in gmtool("show", game)


def test_magitech_leaves_out_what_it_lacks(gmtool, path):
    write_session(path, magitech())
    gmtool("do", path, "kessa stealth = 44516")
    shown = gmtool("show", path, "--json")
    assert not {"stress", "conditions"} & shown["characters"][0].keys()
    assert (shown["last_roll"]["successes"], shown["last_roll"]["passed"]) == (4, None)


def test_the_table_gets_no_secrets(gmtool, path):
    gmtool("do", path, "fight", "ang athletics")
    seen = gmtool("show", path, "--table", "--json"), gmtool("show", path, "--table")
    assert seen[0] == json.loads(msgspec.json.encode(table_view(read_session(path))))
    gmtool("do", path, "add 3 bandit", "secret mirel perception")
    assert (gmtool("show", path, "--table", "--json"), gmtool("show", path, "--table")) == seen
    assert "Anghor" in seen[1] and "Bandit 3" in gmtool("show", path)


def test_do_prints_warnings_and_help(gmtool, path):
    assert "Warning: Arcane needs Arcane talent" in gmtool("do", path, "ang arcane")
    assert "antidote WHO" in gmtool("do", path, "help poison")


def test_a_question_is_answered_by_a_line(gmtool, error, path):
    gmtool("do", path, "poison mirel sleeping 4 = 6611 1")
    assert "“stretch cured”" in error("do", path, "stretch")
    assert "cured in time" in gmtool("do", path, "stretch cured")


def test_errors_are_one_line_and_change_nothing(error, path):
    folder = path.parent
    (folder / "bad.csv").write_bytes(roster_csv(tides()).replace(b"Anghor,4", b"Anghor,many"))
    (folder / "bad.json").write_text("{")
    assert "Line 2" in error("do", path, "ang damage 4", "ang athletics = 63 14")
    assert "not understood" in error("do", path, "two\nlines")
    assert "already exists" in error("new", path, "--game", "tides")
    assert "no game called chess" in error("new", folder / "other.json", "--game", "chess")
    assert "cannot be written" in error("new", folder / "gone" / "other.json", "--game", "tides")
    assert "--game" in error("new", folder / "other.json")
    assert "Row 2, Body" in error("import", path, folder / "bad.csv")
    assert "cannot be read" in error("import", path, folder / "none.csv")
    assert "cannot be read" in error("show", folder / "none.json")
    assert "cannot be opened" in error("do", folder / "bad.json", "round")
    assert "not a file" in error("do", folder, "round")
    assert "none of new, import" in error("shwo", path)
    odds = ("odds", "--attribute", 3, "--skill")
    assert "at most 100 dice" in error(*odds, 98, "--game", "tides")
    assert "from 0" in error(*odds, -1, "--game", "tides")
    assert "no gear" in error(*odds, 1, "--game", "magitech", "--gear", 1)
    assert "Use --expert" in error(*odds, 1, "--game", "tides", "--mastery")


def test_a_session_that_is_open_is_left_alone(gmtool, error, path):
    lock = take_lock(path)
    assert "is open in" in error("do", path, "ang damage 1")
    assert "Anghor" in gmtool("show", path)
    lock.unlock()


def test_a_game_may_be_a_ruleset_file(gmtool, tmp_path):
    rules, game = tmp_path / "own.toml", tmp_path / "own.json"
    rules.write_text(built_in_text("magitech").replace("Larceny", "Thievery"), encoding="utf-8")
    gmtool("new", game, "--game", rules)
    rules.unlink()
    assert "Ren rolls Thievery" in gmtool("do", game, "new character Ren", "ren thie")


def test_odds(gmtool):
    one = gmtool("odds", "--game", "tides", "--attribute", 1, "--skill", 0, "--gear", 1, "--json")
    assert one.pop("successes") == pytest.approx([25 / 36, 10 / 36, 1 / 36])
    # A die is rerolled on 2 to 5 and then shows a 1, while the other one has failed too.
    bane = 4 / 6 * 1 / 6 * 5 / 6
    assert one == pytest.approx(
        {"pass": 11 / 36, "pass_with_push": 1 - (26 / 36) ** 2, "condition": bane, "gear_damage": bane}
    )
    arguments = ("odds", "--game", "magitech", "--attribute", 3, "--skill", 2, "--mastery", "--modifier", -1)
    assert gmtool(*arguments, "--need", 3, "--json") == {
        "successes": pytest.approx([comb(4, k) / 16 for k in range(5)]),
        "pass": pytest.approx(5 / 16),
    }
    assert "93.8%" in gmtool(*arguments)


def python(*arguments, **environment):
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=bare | environment,
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_version_and_help(capsys):
    for option, expected in (("--version", f"gmtool {__version__}"), ("--help", "gmtool odds --game")):
        with pytest.raises(SystemExit) as stop:
            main([option])
        assert stop.value.code == 0 and expected in capsys.readouterr().out


def test_the_command_line_needs_no_widgets_and_no_special_terminal(path):
    code = "import sys; from gmtool.cli import main; main(); assert 'PySide6.QtGui' not in sys.modules"
    done = python("-c", code, "do", path, "zoe damage 1", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "") and "Stamina" in done.stdout


def test_the_self_test_passes_and_leaves_nothing(own_folders, tmp_path):
    done = python("-m", "gmtool", "--self-test", TMPDIR=str(tmp_path))
    assert (done.returncode, done.stderr) == (0, "") and "passed" in done.stdout
    assert not list(own_folders.iterdir()) and not list(tmp_path.iterdir())


def test_the_self_test_names_a_missing_library():
    code = "import sys; sys.modules['python_calamine'] = None; from gmtool.cli import main; sys.exit(main())"
    done = python("-c", code, "--self-test")
    assert done.returncode == 1 and "python_calamine" in done.stderr and len(done.stderr.splitlines()) == 1


def test_import_takes_exported_json(gmtool, tmp_path):
    (tmp_path / "part.json").write_bytes(transfer_json(tides(), tides().party[:1]))
    gmtool("new", tmp_path / "new.json", "--game", "tides")
    gmtool("import", tmp_path / "new.json", tmp_path / "part.json")
    assert [one.name for one in read_session(tmp_path / "new.json").party] == ["Anghor"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
@pytest.mark.parametrize(("arguments", "code"), [(["show"], 1), (["do", "fight"], 0)])
def test_output_that_cannot_be_written_fails_only_what_changed_nothing(path, arguments, code):
    command = [sys.executable, "-m", "gmtool", arguments[0], path, *arguments[1:]]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, check=False)
    assert done.returncode == len(done.stderr.splitlines()) == code
    assert bool(read_session(path).fight) != bool(code)


def test_options_answer_what_the_preview_would_ask(gmtool, error, path, tmp_path):
    roster = tmp_path / "party.csv"
    roster.write_bytes(as_csv([retitled(Body="Kraft")[0], ["Michał", *PARTY[1][1:]]], "cp1250"))
    assert all(part in error("import", path, roster) for part in ("Micha³", "--encoding", "--column"))
    for option, words in (
        ("--encoding=klingon", "not an encoding"),
        ("--column=Kraft", "like Kraft=Body"),
        ("--column=Kraft=Bodi", "is it Body?"),
        ("--column=Craft=Body", 'no column "Craft"'),
        ("--sheet=Party", 'no sheet "Party"'),
    ):
        assert words in error("import", path, roster, option)
    assert "windows-1252 is assumed. It reads: Micha³" in gmtool(
        "import", path, roster, "--column", "kraft=body"
    )
    gmtool("do", path, "undo")
    gmtool("import", path, roster, "--column=Kraft=Body", "--column=Notes=", "--encoding=windows-1250")
    added = read_session(path).characters[len(tides().characters) :]
    assert [(one.name, one.attributes["Body"], one.notes) for one in added] == [("Michał", 4, "")]


def test_find_prints_the_best_match_first_and_changes_nothing(gmtool, path):
    before = path.read_bytes()
    assert gmtool("do", path, "find zoe").startswith("character    Zoë")
    assert gmtool("do", path, "find qqq") == "Nothing holds “qqq”.\n" and path.read_bytes() == before


def test_a_recap_is_the_story_unless_events_or_secrets_are_asked_for(gmtool, error, path):
    assert "Nothing has happened" in error("recap", path)
    gmtool("do", path, "journal They ran", "secret journal A spy saw", "ang blades")
    assert gmtool("recap", path).endswith("Last time\n\n- They ran\n")
    events, secrets = (gmtool("recap", path, option) for option in ("--events", "--secrets"))
    assert "Blades" in events and "spy" not in events and "spy" in secrets
    gmtool("recap", path, markdown := path.with_suffix(".md"))
    assert markdown.read_text(encoding="utf-8") == gmtool("recap", path)
    assert ".md or .pdf" in error("recap", path, path)
    assert "no evening 4" in error("recap", path, "--evening", 4)
    pdf = path.with_suffix(".pdf")
    bare = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")}
    subprocess.run([sys.executable, "-m", "gmtool", "recap", path, pdf], env=bare, check=True, timeout=60)
    assert pdf.read_bytes().startswith(b"%PDF") and b"Inter" in pdf.read_bytes()


def test_notes_come_in_and_go_out(gmtool, error, path, tmp_path_factory):
    vault = tmp_path_factory.mktemp("vault")
    (vault / "Gate.md").write_text("---\ntype: scene\n---\nShut.")
    (vault / "map.pdf").write_text("%PDF")
    told = gmtool("import", path, vault)
    assert "Added 1 scene. 1 left out." in told and "map.pdf: It is neither" in told
    gmtool("do", path, "scene Gate", "note Mine.")
    assert "--force" in gmtool("import", path, vault / "Gate.md")
    assert "1 updated" in gmtool("import", path, vault, "--force")
    gmtool("do", path, "undo")
    assert "Exported" in gmtool("export", path, out := vault / "Out")
    assert (out / "Scenes" / "Gate.md").read_text().endswith("---\nShut.\nMine.\n")
    assert "new or empty" in error("export", path, out)
    assert "not there" in error("import", path, vault / "Gone.md")


def test_chosen_scenes_go_to_another_campaign(gmtool, error, path, tmp_path_factory):
    folder = tmp_path_factory.mktemp("other")
    gmtool("do", path, "new scene Gate", "new scene Yard")
    assert "1 scene" in gmtool("export", path, folder / "part.json", "--scene", "ya")
    gmtool("new", folder / "other.json", "--game", "tides")
    assert "Imported 1 scene." in gmtool("import", folder / "other.json", folder / "part.json")
    assert [one.name for one in read_session(folder / "other.json").scenes] == ["Yard"]
    assert "no transfer file" in error("export", path, path)
    assert "No scene is called" in error("export", path, folder / "part.json", "--scene", "Moat")
