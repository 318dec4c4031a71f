import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor, QGuiApplication, QImage
from PySide6.QtWidgets import QAbstractButton, QScrollArea, QWidget

from gmtool.rules.campaign.handouts import ShowHandout
from gmtool.storage.samples import sample_session
from gmtool.table.build import table_view
from gmtool.ui.prepare.encounter_sheet import EncounterSheet
from gmtool.ui.prepare.foe_sheet import FoeSheet
from tests.ui.prepare.desk import Preparer
from tests.ui.prepare.forms import Form


def test_even_the_live_scene_is_prepared_unseen(prepare, qtbot):
    gm = prepare()
    seen = table_view(gm.session)
    gm.put("Public title", "The gate")
    gm.put("Chapter", "One")
    gm.add("Add a person", "<b>R&D</b>")
    gm.add("Add a countdown", "Dawn")
    image = QImage(40, 30, QImage.Format.Format_RGB32)
    image.fill(QColor("#336699"))
    QGuiApplication.clipboard().setImage(image)
    gm.click("Backdrop")
    gm.menu("Paste")
    qtbot.waitUntil(lambda: bool(gm.session.present_scene.backdrop))
    shown = gm["Backdrop"].grab().toImage()
    assert abs(shown.pixelColor(shown.rect().center()).blue() - 0x99) < 6
    assert table_view(gm.session) == seen and gm.lines("Who is here")[-1] == "<b>R&D</b>"
    gm.click("Play this scene")
    assert (gm.session.scene.title, gm.is_preparing) == ("The gate", False)
    assert gm.session.people_here[-1].hidden


def test_a_scene_takes_and_gives_up_an_encounter(prepare):
    gm = prepare()
    gm.new("Scenes", "Ford")
    gm.add("Choose an encounter", "ambush")
    assert gm.page.record().encounter == "ferry" and gm.page.forecast.isVisible()
    gm.card(gm["Encounter"], "ferry", "Take")
    assert not gm.page.record().encounter and not gm.page.forecast.isVisible()
    gm.add("Choose an encounter", "Wolves")
    Form(gm.window.findChild(EncounterSheet)).press("Return")
    assert gm.page.record().encounter == gm.session.encounters[-1].id and gm.page.name.text() == "Ford"


def test_a_refused_name_stays_to_be_mended_and_one_left_unfinished_is_saved(prepare):
    gm = prepare()
    gm.new("Notes", "Lore")
    gm.new("Notes", "lore")
    assert "taken" in gm.notices and gm.page.name.text() == "lore"
    gm.fill("Name", "Legends", gm.view)
    gm.open("Lore")
    assert gm.session.pages[-1].name == "Legends" and not gm.window.context.controller.drafts
    gm.fill("Name", "Myths", gm.view)
    gm.window.close()
    assert gm.session.pages[-2].name == "Myths"


def test_a_half_typed_field_outlasts_a_crash(prepare, open_window):
    gm = prepare()
    gm.fill("Public title", "The ga", gm.view)
    drafts = dict(gm.window.context.controller.drafts)
    again = Preparer(open_window())
    again.window.context.controller.drafts = drafts
    again.click("Prepare")
    assert again["Public title"].text() == "The ga"


def test_a_person_has_few_numbers_or_a_whole_sheet(prepare):
    gm = prepare()
    gm.new("People", "Eel-wife", "New person")
    gm.type("Knows the tides.")
    gm.put("Public alias", "A woman")
    gm.click("Stamina now down")
    gm.put("Maximum Stamina", "16")
    gm.click("Attack up")
    person = gm.page.record()
    assert (person.alias, person.health, person.max_health, person.attack) == ("A woman", 4, 16, 2)
    gm.click("Sheet…")
    sheet = Form(gm.window.findChild(FoeSheet))
    sheet.click("Dice pools")
    sheet.click("Save")
    person = gm.page.record()
    assert (
        person.rolls_dice and person.notes == "Knows the tides." and person.id not in gm.session.scene.people
    )


def test_a_ships_stations_are_manned_while_it_is_elsewhere(prepare):
    session = sample_session("magitech")
    ship = next(one for one in session.people.values() if len(one.trackers) > len(one.counters))
    gm = prepare(replace(session, scene=replace(session.scene, people=())))
    gm.window.context.page_wanted.emit(ship.id)
    gm.click("Hull now down")
    station = next(one for one in ship.abilities if one.is_rolled)
    crew = next(one for one in session.party if one.id != station.crew)
    gm.pick(gm[f"Crew at {station.name}"], crew.name)
    assert gm.page.record().health == ship.health - 1
    assert replace(station, crew=crew.id) in gm.page.record().abilities


def test_a_table_names_its_faults_and_rolls_in_secret(prepare, qtbot):
    gm = prepare()
    gm.press("Ctrl+T")
    gm.click("Prepare")
    seen = table_view(gm.session)
    gm.new("Tables", "Weather")
    gm.write("1-3 Fog\n3-4 Rain\n6 [[Weather]]")
    qtbot.waitUntil(lambda: len(gm.page._faults.text().split("\n")) == 3)
    assert all(word in gm["Faults"].text() for word in ("overlap", "gap", "loop"))
    gm.press("Ctrl+A")
    QGuiApplication.clipboard().setText("d6\tSky\n1–4\t<b>Fog</b>\n5–6\t<b>Fog</b>")
    gm.press("Ctrl+V")
    gm.click("Roll", gm.view)
    assert gm["Result"].text() == f"{gm.session.total.total}: <b>Fog</b>"
    assert table_view(gm.session) == seen and "Weather, 1d6" in gm.lines()


def test_a_handout_that_is_shown_cannot_be_typed_in(prepare):
    gm = prepare()
    gm.add("Add a handout", "Letter")
    gm.type("Come alone.")
    letter = gm.session.handouts[-1]
    assert letter.text == "Come alone." and letter.id in gm.session.present_scene.handouts
    gm.window.context.dispatch(ShowHandout(letter.id))
    gm.type("x")
    assert gm.session.handouts[-1] == letter


@pytest.mark.parametrize("game", ["tides", "magitech"])
def test_every_kind_of_page_fits_a_small_laptop_and_names_its_controls(prepare, game):
    gm = prepare(session := sample_session(game))
    gm.window.showNormal()
    gm.window.resize(1090, 530)
    for key in {section.title: key for key, section in gm.view.outline.sections.items()}.values():
        gm.window.context.page_wanted.emit(key)
        gm.press("Ctrl+F")
        assert gm.view.minimumSizeHint().boundedTo(gm.view.size()) == gm.view.minimumSizeHint(), key
        for area in filter(QWidget.isVisible, gm.page.findChildren(QScrollArea)):
            assert area.widget().minimumSizeHint().width() <= area.viewport().width(), key
        for button in filter(QWidget.isVisible, gm.page.findChildren(QAbstractButton)):
            assert button.text() or button.accessibleName(), key
    assert gm.session is session
