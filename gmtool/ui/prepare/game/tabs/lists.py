"""The game's trackers, statuses, abilities, tables and pages of the reference."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.ability import Ability
from gmtool.model.ruleset import GameTable, Ruleset, Topic
from gmtool.model.session import Session
from gmtool.model.status import Status
from gmtool.model.tracker import HEALTH, MONEY, XP, Tracker
from gmtool.rules.campaign.figures import SUBJECTS, tracker_text
from gmtool.rules.creatures.describing import ability_details, status_details
from gmtool.rules.creatures.game_tables import table_dice
from gmtool.rules.creatures.sheets import blank_character
from gmtool.rules.game.places import KeyPath
from gmtool.ui.prepare.game.fields import choice, fixed, named, number, paragraphs, parted, prose, text, tick
from gmtool.ui.prepare.game.form import GameForm, lens_of
from gmtool.ui.prepare.game.things import ThingList, things
from gmtool.ui.prepare.sheet_parts.ability_editor import AbilityEditor
from gmtool.ui.prepare.sheet_parts.editor import Editor
from gmtool.ui.prepare.sheet_parts.status_editor import StatusEditor
from gmtool.ui.widgets.amount_box import first_fault

_WHOSE = fixed(
    ("Everyone has one", "everyone"),
    ("Each character has one", "characters"),
    ("The party shares it", "party"),
)
_WAYS = fixed(("More is worse, like stress", False), ("Less is worse, like mana", True))


def _tracker(form: GameForm, path: KeyPath) -> None:
    tracker = lens_of(path).get
    is_health, is_score = form.shaped_by(
        lambda game: (tracker(game).id == HEALTH, bool(tracker(game).score_of))
    )
    if is_score:
        form.line("The score of", choice(form, (*path, "score_of"), "The score of", named("attributes")))
    elif is_health:
        form.line(
            "Usual maximum", number(form, (*path, "most"), "Maximum", none="None"), "A sheet can have its own"
        )
    else:
        form.line("Whose", choice(form, (*path, "whose"), "Whose", _WHOSE))
        form.line("Which way", choice(form, (*path, "drains"), "Which way", _WAYS))
        most = number(form, (*path, "most"), "Maximum", none="None")
        if form.shaped_by(lambda game: bool(tracker(game).drains and tracker(game).most)):
            form.line("Maximum", most, "It starts full")
        else:
            form.line("Maximum", most, "Starts at", number(form, (*path, "start"), "Starts at"))
    form.line(
        "At its worst, one is",
        text(form, (*path, "out"), "Word for being out", "A word like broken, if it takes one out"),
    )
    if form.shaped_by(lambda game: bool(game.tables or tracker(game).out_table)):
        form.line(
            "And rolls on",
            choice(form, (*path, "out_table"), "Going out rolls on", named("tables", "No table")),
        )
    secret = [] if is_health else [tick(form, (*path, "secret"), "The players never see it")]
    form.line("", tick(form, (*path, "refills"), "A rest restores it"), *secret)


def trackers(form: GameForm) -> None:
    form.card("Trackers", "The numbers on a card that go up and down in play.")
    kind = ThingList(
        "tracker",
        lambda _, name: Tracker(name, refills=True),
        summary=lambda _, tracker: tracker_text(tracker),
        lines=_tracker,
        is_needed=lambda tracker: tracker.id in (HEALTH, XP, MONEY),
    )
    things(form, ("trackers",), kind)


def _as_on_a_sheet(make: Callable[[Ruleset, Any], Editor[Any]], form: GameForm, path: KeyPath) -> None:
    """The row has the name."""
    lens = lens_of(path)
    editor = make(form.game, lens.get(form.game))
    editor.form.setRowVisible(0, False)
    editor.begin()
    held = [editor.read()]

    def nameless(thing: Ability | Status) -> Ability | Status:
        return replace(thing, name=editor.thing.name)

    def read() -> object:
        if fault := first_fault(editor):
            raise Refusal(fault)
        held[0] = editor.read()
        return replace(held[0], name=lens.get(form.game).name)

    editor.edited.connect(lambda: form.put(editor, lens, read, typed=True))
    # It cannot be filled anew, so a change from elsewhere makes another.
    form.shaped_by(lambda game: nameless(lens.get(game)) == held[0])
    form.add(editor, path)


def statuses(form: GameForm) -> None:
    form.card("Statuses", "What can rest on a creature for a while. A campaign can add more in play.")
    lines = partial(_as_on_a_sheet, StatusEditor)
    things(
        form,
        ("statuses",),
        ThingList("status", lambda _, name: Status("", name), None, status_details, lines),
    )


def _ability_editor(game: Ruleset, ability: Ability) -> AbilityEditor:
    return AbilityEditor(Session("", "", game), ability, partial(blank_character, game))


def abilities(form: GameForm) -> None:
    form.card("Abilities", "Spells, moves and powers that can be put on a sheet by name.")
    lines = partial(_as_on_a_sheet, _ability_editor)
    things(
        form,
        ("abilities",),
        ThingList("ability", lambda _, name: Ability("", name), None, ability_details, lines),
    )


def _table(form: GameForm, path: KeyPath) -> None:
    form.line("Rows", prose(form, (*path, "text"), "Rows", "The dice, and then a result on each line", 190))
    form.line(
        "Adds to its dice", choice(form, (*path, "adds"), "Adds to its dice", named("trackers", "Nothing"))
    )


def tables(form: GameForm) -> None:
    form.card("Tables", "A bane can roll one (see Push), and so can going out (see Trackers).")
    rows = "d6\n1-4 Nothing happens\n5-6 Something does"
    things(
        form, ("tables",), ThingList("table", lambda _, name: GameTable(name, rows), None, table_dice, _table)
    )


def _topic(form: GameForm, path: KeyPath) -> None:
    subjects = fixed(("Nothing", ""), *((title, subject) for subject, (title, _) in SUBJECTS.items()))
    form.line("With the figures of", choice(form, (*path, "subject"), "With the figures of", subjects))
    form.line("Text", prose(form, paragraphs((*path, "text")), "Page text", "The rule, in your words", 150))
    form.line("Rulings", prose(form, parted((*path, "rulings"), "\n"), "Rulings", "One on each line"))


def reference(form: GameForm) -> None:
    form.card(
        "Pages of the reference",
        "The reference already tells all that the other tabs say. These add your words."
        " A key in braces, like {actions}, stands for its value.",
    )
    kind = ThingList(
        "page",
        lambda _, name: Topic(name),
        summary=lambda _, topic: " ".join(" ".join((topic.text, *topic.rulings)).split()),
        lines=_topic,
        name="title",
    )
    things(form, ("topics",), kind)
