from PySide6.QtCore import Qt

from gmtool.model.procedure_tables import Poison
from gmtool.rules.combat.fights import StartFight
from gmtool.rules.procedures.poison import running_poison
from tests.support import edited, played, tides, with_foes

ADD_TO_SELECTION = Qt.KeyboardModifier.ControlModifier


def lines(gm):
    cards = gm.window.combat.cards
    return [cards.card(key).summary.splitlines()[0] for key in cards.keys()]  # noqa: SIM118


def test_quick_foes_come_hidden_and_numbered(seat):
    gm = seat()
    gm.press("F4")
    gm.type("Rat")
    gm.fill("How many", 2)
    gm.press("Return")
    assert [(foe.label, foe.hidden) for foe in gm.session.foes] == [("Rat 1", True), ("Rat 2", True)]
    gm.combat("Rat 2", "Reveal")
    gm.combat("Rat 1", "Reveal")
    assert lines(gm)[-2:] == ["Rat 1, seen as Rat 2", "Rat 2, seen as Rat 1"]


def test_acting_and_the_next_round_take_one_input_each(seat):
    gm = seat(played(tides(), StartFight()))
    for name in ("Zoë", "Anghor", "Mirel"):
        gm.combat(name, "Mark as having acted")
        assert gm.counted() == 1
    assert lines(gm) == ["Yet to act · 1", "Old Tamsin", "Acted · 3", "Anghor", "Mirel", "Zoë"]
    gm.combat("Old Tamsin", "Actions left: set to 1")
    gm.counted()
    gm.click("Next round")
    assert gm.counted() == 1
    assert gm.window.combat.heading.text() == "ROUND 2"
    assert lines(gm)[0] == "Yet to act · 4, Zoë has waited longest"


def test_thirty_alike_fold_into_one_row(seat):
    gm = seat(with_foes(played(tides(), StartFight()), "bandit", 30, hidden=True))
    cards, crowd = gm.window.combat.cards, "crowd:ready:Bandit"
    assert lines(gm)[5:] == ["30 × Bandit"]
    gm.card(cards, crowd, "Reveal")
    assert not any(foe.hidden for foe in gm.session.foes)
    gm.card(cards, crowd, "Unfold")
    assert len(lines(gm)) == 36
    gm.card(cards, crowd)
    gm.click("Damage", gm.window.combat)
    gm.type("5")
    gm.press("Return")
    assert lines(gm)[5:] == ["Out · 30", "30 × Bandit"]


def test_many_are_moved_revealed_and_removed_together(seat):
    gm = seat(with_foes(played(tides(), StartFight()), "bandit", 3, hidden=True))
    gm.combat("Bandit 1")
    gm.combat("Bandit 3", keys=ADD_TO_SELECTION)
    gm.click("Move", gm.window.combat)
    gm.menu("New zone")
    gm.type("Bridge")
    gm.press("Return")
    gm.click("Reveal", gm.window.combat)
    assert lines(gm)[5:] == ["Bandit 1, Bridge", "Bandit 2", "Bandit 3, Bridge, seen as Bandit 2"]
    gm.click("Remove", gm.window.combat)
    assert [foe.label for foe in gm.session.foes] == ["Bandit 2"]


def test_a_paused_fight_waits_while_another_runs(seat):
    gm = seat()
    gm.card(gm.window.combat.cards, "ferry", "Start")
    gm.press("F6")
    ambush = gm.session.fight
    gm.click("More for this fight")
    gm.menu("Start The sunken chapel")
    assert "In reserve · 2" in lines(gm)
    gm.press("Shift+F5")
    gm.card(gm.window.combat.cards, ambush.id, "Resume")
    assert gm.session.fight == ambush


def test_actions_a_round_are_set_per_combatant(seat):
    gm = seat(with_foes(played(tides(), StartFight()), "bandit"))
    gm.combat("Bandit")
    gm.click("More for the selected")
    gm.menu("Actions a round", "4")
    assert gm.session.fight.combatants[-1].actions_left == 4


def test_revealing_foes_in_order_moves_no_row(seat):
    gm = seat(played(tides(), StartFight("ferry")))
    cards = gm.window.combat.cards
    heights = [cards.card(foe.id).height for foe in gm.session.foes]
    for foe in gm.session.foes:
        gm.combat(foe.label, "Reveal")
        assert [cards.card(one.id).height for one in gm.session.foes] == heights


def test_values_and_notes_are_at_hand_during_a_fight(seat):
    gm = seat(played(tides(), StartFight("ferry")))
    cards = gm.window.combat.cards
    archer, captain = (
        " ".join(cards.card(gm.creature(name).id).summary.split())
        for name in ("Marsh Archer", "Toll Captain")
    )
    assert "Attack 2 · Defense 1 · Other 1 · Damage 2 Shoots from the reeds" in archer
    assert "Hooded figure" in archer
    assert "Melee 3" in captain and "Damage 2" in captain
    gm.combat("Marsh Archer")
    assert gm.form.briefing.isVisible() and "Shoots from the reeds" in gm.form.briefing.text()
    assert lines(gm)[0].startswith("The captain talks first")
    folded = cards.card("notes").height
    gm.card(cards, "notes")
    assert cards.card("notes").height > folded


def test_the_tracker_keeps_its_width_from_fight_to_fight(seat):
    gm = seat()
    width = gm.window.combat.width()
    for key in ("F5", "Shift+F5", "F5"):
        gm.press(key)
        assert gm.window.combat.width() == width


def test_poison_outside_a_fight_offers_the_next_round(seat):
    gm = seat(edited(tides(), "zoe", statuses=(running_poison(Poison("Lethal"), "a"),)))
    gm.card(gm.window.combat.cards, "poison", "Next round")
    assert gm.creature("Zoë").health == 10
