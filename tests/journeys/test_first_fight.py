"""From an empty laptop to a pushed roll, and back again after a restart."""

from PySide6.QtWidgets import QApplication

from tests.support import conditions_of
from tests.ui.prepare.forms import Form


def create_anghor(gm):
    gm.click("Add", gm.window.party.header)
    sheet = Form(QApplication.activeModalWidget())
    sheet.type("Anghor")
    sheet.fill("Maximum Stamina", "14")
    sheet.pip("Body", 4)
    sheet.pip("Melee", 3)
    for name in ("Expertise: Melee", "Blades"):
        sheet.click(name)
    sheet.turn_to("Items")
    sheet.click("Add item")
    sheet.type("Longsword")
    sheet.fill("Original bonus", "2")
    sheet.pick(sheet["Used for"], "Blades")
    sheet.fill("Item damage", "2")
    sheet.click("Save")


def test_a_fight_is_played_and_found_again(laptop):
    welcome = laptop.launch()
    welcome.type("The Salt Road")
    welcome.click("Start session")
    gm = laptop.at_window()
    create_anghor(gm)
    gm = laptop.at_window()

    gm.click("Start fight")
    gm.click("Add foes")
    gm.type("Wolf")
    gm.click("Seen at once")
    gm.click("Add")
    gm.click("Table screen", gm.window.header)
    gm.tray("Real dice")
    gm.counted()
    gm.party("Anghor")
    gm.combat("Wolf", "Attack")
    gm.tray("Roll")
    assert gm.counted() == 3
    gm.dice("6314 625 25")
    table = gm.window.table.screen_window
    assert table.isVisible()
    before_push, picture_before = gm.session, table.grab().toImage()

    gm.counted()
    gm.click(gm.outcome.push)
    assert gm.counted() == 1
    gm.dice("12 741 16")
    anghor = gm.creature("Anghor")
    assert (anghor.level("Stress"), conditions_of(anghor), anghor.gear[0].bonus) == (1, {"Exhaustion": 1}, 1)
    assert gm.session.fight.combatant(anghor.id).actions_left == 1
    shown = table.view
    assert (shown.fight.round, shown.last_roll.successes, shown.characters[0].stress) == (1, 3, 1)
    assert shown.last_roll.rolls[0].cost == "+1 Stress, +1 Exhaustion, Longsword damaged"
    assert table.grab().toImage() != picture_before

    pushed = gm.session
    gm.counted()
    gm.click("Undo: Anghor pushes")
    assert gm.counted() == 1
    assert gm.session == before_push
    gm.press("Ctrl+Shift+Z")
    assert gm.session == pushed

    laptop.quit(gm)
    gm = laptop.launch()
    assert gm.session == pushed
    assert gm.window.header.title.text() == "The Salt Road"
    assert gm.card_text("Anghor") == "Anghor: Stamina 14 of 14, Stress 1, Exhaustion 1"
    assert gm.window.table.screen_window.view == shown
    gm.tray("Deal 4 to Wolf")
    assert gm.creature("Wolf").health == 0
