"""A creature's portrait, which is chosen, dropped or pasted."""

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPaintEvent

from gmtool.model.pictures import Picture
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.controls import Button, add_item, point_below, popup_menu
from gmtool.ui.widgets.image_chooser import choose_image_file, load_image
from gmtool.ui.widgets.keys import PasteKey
from gmtool.ui.widgets.offered_images import (
    ImageDrops,
    OfferedImage,
    clipboard,
    offered_images,
    offers_images,
)
from gmtool.ui.widgets.painting import draw_avatar, draw_box, draw_icon, smooth_painter
from gmtool.ui.widgets.pictures import PORTRAIT_SIDE, picture

SIDE = 54


class Portrait(Button):
    # Why the chosen file was refused, or nothing once one is taken.
    answered = Signal(str)
    longest_side = PORTRAIT_SIDE

    def __init__(self, image: str, content: Picture | None, what: str = "Portrait") -> None:
        super().__init__("", hint=f"Choose, drop or paste a {what.lower()}", once=True)
        self.image, self.content = image, content
        self._name, self._color = "", ""
        self.setAccessibleName(what)
        # The style sheet's minimum height would win over a fixed size.
        self.setStyleSheet(f"min-height: {SIDE}px; border: none;")
        self.setFixedSize(SIDE, SIDE)
        self.clicked.connect(self._offer)
        ImageDrops(self, lambda images, _: self._load(images[0]))
        PasteKey(self, self._paste)

    @property
    def images(self) -> dict[str, bytes]:
        return {self.image: bytes(self.content)} if self.content else {}

    def show_as(self, name: str, color: str) -> None:
        self._name, self._color = name.strip(), color
        self.update()

    def _offer(self) -> None:
        can_paste = offers_images(clipboard())
        if not self.image and not can_paste:
            self._choose()
            return
        menu = popup_menu(self)
        add_item(menu, "Choose Another…" if self.image else "Choose a File…", self._choose)
        if can_paste:
            add_item(menu, "Paste Image", self._paste)
        if self.image:
            add_item(menu, f"Remove {self.accessibleName()}", lambda: self._take("", None))
        menu.popup(point_below(self))

    def _choose(self) -> None:
        choose_image_file(self, self._load)

    def _paste(self) -> None:
        self._load(offered_images(clipboard())[0])

    def _load(self, image: OfferedImage) -> None:
        load_image(self, image, self.longest_side, self._take, self.answered.emit)

    def show_image(self, image: str, content: Picture | None) -> None:
        self.image, self.content = image, content
        self.update()

    def _take(self, image: str, content: Picture | None) -> None:
        self.show_image(image, content)
        self.answered.emit("")

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, badge = theme.colors(), QRectF(SIDE - 21, SIDE - 21, 21, 21)
        with smooth_painter(self) as painter:
            face = QRectF(self.rect()).adjusted(3, 3, -3, -3)
            draw_avatar(painter, face, self._name, self._color, picture(self.content, 4 * SIDE))
            if self.hasFocus():
                draw_box(painter, QRectF(self.rect()), "", SIDE / 2, colors.text)
            draw_box(
                painter, badge, colors.hover if self.underMouse() else colors.control, 11, colors.panel, 2
            )
            draw_icon(painter, badge.adjusted(5, 5, -5, -5), "image-plus", colors.text)
