"""The latest check: one roll at large, two face to face, or a row for each of a group."""

from functools import lru_cache

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from gmtool.dice.shown import ShownGroup
from gmtool.table.view import CheckView, RollView
from gmtool.ui.table_screen.tiles import (
    CARD,
    GAP,
    TextRun,
    Tile,
    TilePainter,
    at_most,
    draw_plate,
    grid,
    line,
    more_tiles,
    runs_width,
)
from gmtool.ui.widgets.colors import DARK, character_color
from gmtool.ui.widgets.dice_painting import DiceLayout, draw_dice, lay_out_dice
from gmtool.ui.widgets.painting import CENTER, RIGHT
from gmtool.ui.widgets.theme import BOLD, SEMIBOLD

_MOST_ROWS = 16
_MOST_OUTCOMES = 7
_SMALLEST_CAPTIONED = 70


def _draw_dice(ink: TilePainter, _: QRectF, dice: tuple[ShownGroup, ...], layout: DiceLayout) -> None:
    draw_dice(ink.painter, dice, layout, DARK, ink.progress)


def dice_tile(rect: QRectF, dice: tuple[ShownGroup, ...], layout: DiceLayout) -> Tile:
    return Tile(rect, _draw_dice, (dice, layout), tuple(die.face for group in dice for die in group.dice))


def packing(dice: tuple[ShownGroup, ...], area: QRectF) -> tuple[float, int]:
    """The widest pitch at which the dice fit without captions, and how many go on a line."""
    count = sum(len(group.dice) for group in dice)
    options = ((-(-count // lines), lines) for lines in range(1, 8))
    return max((min(area.width() / across, area.height() / lines, 100), across) for across, lines in options)


def bare_dice(dice: tuple[ShownGroup, ...], area: QRectF, pitch: float, across: int) -> DiceLayout:
    places = [(index, at) for index, group in enumerate(dice) for at in range(len(group.dice))]
    top, side = area.center().y() - -(-len(places) // across) * pitch / 2, pitch * 0.84
    rects = {
        place: QRectF(area.x() + (n % across + 0.08) * pitch, top + (n // across + 0.08) * pitch, side, side)
        for n, place in enumerate(places)
    }
    return DiceLayout(0, 0, [], rects)


@lru_cache(maxsize=8)
def _best_dice(dice: tuple[ShownGroup, ...], bounds: tuple[float, ...]) -> tuple[DiceLayout, float]:
    """With the height that they take. One line is best unless it shrinks them. Tiny captions are left out."""
    area = QRectF(*bounds)
    wrapped = lay_out_dice(dice, area, 104)
    least = max(_SMALLEST_CAPTIONED, wrapped.size * 0.88)
    for largest in range(140, 63, -12):
        layout = lay_out_dice(dice, area, largest)
        if len({rect.y() for rect in layout.dice.values()}) == 1 and layout.size >= least:
            return layout, min(area.height(), layout.size * 2.2)
    if wrapped.size >= _SMALLEST_CAPTIONED:
        return wrapped, area.height()
    pitch, across = packing(dice, area)
    indented = area.translated((area.width() - across * pitch) / 2, 0)
    return bare_dice(dice, indented, pitch, across), area.height()


def headline(roll: RollView) -> list[TextRun]:
    color = DARK.text if roll.color is None else character_color(roll.color)
    return [TextRun(roll.roller, color, BOLD), TextRun(f" {roll.deed}".rstrip(), DARK.text)]


def _headline_tiles(roll: RollView, rect: QRectF, size: float) -> list[Tile]:
    """A deed with many targets takes two lines."""
    name, deed = runs = headline(roll)
    cut = deed.text.find(" ", max(1, (len(deed.text) - len(name.text)) // 2))
    if cut < 0 or runs_width(runs, size * 0.76) <= rect.width():
        return [line(rect, runs, size, CENTER)]
    half = rect.height() / 2
    return [
        line(rect.adjusted(0, -8, 0, -half), [name, TextRun(deed.text[:cut])], size * 0.66, CENTER),
        line(rect.adjusted(0, half, 0, 8), [TextRun(deed.text[cut + 1 :])], size * 0.66, CENTER),
    ]


def score_run(roll: RollView) -> TextRun:
    color = {True: DARK.good, False: DARK.bad, None: DARK.accent if roll.successes else DARK.muted}[
        roll.passed
    ]
    return TextRun(f"{roll.successes} success{'' if roll.successes == 1 else 'es'}", color, BOLD)


def _verdict(roll: RollView, with_need: bool = True) -> TextRun:
    words = roll.verdict.capitalize() + (f" (needed {roll.need})" if roll.passed and with_need else "")
    return TextRun(words, DARK.good if roll.passed else DARK.bad, SEMIBOLD)


def _push(roll: RollView) -> TextRun:
    if roll.pushed:
        return TextRun(f"Pushed: {roll.cost}".removesuffix(": "), DARK.warning, SEMIBOLD)
    if roll.called_out:
        return TextRun("Push?" * roll.may_push, DARK.accent)
    if roll.color is not None and not roll.dice:
        return TextRun("No dice to roll", DARK.muted)
    dice = "1 die" if roll.can_push == 1 else f"{roll.can_push} dice"
    return TextRun(f"Push? {dice} to reroll" if roll.can_push else "", DARK.accent)


def _large(roll: RollView, area: QRectF, remarks: int, scale: float, snug: bool = False) -> list[Tile]:
    """Room is kept for `remarks` lines below the score. Unless it is snug, it lines up with a neighbor."""
    area = area.adjusted(28, 14 * scale, -28, -14 * scale)
    x, width, tiles = area.x(), area.width(), []
    head, score, remark = 76 * scale, 118 * scale, 52 * scale
    middle = QRectF(x, area.y() + head, width, area.height() - head - score - remarks * remark)
    taken = 24.0
    if roll.dice:
        layout, taken = _best_dice(roll.dice, (x, middle.y(), width, middle.height()))
    spare = (middle.height() - taken) / 2
    if roll.dice:
        tiles.append(dice_tile(middle.adjusted(0, spare, 0, -spare), roll.dice, layout))
    top = QRectF(x, area.y() + spare * snug, width, head)
    if roll.dice or snug:
        tiles += _headline_tiles(roll, top, 58 * scale)
    else:
        # It is narrow, and has room for the deed on a line of its own.
        name, deed = headline(roll)
        tiles.append(line(top, [name], 58 * scale, CENTER))
        tiles.append(line(QRectF(x, middle.y(), width, remark), [deed], 44 * scale, CENTER))
    y = middle.bottom() - (spare if snug or not roll.dice else 0)
    tiles.append(line(QRectF(x, y, width, score), [score_run(roll)], 100 * scale, CENTER))
    for row, run in enumerate(remarks_of(roll)):
        tiles.append(line(QRectF(x, y + score + row * remark, width, remark), [run], 40 * scale, CENTER))
    return tiles


def remarks_of(roll: RollView) -> list[TextRun]:
    return [run for run in (_verdict(roll), _push(roll)) if run.text]


def _thirds(cell: QRectF) -> tuple[QRectF, QRectF, QRectF]:
    """A row's room for the name, the dice and the score."""
    inner = cell.adjusted(20, 3, -20, -3)
    side = min(inner.width() * 0.3, 400)
    rest, spare = inner.width() - side, max(0, inner.height() - 120) / 2
    words = inner.adjusted(0, spare, 0, -spare)
    return (
        words.adjusted(0, 0, -rest, 0),
        inner.adjusted(side + 8, 2, -side - 8, -2),
        words.adjusted(rest, 0, 0, 0),
    )


def _row(roll: RollView, cell: QRectF, pitch: float) -> list[Tile]:
    left, between, right = _thirds(cell)
    height, (name, deed), score = left.height(), headline(roll), score_run(roll)
    tiles = [Tile(cell, draw_plate, (CARD,))]
    if roll.dice:
        pitch = min(packing(roll.dice, between)[0], max(pitch, 50))
        across = int(between.width() / pitch + 0.01)
        tiles.append(dice_tile(between, roll.dice, bare_dice(roll.dice, between, pitch, across)))
    if right.width() < 170:
        score = score._replace(text=f"{roll.successes} ★")
    if height < 56:
        return [*tiles, line(left, [name], height * 0.62), line(right, [score], height * 0.62, RIGHT)]
    size, split = min(42, height * 0.46), height * 0.58
    remark = _push(roll) if roll.pushed or not roll.verdict else _verdict(roll, with_need=False)
    return [
        *tiles,
        line(left.adjusted(0, 0, 0, split - height), [name], size),
        line(left.adjusted(0, split, 0, -4), [TextRun(deed.text.strip(), DARK.muted)], size * 0.7),
        line(right.adjusted(0, 0, 0, split - height if remark.text else 0), [score], size, RIGHT),
        line(right.adjusted(0, split, 0, -4), [remark], size * 0.7, RIGHT),
    ]


def _rows(rolls: tuple[RollView, ...], area: QRectF) -> list[Tile]:
    count = min(len(rolls), _MOST_ROWS)
    shown, more = at_most(rolls, count)
    columns = 2 if area.height() / count < 46 or (area.height() / count < 70 and area.width() > 1500) else 1
    spare = max(0, area.height() - -(-count // columns) * (132 if area.width() > 1000 else 220)) / 2
    cells = grid(area.adjusted(0, spare, 0, -spare), count, columns, 8)
    pitch = min((packing(roll.dice, _thirds(cells[0])[1])[0] for roll in shown if roll.dice), default=0)
    tiles = [tile for roll, cell in zip(shown, cells, strict=False) for tile in _row(roll, cell, pitch)]
    return tiles + more_tiles(cells[-1], more)


def _pair(check: CheckView, area: QRectF, remarks: int) -> list[Tile]:
    """A side without dice needs less of the width."""
    first, second = check.rolls
    first = replace(first, deed=first.deed.removesuffix(f" against {second.roller}"))
    scale, gap = min(0.85, area.height() / 620, area.width() / 1600), 64 if check.opposed else GAP
    share = 0.5 + 0.12 * (bool(first.dice) - bool(second.dice))
    between = QRectF(area.x() + (area.width() - gap) * share, area.y(), gap, area.height())
    left, right = QRectF(area.topLeft(), between.bottomLeft()), QRectF(between.topRight(), area.bottomRight())
    tiles = [line(between, [TextRun("vs" * check.opposed, DARK.muted, SEMIBOLD)], 34, CENTER)]
    for roll, cell in ((first, left), (second, right)):
        tiles += [Tile(cell, draw_plate, (CARD,)), *_large(roll, cell, remarks, scale)]
    return tiles


def _total_tiles(check: CheckView, area: QRectF, over_backdrop: bool) -> list[Tile]:
    plate = QRectF(0, 0, min(area.width(), 860), min(area.height(), 420))
    plate.moveCenter(area.center())
    number = plate.adjusted(28, 12, -28, -100)
    dice = QRectF(number.x(), number.bottom(), number.width(), 70)
    return [
        *[Tile(plate, draw_plate)] * over_backdrop,
        line(number, [TextRun(str(check.total), DARK.accent, BOLD)], number.height() * 0.8, CENTER),
        line(dice, map(TextRun, check.outcome), 52, CENTER),
    ]


def check_tiles(check: CheckView, area: QRectF, over_backdrop: bool) -> list[Tile]:
    if check.total is not None:
        return _total_tiles(check, area, over_backdrop)
    spare = max(0, area.height() - 760) / 2
    area = area.adjusted(0, spare, 0, -spare)
    tiles, outcome = [Tile(area, draw_plate)] * over_backdrop, check.outcome[:_MOST_OUTCOMES]
    pitch = min(58, area.height() * 0.3 / max(1, len(outcome)))
    below = len(outcome) * pitch + 14 if outcome else 0
    y = area.bottom() - below if check.rolls else area.center().y() - below / 2
    for row, sentence in enumerate(outcome):
        rect = QRectF(area.x() + 28, y + row * pitch, area.width() - 56, pitch)
        # Where a long name has to be cut, the sentence keeps its end.
        start = sentence.rsplit(" ", 3)[0]
        words = [TextRun(part, DARK.text, SEMIBOLD) for part in (start, sentence[len(start) :])]
        tiles.append(line(rect, words, pitch * 0.76, CENTER))
    stage = area.adjusted(0, 0, 0, -below)
    if not check.rolls:
        return tiles
    remarks = max(len(remarks_of(roll)) for roll in check.rolls)
    if len(check.rolls) == 1:
        return tiles + _large(check.rolls[0], stage, remarks, min(1.0, stage.height() / 600), snug=True)
    inset = GAP * over_backdrop
    stage.adjust(inset, inset, -inset, -GAP / 2 if outcome else -inset)
    if len(check.rolls) > 2 or stage.width() < 1000:
        return tiles + _rows(check.rolls, stage)
    return tiles + _pair(check, stage, remarks)
