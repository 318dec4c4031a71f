"""Lines that prepare: scenes, people, pages, the roster, the library and the session's settings."""

import re

from msgspec.structs import replace

from gmtool.model.creature import Character
from gmtool.model.page import Page
from gmtool.model.scene import Handout, Scene
from gmtool.phrases.form import LineForm
from gmtool.rules.campaign.countdowns import RemoveCountdown
from gmtool.rules.campaign.handouts import RemoveHandout, SaveHandout
from gmtool.rules.campaign.pages import RemovePage, SavePage
from gmtool.rules.campaign.people import (
    SHIP_HULL,
    MakePerson,
    RemovePerson,
    SavePerson,
    blank_person,
    blank_ship,
)
from gmtool.rules.campaign.present_scene import RemoveScene
from gmtool.rules.campaign.scenes import MoveChapter, MoveScene, RenameChapter, SaveScene
from gmtool.rules.campaign.settings import RenameSession, SetHouseRules
from gmtool.rules.campaign.tables import SaveTable
from gmtool.rules.combat.foes import EditFoe
from gmtool.rules.creatures import roster
from gmtool.rules.creatures.library import RemoveFromLibrary, SaveToLibrary, fresh_copy
from gmtool.rules.creatures.sheets import blank_character
from gmtool.rules.engine.lines import TypedLine
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.records import by_id


def _table(line: TypedLine) -> Command:
    rows = [row.strip() for row in line["TEXT"].split(";") if row.strip()]
    # With bullets, the 2 of "2 wolves" is not taken for the number of its row.
    has_ranges = all(re.match(r"[0-9]+(?![0-9d])", row) for row in rows[1:]) and re.match(
        r"[0-9]|d[0-9%]+$", "".join(rows[:1])
    )
    return SaveTable(line["NAME"], "\n".join(row if has_ranges else f"- {row}" for row in rows))


def _move_scene(line: TypedLine) -> Command:
    if "LATER" not in line:
        return MoveScene(line["SCENE"], line["NAME"])
    later = by_id(line.session.scenes, line["LATER"], "scene")
    return MoveScene(line["SCENE"], later.chapter, later.id)


def _person(line: TypedLine) -> Command:
    if "MINION" in line:
        return MakePerson(line["MINION"], line.get("NAME", ""))
    return SavePerson(blank_person(line["NAME"]))


def _forget(line: TypedLine) -> Command:
    gone = line["PREPARED"]
    return RemovePerson(gone) if gone in line.session.people else RemoveFromLibrary(gone)


def _rename(line: TypedLine) -> Command:
    creature = line.session.creature(line["WHO"])
    if isinstance(creature, Character):
        return roster.SaveCharacters((replace(creature, name=line["NAME"]),))
    return EditFoe(replace(line.session.foe(creature.id), name=line["NAME"]))


def _keep(line: TypedLine) -> Command:
    return SaveToLibrary((fresh_copy(line.session.foe(line["FOE"])),))


def _house_rule(line: TypedLine) -> Command:
    return SetHouseRules(replace(line.session.house_rules, **{line["RULE"].key: line["SETTING"]}))


FORMS = (
    LineForm("new scene NAME", "Prepare a scene", lambda line: SaveScene(Scene("", line["NAME"]))),
    LineForm(
        "move scene SCENE <before LATER / to chapter NAME>", "Put a scene in another place", _move_scene
    ),
    LineForm(
        "move chapter CHAPTER up", "Put a chapter earlier", lambda line: MoveChapter(line["CHAPTER"], True)
    ),
    LineForm("move chapter CHAPTER down", "Put a chapter later", lambda line: MoveChapter(line["CHAPTER"])),
    LineForm(
        "rename chapter CHAPTER to NAME",
        "Rename a chapter",
        lambda line: RenameChapter(line["CHAPTER"], line["NAME"]),
    ),
    LineForm("remove scene SCENE", "Remove a prepared scene", lambda line: RemoveScene(line["SCENE"])),
    LineForm("person <MINION [as NAME] / NAME>", "Someone who lasts: new, or a foe of the fight", _person),
    LineForm(
        "ship NAME [hull MOST]",
        "A ship, which lasts as a person does",
        lambda line: SavePerson(blank_ship(line["NAME"], line.get("MOST", SHIP_HULL))),
    ),
    LineForm(
        "page NAME says TEXT",
        "Write a page of notes",
        lambda line: SavePage(Page("", line["NAME"], line["TEXT"])),
    ),
    LineForm("table NAME says TEXT", "Make a random table, with ; between its rows", _table),
    LineForm("remove page|table PAGE", "Remove a page or a table", lambda line: RemovePage(line["PAGE"])),
    LineForm(
        "handout NAME says TEXT",
        "Prepare a text handout",
        lambda line: SaveHandout(Handout("", line["NAME"], line["TEXT"])),
    ),
    LineForm("remove handout HANDOUT", "Remove a handout", lambda line: RemoveHandout(line["HANDOUT"])),
    LineForm(
        "remove countdown COUNTDOWN", "Remove a countdown", lambda line: RemoveCountdown(line["COUNTDOWN"])
    ),
    LineForm(
        "new character NAME",
        "Add a character with a blank sheet",
        lambda line: roster.SaveCharacters((blank_character(line.ruleset, line["NAME"]),)),
    ),
    LineForm("rename WHO to NAME", "Rename a character or foe", _rename),
    LineForm("duplicate ANYONE", "Copy a character", lambda line: roster.DuplicateCharacter(line["ANYONE"])),
    LineForm(
        "retire CHARACTER", "Retire a character", lambda line: roster.RetireCharacter(line["CHARACTER"])
    ),
    LineForm(
        "return RETIRED",
        "Bring back a retired character",
        lambda line: roster.RetireCharacter(line["RETIRED"], retired=False),
    ),
    LineForm(
        "delete ANYONE", "Remove a character for good", lambda line: roster.RemoveCharacter(line["ANYONE"])
    ),
    LineForm("keep FOE", "Copy a foe of the fight into the library", _keep),
    LineForm(
        "forget PREPARED",
        "Remove a foe, an encounter or a person for good",
        _forget,
    ),
    LineForm("title TEXT", "Rename the session", lambda line: RenameSession(line["TEXT"])),
    LineForm("house [rule] RULE [to] SETTING", "Change a house rule", _house_rule),
)
