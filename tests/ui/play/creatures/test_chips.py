import pytest
from msgspec.structs import replace

from gmtool.model.creature import PARTY, Item
from gmtool.model.status import Status, Tick
from gmtool.rules.combat.fights import StartFight
from gmtool.rules.creatures.counters import SetCounter
from gmtool.rules.creatures.items import GiveItem
from gmtool.rules.creatures.statuses import GiveStatus, known_statuses
from gmtool.rules.creatures.trackers import AdjustTracker
from tests.gm import popup
from tests.support import edited, foe_id, played, played_all, quantities, tides, with_foes
from tests.ui.play.combat.test_combat import ADD_TO_SELECTION

ARROWS, MAIL = Item("arrows", "Arrows", quantity=20), Item("mail", "Mail", 2, 2, is_armor=True, worn=True)
MANY = tuple(Status(f"s{n}", f"<b>R&D</b> {n}", rounds=3) for n in range(10))


def spots(cards, key):
    return [spot.name for spot in cards.card(key).spots]


def bandits(count):
    return with_foes(played(tides(), StartFight()), "bandit", count)


def test_a_counter_changes_by_one_or_by_a_typed_amount(seat):
    gm = seat(
        played_all(tides(), SetCounter(("tamsin",), "Mana", 6, 6), AdjustTracker(("tamsin",), "money", 1))
    )
    for spot in ("Mana −1", "Coins +1"):
        gm.party("Old Tamsin", spot)
        assert gm.counted() == 1
    gm.party("Old Tamsin", "Change Coins")
    gm.type("+15000")
    gm.press("Return")
    assert gm.card_text("Old Tamsin").endswith("Coins 15002, Mana 5 of 6")


@pytest.mark.parametrize(("game", "name"), [("tides", "Zoë"), ("magitech", "Kessa")])
def test_xp_at_0_keeps_its_chip(seat, game, name):
    gm = seat(game)
    for spot, level in (("XP +1", 1), ("XP −1", 0), ("XP +1", 1)):
        gm.party(name, spot)
        assert (gm.counted(), gm.creature(name).level("xp")) == (1, level)


def test_money_can_be_paid_over(seat):
    gm = seat()
    gm.party("Anghor", "Change Coins")
    gm.type("+12")
    gm.press("Return")
    gm.party("Anghor", "More")
    gm.menu("Counters", "Coins", "Give some")
    gm.type("5")
    gm.press("Return")
    assert [gm.creature(name).level("money") for name in ("Anghor", "Mirel")] == [7, 5]


def test_an_item_is_used_shared_stashed_and_discarded(seat):
    gm = seat(edited(tides(), "mirel", gear=(ARROWS,)))
    gm.party("Mirel", "Use Arrows")
    assert (gm.counted(), quantities(gm.creature("Mirel"))) == (1, {"Arrows": 19})
    gm.party("Mirel", "Arrows")
    gm.menu("Give some")
    gm.type("4")
    gm.choose("To", "Zoë")
    gm.press("Return")
    gm.party("Mirel", "Arrows")
    gm.menu("Give to", "The stash")
    assert (quantities(gm.session.stash), quantities(gm.creature("Zoë"))["Arrows"]) == ({"Arrows": 15}, 4)
    gm.party("Zoë", "Arrows")
    gm.menu("Add one")
    assert quantities(gm.creature("Zoë"))["Arrows"] == 5
    gm.party("Zoë", "Arrows")
    gm.menu("Discard")
    assert "Arrows" not in quantities(gm.creature("Zoë"))


@pytest.mark.parametrize(("game", "name"), [("tides", "Zoë"), ("magitech", "Kessa")])
def test_new_armor_is_worn_and_shown_until_it_is_taken_off(seat, game, name):
    gm = seat(game)
    assert "Armor" not in gm.card_text(name)
    gm.party(name, "Add a status")
    gm.menu("New item")
    gm.type("Mail")
    gm.fill("Armor", 2)
    gm.press("Return")
    assert gm.card_text(name).endswith("Armor 2")
    gm.party(name, "Armor 2: Mail 2")
    gm.menu("Mail", "Take off")
    assert "Armor" not in gm.card_text(name)


def test_a_known_status_takes_two_inputs_to_give_and_to_end(seat):
    gm = seat(bandits(1))
    known = known_statuses(gm.session)[0].name
    gm.party("Mirel", "Add a status")
    gm.menu(known)
    assert gm.counted() == 2 and known in gm.card_text("Mirel")
    gm.party("Mirel", known)
    gm.menu("Remove")
    assert (gm.counted(), gm.creature("Mirel").statuses) == (2, ())
    gm.combat("Bandit")
    gm.counted()
    gm.press("Ctrl+B")
    gm.menu(known)
    assert (gm.counted(), [status.name for status in gm.creature("Bandit").statuses]) == (2, [known])


def test_a_new_status_goes_on_many_and_the_gm_is_told_when_it_ends(seat):
    gm = seat(bandits(3))
    gm.combat("Bandit 1")
    gm.combat("Bandit 3", keys=ADD_TO_SELECTION)
    gm.click("Status", gm.window.combat)
    gm.menu("New status")
    gm.press("Return")
    assert "name" in popup().problem.text()
    gm.type("Scalded")
    for field, value in (("Modifier", -1), ("Each round", 2), ("Rounds", 1)):
        gm.fill(field, value)
    gm.choose("On which rolls", "on Melee")
    gm.click("Keep it from the players")
    gm.press("Return")
    scalded = Status("", "Scalded", modifier=-1, on=("Melee",), tick=Tick("health", 2), rounds=1)
    assert gm.session.statuses == (scalded,)
    assert "Scalded −1: 1 round (secret)" in gm.window.combat.cards.card(gm.creature("Bandit 3").id).summary
    gm.press("F6")
    assert [foe.health for foe in gm.session.foes] == [3, 5, 3]
    assert "Bandit 1: Scalded ends" in gm.notices


def test_a_known_status_given_for_another_while_stays_as_it_was_known(seat):
    gm = seat()
    known = known_statuses(gm.session)[0]
    gm.press("Ctrl+B")
    gm.menu("New status")
    gm.choose("Start from", known.name)
    gm.fill("Rounds", 7)
    gm.press("Return")
    [given] = gm.creature("Anghor").statuses
    assert (replace(given, id=known.id), gm.session.statuses) == (replace(known, rounds=7), ())


@pytest.mark.parametrize("size", [(1090, 530), (1366, 705), (1920, 1020)])
def test_cards_and_rows_keep_their_height_and_their_chips_apart(seat, size):
    gm = seat(bandits(2))
    gm.window.showNormal()
    gm.window.resize(*size)
    gm.press("F2")
    lists = gm.window.party.cards, gm.window.combat.cards

    def cards():
        return [one.card(key) for one in lists for key in one.keys()]  # noqa: SIM118

    heights, ids = [card.height for card in cards()], ("anghor", foe_id(gm.session, "Bandit 1"))
    steps = [GiveItem(ids, MAIL), GiveItem(ids, ARROWS, 20), SetCounter(ids, "Mana", 1, 6)]
    steps += [AdjustTracker(ids, key, 1) for key in ("Exhaustion", "Dazed", "Fear")]
    for step in (*steps, *(GiveStatus(ids, status) for status in MANY)):
        assert gm.window.context.dispatch(step)
        assert [card.height for card in cards()] == heights
        for card in cards():
            assert all(spot.rect.right() <= card.width for spot in card.spots)
            for add in (spot for spot in card.spots if spot.name.startswith(("Add a", "Show all"))):
                assert card.spot_at(add.rect.center()) is add


def test_the_chips_that_do_not_fit_open_and_work_from_the_keyboard(seat):
    gm = seat(edited(tides(), "mirel", statuses=MANY, gear=(ARROWS,)))
    assert "Use Arrows" not in spots(gm.window.party.cards, "mirel")
    gm.party("Mirel", "Show all")
    cards = popup().cards
    assert len(cards.card("Statuses").spots) == 10 and cards.verticalScrollBar().maximum() == 0
    for key in ("Down", "Down", "Right", "Right", "Space", "Space"):
        gm.press(key)
    assert cards.card("Items").summary == "Items: Arrows 18"


def test_the_fallen_are_looted_and_the_stash_is_shared_out(seat):
    session = bandits(3)
    ids = tuple(foe.id for foe in session.foes)
    gm = seat(played_all(session, GiveItem(ids, ARROWS, 5), AdjustTracker(ids[:2], "health", -9)))
    assert not any(name.startswith("Loot") for name in spots(gm.window.combat.cards, ids[2]))
    gm.combat("Bandit 1", "Loot")
    assert (gm.counted(), quantities(gm.session.stash)) == (1, {"Arrows": 5})
    gm.press("Ctrl+Shift+L")
    gm.click("Stash")
    gm.card(popup().cards, "Items", "Arrows")
    gm.menu("Give to", "Mirel")
    assert (gm.session.stash.gear, quantities(gm.creature("Mirel"))["Arrows"]) == ((), 10)


def test_a_counter_of_the_party_stands_in_the_header(seat):
    gm = seat(replace(tides(), countdowns=()))
    counters = gm.window.header.counters
    assert not counters.isVisible()
    gm.press("Ctrl+Shift+C")
    gm.type("Supplies")
    gm.choose("Who", "The party")
    gm.fill("Now", 10)
    gm.press("Return")
    gm.counted()
    gm.card(counters, PARTY, "Supplies −1")
    assert (gm.counted(), counters.card(PARTY).summary) == (1, "The party: Supplies 9")
    gm.press("Ctrl+Shift+B")
    gm.click("More for counters")
    gm.menu("Supplies", "Remove")
    assert not counters.isVisible()


def test_away_and_back(seat):
    gm = seat(played(tides(), StartFight()))
    gm.party("Zoë", "More")
    gm.menu("Away tonight")
    assert (gm.card_text("Zoë"), gm.session.fight.combatant("zoe")) == ("Zoë: away", None)
    gm.party("Zoë", "Bring back")
    assert gm.session.fight.combatant("zoe")


def test_a_status_is_changed_on_its_bearer_and_stays_secret(seat):
    gm = seat(played(tides(), GiveStatus(("zoe",), Status("", "Hexed", modifier=-1, rounds=3), True)))
    known = gm.session.statuses
    gm.party("Zoë", "Hexed")
    gm.menu("Change")
    gm.type("5")
    gm.press("Return")
    [status] = gm.creature("Zoë").statuses
    assert (status.name, status.modifier, status.rounds, status.secret) == ("Hexed", -1, 5, True)
    assert gm.session.statuses == known


@pytest.mark.parametrize("ending", ["end fight", "remove bandit 1"])
def test_what_the_fallen_leave_behind_is_offered(seat, ending):
    session = bandits(2)
    ids = tuple(foe.id for foe in session.foes)
    gm = seat(played_all(session, GiveItem(ids, ARROWS, 5), AdjustTracker(ids[:1], "health", -9)))
    gm.say(ending)
    assert gm.notices == "The fallen leave 5 Arrows."
    gm.click("Loot")
    assert (quantities(gm.session.stash), gm.notices) == ({"Arrows": 5}, "")


def test_talents_are_listed_with_their_text(seat):
    gm = seat(edited(tides(), "zoe", talents=(Status("t", "<b>R&D</b>", text="Knows a fence."),)))
    gm.party("Zoë", "More")
    gm.menu("Show all chips")
    assert spots(popup().cards, "Talents") == ["<b>R&D</b>\nKnows a fence."]


def test_the_partys_counters_work_from_the_keyboard(seat):
    gm = seat(played(replace(tides(), countdowns=()), SetCounter((PARTY,), "Supplies", 7)))
    for _ in range(80):
        if gm.window.header.counters.hasFocus():
            break
        gm.press("Shift+Tab")
    for key in ("Right", "Right", "Space"):
        gm.press(key)
    assert gm.window.header.counters.card(PARTY).summary == "The party: Supplies 6"


def test_several_targets_are_chosen_on_rows_and_cards_and_are_lit(seat):
    gm = seat(bandits(3))
    context, ids = gm.window.context, [foe.id for foe in gm.session.foes]
    gm.combat("Bandit 1", "Attack")
    gm.combat("Bandit 3", "Attack", keys=ADD_TO_SELECTION)
    gm.party("Zoë", "More")
    gm.menu("One of the targets")
    assert context.targets == gm.form.targets.ids == (ids[0], ids[2], "zoe")
    gm.combat("Bandit 1", "Attack", keys=ADD_TO_SELECTION)
    lit = [any(name.endswith("fewer") for name in spots(gm.window.combat.cards, one)) for one in ids]
    assert lit == [False, False, True]
    gm.press("Ctrl+B")
    gm.menu("New status")
    gm.type("Soaked")
    gm.choose("Who", "The targets")
    gm.press("Return")
    assert {one.label for one in gm.session.creatures if one.statuses} == {"Zoë", "Bandit 3"}


def test_targets_who_leave_play_leave_no_complaint(seat):
    gm = seat(bandits(2))
    gm.combat("Bandit 1", "Attack")
    gm.combat("Bandit 2", "Attack", keys=ADD_TO_SELECTION)
    gm.press("Shift+F5")
    assert gm.window.context.targets == () and gm.window.context.plan
