"""Menu entries for a creature, an item or a status. A game gets only those that it has rules for."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from gmtool.model.check import Side
from gmtool.model.creature import PARTY, Character, Creature, Foe, Item, Stash
from gmtool.model.procedure_tables import AFFLICTION
from gmtool.model.status import DISGUISE, EXPOSURE, POISON, Status
from gmtool.model.tracker import HEALTH
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.creatures.counters import HandOverCounter, RemoveCounter
from gmtool.rules.creatures.describing import status_details
from gmtool.rules.creatures.handing_over import HandOver, Loot
from gmtool.rules.creatures.items import AdjustGear, GiveItem, UseItem, WearItem
from gmtool.rules.creatures.standing import find_tracker, trackers_of
from gmtool.rules.creatures.statuses import (
    EndStatus,
    ForgetStatus,
    GiveStatus,
    SetStatusSecret,
    known_statuses,
)
from gmtool.rules.creatures.trackers import AdjustTracker, DeclareDead
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.wording import series
from gmtool.rules.procedures.disguise import RollDisguise, RollObserver
from gmtool.rules.procedures.healing import RollHealing
from gmtool.rules.procedures.languages import RollStudy
from gmtool.rules.procedures.mending import RollMending
from gmtool.rules.procedures.poison import USUAL_POTENCY, Antidote, CoatWeapon, RollPoison, resisting
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.new_things import CounterPopover, ItemPopover, StatusPopover
from gmtool.ui.play.creatures.prompts import ask_affliction, ask_change, ask_coating, ask_gift
from gmtool.ui.prepare.open_sheet import open_sheet
from gmtool.ui.widgets.controls import add_item, popup_menu
from gmtool.ui.widgets.text import literal, shortened


class Entries:
    """Fills one menu. `at` is where the forms that its entries open will appear."""

    def __init__(self, context: Context, menu: QMenu, at: QPoint) -> None:
        self.context, self.menu, self.at = context, menu, at

    def call(self, text: str, act: Callable[[], object], checked: bool | None = None) -> None:
        add_item(self.menu, text, act, checked)

    def command(self, text: str, command: Command, checked: bool | None = None) -> None:
        self.call(text, partial(self.context.dispatch, command), checked)

    def in_tray(self, text: str, command: RollCommand) -> None:
        self.call(text, partial(self.context.tray_wanted.emit, command))

    def sheet(self, creature: Creature) -> None:
        self.call("Edit sheet…", partial(open_sheet, self.context, creature.id))

    def submenu(self, text: str) -> "Entries":
        return Entries(self.context, self.menu.addMenu(literal(shortened(text))), self.at)

    def line(self) -> None:
        self.menu.addSeparator()


def show_menu(context: Context, at: QPoint, fill: Callable[[Entries], object]) -> None:
    menu = popup_menu(context.window)
    fill(Entries(context, menu, at))
    menu.popup(at)


def _takers(context: Context, giver: str = "") -> list[tuple[str, str]]:
    """The name and id of everyone who can be given something."""
    session = context.session
    allies = (foe for foe in session.foes if foe.ally)
    everyone = [("The stash", PARTY), *((one.label, one.id) for one in (*session.present, *allies))]
    return [taker for taker in everyone if taker[1] != giver]


def _carrying_entries(owner: Creature, item: Item, entries: Entries) -> None:
    context, takers = entries.context, _takers(entries.context, owner.id)
    if item.is_armor and not isinstance(owner, Stash):
        entries.command("Take off" if item.worn else "Wear", WearItem(owner.id, item.id, not item.worn))
    if item.quantity:
        entries.command("Use one", UseItem(owner.id, item.id))
    if not item.max_bonus:
        entries.command("Add one", GiveItem((owner.id,), item))
    if item.quantity and takers:
        submenu = entries.submenu("Give to")
        for name, taker in takers:
            submenu.command(name, HandOver(owner.id, item.id, taker))
    if item.quantity > 1 and takers:
        give = partial(HandOver, owner.id, item.id)
        entries.call("Give some…", partial(ask_gift, context, item.name, takers, give, entries.at))
    entries.command("Discard", UseItem(owner.id, item.id, None))


def item_entries(owner: Creature, item: Item, entries: Entries) -> None:
    context = entries.context
    _carrying_entries(owner, item, entries)
    entries.line()
    if item.bonus:
        entries.command("Lower its bonus", AdjustGear(owner.id, item.id, -1))
    if item.damaged:
        entries.command("Raise its bonus", AdjustGear(owner.id, item.id, 1))
    if isinstance(owner, Stash):
        return
    if item.damaged and context.ruleset.mending:
        entries.in_tray("Mend…", RollMending(Side(), owner.id, item.id))
    if context.ruleset.poison and not (item.broken or item.is_armor):
        entries.call(
            "Coat with poison…", partial(ask_coating, context, owner.id, item.id, item.name, entries.at)
        )
    if item.coating:
        entries.command("Wipe off the poison", CoatWeapon(owner.id, item.id, None))
    entries.call("Edit on the sheet…", partial(open_sheet, context, owner.id))


def status_entries(bearer: Creature, status: Status, entries: Entries) -> None:
    ruleset = entries.context.ruleset
    entries.command("Remove", EndStatus((bearer.id,), status.id))
    if not (status.kind or status.quiet):
        entries.call(
            "Change…", lambda: StatusPopover(entries.context, (bearer.id,), status).open_at(entries.at)
        )
    for poison in ruleset.poisons:
        if (status.kind, status.name) == (POISON, poison.label):
            entries.command("Antidote", Antidote(bearer.id, poison.name))
    for cure in ruleset.cures if status.is_affliction else ():
        if cure.treats == AFFLICTION:
            healer = Side(focus=cure.specialization)
            entries.in_tray(f"{cure.specialization}…", RollHealing(healer, bearer.id, status.id))
    if status.kind == EXPOSURE:
        entries.in_tray("Roll it…", resisting(Side(bearer.id), status))
    if status.kind == DISGUISE and not status.settled:
        entries.in_tray("Observer's check…", RollObserver(Side(), bearer.id))
    if not status.quiet:
        entries.command(
            "Keep it from the players",
            SetStatusSecret(bearer.id, status.id, not status.secret),
            status.secret,
        )


def known_status_entries(ids: tuple[str, ...], entries: Entries) -> None:
    """One that they all have is ticked, and ends. One that counts rounds is renewed."""
    context, session = entries.context, entries.context.session
    borne = [{status.name for status in session.creature(one).statuses} for one in ids]
    for status in known_statuses(session):
        on_all = all(status.name in names for names in borne)
        has_it, again = on_all and not status.rounds, " (renew)" * bool(on_all and status.rounds)
        text = f"{shortened(status.name)}{again}\t{shortened(status_details(session.ruleset, status), 48)}"
        entries.command(
            text, EndStatus(ids, status.name) if has_it else GiveStatus(ids, status), has_it or None
        )
    entries.line()
    entries.call("New status…", lambda: StatusPopover(context, ids).open_at(entries.at))
    if session.statuses:
        submenu = entries.submenu("Forget a status")
        for status in session.statuses:
            submenu.command(status.name, ForgetStatus(status.name))


def whose_status_entries(ids: tuple[str, ...], entries: Entries) -> None:
    """For a menu that opens far from any card."""
    names = series([shortened(entries.context.session.creature(one).label, 16) for one in ids], 3)
    entries.menu.addAction(literal(f"For {names}")).setEnabled(False)
    known_status_entries(ids, entries)


def _new_thing_entries(ids: tuple[str, ...], entries: Entries) -> None:
    entries.call("New item…", lambda: ItemPopover(entries.context, ids).open_at(entries.at))
    entries.call("New counter…", lambda: CounterPopover(entries.context, ids).open_at(entries.at))


def adding_entries(ids: tuple[str, ...], entries: Entries) -> None:
    known_status_entries(ids, entries)
    entries.line()
    _new_thing_entries(ids, entries)


def counter_entries(owner: Creature, entries: Entries) -> None:
    context, session = entries.context, entries.context.session
    for tracker in trackers_of(context.ruleset, owner):
        if tracker.whose == "everyone" and tracker not in owner.trackers:
            continue
        submenu, key = entries.submenu(tracker.name), tracker.key
        submenu.call("Change…", partial(ask_change, context, (owner.id,), entries.at, key))
        takers = [
            taker
            for taker in _takers(context, owner.id)
            if find_tracker(context.ruleset, session.creature(taker[1]), key)
        ]
        if takers and owner.level(key):
            pay = partial(HandOverCounter, owner.id, key)
            submenu.call("Give some…", partial(ask_gift, context, tracker.name, takers, pay, entries.at))
        if tracker in owner.counters:
            submenu.command("Remove", RemoveCounter(owner.id, key))


def loot_entries(foes: list[Foe], entries: Entries) -> None:
    if laden := tuple(foe.id for foe in foes if foe.gear):
        submenu = entries.submenu("Loot, for")
        for name, taker in _takers(entries.context):
            if taker not in laden:
                submenu.command(name, Loot(laden, taker))


def harm_entries(creatures: tuple[str, ...], entries: Entries) -> Entries:
    """What can be done to several at once. Returns the submenu of statuses."""
    context, ruleset = entries.context, entries.context.ruleset
    entries.call("Damage or heal…", partial(ask_change, context, creatures, entries.at))
    known_status_entries(creatures, statuses := entries.submenu("Status"))
    _new_thing_entries(creatures, entries)
    trackers = [
        tracker for tracker in ruleset.trackers if tracker.key != HEALTH and tracker.whose == "everyone"
    ]
    for title, change in (("Raise", 1), ("Lower", -1)) if trackers else ():
        submenu = entries.submenu(title)
        for tracker in trackers:
            submenu.command(tracker.name, AdjustTracker(creatures, tracker.key, change))
    return statuses


def creature_entries(creature: Creature, entries: Entries) -> None:
    context, ruleset, side = entries.context, entries.context.ruleset, Side(creature.id)
    entries.sheet(creature)
    aim = partial(context.targets_toggled.emit, (creature.id,))
    entries.call("One of the targets", aim, creature.id in context.targets)
    entries.line()
    statuses = harm_entries((creature.id,), entries)
    statuses.line()
    if creature.counters or isinstance(creature, Character):
        counter_entries(creature, entries.submenu("Counters"))
    if ruleset.healing:
        entries.in_tray("Have someone heal…", RollHealing(Side(), creature.id))
    if ruleset.poison:
        statuses.in_tray("Poison…", RollPoison(side, "", USUAL_POTENCY))
    if creature.statuses_of(POISON):
        entries.command("Antidote", Antidote(creature.id))
    for kind in ruleset.afflictions:
        statuses.call(
            f"{kind.capitalize()}…", partial(ask_affliction, context, creature.id, kind, entries.at)
        )
    if ruleset.disguise:
        statuses.in_tray("Disguise…", RollDisguise(side))
    if ruleset.languages and isinstance(creature, Character):
        entries.in_tray("Study a language…", RollStudy(side, ""))
    if creature.gear:
        gear = entries.submenu("Gear")
        for item in creature.gear:
            item_entries(creature, item, gear.submenu(item.name))
    entries.command("Dead", DeclareDead((creature.id,), not creature.dead), creature.dead)
