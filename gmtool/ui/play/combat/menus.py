"""What can be done to those who are selected in the tracker."""

from collections.abc import Callable
from functools import partial

from gmtool.model.creature import Foe
from gmtool.model.session import Session
from gmtool.rules.campaign.maps.editing import RenameZone
from gmtool.rules.combat.foes import LeaveFight, RevealFoes
from gmtool.rules.combat.turns import SetActionsLeft, SetActionsPerRound, SetReserve
from gmtool.rules.combat.zones import MoveTo
from gmtool.rules.creatures.standing import actions_per_round
from gmtool.rules.engine.play import Command
from gmtool.ui.play.combat.people import person_entries
from gmtool.ui.play.creatures.menus import Entries, creature_entries, harm_entries, loot_entries
from gmtool.ui.widgets.popover import ask_text

MOST_ACTIONS_OFFERED = 6


def _ask_zone(entries: Entries, title: str, command: Callable[[str], Command], text: str = "") -> None:
    context = entries.context
    ask_text(context.window, title, "Zone", lambda name: context.dispatch(command(name)), text, at=entries.at)


def zone_entries(ids: tuple[str, ...], entries: Entries) -> None:
    fight = entries.context.session.fight
    now = {one.zone for one in fight.combatants if one.id in ids} if fight else set()
    for zone in fight.zones if fight else ():
        entries.command(zone, MoveTo(ids, zone), now == {zone})
    entries.line()
    entries.call("New zone…", partial(_ask_zone, entries, "Move to a new zone", partial(MoveTo, ids)))
    entries.command("No zone", MoveTo(ids, ""))


def zone_upkeep_entries(entries: Entries) -> None:
    fight = entries.context.session.fight
    entries.call("New zone…", partial(_ask_zone, entries, "Add a zone", partial(MoveTo, ())))
    for zone in fight.zones if fight else ():
        submenu = entries.submenu(zone)
        submenu.call(
            "Rename…", partial(_ask_zone, entries, f"Rename {zone}", partial(RenameZone, zone), zone)
        )
        submenu.command("Remove", RenameZone(zone, ""))


def fighter_entries(ids: tuple[str, ...], entries: Entries) -> None:
    session = entries.context.session
    creatures = [session.creature(creature_id) for creature_id in ids]
    foes = [creature for creature in creatures if isinstance(creature, Foe)]
    if len(creatures) == 1:
        creature_entries(creatures[0], entries)
    else:
        entries.call("Add to the targets", partial(entries.context.targets_toggled.emit, ids))
        harm_entries(ids, entries)
    loot_entries(foes, entries)
    entries.line()
    if any(foe.hidden for foe in foes):
        entries.command("Reveal", RevealFoes(tuple(foe.id for foe in foes)))
    if not all(foe.hidden for foe in foes):
        entries.command("Hide", RevealFoes(tuple(foe.id for foe in foes), hidden=True))
    person_entries(foes, entries)
    if fighting := in_fight(session, ids):
        _turn_entries(fighting, entries)


def in_fight(session: Session, ids: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(one for one in ids if session.fight and session.fight.combatant(one))


def _turn_entries(ids: tuple[str, ...], entries: Entries) -> None:
    session = entries.context.session
    entries.line()
    zone_entries(ids, entries.submenu("Move to"))
    entries.command("Mark as having acted", SetActionsLeft(ids, 0))
    entries.command("Mark as yet to act", SetActionsLeft(ids, None))
    per_round = entries.submenu("Actions a round")
    usual = {actions_per_round(session, one) for one in map(session.creature, ids)}
    for actions in range(1, MOST_ACTIONS_OFFERED + 1):
        per_round.command(str(actions), SetActionsPerRound(ids, actions), usual == {actions})
    waiting = all(session.fight and (one := session.fight.combatant(i)) and one.reserve for i in ids)
    entries.command("In reserve", SetReserve(ids, not waiting), waiting)
    entries.command("Remove from the fight", LeaveFight(ids))
