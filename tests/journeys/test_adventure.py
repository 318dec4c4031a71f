"""An adventure is prepared from nothing, and played from its notes."""

from PySide6.QtWidgets import QApplication

from gmtool.table.build import table_view
from tests.journeys.test_first_fight import create_anghor
from tests.ui.prepare.desk import Preparer
from tests.ui.prepare.forms import Form


def prepare_the_inn(gm):
    gm.new("Tables", "Gossip")
    gm.write("1-3 The bell rang twice\n4-6 The toll has doubled")
    gm.new("Scenes", "The ford")
    gm.put("Chapter", "The crossing")
    gm.new("Scenes", "The inn")
    gm.open("The inn")
    gm.press("Alt+Up")
    gm.put("Public title", "The Eel and Lantern")
    gm.add("Add a person", "Smuggler")
    gm.add("Add a countdown", "Dawn")
    gm.click(gm.page.notes.editor.viewport())
    gm.write(
        "> Rain beats on the shutters.\n\nThe [[smu\n pours: `reveal smuggler` `roll gossip` `show notice`"
    )
    gm.add("Add a handout", "Notice")
    gm.type("No crossing after dark.")
    gm.open("Smuggler")
    gm.put("Public alias", "The landlady")
    gm.put("Name", "Smuggler Hesk")
    assert gm.lines("Mentioned in") == ["The inn, scene"]


def prepare_the_ford(gm, laptop):
    gm.open("The ford")
    gm.add("Choose an encounter", "Ambush")
    sheet = Form(QApplication.activeModalWidget())
    sheet.click("Add foes")
    sheet.pick(sheet["Foe"], "Bandit")
    sheet.click("Save")
    laptop.at_window()
    gm.click(gm.page.notes.editor.viewport())
    gm.write("To spot them: `party perception need 2`. Then `fight ambush`.")


def play(gm, button):
    cards = gm.window.scene.cards
    QApplication.processEvents()
    key = next(key for key in cards.keys() for spot in cards.card(key).spots if spot.name.startswith(button))  # noqa: SIM118
    gm.card(cards, key, button)
    assert gm.counted() == 1


def test_an_adventure_is_prepared_unseen_and_played_after_a_restart(laptop):
    welcome = laptop.launch()
    welcome.type("The Salt Road")
    welcome.click("Start session")
    create_anghor(laptop.at_window())
    gm = Preparer(laptop.at_window().window)
    seen = table_view(gm.session)
    gm.press("Ctrl+Shift+P")
    prepare_the_inn(gm)
    prepare_the_ford(gm, laptop)
    assert table_view(gm.session) == seen
    laptop.quit(gm)

    gm = Preparer(laptop.launch().window)
    gm.click("Prepare")
    gm.open("The inn")
    gm.click("Go to this scene")
    shown = repr(table_view(gm.session))
    assert "The Eel and Lantern" in shown
    assert not any(secret in shown for secret in ("The inn", "landlady", "Rain", "Dawn", "crossing"))
    gm.counted()
    play(gm, "Play reveal smuggler")
    play(gm, "Play roll gossip")
    shown = repr(table_view(gm.session))
    assert "The landlady" in shown and "Hesk" not in shown and gm.session.total.result not in shown
    play(gm, "Play show notice")
    assert "No crossing after dark." in repr(table_view(gm.session))
    play(gm, "Open Smuggler Hesk")
    assert gm.is_preparing and gm.page.name.text() == "Smuggler Hesk"

    gm.press("Ctrl+Shift+P")
    gm.counted()
    gm.click(gm.window.scene.next)
    assert (gm.counted(), gm.session.present_scene.name, gm.session.people_here) == (1, "The ford", ())
    play(gm, "Play party perception")
    play(gm, "Play fight ambush")
    assert [(foe.name, foe.hidden) for foe in gm.session.foes] == [("Bandit", True)]
