import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.log import PAGE, Entry, Log
from gmtool.storage import migrations, session_file
from gmtool.storage.disk import file_stem
from gmtool.storage.json_faults import Damaged
from gmtool.storage.session_file import SessionEncoder, decode_session, read_session, schema, write_session
from tests.support import FIXTURES, tides

TIDES = FIXTURES / "version-2-tides.json"


def long_session(entries):
    return replace(tides(), log=Log().extended(Entry(at, "roll", f"Roll {at}") for at in range(entries)))


@pytest.mark.parametrize("game", ["tides", "magitech"])
@pytest.mark.parametrize("version", range(1, migrations.current_version() + 1))
def test_every_version_opens_and_saves_without_loss(version, game, tmp_path):
    session = read_session(FIXTURES / f"version-{version}-{game}.json")
    assert session.ruleset.id == game and session.fight.round == 2 and session.secret_check
    assert session.images[session.characters[0].portrait].startswith(b"\x89PNG")
    write_session(tmp_path / "copy.json", session)
    assert read_session(tmp_path / "copy.json") == session
    assert [path.name for path in tmp_path.iterdir()] == ["copy.json"]


def test_the_newest_fixtures_hold_every_part_of_a_session():
    files = FIXTURES.glob(f"version-{migrations.current_version()}-*.json")
    held = {key for file in files for key in json.loads(file.read_bytes())["session"]}
    assert held == set(tides().__struct_fields__)


def test_no_key_is_written_twice():
    def unique(pairs):
        assert len(dict(pairs)) == len(pairs)
        return dict(pairs)

    document = json.loads(b"".join(SessionEncoder()(read_session(TIDES))), object_pairs_hook=unique)
    assert document["session"]["log"]["pages"] and document["session"]["images"]


def test_the_published_schema_is_current():
    published = Path(__file__).parents[2] / "docs" / "session.schema.json"

    def fields(document):
        return {name: list(one.get("properties", ())) for name, one in document["$defs"].items()}

    assert fields(json.loads(published.read_bytes())) == fields(schema())


def test_migrations_run_in_order_from_the_files_version(monkeypatch):
    for version in (2, 3):
        step = lambda session, at=version: session.update(title=f"{session['title']} {at}")  # noqa: E731
        monkeypatch.setitem(migrations.STEPS, version, step)
    assert read_session(TIDES).title == "The Drowned Road 2 3"
    second = TIDES.read_bytes().replace(b'"version": 2', b'"version": 3')
    assert decode_session(second, "x").title == "The Drowned Road 3"


def test_a_newer_file_is_refused_and_not_called_damaged():
    with pytest.raises(Refusal, match="newer gmtool") as caught:
        decode_session(b'{"format": "gmtool session", "version": 99, "session": {"new": 1}}', "x.json")
    assert not isinstance(caught.value, Damaged)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"rank": 3', '"rank": "x"', 'characters "Anghor", skills, Melee, rank: expected a whole number'),
        ('"Body": 4', '"Body": -4', 'characters "Anghor", attributes, Body: expected a whole number >= 0'),
        ('"Body": 4', '"Bodi": 4', 'characters "Anghor": Tides has no attribute called Bodi'),
        ('"health": 14', '"health": 2', "levels, health: 10 is above its maximum (2)"),
        ('"maxima"', '"maxims"', 'characters "Anghor": unknown key "maxims"'),
        ('"id": "mirel"', '"id": "anghor"', 'characters: the id "anghor" is used twice'),
        (
            '"id": "mirel"',
            '"id": "myrel"',
            'fight, combatants: there is no character or foe with the id "mirel"',
        ),
        ('"foe": "bandit"', '"foe": "thief"', 'squads: there is no foe with the id "thief"'),
        ('"at":1', '"at":-1', "log, page 1, entry number 1, at"),
        ('"at":1', '"at":9991', "log: 9991700000000 is not a time"),
        ('"version": 2,', '"version": 2', "line 4 is not valid JSON"),
    ],
)
def test_a_fault_names_its_place_and_cause(old, new, message):
    with pytest.raises(Damaged) as caught:
        decode_session(TIDES.read_bytes().replace(old.encode(), new.encode(), 1), "x.json")
    assert message in str(caught.value) and str(caught.value).startswith("x.json")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (TIDES.read_bytes()[:9000], "cut short"),
        (b"{}", "not a gmtool session"),
        (b'{"a":' + b"[" * 100_000, "nested too deeply"),
        (TIDES.read_text(encoding="utf-8").encode("utf-16"), "not UTF-8"),
        (TIDES.read_text(encoding="utf-8").encode("cp1252", "replace"), "not UTF-8"),
    ],
    ids=range(6),
)
def test_what_is_no_session_is_refused(content, message):
    with pytest.raises(Damaged, match=message):
        decode_session(content, "x.json")


def test_a_file_saved_again_by_a_windows_editor_is_the_same():
    content = b"\xef\xbb\xbf" + TIDES.read_bytes().replace(b"\n", b"\r\n")
    assert decode_session(content, "x") == read_session(TIDES)


def test_a_log_entry_deleted_by_hand_leaves_the_pages_full():
    document = json.loads(b"".join(SessionEncoder()(long_session(PAGE + 5))))
    del document["session"]["log"]["pages"][0][0]
    log = decode_session(json.dumps(document).encode(), "x").log
    assert (len(log), log[PAGE - 1].at) == (PAGE + 4, PAGE)


def test_only_the_last_page_is_encoded_again(monkeypatch):
    session, encode, pages, real = long_session(PAGE * 3 + 1), SessionEncoder(), [], session_file.page_text
    list(encode(session))
    monkeypatch.setattr(session_file, "page_text", lambda page: pages.append(len(page)) or real(page))
    later = replace(session, log=session.log.extended([Entry(1, "time", "Later")]))
    assert decode_session(b"".join(encode(later)), "x") == later
    assert pages == [2]


def test_past_the_size_limit_nothing_is_read(monkeypatch):
    monkeypatch.setattr(session_file, "MOST_BYTES", 1000)
    with pytest.raises(Refusal, match="at most"):
        read_session(TIDES)


def test_any_title_makes_a_file_name():
    assert [file_stem(title) for title in ("../a/b?", "CON", " . ", "Zoë")] == [
        "a b",
        "_CON",
        "Session",
        "Zoë",
    ]
