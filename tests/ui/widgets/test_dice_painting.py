from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from gmtool.dice.die import ATTRIBUTE, GEAR, SKILL
from gmtool.dice.shown import ShownDie, ShownGroup
from gmtool.ui.widgets.colors import DARK
from gmtool.ui.widgets.dice_painting import DiceLayout, draw_dice, lay_out_dice


def outline(kind, sides):
    image = QImage(60, 60, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    layout = DiceLayout(0, 10, [], {(0, 0): QRectF(10, 10, 40, 40)})
    with QPainter(image) as painter:
        draw_dice(painter, [ShownGroup("", kind, sides, (ShownDie(0, "miss"),))], layout, DARK)
    return tuple(image.pixelColor(x, y).alpha() for x in range(60) for y in range(60))


def test_a_shape_tells_the_sides_and_not_the_kind(qapp):
    assert outline(ATTRIBUTE, 6) == outline(SKILL, 6) == outline(GEAR, 6)
    assert len({outline(SKILL, sides) for sides in (4, 6, 8, 10, 12, 20, 100)}) == 7


def test_the_tips_of_a_die_reach_beyond_its_square(qapp):
    def width_in_row(y):
        return sum(alpha > 0 for alpha in outline(SKILL, 8)[y::60])

    assert [width_in_row(y) > 0 for y in (6, 8, 51, 53)] == [False, True, True, False]


def test_dice_shrink_a_little_to_stay_on_one_line_but_no_more(qapp):
    groups = [ShownGroup("", SKILL, 6, (ShownDie(1, "miss"),) * count) for count in (4, 3, 2)]

    def lines_in(width):
        return len({die.y() for die in lay_out_dice(groups, QRectF(0, 0, width, 160), 76).dice.values()})

    assert (lines_in(420), lines_in(260)) == (1, 2)
