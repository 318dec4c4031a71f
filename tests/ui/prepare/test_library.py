import pytest
from msgspec.structs import replace

from gmtool.model.fight import Encounter, Squad
from gmtool.rules.combat.fights import StartFight
from gmtool.ui.prepare.encounter_sheet import EncounterSheet
from gmtool.ui.prepare.foe_sheet import FoeSheet
from gmtool.ui.prepare.library import LibraryDialog
from tests.support import tides
from tests.ui.prepare.forms import Form


@pytest.fixture
def context(open_window):
    return open_window(tides()).context


@pytest.fixture
def library(context):
    return Form(LibraryDialog(context, context.window), modal=False)


def test_search_ignores_case_and_accents_and_finds_encounters_by_their_foes(library):
    library.type("VÉILED")
    assert library["Foes"].keys() == ["warden"]
    library.fill("Search", "bell ward")
    assert library["Encounters"].keys() == ["chapel"]
    library.type("zzz")
    assert library["Foes"].empty_text == "No foe matches."
    assert not library["Edit foe"].isEnabled()


def test_duplicate_remove_and_undo_even_from_the_search_field(context, library):
    library.card(library["Foes"], "bandit")
    library.click("Duplicate foe")
    copy = context.session.library[-1]
    assert (copy.name, library["Foes"].current_key()) == ("Bandit copy", copy.id)
    library.card(library["Foes"], "bandit")
    library.press("Delete")
    assert "bandit" not in library["Foes"].keys()  # noqa: SIM118
    assert library.message() == "Remove Bandit from the library"
    library.press("Ctrl+F")
    library.type("troll")
    library.press("Ctrl+Z")
    assert library["Foes"].current_key() == "bandit"
    library.press("Ctrl+Z")
    assert context.session is tides()
    library.press("Ctrl+Shift+Z")
    assert context.session.library[-1] == copy


def test_search_and_edit_by_keyboard(context, library):
    library.type("troll")
    library.press("Return")
    library.press("Return")
    sheet = Form(library.window.findChild(FoeSheet))
    sheet.type(" King")
    sheet.press("Return")
    assert library["Foes"].card(library["Foes"].current_key()).summary.startswith("Weir Troll King")
    assert len(context.session.library) == len(tides().library)


def test_adding_to_the_running_fight(context, library):
    assert not library["Add to fight"].isEnabled()
    context.dispatch(StartFight("chapel"))
    library.card(library["Foes"], "bandit")
    library.fill("How many", "3")
    library.pick(library["Zone"], "Belfry")
    library.click("Add to fight")
    added = context.session.foes[-3:]
    assert [(foe.label, foe.hidden) for foe in added] == [(f"Bandit {n}", True) for n in (1, 2, 3)]
    assert context.session.fight.combatant(added[0].id).zone == "Belfry"
    library.fill("How many", "500")
    library.press("Return")
    assert "at most 500" in library.message()


def test_preparing_an_encounter_and_starting_it_with_one_click(context, library):
    library.click("New encounter")
    sheet = Form(library.window.findChild(EncounterSheet))
    for zone in ("Road", "Ditch"):
        sheet.click("Add zone")
        sheet.type(zone)
    sheet.pick(sheet["Party's zone"], "Road")
    sheet.click("Add foes")
    sheet.pick(sheet["Foe"], "Marsh Archer")
    sheet.fill("Count", "2")
    sheet.pick(sheet["Zone"], "Ditch")
    sheet.click("Reserve")
    sheet.click("Save")
    assert sheet.message() == "Give the encounter a name."
    sheet.type("<b>R&D</b>")
    sheet.press("Return")
    saved = context.session.encounters[-1]
    squads = (Squad("archer", 2, "Ditch", reserve=True),)
    assert saved == Encounter(saved.id, "<b>R&D</b>", squads, ("Road", "Ditch"), "Road")

    closed = []
    library.window.finished.connect(closed.append)
    library.card(library["Encounters"], saved.id, "Start")
    assert (context.session.fight.name, len(context.session.foes), len(closed)) == ("<b>R&D</b>", 2, 1)


def test_a_renamed_zone_keeps_its_people_and_a_removed_one_lets_them_go(context):
    ferry = tides().encounters[0]
    sheet = Form(EncounterSheet(context, ferry, context.window))
    sheet.click("Remove zone")
    sheet.fill("Zone name", "Jetty")
    sheet.click("Save")
    saved = context.session.encounters[0]
    assert (saved.zones, saved.party_zone) == (("Jetty", "Reeds"), "")
    assert [squad.zone for squad in saved.squads] == ["Jetty", "Jetty", "Reeds"]


def test_an_empty_library_says_what_to_do(open_window):
    context = open_window(replace(tides(), library=(), encounters=())).context
    library = Form(LibraryDialog(context, context.window), modal=False)
    assert "New foe" in library["Foes"].empty_text
    library.click("New encounter")
    sheet = Form(library.window.findChild(EncounterSheet))
    assert not sheet["Add foes"].isEnabled() and "no foes yet" in sheet.message()


def test_a_card_gives_the_damage_of_the_foes_weapon(library):
    assert "Damage 2" in library["Foes"].card("captain").summary
