"""Whatever state play has reached can be forecast, and the shortcuts for speed change nothing in it."""

from contextlib import suppress
from functools import partial
from random import Random

import pytest
from msgspec import msgpack

from gmtool.dice.sources import RandomDice
from gmtool.errors import Refusal
from gmtool.rules.combat.fights import StartFight
from gmtool.rules.combat.forecast import report
from gmtool.rules.combat.forecast.matchup import Tactics, matchup_of, staged, varied
from gmtool.rules.combat.forecast.moves import Playbook
from gmtool.rules.combat.forecast.plans import KeptPlans
from gmtool.rules.combat.forecast.results import play_fights, play_packed
from gmtool.rules.engine.running import run
from gmtool.storage.rulesets import starting_points
from tests.rules.random_play import COMMANDS, random_command
from tests.support import magitech, newcomers, played, tides

GAMES = [tides, magitech, *(partial(newcomers, game) for game in starting_points())]


def after_random_play(seed):
    session, chance, dice = GAMES[seed % len(GAMES)](), Random(seed), RandomDice(seed)
    encounter = chance.choice(session.encounters)
    session = played(session, StartFight(encounter.id))
    for _ in range(60):
        with suppress(Refusal):
            session = run(session, random_command(session, chance, chance.choice(COMMANDS)), dice).session
    return session


@pytest.mark.parametrize("seed", range(10))
def test_any_state(seed, monkeypatch):
    session, tactics = after_random_play(seed), Tactics(reckless=seed % 2 == 1)
    for encounter in (None, *session.encounters[:1]):
        try:
            lineups = report.lineups_of(asked := matchup_of(session, encounter, tactics))
        except Refusal as refusal:
            assert str(refusal).startswith(("A forecast needs", "No fight is running"))
            continue
        for one in (asked, *varied(asked, next(iter(lineups.foes))).values()):
            totals = play_packed(msgpack.encode(one), seed, range(2))
            assert sum(report.down_shares(lineups, totals)) == 1
            with monkeypatch.context() as plain:
                plain.setattr(KeptPlans, "plan", lambda _, session, command: command.plan(session))
                assert play_fights(Playbook(staged(one)), tactics, seed, range(2)) == totals
