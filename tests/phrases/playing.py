"""Playing lines in tests."""

import pytest

from gmtool.dice.sources import RandomDice
from gmtool.errors import Refusal
from gmtool.phrases.reading import parse
from gmtool.rules.engine.running import run


def say(session, *lines):
    for text in lines:
        line = parse(text, session)
        session = run(session, line.request, line.dice or RandomDice(len(session.log))).session
    return session


def request_of(session, text):
    return parse(text, session).request


def refusal(session, text):
    with pytest.raises(Refusal) as caught:
        say(session, text)
    return str(caught.value)
