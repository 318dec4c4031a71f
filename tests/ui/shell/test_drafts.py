"""What is entered in open forms outlasts quitting and crashing."""

import pytest
from PySide6.QtWidgets import QApplication, QDialog

from tests.gm import User, find, popup


def open_form(application, action, qtbot):
    application.window.context.actions[action].trigger()
    dialogs = [one for one in application.window.findChildren(QDialog) if one.isVisible()]
    form = dialogs[0] if dialogs else popup()
    qtbot.waitUntil(lambda: QApplication.focusWidget() and QApplication.focusWidget().window() is form)
    return form


def type_into(form, name, text):
    find(form, name).setFocus()
    User(form).type(text)


def test_a_handout_that_was_being_typed_is_there_after_quitting(launch, game, qtbot):
    first = launch(game)
    type_into(open_form(first, "scene.text_handout", qtbot), "Text", "<b>R&D</b>")
    assert first.window.close()
    later = launch()
    qtbot.waitUntil(lambda: "New handout" in " ".join(later.window.notices.texts))
    form = open_form(later, "scene.text_handout", qtbot)
    User(form).click("Add")
    assert later.window.context.session.handouts[-1].text == "<b>R&D</b>"
    later.window.close()
    assert not launch().window.context.controller.drafts


def test_a_sheets_text_is_in_the_history_with_no_closing(launch, game, qtbot):
    application = launch(game)
    application.save_now()
    sheet = open_form(application, "party.add", qtbot)
    type_into(sheet, "Private notes", "Owes the ferryman")
    User(sheet).press("Ctrl+4")
    User(sheet).click("Add item")
    User(sheet).type("Oar")
    qtbot.waitUntil(lambda: application.current.document.in_history)
    application.current.file.history.close()
    application.current.file.history.store = lambda insist=False: True
    application.leave(ask=False)
    later = launch()
    qtbot.waitUntil(lambda: "New character" in " ".join(later.window.notices.texts))
    User(later.window).click("Copy it")
    assert QApplication.clipboard().text().split("\n\n") == ["Owes the ferryman", "Oar"]
    sheet = open_form(later, "party.add", qtbot)
    assert find(sheet, "Private notes").toPlainText() == "Owes the ferryman"
    User(sheet).click("Cancel")
    assert not later.window.context.controller.drafts


def test_quitting_past_an_edited_sheet_keeps_its_text(launch, game, qtbot):
    application = launch(game)
    type_into(open_form(application, "party.add", qtbot), "Name", "Ada")
    assert not application.window.close() and application.window.close()
    assert find(open_form(launch(), "party.add", qtbot), "Name").text() == "Ada"


def test_a_sheets_numbers_ticks_and_choices_outlast_quitting(launch, game, qtbot):
    application = launch(game)
    sheet = open_form(application, "party.add", qtbot)
    blank, skill = sheet.edited(), application.window.context.ruleset.skills[0].name
    for name, keys in (("Maximum Stamina", "Ctrl+A"), (skill, "3"), ("Age", "Down"), ("Advanced", "Space")):
        find(sheet, name).setFocus()
        User(sheet).press(keys)
        User(sheet).type("16" * (keys == "Ctrl+A"))
    User(sheet).click("Color 7")
    entered = sheet.edited()
    assert (entered.max_health, entered.training(skill).rank, entered.color) == (16, 3, 6)
    assert entered.advanced and entered.age != blank.age
    assert not application.window.close() and application.window.close()
    later = launch()
    qtbot.waitUntil(lambda: "New character" in " ".join(later.window.notices.texts))
    assert open_form(later, "party.add", qtbot).edited() == entered


def test_a_choice_that_fills_other_fields_comes_back_before_what_was_changed_in_them(launch, game, qtbot):
    application = launch(game)
    form = open_form(application, "combat.add", qtbot)
    form.source.setFocus()
    User(form).press("Down")
    for field, text in ((form.health, "17"), (form.name, "Ox")):
        field.setFocus()
        User(form).press("Ctrl+A")
        User(form).type(text)
    source = form.source.value()
    form.close()
    form = open_form(application, "combat.add", qtbot)
    assert source and (form.source.value(), form.name.text(), form.health.value()) == (source, "Ox", 17)
    form.close()


def test_a_small_form_with_only_a_number_changed_starts_afresh(launch, game, qtbot):
    application = launch(game)
    form = open_form(application, "combat.add", qtbot)
    type_into(form, "How many", "2")
    form.close()
    assert not application.window.context.controller.drafts


@pytest.mark.parametrize(("ending", "kept"), [("Escape", ""), ("a click elsewhere", "Weir")])
def test_one_line_is_dropped_by_escape_only(launch, game, qtbot, ending, kept):
    application = launch(game)
    form = open_form(application, "scene.countdown", qtbot)
    type_into(form, "Name", "Weir")
    User(form).press(ending) if ending == "Escape" else form.close()
    form = open_form(application, "scene.countdown", qtbot)
    assert find(form, "Name").text() == kept
    form.close()


@pytest.mark.parametrize(
    ("action", "field"),
    [
        ("help.shortcuts", "Search the shortcuts"),
        ("help.reference", "Search the rules"),
        ("file.history", "Find a step"),
    ],
)
def test_a_search_is_no_unsaved_text(launch, game, qtbot, action, field):
    application = launch(game)
    form = open_form(application, action, qtbot)
    type_into(form, field, "push")
    assert find(form, field).text() == "push" and not application.window.context.controller.drafts
    form.close()
