"""How the tracker's rows are drawn."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from gmtool.model.creature import Character, Creature, Foe
from gmtool.rules.combat.foes import RevealFoes
from gmtool.rules.combat.turns import SetActionsLeft, SetReserve
from gmtool.rules.engine.wording import single_spaced
from gmtool.ui.context import Context
from gmtool.ui.play.combat.menus import zone_entries
from gmtool.ui.play.combat.rows import NOTES, Crowd, Fighter, Heading, Notes, Offer, Row
from gmtool.ui.play.creatures.briefing import briefing
from gmtool.ui.play.creatures.chips import Chip, Chips, draw_chip
from gmtool.ui.play.creatures.menus import show_menu
from gmtool.ui.play.creatures.prompts import ask_change
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import SMALL, Card, Lines
from gmtool.ui.widgets.colors import character_color
from gmtool.ui.widgets.painting import CENTER, RIGHT, draw_avatar, draw_box, draw_icon, text_width
from gmtool.ui.widgets.pictures import picture
from gmtool.ui.widgets.text import shortened

LINE = 28
PITCH = 15
MOST_ACTION_PIPS = 5
NAME_START = 32
# A zone's name gives way down to this width before it takes a line of its own.
LEAST_ZONE_WIDTH = 52
_WRAPPED = Qt.TextFlag.TextWordWrap.value


def _draw_paragraph(painter: QPainter, place: QRectF, text: str) -> None:
    painter.setFont(theme.font(SMALL, theme.REGULAR))
    painter.setPen(theme.colors().text)
    painter.drawText(place, _WRAPPED, text)


def _heading(card: Card, heading: Heading) -> None:
    card.fill, card.height, card.selectable = "", 17, False
    card.summary = ", ".join(filter(None, heading))
    card.text(QRectF(2, 1, card.width - 4, 17), heading.text, theme.colors().muted, SMALL)
    hint = QRectF(100, 1, card.width - 104, 17)
    card.text(hint, heading.hint, theme.colors().accent, SMALL, theme.REGULAR, RIGHT)


class RowPainter:
    def __init__(
        self, context: Context, below: Callable[[str], QPoint], fold: Callable[[str], object]
    ) -> None:
        self._context, self._below, self._fold = context, below, fold

    def __call__(self, card: Card, row: Row) -> None:
        match row:
            case Heading():
                _heading(card, row)
            case Notes():
                self._notes(card, row)
            case Offer():
                self._offer(card, row)
            case Crowd():
                self._crowd(card, row)
            case Fighter():
                self._fighter(card, row)

    def _notes(self, card: Card, notes: Notes) -> None:
        """One line, until it is clicked."""
        muted, place = theme.colors().muted, QRectF(22, 1, card.width - 26, 17)
        card.fill, card.summary = "", notes.text
        card.draw(draw_icon, QRectF(3, 3, 13, 13), "scroll-text", muted)
        if notes.unfolded:
            place.setHeight(
                theme.metrics(SMALL, theme.REGULAR).boundingRect(place, _WRAPPED, notes.text).height()
            )
            card.draw(_draw_paragraph, place, notes.text)
        else:
            card.text(place, single_spaced(notes.text), muted, SMALL)
        card.height = max(18, place.bottom())
        card.spot(QRectF(0, 0, card.width, card.height), notes.text, partial(self._fold, NOTES))

    def _offer(self, card: Card, offer: Offer) -> None:
        width = max(68, text_width(offer.verb, weight=theme.SEMIBOLD) + 20)
        colors, button = theme.colors(), QRectF(card.width - width - 8, 11, width, 26)
        card.height, card.summary = 48, f"{offer.name}: {offer.detail}\n{offer.notes}".strip()
        card.text(QRectF(10, 5, button.left() - 16, 20), offer.name, colors.text, theme.TEXT_SIZE, theme.BOLD)
        card.text(QRectF(10, 24, button.left() - 16, 18), offer.detail, colors.muted, SMALL)
        card.draw(draw_box, button, "", 6, colors.accent)
        card.text(button, offer.verb, colors.accent, theme.TEXT_SIZE, theme.SEMIBOLD, CENTER)
        card.spot(button, f"{offer.verb} {offer.name}", partial(self._context.dispatch, offer.command))

    def _eye(self, card: Card, ids: tuple[str, ...], hidden: bool) -> None:
        name = "Reveal: hidden from the players" if hidden else "Hide from the players"
        reveal = partial(self._context.dispatch, RevealFoes(ids, not hidden))
        color = theme.colors().warning if hidden else ""
        card.icon(QRectF(5, 2, 24, 24), "eye-off" if hidden else "eye", name, reveal, color=color)

    def _turn_controls(self, card: Card, ids: tuple[str, ...], first: Fighter) -> float:
        """Acted, and the target mark, at the right edge. Returns where they begin."""
        dispatch, place = self._context.dispatch, QRectF(card.width - 28, 2, 24, 24)
        if first.standing == "ready":
            card.icon(place, "check", "Mark as having acted", partial(dispatch, SetActionsLeft(ids, 0)))
        elif first.standing == "acted":
            card.icon(place, "undo-2", "Mark as yet to act", partial(dispatch, SetActionsLeft(ids, None)))
        elif first.standing == "reserve":
            card.icon(place, "chevron-up", "Bring into the fight", partial(dispatch, SetReserve(ids, False)))
        place = place.translated(-24, 0)
        card.icon(place, "crosshair", "Attack this one", partial(self._context.targeted.emit, ids[0]))
        return place.left()

    def _name_and_chips(self, card: Card, name: str, lively: bool, right: float, chips: list[Chip]) -> None:
        """The name comes first. The chips share its line if they all fit, and otherwise go below it."""
        colors, room = theme.colors(), right - NAME_START - 2
        # A foe's number stands at the end of its name, so the middle gives way.
        fitted = theme.metrics(theme.TEXT_SIZE, theme.BOLD).elidedText(
            name, Qt.TextElideMode.ElideMiddle, room
        )
        width = min(text_width(fitted, weight=theme.BOLD), room)
        ink = colors.text if lively else colors.muted
        card.text(QRectF(NAME_START, 0, width, LINE), fitted, ink, theme.TEXT_SIZE, theme.BOLD)
        left, below = NAME_START + width + 5, Lines(NAME_START - 2, card.width - 6, LINE - 3)
        needed = sum(chip.width + 4 for chip in chips) - 4
        if len(chips) == 1 and not chips[0].tone:
            needed = min(needed, LEAST_ZONE_WIDTH)
        lines = Lines(left, right, 4.5) if left + needed <= right else below
        for chip in chips:
            draw_chip(card, lines, chip)
        card.height = max(LINE, below.bottom + 2)
        card.summary = ", ".join([name, *(chip.text for chip in chips)])

    def _zone_chip(self, key: str, ids: tuple[str, ...], zone: str) -> Chip:
        def open_menu() -> None:
            show_menu(self._context, self._below(key), partial(zone_entries, ids))

        return Chip(shortened(zone, 18), None, f"Move from {zone}", open_menu)

    def _crowd(self, card: Card, crowd: Crowd) -> None:
        first = crowd.members[0]
        hidden = sum(member.creature.public_label is None for member in crowd.members)
        self._eye(card, crowd.ids, bool(hidden))
        right = self._turn_controls(card, crowd.ids, first) - 24
        icon, name = ("chevron-down", "Fold") if crowd.unfolded else ("chevron-right", "Unfold")
        card.icon(QRectF(right, 2, 24, 24), icon, name, partial(self._fold, crowd.key))
        zones = {member.zone for member in crowd.members}
        zone = first.zone if len(zones) == 1 else f"{len(zones)} zones"
        chips = [self._zone_chip(crowd.key, crowd.ids, zone)] * bool(zone)
        chips += [Chip(f"{hidden} hidden", "plain")] * (0 < hidden < len(crowd.members))
        hurt = sum(0 < member.creature.health < member.creature.max_health for member in crowd.members)
        chips += [Chip(f"{hurt} hurt", "plain")] * bool(hurt)
        name = f"{len(crowd.members)} × {first.creature.name}"
        self._name_and_chips(card, name, first.standing == "ready", right, chips)
        self._brief(card, first.creature)

    def _brief(self, card: Card, creature: Creature) -> None:
        card.summary = "\n".join([card.summary, *briefing(self._context.ruleset, creature)])

    def _fighter(self, card: Card, fighter: Fighter) -> None:
        context, creature, colors = self._context, fighter.creature, theme.colors()
        ids, at = (creature.id,), partial(self._below, creature.id)
        if isinstance(creature, Character):
            portrait = picture(context.session.images.get(creature.portrait), 96)
            card.draw(
                draw_avatar, QRectF(8, 5, 18, 18), creature.name, character_color(creature.color), portrait
            )
        else:
            self._eye(card, ids, creature.public_label is None)
        right = self._turn_controls(card, ids, fighter)
        if fighter.standing != "out":
            right = self._actions(card, fighter, right - 2)
        if isinstance(creature, Foe):
            health = f"{creature.health}/{creature.max_health}"
            place = QRectF(right - text_width(health) - 8, 3, text_width(health) + 8, 22)
            ink = colors.muted if creature.health == creature.max_health else colors.bad
            card.text(place, health, ink, theme.TEXT_SIZE, theme.REGULAR, CENTER)
            card.spot(place, "Damage or heal", lambda: ask_change(context, ids, at()))
            right = place.left()
        self._name_and_chips(
            card, creature.label, fighter.standing == "ready", right, list(self._chips(fighter, at))
        )
        self._brief(card, creature)

    def _actions(self, card: Card, fighter: Fighter, right: float) -> float:
        ids, accent = (fighter.creature.id,), theme.colors().accent

        def set_left(left: int) -> None:
            self._context.dispatch(SetActionsLeft(ids, left))

        if fighter.actions > MOST_ACTION_PIPS:
            place = QRectF(right - 44, 3, 44, 22)
            card.text(place, f"◆ {fighter.actions_left}", accent, theme.TEXT_SIZE, theme.SEMIBOLD, CENTER)
            card.spot(
                place, "Spend an action", partial(set_left, max(0, fighter.actions_left - 1)), repeats=True
            )
            return place.left()
        start = QPointF(right - fighter.actions * PITCH, LINE / 2)
        card.pips(
            start, fighter.actions_left, fighter.actions, accent, "Actions left", set_left, "diamond", PITCH
        )
        return start.x()

    def _chips(self, fighter: Fighter, at: Callable[[], QPoint]) -> Iterator[Chip]:
        creature, chips = fighter.creature, Chips(self._context, fighter.creature, at)
        if fighter.zone:
            yield self._zone_chip(creature.id, (creature.id,), fighter.zone)
        if not isinstance(creature, Foe):
            # The rest is on the character's own card.
            yield from list(chips.marks())[:1] if fighter.standing == "out" else ()
            return
        if creature.boss:
            yield Chip("boss", "plain")
        if creature.ally:
            yield Chip("ally", "good")
        # The players' number must not be taken for the GM's. An alias alone is in the tooltip.
        if not creature.hidden and creature.public_number not in (0, creature.number):
            yield Chip(f"seen as {shortened(creature.public_label or '')}", "info")
        yield from chips.conditions(all_of_them=False)
        strain = self._context.ruleset.push_tracker
        yield from chips.counters(strain if strain and not creature.level(strain.key) else None)
        yield from chips.marks()
