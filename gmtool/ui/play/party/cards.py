"""A character's card: the whole state at a glance, and each number changed where it stands."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF

from gmtool.model.creature import Character
from gmtool.model.ruleset import HouseRules, Ruleset
from gmtool.model.tracker import HEALTH, Tracker
from gmtool.record import LARGEST
from gmtool.rules.creatures.roster import RetireCharacter, SetAway
from gmtool.rules.creatures.trackers import AdjustTracker, level_text, on_cards
from gmtool.ui.context import Context
from gmtool.ui.play.creatures.belongings import show_belongings
from gmtool.ui.play.creatures.chip_painting import Chip, draw_chip, draw_chips, draw_crosshair, draw_pips
from gmtool.ui.play.creatures.chips import Chips
from gmtool.ui.play.creatures.menus import adding_entries, show_menu
from gmtool.ui.play.creatures.prompts import ask_change
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import CHIP_HEIGHT, CHIP_LINE, SMALL, Card
from gmtool.ui.widgets.card_list import GAP
from gmtool.ui.widgets.colors import character_color
from gmtool.ui.widgets.painting import CENTER, RIGHT, draw_avatar, draw_health_bar, text_width
from gmtool.ui.widgets.pictures import picture

MARGIN = 10
STEP = 20
WIDEST_CAPTION = 60
MOST_LINES = 3
# From this width, two lines hold as much.
_WIDE = 410
# Where the lines below the health bar begin.
_ROOMY_TOP, _TIGHT_TOP = 55, 46


class CardShape(NamedTuple):
    """It follows from the room alone, so a card keeps its height as chips come and go."""

    tight: bool
    lines: int


def shape_within(ruleset: Ruleset, width: float, height: float) -> CardShape:
    lines = int(height - GAP - _ROOMY_TOP - 3) // CHIP_LINE - bool(ruleset.conditions)
    if lines >= 2 or not ruleset.conditions:
        return CardShape(False, max(1, min(MOST_LINES - (width >= _WIDE), lines)))
    return CardShape(True, max(1, min(2, int(height - GAP - _TIGHT_TOP) // CHIP_LINE)))


class PartyRow(NamedTuple):
    """All that a card depends on."""

    character: Character
    house_rules: HouseRules
    # For one who studies.
    day: int
    shape: CardShape
    aimed: bool
    fighting: bool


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


def _conditions(card: Card, conditions: list[Chip], room: QRectF) -> None:
    """Side by side, each with as much of its name as fits."""
    left, spare = room.left(), room.width() - sum(chip.pips_width for chip in conditions)
    for whole_up_to, cut_to in ((LARGEST, 0), (4, 3), (1, 1)):
        names = [chip.text if len(chip.text) <= whole_up_to else chip.text[:cut_to] for chip in conditions]
        if sum(text_width(name, SMALL) + 3 for name in names) <= spare:
            break
    gap = max(3, min(12, (spare - sum(text_width(name, SMALL) for name in names)) / max(1, len(names))))
    for name, chip in zip(names, conditions, strict=True):
        ink, width = theme.colors().toned(chip.tone or "plain")[0], text_width(name, SMALL)
        place = QRectF(left, room.top(), width, room.height())
        card.text(place, name, ink, SMALL)
        if chip.act:
            card.spot(place, chip.hint, chip.act)
        draw_pips(card, chip, QPointF(place.right(), place.center().y()))
        left += width + chip.pips_width + gap


def _armor(card: Card, chip: Chip | None, right: float, top: float) -> float:
    """Returns where it begins."""
    if chip is None:
        return right
    draw_chip(card, QRectF(right - chip.width, top, chip.width, CHIP_HEIGHT), chip)
    return right - chip.width - 2


def _roomy(
    card: Card, context: Context, character: Character, chips: Chips, at: Callable[[], QPoint]
) -> tuple[float, float]:
    """Draws the trackers. Returns where the name must end, and where the chips begin."""
    right = card.width - 6
    name_end = _push_tracker(card, context, character, right - 48, 9)
    end = _armor(card, chips.armor(), _health(card, context, character, right - 24, 33, at), 33.5)
    bar = QRectF(MARGIN, 39.5, end - MARGIN - 4, 7)
    card.draw(draw_health_bar, bar, character.health, character.max_health, theme.colors())
    conditions = list(chips.conditions(all_of_them=True))
    _conditions(card, conditions, QRectF(MARGIN, _ROOMY_TOP, right - MARGIN, STEP))
    return name_end, _ROOMY_TOP + CHIP_LINE * bool(conditions)


def _tight(
    card: Card, context: Context, character: Character, chips: Chips, at: Callable[[], QPoint]
) -> tuple[float, float]:
    """The same in less height, for a large party."""
    right = card.width - 6
    bar_end = _health(card, context, character, right - 46, 3, at)
    bar = QRectF(36, 22, bar_end - 38, 3)
    card.draw(draw_health_bar, bar, character.health, character.max_health, theme.colors())
    name_end = _armor(card, chips.armor(brief=True), bar_end, 2)
    end = _push_tracker(card, context, character, right, 26)
    conditions = list(chips.conditions(all_of_them=True, pitch=10.5))
    room = QRectF(MARGIN, 26, end - MARGIN + 7, STEP)
    if sum(chip.pips_width + 14 for chip in conditions) > room.width():
        room = QRectF(MARGIN, room.bottom(), right - MARGIN, STEP)
    _conditions(card, conditions, room)
    return name_end, room.bottom()


def _in_play(context: Context, card: Card, row: PartyRow, at: Callable[[], QPoint]) -> float:
    """Returns where the name must end."""
    character, (tight, lines), right, ruleset = row.character, row.shape, card.width - 6, context.ruleset
    chips, ids = Chips(context, character, at), (character.id,)
    name_end, top = (_tight if tight else _roomy)(card, context, character, chips, at)
    marks = list(chips.marks(brief=tight))
    show_all = partial(show_belongings, context, character.id, at)
    room = QRectF(MARGIN - 2, top, right - MARGIN + 2, 0)
    things = chips.possessions(ruleset.push_tracker, row.fighting)
    draw_chips(card, [*marks, *things], room, lines, show_all, 44 if tight else 24)
    add = QRectF(right - 22, top + (lines - 1) * CHIP_LINE - 1, 22, 21)
    card.icon(
        add,
        "circle-plus",
        "Add a status, an item or a counter",
        lambda: show_menu(context, at(), partial(adding_entries, ids)),
    )
    draw_crosshair(
        card, context, add.translated(-22, 0) if tight else QRectF(add.x(), 32, 22, 22), ids, row.aimed
    )
    card.height = top + lines * CHIP_LINE + (0 if tight else 3)
    trackers = (
        one for one in on_cards(ruleset, character) if character.level(one.key) or not one.is_condition
    )
    facts = [f"{one.name} {level_text(character, one.key).replace('/', ' of ')}" for one in trackers]
    facts += [f"Armor {character.armor}"] * bool(character.armor)
    card.summary = f"{character.name}: {', '.join([*facts, *(chip.words for chip in marks)])}"
    return name_end


def draw_character(
    context: Context, card: Card, row: PartyRow, at: Callable[[], QPoint], open_menu: Callable[[], object]
) -> None:
    character, colors, right = row.character, theme.colors(), card.width - 6
    absent = "retired" if character.retired else "away" * character.away
    tight = row.shape.tight and not absent
    face, top = (QRectF(8, 4, 22, 22), 1) if tight else (QRectF(MARGIN, 6, 26, 26), 7)
    portrait = picture(context.session.images.get(character.portrait), 96)
    card.draw(draw_avatar, face, character.name, character_color(character.color), portrait)

    def choose_skill() -> None:
        context.select(character.id)
        context.skill_wanted.emit()

    if absent:
        back = RetireCharacter(character.id, False) if character.retired else SetAway((character.id,), False)
        chip = Chip(absent, "plain", "Bring back into play", partial(context.dispatch, back))
        name_end, card.height, card.summary = right - 28 - chip.width, 38, f"{character.name}: {absent}"
        draw_chip(card, QRectF(name_end, 9.5, chip.width, CHIP_HEIGHT), chip)
    else:
        card.icon(QRectF(right - 46, top, 24, 24), "dices", "Choose a skill to roll", choose_skill)
        name_end = _in_play(context, card, row, at)
    card.icon(QRectF(right - 22, top, 22, 24), "ellipsis", "More", open_menu)
    name = QRectF(36, 3, name_end - 36, 18) if tight else QRectF(44, 6, name_end - 44, 26)
    ink = colors.muted if absent else colors.text
    card.text(name, character.name, ink, theme.TEXT_SIZE if tight else 14, theme.BOLD)
