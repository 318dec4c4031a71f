"""An evening of Magitech through the widgets."""

from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from tests.gm import plain
from tests.support import TIDES_WORDS


def every_word(window):
    visible = [widget for widget in window.findChildren(QWidget) if widget.isVisible()]
    words = [f"{widget.accessibleName()} {widget.toolTip()}" for widget in visible]
    words += [widget.text() for widget in visible if isinstance(widget, QLabel | QAbstractButton)]
    words += [registered.action.text() for registered in window.context.actions]
    words += [entry.text for entry in window.context.session.log]
    return " ".join(words).replace("Shift+", "")


def test_an_evening_on_the_docks(laptop):
    laptop.launch().click("Magitech sample")
    gm = laptop.at_window()
    gm.use_real_dice()
    odds, details = gm.window.tray.odds, gm.outcome.details

    gm.counted()
    gm.party("Kessa")
    gm.tray("Stealth")
    gm.tray("Roll")
    assert gm.counted() == 3
    gm.dice("445 16")
    assert "Stealth 4" in gm.card_text("Kessa")
    gm.party("Brannoc")
    gm.tray("Perception")
    assert gm.form.need.value() == 0
    gm.choose("Target", "Kessa")
    assert gm.form.need.value() == 4
    gm.roll("565 2")
    assert gm.outcome.verdict.text() == "3 successes, needs 4"

    gm.party("Kessa")
    gm.tray("Haggle")
    gm.fill("List price", 200)
    gm.roll("5556 622  562")
    assert "Final price 170" in plain(details)
    gm.tray("Con")
    gm.fill("Will", 3)
    gm.roll("5552 222")
    assert "The con works" in plain(details)

    gm.party("Ilu")
    gm.skill("turret")
    assert gm.form.need.value() == 3
    gm.roll("44222 422")
    assert gm.outcome.verdict.text() == "3 successes, passes"
    gm.skill("flame")
    assert "Fire magic" in plain(odds)
    gm.skill("perform")
    gm.roll("55566")
    assert "once-in-a-lifetime" in plain(details)

    gm.tray("Language")
    gm.choose("Aim", "deciphers")
    gm.fill("Language", "Old Draconic")
    gm.tray("Begin studying")
    gm.click("Clock")
    gm.menu("Next Week")
    gm.press("Ctrl+F8")
    gm.roll("56222")
    assert "Old Draconic is deciphered" in plain(details)

    gm.tray("Warfare")
    gm.roll("52222  622")
    assert "stalemate" in plain(details)
    gm.tray("Check")
    gm.skill("athl")
    gm.tray("Party")
    gm.fill("DT", 2)
    gm.roll("552  2222  562 2")
    assert "2 of 3 pass" in plain(details)

    gm.card(gm.window.combat.cards, "dock", "Start")
    guard = gm.session.foes[0]
    gm.combat(guard.label, "Reveal")
    gm.party("Brannoc")
    gm.combat(guard.label, "Attack")
    gm.roll("5566 55")
    gm.press("Ctrl+D")
    assert gm.creature(guard.label).health < guard.health
    assert gm.window.table.preview.view.characters[0].stress is None
    assert TIDES_WORDS.findall(every_word(gm.window)) == []

    evening = gm.session
    laptop.quit(gm)
    assert laptop.launch().session == evening
