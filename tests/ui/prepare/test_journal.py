from gmtool.table.build import table_view
from tests.gm import popup
from tests.rules.campaign.test_journal import on_day
from tests.support import tides


def journal(prepare, session):
    gm = prepare(session)
    gm.open("Last time")
    return gm


def two_evenings():
    first = on_day(0, tides(), "journal Long ago")
    return on_day(7, first, "scene The mill", "journal They met <b>R&D</b>", "secret journal A spy")


def test_last_time_is_edited_shown_and_begun_again(prepare):
    gm = journal(prepare, two_evenings())
    assert gm.page.text.notes == "## The mill\n- They met <b>R&D</b>"
    gm.click("Edit", gm.page)
    gm.press("Ctrl+End")
    gm.type(" at dusk")
    gm.click("Show the players", gm.page)
    assert gm.session.scene.shown_text == "Last time\n\nThe mill\n• They met <b>R&D</b> at dusk"
    assert "at dusk" in str(table_view(gm.session)) and "spy" not in str(table_view(gm.session))
    gm.click("Put it away", gm.page)
    gm.click("Done", gm.page)
    assert gm.page.text.notes.endswith("at dusk") and not gm.session.scene.shown_text
    assert "Evening 2, edited" in gm.lines()
    gm.click("Start again", gm.page)
    assert gm.page.text.notes.endswith("</b>")
    gm.window.context.controller.undo()
    assert gm.page.text.notes.endswith("at dusk")


def test_a_line_is_made_public_and_an_earlier_evening_is_read_and_exported(prepare):
    gm = journal(prepare, two_evenings())
    assert gm.lines("Lines of the journal") == ["They met <b>R&D</b>", "Private: A spy"]
    gm.card(gm.page.lines, "3", "Correct")
    gm.click("Private", popup())
    gm.click("Save", popup())
    assert gm.page.text.notes.endswith("- A spy")
    gm.pick(gm.page.evenings, gm.page.evenings.itemText(1))
    asked = []
    gm.window.context.recap_wanted.connect(asked.append)
    gm.click("Export", gm.page)
    assert gm.page.text.notes == "- Long ago" and asked == [1]


def test_an_empty_journal_takes_its_first_line(prepare):
    gm = journal(prepare, tides())
    assert not gm["Show the players"].isEnabled()
    gm.click("Add a line", gm.page)
    gm.type("It began")
    gm.press("Return")
    assert gm.page.text.notes == "- It began"


def test_find_opens_the_page_of_whoever_has_the_thing(prepare):
    gm = prepare(tides())
    gm.click("Play")
    gm.say("find longsword")
    assert gm.is_preparing and gm.view.key == "anghor"
    gm.say("journal Yaks fled")
    gm.say("find yaks")
    assert not gm.is_preparing and gm.window.log.view.hasFocus()


def test_the_outline_finds_the_log_and_the_rules_too(prepare):
    gm = prepare(two_evenings())
    rules = []
    gm.window.context.rule_wanted.connect(rules.append)
    gm.fill("Find", "long ago", gm.view)
    assert gm.lines()[-1] == "Evening 1, journal line, Long ago"
    gm.card(gm.outline, gm.outline.keys()[-1], "Open")
    view = gm.window.log.view
    assert not gm.is_preparing and view.entry(view.current).text == "Long ago"
    gm.say("last time")
    assert gm.view.key == "last time"
    gm.fill("Find", "house rules", gm.view)
    gm.press("Return")
    gm.press("Return")
    assert rules == ["House rules"]
