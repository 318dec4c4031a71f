"""Sessions that take the table screen through its usual states and its extremes."""

from functools import cache

from msgspec.structs import replace

from gmtool.model.check import LooseDice, Side
from gmtool.model.creature import PARTY, Item
from gmtool.model.scene import Countdown
from gmtool.model.status import Status
from gmtool.model.tracker import HEALTH
from gmtool.rules.campaign.countdowns import SaveCountdown
from gmtool.rules.campaign.handouts import ShowHandout, ShowText
from gmtool.rules.campaign.people import EnterScene, SavePerson, blank_person
from gmtool.rules.checks.push import Push
from gmtool.rules.combat.fights import StartFight
from gmtool.rules.combat.foes import AddFoes, RevealFoes, blank_foe
from gmtool.rules.combat.turns import SetActionsLeft
from gmtool.rules.creatures.counters import SetCounter
from gmtool.rules.creatures.items import GiveItem
from gmtool.rules.creatures.roster import SetAway
from gmtool.rules.creatures.statuses import Afflict, GiveStatus
from gmtool.rules.creatures.trackers import AdjustTracker
from gmtool.rules.procedures.check import RollCheck
from gmtool.rules.procedures.groups import RollGroup
from gmtool.rules.procedures.negotiation import RollHaggle
from gmtool.rules.procedures.opposed import RollOpposed
from tests.phrases.playing import say
from tests.support import foe_id, magitech, played, played_all, tides, with_foes

BLADES = Side("anghor", "Melee", "Blades")
NAMES = ("<b>R&D</b>", "Wilhelmina Ravensworth-Oakenshield the Younger", "Bo", "Ísólfur", "Ка́тя", "Ned")


def party_of(session, size):
    party = session.characters
    extra = (
        replace(
            party[0], id=f"extra{n}", name=NAMES[n] if n < len(NAMES) else f"Guest {n}", color=len(party) + n
        )
        for n in range(size - len(party))
    )
    return replace(session, characters=(*party, *extra)[:size])


def all_revealed(session):
    return played(session, RevealFoes(tuple(foe.id for foe in session.foes)))


@cache
def ambush():
    """The bandits and their captain are revealed, and the archer is still hidden."""
    session = played(tides(), StartFight("ferry"))
    return played(session, RevealFoes(tuple(foe.id for foe in session.foes if foe.name != "Marsh Archer")))


def attack():
    session = played_all(
        ambush(),
        AdjustTracker((foe_id(ambush(), "Bandit 1"),), HEALTH, -5),
        AdjustTracker((foe_id(ambush(), "Bandit 2"), "tamsin"), HEALTH, -2),
        AdjustTracker(("tamsin",), "Dazed", 2),
        AdjustTracker(("tamsin", "anghor"), "Stress", 2),
        SetActionsLeft(("mirel", foe_id(ambush(), "Bandit 3")), 0),
    )
    return played(session, RollCheck(BLADES, target=foe_id(session, "Bandit 2")), "6314 625 25")


def battle(characters=8, scale=1):
    session = played(party_of(tides(), characters), StartFight("ferry"))
    session = with_foes(session, "drowned", 15 * scale, zone="Reeds")
    session = with_foes(session, "hound", 8 * scale, zone="Causeway")
    session = played(session, AddFoes(blank_foe(NAMES[1]), 2, "A zone with a long and winding name"))
    session = all_revealed(session)
    foes = [foe.id for foe in session.foes]
    return played_all(
        session,
        AdjustTracker(tuple(foes[::4]), HEALTH, -2),
        AdjustTracker(tuple(foes[::7]), HEALTH, -20),
        SetActionsLeft(tuple(foes[5:9]), 0),
        *(AdjustTracker(("anghor",), condition.name, 2) for condition in session.ruleset.conditions),
        Afflict("anghor", session.ruleset.afflictions[0], "Marsh fever"),
        *(SaveCountdown(Countdown("", name, 8, 3 * n, True)) for n, name in enumerate(NAMES[:4])),
        RollCheck(Side(loose=LooseDice(12, 10, 8)), need=3, show_need=True),
    )


def _together(session, mode, skill):
    members = tuple(Side(one.id, skill) for one in session.party)
    return played(session, RollGroup(mode, members, need=1, show_need=True))


def _rabble():
    foes = (AddFoes(blank_foe(f"Mercenary of the {'IVX'[n % 3]}{n}th"), hidden=False) for n in range(30))
    return played_all(party_of(tides(), 6), StartFight(), *foes, RollCheck(BLADES))


def laden():
    ids = ("anghor", "mirel")
    return played_all(
        ambush(),
        SetAway(("zoe",)),
        SetCounter((PARTY,), "Supplies", 7),
        SetCounter((PARTY,), "Doom", 2, secret=True),
        GiveItem((PARTY,), Item("", "Torches"), 4),
        GiveStatus(ids, Status("", "Warded", armor=2)),
        GiveStatus(ids, Status("", "Prone", modifier=-2)),
        GiveStatus(ids, Status("", "Chosen", armor=1), secret=True),
    )


def with_people(session, count):
    names = ["The eel-wife", *NAMES, *(f"Villager {n}" for n in range(count))][:count]
    people = [replace(blank_person(name), id=f"person{n}") for n, name in enumerate(names)]
    ids = tuple(one.id for one in people)
    session = played_all(session, *map(SavePerson, people), EnterScene(ids), RevealFoes(ids))
    return played_all(session, AdjustTracker(ids[:1], HEALTH, -2), GiveStatus(ids[:1], Status("", "Prone")))


SCENES = {
    "people": lambda: with_people(tides(), 3),
    "crowd": lambda: played(with_people(tides(), 30), RollCheck(BLADES)),
    "bystanders": lambda: with_people(attack(), 2),
    "total": lambda: say(with_people(tides(), 1), "roll 2d6+3"),
    "story": lambda: played(tides(), ShowText("The tide came in, and the bell rang twice. " * 60)),
    "laden": laden,
    "quiet": tides,
    "empty": lambda: party_of(tides(), 0),
    "alone": lambda: played(party_of(tides(), 1), RollCheck(BLADES), "6314 625 25"),
    "attack": attack,
    "pushed": lambda: played(attack(), Push(), "12 741 16"),
    "duel": lambda: played(ambush(), RollCheck(BLADES, target=foe_id(ambush(), "Toll Captain"))),
    "opposed": lambda: played(party_of(tides(), 5), RollOpposed(BLADES, Side("zoe", "Melee"))),
    "group": lambda: _together(party_of(tides(), 8), "support", "Perception"),
    "battle": battle,
    "rabble": _rabble,
    "avalanche": lambda: played(battle(12), RollCheck(Side("extra1", "Melee", modifier=90), target="extra0")),
    "horde": lambda: _together(battle(60, 5), "no_help", "Perception"),
    "handout": lambda: played(tides(), ShowHandout("notice")),
    "magitech": lambda: _together(all_revealed(played(magitech(), StartFight("dock"))), "no_help", "Stealth"),
    "haggle": lambda: played(magitech(), RollHaggle(Side("kessa"), Side(loose=LooseDice(4)), 200)),
}
