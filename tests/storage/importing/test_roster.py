import csv
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.ability import Dose
from gmtool.model.creature import Item, Training
from gmtool.rules.creatures.roster import SaveCharacters
from gmtool.storage.exporting.roster import roster_csv, template_csv
from gmtool.storage.importing.roster import paste_roster, read_roster
from tests.support import FIXTURES, changed, edited, magitech, played, tides

CLEAN = (FIXTURES / "tides-party.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(CLEAN)))
EMPTY = replace(tides(), characters=())


def table(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def each_cell(change):
    return [[change(cell) for cell in row] for row in ROWS]


def workbook(suffix, old=b"", new=b""):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(FIXTURES / f"tides-party.{suffix}") as source,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        assert any(old in source.read(name) for name in source.namelist())
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new, 1))
    return packed.getvalue()


@pytest.fixture
def read(tmp_path):
    def from_content(content, session=EMPTY):
        (tmp_path / "roster").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(tmp_path / "roster", session)

    return from_content


def sheets(characters):
    return [
        replace(one, id="", color=0, gear=tuple(replace(item, id="") for item in one.gear))
        for one in characters
    ]


def test_the_samples(read):
    anghor, _, tamsin, zoe = read(CLEAN).characters
    assert (anghor.health, anghor.attributes["Body"], anghor.notes) == (14, 4, "Owes the ferryman")
    assert anghor.skills["Melee"] == Training(3, ("Blades", "Unarmed Combat"), expert=True)
    assert anghor.gear == (Item("", "Longsword", 2, 2, used_for="Blades", damage=2), Item("", "Rope"))
    assert tamsin.skills["Arcane"].specializations == ("Azure Tide",) and zoe.name == "Zoë"
    kessa = read_roster(FIXTURES / "magitech-crew.csv", replace(magitech(), characters=())).characters[0]
    assert kessa.max_health == 22 and kessa.skills == {
        "Stealth": Training(2, expert=True),
        "Negotiation": Training(3),
    }


VARIANTS = {
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "big-endian UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "semicolons": table(ROWS, ";"),
    "tabs": table(ROWS, "\t"),
    "mark": CLEAN.encode("utf-8-sig"),
    "utf-16": table(ROWS, "\t").encode("utf-16"),
    "utf-32": CLEAN.encode("utf-32"),
    "xls": (FIXTURES / "tides-party.xls").read_bytes(),
    "xlsb": (FIXTURES / "tides-party.xlsb").read_bytes(),
    "charts": (FIXTURES / "tides-party-charts.xlsx").read_bytes(),
    "case": table(
        [[cell.upper() for cell in ROWS[0]], *([r[0], *map(str.lower, r[1:-2]), *r[-2:]] for r in ROWS[1:])]
    ),
    "spaces": table(each_cell(lambda cell: f" {cell}\xa0 ")),
    "decimals": table(each_cell(lambda cell: f"{cell}.0" if cell.isdigit() else cell)),
    "decimal commas": table(each_cell(lambda cell: f"{cell},0" if cell.isdigit() else cell), ";"),
    "title and empty rows": table([["Name of the party, 2; 3"], [], *ROWS[:2], [""] * 19, *ROWS[2:], []]),
    "reversed": table([row[::-1] for row in ROWS]),
    "old line ends": CLEAN.replace("\n", "\r"),
    "xlsx": workbook("xlsx"),
    "ods": workbook("ods"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_as_people_save_it(read, variant):
    roster = read(VARIANTS[variant])
    assert (roster.characters, roster.problems, roster.warnings) == (read(CLEAN).characters, (), ())


@pytest.mark.parametrize("name", ["尽羚旷槛", "Žofie Ø’Ñ", "Ярослав"])
def test_utf8_is_never_taken_for_another_encoding(read, name):
    assert read(CLEAN.replace("Anghor", name)).characters[0].name == name


def test_every_bad_cell_is_listed_and_nothing_is_imported(read):
    faulty = (
        CLEAN.replace("Anghor,4,2", "Anghor,four,2.5").replace("(Bows)", "(Bowes)").replace("Zoë", "mirel")
    )
    roster = read(faulty)
    assert [(one.row, one.column) for one in roster.problems] == [
        (2, "Body"), (2, "Agility"), (3, "Marksmanship"), (5, "Name")
    ]  # fmt: skip
    assert "is it Bows?" in roster.problems[2].text and roster.characters == ()


def test_what_is_left_out_is_reported(read):
    roster = read(CLEAN.replace("Athletics", "Atheltics") + "Total,11,11,10,11,12,44\n")
    assert len(roster.characters) == 4
    assert [str(warning) for warning in roster.warnings] == [
        "Row 1, Atheltics: Tides has no such column (is it Athletics?), so it is left out.",
        'Row 6: "Total" sums up the others, so it is left out.',
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("Soul,", "Body,"), "there already is a column for Body"),
        (CLEAN.replace("Soul,", "Sole,"), "a new character needs Soul"),
        (CLEAN.replace("Owes the", "Owes, the"), "more cells than the header"),
        (CLEAN.replace(",14,", ",1.000,"), '"1.000" is not a whole number'),
        (CLEAN.replace("(Polearms)", "(Polarms)"), "Staff: "),
        (workbook("xlsx", b'"I4" t="n"><v>2', b'"I4" t="e"><v>#REF!'), 'Row 4, Athletics: "#REF!'),
    ],
    ids=range(6),
)
def test_what_is_ambiguous_names_its_cause(read, content, message):
    assert message in " ".join(map(str, read(content).problems))


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_broken_formula_is_never_read_as_an_empty_cell(suffix):
    roster = read_roster(FIXTURES / f"broken-formulas.{suffix}", EMPTY)
    assert [(one.row, one.column, one.text.split()[0]) for one in roster.problems] == [
        (2, "Body", '"#DIV/0!"'), (2, "Athletics", '"#N/A"')
    ]  # fmt: skip
    assert roster.characters == ()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        ("a,b", "no header row"),
        (CLEAN.replace("Afraid", '"Afraid').rpartition("Zoë")[0] + "Zoë,1\n", "row 4 opens a quotation mark"),
        (table([ROWS[0], *ROWS[1:2] * 2001]), "at most 2,000 rows"),
        (CLEAN + "," * 2000 + "x", "more than 1,000 columns"),
        (b"\n" * 10_000_001, "at most 10 MB"),
        (b"\x89PNG\0\0\x81", "bytes that are not text"),
        (CLEAN.replace("Owes", "Ow\0s") + " " * (len(CLEAN.encode()) % 2), "bytes that are not text"),
        ("Name,Gear\n" + f"Ann,{'Rope;' * 200}\n" * 251, "at most 50,000 entries"),
        (workbook("xlsx")[:900], "not a readable"),
        (workbook("xlsx", b'r="B4"', b'r="XFD1048576"'), "at most 500,000 cells"),
        (
            workbook("ods", b"<table:table-row>", b'<table:table-row table:number-rows-repeated="99999999">'),
            "at most",
        ),
    ],
    ids=range(12),
)
def test_what_is_no_roster_is_refused(read, content, message):
    with pytest.raises(Refusal, match=message):
        read(content)


def test_importing_again_updates_by_name_and_keeps_the_state_of_play(read):
    sword, rope = tides().character("anghor").gear
    state = {"health": 9, "stress": 2, "conditions": {"Fear": 1}, "portrait": "face"}
    session = edited(tides(), "anghor", gear=(replace(sword, bonus=1), rope), **state)
    roster = read(CLEAN.replace("Anghor,4", "ANGHOR,5").replace(",14,", ",16,"), session)
    after = played(session, SaveCharacters(roster.characters))
    before = session.character("anghor")
    assert [one.id for one in after.characters] == [one.id for one in session.characters]
    assert after.character("anghor") == changed(
        before, health=11, max_health=16, attributes={**before.attributes, "Body": 5}
    )


@pytest.mark.parametrize("session", [tides(), magitech()], ids=["tides", "magitech"])
def test_an_export_imports_back_equal(read, session):
    assert read(roster_csv(session), session).characters == session.characters
    assert sheets(read(roster_csv(session), replace(session, characters=())).characters) == sheets(
        session.characters
    )


TEXT = st.lists(st.sampled_from([*"=+-@'\";,()/ 1aZ\t\n", "ë", "+2", "damage 2"]), max_size=9).map("".join)
NAMES = TEXT.map(lambda text: " ".join(text.split())).filter(bool)


@given(NAMES, NAMES, TEXT.map(str.strip), st.integers(0, 2), st.booleans())
def test_any_text_comes_back_and_never_runs_as_a_formula(name, item, notes, bonus, detailed):
    gear = (Item("a", item, bonus, 2, True, "Blades", 1, "Metal", Dose("Sleeping", 3)),) * detailed
    state = {"stress": 3, "health": 0, "conditions": {"Dazed": 2}, "retired": True}
    session = edited(tides(), "anghor", name=name, notes=notes, gear=(*gear, Item("b", item)), **state)
    text = roster_csv(session).decode("utf-8-sig")
    assert sheets(paste_roster(text, EMPTY).characters) == sheets(session.characters)
    for delimiter in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text, None), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


@given(st.lists(TEXT, min_size=19, max_size=19))
def test_any_row_gives_characters_or_problems(row):
    roster = paste_roster(table([*ROWS, row]), EMPTY)
    assert bool(roster.characters) != bool(roster.problems)


def test_the_template_has_every_attribute_and_skill(read):
    header = template_csv(magitech()).decode("utf-8-sig").strip().split(",")
    assert len(header) == 1 + 8 + 1 + 25 + 7 and header[0] == "Name"
    assert (
        read(template_csv(magitech()) + b"Ada,1,2,3,4,5,1,2,3,20", magitech()).characters[0].max_health == 20
    )


@pytest.mark.parametrize(("length", "uses", "refused"), [(3, 1, False), (1_000_000, 40, True)])
def test_text_that_cells_share_counts_for_each_of_them(read, length, uses, refused):
    cells = b'<c t="s"><v>0</v></c>' * uses
    packed = io.BytesIO(workbook("xlsx", b"</sheetData>", b"<row>" + cells + b"</row></sheetData>"))
    with zipfile.ZipFile(packed, "a") as book:
        book.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'x' * length}</t></si></sst>")
    if refused:
        with pytest.raises(Refusal, match="more than 30 MB of text"):
            read(packed.getvalue())
    else:
        assert read(packed.getvalue()).rows[-1].character.name == "xxx"


@pytest.mark.parametrize("name", ["Zoë", "José", "Bjørn", "Müller", "Françoise", "Šárka", "D’Arcy", "Þór"])
@pytest.mark.parametrize("end", ["", "\n"])
def test_a_short_windows_file_keeps_its_accents(read, name, end):
    content = f"Name;Body;Agility;Mind;Awareness;Soul;Stamina\n{name};2;2;2;2;2;9{end}".encode("cp1252")
    assert read(content).characters[0].name == name


@pytest.mark.parametrize(
    ("last", "is_a_character"),
    [
        ("Sum,3,2,2,4,3,12", True),
        ("Total,4,4,2,2,2,10", True),
        ("Average,3,3,3,3,3,10", True),
        ("Sum,4,4,3,5,5,19", False),
        ("Average,2,2,1.5,2.5,2.5,9.5", False),
        ("Average,2,2,2,3,3,10", False),
        ("Total,13,12,11,14,12,50", False),
        ("Total,,,,,,19", False),
    ],
)
def test_a_last_row_is_left_out_only_if_it_is_no_character(read, last, is_a_character):
    roster = read(f"Name,Body,Agility,Mind,Awareness,Soul,Stamina\nA,2,2,1,2,3,9\nB,2,2,2,3,2,10\n{last}")
    assert (len(roster.characters), len(roster.warnings)) == ((3, 0) if is_a_character else (2, 1))


def test_a_slip_in_the_row_of_a_character_called_sum_is_reported(read):
    roster = read(CLEAN + "Sum,3,two,2,4,3,12\n")
    assert [(problem.row, problem.column) for problem in roster.problems] == [(6, "Agility")]
