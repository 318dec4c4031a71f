"""A character's card: the whole state at a glance, and each number changed where it stands."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRectF

from gmtool.model.creature import HEALTH, STRESS, Character
from gmtool.model.ruleset import HouseRules
from gmtool.rules.roster import RetireCharacter
from gmtool.rules.trackers import AdjustTracker, tracker_name
from gmtool.ui import theme
from gmtool.ui.colors import character_color
from gmtool.ui.context import Context
from gmtool.ui.creatures.chips import Chip, Chips, draw_chip
from gmtool.ui.creatures.prompts import ask_health
from gmtool.ui.widgets.card import SMALL, Card, Lines
from gmtool.ui.widgets.painting import CENTER, RIGHT, draw_avatar, draw_health_bar, text_width
from gmtool.ui.widgets.pictures import picture

MARGIN = 10
STEP = 20


class PartyRow(NamedTuple):
    """All that a card depends on."""

    character: Character
    house_rules: HouseRules
    week: int


def _stepper(
    card: Card, context: Context, character: Character, tracker: str, right: float, top: float
) -> QRectF:
    """Draws a tracker between its minus and plus, ending at `right`. Returns the number's place."""
    text = f"{character.health}/{character.max_health}" if tracker == HEALTH else str(character.stress)
    # A steady width keeps the buttons under the mouse while the number changes.
    widest = "0" * max(2, len(str(character.max_health)))
    width = text_width(
        f"{widest}/{widest}" if tracker == HEALTH else "0" * max(2, len(text)), weight=theme.SEMIBOLD
    )
    number = QRectF(right - STEP - width - 2, top, width + 2, STEP)
    name = tracker_name(context.session, tracker)
    for icon, left, change, words in (
        ("minus", number.left() - STEP, -1, "−1"),
        ("plus", number.right(), 1, "+1"),
    ):
        adjust = partial(context.dispatch, AdjustTracker((character.id,), tracker, change))
        card.icon(QRectF(left, top, STEP, STEP), icon, f"{name} {words}", adjust, repeats=True)
    card.text(number, text, theme.colors().text, theme.TEXT_SIZE, theme.SEMIBOLD, CENTER)
    return number


def draw_character(
    context: Context,
    card: Card,
    character: Character,
    at: Callable[[], QPoint],
    open_menu: Callable[[], object],
) -> None:
    colors, right, ruleset = theme.colors(), card.width - 6, context.ruleset
    portrait = picture(context.session.images.get(character.portrait), 96)
    card.draw(
        draw_avatar, QRectF(MARGIN, 7, 26, 26), character.name, character_color(character.color), portrait
    )
    card.summary = character.name
    name_end = right - 48

    def choose_skill() -> None:
        context.select(character.id)
        context.skill_wanted.emit()

    if character.retired:
        back = partial(context.dispatch, RetireCharacter(character.id, False))
        name_end = right - 84
        draw_chip(card, Lines(name_end, right, 10), Chip("retired", "plain", "Bring back into play", back))
    else:
        card.icon(QRectF(right - 46, 8, 24, 24), "dices", "Choose a skill to roll", choose_skill)
        if ruleset.push:
            name_end = _stepper(card, context, character, STRESS, right - 48, 10).left() - STEP - 40
            card.text(QRectF(name_end, 10, 40, STEP), "Stress", colors.muted, SMALL, theme.REGULAR, RIGHT)
    card.icon(QRectF(right - 22, 8, 22, 24), "ellipsis", "More", open_menu)
    ink = colors.muted if character.retired else colors.text
    card.text(QRectF(44, 7, name_end - 44, 26), character.name, ink, 14, theme.BOLD)
    card.height = 40
    if character.retired:
        return

    number = _stepper(card, context, character, HEALTH, right, 34)
    bar = QRectF(MARGIN, 40.5, number.left() - STEP - MARGIN - 4, 7)
    card.draw(draw_health_bar, bar, character.health, character.max_health, colors)
    card.spot(number, "Damage or heal", lambda: ask_health(context, (character.id,), at()))

    chips, lines = Chips(context, character, at), Lines(MARGIN - 2, right, 56)
    states, marks = list(chips.conditions(all_of_them=True)), list(chips.marks())
    for group in (states, [*chips.gear(), *marks]):
        for chip in group:
            draw_chip(card, lines, chip)
        lines.new_line()
    card.height = lines.bottom + 4
    facts = [f"{ruleset.health_name} {character.health} of {character.max_health}"]
    facts += [f"Stress {character.stress}"] * bool(ruleset.push)
    facts += [f"{name} {level}" for name, level in character.conditions.items()]
    card.summary = f"{character.name}: {', '.join([*facts, *(chip.text for chip in marks)])}"
