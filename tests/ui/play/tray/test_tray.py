import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmtool.rules.combat.fights import StartFight
from tests.gm import LEFT, NO_KEYS, find, plain, popup
from tests.support import conditions_of, edited, magitech, played, tides, with_foes

NASTY = "<b>R&D</b>"


def against_bandits():
    return with_foes(played(tides(), StartFight()), "bandit", 2)


def test_a_skill_check_takes_three_inputs(seat):
    gm = seat(real_dice=False)
    gm.party("Mirel")
    gm.tray("Perception")
    gm.roll()
    assert gm.counted() == 3
    assert gm.session.log[-1].text.startswith("Mirel rolls Perception")


def test_an_untrained_check_takes_three_inputs_too(seat):
    gm = seat(real_dice=False)
    gm.party("Zoë", "Choose a skill")
    skills = popup().list
    item = skills.findItems("Athletics", Qt.MatchFlag.MatchExactly)[0]
    gm.click(skills.viewport(), at=skills.visualItemRect(item).center())
    assert "2d6 Body, after −1 untrained" in plain(gm.window.tray.odds)
    gm.roll()
    assert gm.counted() == 3
    assert gm.session.log[-1].text.startswith("Zoë rolls Athletics")


def test_the_worked_push_with_its_stakes(seat):
    gm = seat()
    gm.tray("Need up")
    assert "4d6 Body + 3d8 Melee (expertise) + 2d6 Longsword" in plain(gm.window.tray.odds)
    gm.tray("Roll")
    gm.counted()
    gm.dice("6314 625 25")
    assert gm.counted() == 9 + 1
    assert gm.outcome.verdict.text() == "1 success, needs 2"
    assert plain(gm.outcome.details) == (
        "If pushed: 80% to pass · 31% Exhaustion · 31% Longsword damaged · 3% Longsword breaks for good"
    )
    assert "3%\xa0Longsword\xa0breaks\xa0for\xa0good" in gm.outcome.details.text()
    gm.click(gm.outcome.push)
    assert gm.outcome.verdict.text() == "Type 7 dice"
    gm.dice("12 741 16")
    anghor = gm.creature("Anghor")
    assert (anghor.level("Stress"), conditions_of(anghor), anghor.gear[0].bonus) == (1, {"Exhaustion": 1}, 1)
    gm.tray("Redirect")
    gm.menu("Fear")
    assert conditions_of(gm.creature("Anghor")) == {"Fear": 1}


def test_impossible_and_missing_faces_change_nothing(seat):
    gm = seat()
    before = gm.session
    gm.tray("Roll")
    gm.type("67")
    assert "A d6 cannot show 7" in gm.notices
    gm.type("31")
    gm.press("Backspace")
    gm.press("Return")
    assert "Expected 9 dice" in gm.notices
    assert gm.outcome.verdict.text() == "Type 7 dice"
    gm.press("Escape")
    assert gm.session is before
    assert gm.outcome.real_dice.command is None


def test_clicked_dice_are_held_back(seat):
    gm = seat()
    gm.roll("6314 625 25")
    gm.stage("Hold back Longsword die 1")
    gm.stage("Hold back Longsword die 2")
    assert "Longsword" not in plain(gm.outcome.details)
    gm.push("22 222")
    assert gm.session.check.rolls[0].pool[2].faces == (2, 5)


@pytest.mark.parametrize("mode", ["Check", "Split"])
def test_a_double_click_or_a_held_key_pushes_once(seat, mode):
    gm = seat(real_dice=False)
    gm.tray(mode)
    gm.roll()
    at = gm.outcome.push.mapTo(gm.window, gm.outcome.push.rect().center())
    QTest.mouseDClick(gm.window.windowHandle(), LEFT, pos=at)
    assert gm.creature("Anghor").level("Stress") == 1
    gm.roll()
    gm.press("Ctrl+P")
    for _ in range(3):
        repeat = QKeyEvent(
            QKeyEvent.Type.KeyPress, Qt.Key.Key_P, Qt.KeyboardModifier.ControlModifier, "", True
        )
        QApplication.sendEvent(gm.window.windowHandle(), repeat)
    assert gm.creature("Anghor").level("Stress") == 2


def test_an_attack_takes_three_inputs_and_its_damage_one(seat):
    gm = seat(against_bandits())
    gm.party("Mirel")
    gm.combat("Bandit 2", "Attack")
    gm.tray("Roll")
    assert gm.counted() == 3
    gm.dice("6622 622 22")
    gm.tray("Bonus die")
    gm.counted()
    gm.tray("Deal 3 to Bandit 2")
    assert gm.counted() == 1
    assert gm.creature("Bandit 2").health == 2
    gm.tray("Perception")
    assert "1d6 Bonus" in plain(gm.window.tray.odds)
    assert gm.form.targets.ids == ()


def test_a_fixed_foe_makes_its_target_defend(seat):
    gm = seat(against_bandits())
    gm.combat("Bandit 1")
    gm.combat("Mirel", "Attack")
    gm.roll("222")
    gm.press("Ctrl+D")
    assert gm.creature("Mirel").health == 7
    left = {one.id: one.actions_left for one in gm.session.fight.combatants}
    assert (left["mirel"], left[gm.creature("Bandit 1").id]) == (2, 1)


def test_a_repeated_action_offers_the_split(seat):
    gm = seat(against_bandits())
    gm.combat("Bandit 1", "Attack")
    gm.roll("2222 222 22")
    assert "already used" not in plain(gm.window.tray.odds)
    gm.roll("2222 222 22")
    assert "needs a split pool" in gm.notices
    gm.click("Undo it and split")
    assert gm.session.fight.combatant("anghor").actions_left == 1
    assert gm.form.command().targets == (gm.creature("Bandit 1").id,) * 2


def test_a_split_is_checked_rolled_and_pushed_by_parts(seat):
    gm = seat(against_bandits())
    gm.tray("Split")
    gm.choose("First target", "first at Bandit 1")
    gm.choose("Second target", "second at Bandit 2")
    gm.fill("First part, group 1", 4)
    assert "at least one attribute die" in plain(gm.window.tray.odds)
    gm.fill("First part, group 1", 3)
    gm.fill("First part, group 2", 1)
    gm.fill("First part, group 3", 2)
    gm.roll("622 2 22  2 22")
    gm.stage("Anghor, second")
    gm.push()
    gm.dice("2 72")
    gm.press("Ctrl+D")
    gm.press("Ctrl+D")
    assert [foe.health for foe in gm.session.foes] == [3, 3]
    assert gm.session.fight.combatant("anghor").actions_left == 0


def test_both_sides_of_an_opposed_roll_push(seat):
    gm = seat()
    gm.tray("Athletics")
    gm.tray("Opposed")
    gm.choose("Responder", "Mirel")
    gm.tray("Responder: skill")
    gm.type("athl")
    gm.press("Return")
    gm.roll("2222 22  62 2")
    assert "Mirel wins" in plain(gm.outcome.details)
    gm.push("6222 22")
    assert "Anghor wins" in plain(gm.outcome.details)
    gm.stage("Push: Mirel")
    gm.dice("6 2")
    assert "Mirel wins" in plain(gm.outcome.details)


def test_the_four_group_rolls(seat):
    gm = seat()
    gm.tray("Perception")
    gm.tray("Group")
    gm.choose("Kind", "Weak Link")
    gm.roll("62 2")
    assert gm.session.check.rolls[0].side.name == "Old Tamsin"
    gm.choose("Kind", "No Help")
    gm.roll("666 2  2222 222  22 2  22 2")
    assert "1 of 4 pass" in plain(gm.outcome.details)
    assert "Dice: Anghor 4, Mirel 7, Old Tamsin 3, Zoë 3" in plain(gm.window.tray.odds)
    assert gm.window.context.controller.undo_stack.undo_name == "No Help: Perception"
    gm.choose("Kind", "Support")
    gm.roll("666 2  2222 222  22 2  22 2")
    assert "3 of 4 pass" in plain(gm.outcome.details)
    gm.stage("Zoë")
    gm.tray("Support Zoë first")
    assert gm.outcome.verdict.text() == "0 successes, passes with 1 from others"
    gm.choose("Kind", "Helping Hand")
    gm.tray("Member Mirel")
    gm.roll("6622 222")
    gm.tray("Roll for Anghor with +2")
    gm.dice("222 226")
    assert gm.outcome.verdict.text() == "1 success, passes"


def test_healing_once_a_shift(seat):
    gm = seat(edited(tides(), "anghor", health=3))
    gm.party("Anghor", "More")
    gm.menu("Have someone heal")
    gm.roll("6222 222")
    gm.push("622 222")
    assert gm.creature("Anghor").health == 9
    gm.tray("Roll")
    assert "once per patient and shift" in gm.notices
    gm.tray("Who can heal whom")
    assert not find(popup(), "Old Tamsin heals Anghor").isEnabled()
    gm.click("Old Tamsin heals Mirel")
    assert gm.form.command().patient == "mirel"
    gm.press("F8")
    assert gm.session.healings == ()


def test_a_coated_weapon_poisons_and_skipping_time_asks(seat):
    gm = seat(against_bandits())
    gm.party("Anghor", "Longsword: more")
    gm.menu("Coat with poison")
    gm.choose("Poison", "Sleeping")
    gm.click("Coat")
    gm.combat("Bandit 1", "Attack")
    gm.roll("6222 222 22")
    gm.press("Ctrl+D")
    gm.tray("Roll Sleeping poison against Bandit 1")
    gm.dice("6222")
    gm.press("F6")
    gm.press("F6")
    assert conditions_of(gm.creature("Bandit 1")) == {"Dazed": 2}
    gm.press("F7")
    assert "What became of it?" in gm.notices
    gm.click("It ran its course")
    assert conditions_of(gm.creature("Bandit 1")) == {"Dazed": 3}
    assert gm.session.clock.stretch == 2


def test_poison_and_antidote(seat):
    gm = seat()
    gm.party("Zoë", "More")
    gm.menu("Status", "Poison")
    gm.roll("6222  222 2")
    gm.party("Zoë", "Lethal poison")
    gm.menu("Antidote")
    assert (gm.creature("Zoë").health, gm.creature("Zoë").afflictions) == (10, ())


def test_mending(seat):
    gm = seat()
    gm.party("Anghor", "Longsword bonus: set to 1")
    gm.party("Anghor", "Longsword: more")
    gm.menu("Mend")
    gm.fill("Modifier", 2)
    assert gm.form.lead.creature.name == "Old Tamsin"
    gm.roll("6622")
    assert gm.creature("Anghor").gear[0].bonus == 2


def test_a_disguise_and_its_observer(seat):
    gm = seat()
    gm.party("Zoë")
    gm.tray("Disguise")
    gm.choose("Highest tier", "Other gender")
    gm.roll("662 22")
    gm.party("Zoë", "Disguise")
    gm.menu("Observer")
    gm.roll("622 22")
    assert "Disguise: Other gender holds" in gm.card_text("Zoë")


def test_several_items_in_one_roll(seat):
    gm = seat()
    gm.party("Mirel")
    gm.tray("Longbow")
    gm.tray("Who: gear")
    gm.menu("Picks")
    assert "2d6 Longbow + 1d6 Picks" in plain(gm.window.tray.odds)


def test_too_large_a_pool_is_refused_before_the_roll(seat):
    gm = seat()
    gm.fill("Modifier", 99)
    assert "at most 100 dice" in plain(gm.window.tray.odds)


def test_the_animation_can_be_turned_off(seat):
    gm = seat(real_dice=False)
    gm.window.context.actions["view.animate"].trigger()
    gm.roll()
    at_once = gm.outcome.stage.grab().toImage()
    QTest.qWait(60)
    assert gm.outcome.stage.grab().toImage() == at_once


def test_names_stay_text(seat):
    gear = (replace(tides().characters[0].gear[0], name=NASTY),)
    gm = seat(edited(tides(), "anghor", name=NASTY, gear=gear))
    gm.roll("6314 625 25")
    assert f"2d6 {NASTY}" in plain(gm.window.tray.odds)
    assert f"{NASTY} damaged" in plain(gm.outcome.details)
    assert gm.form.lead.gear.text() == "<b>R&&D</b>"
    assert "Undo: <b>R&&D" in gm.window.header.undo.text()


def test_the_attribute_is_the_best_one_until_switched(seat):
    gm = seat(magitech())
    gm.party("Ilu")
    gm.tray("Athletics")
    assert gm.form.lead.attribute.currentText() == "Strength 3"
    gm.choose("Who: attribute", "Fortitude")
    assert "2d6 Fortitude + 1d6 Athletics" in plain(gm.window.tray.odds)
    QTest.keyClick(gm.form.lead.attribute, Qt.Key.Key_Down, NO_KEYS)
    assert "3d6 Strength" in plain(gm.window.tray.odds)
