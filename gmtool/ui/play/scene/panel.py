"""The present scene: its notes that play, and below them what belongs to it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QKeyEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QBoxLayout, QMenu

from gmtool.model.session import Session
from gmtool.rules.campaign.countdowns import RemoveCountdown
from gmtool.rules.campaign.handouts import RemoveHandout
from gmtool.rules.campaign.present_scene import SetBackdrop, go_beside, scene_beside
from gmtool.rules.engine.play import Command
from gmtool.ui.context import Context
from gmtool.ui.play.scene.cards import SCENE_KEY, build_card, rows_of
from gmtool.ui.play.scene.choosing import ask_for_scene, fill_other_handouts, fill_scenes
from gmtool.ui.play.scene.editing import Editing
from gmtool.ui.play.scene.showing import HANDOUTS, ShowingStrip
from gmtool.ui.widgets.controls import Button, action_button, add_item, menu_button, popup_menu, shortcut_text
from gmtool.ui.widgets.keys import on_delete
from gmtool.ui.widgets.offered_images import ImageDrops, OfferedImage, clipboard, offered_images
from gmtool.ui.widgets.page_view import PageView
from gmtool.ui.widgets.panel import Panel
from gmtool.ui.widgets.text import tip

if TYPE_CHECKING:
    from gmtool.ui.prepare.editor.notes import NotesEditor

# The chooser's arrow and padding.
_BESIDE_NAME = 40
_BACKDROP = "Table/Backdrop"


def _shown_parts(session: Session) -> tuple[object, ...]:
    """Mostly the very same objects, so that comparing them takes no time."""
    people = [(one.name, one.hidden) for one in session.people_here]
    fights = session.fight and session.fight.id, len(session.paused_fights)
    return (
        session.scene,
        session.scenes,
        session.countdowns,
        session.handouts,
        session.encounters,
        people,
        fights,
    )


class ScenePanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__("Scene")
        self._context = context
        self._editing = Editing(context, self)
        self.editor: NotesEditor | None = None
        self.cards = PageView(context.controller, "Scene", build_other=partial(build_card, self._editing))
        self.cards.setMinimumSize(200, 44)
        self.cards.opened.connect(self._edit)
        self.cards.menu_wanted.connect(self._open_menu)
        self.cards.edit_wanted.connect(self._write)
        self.cards.page_wanted.connect(context.page_wanted)
        self.cards.page_missing.connect(self._follow_link)
        on_delete(self.cards, lambda: self._remove(self.cards.current_key()))
        self._add_actions()
        self.chooser = menu_button("", partial(fill_scenes, context), role="picker")
        self.chooser.setMinimumWidth(70)
        self.next = action_button(context.actions["scene.next"], "Next ›", "quiet")
        self._switch = Button(
            "", self._flip, "quiet", "Edit the notes (Esc ends it)", "pencil", checkable=True
        )
        self.heading.hide()
        cast(QBoxLayout, self.header.layout()).insertWidget(0, self.chooser)
        add = menu_button("", self._fill_add_menu, "Add a countdown or a handout", "plus", "quiet")
        self.add_tools(self.next, self._switch, add)
        self.showing = ShowingStrip(context)
        self.body.addWidget(self.cards, 1)
        self.body.addWidget(self.showing)
        ImageDrops(self, self._drop)
        context.images_offered.connect(self._add_handouts)
        self._show(context.session)
        context.changed.connect(self._follow)

    def _add_actions(self) -> None:
        context, editing = self._context, self._editing

        def add(
            key: str, text: str, run: Callable[[], object], section: int, menu: str = "Table", **more: Any
        ) -> QAction:
            return context.actions.add(f"scene.{key}", menu, text, run, section=section, **more)

        def paste_backdrop() -> None:
            editing.set_backdrop(offered_images(clipboard())[0])

        add("backdrop", "Choose a Backdrop…", editing.choose_backdrop, 5, _BACKDROP)
        add("paste_backdrop", "Paste a Backdrop", paste_backdrop, 5, _BACKDROP)
        clear = partial(context.dispatch, SetBackdrop(""))
        add(
            "no_backdrop",
            "Clear the Backdrop",
            clear,
            5,
            _BACKDROP,
            enabled=lambda: context.session.scene.backdrop,
        )
        handouts = [
            add("text_handout", "Add a Text Handout…", editing.edit_handout, 5, HANDOUTS),
            add("image_handout", "Add an Image Handout…", editing.choose_image_handout, 5, HANDOUTS),
        ]
        add("paste", "Paste an Image as a Handout", self._paste, 5, HANDOUTS, shortcut="Ctrl+V")
        self._adding = [add("countdown", "Add a Countdown…", editing.edit_countdown, 5), *handouts]
        add("title", "Scene Title…", editing.edit_title, 5)
        for key, text, keys, step in (
            ("next", "Next Scene", "Alt+PgDown", 1),
            ("previous", "Previous Scene", "Alt+PgUp", -1),
        ):
            has_one = partial(self._has_scene, step)
            context.actions.add(
                f"scene.{key}", "Table", text, partial(self._go, step), keys, 8, enabled=has_one
            )
        add("choose", "Go to a Scene…", self._choose, 8)
        add("new", "Go to a New Scene…", partial(ask_for_scene, context, self.header), 8)
        add("list", "Countdowns and Handouts", self._go_to_list, 8)
        add("notes", "GM Notes", self._write, 8)

    def _has_scene(self, step: int) -> bool:
        return scene_beside(self._context.session, step) is not None

    def _go(self, step: int) -> None:
        self._context.dispatch(go_beside(self._context.session, step))

    def _choose(self) -> None:
        self.bring_forward()
        self.chooser.click()

    def _fill_add_menu(self, menu: QMenu) -> None:
        menu.addActions(self._adding)
        fill_other_handouts(self._context, menu)

    def _follow(self, old: Session, new: Session) -> None:
        if old.scene.id != new.scene.id:
            self._end_writing()
            self.cards.scrollToTop()
            self.bring_forward()
        elif _shown_parts(old) != _shown_parts(new):
            self._show(new)
            if len(new.handouts) > len(old.handouts) and self.cards.has(added := new.handouts[-1].id):
                self.cards.scrollToItem(self.cards.item(self.cards.keys().index(added)))

    def _show(self, session: Session) -> None:
        notes, following = session.present_scene.notes, scene_beside(session)
        if self.editor:
            self.editor.show_text(notes)
        else:
            self.cards.show_notes(notes, rows_of(session, self._editing, self._write))
        self.next.setVisible(len(session.scenes) > 1 or following is not None)
        keys = shortcut_text(self._context.actions["scene.next"])
        self.next.setToolTip(
            tip(f"Go to {following.name} ({keys})" if following else "This is the last scene")
        )
        self._name_scene()

    def _name_scene(self) -> None:
        name = self._context.session.present_scene.name
        tools = 90 + self.next.sizeHint().width() * (not self.next.isHidden())
        room = max(30, self.width() - tools - _BESIDE_NAME)
        self.chooser.set_text(self.chooser.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, room))
        self.chooser.setAccessibleName(f"Scene: {name}")
        self.chooser.setToolTip(tip(name))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._name_scene()

    def _follow_link(self, name: str) -> None:
        from gmtool.ui.prepare.pages.notes_area import follow_link

        follow_link(self._context, name)

    def _flip(self) -> None:
        if self.editor:
            self._end_writing()
        else:
            self._write(self.cards.top_line())

    def _write(self, line: int | None = None) -> None:
        """At a line, or at the end. The editor is loaded on first use, to keep the launch short."""
        from gmtool.ui.prepare.editor.notes import NotesEditor

        self.bring_forward()
        if self.editor is None:
            self.editor = NotesEditor(self._context, self._context.session.scene.id, "GM notes")
            self.editor.setMinimumHeight(44)
            self.editor.link_wanted.connect(self._follow_link)
            self.editor.installEventFilter(self)
            self.body.insertWidget(0, self.editor, 1)
            self.editor.show()
        self._show(self._context.session)
        self._switch.setChecked(True)
        self.editor.setFocus()
        self.cards.hide()
        self.body.activate()
        if line is None:
            self.editor.moveCursor(QTextCursor.MoveOperation.End)
        else:
            self.editor.go_to_line(line)

    def _end_writing(self) -> None:
        editor, self.editor = self.editor, None
        self._show(self._context.session)
        self._switch.setChecked(False)
        if editor:
            self.cards.show()
            if editor.hasFocus():
                self.cards.setFocus()
            editor.hide()
            editor.deleteLater()

    def _go_to_list(self) -> None:
        self.bring_forward()
        self._end_writing()
        self.cards.take_keys()
        self.cards.scrollToBottom()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        is_escape = is_press and cast(QKeyEvent, event).key() == Qt.Key.Key_Escape
        if is_escape and self.editor and not self.editor.completions.isVisible():
            self._end_writing()
            return True
        return False

    def _edit(self, key: str) -> None:
        if key == SCENE_KEY or self._removal(key):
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
