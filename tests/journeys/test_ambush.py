"""A prepared ambush on two displays, from hidden foes to the end."""

import msgspec
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmtool.ui.widgets.map_pictures import map_pictures
from tests.support import conditions_of


def foes_on(table):
    return [(foe.name, foe.number, foe.health) for zone in table.view.fight.zones for foe in zone.foes]


def projected(table):
    """Once the map's picture is there, which is decoded in the background."""
    while map_pictures().is_loading:
        QTest.qWait(10)
    QApplication.processEvents()
    picture = table.screen().grabWindow(table.winId()).toImage()
    assert not picture.isNull()
    return picture


def test_the_ambush_at_the_ferry(laptop):
    laptop.launch().click("Tides sample")
    gm = laptop.at_window()
    gm.window.context.actions["view.animate"].trigger()
    gm.use_real_dice()
    gm.press("F12")
    table = gm.window.table.screen_window
    assert (gm.window.screen().name(), table.screen().name()) == ("Laptop", "Projector")
    assert gm.window.isActiveWindow()

    gm.card(gm.window.combat.cards, "ferry", "Start")
    assert foes_on(table) == []
    view, unsuspecting = table.view, projected(table)
    gm.say("secret mirel perception = 2222 222")
    gm.say("move bandit 3 to reeds")
    gm.say("secret poison zoe sleeping 4 = 6622 222 2")
    gm.say("remove bandit 1")
    gm.combat("Toll Captain", "Mark as having acted")
    assert conditions_of(gm.creature("Zoë")) == {"Dazed": 1}
    assert table.view == view
    assert projected(table) == unsuspecting

    gm.combat("Bandit 3", "Reveal")
    gm.combat("Marsh Archer", "Reveal")
    assert foes_on(table) == [] and "The fog still keeps" in gm.notices
    gm.say("uncover reeds")
    assert foes_on(table) == [("Bandit", 0, "unhurt"), ("Hooded figure", 0, "unhurt")]
    gm.combat("Marsh Archer")
    gm.combat("Anghor", "Attack")
    gm.roll("6")
    assert gm.outcome.waiting.rows[0].words.text().startswith("2 − 2 armor")
    gm.fill("Damage", 2, gm.outcome.waiting)
    gm.counted()
    gm.tray("Deal 2 to Anghor")
    assert gm.counted() == 1
    assert table.view.characters[0].health == 12
    assert table.view.last_roll.rolls[0].deed.strip() == "defends against Hooded figure"
    assert table.view.last_roll.passed is None

    gm.party("Mirel")
    gm.combat("Marsh Archer", "Attack")
    gm.roll("6622 622 22")
    gm.press("Ctrl+D")
    assert foes_on(table)[1] == ("Hooded figure", 0, "down")

    gm.say("reveal all")
    gm.party("Anghor")
    gm.combat("Toll Captain", "Attack")
    gm.roll("6622 782 22  622 22")
    gm.press("Ctrl+D")
    assert gm.creature("Toll Captain").health == 8
    gm.counted()
    gm.press("F6")
    gm.press("F6")
    assert gm.counted() == 2
    assert conditions_of(gm.creature("Zoë")) == {"Dazed": 2}
    told = msgspec.json.encode(table.view).decode()
    assert not any(
        secret in told for secret in ("Toll Captain", "Marsh Archer", "Sleeping", "Dazed", "ferry")
    )

    gm.counted()
    gm.click("Blackout")
    assert gm.counted() == 1
    assert table.view is None
    gm.press("F9")
    gm.say("foes damage 12")
    assert {health for _, _, health in foes_on(table)} == {"down"}
    gm.press("Shift+F5")
    assert table.view.fight is None
    assert gm.creature("Anghor").health == 12
    assert next(foe for foe in gm.session.library if foe.name == "Bandit").health == 5
