import pytest
from msgspec.structs import replace

from gmtool.model.fight import Encounter, Squad
from gmtool.rules.combat.fights import StartFight
from gmtool.ui.prepare.encounter_sheet import EncounterSheet
from gmtool.ui.prepare.foe_sheet import FoeSheet
from tests.support import tides
from tests.ui.prepare.desk import Preparer
from tests.ui.prepare.forms import Form


@pytest.fixture
def context(open_window):
    return open_window(tides()).context


@pytest.fixture
def gm(context):
    gm = Preparer(context.window)
    gm.press("Ctrl+L")
    return gm


def listed(gm):
    return [key for key in gm.outline.keys() if ":" not in key]  # noqa: SIM118


def back_in_the_window(gm):
    Form(gm.window)


def test_search_ignores_case_and_accents_and_finds_encounters_by_their_foes(gm):
    assert len(listed(gm)) == len(tides().library) + len(tides().encounters)
    gm.type("VÉILED")
    assert listed(gm) == ["warden"]
    gm.fill("Find", "bell ward")
    assert listed(gm) == ["warden", "chapel"]
    gm.press("Escape")
    gm.press("Escape")
    assert "section:Scenes" in gm.outline.keys()  # noqa: SIM118


def test_duplicate_remove_and_undo_even_from_the_search_field(context, gm):
    gm.open("Bandit")
    gm.outline.menu_wanted.emit("bandit", gm.outline.below("bandit"))
    gm.menu("Duplicate")
    copy = context.session.library[-1]
    assert (copy.name, gm.view.key) == ("Bandit copy", copy.id)
    back_in_the_window(gm)
    gm.open("Bandit")
    gm.press("Delete")
    assert "bandit" not in listed(gm) and gm.outline.current_key() == copy.id
    gm.press("Ctrl+F")
    gm.type("troll")
    gm.press("Ctrl+Z")
    assert gm.outline.current_key() == "bandit"
    gm.press("Ctrl+Z")
    assert context.session is tides()
    gm.press("Ctrl+Shift+Z")
    assert context.session.library[-1] == copy


def test_search_and_edit_by_keyboard(context, gm):
    gm.type("troll")
    gm.press("Down")
    gm.press("Return")
    sheet = Form(gm.window.findChild(FoeSheet))
    sheet.type(" King")
    sheet.press("Return")
    assert gm.page.name.text() == "Weir Troll King"
    assert len(context.session.library) == len(tides().library)


def test_adding_to_the_running_fight(context, gm):
    context.dispatch(StartFight("chapel"))
    assert not gm.is_preparing
    gm.press("Ctrl+L")
    gm.open("Bandit")
    gm.fill("How many", "3", gm.view)
    gm.pick(gm["Zone"], "Belfry")
    gm.click("Add to fight")
    added = context.session.foes[-3:]
    assert [(foe.label, foe.hidden) for foe in added] == [(f"Bandit {n}", True) for n in (1, 2, 3)]
    assert context.session.fight.combatant(added[0].id).zone == "Belfry"
    back_in_the_window(gm)
    gm.put("How many", "500")
    assert "at most 500" in gm.notices


def test_preparing_an_encounter_and_starting_it_by_keyboard(context, gm):
    gm.new("Encounters")
    sheet = Form(gm.window.findChild(EncounterSheet))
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

    back_in_the_window(gm)
    assert gm.view.key == saved.id
    gm.press("Right")
    gm.press("Space")
    assert (context.session.fight.name, len(context.session.fight.foes), gm.is_preparing) == (
        "<b>R&D</b>",
        2,
        False,
    )


def test_a_renamed_zone_keeps_its_people_and_a_removed_one_lets_them_go(context):
    ferry = tides().encounters[0]
    sheet = Form(EncounterSheet(context, ferry, context.window))
    sheet.click("Remove zone")
    sheet.fill("Zone name", "Jetty")
    sheet.click("Save")
    saved = context.session.encounters[0]
    assert (saved.zones, saved.party_zone) == (("Jetty", "Reeds"), "")
    assert [squad.zone for squad in saved.squads] == ["Jetty", "Jetty", "Reeds"]


def test_an_encounter_with_no_foes_to_choose_says_what_to_do(prepare):
    gm = prepare(replace(tides(), library=(), encounters=()))
    gm.new("Encounters")
    sheet = Form(gm.window.findChild(EncounterSheet))
    assert not sheet["Add foes"].isEnabled() and "no foes yet" in sheet.message()
