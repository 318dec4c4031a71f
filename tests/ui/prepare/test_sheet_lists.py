"""Abilities, talents, items, counters and XP on a sheet."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit

from gmtool.dice.amounts import parse_amount
from gmtool.model.ability import Ability, Effect, Expense
from gmtool.model.creature import Item
from gmtool.model.status import Status
from gmtool.model.tracker import HEALTH, MONEY, XP
from gmtool.rules.creatures.counters import CounterState, counters_of, with_counters
from gmtool.rules.creatures.roster import SaveCharacters
from gmtool.storage.samples import sample_session
from gmtool.storage.session_file import write_session
from gmtool.storage.transfer import transfer_json
from gmtool.ui.prepare.character_sheet import CharacterSheet
from gmtool.ui.prepare.foe_sheet import FoeSheet
from gmtool.ui.widgets.card_list import CardList
from gmtool.ui.widgets.text import ElidedLabel
from tests.support import edited, magitech, tides
from tests.ui.prepare.forms import Form

BOLT = Ability(
    "b", "Bolt", "Hot", "Arcane", need=2, costs=(Expense("Mana"), Expense("Stones")), effect=Effect(3)
)
SLING, STONES = Item("g", "Sling", 1, 1, ammunition="Stones"), Item("s", "Stones", quantity=20)


def caster():
    bolt = replace(BOLT, uses_per_rest=2)
    session = edited(tides(), "anghor", abilities=(bolt,), gear=(SLING, STONES), levels={XP: 7, MONEY: 10})
    anghor = with_counters(session.characters[0], (CounterState("", "Mana", 4, 6, True),))
    return replace(session, characters=(anghor, *session.characters[1:]))


def sheet(context, at=0):
    return Form(CharacterSheet(context, context.session.characters[at], context.window))


def saved(context, form, at=0):
    form.click("Save")
    assert QApplication.activeModalWidget() is None, form.message()
    return context.session.characters[at]


def logged(context):
    return [entry.text for entry in context.session.log]


def labels(form):
    return " ".join(one.text() for one in form.window.findChildren(QLabel) if one.isVisible())


@pytest.mark.parametrize(
    ("game", "skill", "need"), [(tides, "Arcane", "Need"), (magitech, "Spellcasting", "DT")]
)
def test_a_caster_is_written_from_nothing(open_window, game, skill, need):
    context = open_window(game()).context
    form = sheet(context)
    form.press("Ctrl+2")
    form.press("Space")
    form.type("<b>R&D</b>")
    assert form.focus() == "Ability name"
    form.press("Tab")
    assert form.focus() == "Ability text"
    form.type("A dart")
    form.pick(form["Rolls"], skill)
    form.fill(need, "2")
    form.pick(form["Targets"], "Everyone")
    form.fill("Cost 1", "Mana")
    assert "has no Mana yet" in labels(form)
    form.fill("Cost 2", context.ruleset.health_name.lower())
    form.fill("Ability damage", "1d6")
    form.fill("Gives status", "Singed")
    form.fill("Status modifier", "-1")
    form.fill("Status rounds", "2")
    form.press("Ctrl+5")
    form.click("Add counter")
    form.type("Mana")
    form.fill("Counter maximum", "12")
    form.click("A rest refills it")
    form.press("Ctrl+2")
    assert "has no Mana" not in labels(form)
    one = saved(context, form)
    effect = Effect(parse_amount("1d6", 0), status=Status("", "Singed", modifier=-1, rounds=2))
    costs = (Expense("Mana"), Expense(HEALTH))
    made = Ability("", "<b>R&D</b>", "A dart", skill, need=2, targets="zone", costs=costs, effect=effect)
    assert [replace(ability, id="") for ability in one.abilities] == [made]
    assert counters_of(one) == (CounterState("Mana", "Mana", 12, 12, True),)
    assert context.controller.undo_stack.count() == 1


def test_tab_goes_through_new_fields_and_round_to_the_top(open_window):
    form = sheet(open_window(caster()).context)
    form.open("Abilities")
    form.fill("Cost 3", "XP")
    form.fill("Gives status", "Singed")
    form["Cost 3"].setFocus()
    order = []
    while form.focus() != "Name" and len(order) < 30:
        form.press("Tab")
        order.append(form.focus())
    assert order[:3] == ["Amount of cost 4", "Cost 4", "Ability damage"]
    assert order[-5:] == ["Status ends", "Cancel", "Save", "Portrait", "Name"]


def test_a_known_status_brings_what_it_does(open_window):
    context = open_window(caster()).context
    form = sheet(context)
    form.turn_to("Abilities")
    form.pick(form["Gives status"], "Burning")
    burning = next(one for one in context.ruleset.statuses if one.name == "Burning")
    assert saved(context, form).abilities[0].effect.status == burning


def test_a_magitech_foe_gets_a_gun_and_armor_and_the_log_says_so(open_window):
    context = open_window(magitech()).context
    form = Form(FoeSheet(context, context.session.library[0], context.window))
    form.fill("Attack", "4")
    form.turn_to("Items")
    for name, field, value in (("Cells", "Quantity", "6"), ("Gun", "Ammunition", "Cells")):
        form.click("Add item")
        form.type(name)
        form.fill(field, value)
    form.click("Add item")
    form.type("Vest")
    form.click("It is armor")
    form.fill("Original bonus", "2")
    assert form["Armor in all"].text() == "Armor 2"
    form.press("Return")
    foe = context.session.library[0]
    assert (foe.armor, foe.gear[0].quantity, foe.gear[1].ammunition) == (2, 6, "Cells")
    assert "Dock Guard: attack 2 → 4, gains 6 Cells, gains Gun, gains Vest" in logged(context)
    assert all(entry.secret for entry in list(context.session.log)[-2:])


def test_a_talent_of_the_game_is_one_like_any_other(open_window):
    context = open_window(tides()).context
    form = sheet(context)
    form.turn_to("Talents")
    form.click("Add talent")
    form.type("summoning TALENT")
    form.click("Arcane talent")
    form.fill("Talent modifier", "1")
    form.pick(form["On roll 1"], "Lore")
    form.pick(form["On roll 2"], "Survival")
    form.pick(form["Counts"], "When ticked")
    one = saved(context, form)
    assert one.traits == ("Summoning talent",)
    assert one.talents == (
        Status(one.talents[0].id, "Arcane talent", modifier=1, on=("Lore", "Survival"), optional=True),
    )
    form = sheet(context)
    form.open("Talents", "Summoning")
    form.press("Backspace")
    assert (saved(context, form).traits, logged(context)[-1]) == ((), "Anghor: loses Summoning talent")


def test_a_held_key_removes_one_thing(open_window):
    context = open_window(caster()).context
    before, form = context.session.party[0].gear, sheet(context)
    form.open("Items", "Sling")
    cards = next(one for one in form.window.findChildren(CardList) if one.isVisible())
    cards.setFocus()
    for is_repeat in (False, True, True):
        QTest.simulateEvent(cards, True, Qt.Key.Key_Delete, Qt.KeyboardModifier.NoModifier, "", is_repeat)
    assert len(saved(context, form).gear) == len(before) - 1


def test_spending_xp_is_logged_with_what_it_bought(open_window):
    context = open_window(caster()).context
    form = sheet(context)
    form.pip("Melee", 4)
    form.fill("XP", "12")
    assert not form["Advanced"].isChecked()
    form.fill("XP", "7-3")
    assert form["XP spent"].text() == "Spends 3 XP"
    form.turn_to("Abilities")
    form.fill("Ability damage", "4")
    assert saved(context, form).level(XP) == 4
    assert logged(context)[-1] == "Anghor: Melee 3 → 4, XP 7 → 4, Bolt (result 3 damage → 4 damage), advanced"


def test_what_play_spends_meanwhile_stays_spent(open_window):
    context = open_window(caster()).context
    form = sheet(context)
    form.fill("Coins", "15")
    form.turn_to("Abilities")
    form.fill("Ability text", "Hotter")
    form.open("Items", "20 Stones")
    form.fill("Quantity", "30")
    form.turn_to("Counters")
    form.fill("Counter maximum", "8")
    before = context.session.characters[0]
    played = replace(
        before,
        levels={XP: 9, MONEY: 8, "Mana": 3},
        abilities=(replace(before.abilities[0], used=1),),
        gear=(replace(STONES, quantity=19), Item("l", "Loot")),
    )
    assert context.dispatch(SaveCharacters((played,)))
    one = saved(context, form)
    assert (one.level(XP), one.level(MONEY), one.level("Mana"), one.maxima["Mana"]) == (9, 13, 3, 8)
    assert (one.abilities[0].text, one.abilities[0].used) == ("Hotter", 1)
    assert one.gear == (replace(STONES, quantity=29), Item("l", "Loot"))


def test_costs_and_ammunition_follow_a_new_name(open_window):
    context = open_window(caster()).context
    form = sheet(context)
    form.open("Items", "20 Stones")
    form.fill("Item name", "Pebbles")
    form.turn_to("Counters")
    form.fill("Counter name", "Focus")
    form.turn_to("Abilities")
    assert "This sheet has no" not in labels(form)
    one = saved(context, form)
    assert one.abilities[0].costs == (Expense("Focus"), Expense("Pebbles"))
    assert (one.gear[0].ammunition, one.level("Focus")) == ("Pebbles", 4)


@pytest.mark.parametrize(
    ("page", "field", "text", "message"),
    [
        ("Abilities", "Ability name", "", "Give the ability a name."),
        ("Abilities", "Ability damage", "lots", "lots"),
        ("Items", "Quantity", "-1", "0"),
        ("Counters", "Counter name", "Stress", "Stress is not free"),
        ("Counters", "Counter now", "7", "cannot hold 7 of 6"),
    ],
)
def test_a_fault_on_another_page_is_shown_and_nothing_is_saved(open_window, page, field, text, message):
    context = open_window(session := caster()).context
    form = sheet(context)
    form.turn_to(page)
    form.fill(field, text)
    form.turn_to("Skills")
    form.click("Save")
    assert message in form.message() and form[field].isVisible() and context.session is session


@pytest.mark.parametrize("game", ["tides", "magitech"])
def test_looking_at_everything_changes_nothing(open_window, game):
    context = open_window(session := sample_session(game)).context
    form = sheet(context, 2)
    for title in ("Abilities", "Talents", "Items", "Counters"):
        form.turn_to(title)
        for key in form[title].keys():  # noqa: SIM118
            form.card(form[title], key)
    assert not form.window.is_edited()
    form.click("Save")
    assert context.session is session


def test_copy_and_paste_between_sheets(open_window):
    context = open_window(caster()).context
    form = sheet(context)
    form.open("Items")
    form.press("Ctrl+A")
    form.press("Ctrl+C")
    form.click("Cancel")
    form = sheet(context, 1)
    form.press("Ctrl+2")
    form.press("Ctrl+V")
    assert form.message() == "Not pasted: what was copied belongs under Items."
    form.click("Copy from")
    form.menu("Anghor", "Bolt")
    form.press("Ctrl+4")
    form.press("Ctrl+V")
    one, anghor = saved(context, form, 1), context.session.characters[0]
    for copy, original in zip(
        (*one.gear[-2:], *one.abilities), (*anghor.gear, *anghor.abilities), strict=True
    ):
        assert copy.id != original.id and replace(copy, id=original.id) == original


def choose_campaign(form, path):
    form.click("Copy from")
    form.menu("Another Campaign")
    chooser = Form(next(one for one in form.window.findChildren(QFileDialog) if one.isVisible()))
    chooser.window.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.window.accept()


@pytest.mark.parametrize("kind", ["session", "export"])
def test_abilities_come_from_the_file_of_another_campaign(open_window, qtbot, tmp_path, kind):
    path, other = tmp_path / "other.json", caster()
    write_session(path, other) if kind == "session" else path.write_bytes(transfer_json(other, other.party))
    context = open_window(tides()).context
    form = sheet(context, 1)
    form.turn_to("Abilities")
    choose_campaign(form, path)
    qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not None)
    form.menu("Anghor", "Bolt")
    assert replace(saved(context, form, 1).abilities[0], id="b") == other.characters[0].abilities[0]


def test_what_does_not_fit_the_game_is_refused(open_window, qtbot, tmp_path):
    write_session(path := tmp_path / "other.json", caster())
    form = sheet(open_window(magitech()).context)
    form.turn_to("Abilities")
    choose_campaign(form, path)
    qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not None)
    form.menu("Anghor", "Bolt")
    assert form.message() == "Bolt does not fit: Magitech has no skill called Arcane."
    path.write_text("no campaign")
    choose_campaign(form, path)
    qtbot.waitUntil(lambda: "other.json cannot be opened" in form.message())
    QApplication.clipboard().setText("Bolt (rolls Arcane Tide)")
    form.click("Paste")
    assert form.message().startswith("Not pasted: Bolt:") and not form.window.is_edited()


@pytest.mark.parametrize("game", [caster, magitech])
def test_it_fits_the_smallest_display(open_window, monkeypatch, game):
    context = open_window(game()).context
    monkeypatch.setattr(CharacterSheet, "room", QRect(0, 0, 1090, 530))
    form = sheet(context)
    assert form.window.width() <= 1066 and form.window.height() <= 486 and form.scrolling()[0] == 0
    skills = [one.name for one in context.ruleset.skills]
    for name in (one for one in form.window.findChildren(ElidedLabel) if one.text() in skills):
        assert name.fontMetrics().horizontalAdvance(name.text()) <= name.width()
    for title, one in (("Abilities", "ability"), ("Talents", "talent"), ("Items", "item")):
        form.turn_to(title)
        form.click(f"Add {one}")
        assert form.scrolling() == (0, 0)
