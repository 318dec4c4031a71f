"""What the panels and dialogs of one window share. They speak to each other only through it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QMainWindow

from gmtool.control.controller import Controller
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.rules.checks.plan import Plan
from gmtool.rules.engine.play import Command
from gmtool.ui.actions import Actions
from gmtool.ui.widgets.colors import Tone

if TYPE_CHECKING:
    from gmtool.rules.campaign.finding import Found

# The text of each button of a notice, and what it does.
Choices = Sequence[tuple[str, Callable[[], object]]]


class Notice(NamedTuple):
    text: str
    tone: Tone
    choices: Choices
    # A notice with a key lasts until it is withdrawn, or replaced by another with that key.
    key: str


class Context(QObject):
    # The old session and the new one. The ruleset never changes within a window.
    changed = Signal(object, object)
    # The id of the character or foe whom the GM has picked.
    selected = Signal(str)
    # The id of a target for the picked one's usual attack.
    targeted = Signal(str)
    # The ids of targets to add to those in the tray, or to take away if all of them are there.
    targets_toggled = Signal(tuple)
    # The name of a zone to aim the picked one's ability at.
    zone_targeted = Signal(str)
    # On the map: the spot that the GM points at, and the part that the GM has in view, or None for all.
    pointed = Signal(object)
    map_viewed = Signal(object)
    # `targets` has changed.
    aimed = Signal()
    # The GM wants to choose a skill for the picked one.
    skill_wanted = Signal()
    # A roll command to set up in the dice tray, without rolling it.
    tray_wanted = Signal(object)
    # The id of a scene, a person, a page or any other record, to open in Prepare.
    page_wanted = Signal(str)
    # What the GM is doing goes on in the Play view.
    play_wanted = Signal()
    # The GM wants to import a roster.
    import_wanted = Signal()
    # A list of `OfferedImage`s that were dropped where nothing else wants them.
    images_offered = Signal(object)
    # A place in the log, and the title of a page of the rules reference.
    entry_wanted = Signal(int)
    rule_wanted = Signal(str)
    # The number of an evening whose recap is to be exported.
    recap_wanted = Signal(int)
    # `plan` has changed.
    planned = Signal()
    noticed = Signal(object)
    notice_withdrawn = Signal(str)
    # The window has been painted for the first time: slow preparations may start.
    first_painted = Signal()
    closed = Signal()

    def __init__(self, controller: Controller, window: QMainWindow) -> None:
        super().__init__(window)
        self.controller = controller
        self.window = window
        self.actions = Actions(window)
        self.settings = QSettings()
        self.selection = ""
        self.is_painted = False
        # Whom the tray aims at. Cards and rows mark them.
        self.targets: tuple[str, ...] = ()
        # The roll that is being set up, in the tray or the command bar.
        self.plan: Plan | None = None
        controller.changed.connect(self.changed)

    @property
    def session(self) -> Session:
        return self.controller.session

    @property
    def ruleset(self) -> Ruleset:
        return self.controller.session.ruleset

    def announce_first_paint(self) -> None:
        self.is_painted = True
        self.first_painted.emit()

    def dispatch(self, command: Command) -> bool:
        return self.controller.dispatch(command)

    def select(self, creature_id: str) -> None:
        self.selection = creature_id
        self.selected.emit(creature_id)

    def open_found(self, found: "Found") -> None:
        """A fight's own foes and the party's stash have no page, and are opened where they are played."""
        session = self.session
        in_a_fight = (*(session.fight.foes if session.fight else ()), *session.paused_foes)
        if found.entry is not None:
            self.play_wanted.emit()
            self.entry_wanted.emit(found.entry)
        elif found.kind == "rule":
            self.rule_wanted.emit(found.name)
        elif any(one.id == found.id for one in (session.stash, *in_a_fight)):
            self.play_wanted.emit()
            if any(one.id == found.id for one in session.foes):
                self.select(found.id)
        else:
            self.page_wanted.emit(found.id)

    def set_targets(self, targets: tuple[str, ...]) -> None:
        if targets != self.targets:
            self.targets = targets
            self.aimed.emit()

    def set_plan(self, plan: Plan | None) -> None:
        self.plan = plan
        self.planned.emit()

    def notify(
        self,
        text: str,
        tone: Tone = "plain",
        choices: Choices = (),
        key: str = "",
    ) -> None:
        self.noticed.emit(Notice(text, tone, choices, key))

    def flag(self, key: str, default: bool) -> bool:
        return bool(self.settings.value(key, default, bool))

    @property
    def animates(self) -> bool:
        return self.flag("view/animate", True)
