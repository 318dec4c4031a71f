"""The small forms and file choices that change countdowns, the scene and handouts."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit

from gmtool.model.scene import MOST_STEPS, Countdown, Handout
from gmtool.rules.campaign.countdowns import RemoveCountdown, SaveCountdown
from gmtool.rules.campaign.handouts import RemoveHandout, SaveHandout
from gmtool.rules.campaign.present_scene import SetBackdrop, SetSceneTitle
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.wording import single_spaced
from gmtool.ui.context import Context
from gmtool.ui.widgets.controls import ENTER_KEYS, Button, check_box, keys_text, line_edit
from gmtool.ui.widgets.image_chooser import OnImage, choose_image_file, load_image
from gmtool.ui.widgets.offered_images import OfferedImage
from gmtool.ui.widgets.panel import Panel
from gmtool.ui.widgets.pictures import FULL_SIDE
from gmtool.ui.widgets.popover import Popover, ask_text
from gmtool.ui.widgets.stepper import Stepper
from gmtool.ui.widgets.text import shortened

NEW_COUNTDOWN, NEW_HANDOUT = Countdown("", ""), Handout("", "")


class _Paragraphs(QPlainTextEdit):
    """Enter starts a new line, and Ctrl+Enter is left to the form."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        enter = event.key() in ENTER_KEYS
        if enter and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        else:
            super().keyPressEvent(event)


class Editing:
    def __init__(self, context: Context, panel: Panel) -> None:
        self.context = context
        self._panel = panel

    def _place(self) -> QPoint:
        self._panel.bring_forward()
        return self._panel.mapToGlobal(QPoint(10, 0))

    def _form(self, what: str, save: Callable[[], object], remove: Command | None) -> Popover:
        form = Popover(
            self._panel, f"{'Edit the' if remove else 'New'} {what}", "Save" if remove else "Add", save
        )
        if remove:
            form.add_button(
                Button("Remove", lambda: self.context.dispatch(remove) and form.close(), "danger")
            )
        return form

    def edit_countdown(self, countdown: Countdown = NEW_COUNTDOWN) -> None:
        name = line_edit("Name", countdown.name, "The bridge gives way")
        name.selectAll()
        size = Stepper("Steps", 1, MOST_STEPS, countdown.size, caption=False)
        public = check_box("Show it to the players", countdown.public)

        def save() -> bool:
            edited = replace(countdown, name=name.text(), size=size.value(), public=public.isChecked())
            return self.context.dispatch(SaveCountdown(edited))

        form = self._form("countdown", save, RemoveCountdown(countdown.id) if countdown.id else None)
        form.add("Name", name)
        form.add("Steps", size)
        form.add("", public)
        form.open_at(self._place())

    def edit_title(self) -> None:
        def save(title: str) -> bool:
            return self.context.dispatch(SetSceneTitle(title))

        title = self.context.session.scene.title
        ask_text(self._panel, "Scene title", "Title", save, title, "The players see it", self._place())

    def edit_handout(self, handout: Handout = NEW_HANDOUT) -> None:
        name = line_edit("Name", handout.name, "Only you see the name")
        name.selectAll()
        text = _Paragraphs(handout.text)
        text.setAccessibleName("Text")
        text.setPlaceholderText(f"What the players read. {keys_text('Ctrl+Enter')} saves.")
        text.setTabChangesFocus(True)
        text.setFixedSize(320, 150)

        def save() -> bool:
            edited = replace(handout, name=name.text(), text=text.toPlainText())
            if not edited.image and not edited.text.strip():
                self.context.notify("Write the handout's text, or add an image handout.", "bad")
                return False
            opening_words = shortened(single_spaced(edited.text))
            edited = replace(edited, name=edited.name.strip() or opening_words)
            return self.context.dispatch(SaveHandout(edited))

        def replace_image() -> None:
            edited = replace(handout, name=name.text().strip() or handout.name)
            form.finished.emit()
            form.close()
            choose_image_file(self._panel, lambda path: self.add_image_handout(path, edited))

        form = self._form("handout", save, RemoveHandout(handout.id) if handout.id else None)
        form.add("Name", name)
        if handout.image:
            form.add("Image", Button("Replace…", replace_image))
        else:
            form.add("Text", text)
        form.open_at(self._place())

    def _load(self, path: OfferedImage, on_image: OnImage) -> None:
        load_image(self._panel, path, FULL_SIDE, on_image, lambda error: self.context.notify(error, "bad"))

    def add_image_handout(self, path: OfferedImage, handout: Handout = NEW_HANDOUT) -> None:
        def save(image: str, content: bytes) -> None:
            edited = replace(handout, name=handout.name or path.stem.strip() or "Image", image=image)
            self.context.dispatch(SaveHandout(edited, {image: content}))
            self._panel.bring_forward()

        self._load(path, save)

    def choose_image_handout(self) -> None:
        choose_image_file(self._panel, self.add_image_handout)

    def set_backdrop(self, path: OfferedImage) -> None:
        self._load(path, lambda image, content: self.context.dispatch(SetBackdrop(image, {image: content})))

    def choose_backdrop(self) -> None:
        choose_image_file(self._panel, self.set_backdrop)
