"""What a forecast's roll costs, beside one that is played at the table."""

import time

from msgspec.structs import replace

from gmtool.dice.sources import RandomDice
from gmtool.model.check import Side
from gmtool.rules.combat.fights import StartFight
from gmtool.rules.combat.forecast.matchup import Tactics, changed_encounter, matchup_of, staged
from gmtool.rules.combat.forecast.moves import Playbook
from gmtool.rules.combat.forecast.results import play_fights
from gmtool.rules.engine.running import run
from gmtool.rules.procedures.check import RollCheck
from gmtool.storage.samples import sample_session


def four_against_six():
    session = sample_session("tides")
    return replace(session, encounters=(changed_encounter(session, session.encounters[0], "Bandit", 1),))


def roll_seconds():
    """Of CPU time, the best of five turns each. A forecast's roll has its share of all that a fight takes."""
    session, dice = four_against_six(), RandomDice(1)
    playbook = Playbook(staged(matchup_of(session, session.encounters[0], Tactics())))
    session = run(session, StartFight(session.encounters[0].id), dice).session
    attack = RollCheck(Side("anghor", "Melee"), target=session.foes[0].id)
    at_table, simulated = [], []
    for seed in range(5):
        start = time.process_time()
        rolls = play_fights(playbook, Tactics(), seed, range(40)).rolls
        middle = time.process_time()
        for _ in range(rolls):
            run(session, attack, dice)
        simulated.append((middle - start) / rolls)
        at_table.append((time.process_time() - middle) / rolls)
    return min(at_table), min(simulated)
