"""Menu entries for a creature, an item or a status. A game gets only those that it has rules for."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from gmtool.model.check import Side
from gmtool.model.creature import Character, Creature, Item
from gmtool.model.procedure_tables import AFFLICTION
from gmtool.model.status import DISGUISE, EXPOSURE, POISON, Status
from gmtool.model.tracker import HEALTH
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.creatures.items import AdjustGear
from gmtool.rules.creatures.statuses import EndStatus, SetStatusSecret
from gmtool.rules.creatures.trackers import AdjustTracker, DeclareDead
from gmtool.rules.engine.play import Command
from gmtool.rules.procedures.disguise import RollDisguise, RollObserver
from gmtool.rules.procedures.healing import RollHealing
from gmtool.rules.procedures.languages import RollStudy
from gmtool.rules.procedures.mending import RollMending
from gmtool.rules.procedures.poison import USUAL_POTENCY, Antidote, CoatWeapon, RollPoison, resisting
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.prompts import ask_affliction, ask_change, ask_coating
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

    def submenu(self, text: str) -> "Entries":
        return Entries(self.context, self.menu.addMenu(literal(shortened(text))), self.at)

    def line(self) -> None:
        self.menu.addSeparator()


def show_menu(context: Context, at: QPoint, fill: Callable[[Entries], object]) -> None:
    menu = popup_menu(context.window)
    fill(Entries(context, menu, at))
    menu.popup(at)


def item_entries(owner: Creature, item: Item, entries: Entries) -> None:
    context = entries.context
    if item.bonus:
        entries.command("Lower its bonus", AdjustGear(owner.id, item.id, -1))
    if item.damaged:
        entries.command("Raise its bonus", AdjustGear(owner.id, item.id, 1))
    if item.damaged and context.ruleset.mending:
        entries.in_tray("Mend…", RollMending(Side(), owner.id, item.id))
    if context.ruleset.poison and not item.broken:
        entries.call(
            "Coat with poison…", partial(ask_coating, context, owner.id, item.id, item.name, entries.at)
        )
    if item.coating:
        entries.command("Wipe off the poison", CoatWeapon(owner.id, item.id, None))
    entries.call("Edit on the sheet…", partial(open_sheet, context, owner.id))


def status_entries(bearer: Creature, status: Status, entries: Entries) -> None:
    ruleset = entries.context.ruleset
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
    entries.command("Remove", EndStatus((bearer.id,), status.id))


def harm_entries(creatures: tuple[str, ...], entries: Entries) -> None:
    """What can be done to several at once."""
    context, ruleset = entries.context, entries.context.ruleset
    entries.call("Damage or heal…", partial(ask_change, context, creatures, entries.at))
    trackers = [
        tracker for tracker in ruleset.trackers if tracker.key != HEALTH and tracker.whose == "everyone"
    ]
    for title, change in (("Raise", 1), ("Lower", -1)) if trackers else ():
        submenu = entries.submenu(title)
        for tracker in trackers:
            submenu.command(tracker.name, AdjustTracker(creatures, tracker.key, change))


def creature_entries(creature: Creature, entries: Entries) -> None:
    context, ruleset, side = entries.context, entries.context.ruleset, Side(creature.id)
    entries.call("Edit sheet…", partial(open_sheet, context, creature.id))
    entries.line()
    harm_entries((creature.id,), entries)
    if ruleset.healing:
        entries.in_tray("Have someone heal…", RollHealing(Side(), creature.id))
    if ruleset.poison:
        entries.in_tray("Poison…", RollPoison(side, "", USUAL_POTENCY))
    if creature.statuses_of(POISON):
        entries.command("Antidote", Antidote(creature.id))
    for kind in ruleset.afflictions:
        entries.call(f"{kind.capitalize()}…", partial(ask_affliction, context, creature.id, kind, entries.at))
    if ruleset.disguise:
        entries.in_tray("Disguise…", RollDisguise(side))
    if ruleset.languages and isinstance(creature, Character):
        entries.in_tray("Study a language…", RollStudy(side, ""))
    if creature.gear:
        gear = entries.submenu("Gear")
        for item in creature.gear:
            item_entries(creature, item, gear.submenu(item.name))
    entries.command("Dead", DeclareDead((creature.id,), not creature.dead), creature.dead)
