"""Healing and mending that run into their limit."""

import pytest

from tests.phrases.playing import say
from tests.support import outcome_on_screen, tides

RESTORE = "tamsin restoration on ang = 6622 222"


def anghor(*lines):
    return say(tides(), *lines).creature("anghor")


@pytest.mark.parametrize(("faces", "health"), [("22 222", 9), ("62 222", 12)])
def test_a_push_heals_only_by_its_new_successes(faces, health):
    assert anghor("ang damage 3", RESTORE, "ang damage 5", f"push = {faces}").health == health


def test_surplus_is_not_kept_for_later_stress_or_wear():
    assert (
        anghor("ang stress +1", "tamsin catharsis on ang = 6662 222", "ang stress +3", "push = 2 222").level(
            "Stress"
        )
        == 3
    )
    worn = "ang gear longsword -1"
    assert anghor(worn, "tamsin mends ang longsword +2 = 6622", worn, "push = 22").gear[0].bonus == 1


def test_surplus_covers_the_stress_of_the_healers_own_push():
    session = say(tides(), "tamsin stress +1", "tamsin catharsis on tamsin = 6662 222", "push = 2 222")
    assert session.creature("tamsin").level("Stress") == 0


def test_the_amount_that_is_told_is_the_one_gained():
    session = say(tides(), "ang damage 2", RESTORE)
    assert outcome_on_screen(session) == ("Anghor: +2 Stamina",)
    assert session.log[-1].text.endswith("+2 Stamina")
    assert outcome_on_screen(say(tides(), RESTORE)) == ("Anghor: Stamina is unchanged",)


def test_the_amount_betrays_neither_secret_damage_nor_a_foes_health():
    session = say(tides(), "ang damage 2", "secret ang damage 3", RESTORE)
    assert outcome_on_screen(session) == ("Anghor: +2 Stamina",)
    assert session.log[-1].text.endswith("+5 Stamina")
    foe = say(tides(), "add troll revealed", "troll damage 1", RESTORE.replace("on ang", "on troll"))
    assert outcome_on_screen(foe)[0].endswith("+6 Stamina") and foe.log[-1].text.endswith("+1 Stamina")
