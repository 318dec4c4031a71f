"""Messages name their cause."""

import pytest

from tests.phrases.playing import refusal, request_of, say
from tests.support import edited, tides


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("631462525", "equals sign"),
        ("6314 625 25", "equals sign"),
        ("split ang blades barehanded first 3 1 0", "expected 2 numbers (Body, Melee), but got 3"),
        ("split ang blades barehanded first 5 1", "cannot take 5 of 4d6 Body"),
    ],
)
def test_a_refusal_names_its_cause(line, cause):
    assert cause in refusal(tides(), line)


def test_the_log_names_the_house_rule_that_changed():
    session = say(tides(), "house rule banes every")
    assert [entry.text for entry in session.log] == ["House rule “Banes after a push”: Every 1 showing"]


def test_a_bonus_die_that_a_penalty_took_is_explained():
    session = edited(tides(), "anghor", bonus_dice=1)
    assert request_of(session, "ang lore").plan(session).explanations == [
        "1d6 Mind, after −2 untrained, +1 bonus"
    ]
