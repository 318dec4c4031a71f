"""A prepared scene, played with real clicks. The counts are the most that each task may take."""

import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from gmtool.model.scene import Countdown, Handout, Scene
from gmtool.rules.campaign.countdowns import SaveCountdown
from gmtool.rules.campaign.handouts import SaveHandout, ShowText
from gmtool.rules.campaign.people import SavePerson, blank_person
from gmtool.rules.campaign.scenes import SaveScene
from gmtool.rules.campaign.tables import SaveTable
from gmtool.rules.checks.chances import roll_chance
from gmtool.rules.engine.wording import percent
from gmtool.ui.play.scene.cards import ENCOUNTER_KEY, PEOPLE_KEY
from tests.gm import LEFT, find
from tests.phrases.playing import say
from tests.support import played_all, tides

NAME = "<b>R&D</b>"
NOTES = """> A lantern swings.

[[Eel-wife]] wants `2d6` coins. `roll flotsam` `party perception need 2` [[The weir]]"""


@pytest.fixture
def gm(seat):
    session = played_all(
        tides(),
        SaveScene(Scene("house", NAME, title="A lit window", notes=NOTES, encounter="ferry")),
        SaveScene(Scene("crypt", "The crypt", "Below")),
        SavePerson(replace(blank_person("Eel-wife"), id="eel", alias="Old woman"), scene="house"),
        SaveHandout(Handout("", "Ledger", "Nine names"), scene="house"),
        SaveCountdown(Countdown("fire", "Fire"), "house"),
        SaveTable(
            "Flotsam", "A boot of [[Eel-wife|someone]], with `d100` coins\nA boot of [[Eel-wife|someone]]"
        ),
    )
    return seat(session, real_dice=False)


@pytest.fixture
def there(gm):
    gm.click("Next ›")
    gm.counted()
    return gm


def press(gm, spot, cards=None):
    cards = cards or gm.window.scene.cards
    key = next(key for key in cards.keys() for one in cards.card(key).spots if one.name.startswith(spot))  # noqa: SIM118
    gm.card(cards, key, spot)


def seen(gm):
    return gm.window.table.preview.view


def right_click(gm, creature_id):
    cards = gm.window.combat.cards
    cards.menu_wanted.emit(creature_id, cards.below(creature_id))


def test_the_next_scene_a_button_a_table_and_a_handout_take_one_click_each(gm):
    gm.click("Next ›")
    assert (gm.session.scene.id, seen(gm).scene, seen(gm).people, gm.counted()) == (
        "house",
        "A lit window",
        (),
        1,
    )
    press(gm, "Play party perception")
    assert (len(gm.session.check.rolls), gm.counted()) == (4, 1)
    press(gm, "Play roll flotsam")
    assert gm.outcome.top.total.result.notes.startswith("A boot") and gm.counted() == 1
    assert seen(gm).handout is None
    press(gm, "Show Ledger")
    assert (seen(gm).handout.text, gm.counted()) == ("Nine names", 1)
    gm.click("Put away", gm.window.scene)
    assert seen(gm).handout is None and not gm.window.scene.showing.isVisible()


def test_the_chooser_the_keys_and_a_new_scene(gm):
    gm.click(gm.window.scene.chooser)
    gm.menu("Below", "The crypt")
    assert gm.session.scene.id == "crypt" and not gm.window.scene.next.isEnabled()
    gm.press("Alt+PgUp")
    assert gm.window.scene.chooser.accessibleName() == f"Scene: {NAME}"
    gm.click(gm.window.scene.chooser)
    gm.menu("Go to a New Scene")
    gm.type("A barn")
    gm.press("Return")
    assert gm.session.present_scene.name == "A barn" and seen(gm).scene == ""
    gm.press("Ctrl+Z")
    assert gm.session.present_scene.name == NAME and "A barn" not in [one.name for one in gm.session.scenes]


def test_a_total_lies_on_the_check_and_is_secret_until_shown(there):
    gm = there
    gm.say("ang blades")
    check, roll = gm.session.check, seen(gm).last_roll
    press(gm, "Play 2d6")
    total = gm.session.total.total
    assert gm.outcome.top.total.number.text() == str(total) and "secret" in gm.outcome.top.total.story.text()
    assert seen(gm).last_roll == roll and not gm.outcome.push.isVisible()
    gm.click("Show", gm.outcome)
    assert seen(gm).last_roll.total == total
    gm.click("Back to the check")
    assert gm.session.check.id == check.id and gm.outcome.push.isVisible()


def test_real_dice_are_typed_over_a_total(there):
    gm = there
    press(gm, "Play 2d6")
    gm.use_real_dice()
    press(gm, "Play 2d6")
    assert gm.outcome.stage.hasFocus()
    gm.dice("45")
    assert gm.outcome.top.total.number.text() == "9" and gm.outcome.top.total.isVisible()


def test_a_result_is_shown_without_the_names_in_its_links(there):
    gm = there
    press(gm, "Play roll flotsam")
    gm.click("Show", gm.outcome)
    assert seen(gm).handout.text.startswith("A boot of someone")
    gm.click("Put away", gm.outcome)
    assert seen(gm).handout is None


def test_links_and_people_open_their_page(there, qtbot):
    with qtbot.waitSignal(there.window.context.page_wanted) as wanted:
        press(there, "Open Eel-wife")
    assert wanted.args == ["eel"]


def test_notes_are_edited_where_they_are_read(there):
    gm, panel = there, there.window.scene
    at = panel.cards.card_origin(panel.cards.keys()[0])
    QTest.mouseDClick(panel.cards.viewport(), LEFT, pos=at + type(at)(60, 12))
    gm.type("`d6`")
    gm.press("Return")
    gm.press("Escape")
    assert gm.session.present_scene.notes == f"`d6`\n{NOTES}" and panel.editor is None
    press(gm, "Play d6")
    assert gm.session.total.total <= 6
    gm.click("Edit the notes")
    gm.click("Next ›")
    gm.click("Edit the notes")
    gm.type("Cold")
    assert [one.notes[:4] for one in gm.session.scenes[-2:]] == ["`d6`", "Cold"]


def test_a_long_text_is_paged_from_a_notice_or_by_key(there):
    gm = there
    gm.window.context.dispatch(ShowText("A line\n" * 40))
    gm.click("Next page")
    gm.press("Ctrl+PgDown")
    assert seen(gm).handout.page[1:] == (3, 3) and "page 3 of 3" in gm.notices
    gm.click("Put away", gm.window.notices.boxes["pages"])
    assert seen(gm).handout is None and not gm.notices


@pytest.mark.parametrize("width", [1366, 1900])
def test_a_countdown_is_ticked_in_the_header(there, width):
    gm = there
    gm.window.showNormal()
    gm.window.resize(width, 768)
    QTest.qWait(1)
    press(gm, "Fire +1", gm.window.header.counters)
    assert (gm.session.countdowns[-1].filled, gm.counted()) == (1, 1)
    assert "Fire" not in [one.name for one in seen(gm).countdowns]


def test_a_person_is_revealed_rolled_against_hurt_and_leaves_with_no_fight(there):
    gm = there
    gm.combat("Eel-wife", "Reveal")
    assert [one.name for one in seen(gm).people] == ["Old woman"]
    gm.counted()
    gm.party("Anghor")
    gm.combat("Eel-wife", "Attack or help")
    gm.roll()
    assert gm.counted() == 3 and gm.session.fight is None and "Eel-wife" in gm.session.log[-1].text
    gm.combat("Eel-wife", "Damage or heal")
    gm.type("2")
    gm.press("Return")
    assert seen(gm).people[0].health == "hurt"
    gm.combat("Eel-wife")
    assert gm.form.lead.creature.id == "eel"
    gm.combat("Eel-wife", "Exit")
    assert seen(gm).people == ()
    gm.card(gm.window.scene.cards, PEOPLE_KEY, "Bring Eel-wife back")
    assert gm.creature("Eel-wife").health == 3 and seen(gm).people == ()


def test_a_bystander_joins_the_waiting_encounter_and_a_foe_is_kept(there):
    gm = there
    gm.card(gm.window.scene.cards, ENCOUNTER_KEY, "Start")
    assert not gm.window.scene.cards.has(ENCOUNTER_KEY) and not gm.session.fight.combatant("eel")
    gm.combat("Eel-wife", "Join the fight")
    assert gm.session.fight.combatant("eel")
    right_click(gm, gm.creature("Bandit 1").id)
    gm.menu("Keep as a person")
    gm.type("Wat")
    gm.press("Return")
    gm.press("Shift+F5")
    assert gm.window.combat.cards.has(gm.creature("Wat").id)


def test_someone_new_or_known_enters(gm):
    gm.press("Shift+F4")
    gm.press("Return")
    gm.press("Shift+F4")
    gm.type(NAME)
    gm.press("Return")
    assert [(one.name, one.hidden) for one in gm.session.people_here] == [("Eel-wife", True), (NAME, True)]
    gm.press("Ctrl+Z")
    assert [one.name for one in gm.session.people.values()] == ["Eel-wife"]


def test_a_ships_ability_is_rolled_by_the_one_at_its_station(seat):
    lines = "ship Gull", "enter gull", "reveal gull", "ability gull Cannon rolls melee need 2 damage 6"
    gm = seat(say(tides(), *lines), real_dice=False)
    right_click(gm, gm.creature("Gull").id)
    gm.menu("Stations", "Cannon", "Anghor")
    gm.combat("Gull")
    chip = find(gm.window.tray, "Cannon", QAbstractButton).accessibleName()
    gm.tray("Roll Cannon")
    check = gm.session.check
    assert check.rolls[0].side.actor == "anghor"
    assert chip == f"Cannon, {percent(roll_chance(check, check.rolls[0]))}"


def test_an_earlier_result_or_total_is_shown_from_the_log(there):
    gm = there
    for spot in ("Play roll flotsam", "Play 2d6", "Play party perception"):
        press(gm, spot)
    rolls = [at for at, entry in enumerate(gm.session.log) if entry.kind == "roll"]
    for place, start in zip(rolls[-3:-1], ("A boot of someone", "Total "), strict=True):
        gm.window.log.view.opened.emit(place, gm.window.pos())
        gm.click("Show")
        assert seen(gm).handout.text.startswith(start)
