"""How the library shows a foe and an encounter."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRectF

from gmtool.model.creature import Foe
from gmtool.model.fight import Encounter
from gmtool.model.pictures import Picture
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.rules.checks.hits import usual_damage
from gmtool.rules.creatures.foe_values import resistance_of, values_in_use
from gmtool.rules.engine.wording import counted
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.card import CHIP_HEIGHT, SMALL, Card, Lines, chip_width
from gmtool.ui.widgets.colors import DARK, Tone
from gmtool.ui.widgets.painting import CENTER, draw_avatar, draw_box, text_width
from gmtool.ui.widgets.pictures import picture


class FoeEntry(NamedTuple):
    foe: Foe
    figures: str
    portrait: Picture | None


class EncounterEntry(NamedTuple):
    encounter: Encounter
    squads: tuple[tuple[str, Tone], ...]


def _figures(ruleset: Ruleset, foe: Foe) -> str:
    best = sorted(foe.skills.items(), key=lambda skill: -skill[1].rank)[:2]
    values = {key.title(): getattr(foe, key) for key in values_in_use(ruleset, foe.rolls_dice)}
    if foe.rolls_dice:
        del values["Other"]
        values |= {name: training.rank for name, training in best}
    elif rules := ruleset.negotiation:
        values[rules.resisted_by] = resistance_of(foe, rules.resisted_by)
    vitals = [f"{ruleset.health_name} {foe.max_health}", f"Damage {usual_damage(ruleset, foe)}"]
    if foe.actions and foe.actions != ruleset.actions:
        vitals.append(counted(foe.actions, "action"))
    return " · ".join([*vitals, *(f"{name} {value}" for name, value in values.items())])


def foe_entry(session: Session, foe: Foe) -> FoeEntry:
    return FoeEntry(foe, _figures(session.ruleset, foe), session.images.get(foe.portrait))


def encounter_entry(session: Session, encounter: Encounter) -> EncounterEntry:
    names = {foe.id: foe.name for foe in (*session.library, *session.people.values())}
    squads: list[tuple[str, Tone]] = [
        (
            f"{squad.count} × {names[squad.foe]}" + ", reserve" * squad.reserve,
            "info" if squad.reserve else "plain",
        )
        for squad in encounter.squads
    ]
    return EncounterEntry(encounter, tuple(squads))


def draw_foe(card: Card, entry: FoeEntry) -> None:
    foe, colors, right = entry.foe, theme.colors(), card.width - 10
    card.height = 50
    card.summary = "\n".join(filter(None, [foe.name, entry.figures, foe.notes]))
    ring = DARK.good if foe.ally else DARK.bad
    card.draw(draw_avatar, QRectF(9, 8, 34, 34), foe.name, ring, picture(entry.portrait, 128))
    marks: list[tuple[bool, str, Tone]] = [
        (foe.boss, "boss", "warning"),
        (foe.ally, "ally", "good"),
        (foe.rolls_dice, "dice pools", "info"),
    ]
    for applies, text, tone in marks:
        if applies:
            right -= chip_width(text, tone)
            card.chip(QRectF(right, 7, chip_width(text, tone), CHIP_HEIGHT), text, tone)
            right -= 4
    end = min(right, 52 + text_width(foe.name, theme.TEXT_SIZE, theme.SEMIBOLD))
    card.text(QRectF(52, 6, end - 52, 20), foe.name, colors.text, theme.TEXT_SIZE, theme.SEMIBOLD)
    if foe.alias and right - end > 40:
        card.text(QRectF(end + 6, 6, right - end - 8, 20), f"as “{foe.alias}”", colors.muted, SMALL)
    card.text(QRectF(52, 26, card.width - 62, 18), entry.figures, colors.muted, SMALL)


def draw_encounter(start: Callable[[str], object], card: Card, entry: EncounterEntry) -> None:
    encounter, colors = entry.encounter, theme.colors()
    button = QRectF(card.width - 74, 10, 64, 28)
    card.summary = "\n".join(filter(None, [encounter.name, encounter.notes]))
    card.draw(draw_box, button, colors.accent_fill, 6)
    card.text(button, "Start", colors.on_accent, theme.TEXT_SIZE, theme.BOLD, CENTER)
    card.spot(button.adjusted(-2, -2, 2, 2), f"Start {encounter.name}", lambda: start(encounter.id))
    width = button.left() - 20
    card.text(QRectF(10, 6, width, 20), encounter.name, colors.text, theme.TEXT_SIZE, theme.SEMIBOLD)
    card.text(QRectF(10, 25, width, 18), " · ".join(encounter.zones) or "No zones", colors.muted, SMALL)
    lines = Lines(10, card.width - 10, 47)
    for text, tone in entry.squads:
        card.chip(lines.place(chip_width(text, tone)), text, tone)
    card.height = lines.bottom + 5
