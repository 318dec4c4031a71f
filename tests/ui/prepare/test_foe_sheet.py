import pytest
from msgspec.structs import replace

from gmtool.model.creature import Foe, Training
from gmtool.model.tracker import HEALTH
from gmtool.rules.combat.fights import EndFight, StartFight
from gmtool.rules.combat.foes import RevealFoes
from gmtool.ui.prepare.foe_sheet import FoeSheet
from tests.support import foe_id, played, tides
from tests.ui.prepare.forms import Form


def test_a_foe_with_fixed_values(open_window):
    context = open_window().context
    form = Form(FoeSheet(context, None, context.window))
    form.type("Ogre")
    form.press("Tab")
    form.type("Big shape")
    form.fill("Maximum Stamina", "20")
    form.fill("Actions per round", "3")
    form.fill("Attack", "3")
    form.click("Defense up")
    form.click("Boss")
    form.press("Return")
    saved = context.session.library[-1]
    assert saved == Foe(
        saved.id, "Ogre", {HEALTH: 20}, actions=3, attack=3, defense=2, alias="Big shape", boss=True
    )


@pytest.mark.parametrize("game", ["tides", "magitech"])
def test_switching_to_dice_pools(open_window, game):
    context = open_window(game).context
    form = Form(FoeSheet(context, None, context.window))
    form.type("Duelist")
    form.click("Dice pools")
    assert form.scrolling() == (0, 0)
    assert form.window.screen().geometry().contains(form.window.frameGeometry())
    form["Ally"].setFocus()
    form.press("Tab")
    form.press("Tab")
    assert form.focus() == context.ruleset.attributes[0].name
    form.type("4m3")
    form.click("Save")
    saved = context.session.library[-1]
    assert saved.rolls_dice and saved.skills == {"Melee": Training(3)}
    assert list(saved.attributes.values())[:2] == [4, 2]


def test_a_look_at_the_dice_pools_changes_nothing(open_window):
    context = open_window(tides()).context
    form = Form(FoeSheet(context, tides().library[0], context.window))
    form.click("Dice pools")
    form.click("Fixed values")
    form.click("Save")
    assert context.session is tides()


def test_a_copy_in_a_fight_is_edited_alone(open_window):
    context = open_window(played(tides(), StartFight("ferry"))).context
    bandit = foe_id(context.session, "Bandit 2")
    form = Form(FoeSheet(context, context.session.foe(bandit), context.window, in_fight=True))
    form.fill("Attack", "4")
    context.dispatch(RevealFoes((bandit,)))
    revealed = context.session.foe(bandit)
    context.dispatch(EndFight())
    form.click("Save")
    assert "no longer in play" in form.message()
    context.controller.undo()
    form.click("Save")
    assert context.session.foe(bandit) == replace(revealed, attack=4)
    assert context.session.library == tides().library


def library_foe(context, foe_id):
    return next(foe for foe in context.session.library if foe.id == foe_id)


def test_a_foe_with_fixed_values_has_a_will_to_con(open_window):
    context = open_window("magitech").context
    form = Form(FoeSheet(context, library_foe(context, "drone"), context.window))
    form.click("Other up")
    assert form["Will"].value() == 3
    form.click("Will up")
    form.click("Other down")
    form.click("Save")
    assert (library_foe(context, "drone").attributes, library_foe(context, "drone").other) == ({"Will": 4}, 2)

    form = Form(FoeSheet(context, library_foe(context, "drone"), context.window))
    form.click("Dice pools")
    form.click("Save")
    assert list(library_foe(context, "drone").attributes.values()) == [2, 2, 2, 2, 2, 4, 2, 2]


def test_the_defense_that_attacks_must_meet_is_on_a_sheet_with_dice(open_window):
    context = open_window("magitech").context
    form = Form(FoeSheet(context, library_foe(context, "auditor"), context.window))
    form.click("Defense up")
    form.click("Save")
    assert library_foe(context, "auditor").defense == 4
