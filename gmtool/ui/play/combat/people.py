"""Bringing people into the scene, and what only they can do."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gmtool.model.creature import Foe
from gmtool.rules.campaign.people import (
    EnterScene,
    ExitScene,
    MakePerson,
    SetStation,
    is_ship,
)
from gmtool.rules.combat.fights import JoinFight
from gmtool.rules.engine.wording import folded
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.menus import Entries
from gmtool.ui.widgets.controls import Choice, line_edit
from gmtool.ui.widgets.popover import Popover, ask_text
from gmtool.ui.widgets.text import shortened


def ask_who_enters(context: Context, parent: QWidget) -> None:
    """Those of the scene who have left it are offered first."""
    session = context.session
    own = session.present_scene.people
    absent = [one for one in session.people.values() if one.id not in session.scene.people]
    absent.sort(key=lambda one: (one.id not in own, folded(one.name)))
    who = Choice("Who", [*((shortened(one.name, 40), one.id) for one in absent), ("Someone new", "")])
    name = line_edit("Name", placeholder="Or someone new")
    name.textEdited.connect(lambda: who.choose(""))

    def enter() -> bool:
        return context.dispatch(EnterScene((who.value(),)) if who.value() else EnterScene((), name.text()))

    form = Popover(parent, "Someone enters, hidden from the players", "Enter", enter)
    if absent:
        form.add("Who", who)
    else:
        who.setParent(form)
        who.hide()
        name.setPlaceholderText("The innkeeper")
    form.add("Name", name)
    form.open_at()


def _station_entries(ship: Foe, entries: Entries) -> None:
    session = entries.context.session
    crew = [*session.present, *(one for one in session.people_here if not is_ship(one))]
    for ability in ship.abilities:
        submenu, station = entries.submenu(ability.name), partial(SetStation, ship.id, ability.id)
        for one in crew:
            submenu.command(one.label, station(one.id), ability.crew == one.id)
        submenu.command("Nobody", station(""), not ability.crew)


def _ask_to_keep(foe: Foe, entries: Entries) -> None:
    context = entries.context

    def keep(name: str) -> bool:
        return context.dispatch(MakePerson(foe.id, name))

    ask_text(context.window, f"Keep {foe.label} as a person", "Name", keep, foe.label, at=entries.at)


def person_entries(foes: list[Foe], entries: Entries) -> None:
    context, fight = entries.context, entries.context.session.fight
    people = tuple(foe.id for foe in foes if foe.id in context.session.people)
    if beside := tuple(one for one in people if fight and not fight.combatant(one)):
        entries.command("Join the fight", JoinFight(beside))
    if people:
        entries.command("Exit the scene", ExitScene(people))
    if len(foes) != 1:
        return
    if not people:
        entries.call("Keep as a person…", partial(_ask_to_keep, foes[0], entries))
        return
    entries.call("Open the page", partial(context.page_wanted.emit, foes[0].id))
    if is_ship(foes[0]) and foes[0].abilities:
        _station_entries(foes[0], entries.submenu("Stations"))
