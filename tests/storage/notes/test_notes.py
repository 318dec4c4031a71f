import os
import re
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from gmtool.errors import Refusal
from gmtool.model.page import Page
from gmtool.model.scene import Handout, Scene
from gmtool.rules.campaign.handouts import SaveHandout, ShowHandout
from gmtool.rules.campaign.pages import SavePage, with_notes
from gmtool.rules.campaign.scenes import SaveScene
from gmtool.rules.engine.links import Links, links_in, noted
from gmtool.rules.engine.pictures import image_id
from gmtool.storage.notes import folder as folder_module
from gmtool.storage.notes import importing
from gmtool.storage.notes.exporting import write_notes
from gmtool.storage.notes.importing import read_notes
from gmtool.storage.samples import sample_session
from gmtool.storage.session_file import read_session, write_session
from gmtool.table.build import table_view
from tests.maps import png
from tests.support import NOW, played, tides


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def imported(session, path, **options):
    command, report = read_notes(path, session, **options)
    return played(session, command), report


def record(session, name):
    return Links(session).target(name).record


def color(session, image):
    return Image.open(BytesIO(session.images[image])).convert("RGB").getpixel((0, 0))


VAULT = {
    "Act 1/Scene 10.md": "---\ntype: scene\n---\nLast.",
    "Act 1/Scene 2.md": (
        "---\nType: Scene\ntitle: The traitor's lair\npeople: [[Nan]]\nbackdrop: sky.png\n---\n"
        "> Fog.\n\n[[the eel-wife]] and [[Nan#Debts|her debts]].\n"
        "![[Nan.png|300]]\n![plan](../art/old%20map.png)\n"
        "[Rooms](<../North/Tavern.md#Rooms>) [[South/Tavern]] `[[the eel-wife]]` [[Nowhere]]\n"
        "| a | [[South/Tavern]] |\n```\n[[the eel-wife]]\n```"
    ),
    "People/Nan.md": (
        "---\naliases:\n  - The eel-wife\ntype: npc\nportrait: '[[Nan.png]]'\nalive: no\n---\nSells eels."
    ),
    "North/Tavern.md": "Cold. See [the weather][w].\n\n[w]: ../Weather.md",
    "South/Tavern.md": "Warm.",
    "South/Street.md": "[[Tavern]] ![[Weather]]",
    "Weather.md": "---\ntype: table\n---\n- Fog\n- Rain",
    "art/Nan.png": png("red", (600, 600)),
    "art/old map.png": png("blue"),
    "art/sky.png": png("white"),
    "art/unused.png": png("green"),
    "rules.pdf": "%PDF",
    ".obsidian/app.md": "Settings",
}


@pytest.fixture
def vault(tmp_path):
    return write(tmp_path / "Vault", VAULT)


def test_a_vault_comes_in(vault, tmp_path):
    session, report = imported(tides(), vault)
    scene, nan = record(session, "Scene 2"), record(session, "Nan")
    assert [(one.name, one.chapter) for one in session.scenes[-2:]] == [
        ("Scene 2", "Act 1"),
        ("Scene 10", "Act 1"),
    ]
    assert scene.notes == (
        "> Fog.\n\n[[Nan|the eel-wife]] and [[Nan#Debts|her debts]].\n![[Nan (picture)]]\n![[old map]]\n"
        "[[Tavern (North)#Rooms|Rooms]] [[Tavern (South)|Tavern]] `[[the eel-wife]]` [[Nowhere]]\n"
        "| a | [[Tavern (South)\\|Tavern]] |\n```\n[[the eel-wife]]\n```\n\n- Title: The traitor's lair"
    )
    assert scene.people == (nan.id,) and not scene.title and color(session, scene.backdrop) == (255, 255, 255)
    pictures = [record(session, name) for name in ("Nan (picture)", "old map")]
    assert scene.handouts == tuple(one.id for one in pictures)
    assert [color(session, one.image) for one in pictures] == [(255, 0, 0), (0, 0, 255)]
    assert Image.open(BytesIO(session.images[nan.portrait])).size == (512, 512)
    assert nan.notes == "Sells eels.\n\n- Aliases: The eel-wife\n- Alive: no" and nan.hidden and not nan.alias
    assert record(session, "Street").notes == "[[Tavern (South)|Tavern]] [[Weather]]"
    assert "See [[Weather|the weather]]." in record(session, "Tavern (North)").notes
    assert record(session, "Weather").kind == "table"
    assert report.summary == "Added 2 scenes, 3 notes, 1 person, 1 table and 2 handouts. 3 left out."
    assert [path for path, _ in report.left_out] == [".obsidian", "art/unused.png", "rules.pdf"]
    assert ("Act 1/Scene 2.md", "Links that lead to nothing yet: Nowhere.") in report.remarks
    assert table_view(session, NOW) == table_view(tides(), NOW)
    write_session(tmp_path / "game.json", session)
    assert read_session(tmp_path / "game.json") == session


def test_importing_again_changes_only_what_the_files_changed(vault):
    session, _ = imported(tides(), vault)
    for path in ("", "Weather.md", "South/Tavern.md", "North", "People/Nan.md", "Act 1/Scene 10.md"):
        assert imported(session, vault / path)[0] is session, path
    alone, _ = imported(session, vault / "Act 1" / "Scene 2.md")
    assert record(alone, "Scene 2").handouts == record(session, "Scene 2").handouts
    street, tavern, scene = (record(session, name) for name in ("Street", "Tavern (South)", "Scene 10"))
    session = with_notes(with_notes(session, street.id, "Mine"), record(session, "Nan").id, "Also mine")
    session = played(session, SavePage(replace(tavern, name="The Eel")))
    session = played(session, SaveScene(replace(scene, title="Dawn")))
    write(vault, {"South/Street.md": "Theirs", "South/Tavern.md": "Hot.", "Act 1/Scene 10.md": "New."})
    session, report = imported(session, vault)
    assert [record(session, name).notes for name in ("Street", "Nan", "The Eel")] == [
        "Mine",
        "Also mine",
        "Hot.",
    ]
    assert (record(session, "Scene 10").notes, record(session, "Scene 10").title) == ("New.", "Dawn")
    assert dict(report.kept) == {
        "South/Street.md": "Both the file and the note Street have changed: text.",
        "People/Nan.md": "The file has nothing new, and the person Nan has changed here: text.",
    }
    assert not report.added and imported(session, vault)[1].kept == report.kept
    session, report = imported(session, vault, overwrite=True)
    assert record(session, "Street").notes == "Theirs" and record(session, "Scene 10").title == "Dawn"
    assert not report.kept


def test_a_namesake_from_elsewhere_is_not_overwritten(tmp_path):
    session, _ = imported(tides(), write(tmp_path / "One", {"Intro.md": "First"}))
    again, report = imported(session, write(tmp_path / "Two", {"intro.md": "Second"}))
    assert again is session and "already the note Intro" in report.kept[0][1]


def test_a_file_that_is_moved_or_given_a_type_is_still_one_thing(tmp_path):
    vault = write(tmp_path / "Vault", {"Osk.md": "Rows.", "Bell.md": "Rings."})
    session, _ = imported(tides(), vault)
    (vault / "Bell.md").unlink()
    session, report = imported(
        session, write(vault, {"Osk.md": "---\ntype: person\n---\nRows.", "a/Bell.md": "Cracked."})
    )
    assert [(one.name, one.notes) for one in session.pages] == [("Bell", "Cracked.")]
    assert [one.name for one in session.people.values()] == ["Osk"] and len(report.updated) == 2
    assert imported(session, vault)[0] is session


def test_a_handout_that_changes_comes_off_the_table_screen(tmp_path):
    vault = write(tmp_path / "Vault", {"Letter.md": "---\ntype: handout\n---\nCome."})
    session, _ = imported(tides(), vault)
    session = played(session, ShowHandout(record(session, "Letter").id))
    session, _ = imported(session, write(vault, {"Letter.md": "---\ntype: handout\n---\nA secret."}))
    assert record(session, "Letter").text == "A secret." and not session.scene.shown_handout


@pytest.mark.skipif(os.name == "nt", reason="Symbolic links need a privilege")
@pytest.mark.parametrize("start", ["", "Note.md"])
def test_nothing_outside_the_folder_is_read(tmp_path, start):
    outside = write(tmp_path / "outside", {"secret.md": "Secret", "secret.png": png("red")})
    names = ["../outside/secret.png", "%2e%2e/outside/secret.png", outside / "secret.png", "linked.png"]
    names += [
        "door/secret.png",
        (outside / "secret.png").as_uri(),
        "https://example.invalid/a.png",
        "drawing.svg",
    ]
    text = "\n".join(f"![]({name}) ![[{name}]]" for name in names) + "\n![](own.png)"
    vault = write(tmp_path / "Vault", {"Note.md": text, "own.png": png("blue"), "drawing.svg": "<svg/>"})
    (vault / "linked.png").symlink_to(outside / "secret.png")
    (vault / "linked.md").symlink_to(outside / "secret.md")
    (vault / "door").symlink_to(outside)
    session, report = imported(tides(), vault / start)
    assert [one.name for _, one in report.added] == ["Note", "own"] and len(session.images) == 1
    assert record(session, "Note").notes == text.replace("![](own.png)", "![[own]]") and report.remarks
    assert start or sum("not followed" in why for _, why in report.left_out) == 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    text = "---\r\ntype: person\r\n---\r\nZoë's café\r\nis shut.\r\n"
    vault = write(
        tmp_path / "Vault", {"Rene\u0301.MD": text.encode(encoding), "Empty.md": "", "b.md": "[[René]]"}
    )
    session, report = imported(tides(), vault)
    assert [(one.name, one.notes) for one in session.people.values()] == [("René", "Zoë's café\nis shut.")]
    assert report.is_guessed == bool(report.remarks) == (encoding == "cp1252") and len(report.added) == 3


def test_an_encoding_is_only_for_files_that_are_not_unicode(tmp_path):
    vault = write(tmp_path / "Vault", {"a.md": "Paweł".encode("cp1250"), "b.md": "Paweł"})
    session, _ = imported(tides(), vault, encoding="windows-1250")
    assert [one.notes for one in session.pages] == ["Paweł", "Paweł"]
    with pytest.raises(Refusal, match="not an encoding"):
        read_notes(vault, session, "nonsense")


@pytest.mark.parametrize(
    "top", ["type: scene\ntitle: a: b", "a: &a [x]\nb: [*a, *a]", "a: " + "[" * 3000, "a: " + "x" * 20_000]
)
def test_front_matter_that_cannot_be_read_is_kept_as_text(tmp_path, top):
    session, report = imported(tides(), write(tmp_path / "Vault", {"a.md": f"---\n{top}\n---\nText"}))
    assert session.pages[0].notes == f"---\n{top}\n---\nText" and "front matter" in report.remarks[0][1]


def test_bad_files_are_named_and_the_rest_comes_in(tmp_path):
    files = {
        "big.md": "x" * 1_000_001,
        "binary.md": png("red"),
        "a.md": "![[cut.png]]",
        "cut.png": png("red")[:30],
    }
    files["gap.md"] = "---\ntype: table\n---\n1-2 Fog\n4-6 Rain"
    session, report = imported(tides(), vault := write(tmp_path / "Vault", files))
    assert [one.name for one in session.pages] == ["a", "gap"] and "gap" in report.remarks[-1][1]
    assert [path for path, _ in report.left_out] == ["big.md", "binary.md", "cut.png"]
    with pytest.raises(Refusal, match=r"Nothing is imported .* at most 1 MB"):
        read_notes(vault / "big.md", session)
    with pytest.raises(Refusal, match="no Markdown"):
        read_notes(write(tmp_path / "Art", {"a.png": png("red")}), session)


@pytest.mark.parametrize(
    ("module", "limit"),
    [
        (folder_module, "MOST_FILES"),
        (folder_module, "MOST_NOTES"),
        (importing, "MOST_TEXT"),
        (importing, "MOST_PICTURES"),
    ],
)
def test_past_a_limit_no_picture_is_even_read(vault, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 2)
    monkeypatch.setattr(importing, "stored_picture", None)
    with pytest.raises(Refusal, match="the limit is"):
        read_notes(vault, tides())


def content(session):
    names = {one.id: one.name for one in (*session.people.values(), *session.handouts)}
    return (
        [
            (
                one.name,
                one.chapter,
                one.title,
                one.notes,
                one.backdrop,
                [names[id] for id in one.people + one.handouts],
            )
            for one in session.scenes
        ],
        sorted((one.name, one.alias, one.notes, one.portrait) for one in session.people.values()),
        sorted((one.name, one.text, one.image) for one in session.handouts),
        sorted((one.name, one.kind, one.notes) for one in session.pages if one.name not in SHEETS),
    )


SAMPLE = sample_session("tides")
SHEETS = {one.name for one in (*SAMPLE.characters, *SAMPLE.library, *SAMPLE.encounters)}
EMPTY = replace(tides(), scenes=(), handouts=(), library=(), encounters=(), characters=())


def test_notes_go_out_and_come_back(vault, tmp_path):
    session, _ = imported(SAMPLE, vault)
    session = played(
        session,
        SaveHandout(
            Handout("", "<b>R&D</b>", image=image_id(png("pink"))), {image_id(png("pink")): png("pink")}
        ),
    )
    write_notes(out := tmp_path / "Out", session)
    assert imported(session, out)[0] is session
    fresh, report = imported(EMPTY, out)
    assert content(fresh) == content(session) and not report.left_out
    assert imported(fresh, out)[0] is fresh
    links = [link["name"] for one in noted(fresh) for link in links_in(one.notes)]
    assert {name for name in links if not Links(fresh).target(name)} == {"Nowhere", "the eel-wife"}
    with pytest.raises(Refusal, match="new or empty"):
        write_notes(out, session)


def test_an_export_is_edited_elsewhere_and_brought_back(tmp_path):
    write_notes(out := tmp_path / "Out", SAMPLE)
    for name in ("Scenes/The toll house.md", "Foes/Bandit.md", "People/Wenna.md"):
        write(out, {name: (out / name).read_text(encoding="utf-8") + "More."})
    session = played(
        with_notes(SAMPLE, "child", "Mine"), SaveScene(replace(SAMPLE.scenes[1], name="The inn"))
    )
    session, report = imported(session, out)
    assert record(session, "The inn").notes.endswith("More.") and record(session, "Bandit").notes.endswith(
        "More."
    )
    assert [path for path, _ in report.kept] == ["People/Wenna.md"] and not report.added
    assert (
        session.people["child"].notes == "Mine"
        and record(session, "The inn").encounter == SAMPLE.scenes[1].encounter
    )


def test_a_copy_of_an_exported_file_is_someone_else_and_a_renamed_one_is_not(tmp_path):
    write_notes(out := tmp_path / "Out", SAMPLE)
    write(out, {"People/Bo.md": (out / "People/Wenna.md").read_text(encoding="utf-8") + "Bo"})
    (out / "Tables/Flotsam.md").rename(out / "Tables/Jetsam.md")
    for path in (out, out / "People/Bo.md"):
        _, report = imported(SAMPLE, path)
        assert [one.name for _, one in report.added] == ["Bo"] and not report.updated


AWKWARD = [
    "CON",
    "nul.txt",
    "a/b",
    "a:b",
    "a?b",
    "..",
    ".hidden",
    "Room #3",
    "dot.",
    "語" * 150,
    "語" * 151,
    "007",
]


@settings(max_examples=12)
@given(st.lists(st.sampled_from(AWKWARD), min_size=3, max_size=8, unique=True))
def test_any_name_makes_a_file_for_any_system(tmp_path_factory, names):
    notes = " ".join(f"[[{name}]] [[{name}|it]]" for name in names)
    pages = tuple(Page(str(at), name, f"---\na: b\n---\n{notes}") for at, name in enumerate(names))
    session = replace(EMPTY, pages=pages, scenes=(Scene("s", names[0], notes=notes),))
    write_notes(out := tmp_path_factory.mktemp("out"), session)
    files = [file.name for file in out.rglob("*.md")]
    assert len({name.casefold() for name in files}) == len(names) + 1
    assert not [name for name in files if re.search(r'[<>:"\\|?*#]|^(con|nul)\.|^\.|[. ]\.md', name, re.I)]
    written = (next((out / "Scenes").iterdir())).read_text(encoding="utf-8")
    assert all(f"{link['name']}.md" in files for link in links_in(written))
    assert content(imported(EMPTY, out)[0]) == content(session)
