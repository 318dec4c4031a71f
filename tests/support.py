"""Small helpers for every test."""

import re
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from gmtool.dice.sources import RandomDice, TypedDice
from gmtool.model.creature import Training
from gmtool.model.fight import Encounter, Squad
from gmtool.model.ruleset import HouseRules
from gmtool.model.session import Session
from gmtool.model.tracker import Tracker
from gmtool.rules.campaign.pages import with_notes
from gmtool.rules.checks.benefits import CARRIED
from gmtool.rules.checks.hits import hits_of
from gmtool.rules.checks.results import results
from gmtool.rules.combat.foes import AddFoes
from gmtool.rules.creatures.roster import SaveCharacters
from gmtool.rules.creatures.sheets import blank_character
from gmtool.rules.creatures.trackers import with_health, with_level
from gmtool.rules.engine.play import random_id
from gmtool.rules.engine.records import with_record
from gmtool.rules.engine.running import run
from gmtool.rules.procedures.listing import command_of
from gmtool.storage.rulesets import built_in
from gmtool.storage.samples import new_session
from gmtool.table.build import table_view

FIXTURES = Path(__file__).parent / "storage" / "fixtures"
NOW = 1_700_000_000

# Words that belong to one game only.
TIDES_WORDS = re.compile(
    r"\b(push\w*|stress|stamina|banes?|conditions?|exhaustion|dazed|split|poison\w*|expert\w*|shifts?"
    r"|stretch|specializations?|disguise|weak link|helping hand|tides)\b",
    re.IGNORECASE,
)
MAGITECH_WORDS = re.compile(r"\b(DT|mastery|masteries|hit points|magitech|weeks?|haggl\w+)\b", re.IGNORECASE)


def campaign(game):
    content = msgspec.toml.decode((Path(__file__).parent / "parties" / f"{game}.toml").read_bytes())
    return msgspec.convert({**content, "id": random_id(), "ruleset": built_in(game)}, Session)


@cache
def tides():
    """Anghor, Mirel, Old Tamsin and Zoë (ids anghor, mirel, tamsin, zoe), with no fight running."""
    return campaign("tides")


@cache
def magitech():
    """Kessa, Brannoc and Ilu (ids kessa, brannoc, ilu), with no fight running."""
    return campaign("magitech")


@cache
def newcomers(game):
    """Ada (3, 2, 2, 1 and Brawl 2) and Bo in a new session of a starting point, with two encounters."""
    session = new_session(built_in(game), "Trial")
    scores = {"Might": 3, "Grace": 2, "Wits": 2, "Heart": 1}
    party = (
        replace(
            blank_character(session.ruleset, name),
            id=name.lower(),
            attributes=scores,
            skills={"Brawl": Training(2)},
        )
        for name in ("Ada", "Bo")
    )
    encounters = (Encounter(f"e{at}", f"Trouble {at}", (Squad(session.library[at].id, 2),)) for at in (0, 3))
    return played(replace(session, encounters=tuple(encounters)), SaveCharacters(tuple(party)))


def typed(faces):
    return TypedDice(int(face) for face in faces if not face.isspace())


def outcome(session, command, faces=None):
    """The new session with its step name and warnings. Without faces, the dice are seeded."""
    dice = RandomDice(len(session.log)) if faces is None else typed(faces)
    return run(session, command, dice, clock=lambda: NOW)


def played(session, command, faces=None):
    return outcome(session, command, faces).session


def played_all(session, *steps):
    """Each step is a command, or a command and its faces."""
    for step in steps:
        session = played(session, *step) if isinstance(step, tuple) else played(session, step)
    return session


def changed(
    creature,
    health=None,
    max_health=None,
    stress=None,
    conditions=None,
    bonus_dice=0,
    defense_dice=0,
    **fields,
):
    """With these trackers, bought dice and fields."""
    most = max_health or creature.max_health
    creature = with_health(creature, min(most, creature.health if health is None else health), most)
    levels = {**({} if stress is None else {"Stress": stress}), **(conditions or {})}
    for name, level in levels.items():
        creature = with_level(creature, Tracker(name), level)
    bought = {"bonus_die": bonus_dice, "defense": defense_dice}
    statuses = [replace(CARRIED[effect], id=effect, modifier=dice) for effect, dice in bought.items() if dice]
    return replace(creature, **{"statuses": (*creature.statuses, *statuses), **fields})


def conditions_of(creature):
    return {name: level for name, level in creature.levels.items() if name in ("Exhaustion", "Dazed", "Fear")}


def strength_of(creature, kind):
    """The successes that its Stealth or disguise keeps."""
    return next((status.strength for status in creature.statuses_of(kind)), None)


def dice_from(creature, name):
    return sum(status.modifier for status in creature.statuses if status.name == name)


def forecast(plan):
    return command_of(plan.check).chances(plan)


def consequences(session, check):
    return command_of(check).consequences(session, check)


def edited(session, character_id, **changes):
    character = changed(session.character(character_id), **changes)
    return replace(session, characters=with_record(session.characters, character))


def with_house_rules(session, **rules):
    return replace(session, house_rules=HouseRules(**rules))


def with_foes(session, library_id, count=1, hidden=False, zone=""):
    """Adds copies of a foe of the library to the running fight."""
    foe = next(foe for foe in session.library if foe.id == library_id)
    return played(session, AddFoes(foe, count, zone, hidden=hidden))


def foe_id(session, label):
    return next(foe.id for foe in session.foes if foe.label == label)


THIRD_GAME = """
id = "frost"
name = "Frost"
die = { sides = 8, success_from = 6 }
health_name = "Warmth"
default_need = 1
attributes = [{ name = "Grit", condition = "Chill" }, { name = "Wits" }]
conditions = [{ name = "Chill", out = "frozen" }]
push = { stress = 2 }
poison = { resisted_with = "Trek", poisons = [{ name = "Rime", condition = "Chill" }] }

[[skills]]
name = "Trek"
attributes = ["Grit"]
specializations = [{ name = "Ice" }]

[[skills]]
name = "Hunt"
attributes = ["Grit", "Wits"]
role = "attack"
"""


def first_hit(session, check, index):
    return next(iter(hits_of(session, check, index)), None)


def noting(session, notes):
    """With these notes for the present scene."""
    return with_notes(session, session.scene.id, notes)


def passes(session):
    return [result.passed for result in results(session.check)]


def outcome_on_screen(session):
    return table_view(session).last_roll.outcome


def quantities(owner):
    return {item.name: item.quantity for item in owner.gear}
