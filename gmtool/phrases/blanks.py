"""What each word in capitals stands for in a pattern."""

import re
from collections.abc import Iterable, Iterator
from typing import Protocol

from gmtool.model.creature import LARGEST_TOKEN, Creature
from gmtool.model.fight import MOST_FOES
from gmtool.model.scene import MOST_STEPS
from gmtool.model.tracker import HEALTH, Tracker
from gmtool.phrases import slots
from gmtool.phrases.amount_slots import AmountSlot, CountSlot, PriceSlot
from gmtool.phrases.names import Name
from gmtool.phrases.slots import NameSlot, NumberSlot
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.record import LARGEST, LARGEST_TALLY, MOST_DICE
from gmtool.rules.campaign.house_rules import HouseRule, house_rules_of
from gmtool.rules.campaign.maps.grid import MOST_SQUARES
from gmtool.rules.campaign.people import HULL
from gmtool.rules.campaign.tables import tables_of
from gmtool.rules.creatures.sheets import roll_names
from gmtool.rules.creatures.standing import trackers_of
from gmtool.rules.creatures.statuses import known_statuses
from gmtool.rules.engine.records import Identified, Named
from gmtool.rules.procedures.abilities import weapons_of


class _Kept(Identified, Named, Protocol):
    pass


def _plain(names: Iterable[str]) -> Iterator[Name]:
    return (Name(name, name) for name in names)


def _by_name(things: Iterable[Named]) -> Iterator[Name]:
    return _plain(thing.name for thing in things)


def _by_id(things: Iterable[_Kept]) -> Iterator[Name]:
    return (Name(thing.name, thing.id) for thing in things)


def _labelled(creatures: Iterable[Creature]) -> Iterator[Name]:
    return (Name(creature.label, creature.id) for creature in creatures)


def _creatures(known: Vocabulary, _: None) -> Iterator[Name]:
    return _labelled(known.session.creatures)


def _holder(known: Vocabulary, owner: str | bool) -> Creature:
    """The keyword `party` has the value True."""
    return known.session.creature(owner) if isinstance(owner, str) else known.session.stash


def _items(known: Vocabulary, owner: str | bool) -> Iterator[Name]:
    return _by_id(_holder(known, owner).gear)


def _abilities(known: Vocabulary, user: str) -> Iterator[Name]:
    creature = known.session.creature(user)
    return _by_id([*creature.abilities, *weapons_of(known.session.ruleset, creature)])


def _learned(known: Vocabulary, owner: str) -> Iterator[Name]:
    creature = known.session.creature(owner)
    return _by_id([*creature.abilities, *creature.talents])


def _optional_talents(known: Vocabulary, owner: str | None) -> Iterator[Name]:
    creature = known.session.find(owner or "")
    return _by_name(
        one for one in ((*creature.talents, *creature.statuses) if creature else ()) if one.optional
    )


def _all_trackers(known: Vocabulary, _: None) -> Iterator[Name]:
    session = known.session
    own = (tracker for one in (*session.creatures, session.stash) for tracker in one.trackers)
    return _trackers(
        {(tracker.key, tracker.name): tracker for tracker in (*session.ruleset.trackers, *own)}.values()
    )


def _counters(known: Vocabulary, owner: str | bool) -> Iterator[Name]:
    trackers = trackers_of(known.session.ruleset, _holder(known, owner))
    return _trackers(tracker for tracker in trackers if tracker.drains and not tracker.out)


def _borne(known: Vocabulary, bearer: str) -> Iterator[Name]:
    return _by_id(status for status in known.session.creature(bearer).statuses if not status.quiet)


def _kinds(known: Vocabulary, _: None) -> Iterator[Name]:
    return (
        Name(name, name, f"{name}s") for name in dict.fromkeys(foe.name for foe in known.session.opponents)
    )


def _foci(known: Vocabulary, of: tuple[str, str]) -> Iterator[Name]:
    skill = known.session.ruleset.skill(of[0])
    foci: list[Named] = [] if of[1] else [*skill.specializations, *skill.uses]
    return _by_name(foci)


def _skills(known: Vocabulary, _: None) -> Iterator[Name]:
    skills = known.session.ruleset.skills
    yield from (Name(skill.name, (skill.name, "")) for skill in skills)
    for skill in skills:
        yield from (Name(focus.label, (skill.name, focus.label)) for focus in _foci(known, (skill.name, "")))


def _trackers(trackers: Iterable[Tracker]) -> Iterator[Name]:
    return (Name(one.name, one.key, "health hp" * (one.key == HEALTH and one != HULL)) for one in trackers)


def _rolls(known: Vocabulary, _: None) -> Iterator[Name]:
    """Those in the tray, and anyone else's latest. Each is its check's id, and its place there."""
    seen: set[str] = set()
    for check in known.session.checks:
        for at, roll in enumerate(check.rolls):
            if check is known.session.check:
                yield Name(roll.side.name or "Open pool", (check.id, at), str(at + 1))
            elif roll.side.actor and roll.side.actor not in seen:
                yield Name(roll.side.name, (check.id, at))
        seen |= {roll.side.actor for roll in check.rolls}


def _statuses(known: Vocabulary, _: None) -> Iterator[Name]:
    return _plain(dict.fromkeys(status.name for one in known.session.creatures for status in one.statuses))


def _afflictions(known: Vocabulary, victim: str) -> Iterator[Name]:
    return _by_id(known.session.creature(victim).afflictions)


def _tiers(known: Vocabulary, _: None) -> Iterator[Name]:
    rules = known.session.ruleset.disguise
    return _by_name(rules.tiers if rules else ())


def _studies(known: Vocabulary, student: str) -> Iterator[Name]:
    return _plain(study.language for study in known.session.character(student).studies)


def _settings(known: Vocabulary, rule: HouseRule) -> Iterator[Name]:
    for value, wording in rule.choices:
        yield Name(wording, value, {True: "on", False: "off"}[value] if isinstance(value, bool) else "")


def _prepared(known: Vocabulary, _: None) -> Iterator[Name]:
    return _by_id([*known.session.library, *known.session.encounters, *known.session.people.values()])


def _models(known: Vocabulary, _: None) -> Iterator[Name]:
    """A person takes the place of a foe of the library with the same name."""
    models = {foe.name: foe for foe in (*known.session.library, *known.session.people.values())}
    return (Name(foe.name, foe, f"{foe.name}s") for foe in models.values())


def _scenes(known: Vocabulary, _: None) -> Iterator[Name]:
    return _by_id(known.session.scenes)


def _zones(known: Vocabulary, _: None) -> Iterator[Name]:
    return _plain(known.session.zones)


def _pins(known: Vocabulary, _: None) -> Iterator[Name]:
    pins = known.session.map.pins if known.session.map else ()
    return (Name(" ".join(re.findall(r"\w+", pin.notes)[:8]) or "pin", pin.id) for pin in pins)


_SOMEONE = "a character or foe"

_BLANKS = (
    NameSlot("WHO", _SOMEONE, _creatures),
    NameSlot("TARGET", _SOMEONE, _creatures),
    NameSlot("OWNER", _SOMEONE, _creatures),
    NameSlot("MEMBER", _SOMEONE, _creatures),
    NameSlot("CHARACTER", "a character", lambda known, _: _labelled(known.session.party)),
    NameSlot("ANYONE", "a character", lambda known, _: _labelled(known.session.characters)),
    NameSlot(
        "RETIRED",
        "a retired character",
        lambda known, _: _labelled(one for one in known.session.characters if one.retired),
    ),
    NameSlot("FOE", "a foe in the fight", lambda known, _: _labelled(known.session.foes)),
    NameSlot("KIND", "a kind of foe in the fight", _kinds),
    NameSlot("MODEL", "a foe of the library", _models),
    NameSlot("PERSON", "a person", lambda known, _: _by_id(known.session.people.values())),
    NameSlot("GUEST", "a person in the scene", lambda known, _: _by_id(known.session.people_here)),
    NameSlot(
        "FIGHTER",
        "a character or person",
        lambda known, _: _labelled((*known.session.party, *known.session.people.values())),
    ),
    slots.WholeNameSlot(
        "MINION",
        "a foe in the fight",
        lambda known, _: _labelled(known.session.fight.foes if known.session.fight else ()),
    ),
    slots.SceneSlot("DESTINATION", "a scene", _scenes),
    NameSlot("SCENE", "a scene", _scenes),
    NameSlot("LATER", "a scene", _scenes),
    NameSlot(
        "CHAPTER",
        "a chapter",
        lambda known, _: _plain(dict.fromkeys(one.chapter for one in known.session.scenes if one.chapter)),
    ),
    NameSlot("PAGE", "a page", lambda known, _: _by_id(known.session.pages)),
    NameSlot("TABLE", "a table", lambda known, _: _by_id(tables_of(known.session))),
    NameSlot("ENCOUNTER", "a prepared encounter", lambda known, _: _by_id(known.session.encounters)),
    NameSlot("PREPARED", "a foe, encounter or person", _prepared),
    NameSlot("PAUSED", "a paused fight", lambda known, _: _by_id(known.session.paused_fights)),
    NameSlot("ZONE", "a zone", _zones),
    NameSlot("PIN", "a pin", _pins),
    NameSlot("SKILL", "a skill", _skills),
    NameSlot("FOCUS", "a specialization", _foci, ("SKILL",)),
    NameSlot("ATTRIBUTE", "an attribute", lambda known, _: _by_name(known.session.ruleset.attributes)),
    NameSlot(
        "SCORE", "an attribute", lambda known, _: _by_name(known.session.ruleset.attributes), yields=True
    ),
    NameSlot(
        "ROLLED",
        "a skill, an attribute or defense",
        lambda known, _: _plain(dict.fromkeys(roll_names(known.session.ruleset))),
    ),
    NameSlot("ABILITY", "one of their abilities or weapons", _abilities, ("WHO",), yields=True),
    NameSlot(
        "LISTED",
        "one of the game's abilities",
        lambda known, _: (Name(one.name, one) for one in known.session.ruleset.abilities),
    ),
    NameSlot(
        "DIE",
        "the die of a rare item",
        lambda known, _: (Name(f"d{sides}", sides) for sides in known.session.ruleset.rare_dice),
    ),
    NameSlot(
        "GAMETABLE", "one of the game's tables", lambda known, _: _by_name(known.session.ruleset.tables)
    ),
    NameSlot("LEARNED", "one of their abilities or talents", _learned, ("WHO", "OWNER")),
    NameSlot("TALENT", "one of their optional talents", _optional_talents, ("WHO",)),
    NameSlot(
        "KNOWN", "a status", lambda known, _: (Name(one.name, one) for one in known_statuses(known.session))
    ),
    NameSlot("MADE", "a status that you made", lambda known, _: _by_name(known.session.statuses)),
    NameSlot("BORNE", "one of their statuses", _borne, ("WHO",)),
    NameSlot(
        "MATERIAL",
        "a material",
        lambda known, _: _by_name(rules.materials if (rules := known.session.ruleset.mending) else ()),
    ),
    NameSlot("ITEM", "one of their items", _items, ("WHO", "party")),
    NameSlot("PIECE", "one of their items", _items, ("WHO", "OWNER")),
    NameSlot("TRACKER", "a tracker", _all_trackers),
    NameSlot("COUNTER", "one of their counters", _counters, ("WHO", "party")),
    NameSlot("CONDITION", "a condition", lambda known, _: _trackers(known.session.ruleset.conditions)),
    NameSlot("STATUS", "a status", _statuses),
    NameSlot("BENEFIT", "a benefit", lambda known, _: _by_name(known.session.ruleset.benefits)),
    NameSlot("ROLL", "a roll in the tray", _rolls),
    NameSlot("POISON", "a poison", lambda known, _: _by_name(known.session.ruleset.poisons)),
    NameSlot("AILMENT", "a kind of affliction", lambda known, _: _plain(known.session.ruleset.afflictions)),
    NameSlot("AFFLICTION", "one of their afflictions", _afflictions, ("WHO", "TARGET")),
    NameSlot("TIER", "a kind of disguise", _tiers),
    NameSlot("LANGUAGE", "a language that they study", _studies, ("CHARACTER",)),
    NameSlot("COUNTDOWN", "a countdown", lambda known, _: _by_id(known.session.countdowns)),
    NameSlot("HANDOUT", "a handout", lambda known, _: _by_id(known.session.handouts)),
    NameSlot(
        "RULE",
        "a house rule",
        lambda known, _: (Name(rule.label, rule) for rule in house_rules_of(known.session.ruleset)),
    ),
    NameSlot("SETTING", "one of its settings", _settings, ("RULE",)),
    NameSlot("ACTION", "a menu action", lambda known, _: known.actions),
    AmountSlot("MODIFIER", "a modifier like +1", -MOST_DICE, MOST_DICE, dice=False, opening="[+-]"),
    AmountSlot("CHANGE", "a change like +1 or -1", -LARGEST, opening="[+-]"),
    AmountSlot("STEPS", "a number of steps, like 2 or -1", -LARGEST),
    AmountSlot("DICE", "dice like 2d6+3", -LARGEST, opening="([0-9]+[+-])*[0-9]*d[0-9%]"),
    NumberSlot("NEED", "a number of successes"),
    slots.PercentSlot("PERCENT", "a place on the map, in percent"),
    NumberSlot("WIDTH", "a number of squares", 1, LARGEST_TOKEN),
    NumberSlot("SQUARES", "a number of squares", 1, MOST_SQUARES),
    NumberSlot("FIXED", "a number of successes"),
    AmountSlot("AMOUNT", "an amount"),
    AmountSlot("NUMBER", "a number", dice=False),
    NumberSlot("POTENCY", "a potency", 0, MOST_DICE),
    CountSlot("COUNT", "a number of foes", 1, MOST_FOES),
    AmountSlot("SIZE", "a number of steps", 1, MOST_STEPS, dice=False),
    AmountSlot("HEALTH", "an amount of health", 1),
    AmountSlot("ACTIONS", "a number of actions", 1, dice=False),
    AmountSlot("ATTACK", "an attack value", dice=False),
    AmountSlot("DEFENSE", "a defense value", dice=False),
    slots.NumbersSlot("SHARES", "the first part's dice of each kind, like 3 1 1"),
    slots.NumbersSlot("PLACES", "the places of dice, counted from the left"),
    PriceSlot("PRICE", "a price"),
    slots.PoolSlot("POOL", "a pool of dice"),
    slots.FacesSlot("FACES", "the faces of the dice"),
    slots.NewNameSlot("NAME", "a name"),
    slots.NewFoeSlot("STRANGER", "a name"),
    slots.NewNameSlot("GIVEN", "a status"),
    slots.NewNameSlot("SUPPLY", "an item"),
    slots.NumbersSlot("CALLED", "the total, or the faces of the dice"),
    slots.NumbersSlot("GOT", "the number of successes"),
    slots.NumbersSlot("BANES", "the number of banes"),
    slots.NumbersSlot("WEAR", "the number of banes on gear dice"),
    AmountSlot("MOVE", "a change like +1 or -1", -LARGEST_TALLY, LARGEST_TALLY, opening="[+-]"),
    AmountSlot("TALLY", "an amount", 0, LARGEST_TALLY),
    AmountSlot("LEVEL", "a number", 0, LARGEST_TALLY, dice=False),
    AmountSlot("QUANTITY", "a quantity", 1, opening="[0-9d]"),
    AmountSlot("HEALING", "an amount"),
    AmountSlot("ARMOR", "an amount of armor", 1, MOST_DICE, dice=False),
    *(
        AmountSlot(key, "a number", 1, dice=False)
        for key in ("MOST", "ROUNDS", "COST", "USES", "DAYS", "SHIFTS", "STRETCHES")
    ),
    slots.NewNameSlot("PLACE", "a new zone"),
    slots.TextSlot("TEXT", "some text"),
)

BLANKS = {slot.key: slot for slot in _BLANKS}
