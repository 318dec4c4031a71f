"""Any command of the rules, with arguments that mostly make sense in the session."""

import importlib
import pkgutil
from typing import get_args

import msgspec
from msgspec.structs import replace

import gmtool.rules
from gmtool.dice.amounts import parse_amount
from gmtool.model.ability import Ability, Dose, Effect, Expense
from gmtool.model.check import LooseDice, Side
from gmtool.model.creature import PARTY, Item
from gmtool.model.fight import Encounter, Squad
from gmtool.model.map import Map, MapGrid, Pin
from gmtool.model.page import Page
from gmtool.model.revision import Rename, Revision
from gmtool.model.ruleset import GameTable, GroupMode, HouseRules, RestRules, TimeUnit
from gmtool.model.scene import Countdown, Handout, Scene
from gmtool.model.status import Status, Tick
from gmtool.model.tracker import HEALTH, MONEY
from gmtool.rules.campaign.people import blank_person, blank_ship
from gmtool.rules.checks.hits import HitCommand
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.creatures.game_tables import TableRoll
from gmtool.rules.engine.play import Command, DueCommand
from gmtool.rules.game.renaming import renamed
from gmtool.rules.procedures.check import SkillRoll
from gmtool.storage.rulesets import built_in, game_ids
from gmtool.storage.samples import game_change
from tests.support import changed


def _commands():
    found = set()
    for module in pkgutil.walk_packages(gmtool.rules.__path__, "gmtool.rules."):
        members = vars(importlib.import_module(module.name)).values()
        found |= {one for one in members if isinstance(one, type) and issubclass(one, Command)}
    return sorted(
        found - {Command, RollCommand, SkillRoll, HitCommand, DueCommand},
        key=lambda command: command.__name__,
    )


COMMANDS = _commands()


STATUSES = [
    Status("", "Warded", armor=2, rounds=2),
    Status("", "Mending", tick=Tick(HEALTH, -1), ends="rest"),
    Status("", "Lucky", modifier=1, optional=True),
]
ABILITIES = [
    Ability("", "Bolt", need=2, costs=(Expense("Mana"),), effect=Effect(3, status=STATUSES[1])),
    Ability("", "Salve", uses_per_rest=1, effect=Effect(healing=parse_amount("1d4"), per_success=True)),
    Ability("", "Blast", targets="zone", costs=(Expense("Darts", 2),), effect=Effect(parse_amount("1d6"))),
]
ITEMS = [
    Item("", "Darts"),
    Item("", "Plate", 3, 3, is_armor=True),
    Item("", "Tube", damage=2, ammunition="Darts"),
]


class Arguments:
    """One method for each name that a command's field has."""

    def __init__(self, session, random, command):
        self.session, self.game, self.random, self.command = (
            session,
            session.ruleset,
            random,
            command.__name__,
        )
        self.module = command.__module__
        self.someone = self.pick(session.creatures[: self.pick([1, None])], None)

    def pick(self, options, otherwise="nothing"):
        options = list(options)
        return self.random.choice(options) if options else otherwise

    def ids(self, records):
        return self.pick(record.id for record in records)

    def some(self, records):
        return tuple(self.ids(records) for _ in range(self.random.randint(1, 3)))

    def a_side(self, actor=None):
        odd = self.random.random()
        if odd < 0.06:
            return Side(fixed=self.random.randint(0, 3))
        if odd < 0.12:
            return Side(loose=LooseDice(3, 2, self.pick([0, 2])))
        skills = [skill for skill in self.game.skills if skill.role == "attack" or odd < 0.5]
        skill = self.pick(skills)
        if self.command == "RollHealing" and self.game.healing:
            skill = self.game.skill(self.game.healing.skill)
        focus = self.pick(["", *(one.name for one in (*skill.specializations, *skill.uses))])
        if self.command not in ("RollCheck", "RollSplit", "RollOpposed", "RollHealing"):
            focus = ""
        actor = actor or self.ids(self.session.creatures)
        return Side(actor, skill.name, focus, modifier=self.pick([0, 0, -3, 4, 12]))

    def points(self, count):
        return tuple((self.random.randint(-50, 1650), self.random.randint(-50, 1050)) for _ in range(count))

    def a_foe(self, foes):
        foe = self.pick(foes, None)
        return foe and replace(foe, actions=self.pick([None, 1, 3]), alias=self.pick([foe.alias, "Shape"]))

    def a_revision(self):
        """An attribute gets a new name, and the game a table."""
        old = self.pick(self.game.attributes).name
        renames = (Rename("attribute", old, f"{old}y"),)
        tables = self.game.tables or (GameTable("Omens", "Crows\nCalm"),)
        return Revision(replace(renamed(self.game, renames), tables=tables), renames)

    def value(self, name, kind):
        session, game, pick, command = self.session, self.game, self.pick, self.command
        someone = self.someone.id if self.someone else ""
        gear, conditions = self.someone.gear if self.someone else (), [one.key for one in game.conditions]
        poison = pick(one.name for one in game.poison.poisons) if game.poison else "Lethal"
        if kind is bool:
            return self.random.random() < (0.2 if name == "secret" else 0.5)
        if name == "scene" and ".maps." in self.module:
            return pick(["", "", "", self.ids(session.scenes)])
        if kind is Side:
            return self.a_side(someone if name in ("victim", "student", "wearer", "user") else None)
        ability = pick(ABILITIES)
        if game.poison and self.random.random() < 0.2:
            ability = replace(ability, effect=replace(ability.effect, poison=Dose(poison, 3)))
        if self.random.random() < 0.7:
            ability = replace(ability, skill=pick(game.skills).name)
        owned = (*self.someone.abilities, *self.someone.talents) if self.someone else ()
        special = {
            ("ChangeGame", "revision"): self.a_revision,
            ("ChangeGame", "foes"): lambda: (),
            ("RollGameTables", "draws"): lambda: (TableRoll(pick(one.name for one in game.tables), someone),),
            ("SaveAbility", "ability"): lambda: ability,
            ("GiveStatus", "status"): lambda: pick([*game.statuses, *STATUSES]),
            ("SaveSettings", "statuses"): lambda: pick([None, tuple(STATUSES)]),
            ("GiveItem", "item"): lambda: pick(ITEMS),
            ("StashItems", "items"): lambda: (pick(ITEMS),),
            ("SetCounter", "name"): lambda: pick(["Mana", "Luck"]),
            ("ForgetStatus", "name"): lambda: pick(STATUSES).name,
            ("MakePerson", "name"): lambda: pick(["Eel-wife", "<i>Pell</i>", " "]),
            ("RemoveFromSheet", "id"): lambda: self.ids(owned),
            ("UseAbility", "user"): lambda: someone,
            ("RecallCheck", "check"): lambda: self.ids(session.checks),
            ("Push", "got"): lambda: pick([None, None, None, 1, 2]),
            ("ApplyDamage", "victim"): lambda: "",
            ("DismissHit", "victim"): lambda: "",
            ("HandOverCounter", "amount"): lambda: pick([0, 1]),
            ("HandOverCounter", "tracker"): lambda: pick([MONEY, "Mana"]),
            ("RemoveCounter", "tracker"): lambda: pick(["Mana", "Luck"]),
            ("SetAway", "away"): lambda: self.random.random() < 0.3,
            ("SaveCharacters", "characters"): lambda: tuple(
                changed(one, actions=pick([None, 1]), max_health=pick([3, 30]), retired=pick([0, 0, 1]) == 1)
                for one in session.characters[:2]
            ),
            ("SaveToLibrary", "foes"): lambda: tuple(filter(None, [self.a_foe(session.library)])),
            ("EditFoe", "foe"): lambda: self.a_foe(session.foes),
            ("SaveHandout", "handout"): lambda: Handout("", "Map", pick(["X marks it", "A line\n" * 40])),
            ("SaveCountdown", "countdown"): lambda: Countdown("", "Storm", 4, pick([0, 9])),
            ("SaveScene", "scene"): lambda: Scene(
                pick(["", self.ids(session.scenes)]),
                pick(["Inn", "Weir", "Gate"]),
                pick(["", "One"]),
                pick(["", "Dusk"]),
                "[[Wat]] waits",
                people=self.some(session.people.values()),
            ),
            ("SavePerson", "person"): lambda: pick(
                [blank_person("Wat"), blank_ship("Gull"), *session.people.values()]
            ),
            ("SavePerson", "scene"): lambda: pick(["", session.scene.id]),
            ("SavePage", "page"): lambda: Page("", pick(["Bell", "Tower"]), "See [[Inn]]"),
            ("MakePerson", "foe"): lambda: self.ids(session.foes),
            ("SaveZone", "name"): lambda: pick([*session.zones, "Roof", "Pit"]),
            ("SavePin", "pin"): lambda: Pin("", *self.points(1), "See [[Inn]]"),
            ("RemovePin", "pin"): lambda: self.ids(session.map.pins if session.map else ()),
            ("SetActionsPerRound", "actions"): lambda: pick([1, 3]),
        }
        usual = {
            "ship owner victim creature wearer student character": lambda: someone,
            "patient attacker target": lambda: self.ids(session.creatures),
            "targets": lambda: (self.ids(session.creatures), self.ids(session.creatures)),
            "creatures": lambda: self.some(session.creatures),
            "characters": lambda: self.some((*session.party, *session.people.values())),
            "foes": lambda: self.some(session.foes),
            "foe": lambda: self.a_foe(session.library),
            "members": lambda: tuple(self.a_side(one.id) for one in session.creatures[: pick([2, 3, 6])]),
            "item": lambda: self.ids(gear),
            "affliction": lambda: self.ids(self.someone.afflictions if self.someone else ()),
            "poison": lambda: poison,
            "dose": lambda: pick([None, Dose(poison, 4)]),
            "poisons": lambda: pick(["ask", "cured", "ran"]),
            "kind": lambda: pick(game.afflictions),
            "condition": lambda: pick([*conditions, HEALTH]),
            "tracker": lambda: pick([*conditions, HEALTH, "Stress", "Mana", MONEY]),
            "benefit": lambda: pick(one.name for one in game.benefits),
            "status": lambda: self.ids(self.someone.statuses if self.someone else ()),
            "new": lambda: pick(["A barn", "<i>Pell</i>", " "]),
            "helpers names banes wear": lambda: (),
            "used": lambda: None,
            "amounts": lambda: pick([{}, {0: 2}]),
            "got": lambda: pick([(), (), (), (1,)]),
            "check": lambda: pick(["", "", self.ids(session.checks)]),
            "ability": lambda: self.ids(self.someone.abilities if self.someone else ()),
            "talent": lambda: pick(STATUSES),
            "owners": lambda: pick([(someone,), (someone,), (PARTY,), self.some(session.creatures)]),
            "attackers": lambda: self.some(session.creatures),
            "giver": lambda: someone,
            "taker": lambda: pick([PARTY, self.ids(session.creatures)]),
            "quantity modifier": lambda: pick([1, 1, 2]),
            "most day shift stretch": lambda: pick([None, 2, 4]),
            "rules rest_rules": lambda: RestRules(pick(["", "no time", "day"]), {"Mana": False}),
            "mode": lambda: pick(get_args(GroupMode)),
            "unit": lambda: pick([*get_args(TimeUnit), "round"]),
            "tiers": lambda: tuple(one.name for one in game.disguise.tiers[:2]) if game.disguise else (),
            "need amount resistance left": lambda: pick([None, None, 0, 1, 2]),
            "roll": lambda: pick([0, 1] if command == "SupportFirst" else [None, None, 0, 1, 5]),
            "change dice": lambda: pick([-9999, -2, -1, -1, 1, 2, 9999, parse_amount("1d20-2d6")]),
            "level": lambda: pick([0, 2, 9999, parse_amount("1d6-2", 0)]),
            "health": lambda: pick([None, None, 3, parse_amount("2d10")]),
            "count potency price": lambda: pick([1, 2, 20]),
            "first": lambda: pick([None, None, (1, 1)]),
            "held": lambda: pick([(), ((0, 0), (7, 7))]),
            "zone": lambda: pick([*session.zones, "", "", "Roof"]),
            "map": lambda: pick([Map(), Map(900, 700, "picture")]),
            "grid": lambda: MapGrid(pick([1, 50, 90]), pick(["", "square", "hex rows"])),
            "outline": lambda: self.points(4),
            "points": lambda: self.points(pick([0, 3])),
            "radius": lambda: pick([0, 200]),
            "places": lambda: dict(zip(self.some(session.creatures), self.points(3), strict=False)),
            "size": lambda: pick([1, 2, 3]),
            "name title notes language": lambda: pick(["Elvish", "<b>R&D</b>", " "]),
            "encounter": lambda: pick([self.ids(session.encounters), ""]),
            "encounters": lambda: (Encounter("", "Raid", (Squad(self.ids(session.library), 2),)),),
            "fight": lambda: pick([self.ids(session.paused_fights), ""]),
            "id": lambda: self.ids((*session.library, *session.encounters)),
            "handout": lambda: self.ids(session.handouts),
            "step": lambda: pick([1, -1]),
            "scene before": lambda: self.ids(session.scenes),
            "chapter": lambda: pick(["", "One", "Two"]),
            "people": lambda: self.some(session.people.values()),
            "person": lambda: self.ids(session.people.values()),
            "page table": lambda: self.ids(session.pages),
            "rows text": lambda: pick(["Fog\n2d6 eels", "1 Fog\n3 Gale"]),
            "place": lambda: pick((at for at, one in enumerate(session.log) if one.kind == "journal"), -1),
            "evening": lambda: pick([0, 2, 9]),
            "total": lambda: pick([None, 1, 9]),
            "crew": lambda: self.ids(session.creatures),
            "countdown": lambda: self.ids(session.countdowns),
            "image": lambda: pick(["", "picture"]),
            "images": lambda: {"picture": b"pixels"},
            "house_rules": lambda: HouseRules(
                pick([True, False]),
                pick([True, False]),
                pick([2, 3, 6]),
                pick([True, False]),
                True,
                pick([True, False]),
            ),
        }
        choose = special.get((command, name)) or next(
            (choose for names, choose in usual.items() if name in names.split()), None
        )
        assert choose, f"Teach random play about {command}.{name}"
        return choose()


def random_command(session, random, command):
    arguments = Arguments(session, random, command)
    return command(
        **{field.name: arguments.value(field.name, field.type) for field in msgspec.structs.fields(command)}
    )


def random_game_change(session, random):
    """Another game altogether, or this one less a procedure or a thing of a list. It may be refused."""
    game = session.ruleset
    if random.random() < 0.25:
        return game_change(session, Revision(built_in(random.choice(game_ids()))))
    keys = [one.name for one in msgspec.structs.fields(game) if one.default is None or one.default == ()]
    key = random.choice([key for key in (*keys, "skills", "trackers") if getattr(game, key)])
    if isinstance(things := getattr(game, key), tuple):
        gone = random.choice(things)
        return game_change(session, Revision(replace(game, **{key: tuple(x for x in things if x != gone)})))
    return game_change(session, Revision(replace(game, **{key: None})))
