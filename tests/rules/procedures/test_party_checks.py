"""In a party check, each member has the need and the result of a check made alone."""

from gmtool.model.status import STEALTH
from gmtool.table.build import table_view
from tests.phrases.playing import refusal, request_of, say
from tests.support import forecast, magitech, outcome_on_screen, strength_of


def test_each_member_keeps_their_stealth():
    session = say(magitech(), "party stealth = 44111 5111 66")
    assert [strength_of(member, STEALTH) for member in session.party] == [2, 1, 2]
    assert outcome_on_screen(session) == (
        "Kessa and Ilu: Perception now faces DT 2",
        "Brannoc: Perception now faces DT 1",
    )


def test_each_member_gets_the_words_for_their_result():
    session = say(magitech(), "party performance using reason = 111 51 55555")
    assert outcome_on_screen(session) == (
        "Ilu: A once-in-a-lifetime performance",
        "Brannoc: Polite applause",
        "Kessa: Nobody is impressed",
    )
    visions = say(session, "party flame using intuition = 55 661 111")
    assert "Kessa and Brannoc: A hazy vision" in visions.log[-1].text


def test_a_hidden_member_is_not_told_of():
    session = say(magitech(), "add broker", "party stealth by kessa, broker = 44111 66")
    assert "Kessa and Syndicate Broker: Perception" in session.log[-1].text
    assert "Broker" not in f"{outcome_on_screen(session)} {session.log[-1].for_players}"


def test_perception_faces_a_sneak_of_the_other_side():
    session = say(magitech(), "add broker", "broker stealth = 56")
    plan = request_of(session, "party perception").plan(session)
    assert [roll.need for roll in plan.check.rolls] == [2, 2, 2]
    assert plan.notes == ["DT 2 from the stealth of Syndicate Broker"]


def test_nobody_faces_the_stealth_of_a_crewmate():
    session = say(magitech(), "kessa stealth = 44111")
    plan = request_of(session, "party perception").plan(session)
    assert [roll.need for roll in plan.check.rolls] == [None, None, None]
    assert forecast(plan)[0].of == "that all succeed"


def test_an_open_party_check_takes_no_need():
    assert "Leave out one" in refusal(magitech(), "party athletics open dt 2")


def test_a_need_shows_only_when_the_gm_shows_it():
    line = "party stealth {} = 44111 5111 66"
    without, hidden, shown = (say(magitech(), line.format(need)) for need in ("", "dt 2", "dt 2 shown"))
    assert table_view(hidden) == table_view(without)
    assert outcome_on_screen(shown)[0] == "Party check: 2 of 3 pass"
