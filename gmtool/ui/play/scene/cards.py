"""The cards of the scene panel: countdowns, the scene itself, and handouts."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from gmtool.model.pictures import Picture
from gmtool.model.scene import Countdown, Handout
from gmtool.model.session import Session
from gmtool.rules.campaign.countdowns import SaveCountdown, TickCountdown
from gmtool.rules.campaign.handouts import ShowHandout
from gmtool.rules.campaign.present_scene import SetBackdrop
from gmtool.ui.play.scene.editing import Editing
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import SMALL, Card, chip_width
from gmtool.ui.widgets.painting import draw_box, draw_icon, text_width
from gmtool.ui.widgets.pictures import picture

HEIGHT, TOOL, EDGE, PITCH = 34, 24, 9, 16
THUMBNAIL_SIDE = 96
SCENE_KEY, NEW_COUNTDOWN_KEY, NEW_HANDOUT_KEY = "+scene", "+countdown", "+handout"


class SceneRow(NamedTuple):
    title: str
    backdrop: str
    content: Picture | None


class HandoutRow(NamedTuple):
    handout: Handout
    showing: bool
    content: Picture | None


class Invitation(NamedTuple):
    text: str
    act: Callable[[], object]


def rows_of(session: Session, editing: Editing) -> dict[str, object]:
    scene, images = session.scene, session.images
    countdowns: dict[str, object] = {countdown.id: countdown for countdown in session.countdowns}
    handouts: dict[str, object] = {
        handout.id: HandoutRow(handout, handout.id == scene.shown_handout, images.get(handout.image))
        for handout in session.handouts
    }
    return {
        **(countdowns or {NEW_COUNTDOWN_KEY: Invitation("Add a countdown", editing.edit_countdown)}),
        SCENE_KEY: SceneRow(scene.title, scene.backdrop, images.get(scene.backdrop)),
        **(
            handouts or {NEW_HANDOUT_KEY: Invitation("Add a handout, or drop an image", editing.edit_handout)}
        ),
    }


def build_card(editing: Editing, card: Card, value: object) -> None:
    card.height = HEIGHT
    if isinstance(value, Countdown):
        _countdown(editing, card, value)
    elif isinstance(value, SceneRow):
        _scene(editing, card, value)
    elif isinstance(value, HandoutRow):
        _handout(editing, card, value)
    elif isinstance(value, Invitation):
        card.summary, card.fill = value.text, ""
        card.draw(draw_box, QRectF(0, 0, card.width, HEIGHT), "", 7, theme.colors().control)
        _thumbnail(card, "plus", "", None)
        card.text(_between(44, card.width - EDGE), value.text, theme.colors().muted)
        card.spot(QRectF(1, 1, card.width - 2, HEIGHT - 2), value.text, value.act)


def _tool(card: Card, from_right: int) -> QRectF:
    return QRectF(card.width - 4 - TOOL * (from_right + 1), (HEIGHT - TOOL) / 2, TOOL, TOOL)


def _between(left: float, right: float) -> QRectF:
    return QRectF(left, 0, right - left, HEIGHT)


def _countdown(editing: Editing, card: Card, countdown: Countdown) -> None:
    colors, dispatch, name = theme.colors(), editing.context.dispatch, countdown.name
    over = countdown.filled >= countdown.size
    card.summary = (
        f"{name}: {countdown.filled} of {countdown.size}, {'public' if countdown.public else 'secret'}"
    )
    right, pips = _tool(card, 1).left() - 4, countdown.size * PITCH
    if right - pips - 6 - EDGE >= min(130, text_width(name, weight=theme.SEMIBOLD)):
        at, pitch, name_end = QPointF(right - pips, HEIGHT / 2), float(PITCH), right - pips - 6
    else:
        card.height += 18
        at, name_end = QPointF(EDGE - 3, HEIGHT + 5), right
        pitch = min(PITCH, (card.width - 2 * at.x()) / countdown.size)
    card.text(
        _between(EDGE, name_end), name, colors.bad if over else colors.text, theme.TEXT_SIZE, theme.SEMIBOLD
    )

    def fill_to(level: int) -> None:
        dispatch(TickCountdown(countdown.id, level - countdown.filled))

    card.pips(
        at,
        countdown.filled,
        countdown.size,
        colors.bad if over else colors.accent,
        name,
        fill_to,
        pitch=pitch,
    )
    flip = partial(dispatch, SaveCountdown(replace(countdown, public=not countdown.public)))
    if countdown.public:
        card.icon(_tool(card, 1), "eye", "Make secret (the players see it now)", flip, color=colors.accent)
    else:
        card.icon(_tool(card, 1), "eye-off", "Make public (it is secret now)", flip)
    card.icon(_tool(card, 0), "pencil", f"Edit or remove {name}", partial(editing.edit_countdown, countdown))


def _draw_thumbnail(painter: QPainter, icon: str, image_id: str, content: Picture | None) -> None:
    """The image is decoded here, so that cards out of sight cost the launch nothing."""
    colors, rect = theme.colors(), QRectF(5, 5, 33, HEIGHT - 10)
    if image := picture(content, THUMBNAIL_SIDE):
        scale = min(image.width() / rect.width(), image.height() / rect.height())
        source = QRectF(QPointF(), rect.size() * scale)
        source.moveCenter(QRectF(image.rect()).center())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(rect, image, source)
    else:
        look = ("image", colors.bad) if image_id else (icon, colors.muted)
        draw_icon(painter, QRectF(14, HEIGHT / 2 - 8, 16, 16), *look)


def _thumbnail(card: Card, icon: str, image_id: str, content: Picture | None) -> None:
    card.draw(_draw_thumbnail, icon, image_id, content)
    if image_id and not content:
        card.summary += " (its image is missing)"


def _scene(editing: Editing, card: Card, scene: SceneRow) -> None:
    colors = theme.colors()
    card.summary = f"Scene: {scene.title or 'no title'}"
    _thumbnail(card, "monitor", scene.backdrop, scene.content)
    title = _between(44, _tool(card, 1 if scene.backdrop else 0).left() - 4)
    if scene.title:
        card.text(title, scene.title, colors.text, theme.TEXT_SIZE, theme.SEMIBOLD)
    else:
        card.text(title, "Give the scene a title", colors.muted)
    card.spot(title.adjusted(-4, 5, 0, -5), "Set the scene title", editing.edit_title)
    if scene.backdrop:
        card.icon(
            _tool(card, 1), "x", "Clear the backdrop", partial(editing.context.dispatch, SetBackdrop(""))
        )
    card.icon(_tool(card, 0), "image", "Choose a backdrop, or drop an image here", editing.choose_backdrop)


def _handout(editing: Editing, card: Card, row: HandoutRow) -> None:
    handout, colors = row.handout, theme.colors()
    card.summary = f"Handout: {handout.name}{', showing' * row.showing}"
    _thumbnail(card, "file-text", handout.image, row.content)
    verb = "Put away" if row.showing else "Show"
    width = chip_width(verb, "plain") + 8
    button = QRectF(_tool(card, 0).left() - 4 - width, 6, width, HEIGHT - 12)
    fill, ink = (colors.accent_fill, colors.on_accent) if row.showing else (colors.control, colors.text)
    card.text(_between(44, button.left() - 6), handout.name, colors.text)
    card.draw(draw_box, button, fill, 5)
    card.text(button.adjusted(11, 0, 0, 0), verb, ink, SMALL)
    toggle = partial(editing.context.dispatch, ShowHandout("" if row.showing else handout.id))
    card.spot(button, f"{verb} {handout.name}", toggle)
    card.icon(
        _tool(card, 0), "pencil", f"Edit or remove {handout.name}", partial(editing.edit_handout, handout)
    )
