"""Everything that a GM can do behind the players' backs, and public states to do it in."""

from functools import cache

from msgspec.structs import replace

from gmtool.dice.amounts import parse_amount
from gmtool.model.ability import Ability, Dose, Effect, Expense
from gmtool.model.check import LooseDice, Side
from gmtool.model.creature import PARTY, Character, Item
from gmtool.model.page import Page
from gmtool.model.ruleset import RestRules
from gmtool.model.scene import Countdown, Handout, Scene
from gmtool.model.status import Status, Tick
from gmtool.model.tracker import HEALTH
from gmtool.rules.campaign.countdowns import SaveCountdown, TickCountdown
from gmtool.rules.campaign.game_time import AdvanceTime
from gmtool.rules.campaign.handouts import SaveHandout
from gmtool.rules.campaign.journal import AddJournalLine
from gmtool.rules.campaign.maps.editing import RenameZone
from gmtool.rules.campaign.pages import AddNote, SavePage
from gmtool.rules.campaign.people import EnterScene, ExitScene, SavePerson, blank_person
from gmtool.rules.campaign.rest import SetRestRules
from gmtool.rules.campaign.scenes import SaveScene
from gmtool.rules.campaign.tables import RollTable
from gmtool.rules.checks.benefits import SpendSuccess
from gmtool.rules.checks.hits import ApplyDamage, DismissHit, waiting_hits
from gmtool.rules.checks.plain_dice import RollAmount
from gmtool.rules.checks.push import Push, RedirectCondition
from gmtool.rules.checks.tray import ClearTray
from gmtool.rules.combat.fights import EndFight, JoinFight, PauseFight, StartFight
from gmtool.rules.combat.foes import AddFoes, EditFoe, LeaveFight
from gmtool.rules.combat.turns import SetActionsLeft, SetActionsPerRound, SetReserve
from gmtool.rules.combat.zones import MoveTo
from gmtool.rules.creatures.abilities import SaveAbility, SaveTalent
from gmtool.rules.creatures.counters import SetCounter
from gmtool.rules.creatures.handing_over import HandOver
from gmtool.rules.creatures.items import AdjustGear, GiveItem
from gmtool.rules.creatures.library import RemoveFromLibrary, SaveToLibrary
from gmtool.rules.creatures.roster import SaveCharacters
from gmtool.rules.creatures.statuses import Afflict, GiveStatus
from gmtool.rules.creatures.trackers import AdjustTracker, DeclareDead
from gmtool.rules.procedures.abilities import using
from gmtool.rules.procedures.check import RollCheck, RollMob
from gmtool.rules.procedures.disguise import RollDisguise, RollObserver
from gmtool.rules.procedures.groups import RollGroup
from gmtool.rules.procedures.healing import RollHealing
from gmtool.rules.procedures.languages import RollStudy
from gmtool.rules.procedures.mending import RollMending
from gmtool.rules.procedures.negotiation import RollCon, RollHaggle
from gmtool.rules.procedures.opposed import RollOpposed
from gmtool.rules.procedures.poison import Antidote, CoatWeapon, RollPoison
from gmtool.rules.procedures.split import RollSplit
from gmtool.rules.procedures.warfare import RollWarfare
from tests.support import changed, magitech, played_all, tides
from tests.table.scenes import BLADES

HEX = Status("", "Hexed", modifier=-1, armor=3, tick=Tick(HEALTH), rounds=2)
COSTS = (Expense("Mana"), Expense("Darts"))
ABILITIES = (
    Ability("", "Bolt", skill="Perception", modifier=25, costs=COSTS, effect=Effect(2, status=HEX)),
    Ability(
        "", "Salve", skill="Perception", modifier=25, uses_per_rest=1, effect=Effect(healing=2, status=HEX)
    ),
    Ability("", "Glare", costs=COSTS, effect=Effect(1, status=HEX)),
)


class Cast:
    """Who is who in a state: two characters, and a shown and a hidden foe with fixed values and with dice."""

    def __init__(self, session):
        self.session = session
        self.hero, self.friend = (one.id for one in session.party[:2])
        self.fixed, self.rolling, self.lurker, self.mastermind = (foe.id for foe in session.foes[:4])
        self.attack = next(skill.name for skill in session.ruleset.skills if skill.role == "attack")

    def strike(self, actor, target="", **options):
        return RollCheck(Side(actor, self.attack), target=target, **options)

    def use(self, user, ability, *targets, helps=False, **options):
        found = next(one for one in self.session.creature(user).abilities if one.name == ability)
        return replace(using(self.session, Side(user), found.id, targets, helps), **options)

    def edit(self, foe_id, **changes):
        return EditFoe(changed(self.session.foe(foe_id), **changes))

    def watch(self, *ids):
        return tuple(Side(one, "Perception") for one in ids)


@cache
def fight(game):
    session = played_all(
        {"tides": tides, "magitech": magitech}[game](), StartFight(), PauseFight(), StartFight()
    )
    fixed = next(foe for foe in session.library if not foe.rolls_dice)
    rolling = replace(next(foe for foe in session.library if foe.rolls_dice), alias="Stranger")
    gear = (
        Item("knife", "Knife", *((1, 2) if game == "tides" else ()), ammunition="Darts"),
        Item("darts", "Darts", quantity=9),
    )
    foes = [
        AddFoes(replace(foe, gear=gear), zone="Yard", hidden=hide)
        for hide in (False, True)
        for foe in (fixed, rolling)
    ]
    session = played_all(session, *foes, MoveTo((session.party[0].id,), "Gate"))
    everyone = tuple(one.id for one in session.creatures)
    session = played_all(
        session,
        SetCounter(everyone, "Mana", 3, 6),
        SetCounter((PARTY,), "Supplies", 3),
        GiveItem(everyone[:2], Item("", "Darts"), 9),
        *(SaveAbility(everyone, ability) for ability in ABILITIES),
    )
    if game == "tides":
        session = played_all(
            session,
            Afflict("mirel", session.ruleset.afflictions[0], "Marsh fever"),
            AdjustTracker(("mirel",), HEALTH, -4),
            AdjustGear("anghor", "longsword", -1),
            RollDisguise(Side("zoe"), secret=True),
            ClearTray(),
        )
    return session


def _rolls(c, target, **options):
    """Every procedure, aimed at the target where it has one."""
    purifier = Side("tamsin", focus="Purification", modifier=25)
    return {
        "attack": c.strike(c.hero, target, **options),
        "defense": c.strike(target, c.hero, **options),
        "spell": c.use(c.hero, "Bolt", target, c.fixed, **options),
        "spell taken": c.use(target, "Bolt", c.hero, c.friend, **options),
        "kind spell": c.use(c.hero, "Salve", target, helps=True, **options),
        "sure spell": c.use(target, "Glare", c.hero, **options),
        "mob": RollMob((c.fixed, target), c.hero, **options),
        "opposed": RollOpposed(*c.watch(c.hero, target), **options),
        "split": RollSplit(BLADES, targets=(target, c.fixed), **options),
        "group": RollGroup("no_help", c.watch(c.hero, c.friend, target), **options),
        "support": RollGroup("support", c.watch(c.hero, c.friend, target), **options),
        "help": RollGroup("helping_hand", c.watch(c.hero, c.friend, target), **options),
        "healing": RollHealing(Side("tamsin", focus="Restoration", modifier=9), target, **options),
        "cure": RollHealing(purifier, target, **options),
        "poison": RollPoison(Side(target), "Lethal", 40, **options),
        "mending": RollMending(
            Side(c.friend, modifier=9), target, "longsword" if target == "anghor" else "knife", **options
        ),
        "observer": RollObserver(Side(target), "zoe", **options),
        "haggle": RollHaggle(Side(c.hero), Side(target), 200, **options),
        "con": RollCon(Side(c.hero), target, **options),
        "warfare": RollWarfare(Side(c.hero), Side(target), **options),
        "stealth": RollCheck(Side(c.hero, "Stealth"), **options),
        "study": RollStudy(Side(c.hero), "Old Runic", **options),
    }


PROCEDURES = list(_rolls(Cast(fight("tides")), "anghor"))
ROLES = ("hero", "friend", "fixed", "rolling", "lurker", "mastermind")


def roll(session, procedure, role, **options):
    cast = Cast(session)
    return _rolls(cast, getattr(cast, role), **options)[procedure]


def _secret_tray(command):
    return lambda c: command if c.session.secret_check else None


def _hidden_push(c):
    rolls = c.session.check.rolls if c.session.check else ()
    return next((Push(at) for at, one in enumerate(rolls) if one.side.actor == c.mastermind), None)


def _damage_to_hidden(c):
    victims = (hit.victim.id for hit in waiting_hits(c.session))
    return next((ApplyDamage(victim=one) for one in victims if one in (c.lurker, c.mastermind)), None)


def _tougher(c):
    foe = c.session.foe(c.fixed)
    doubled = {"health": foe.health * 2, "max_health": foe.max_health * 2}
    return None if foe.believed else c.edit(c.fixed, **doubled)


def _secret_countdown(c):
    return next((TickCountdown(one.id) for one in c.session.countdowns if not one.public), None)


def _antidote(c):
    afflictions = c.session.creature(c.hero).afflictions
    return Antidote(c.hero) if all(one.secret for one in afflictions) else None


def _spare_hidden(c):
    return tuple(foe.id for foe in c.session.foes[4:] if foe.hidden)


SECRETS = {
    "notes": lambda c: AddNote("The ferryman did it"),
    "private line": lambda c: AddJournalLine("The ferryman is the duke", secret=True),
    "scene": lambda c: SaveScene(Scene("next", "The betrayal", title="A feast", people=("spy",))),
    "present scene": lambda c: SaveScene(replace(c.session.present_scene, title="Not yet")),
    "person": lambda c: SavePerson(replace(blank_person("The Spy"), id="spy")),
    "person enters": lambda c: EnterScene(("spy",)),
    "person joins": lambda c: JoinFight(("spy",)),
    "person leaves": lambda c: ExitScene(("spy",)),
    "table": lambda c: SavePage(Page("omens", "Omens", "A crow\n2d6 rats", "table")),
    "table roll": lambda c: RollTable("omens"),
    "plain dice": lambda c: RollAmount(parse_amount("2d6"), secret=True),
    "character notes": lambda c: SaveCharacters((replace(c.session.party[0], notes="Is the heir"),)),
    "retired character": lambda c: SaveCharacters((Character("", "Understudy", {HEALTH: 5}, retired=True),)),
    "foe notes": lambda c: c.edit(c.fixed, notes="A coward"),
    "foe values": lambda c: c.edit(c.fixed, attack=5, defense=4, other=3, damage=7, boss=True),
    "foe health": _tougher,
    "foe sheet": lambda c: c.edit(c.rolling, skills={}, gear=(), rolls_dice=False),
    "true name": lambda c: c.edit(c.rolling, name="The Duke"),
    "hidden alias": lambda c: c.edit(c.lurker, alias="Stranger", portrait="", ally=True),
    "more of a shown foe": lambda c: AddFoes(c.session.foe(c.fixed), 3, "Yard"),
    "foes in a new zone": lambda c: AddFoes(c.session.foe(c.rolling), 30, "Cellar", reserve=True),
    "remove hidden": lambda c: LeaveFight(_spare_hidden(c)) if _spare_hidden(c) else None,
    "move hidden": lambda c: MoveTo((c.lurker, c.mastermind), "Gate"),
    "rename an unseen zone": lambda c: RenameZone("Cellar", "Crypt"),
    "hidden acts": lambda c: SetActionsLeft((c.lurker,), 0),
    "hidden actions": lambda c: SetActionsPerRound((c.mastermind,), 5),
    "hidden reserve": lambda c: SetReserve((c.lurker,)),
    "hidden damage": lambda c: AdjustTracker((c.lurker, c.mastermind), HEALTH, -99),
    "hidden death": lambda c: DeclareDead((c.mastermind,)),
    "hidden attack": lambda c: c.strike(c.mastermind, c.hero),
    "hidden push": _hidden_push,
    "damage to hidden": _damage_to_hidden,
    "secret damage": lambda c: AdjustTracker((c.hero, c.fixed), HEALTH, -99, secret=True),
    "secret stress": lambda c: AdjustTracker((c.hero,), "Stress", 2, secret=True),
    "secret condition": lambda c: AdjustTracker((c.friend, c.rolling), "Fear", 3, secret=True),
    "secret curse": lambda c: Afflict(c.hero, (*c.session.ruleset.afflictions, "")[0], "Doom", secret=True),
    "secret status": lambda c: GiveStatus((c.hero, c.fixed), HEX, secret=True),
    "status on hidden": lambda c: GiveStatus((c.lurker,), HEX),
    "secret counter": lambda c: SetCounter((c.hero,), "Taint", 2, 5, secret=True),
    "secret party counter": lambda c: SetCounter((PARTY,), "Heat", 2, secret=True),
    "secret spending": lambda c: AdjustTracker((c.hero,), "Mana", -1, secret=True),
    "secret theft": lambda c: AdjustTracker((PARTY,), "Supplies", -1, secret=True),
    "foe's counter": lambda c: AdjustTracker((c.fixed,), "Mana", -1),
    "foe's armor": lambda c: GiveItem((c.fixed,), Item("", "Plate", 3, 3, is_armor=True)),
    "foe's ability": lambda c: SaveAbility((c.rolling,), Ability("", "Breath")),
    "foe's talent": lambda c: SaveTalent((c.rolling,), Status("", "Sly", modifier=1)),
    "foe's things change hands": lambda c: HandOver(c.fixed, "darts", c.lurker, 1),
    "hidden spell": lambda c: c.use(c.mastermind, "Bolt", c.hero),
    "hidden sure spell": lambda c: c.use(c.lurker, "Glare", c.hero),
    "rest rules": lambda c: SetRestRules(RestRules("no time")),
    "secret antidote": _antidote,
    "foe's coating": lambda c: CoatWeapon(c.fixed, "knife", Dose("Lethal", 3)),
    "foe's gear": lambda c: AdjustGear(c.fixed, "knife", -1),
    "secret loose dice": lambda c: RollCheck(Side(loose=LooseDice(5)), secret=True),
    "fixed observer": lambda c: RollObserver(Side(fixed=2), "zoe"),
    "secret wear": lambda c: RollCheck(
        Side(c.hero, c.attack, items=tuple(one.id for one in c.session.party[0].gear)), secret=True
    ),
    "secret study": lambda c: RollStudy(Side(c.hero, modifier=20), "Void Cant", secret=True),
    "secret push": _secret_tray(Push()),
    "secret blow": lambda c: (
        c.session.secret_check and ApplyDamage(check=c.session.secret_check.id, every=True)
    ),
    "dismiss a secret hit": lambda c: c.session.secret_check and DismissHit(check=c.session.secret_check.id),
    "secret benefit": _secret_tray(SpendSuccess("Haste")),
    "secret redirect": _secret_tray(RedirectCondition("Fear")),
    "clear a secret roll": _secret_tray(ClearTray()),
    "new secret countdown": lambda c: SaveCountdown(Countdown("", "Guards arrive")),
    "tick secret countdown": _secret_countdown,
    "prepare a handout": lambda c: SaveHandout(Handout("", "The will", "All goes to the cat")),
    "stock the library": lambda c: SaveToLibrary((replace(c.session.library[0], id="", name="Dragon"),)),
    "empty the library": lambda c: (
        RemoveFromLibrary(c.session.library[-1].id) if c.session.library[1:] else None
    ),
    "end a paused fight": lambda c: (
        EndFight(c.session.paused_fights[0].id) if c.session.paused_fights else None
    ),
    **{
        f"secret {procedure} at {role}": (
            lambda c, procedure=procedure, role=role: roll(c.session, procedure, role, secret=True)
        )
        for procedure in PROCEDURES
        for role in ROLES
    },
}

# Open play whose result no secret may color.
OPEN_PLAY = {
    "round": lambda c: AdvanceTime("round"),
    "another foe": lambda c: AddFoes(fight(c.session.ruleset.id).foes[0], hidden=False),
    "damage": lambda c: AdjustTracker((c.hero, c.rolling), HEALTH, -3),
    "healing": lambda c: AdjustTracker((c.hero,), HEALTH, 2),
    "acted": lambda c: SetActionsLeft((c.friend,), 0),
    "move": lambda c: MoveTo((c.friend,), "Roof"),
}
