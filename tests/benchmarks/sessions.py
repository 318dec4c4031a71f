"""Campaigns of the sizes that the benchmark compares."""

import random
import time
from itertools import cycle, islice

from msgspec.structs import replace
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from gmtool.dice.sources import RandomDice
from gmtool.errors import Refusal
from gmtool.model.check import Side
from gmtool.model.log import Log
from gmtool.model.scene import Handout
from gmtool.model.status import Status
from gmtool.rules.campaign.game_time import AdvanceTime
from gmtool.rules.checks.push import Push
from gmtool.rules.combat.fights import StartFight
from gmtool.rules.combat.foes import AddFoes
from gmtool.rules.creatures.trackers import AdjustTracker
from gmtool.rules.engine.pictures import image_id
from gmtool.rules.engine.running import run
from gmtool.rules.procedures.check import RollCheck
from gmtool.storage.samples import sample_session
from tests.support import changed

SCALES = {"usual": 1, "large": 10}
PLAYED = 2000
ENTRIES_AN_EVENING = 400


def random_play(session, chance):
    """Outcomes without end: half of them rolls, the rest pushes, trackers and rounds."""
    dice = RandomDice(1)
    while True:
        who = chance.choice(session.party).id
        commands = [
            RollCheck(Side(who, chance.choice(session.ruleset.skills).name)),
            Push(),
            AdjustTracker((who,), chance.choice(["health", "stress"]), chance.choice([-2, -1, 1, 2])),
            AdvanceTime("round"),
        ]
        try:
            outcome = run(session, chance.choices(commands, [10, 4, 5, 1])[0], dice)
        except Refusal:
            continue
        if outcome.session is not session:
            session = outcome.session
            yield outcome


def _history(session, chance):
    """Really played entries."""
    return next(
        list(one.session.log) for one in random_play(session, chance) if len(one.session.log) >= PLAYED
    )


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


def veteran_campaign(abilities=40, statuses=10):
    """The usual one, with every character's sheet and card that full."""
    session = campaign(1)
    known = [ability for one in session.characters for ability in one.abilities]
    spells = tuple(
        replace(ability, id=f"ability{at}", name=f"{ability.name} {at}")
        for at, ability in enumerate(islice(cycle(known), abilities))
    )
    # They cancel out, so that the pools stay those of the usual campaign.
    marks = tuple(
        Status(f"status{at}", f"Omen {at}", modifier=(-1) ** at, rounds=900) for at in range(statuses)
    )
    party = (replace(one, abilities=spells, statuses=marks) for one in session.characters)
    return replace(session, characters=tuple(party))


def _jpeg(width, height, grain, chance):
    """Noise, smoothed over `grain` pixels so that it compresses about as a painting does."""
    size = (round(width / grain), round(height / grain))
    noise = chance.randbytes(size[0] * size[1] * 4)
    image = QImage(noise, *size, QImage.Format.Format_RGB32).smoothScaled(width, height)
    buffer = QBuffer()
    image.save(buffer, "JPEG", 90)
    return bytes(buffer.data().data())


def heavy_campaign(maps=30, portraits=60):
    """The usual one, with 4K maps of 3 MB as handouts, and portraits for the party and a library of foes."""
    session, chance = campaign(1), random.Random(1)
    images = [_jpeg(3840, 2160, 5.3, chance) for _ in range(maps)]
    images += [_jpeg(512, 512, 5.3, chance) for _ in range(portraits)]
    ids = list(map(image_id, images))
    handouts = [Handout(f"map{at}", f"Map {at}", image=key) for at, key in enumerate(ids[:maps])]
    faces = iter(ids[maps:])
    party = [replace(one, portrait=next(faces)) for one in session.characters]
    foes = [
        replace(foe, id=f"foe{at}", name=f"{foe.name} {at}", portrait=key)
        for at, (key, foe) in enumerate(zip(faces, cycle(session.library), strict=False))
    ]
    return replace(
        session,
        characters=tuple(party),
        library=(*session.library, *foes),
        handouts=(*session.handouts, *handouts),
        images=dict(zip(ids, images, strict=True)),
    )
