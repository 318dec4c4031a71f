"""The fight, zone by zone. It widens, shrinks and folds like foes together until everyone fits."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QRectF

from gmtool.table.view import FoeView, MemberView, Turn, ZoneView
from gmtool.ui.table_screen.tiles import (
    FAINT,
    TextRun,
    Tile,
    TilePainter,
    at_most,
    draw_line,
    draw_plate,
    flowed,
    line,
    more_tiles,
    runs_width,
)
from gmtool.ui.widgets.colors import DARK, character_color
from gmtool.ui.widgets.painting import CENTER, RIGHT, draw_avatar, draw_box, draw_pip
from gmtool.ui.widgets.theme import BOLD, SEMIBOLD

_WOUND_COLORS = {"unhurt": DARK.good, "hurt": DARK.warning}
_FOE_FILL, _FOE_RING = "#3a2a30", "#c98a8a"
# In text sizes.
_PILL_HEIGHT, _AVATAR, _PIP, _INSET, _HEADING, _LONGEST_NAME = 1.72, 1.36, 0.95, 0.4, 1.2, 13


class _FightLayout(NamedTuple):
    width: int
    size: int
    # Characters are only avatars, beside the zone's name.
    crowded: bool = False
    folded: bool = False


_FITS = (
    _FightLayout(580, 32),
    _FightLayout(580, 28),
    _FightLayout(760, 28),
    _FightLayout(760, 28, True),
    _FightLayout(760, 28, True, True),
    _FightLayout(900, 26, True),
    _FightLayout(900, 26, True, True),
    _FightLayout(1040, 24, True, True),
    _FightLayout(1040, 22, True, True),
    _FightLayout(1100, 20, True, True),
    _FightLayout(1100, 18, True, True),
)


class _Pill(NamedTuple):
    name: str
    numbers: str
    state: tuple[TextRun, ...]
    turn: Turn | None
    fill: str
    # An avatar is drawn where there is a color for it.
    color: str
    portrait: str
    members: int = 1


def number_ranges(numbers: Iterable[int]) -> str:
    """Neighbors are joined with a dash."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _member_pill(one: MemberView) -> _Pill:
    return _Pill(one.name, "", (), one.turn, DARK.control, character_color(one.color), one.portrait)


def _foe_pill(alike: list[FoeView]) -> _Pill:
    foe = alike[0]
    out = foe.turn == "out"
    words = [*["ally"] * foe.ally, *["in reserve"] * (foe.turn == "reserve"), *(() if out else foe.ailments)]
    state = (
        TextRun("".join(f"{word} · " for word in words), DARK.muted),
        TextRun(foe.health, FAINT if out else _WOUND_COLORS.get(foe.health, DARK.bad)),
    )
    numbers = number_ranges(one.number for one in alike if one.number)
    fill, ring = (_FOE_FILL, _FOE_RING) if foe.turn else (DARK.control, DARK.muted)
    if foe.ally:
        fill, ring = DARK.info_fill, DARK.info
    return _Pill(
        foe.name,
        numbers,
        state,
        foe.turn,
        fill,
        ring if foe.portrait else "",
        foe.portrait,
        len(alike),
    )


def _foe_pills(foes: tuple[FoeView, ...], folded: bool) -> list[_Pill]:
    groups: dict[object, list[FoeView]] = {}
    for index, foe in enumerate(foes):
        appearance = (foe.name, foe.health, foe.turn, foe.ally, foe.portrait, foe.ailments)
        groups.setdefault(appearance if folded else index, []).append(foe)
    return [_foe_pill(alike) for alike in groups.values()]


def _label(pill: _Pill) -> tuple[TextRun, ...]:
    color = DARK.text if pill.turn in ("ready", None) else FAINT
    return (TextRun(pill.name, color, SEMIBOLD), TextRun(f" {pill.numbers}".rstrip(), color, BOLD))


def _pill_width(pill: _Pill, size: int) -> float:
    """The same whoever has acted, so that nobody jumps about during a round."""
    name, numbers = (runs_width([run], size) for run in _label(pill))
    state = runs_width(pill.state, size * 0.9) + size * 0.6 if pill.state else 0
    marks = 2 * _INSET + _PIP + (_AVATAR + 0.1 if pill.color else 0)
    return min(name, _LONGEST_NAME * size) + numbers + state + marks * size + 8


def _draw_pill(ink: TilePainter, rect: QRectF, pill: _Pill, size: int) -> None:
    ready = pill.turn in ("ready", None)
    draw_box(ink.painter, rect, pill.fill if ready else "", size * 0.42, "" if ready else pill.fill, 2)
    inner = rect.adjusted(size * _INSET, 0, -size * _INSET, 0)
    if pill.color:
        side = size * _AVATAR
        avatar = QRectF(rect.x() + size * 0.2, rect.center().y() - side / 2, side, side)
        ink.painter.setOpacity(1 if ready else 0.6)
        draw_avatar(ink.painter, avatar, pill.name, pill.color, ink.portrait(pill.portrait))
        ink.painter.setOpacity(1)
        inner.setLeft(avatar.right() + size * 0.3)
    if pill.turn in ("ready", "acted"):
        side = size * 0.6
        pip = QRectF(inner.right() - side, rect.center().y() - side / 2, side, side)
        draw_pip(ink.painter, pip, DARK.accent if ready else FAINT, ready, "diamond")
    inner.setRight(inner.right() - size * _PIP)
    if pill.state:
        taken = min(runs_width(pill.state, size * 0.9) + 8, inner.width() * 0.6)
        draw_line(ink, inner.adjusted(inner.width() - taken, 0, 0, 0), pill.state, size * 0.9, RIGHT)
        inner.setRight(inner.right() - taken - size * 0.2)
    draw_line(ink, inner, _label(pill), size)
    if pill.turn == "out":
        length = min(inner.width(), runs_width(_label(pill), size))
        draw_box(ink.painter, QRectF(inner.x(), rect.center().y(), length, size / 14), FAINT, 0)


def _draw_members(ink: TilePainter, rect: QRectF, members: tuple[MemberView, ...]) -> None:
    """Avatars from the right, in a golden ring while they are yet to act."""
    side = rect.height()
    shown, left_out = at_most(members, int(rect.width() // (side * 1.15)))
    more = f"+{left_out}" if left_out else ""
    x = rect.right() - (len(shown) + bool(more)) * side * 1.15
    for one in shown:
        ring, inset = QRectF(x + side * 0.15, rect.y(), side, side), side * 0.11
        draw_pip(ink.painter, ring, DARK.accent if one.turn == "ready" else DARK.control, False)
        ink.painter.setOpacity(1 if one.turn == "ready" else 0.6)
        avatar = ring.adjusted(inset, inset, -inset, -inset)
        draw_avatar(ink.painter, avatar, one.name, character_color(one.color), ink.portrait(one.portrait))
        ink.painter.setOpacity(1)
        x += side * 1.15
    draw_line(ink, QRectF(x, rect.y(), side * 1.3, side), [TextRun(more, DARK.muted)], side * 0.6, CENTER)


def _rows(pills: list[_Pill], room: float, size: int, stretch: bool) -> Iterator[list[tuple[_Pill, float]]]:
    """Foes stand in even columns where their names are of a like length."""
    gap = size * 0.28
    widths = [min(room, _pill_width(pill, size)) for pill in pills]
    lines = flowed(widths, room, gap)
    if stretch and pills:
        columns = int((room + gap) // (max(widths) + gap)) or 1
        if -(-len(pills) // columns) <= len(lines):
            columns = min(columns, len(pills))
            even = [(pill, (room + gap) / columns - gap) for pill in pills]
            yield from (even[start : start + columns] for start in range(0, len(even), columns))
            return
    for indices in lines:
        spare = room + gap - sum(widths[index] + gap for index in indices) if stretch else 0
        yield [(pills[index], widths[index] + spare / len(indices)) for index in indices]


@lru_cache(maxsize=256)
def _foe_rows(foes: tuple[FoeView, ...], room: float, fit: _FightLayout) -> list[list[tuple[_Pill, float]]]:
    return list(_rows(_foe_pills(foes, fit.folded), room, fit.size, True))


def _heading(zone: ZoneView, rect: QRectF, fit: _FightLayout) -> list[Tile]:
    words = [TextRun(zone.name or "Elsewhere", DARK.muted, SEMIBOLD)]
    if not (fit.crowded and zone.characters):
        return [line(rect, words, fit.size * 0.88)]
    taken = min(runs_width(words, fit.size * 0.88) + 12, rect.width() / 2)
    return [
        line(rect.adjusted(0, 0, taken - rect.width(), 0), words, fit.size * 0.88),
        Tile(rect.adjusted(taken, 0, 0, -fit.size * 0.1), _draw_members, (zone.characters,)),
    ]


def _laid_out(zones: tuple[ZoneView, ...], area: QRectF, fit: _FightLayout) -> tuple[list[Tile], int]:
    """The tiles that fit, and how many combatants that leaves out."""
    size, tiles, left_out = fit.size, list[Tile](), 0
    padding, gap, height = size * 0.4, size * 0.24, size * _PILL_HEIGHT
    x, y, room = area.right() - fit.width, area.y(), fit.width - 2 * padding
    # Without zones, the characters' cards already say all there is to say of them.
    zoned = any(zone.name for zone in zones)
    for zone in zones:
        top, content = y, []
        heading = zoned * (height if fit.crowded and zone.characters else size * _HEADING)
        members = [_member_pill(one) for one in zone.characters if zoned and not fit.crowded]
        if left_out or y + heading + height * bool(zone.foes) + 2 * padding > area.bottom():
            left_out += len(zone.characters) * zoned + len(zone.foes)
            continue
        if zoned:
            content += _heading(zone, QRectF(x + padding + 4, y + padding * 0.6, room - 8, heading), fit)
        y += padding + heading
        for row in (*_rows(members, room, size, False), *_foe_rows(zone.foes, room, fit)):
            if y + height + padding > area.bottom():
                left_out += sum(pill.members for pill, _ in row)
                continue
            left = x + padding
            for pill, width in row:
                content.append(Tile(QRectF(left, y, width, height), _draw_pill, (pill, size)))
                left += width + gap
            y += height + gap
        y += padding - gap
        tiles += [Tile(QRectF(x, top, fit.width, y - top), draw_plate), *content] if content else []
        y += size * 0.34
    return tiles, left_out


@lru_cache(maxsize=4)
def _board(zones: tuple[ZoneView, ...], bounds: tuple[float, float, float, float]) -> tuple[list[Tile], int]:
    area = QRectF(*bounds)
    for fit in _FITS:
        tiles, left_out = _laid_out(zones, area, fit)
        if not left_out:
            return tiles, fit.width if tiles else 0
    tiles, left_out = _laid_out(zones, area.adjusted(0, 0, 0, -34), fit)
    footer = QRectF(area.right() - fit.width, area.bottom() - 32, fit.width, 32)
    return tiles + more_tiles(footer, left_out, 24), fit.width


def fight_tiles(zones: tuple[ZoneView, ...], area: QRectF) -> tuple[list[Tile], int]:
    """The tiles at the right of the area, and the width that they take."""
    return _board(zones, (area.x(), area.y(), area.width(), area.height()))
