"""Campaigns of the two sizes that the benchmark compares."""

import random
import time
from itertools import cycle, islice

from msgspec.structs import replace

from gmtool.dice.sources import RandomDice
from gmtool.errors import Refusal
from gmtool.model.check import Side
from gmtool.model.log import Log
from gmtool.rules.campaign.game_time import AdvanceTime
from gmtool.rules.checks.push import Push
from gmtool.rules.combat.fights import StartFight
from gmtool.rules.combat.foes import AddFoes
from gmtool.rules.creatures.trackers import AdjustTracker
from gmtool.rules.engine.play import run
from gmtool.rules.procedures.check import RollCheck
from gmtool.storage.samples import sample_session
from tests.support import changed

SCALES = {"usual": 1, "large": 10}
PLAYED = 2000
ENTRIES_AN_EVENING = 400


def _history(session, chance):
    """Really played entries: half of them rolls, the rest pushes, trackers and rounds."""
    dice = RandomDice(1)
    while len(session.log) < PLAYED:
        who = chance.choice(session.party).id
        commands = [
            RollCheck(Side(who, chance.choice(session.ruleset.skills).name)),
            Push(),
            AdjustTracker((who,), chance.choice(["health", "stress"]), chance.choice([-2, -1, 1, 2])),
            AdvanceTime("round"),
        ]
        try:
            session = run(session, chance.choices(commands, [10, 4, 5, 1])[0], dice).session
        except Refusal:
            continue
    return list(session.log)


def campaign(scale):
    """6 characters, 12 foes in a running fight and 10,000 log entries, times `scale`."""
    session, dice = sample_session("tides"), RandomDice(1)
    characters = [
        replace(one, id=f"{one.id}{at}", name=f"{one.name} {at}" if at > 3 else one.name, color=at)
        for at, one in enumerate(islice(cycle(session.characters), 6 * scale))
    ]
    session = run(replace(session, characters=tuple(characters)), StartFight(), dice).session
    for number, foe in enumerate(session.library[:4]):
        tough = changed(foe, health=900, max_health=900)
        zone = ("Bridge", "Bank")[number % 2]
        session = run(session, AddFoes(tough, 3 * scale, zone, hidden=number == 3), dice).session
    count, now = 10_000 * scale, int(time.time())
    entries = [
        replace(
            entry,
            evening=at // ENTRIES_AN_EVENING + 1,
            at=now - (count - at) * 30 - (count - 1 - at) // ENTRIES_AN_EVENING * 86_400,
        )
        for at, entry in enumerate(islice(cycle(_history(session, random.Random(1))), count))
    ]
    return replace(session, log=Log().extended(entries))
