"""How the tracker's rows are drawn."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt

from gmtool.model.creature import Character, Creature, Foe
from gmtool.rules.campaign.people import ExitScene
from gmtool.rules.combat.fights import JoinFight
from gmtool.rules.combat.foes import RevealFoes
from gmtool.rules.combat.turns import SetActionsLeft, SetReserve
from gmtool.rules.creatures.handing_over import Loot
from gmtool.rules.engine.wording import series, single_spaced
from gmtool.ui.context import Context
from gmtool.ui.play.combat.menus import zone_entries
from gmtool.ui.play.combat.rows import NOTES, Crowd, Fighter, Heading, Notes, Offer, Row
from gmtool.ui.play.creatures.belongings import show_belongings
from gmtool.ui.play.creatures.briefing import briefing
from gmtool.ui.play.creatures.chip_painting import Act, Chip, draw_chip, draw_chips, draw_crosshair
from gmtool.ui.play.creatures.chips import Chips
from gmtool.ui.play.creatures.menus import show_menu
from gmtool.ui.play.creatures.prompts import ask_change
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import CHIP_HEIGHT, SMALL, Card
from gmtool.ui.widgets.colors import character_color
from gmtool.ui.widgets.painting import CENTER, RIGHT, draw_avatar, draw_box, draw_icon, text_width
from gmtool.ui.widgets.pictures import picture
from gmtool.ui.widgets.text import shortened

LINE = 25
CHIP_TOP = (LINE - CHIP_HEIGHT) / 2
PITCH = 15
MOST_ACTION_PIPS = 5
NAME_START = 29
# A zone's name gives way down to this width, and is then left to the tooltip.
LEAST_ZONE_WIDTH = 34
# What a name leaves to the chip that counts the others.
LEAST_CHIP_ROOM = 34


def _heading(card: Card, heading: Heading) -> None:
    card.fill, card.height, card.selectable = "", 16, False
    card.summary = ", ".join(filter(None, heading))
    card.text(QRectF(2, 0, card.width - 4, 17), heading.text, theme.colors().muted, SMALL)
    hint = QRectF(100, 0, card.width - 104, 17)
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
            place.setBottom(card.paragraph(place, notes.text, SMALL))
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
        card.icon(QRectF(3, 1, 24, 23), "eye-off" if hidden else "eye", name, reveal, color=color)

    def _turn_controls(self, card: Card, ids: tuple[str, ...], first: Fighter, aimed: bool) -> float:
        """Acted, and the target mark, at the right edge. Returns where they begin."""
        dispatch, place = self._context.dispatch, QRectF(card.width - 25, 1, 22, 23)
        if first.standing == "ready":
            card.icon(place, "check", "Mark as having acted", partial(dispatch, SetActionsLeft(ids, 0)))
        elif first.standing == "acted":
            card.icon(place, "undo-2", "Mark as yet to act", partial(dispatch, SetActionsLeft(ids, None)))
        elif first.standing == "reserve":
            card.icon(place, "chevron-up", "Bring into the fight", partial(dispatch, SetReserve(ids, False)))
        elif first.standing == "beside":
            card.icon(place, "chevron-up", "Join the fight", partial(dispatch, JoinFight(ids)))
        elif first.standing == "here":
            card.icon(place, "x", "Exit the scene", partial(dispatch, ExitScene(ids)))
        place = place.translated(-22, 0)
        draw_crosshair(card, self._context, place, ids, aimed)
        return place.left()

    @staticmethod
    def _name_and_chips(
        card: Card, name: str, lively: bool, right: float, zone: Chip | None, chips: list[Chip], show_all: Act
    ) -> None:
        """All on one line. The name comes first, then the chips, and the zone has what they leave."""
        colors, room = theme.colors(), right - NAME_START - 2 - LEAST_CHIP_ROOM * bool(chips)
        # A foe's number stands at the end of its name, so the middle gives way.
        fitted = theme.metrics(theme.TEXT_SIZE, theme.BOLD).elidedText(
            name, Qt.TextElideMode.ElideMiddle, room
        )
        width = min(text_width(fitted, weight=theme.BOLD), room)
        ink = colors.text if lively else colors.muted
        card.text(QRectF(NAME_START, 0, width, LINE), fitted, ink, theme.TEXT_SIZE, theme.BOLD)
        rest = QRectF(QPointF(NAME_START + width + 4, CHIP_TOP), QPointF(right, CHIP_TOP + CHIP_HEIGHT))
        spare = rest.width() - sum(chip.width + 4 for chip in chips)
        if zone and spare >= min(zone.width, LEAST_ZONE_WIDTH):
            place = QRectF(rest.x(), CHIP_TOP, min(zone.width, spare), CHIP_HEIGHT)
            draw_chip(card, place, zone)
            rest.setLeft(place.right() + 3)
        draw_chips(card, chips, rest, 1, show_all)
        card.height = LINE
        card.summary = ", ".join([name, *(chip.words for chip in (zone, *chips) if chip)])

    def _zone_chip(self, key: str, ids: tuple[str, ...], zone: str) -> Chip | None:
        def open_menu() -> None:
            show_menu(self._context, self._below(key), partial(zone_entries, ids))

        return Chip(shortened(zone, 18), None, f"Move from {zone}", open_menu) if zone else None

    def _crowd(self, card: Card, crowd: Crowd) -> None:
        first = crowd.members[0]
        hidden = sum(member.creature.public_label is None for member in crowd.members)
        self._eye(card, crowd.ids, bool(hidden))
        right = self._turn_controls(card, crowd.ids, first, any(one.aimed for one in crowd.members)) - 22
        icon, name = ("chevron-down", "Fold") if crowd.unfolded else ("chevron-right", "Unfold")
        fold = partial(self._fold, crowd.key)
        card.icon(QRectF(right, 1, 22, 23), icon, name, fold)
        zones = {member.zone for member in crowd.members}
        zone = first.zone if len(zones) == 1 else f"{len(zones)} zones"
        chips = self._loot(crowd.members)
        borne = Counter(status.name for member in crowd.members for status in member.creature.statuses)
        chips += [Chip(f"{count} {shortened(status)}", "info") for status, count in borne.items()]
        chips += [Chip(f"{hidden} hidden", "plain")] * (0 < hidden < len(crowd.members))
        hurt = sum(0 < member.creature.health < member.creature.max_health for member in crowd.members)
        chips += [Chip(f"{hurt} hurt", "plain")] * bool(hurt)
        name = f"{len(crowd.members)} × {first.creature.name}"
        place = self._zone_chip(crowd.key, crowd.ids, zone)
        self._name_and_chips(card, name, first.standing == "ready", right, place, chips, fold)
        self._brief(card, first.creature)

    def _loot(self, fighters: tuple[Fighter, ...]) -> list[Chip]:
        fallen = [one.creature for one in fighters if one.standing == "out" and one.creature.is_enemy]
        things = dict.fromkeys(item.name for one in fallen for item in one.gear if item.quantity)
        take = partial(self._context.dispatch, Loot(tuple(one.id for one in fallen)))
        return [Chip("Loot", "warning", f"Loot into the stash: {series(list(things))}", take)] * bool(things)

    def _brief(self, card: Card, creature: Creature) -> None:
        card.summary = "\n".join([card.summary, *briefing(self._context.ruleset, creature)])

    def _fighter(self, card: Card, fighter: Fighter) -> None:
        context, creature, colors = self._context, fighter.creature, theme.colors()
        ids, at = (creature.id,), partial(self._below, creature.id)
        if isinstance(creature, Character):
            portrait = picture(context.session.images.get(creature.portrait), 96)
            card.draw(
                draw_avatar, QRectF(6, 3.5, 18, 18), creature.name, character_color(creature.color), portrait
            )
        else:
            self._eye(card, ids, creature.public_label is None)
        right = self._turn_controls(card, ids, fighter, fighter.aimed)
        if fighter.standing in ("ready", "acted", "reserve"):
            right = self._actions(card, fighter, right - 2)
        chips = Chips(context, creature, at)
        armor = chips.armor(brief=True) if isinstance(creature, Foe) else None
        if isinstance(creature, Foe):
            health = f"{creature.health}/{creature.max_health}"
            place = QRectF(right - text_width(health) - 6, 1.5, text_width(health) + 6, 22)
            ink = colors.muted if creature.health == creature.max_health else colors.bad
            card.text(place, health, ink, theme.TEXT_SIZE, theme.REGULAR, CENTER)
            card.spot(place, "Damage or heal", lambda: ask_change(context, ids, at()))
            right = place.left()
        if armor:
            right -= armor.width
            draw_chip(card, QRectF(right, CHIP_TOP, armor.width, CHIP_HEIGHT), armor)
        zone, marks = self._zone_chip(creature.id, ids, fighter.zone), list(self._chips(fighter, chips))
        show_all = partial(show_belongings, context, creature.id, at)
        lively = fighter.standing in ("ready", "here", "beside")
        self._name_and_chips(card, creature.label, lively, right, zone, marks, show_all)
        card.summary += f", {armor.words}" if armor else ""
        self._brief(card, creature)

    def _actions(self, card: Card, fighter: Fighter, right: float) -> float:
        ids, accent = (fighter.creature.id,), theme.colors().accent

        def set_left(left: int) -> None:
            self._context.dispatch(SetActionsLeft(ids, left))

        if fighter.actions > MOST_ACTION_PIPS:
            place = QRectF(right - 44, 1.5, 44, 22)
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

    def _chips(self, fighter: Fighter, chips: Chips) -> Iterator[Chip]:
        creature = fighter.creature
        if not isinstance(creature, Foe):
            # The rest is on the character's own card.
            yield from list(chips.marks())[:1] if fighter.standing == "out" else ()
            return
        yield from self._loot((fighter,))
        yield from chips.marks(brief=True)
        yield from chips.conditions(all_of_them=False)
        strain = self._context.ruleset.push_tracker
        yield from chips.counters(strain if strain and not creature.level(strain.key) else None)
        if creature.ally:
            yield Chip("ally", "good")
        # The players' number must not be taken for the GM's. An alias alone is in the tooltip.
        if not creature.hidden and creature.public_number not in (0, creature.number):
            yield Chip(f"seen as {shortened(creature.public_label or '')}", "info")
        if creature.boss:
            yield Chip("boss", "plain")
