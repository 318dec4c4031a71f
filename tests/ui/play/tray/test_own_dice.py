"""The tray in games with dice of their own."""

from gmtool.dice.pool import notation
from tests.support import newcomers


def test_loose_dice_have_stress_dice(seat):
    gm = seat(newcomers("dread"))
    gm.choose("Who", "Loose dice")
    gm.fill("Stress", 2, gm.window.tray)
    gm.roll("234 25 63")
    assert notation(gm.session.check.rolls[0].pool) == "3d6 Attribute + 2d6 Skill + 2d6 Stress"


def test_loose_dice_have_a_rare_die_that_is_typed_with_spaces(seat):
    gm = seat(newcomers("attrition"))
    gm.choose("Who", "Loose dice")
    gm.choose("Rare die", "Rare d12")
    gm.roll()
    gm.type("2 3 4 2 5 12")
    gm.press("Return")
    assert gm.session.check.rolls[0].pool[-1].successes == 4
