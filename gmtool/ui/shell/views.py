"""The window's two views, Play and Prepare. Prepare is imported and built when it is first shown."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from gmtool.model.session import Session
from gmtool.rules.engine.play import Command
from gmtool.ui.context import Context
from gmtool.ui.prepare.game import THE_GAME

if TYPE_CHECKING:
    from gmtool.ui.prepare.view import PrepareView

# Actions whose keys start like this work on the panels, so they bring Play to the front.
_OF_PLAY = ("party.", "dice.", "combat.", "log.", "charts.", "scene.", "map.", "view.")
# But not those that start like this.
_OF_BOTH = (
    *("party.add", "combat.library", "view.prepare"),
    *("view.dark", "view.light", "view.animate", "view.text_", "view.minimize"),
)
# What the outline's headings make.
_NEW = ("scene", "person", "ship", "foe", "encounter", "handout", "table", "note")


def _in_play(session: Session) -> tuple[object, ...]:
    return session.check and session.check.id, session.fight and session.fight.id, session.scene.id


class Views(QStackedWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._before = context.session
        self.play = QMainWindow()
        self.play.setWindowFlags(Qt.WindowType.Widget)
        self.play.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.prepare: PrepareView | None = None
        self.addWidget(self.play)
        self._switch = context.actions.add(
            "view.prepare", "View", "Prepare", self._flip, "Ctrl+Shift+P", -1, checked=self.is_preparing
        )
        context.actions.add(
            "combat.library", "Combat", "Foes and Encounters…", self._show_library, "Ctrl+L", 5
        )
        context.actions.add(
            "journal.page", "View", "Last Time", lambda: self.show_page("last time"), section=-1
        )
        context.actions.add(
            "game.page", "View", "Edit the Game", lambda: self.show_page(THE_GAME), section=-1
        )
        for kind in _NEW:
            make = partial(self._make_new, kind)
            context.actions.add(f"new.{kind}", "Edit/New", f"New {kind.title()}…", make, section=1)
        context.actions.starting.connect(self._make_way)
        context.page_wanted.connect(self.show_page)
        context.changed.connect(self._remember)
        controller = context.controller
        controller.played.connect(self._follow_play)
        for signal in (
            context.play_wanted,
            context.tray_wanted,
            controller.dice_wanted,
            controller.counts_wanted,
        ):
            signal.connect(self.show_play)

    def is_preparing(self) -> bool:
        return self.currentWidget() is not self.play

    @property
    def open_page(self) -> str:
        """Its key, or nothing in Play."""
        return self.prepare.key if self.prepare and self.is_preparing() else ""

    def _flip(self) -> None:
        self.show_play() if self.is_preparing() else self.show_page("")

    def show_play(self) -> None:
        if self.is_preparing():
            self.setCurrentWidget(self.play)
            self._switch.setChecked(False)

    def _show_prepare(self) -> "PrepareView":
        if self.prepare is None:
            from gmtool.ui.prepare.view import PrepareView

            self.prepare = PrepareView(self._context)
            self.addWidget(self.prepare)
        self.setCurrentWidget(self.prepare)
        self._switch.setChecked(True)
        return self.prepare

    def show_page(self, record_id: str) -> None:
        """With no id, the page that was open last."""
        self._show_prepare().open(record_id)

    def _show_library(self) -> None:
        self._show_prepare().open_library()

    def _make_new(self, kind: str) -> None:
        self._show_prepare().outline.make_new(kind)

    def _make_way(self, key: str) -> None:
        if key.startswith(_OF_PLAY) and not key.startswith(_OF_BOTH):
            self.show_play()

    def _remember(self, old: Session) -> None:
        self._before = old

    def _follow_play(self, command: Command) -> None:
        """A check, a fight or a scene that is begun here goes on in Play. Plain dice get a notice."""
        before, now = self._before, self._context.session
        self._before = now
        if not (self.prepare and self.is_preparing()):
            return
        if any(new and new != old for old, new in zip(_in_play(before), _in_play(now), strict=True)):
            self.show_play()
        elif (
            now.total and now.total is not before.total and getattr(command, "table", "") != self.prepare.key
        ):
            self._context.notify(now.log[-1].text, "info")
