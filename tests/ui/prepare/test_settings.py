from PySide6.QtWidgets import QComboBox

from gmtool.model.ruleset import HouseRules
from gmtool.rules.campaign.settings import RenameSession, SetHouseRules
from gmtool.ui.prepare.settings import SettingsDialog
from tests.ui.prepare.forms import Form


def test_only_the_edited_house_rules_change(open_window):
    context = open_window().context
    form = Form(SettingsDialog(context, context.window))
    assert len(form.window.findChildren(QComboBox)) == 5
    form.pick(form["Banes after a push"], "Every 1")
    form.pick(form["A condition takes you out at"], "Level 5")
    context.dispatch(RenameSession("Meanwhile"))
    context.dispatch(SetHouseRules(HouseRules(conditions_cost_dice=True)))
    form.click("Save")
    assert context.session.title == "Meanwhile"
    assert context.session.house_rules == HouseRules(True, out_at_level=5, conditions_cost_dice=True)


def test_magitech_has_only_a_title_which_may_not_be_empty(open_window):
    context = open_window("magitech").context
    form = Form(SettingsDialog(context, context.window))
    assert form.window.findChildren(QComboBox) == []
    form.fill("Title", " ")
    form.press("Return")
    assert form.message() == "Give the session a name."
    form.type("Voidfall")
    form.press("Return")
    assert (context.session.title, context.controller.undo_stack.count()) == ("Voidfall", 1)


def test_a_title_and_a_house_rule_are_one_undo_step(open_window):
    context = open_window().context
    form = Form(SettingsDialog(context, context.window))
    form.fill("Title", "Low Water")
    form.pick(form["Banes after a push"], "Every 1")
    form.click("Save")
    assert (context.session.title, context.session.house_rules) == ("Low Water", HouseRules(True))
    assert context.controller.undo_stack.count() == 1
