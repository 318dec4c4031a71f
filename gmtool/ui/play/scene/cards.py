"""The cards below the scene's notes: its encounter, handouts, countdowns and people, and its title."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from gmtool.model.pictures import Picture
from gmtool.model.scene import Countdown, Handout, Scene
from gmtool.model.session import Session
from gmtool.rules.campaign.countdowns import SaveCountdown, TickCountdown, running_countdowns
from gmtool.rules.campaign.handouts import ShowHandout
from gmtool.rules.campaign.people import EnterScene
from gmtool.rules.campaign.present_scene import SetBackdrop
from gmtool.rules.combat.fights import StartFight, squads_text
from gmtool.ui.play.creatures.chip_painting import Chip, draw_all_chips
from gmtool.ui.play.scene.editing import Editing
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import SMALL, Card, chip_width
from gmtool.ui.widgets.painting import draw_box, draw_icon, text_width
from gmtool.ui.widgets.pictures import picture
from gmtool.ui.widgets.text import shortened

HEIGHT, TOOL, EDGE, PITCH = 34, 24, 9, 16
THUMBNAIL_SIDE = 96
SCENE_KEY, NEW_COUNTDOWN_KEY, NEW_HANDOUT_KEY = "+scene", "+countdown", "+handout"
ENCOUNTER_KEY, PEOPLE_KEY, NEW_NOTES_KEY = "+encounter", "+people", "+notes"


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


class EncounterRow(NamedTuple):
    id: str
    name: str
    foes: str


class _Person(NamedTuple):
    id: str
    name: str
    here: bool
    hidden: bool


class PeopleRow(NamedTuple):
    members: tuple[_Person, ...]


def _waiting_encounter(session: Session, scene: Scene) -> dict[str, object]:
    begun = {fight.name for fight in (session.fight, *session.paused_fights) if fight}
    one = next((one for one in session.encounters if one.id == scene.encounter), None)
    if one is None or one.name in begun:
        return {}
    return {ENCOUNTER_KEY: EncounterRow(one.id, one.name, squads_text(session, one))}


def rows_of(session: Session, editing: Editing, write: Callable[[], object]) -> dict[str, object]:
    """A scene with no notes yet says what it can have."""
    live, scene, images = session.scene, session.present_scene, session.images
    countdowns: dict[str, object] = {one.id: one for one in running_countdowns(session)}
    handouts: dict[str, object] = {
        one.id: HandoutRow(one, one.id == live.shown_handout, images.get(one.image))
        for one in session.handouts
        if one.id in scene.handouts
    }
    people = filter(None, map(session.people.get, dict.fromkeys((*scene.people, *live.people))))
    members = tuple(_Person(one.id, one.name, one.id in live.people, one.hidden) for one in people)
    rows: dict[str, object] = {}
    if not scene.notes.strip():
        rows[NEW_NOTES_KEY] = Invitation("Write notes", write)
        handouts = handouts or {
            NEW_HANDOUT_KEY: Invitation("Add a handout, or drop an image", editing.edit_handout)
        }
        countdowns = countdowns or {NEW_COUNTDOWN_KEY: Invitation("Add a countdown", editing.edit_countdown)}
    rows |= _waiting_encounter(session, scene) | handouts | countdowns
    if members:
        rows[PEOPLE_KEY] = PeopleRow(members)
    return rows | {SCENE_KEY: SceneRow(live.title, live.backdrop, images.get(live.backdrop))}


def build_card(editing: Editing, card: Card, value: object) -> None:
    card.height = HEIGHT
    if isinstance(value, Countdown):
        _countdown(editing, card, value)
    elif isinstance(value, SceneRow):
        _scene(editing, card, value)
    elif isinstance(value, HandoutRow):
        _handout(editing, card, value)
    elif isinstance(value, EncounterRow):
        _encounter(editing, card, value)
    elif isinstance(value, PeopleRow):
        _people(editing, card, value)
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
        card.text(title, "Give the players a title", colors.muted)
    card.spot(title.adjusted(-4, 5, 0, -5), "Set the scene title", editing.edit_title)
    if scene.backdrop:
        card.icon(
            _tool(card, 1), "x", "Clear the backdrop", partial(editing.context.dispatch, SetBackdrop(""))
        )
    card.icon(_tool(card, 0), "image", "Choose a backdrop, or drop an image here", editing.choose_backdrop)


def _button(card: Card, right: float, verb: str, name: str, act: Callable[[], object], lit: bool) -> float:
    """Returns where the room before it ends."""
    colors, width = theme.colors(), chip_width(verb, "plain") + 8
    button = QRectF(right - 4 - width, 6, width, HEIGHT - 12)
    fill, ink = (colors.accent_fill, colors.on_accent) if lit else (colors.control, colors.text)
    card.draw(draw_box, button, fill, 5)
    card.text(button.adjusted(11, 0, 0, 0), verb, ink, SMALL)
    card.spot(button, f"{verb} {name}", act)
    return button.left() - 6


def _encounter(editing: Editing, card: Card, row: EncounterRow) -> None:
    context = editing.context
    card.summary = f"Encounter: {row.name}, {row.foes}"
    _thumbnail(card, "shield", "", None)
    start = partial(context.dispatch, StartFight(row.id))
    end = _button(card, _tool(card, 0).left(), "Start", row.name, start, False)
    card.text(_between(44, end), row.name, theme.colors().text)
    card.icon(_tool(card, 0), "pencil", f"Open {row.name}", partial(context.page_wanted.emit, row.id))


def _people(editing: Editing, card: Card, row: PeopleRow) -> None:
    context, chips = editing.context, []
    for one in row.members:
        name, page = shortened(one.name), partial(context.page_wanted.emit, one.id)
        if one.here:
            words = one.name + " (hidden)" * one.hidden
            chips.append(
                Chip(name, "info", f"Open {one.name}", page, icon="eye-off" * one.hidden, spoken=words)
            )
        else:
            enter = partial(context.dispatch, EnterScene((one.id,)))
            chips.append(Chip(name, "plain", f"Bring {one.name} back into the scene", enter, icon="plus"))
    card.summary = f"People: {', '.join(chip.words for chip in chips)}"
    _thumbnail(card, "users", "", None)
    card.height = draw_all_chips(card, chips, QRectF(42, 7.5, card.width - 48, 0)) + 7.5


def _handout(editing: Editing, card: Card, row: HandoutRow) -> None:
    handout, colors = row.handout, theme.colors()
    card.summary = f"Handout: {handout.name}{', showing' * row.showing}"
    _thumbnail(card, "file-text", handout.image, row.content)
    toggle = partial(editing.context.dispatch, ShowHandout("" if row.showing else handout.id))
    verb = "Put away" if row.showing else "Show"
    end = _button(card, _tool(card, 0).left(), verb, handout.name, toggle, row.showing)
    card.text(_between(44, end), handout.name, colors.text)
    card.icon(
        _tool(card, 0), "pencil", f"Edit or remove {handout.name}", partial(editing.edit_handout, handout)
    )
