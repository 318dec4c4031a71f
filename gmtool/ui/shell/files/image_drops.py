"""An image dropped on a creature's card is its portrait. Anywhere else in the window it is a handout."""

from PySide6.QtCore import QPoint, QPointF

from gmtool.rules.creatures.portraits import SetPortrait
from gmtool.ui.context import Context
from gmtool.ui.widgets.card_list import CardList
from gmtool.ui.widgets.image_chooser import load_image
from gmtool.ui.widgets.offered_images import OfferedImage
from gmtool.ui.widgets.pictures import PORTRAIT_SIDE


def _card_at(context: Context, at: QPoint) -> str:
    viewport = context.window.childAt(at)
    if not viewport or not isinstance(cards := viewport.parentWidget(), CardList):
        return ""
    index = cards.indexAt(viewport.mapFrom(context.window, QPointF(at)).toPoint())
    return cards.keys()[index.row()] if index.isValid() else ""


def take_images(context: Context, images: list[OfferedImage], at: QPoint) -> None:
    creature = context.session.find(_card_at(context, at))
    if creature is None or len(images) > 1:
        context.images_offered.emit(images)
        return

    def save(image: str, content: bytes) -> None:
        context.dispatch(SetPortrait(creature.id, image, {image: content}))

    load_image(context.window, images[0], PORTRAIT_SIDE, save, lambda error: context.notify(error, "bad"))
