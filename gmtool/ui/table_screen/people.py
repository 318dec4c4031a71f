"""The people whom the players know to be in the scene."""

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from gmtool.table.view import FoeView, ZoneView
from gmtool.ui.table_screen.tiles import (
    CARD,
    TextRun,
    Tile,
    TilePainter,
    at_most,
    draw_line,
    draw_plate,
    grid,
    more_tiles,
    width_of,
)
from gmtool.ui.widgets.colors import DARK
from gmtool.ui.widgets.painting import CENTER, LEFT, draw_avatar
from gmtool.ui.widgets.theme import SEMIBOLD

_WIDTH, _GAP, _LOWEST, _ROW, _UPRIGHT = 480, 12, 76, 132, 280


def with_bystanders(zones: tuple[ZoneView, ...], people: tuple[FoeView, ...]) -> tuple[ZoneView, ...]:
    """During a fight, they stand in a zone of their own."""
    if people and not any(zone.name for zone in zones):
        zones = tuple(replace(zone, name="In the fight", characters=()) for zone in zones if zone.foes)
    return (*zones, ZoneView("Also here", foes=people)) if people else zones


def _state(person: FoeView) -> list[TextRun]:
    """Nothing is said of someone who is well."""
    wounds = person.health * (person.health != "unhurt")
    rest = " · ".join(person.ailments)
    runs = [
        TextRun(wounds, DARK.warning if wounds == "hurt" else DARK.bad),
        TextRun(" · " * bool(wounds and rest) + rest, DARK.muted),
    ]
    return [run for run in runs if run.text]


def _draw_person(ink: TilePainter, rect: QRectF, person: FoeView) -> None:
    draw_plate(ink, rect, CARD)
    state, size, upright = _state(person), min(44, rect.height() * 0.42), rect.height() >= _UPRIGHT
    height = size * (2.3 if state else 1.4)
    if upright:
        side = min(rect.width() - 48, rect.height() - height - 48)
        avatar = QRectF(rect.center().x() - side / 2, rect.y() + 22, side, side)
        words = QRectF(rect.x() + 18, avatar.bottom() + 10, rect.width() - 36, size * 1.4)
    else:
        side = min(rect.height() - 20, _ROW)
        avatar = QRectF(rect.x() + 12, rect.center().y() - side / 2, side, side)
        words = QRectF(
            avatar.right() + 16, rect.center().y() - height / 2, rect.width() - side - 42, size * 1.4
        )
    ring = DARK.info if person.ally else DARK.muted
    draw_avatar(ink.painter, avatar, person.name.removeprefix("The "), ring, ink.portrait(person.portrait))
    name, align = f"{person.name} {person.number or ''}".strip(), CENTER if upright else LEFT
    cut = name.find(" ", len(name) * 2 // 5)
    if cut > 0 and width_of(name, size * 0.8, SEMIBOLD) > words.width():
        for part, shift in ((name[:cut], -0.36), (name[cut + 1 :], 0.36)):
            place = words.translated(0, size * (shift - 0.05))
            draw_line(ink, place, [TextRun(part, DARK.text, SEMIBOLD)], size * 0.68, align)
    else:
        draw_line(ink, words, [TextRun(name, DARK.text, SEMIBOLD)], size, align)
    draw_line(ink, words.translated(0, size * 1.1), state, size * 0.76, align)


def people_tiles(people: tuple[FoeView, ...], area: QRectF) -> tuple[list[Tile], float]:
    """The tiles at the right of the area, and the width that they take. A few get large portraits."""
    most_rows = max(1, int(area.height() + _GAP) // (_LOWEST + _GAP))
    count, columns = min(len(people), 2 * most_rows), 1 if len(people) <= most_rows else 2
    rows, width = -(-count // columns), _WIDTH if columns == 1 else _WIDTH * 1.75
    tallest = 400 if count <= 2 and any(one.portrait for one in people) else _ROW
    box = QRectF(0, 0, width, min(area.height(), rows * (tallest + _GAP) - _GAP))
    box.moveCenter(area.center())
    box.moveRight(area.right())
    cells, (shown, more) = grid(box, count, columns, _GAP), at_most(people, count)
    tiles = [Tile(cell, _draw_person, (one,)) for cell, one in zip(cells, shown, strict=False)]
    return tiles + more_tiles(cells[-1], more, 30), width
