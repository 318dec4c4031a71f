"""The sections of the outline. A new kind of page is one more entry in `SECTIONS`."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmtool.dice.tables import read_table
from gmtool.model.creature import Foe
from gmtool.model.page import Page, PageKind
from gmtool.model.scene import Handout, Scene
from gmtool.model.session import Session
from gmtool.rules.campaign.handouts import RemoveHandout, SaveHandout
from gmtool.rules.campaign.pages import RemovePage, SavePage
from gmtool.rules.campaign.people import RemovePerson, SavePerson, blank_person, blank_ship, is_met
from gmtool.rules.campaign.present_scene import RemoveScene
from gmtool.rules.campaign.scenes import SaveScene, all_scenes, scene_by_id
from gmtool.rules.combat.fights import StartFight
from gmtool.rules.creatures.library import RemoveFromLibrary, SaveToLibrary
from gmtool.rules.engine.links import free_name, link_key
from gmtool.rules.engine.records import Named, by_id, names_of
from gmtool.ui.context import Context
from gmtool.ui.prepare.foe_sheet import FoeSheet
from gmtool.ui.prepare.game import THE_GAME
from gmtool.ui.prepare.journal.page import JOURNAL
from gmtool.ui.prepare.open_sheet import open_sheet
from gmtool.ui.prepare.pages.creature import CharacterPage, FoePage
from gmtool.ui.prepare.pages.encounter import EncounterPage, edit_encounter
from gmtool.ui.prepare.pages.handout import HandoutPage
from gmtool.ui.prepare.pages.note import NotePage
from gmtool.ui.prepare.pages.scene import ScenePage
from gmtool.ui.prepare.pages.table import TablePage
from gmtool.ui.prepare.section import Listed, Section


def _by_name(lines: list[Listed]) -> list[Listed]:
    return sorted(lines, key=lambda line: link_key(line.name))


def _copy_name(name: str, others: Iterable[Named]) -> str:
    """Not "Bandit 2", which is how a fight numbers its copies."""
    return free_name(f"{name} copy", names_of(others))


def _scenes(session: Session) -> list[Listed]:
    return [
        Listed(one.id, one.name, "live" if one.id == session.scene.id else "played" * one.played, one.chapter)
        for one in all_scenes(session)
    ]


def new_scene(context: Context, chapter: str = "") -> None:
    """In the last chapter, unless one is named."""
    scenes = context.session.scenes
    chapter = chapter or (scenes[-1].chapter if scenes else "")
    context.dispatch(SaveScene(Scene("", free_name("New scene", names_of(scenes)), chapter)))


def _copy_scene(session: Session, key: str) -> SaveScene:
    scene = scene_by_id(session, key)
    return SaveScene(replace(scene, id="", name=_copy_name(scene.name, session.scenes), played=False))


def _notes(session: Session) -> list[Listed]:
    return _by_name([Listed(one.id, one.name) for one in session.pages if one.kind == "note"])


def _new_page(kind: PageKind, context: Context) -> None:
    context.dispatch(SavePage(Page("", free_name(f"New {kind}", names_of(context.session.pages)), kind=kind)))


def _copy_page(session: Session, key: str) -> SavePage:
    page = by_id(session.pages, key, "page")
    return SavePage(replace(page, id="", name=_copy_name(page.name, session.pages)))


def _tables(session: Session) -> list[Listed]:
    def mark(text: str) -> str:
        table = read_table(text)
        return "unfinished" if table.faults else str(table.dice)

    return _by_name(
        [Listed(one.id, one.name, mark(one.notes)) for one in session.pages if one.kind == "table"]
    )


def _party(session: Session) -> list[Listed]:
    return [Listed(one.id, one.name, "retired" * one.retired) for one in session.characters]


def _people(session: Session) -> list[Listed]:
    here = session.scene.people
    return _by_name(
        [
            Listed(key, one.name, "here" if key in here else "met" * is_met(one))
            for key, one in session.people.items()
        ]
    )


def _new_person(blank: Callable[[str], Foe], name: str, context: Context) -> None:
    context.dispatch(SavePerson(blank(free_name(name, names_of(context.session.people.values())))))


def _copy_person(session: Session, key: str) -> SavePerson:
    person = session.people[key]
    return SavePerson(replace(person, id="", name=_copy_name(person.name, session.people.values())))


def _foes(session: Session) -> list[Listed]:
    return _by_name(
        [Listed(one.id, one.name, "boss" if one.boss else "ally" * one.ally) for one in session.library]
    )


def _copy_foe(session: Session, key: str) -> SaveToLibrary:
    foe = by_id(session.library, key, "foe")
    return SaveToLibrary((replace(foe, id="", name=_copy_name(foe.name, session.library)),))


def _copy_encounter(session: Session, key: str) -> SaveToLibrary:
    encounter = by_id(session.encounters, key, "encounter")
    return SaveToLibrary(
        encounters=(replace(encounter, id="", name=_copy_name(encounter.name, session.encounters)),)
    )


def _new_handout(context: Context) -> None:
    context.dispatch(
        SaveHandout(Handout("", free_name("New handout", names_of(context.session.handouts))), scene="")
    )


SCENES = Section("Scenes", _scenes, ScenePage, (("New scene", new_scene),), RemoveScene, _copy_scene)
FOES = Section(
    "Foes",
    _foes,
    FoePage,
    (("New foe", lambda context: FoeSheet(context, None, None).open()),),
    RemoveFromLibrary,
    _copy_foe,
    open_sheet,
)
ENCOUNTERS = Section(
    "Encounters",
    lambda session: [Listed(one.id, one.name) for one in session.encounters],
    EncounterPage,
    (("New encounter", edit_encounter),),
    RemoveFromLibrary,
    _copy_encounter,
    edit_encounter,
    StartFight,
)


def _game_page(context: Context, key: str) -> QWidget:
    from gmtool.ui.prepare.game.page import GamePage

    return GamePage(context)


SECTIONS = (
    SCENES,
    Section(
        "People",
        _people,
        FoePage,
        (
            ("New person", partial(_new_person, blank_person, "New person")),
            ("New ship", partial(_new_person, blank_ship, "New ship")),
        ),
        RemovePerson,
        _copy_person,
    ),
    FOES,
    ENCOUNTERS,
    Section(
        "Handouts",
        lambda session: _by_name([Listed(one.id, one.name) for one in session.handouts]),
        HandoutPage,
        (("New handout", _new_handout),),
        RemoveHandout,
    ),
    Section(
        "Tables", _tables, TablePage, (("New table", partial(_new_page, "table")),), RemovePage, _copy_page
    ),
    Section("Notes", _notes, NotePage, (("New note", partial(_new_page, "note")),), RemovePage, _copy_page),
    JOURNAL,
    Section("Party", _party, CharacterPage, (("New character", open_sheet),), edit=open_sheet),
    Section(
        "The game",
        lambda session: [Listed(THE_GAME, session.ruleset.name, "dice, skills, trackers")],
        _game_page,
    ),
)
