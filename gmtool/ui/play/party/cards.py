"""A character's card: the whole state at a glance, and each number changed where it stands."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF

from gmtool.model.creature import Character
from gmtool.model.ruleset import HouseRules
from gmtool.model.tracker import HEALTH, Tracker
from gmtool.record import LARGEST
from gmtool.rules.creatures.roster import RetireCharacter
from gmtool.rules.creatures.trackers import AdjustTracker, level_text, on_cards
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.chips import Chip, Chips, draw_chip, draw_pips
from gmtool.ui.play.creatures.prompts import ask_change
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import SMALL, Card, Lines
from gmtool.ui.widgets.colors import character_color
from gmtool.ui.widgets.painting import CENTER, RIGHT, draw_avatar, draw_health_bar, text_width
from gmtool.ui.widgets.pictures import picture

MARGIN = 10
STEP = 20
WIDEST_CAPTION = 60
# What a card with one line of conditions and one of gear takes up in the list.
ROOMY_HEIGHT = 109


class PartyRow(NamedTuple):
    """All that a card depends on."""

    character: Character
    house_rules: HouseRules
    day: int
    tight: bool


def _stepper(
    card: Card, context: Context, character: Character, tracker: Tracker, right: float, top: float
) -> QRectF:
    """Draws a tracker between its minus and plus, ending at `right`. Returns the number's place."""
    text, most = level_text(character, tracker.key), character.maxima.get(tracker.key)
    # A steady width keeps the buttons under the mouse while the number changes.
    widest = "0" * max(2, len(str(most or text)))
    width = text_width(f"{widest}/{widest}" if most else widest, weight=theme.SEMIBOLD)
    number = QRectF(right - STEP - width - 2, top, width + 2, STEP)
    for icon, left, change, words in (
        ("minus", number.left() - STEP, -1, "−1"),
        ("plus", number.right(), 1, "+1"),
    ):
        adjust = partial(context.dispatch, AdjustTracker((character.id,), tracker.key, change))
        card.icon(QRectF(left, top, STEP, STEP), icon, f"{tracker.name} {words}", adjust, repeats=True)
    card.text(number, text, theme.colors().text, theme.TEXT_SIZE, theme.SEMIBOLD, CENTER)
    return number


def _push_tracker(card: Card, context: Context, character: Character, right: float, top: float) -> float:
    """The one that every push costs. Returns where it begins."""
    if (tracker := context.ruleset.push_tracker) is None:
        return right
    width = min(WIDEST_CAPTION, text_width(tracker.name, SMALL) + 2)
    left = _stepper(card, context, character, tracker, right, top).left() - STEP - width
    card.text(QRectF(left, top, width, STEP), tracker.name, theme.colors().muted, SMALL, theme.REGULAR, RIGHT)
    return left


def _health(
    card: Card, context: Context, character: Character, right: float, top: float, at: Callable[[], QPoint]
) -> float:
    """Returns where it begins."""
    number = _stepper(card, context, character, context.ruleset.tracker(HEALTH), right, top)
    card.spot(number, "Damage or heal", lambda: ask_change(context, (character.id,), at()))
    return number.left() - STEP


def _tight_conditions(card: Card, conditions: list[Chip], room: QRectF) -> None:
    """Side by side, each with as much of its name as fits."""
    left, spare = room.left(), room.width() - sum(chip.pips_width for chip in conditions)
    for whole_up_to, cut_to in ((LARGEST, 0), (4, 3), (1, 1)):
        names = [chip.text if len(chip.text) <= whole_up_to else chip.text[:cut_to] for chip in conditions]
        if sum(text_width(name, SMALL) + 3 for name in names) <= spare:
            break
    for name, chip in zip(names, conditions, strict=True):
        ink, width = theme.colors().toned(chip.tone or "plain")[0], text_width(name, SMALL)
        place = QRectF(left, room.top(), width, room.height())
        card.text(place, name, ink, SMALL)
        if chip.act:
            card.spot(place, chip.hint, chip.act)
        draw_pips(card, chip, QPointF(place.right(), place.center().y()))
        left += width + chip.pips_width + 3


def _roomy(
    card: Card, context: Context, character: Character, chips: Chips, at: Callable[[], QPoint]
) -> tuple[float, Lines]:
    """Draws the trackers. Returns where the name must end, and the lines for gear and marks."""
    right = card.width - 6
    name_end = _push_tracker(card, context, character, right - 48, 10)
    bar = QRectF(MARGIN, 40.5, _health(card, context, character, right, 34, at) - MARGIN - 4, 7)
    card.draw(draw_health_bar, bar, character.health, character.max_health, theme.colors())
    lines = Lines(MARGIN - 2, right, 56)
    for chip in chips.conditions(all_of_them=True):
        draw_chip(card, lines, chip)
    lines.new_line()
    return name_end, lines


def _tight(
    card: Card, context: Context, character: Character, chips: Chips, at: Callable[[], QPoint]
) -> tuple[float, Lines]:
    """The same in less height, for a large party."""
    right = card.width - 6
    name_end = _health(card, context, character, right - 46, 3, at)
    bar = QRectF(36, 22, name_end - 38, 3)
    card.draw(draw_health_bar, bar, character.health, character.max_health, theme.colors())
    end = _push_tracker(card, context, character, right, 26)
    conditions = list(chips.conditions(all_of_them=True, pitch=10.5))
    room = QRectF(MARGIN, 26, end - MARGIN + 7, STEP)
    if sum(chip.pips_width + 14 for chip in conditions) > room.width():
        room = QRectF(MARGIN, room.bottom(), right - MARGIN, STEP)
    _tight_conditions(card, conditions, room)
    return name_end, Lines(MARGIN - 2, right, room.bottom())


def draw_character(
    context: Context, card: Card, row: PartyRow, at: Callable[[], QPoint], open_menu: Callable[[], object]
) -> None:
    character, colors, right, ruleset = row.character, theme.colors(), card.width - 6, context.ruleset
    tight = row.tight and not character.retired
    face, top = (QRectF(8, 4, 22, 22), 1) if tight else (QRectF(MARGIN, 7, 26, 26), 8)
    portrait = picture(context.session.images.get(character.portrait), 96)
    card.draw(draw_avatar, face, character.name, character_color(character.color), portrait)

    def choose_skill() -> None:
        context.select(character.id)
        context.skill_wanted.emit()

    if character.retired:
        back = partial(context.dispatch, RetireCharacter(character.id, False))
        name_end, card.height, card.summary = right - 84, 40, character.name
        draw_chip(card, Lines(name_end, right, 10), Chip("retired", "plain", "Bring back into play", back))
    else:
        card.icon(QRectF(right - 46, top, 24, 24), "dices", "Choose a skill to roll", choose_skill)
        chips = Chips(context, character, at)
        name_end, lines = (_tight if tight else _roomy)(card, context, character, chips, at)
        marks = list(chips.marks())
        for chip in (*chips.counters(ruleset.push_tracker), *chips.gear(), *marks):
            draw_chip(card, lines, chip)
        card.height = lines.bottom + (-1 if tight else 4)
        trackers = (
            one for one in on_cards(ruleset, character) if character.level(one.key) or not one.is_condition
        )
        facts = [f"{one.name} {level_text(character, one.key).replace('/', ' of ')}" for one in trackers]
        card.summary = f"{character.name}: {', '.join([*facts, *(chip.text for chip in marks)])}"
    card.icon(QRectF(right - 22, top, 22, 24), "ellipsis", "More", open_menu)
    name = QRectF(36, 3, name_end - 36, 18) if tight else QRectF(44, 7, name_end - 44, 26)
    ink = colors.muted if character.retired else colors.text
    card.text(name, character.name, ink, theme.TEXT_SIZE if tight else 14, theme.BOLD)
