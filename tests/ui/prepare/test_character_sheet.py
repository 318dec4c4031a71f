import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QWheelEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit, QWidget

from gmtool.dice.die import Die
from gmtool.model.ability import Dose
from gmtool.model.creature import Character, Item, Training
from gmtool.model.ruleset import Attribute, Ruleset, Skill
from gmtool.model.status import Status
from gmtool.model.tracker import HEALTH
from gmtool.rules.creatures.roster import RemoveCharacter, SaveCharacters
from gmtool.storage.samples import new_session
from gmtool.ui.prepare.character_sheet import CharacterSheet
from gmtool.ui.prepare.sheet_parts.pips_and_chips import Caption
from tests.support import changed, edited, magitech, tides
from tests.ui.prepare.forms import Form


@pytest.fixture
def open_sheet(open_window):
    def opened(session, character_id=None):
        context = open_window(session).context
        character = context.session.character(character_id) if character_id else None
        return context, Form(CharacterSheet(context, character, context.window))

    return opened


def broken_rules(form):
    labels = form.window.findChildren(QLabel)
    return [one.text() for one in labels if one.accessibleName() == "Broken rule" and one.isVisible()]


def shown_names(form):
    return " ".join(one.accessibleName() for one in form.window.findChildren(QWidget) if one.isVisible())


def test_a_new_character_by_mouse(open_sheet):
    context, form = open_sheet(tides())
    form.type("<b>R&D</b>")
    form.pick(form["Age"], "Adult")
    form.fill("Maximum Stamina", "14")
    form.click("Color 7")
    form.pip("Body", 4)
    form.pip("Melee", 3)
    for name in ("Archetype: Melee", "Expertise: Melee", "Blunt & Hacking"):
        form.click(name)
    form.turn_to("Talents")
    form.click("Arcane talent")
    form.turn_to("Items")
    form.click("Add item")
    form.type("Axe")
    form.click("Original bonus up")
    form.click("Original bonus up")
    form.click("Special")
    form.pick(form["Used for"], "Blunt & Hacking")
    form.pick(form["Material"], "Metal")
    form.fill("Item damage", "3")
    form.click("Add item")
    form.turn_to("Skills")
    form.fill("Private notes", "A spy")
    assert form["Points left"].text() == "7 of 10 points left"
    form.click("Save")

    saved = context.session.characters[-1]
    assert saved == Character(
        saved.id,
        "<b>R&D</b>",
        {HEALTH: 14},
        {},
        {"Body": 4, "Agility": 2, "Mind": 2, "Awareness": 2, "Soul": 2},
        {"Melee": Training(3, ("Blunt & Hacking",), expert=True, archetype=True)},
        traits=("Arcane talent",),
        gear=(Item(saved.gear[0].id, "Axe", 2, 2, True, "Blunt & Hacking", 3, "Metal"),),
        notes="A spy",
        color=6,
        age="Adult",
    )
    assert context.selection == saved.id
    assert context.controller.undo_stack.count() == 1


def test_a_new_character_by_keyboard(open_sheet):
    context, form = open_sheet(tides())
    form.type("Wren")
    order = []
    while form.focus() != "Body":
        form.press("Tab")
        order.append(form.focus())
    assert order == [
        *("Age", "Archetype", "Maximum Stamina", "Stamina now", "Base damage", "Actions per round"),
        *("Color 5", "Pages", "XP", "Coins", "Advanced", "Body"),
    ]
    form.type("3")
    form.press("Down")
    form.type("5-mm2")
    for key in ("Left", "Space", "Right", "Right", "Right", "Space"):
        form.press(key)
    form.type("i1")
    form.press("Return")

    saved = context.session.characters[-1]
    assert (saved.name, saved.attributes["Body"], saved.attributes["Agility"], saved.color) == (
        "Wren",
        3,
        4,
        4,
    )
    assert saved.skills == {"Marksmanship": Training(2, ("Bows",), archetype=True), "Insight": Training(1)}


def test_tab_stops_once_at_an_untrained_skill_and_goes_through_new_gear(open_sheet):
    _, form = open_sheet(tides())
    form["Melee"].setFocus()
    form.press("Tab")
    assert form.focus() == "Athletics"
    form.type("1")
    form.press("Tab")
    assert form.focus() == "Expertise: Athletics"
    form.press("Ctrl+4")
    form.press("Space")
    order = []
    for _ in range(11):
        form.press("Tab")
        order.append(form.focus())
    assert order == [
        *("Quantity", "Used for", "Item damage", "Ammunition", "It is armor", "Original bonus", "Bonus now"),
        *("Special", "Material", "Cancel", "Save"),
    ]


def test_broken_rules_show_live_and_never_block(open_sheet):
    context, form = open_sheet(tides(), "anghor")
    assert broken_rules(form) == ["No rule is broken."]
    form.pip("Perception", 2)
    assert form["Points left"].text() == "1 point too many"
    assert [line.partition(":")[0] for line in broken_rules(form)] == ["Skill points", "Archetype"]
    marked = [one for one in form.window.findChildren(QLabel) if one.text().endswith(" !")]
    assert [one.text() for one in marked] == ["Perception !"] and "start at 1" in marked[0].toolTip()
    form.click("Advanced")
    assert marked[0].text() == "Perception"
    assert broken_rules(form) == ["No rule is broken."]
    form["Melee"].setFocus()
    form.type("7")
    assert broken_rules(form)[0].startswith("Highest rank")
    form.click("Save")
    assert context.session.character("anghor").training("Melee").rank == 7


def test_magitech_has_its_own_controls_and_none_from_tides(open_sheet):
    context, form = open_sheet(magitech())
    for word in ("Age", "Coins", "Stamina", "Expertise", "Archetype: "):
        assert word not in shown_names(form).replace("Agility", "")
    form.type("Vex")
    form.pip("Spellcasting", 3)
    assert "Skilled professional" in form["Spellcasting"].toolTip()
    form.pip("Granted ranks: Spellcasting", 2)
    form.click("Mastery: Spellcasting")
    form.click("Granted mastery: Spellcasting")
    form.pick(form["Attribute: Spellcasting"], "Will")
    form.click("Forge")
    form.fill("Languages", "Common,  Old   Draconic;")
    assert form["Points left"].text() == "4 of 5 points left"
    form.click("Save")
    saved = context.session.characters[-1]
    assert saved.skills == {"Spellcasting": Training(3, (), True, "Will", False, 2, True)}
    assert (saved.languages, saved.traits) == (("Common", "Old Draconic"), ("Forge",))


def test_a_custom_game_needs_no_code(open_sheet):
    skills = (Skill("Sail & <i>row</i>", ("Grit",)),)
    game = Ruleset("x", "X", Die(6, 5), (Attribute("Grit"),), skills, attribute_range=(1, 12))
    context, form = open_sheet(new_session(game, "Test"))
    form.type("Bo")
    form["Grit"].setFocus()
    form.type("12s2")
    form.press("Return")
    saved = context.session.characters[0]
    assert (saved.attributes, saved.skills) == ({"Grit": 12}, {skills[0].name: Training(2)})


@pytest.mark.parametrize(("game", "character_id"), [(tides, "mirel"), (magitech, "ilu")])
def test_it_fits_a_small_laptop_and_saves_nothing_unedited(open_sheet, game, character_id):
    odd = edited(game(), character_id, notes="a\r\nb\u00a0c", color=11, languages=("Yes, no",), age="Ancient")
    context, form = open_sheet(odd, character_id)
    assert form.window.width() <= 1366 and form.window.height() <= 738
    assert form.scrolling() == (0, 0)
    form.click("Save")
    assert context.session is odd


def test_play_in_between_is_not_overwritten(open_sheet):
    context, form = open_sheet(tides(), "anghor")
    form.fill("Maximum Stamina", "16")
    form.turn_to("Items")
    form.fill("Item name", "Oathkeeper")
    form.fill("Original bonus", "3")
    before = context.session.character("anghor")
    sword = replace(before.gear[0], bonus=1, coating=Dose("Lethal", 3))
    played = changed(
        before,
        health=9,
        stress=2,
        gear=(sword, before.gear[1]),
        statuses=(Status("x", "Hex", "curse"),),
    )
    assert context.dispatch(SaveCharacters((played,)))
    assert form["Stamina now"].value() == 9
    form.click("Save")
    gear = (replace(sword, name="Oathkeeper", bonus=2, max_bonus=3), before.gear[1])
    assert context.session.character("anghor") == changed(played, max_health=16, gear=gear)


def test_typing_a_maximum_does_not_drag_a_wound_down(open_sheet):
    context, form = open_sheet(edited(tides(), "anghor", health=9), "anghor")
    form.fill("Maximum Stamina", "16")
    form.press("Return")
    saved = context.session.character("anghor")
    assert (saved.health, saved.max_health) == (9, 16)


def test_a_character_removed_meanwhile_comes_back_with_the_typing(open_sheet):
    context, form = open_sheet(tides(), "anghor")
    form.type(" the Bold")
    context.dispatch(RemoveCharacter("anghor"))
    form.click("Save")
    assert context.session.character("anghor") == replace(tides().character("anghor"), name="Anghor the Bold")


def test_a_refusal_shows_inside_and_loses_nothing(open_sheet):
    context, form = open_sheet(tides())
    form.pip("Melee", 2)
    form.click("Save")
    assert form.message() == "Give the character a name."
    form.type("anghor")
    form.press("Return")
    assert "already" in form.message()
    assert context.window.notices.texts == []
    form.type(" II")
    form.press("Return")
    assert context.session.characters[-1].training("Melee").rank == 2


def test_one_escape_never_drops_typing(open_sheet):
    context, form = open_sheet(tides(), "anghor")
    form.type("x")
    form.press("Escape")
    assert form.window.isVisible() and form.message().startswith("Not saved")
    form.press("Escape")
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert context.window.findChild(CharacterSheet) is None
    assert context.session is tides()


def test_scrolling_past_gear_changes_nothing(open_sheet):
    _, form = open_sheet(tides(), "anghor")
    for page, name in (("Items", "Used for"), ("Items", "Original bonus"), ("Skills", "Melee")):
        form.turn_to(page)
        at, down = QPointF(4, 4), QPoint(0, -120)
        keys, phase = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
        wheel = QWheelEvent(at, at, down, down, Qt.MouseButton.NoButton, keys, phase, False)
        QApplication.sendEvent(form[name], wheel)
    assert not form.window.is_edited()


def choose_portrait(form, path):
    form.click("Portrait")
    chooser = Form(next(one for one in form.window.findChildren(QFileDialog) if one.isVisible()))
    chooser.window.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.window.accept()


def test_a_portrait_goes_into_the_session_and_out_again(open_sheet, qtbot, tmp_path):
    context, form = open_sheet(tides(), "anghor")
    (tmp_path / "notes.png").write_text("no picture")
    choose_portrait(form, tmp_path / "notes.png")
    qtbot.waitUntil(lambda: "notes.png cannot be read" in form.message())
    image = QImage(40, 60, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.red)
    image.save(str(tmp_path / "face.png"))
    choose_portrait(form, tmp_path / "face.png")
    qtbot.waitUntil(form.window.is_edited)
    assert form.message() == ""
    form.click("Save")
    anghor = context.session.character("anghor")
    assert list(context.session.images) == [anghor.portrait]

    form = Form(CharacterSheet(context, anghor, context.window))
    form.click("Portrait")
    form.menu("Remove")
    form.click("Save")
    assert context.session.images == {}


def test_skills_are_reached_by_spelling_them(open_window):
    context = open_window("magitech").context
    form = Form(CharacterSheet(context, None, context.window))
    form.type("Vex")
    form["Agility"].setFocus()
    form.type("stealth2hack3first aid1nn1")
    form.press("Return")
    ranks = {name: training.rank for name, training in context.session.characters[-1].skills.items()}
    assert ranks == {"Stealth": 2, "Hacking": 3, "First Aid": 1, "Negotiation": 1}


def test_a_trained_skill_still_names_its_attribute(open_sheet):
    _, form = open_sheet(magitech())
    form.pip("Hacking", 1)
    captions = form["Hacking"].parentWidget().findChildren(Caption)
    assert "Reason · Basic training" in [one.text for one in captions]
