from PySide6.QtWidgets import QComboBox

from gmtool.model.ruleset import HouseRules, RestRules
from gmtool.model.status import Status
from gmtool.rules.campaign.settings import RenameSession, SetHouseRules
from gmtool.rules.creatures.statuses import GiveStatus, known_statuses
from gmtool.ui.prepare.settings import SettingsDialog
from tests.ui.prepare.forms import Form


def choices(form):
    return [one.accessibleName() for one in form.window.findChildren(QComboBox) if one.isVisible()]


def test_only_the_edited_house_rules_change(open_window):
    context = open_window().context
    form = Form(SettingsDialog(context, context.window))
    assert len(choices(form)) == 6
    form.pick(form["Banes after a push"], "Every 1")
    form.pick(form["A condition takes you out at"], "Level 5")
    context.dispatch(RenameSession("Meanwhile"))
    context.dispatch(SetHouseRules(HouseRules(conditions_cost_dice=True)))
    form.click("Save")
    assert context.session.title == "Meanwhile"
    assert context.session.house_rules == HouseRules(True, out_at_level=5, conditions_cost_dice=True)


def test_magitech_has_one_house_rule_and_a_title_which_may_not_be_empty(open_window):
    context = open_window("magitech").context
    form = Form(SettingsDialog(context, context.window))
    assert choices(form) == ["Armor"]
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


def test_rolled_armor_and_what_a_rest_does(open_window):
    context = open_window().context
    form = Form(SettingsDialog(context, context.window))
    form.pick(form["Armor"], "Is rolled")
    form.turn_to("Rest")
    form.pick(form["A rest takes"], "No time")
    form.click("Stamina")
    form.click("Stress")
    assert "takes no time" in (words := form["What a rest does"].text()) and "clears Stress" in words
    form.click("Save")
    assert context.session.house_rules.armor_is_rolled
    assert context.session.rest_rules == RestRules("no time", {"health": False, "Stress": True})


def test_the_statuses_that_the_campaign_knows(open_window):
    context = open_window().context
    context.dispatch(GiveStatus(("anghor",), Status("", "Soaked", modifier=-1)))
    form = Form(SettingsDialog(context, context.window))
    form.open("Statuses", "Soaked")
    form.press("Delete")
    form.click("Prone")
    form.fill("Status modifier", "-3")
    form.click("Add status")
    form.fill("Status armor", "2")
    form.press("Return")
    assert form.message() == "Give the status a name."
    form.fill("Status name", "<b>R&D</b>")
    context.dispatch(GiveStatus(("mirel",), Status("", "Meanwhile")))
    form.click("Save")
    known = {one.name: one for one in known_statuses(context.session)}
    assert (known["Prone"].modifier, known["<b>R&D</b>"]) == (-3, Status("", "<b>R&D</b>", armor=2))
    assert "Meanwhile" in known and "Soaked" not in known
    assert [one.name for one in context.session.character("anghor").statuses] == ["Soaked"]
