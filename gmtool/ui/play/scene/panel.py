"""Countdowns, the scene and handouts in one list, and the GM's notes below it or in its place."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QResizeEvent, QShortcut
from PySide6.QtWidgets import QMenu

from gmtool.model.session import Session
from gmtool.rules.campaign.countdowns import RemoveCountdown
from gmtool.rules.campaign.handouts import RemoveHandout, ShowHandout
from gmtool.rules.campaign.present_scene import SetBackdrop
from gmtool.rules.engine.play import Command
from gmtool.ui.actions import Condition
from gmtool.ui.context import Context
from gmtool.ui.play.scene.cards import SCENE_KEY, build_card, rows_of
from gmtool.ui.play.scene.editing import Editing
from gmtool.ui.play.scene.notes import NotesField
from gmtool.ui.widgets.card_list import CardList
from gmtool.ui.widgets.controls import Button, add_item, menu_button, popup_menu
from gmtool.ui.widgets.offered_images import ImageDrops, OfferedImage, clipboard, offered_images
from gmtool.ui.widgets.panel import Panel

# From this height on, the list and the notes are both shown.
ROOMY = 380


def _shown_parts(session: Session) -> tuple[object, ...]:
    return session.countdowns, session.scene, session.handouts


class ScenePanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__("Scene")
        self._context = context
        self._editing = Editing(context, self)
        self.cards = CardList("Countdowns and handouts", partial(build_card, self._editing))
        self.cards.setMinimumSize(200, 44)
        self.cards.opened.connect(self._edit)
        self.cards.menu_wanted.connect(self._open_menu)
        for key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            shortcut = QShortcut(key, self.cards, lambda: self._remove(self.cards.current_key()))
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
            shortcut.setAutoRepeat(False)
        self.notes = NotesField(context)
        self.notes.hide()
        self._notes_switch = Button("Notes", self._switch, hint="Your notes for this session", checkable=True)
        self.add_tools(
            menu_button("Add", self._fill_add_menu, "Add a countdown or a handout"), self._notes_switch
        )
        self.body.addWidget(self.cards, 3)
        self.body.addWidget(self.notes, 2)
        ImageDrops(self, self._drop)
        context.images_offered.connect(self._add_handouts)
        self._add_actions()
        self._show(context.session)
        context.changed.connect(self._follow)

    def _add_actions(self) -> None:
        context, editing = self._context, self._editing

        def add(
            key: str, text: str, run: Callable[[], object], section: int, enabled: Condition | None = None
        ) -> QAction:
            return context.actions.add(f"scene.{key}", "Table", text, run, section=section, enabled=enabled)

        self._adding = [
            add("countdown", "Add a Countdown…", editing.edit_countdown, 5),
            add("text_handout", "Add a Text Handout…", editing.edit_handout, 7),
            add("image_handout", "Add an Image Handout…", editing.choose_image_handout, 7),
        ]
        context.actions.add("scene.paste", "Table", "Paste an Image as a Handout", self._paste, "Ctrl+V", 7)
        add("title", "Scene Title…", editing.edit_title, 6)
        add("backdrop", "Choose a Backdrop…", editing.choose_backdrop, 6)
        add(
            "paste_backdrop",
            "Paste a Backdrop",
            lambda: editing.set_backdrop(offered_images(clipboard())[0]),
            6,
        )
        clear = partial(context.dispatch, SetBackdrop(""))
        add("no_backdrop", "Clear the Backdrop", clear, 6, lambda: context.session.scene.backdrop)
        put_away = partial(context.dispatch, ShowHandout())
        add("put_away", "Put the Handout Away", put_away, 7, lambda: context.session.scene.shown_handout)
        add("list", "Countdowns and Handouts", partial(self._go_to, notes=False), 8)
        add("notes", "GM Notes", partial(self._go_to, notes=True), 8)

    def _fill_add_menu(self, menu: QMenu) -> None:
        menu.addActions(self._adding)

    def _follow(self, old: Session, new: Session) -> None:
        if _shown_parts(old) != _shown_parts(new):
            known = set(self.cards.keys())
            self._show(new)
            added = [key for key in self.cards.keys() if key not in known and self._removal(key)]  # noqa: SIM118
            if added:
                self._notes_switch.setChecked(False)
                self._arrange()
                self.cards.select(added[-1:])

    def _show(self, session: Session) -> None:
        self.cards.set_rows(rows_of(session, self._editing))

    def _switch(self) -> None:
        self._go_to(notes=self._notes_switch.isChecked())

    def _go_to(self, notes: bool) -> None:
        self.bring_forward()
        self._notes_switch.setChecked(notes)
        self._arrange()
        (self.notes if notes else self.cards).setFocus()

    def _arrange(self) -> None:
        roomy, notes = self.height() >= ROOMY, self._notes_switch.isChecked()
        self._notes_switch.setVisible(not roomy)
        self.cards.setVisible(roomy or not notes)
        self.notes.setVisible(roomy or notes)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _edit(self, key: str) -> None:
        self.cards.card(key).spots[0 if key == SCENE_KEY else -1].act()

    def _removal(self, key: str) -> Command | None:
        session = self._context.session
        if any(countdown.id == key for countdown in session.countdowns):
            return RemoveCountdown(key)
        return RemoveHandout(key) if any(handout.id == key for handout in session.handouts) else None

    def _remove(self, key: str) -> None:
        if command := self._removal(key):
            self._context.dispatch(command)

    def _open_menu(self, key: str, at: QPoint) -> None:
        menu = popup_menu(self)
        if self._removal(key):
            add_item(menu, "Edit…", partial(self._edit, key))
            add_item(menu, "Remove", partial(self._remove, key))
            menu.addSeparator()
        self._fill_add_menu(menu)
        menu.popup(at)

    def _add_handouts(self, images: list[OfferedImage]) -> None:
        for image in images:
            self._editing.add_image_handout(image)

    def _paste(self) -> None:
        self._add_handouts(offered_images(clipboard()))

    def _drop(self, images: list[OfferedImage], point: QPoint) -> None:
        """An image dropped on the scene's card is its backdrop. Anywhere else it becomes a handout."""
        at = self.cards.indexAt(self.cards.viewport().mapFrom(self, QPointF(point)).toPoint()).row()
        if len(images) == 1 and self.cards.isVisible() and at == self.cards.keys().index(SCENE_KEY):
            self._editing.set_backdrop(images[0])
        else:
            self._add_handouts(images)
