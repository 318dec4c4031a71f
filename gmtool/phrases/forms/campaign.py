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
from gmtool.rules.campaign.scenes import MoveChapter, MoveScene, RemoveScene, RenameChapter, SaveScene
from gmtool.rules.campaign.settings import RenameSession, SetHouseRules
from gmtool.rules.campaign.tables import SaveTable
from gmtool.rules.combat.foes import EditFoe
from gmtool.rules.creatures import roster
from gmtool.rules.creatures.library import RemoveFromLibrary, SaveToLibrary, unscathed
from gmtool.rules.creatures.sheets import blank_character
from gmtool.rules.engine.lines import Said
from gmtool.rules.engine.play import Command, by_id


def _table(said: Said) -> Command:
    rows = [row.strip() for row in said["TEXT"].split(";") if row.strip()]
    # With bullets, the 2 of "2 wolves" is not taken for the number of its row.
    has_ranges = all(re.match(r"[0-9]+(?![0-9d])", row) for row in rows[1:]) and re.match(
        r"[0-9]|d[0-9%]+$", "".join(rows[:1])
    )
    return SaveTable(said["NAME"], "\n".join(row if has_ranges else f"- {row}" for row in rows))


def _move_scene(said: Said) -> Command:
    if "LATER" not in said:
        return MoveScene(said["SCENE"], said["NAME"])
    later = by_id(said.session.scenes, said["LATER"], "scene")
    return MoveScene(said["SCENE"], later.chapter, later.id)


def _person(said: Said) -> Command:
    if "MINION" in said:
        return MakePerson(said["MINION"], said.get("NAME", ""))
    return SavePerson(blank_person(said["NAME"]))


def _forget(said: Said) -> Command:
    gone = said["PREPARED"]
    return RemovePerson(gone) if gone in said.session.people else RemoveFromLibrary(gone)


def _rename(said: Said) -> Command:
    creature = said.session.creature(said["WHO"])
    if isinstance(creature, Character):
        return roster.SaveCharacters((replace(creature, name=said["NAME"]),))
    return EditFoe(replace(said.session.foe(creature.id), name=said["NAME"]))


def _keep(said: Said) -> Command:
    return SaveToLibrary((unscathed(said.session.foe(said["FOE"])),))


def _house_rule(said: Said) -> Command:
    return SetHouseRules(replace(said.session.house_rules, **{said["RULE"].key: said["SETTING"]}))


FORMS = (
    LineForm("new scene NAME", "Prepare a scene", lambda said: SaveScene(Scene("", said["NAME"]))),
    LineForm(
        "move scene SCENE <before LATER / to chapter NAME>", "Put a scene in another place", _move_scene
    ),
    LineForm(
        "move chapter CHAPTER up", "Put a chapter earlier", lambda said: MoveChapter(said["CHAPTER"], True)
    ),
    LineForm("move chapter CHAPTER down", "Put a chapter later", lambda said: MoveChapter(said["CHAPTER"])),
    LineForm(
        "rename chapter CHAPTER to NAME",
        "Rename a chapter",
        lambda said: RenameChapter(said["CHAPTER"], said["NAME"]),
    ),
    LineForm("remove scene SCENE", "Remove a prepared scene", lambda said: RemoveScene(said["SCENE"])),
    LineForm("person <MINION [as NAME] / NAME>", "Someone who lasts: new, or a foe of the fight", _person),
    LineForm(
        "ship NAME [hull MOST]",
        "A ship, which lasts as a person does",
        lambda said: SavePerson(blank_ship(said["NAME"], said.get("MOST", SHIP_HULL))),
    ),
    LineForm(
        "page NAME says TEXT",
        "Write a page of notes",
        lambda said: SavePage(Page("", said["NAME"], said["TEXT"])),
    ),
    LineForm("table NAME says TEXT", "Make a random table, with ; between its rows", _table),
    LineForm("remove page|table PAGE", "Remove a page or a table", lambda said: RemovePage(said["PAGE"])),
    LineForm(
        "handout NAME says TEXT",
        "Prepare a text handout",
        lambda said: SaveHandout(Handout("", said["NAME"], said["TEXT"])),
    ),
    LineForm("remove handout HANDOUT", "Remove a handout", lambda said: RemoveHandout(said["HANDOUT"])),
    LineForm(
        "remove countdown COUNTDOWN", "Remove a countdown", lambda said: RemoveCountdown(said["COUNTDOWN"])
    ),
    LineForm(
        "new character NAME",
        "Add a character with a blank sheet",
        lambda said: roster.SaveCharacters((blank_character(said.ruleset, said["NAME"]),)),
    ),
    LineForm("rename WHO to NAME", "Rename a character or foe", _rename),
    LineForm("duplicate ANYONE", "Copy a character", lambda said: roster.DuplicateCharacter(said["ANYONE"])),
    LineForm(
        "retire CHARACTER", "Retire a character", lambda said: roster.RetireCharacter(said["CHARACTER"])
    ),
    LineForm(
        "return RETIRED",
        "Bring back a retired character",
        lambda said: roster.RetireCharacter(said["RETIRED"], retired=False),
    ),
    LineForm(
        "delete ANYONE", "Remove a character for good", lambda said: roster.RemoveCharacter(said["ANYONE"])
    ),
    LineForm("keep FOE", "Copy a foe of the fight into the library", _keep),
    LineForm(
        "forget PREPARED",
        "Remove a foe, an encounter or a person for good",
        _forget,
    ),
    LineForm("title TEXT", "Rename the session", lambda said: RenameSession(said["TEXT"])),
    LineForm("house [rule] RULE [to] SETTING", "Change a house rule", _house_rule),
)
