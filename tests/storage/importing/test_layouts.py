import io
import zipfile

import pytest
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.rules.creatures.roster import SaveCharacters
from gmtool.storage.importing import workbook
from gmtool.storage.importing.findings import RosterChoices
from gmtool.storage.importing.roster import read_roster
from gmtool.storage.importing.titles import COUNTER, LEFT_OUT
from tests.support import FIXTURES, played, tides
from tests.workbooks import PARTY, as_csv, as_xlsx, retitled, turned

EMPTY = replace(tides(), characters=())
HEADER, *ROWS = PARTY
OLD = [HEADER, *([row[0], *"11111111", ""] for row in ROWS)]


@pytest.fixture
def read(tmp_path):
    def from_content(content, session=EMPTY, **choices):
        (tmp_path / "roster").write_bytes(content if isinstance(content, bytes) else as_csv(content))
        return read_roster(tmp_path / "roster", session, RosterChoices(**choices))

    return from_content


def told(remarks):
    return " ".join(map(str, remarks))


def dots(cell):
    return ("●" * int(cell)).ljust(5, "○") if cell.isdigit() and int(cell) < 6 else cell


LAYOUTS = {
    "in columns": turned(PARTY),
    "in columns, with a title, headings and a margin": [
        ["", *row]
        for row in (["The party"], [], *turned(retitled(Name=""))[:7], ["Skills"], *turned(PARTY)[7:])
    ],
    "no title over the names": retitled(Name=""),
    "attributes in brackets": retitled(
        Melee="Melee (Body)", Athletics="Athletics [BOD/AGI]", Body="Body (BOD)"
    ),
    "dots": [list(map(dots, row)) for row in PARTY],
    "groups over titles": [
        ["Name", "Attributes", *[""] * 4, "Stamina", "Skills"],
        *retitled(Name="", Stamina=""),
    ],
    "attributes under skills": [HEADER, [*[""] * 7, "Body", "Body"], *ROWS],
    "HP beside Max HP": [[*retitled(Stamina="Max HP")[0], "HP"], *([*row, row[6]] for row in ROWS)],
    "HP over Current and Max": [
        [*HEADER[:6], "HP", "", *HEADER[7:]],
        [*[""] * 6, "Current", "Max"],
        *([*row[:7], *row[6:]] for row in ROWS),
    ],
    "a hidden sheet": as_xlsx({"Old": OLD, "Party": PARTY}, hidden=["Old"]),
    "a template first": as_xlsx({"Template": [[*HEADER, "Gear"]], "Empty": [], "Party": PARTY}),
    "a sheet each": as_xlsx({"Blank": [HEADER], **{row[0]: [HEADER, row] for row in ROWS}}),
    "an upright sheet each": as_xlsx({f"PC {at}": turned([HEADER, row]) for at, row in enumerate(ROWS)}),
    "names only on the tabs": as_xlsx({row[0]: turned([HEADER[1:], row[1:]]) for row in ROWS}),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_party(read, layout):
    roster = read(LAYOUTS[layout])
    assert (roster.characters, roster.problems, roster.warnings) == (read(PARTY).characters, (), ())
    assert [(one.name, one.max_health) for one in roster.characters] == [
        (row[0], int(row[6])) for row in ROWS
    ]


def test_hp_beside_its_maximum_is_what_is_left(read):
    (one,) = read([[*retitled(Stamina="HP")[0], "HP (max)"], [*ROWS[0], "20"]]).characters
    assert (one.health, one.max_health) == (14, 20)


def test_short_titles_are_read_and_reported(read):
    roster = read(retitled(Body="BOD", Mind="MND", Athletics="Athl."))
    assert roster.characters == read(PARTY).characters
    assert "BOD as Body, MND as Mind, Athl. as Athletics" in told(roster.warnings)


def test_a_column_of_words_or_one_beside_the_whole_title_is_no_short_title(read):
    roster = read([[*HEADER, "Mark", "Mel"], [*ROWS[0], "a scar", "5"]])
    assert roster.characters == read(PARTY).characters[:1]
    assert [one.column for one in roster.warnings] == ["Mark", "Mel"]


def test_a_short_title_for_two_skills_waits_for_the_gm(read):
    game = EMPTY.ruleset
    session = replace(
        EMPTY, ruleset=replace(game, skills=(*game.skills, replace(game.skill("Melee"), name="Melody")))
    )
    assert "Row 1, Mel: it could be Melee or Melody" in told(read(retitled(Melee="Mel"), session).problems)
    assert read(retitled(Melee="Mel"), session, columns={"Mel": "Melee"}).characters == read(PARTY).characters


def test_the_gm_can_say_what_every_column_is(read):
    foreign = [[f"Spalte {at}" for at in range(len(HEADER))], *ROWS]
    assert "no header row" in told(read(foreign).problems)
    roster = read(foreign, columns=dict(zip(foreign[0], HEADER, strict=True)))
    assert (roster.characters, roster.warnings) == (read(PARTY).characters, ())


def test_the_gm_can_choose_between_twins_and_make_a_counter(read):
    rows = [[*HEADER, "Body", "Luck"], [*ROWS[0], "5", "3"]]
    assert "Body (column K): there already is" in told(read(rows).problems)
    (one,) = read(rows, columns={"body": LEFT_OUT, "Luck": COUNTER}).characters
    assert (one.attributes["Body"], [own.name for own in one.trackers]) == (5, ["Luck"])


def test_a_fault_is_placed_by_its_sheet_and_column(read):
    sheets = {"A": turned(PARTY[:2]), "B": turned([HEADER, ["Ásta", "x", *ROWS[1][2:]]])}
    assert [str(one) for one in read(as_xlsx(sheets)).problems] == [
        'Sheet B, column B, Body: "x" is not a whole number from 0 to 100.',
        "Sheet B, column B, Name: Ásta is also in sheet A, column B.",
    ]


def test_a_sheet_without_a_column_leaves_that_value_alone(read):
    session = played(EMPTY, SaveCharacters(read(PARTY).characters))
    roster = read(as_xlsx({"A": [HEADER[:7], ROWS[0][:7]], "B": [HEADER, ROWS[1]]}), session)
    assert roster.characters == session.characters[:2]


def test_other_rosters_are_left_out_until_they_are_chosen(read):
    book = as_xlsx(
        {"Example": [HEADER, ["Nobody", *ROWS[0][1:]]], "Party": PARTY, "Old": OLD}, hidden=["Old"]
    )
    assert (len(read(book).characters), told(read(book).warnings)) == (3, 'The sheet "Example" is left out.')
    assert len(read(book, sheets=["party", "Example"]).characters) == 4
    assert read(book, sheets=["Old"]).characters[0].max_health == 1
    assert "Only a hidden sheet" in told(read(as_xlsx({"A": [["x"]], "Old": OLD}, ["Old"])).problems)


@pytest.mark.parametrize(
    ("encoding", "name", "as_read"),
    [
        ("windows-1250", "Michał", "Micha³"),
        ("windows-1251", "Пётр", "Ï¸òð"),
        ("mac-roman", "Irène", "Ir\ufffdne"),
    ],
)
def test_an_old_code_page_is_never_garbled_in_silence(read, encoding, name, as_read):
    content = as_csv([HEADER, [name, *ROWS[0][1:]]], encoding)
    roster = read(content)
    assert as_read in (said := told(roster.problems + roster.warnings)) and "windows-1252" in said
    assert roster.readings[encoding] == name and bool(roster.characters) == ("\ufffd" not in as_read)
    roster = read(content, encoding=encoding)
    assert (roster.characters[0].name, roster.warnings) == (name, ())


def test_a_workbook_with_a_password_says_so(read):
    old = (FIXTURES / "tides-party.xls").read_bytes().replace(b"\xe1\0\2\0\xb0\4", b"\x2f\0\2\0\1\0", 1)
    with zipfile.ZipFile(ods := io.BytesIO(), "w") as archive:
        archive.writestr("META-INF/manifest.xml", "<manifest:encryption-data/>")
    for content in ((FIXTURES / "password.xlsx").read_bytes(), old, ods.getvalue()):
        with pytest.raises(Refusal, match="protected by a password"):
            read(content)


def test_a_far_off_cell_in_an_xlsb_is_refused_before_it_is_read(read):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(
            "xl/worksheets/sheet1.bin", b"\x81\1\0" + b"\0\4\xff\xff\x0f\0" + b"\2\4\xff\x3f\0\0"
        )
    with pytest.raises(Refusal, match="row 1,048,576 and column 16,384"):
        read(packed.getvalue())


@pytest.mark.parametrize(
    "error", [type("PanicException", (BaseException,), {}), OverflowError, LookupError, OSError]
)
def test_no_error_of_calamine_escapes(read, monkeypatch, error):
    def fail(value):
        raise error

    monkeypatch.setattr(workbook, "CalamineWorkbook", type("Book", (), {"from_filelike": fail}))
    with pytest.raises(Refusal, match="not a readable"):
        read(as_xlsx({"Party": PARTY}))
