from msgspec.structs import replace
from PySide6.QtTest import QTest

from gmtool.model.creature import Item
from gmtool.rules.creatures.beliefs import believed_level
from tests.gm import LEFT
from tests.support import conditions_of, edited, tides


def test_each_tracker_changes_in_one_input(seat):
    gm = seat()
    for spot in ("Stress +1", "Stamina −1", "Dazed: set to 1", "Longsword bonus: set to 1"):
        gm.party("Anghor", spot)
        assert gm.counted() == 1
    anghor = gm.creature("Anghor")
    assert (anghor.level("Stress"), anghor.health, conditions_of(anghor), anghor.gear[0].bonus) == (
        1,
        13,
        {"Dazed": 1},
        1,
    )
    gm.party("Anghor", "Dazed: set to 0")
    gm.party("Anghor", "Longsword bonus: set to 2")
    assert (conditions_of(gm.creature("Anghor")), gm.creature("Anghor").gear[0].bonus) == ({}, 2)


def test_a_double_click_on_a_pip_sets_it_once(seat):
    gm = seat()
    cards = gm.window.party.cards
    pip = next(spot for spot in cards.card("anghor").spots if spot.name == "Fear: set to 1")
    QTest.mouseDClick(
        gm.window.windowHandle(),
        LEFT,
        pos=cards.viewport().mapTo(gm.window, cards.card_origin("anghor") + pip.rect.center().toPoint()),
    )
    assert conditions_of(gm.creature("Anghor")) == {"Fear": 1}


def test_damage_and_healing_are_typed_at_the_number(seat):
    gm = seat()
    gm.party("Mirel", "Damage or heal")
    gm.type("12")
    gm.press("Return")
    assert gm.card_text("Mirel") == "Mirel: Stamina 0 of 9, Stress 0, down"
    gm.party("Mirel", "Damage or heal")
    gm.type("4")
    gm.click("Heal")
    assert gm.creature("Mirel").health == 4


def test_secret_damage_says_what_the_players_see_until_revealed(seat):
    gm = seat()
    gm.party("Mirel", "Damage or heal")
    gm.click("Keep it from the players")
    gm.click("Damage")
    assert "players see Stamina 9" in gm.card_text("Mirel")
    gm.party("Mirel", "Show the players")
    assert believed_level(gm.creature("Mirel"), "health") == 8


def test_duplicate_retire_bring_back_and_remove(seat):
    gm = seat()
    gm.party("Mirel", "More")
    gm.menu("Duplicate")
    gm.party("Mirel", "More")
    gm.menu("Retire")
    assert [one.name for one in gm.session.party] == ["Anghor", "Old Tamsin", "Zoë", "Mirel 2"]
    assert gm.window.party.cards.keys()[-1] == "mirel"
    gm.party("Mirel", "Bring back")
    gm.party("Mirel 2", "More")
    gm.menu("Remove")
    assert gm.session.characters == tides().characters


def test_cards_work_from_the_keyboard(seat):
    gm = seat()
    gm.press("F2")
    gm.press("Down")
    assert gm.form.lead.creature.name == "Mirel"
    cards = gm.window.party.cards
    for _ in range([spot.name for spot in cards.card("mirel").spots].index("Stress +1") + 1):
        gm.press("Right")
    gm.press("Space")
    assert gm.creature("Mirel").level("Stress") == 1
    gm.press("Alt+4")
    assert gm.form.lead.creature.name == "Zoë"


def test_two_items_of_one_name_are_told_apart(seat):
    knives = (Item("a", "Knife", 2, 2), Item("b", "Knife", 3, 3))
    gm = seat(edited(tides(), "anghor", gear=knives))
    cards = gm.window.party.cards
    last_pip = [spot for spot in cards.card("anghor").spots if spot.name.startswith("Knife bonus")][-1]
    gm.click(cards.viewport(), at=cards.card_origin("anghor") + last_pip.rect.center().toPoint())
    assert [item.bonus for item in gm.creature("Anghor").gear] == [2, 2]


def test_a_curse_is_put_on_and_purified(seat):
    gm = seat()
    gm.party("Zoë", "More")
    gm.menu("Status", "Curse")
    gm.type("Evil eye")
    gm.press("Return")
    gm.party("Zoë", "Evil eye")
    gm.menu("Purification")
    assert gm.form.lead.creature.name == "Old Tamsin"
    gm.roll("6222 22")
    assert gm.creature("Zoë").afflictions == ()


def test_an_empty_party_says_what_to_do(seat):
    gm = seat(replace(tides(), characters=()))
    assert gm.window.party.cards.count() == 0
    assert "Add a character" in gm.window.party.cards.empty_text
    gm.roll("622 22")
    assert gm.outcome.verdict.text() == "1 success, passes"


def test_eight_characters_fit_a_small_laptop_with_every_tracker_at_hand(seat):
    four = tides().characters
    copies = tuple(replace(one, id=f"{one.id}2", name=f"{one.name} the Younger") for one in four)
    gm = seat(replace(tides(), characters=four + copies))
    gm.party("Zoë the Younger", "XP +1")
    gm.press("F5")
    gm.counted()
    assert gm.window.party.cards.verticalScrollBar().maximum() == 0
    for spot in ("Stress +1", "Stamina −1", "Fear: set to 2", "Exhaustion +1", "Lute bonus: set to 0"):
        gm.party("Zoë the Younger", spot)
        assert gm.counted() == 1
    zoe = gm.creature("Zoë the Younger")
    assert (zoe.level("Stress"), zoe.health, conditions_of(zoe)) == (1, 10, {"Fear": 2, "Exhaustion": 1})
    assert zoe.gear[1].broken
