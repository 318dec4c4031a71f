"""Real dice by their number of successes, and for the players only."""

from tests.phrases.playing import say
from tests.support import conditions_of, tides


def enter(gm, *numbers):
    for number in numbers:
        gm.type(number)
        gm.press("Return")


def test_the_number_and_enter_make_up_no_faces(seat):
    gm = seat()
    gm.roll()
    gm.counted()
    enter(gm, "7")
    assert (gm.counted(), gm.session.check.rolls[0].successes) == (2, 7)
    assert not any(char.isdigit() for char in gm.outcome.stage.drawing.summary.partition("Body")[2])


def test_its_push_asks_for_successes_banes_and_wear(seat):
    gm = seat()
    gm.roll("1")
    gm.push()
    enter(gm, "0", "", "")
    assert "at least 1" in gm.notices and gm.outcome.verdict.text() == "Successes in all?"
    enter(gm, "3")
    assert gm.outcome.verdict.text() == "Banes on Body?"
    enter(gm, "1", "1")
    anghor = gm.creature("Anghor")
    assert (gm.session.check.rolls[0].successes, anghor.level("Stress")) == (3, 1)
    assert (conditions_of(anghor), anghor.gear[0].bonus) == ({"Exhaustion": 1}, 1)


def test_a_typed_push_asks_too(seat):
    gm = seat(say(tides(), "ang athletics got 0"), real_dice=False)
    gm.say("push")
    enter(gm, "2", "")
    assert gm.session.check.rolls[0].successes == 2 and gm.window.command_bar.field.hasFocus()


def test_a_one_for_a_single_die_is_asked_about(seat):
    gm = seat()
    gm.say("1d")
    enter(gm, "1")
    assert gm.session.check is None
    gm.click("1 success")
    assert gm.session.check.rolls[0].successes == 1


def test_the_app_rolls_for_the_foes_and_remembers_that(seat):
    gm = seat(session := say(tides(), "add captain revealed"), real_dice=False)
    gm.tray("Whose dice are real")
    gm.menu("Real Dice for the Players Only")
    gm = seat(session)
    for typed in ("2", "6222 222 22"):
        gm.combat("Toll Captain", "Attack")
        gm.roll(typed)
        assert all(group.faces for group in gm.session.check.rolls[1].pool)
    assert gm.session.check.rolls[0].successes == 1


def test_the_dice_of_an_amount_follow_the_successes(seat):
    gm = seat(say(tides(), "ability tamsin Knit rolls azure heals 1d6", "ang damage 9"))
    gm.say("tamsin knit on ang")
    enter(gm, "2", "4")
    assert gm.creature("Anghor").health == 9
