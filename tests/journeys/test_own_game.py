"""From nothing to a pushed roll in a game of one's own, and a changed rule in mid-campaign."""

from PySide6.QtWidgets import QApplication

from tests.ui.prepare.forms import Form


def make_the_game(gm):
    gm.fill("Name of the game", "Lantern")
    gm.click("Attributes tab")
    gm.fill("Attribute 1 name", "Grit")
    gm.press("Return")
    gm.type("Cunning")
    gm.click("Skills tab")
    gm.click("Add skill")
    gm.type("Delve")
    gm.choose("Skill 2 attribute", "Cunning")
    gm.click("Trackers tab")
    gm.click("Add tracker")
    gm.type("Oil")
    gm.choose("Which way", "Less is worse")
    gm.fill("Maximum", "6")
    gm.click("Dice tab")
    gm.click("Usual die: face 5")
    gm.click("Push tab")
    gm.click("A roll can be pushed")
    gm.choose("A push costs", "Oil")
    gm.choose("Cunning: a bane harms", "its own score")
    gm.click("Apply…")
    gm.click("Apply to the campaign")


def test_a_small_game_is_made_played_and_changed(laptop):
    welcome = laptop.launch()
    welcome.click("Blank")
    welcome.click("Start session")
    maker = laptop.at_window()
    make_the_game(maker)
    gm = laptop.at_window()
    assert gm.window.views.open_page == "game"
    gm.click("Play", gm.window.header)
    gm.click("Add", gm.window.party.header)
    sheet = Form(QApplication.activeModalWidget())
    sheet.type("Wren")
    sheet.pip("Cunning", 3)
    sheet.pip("Delve", 1)
    sheet.click("Save")
    gm = laptop.at_window()
    gm.use_real_dice()
    gm.party("Wren")
    gm.skill("Delve")
    gm.roll("234 2")
    gm.push("512 3")
    wren = gm.creature("Wren")
    assert (wren.level("Oil"), wren.level("Cunning")) == (5, 2)
    assert gm.window.table.preview.view.last_roll.successes == 1
    # Each letter counts as one.
    assert maker.counted() < 70

    played = gm.session
    gm.say("edit the game")
    gm.click("Trackers tab")
    gm.fill("Tracker 4 name", "Tallow")
    gm.click("Apply…")
    gm.click("Apply to the campaign")
    gm = laptop.at_window()
    assert gm.creature("Wren").level("Tallow") == 5
    assert list(gm.session.log)[:-1] == list(played.log)
    gm.click("Undo: Change the game")
    assert laptop.at_window().session == played


def test_an_unapplied_game_outlasts_a_restart(laptop):
    welcome = laptop.launch()
    welcome.click("Dread")
    welcome.click("Start session")
    gm = laptop.at_window()
    gm.say("edit the game")
    gm.fill("Name of the game", "Hull")
    laptop.quit(gm)
    gm = laptop.launch()
    gm.say("edit the game")
    assert (gm.session.ruleset.name, gm.window.views.prepare.page.draft.game.name) == ("Dread", "Hull")
