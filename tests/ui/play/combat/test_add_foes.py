from gmtool.ui.play.combat.add_foes import AddFoesPopover
from tests.ui.prepare.forms import Form


def popover(window):
    return Form(AddFoesPopover(window.context, window), modal=False)


def test_adding_foes_with_no_fight_is_one_undo_step(open_window):
    window = open_window()
    context, before = window.context, window.context.session
    popover(window).click("Add")
    assert [foe.name for foe in context.session.foes] == ["Foe"]
    context.actions["edit.undo"].trigger()
    assert context.session is before


def test_the_values_that_count_for_a_foe_with_dice_can_be_edited(open_window):
    form = popover(open_window("magitech"))
    form.pick(form["From the library"], "Spellrifle")
    editable = [key for key, stepper in form.window.values.items() if stepper.isEnabled()]
    assert editable == ["defense", "other", "damage"]
