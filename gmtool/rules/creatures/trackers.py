"""Health, Stress, conditions and gear bonuses."""

from typing import Any

from gmtool.dice.amounts import Amount
from gmtool.errors import Refusal
from gmtool.model.creature import HEALTH, STRESS, Creature, Foe, Item
from gmtool.model.session import Session
from gmtool.record import LARGEST, Change, Count
from gmtool.rules.creatures.standing import out_word
from gmtool.rules.engine.play import Command, Play, by_id, offered
from gmtool.rules.engine.wording import Private, listed, listed_with_numbers, signed

BROKEN_RULE = "Broken gear stays broken"


def tracker_name(session: Session, tracker: str) -> str:
    return {HEALTH: session.ruleset.health_name, STRESS: "Stress"}.get(tracker, tracker)


def highest(session: Session, creature: Creature, tracker: str) -> int:
    if tracker == HEALTH:
        return creature.max_health
    if tracker == STRESS:
        offered(session.ruleset, session.ruleset.push, "Stress")
        return LARGEST
    if all(condition.name != tracker for condition in session.ruleset.conditions):
        raise Refusal(f"{session.ruleset.name} has no condition called {tracker}.")
    return session.house_rules.out_at_level


def _with_level(levels: dict[str, int], tracker: str, level: int | None) -> dict[str, int]:
    others = {name: known for name, known in levels.items() if name != tracker}
    return others if level is None else {**others, tracker: level}


def adjust(play: Play, creature_id: str, tracker: str, change: int, secret: bool = False) -> int:
    """Move a tracker within its range and return how far it moved.

    A secret change leaves what the players believe as it was; a public one moves both.
    """
    creature = play.session.creature(creature_id)
    most = highest(play.session, creature, tracker)
    level = max(0, min(most, creature.level(tracker) + change))
    believed = creature.public_level(tracker)
    if creature.public_label is None:
        believed = level
    elif not secret:
        believed = max(0, min(most, believed + change))
    changes: dict[str, Any] = {
        "believed": _with_level(creature.believed, tracker, None if believed == level else believed)
    }
    if tracker in (HEALTH, STRESS):
        changes[tracker] = level
    else:
        changes["conditions"] = _with_level(creature.conditions, tracker, level or None)
    play.set_creature(creature_id, **changes)

    after = play.session.creature(creature_id)
    word = out_word(play.session, after)
    if word and word != out_word(play.session, creature):
        unseen = secret or word != out_word(play.session, after, public=True)
        play.log("tracker", after, f" is {word}", secret=unseen)
    return level - creature.level(tracker)


def reading(session: Session, creature_id: str, tracker: str) -> Private:
    creature = session.creature(creature_id)
    most = f"/{creature.max_health}" if tracker == HEALTH else ""
    return Private(f" (now {creature.level(tracker)}{most})")


class AdjustTracker(Command, frozen=True):
    """`tracker` is HEALTH, STRESS or the name of a condition."""

    creatures: tuple[str, ...]
    tracker: str
    change: Change | Amount
    secret: bool = False

    def apply(self, play: Play) -> str:
        [change] = play.add_up(self.change)
        who = listed_with_numbers(map(play.session.creature, self.creatures))
        for creature_id in dict.fromkeys(self.creatures):
            adjust(play, creature_id, self.tracker, change.total, self.secret)
        what = f": {signed(change.total)} {tracker_name(play.session, self.tracker)}"
        now = reading(play.session, self.creatures[0], self.tracker) if len(self.creatures) == 1 else ""
        dice = Private(change.aside)
        play.log("tracker", who, what, now, dice, secret=self.secret, about=self.creatures, first=True)
        return who.text + what


class SetTracker(Command, frozen=True):
    """Set in the open, the level is also what the players believe."""

    creatures: tuple[str, ...]
    tracker: str
    level: Count | Amount
    secret: bool = False

    def apply(self, play: Play) -> str:
        [level] = play.add_up(self.level)
        who = listed_with_numbers(map(play.session.creature, self.creatures))
        for one in map(play.session.creature, dict.fromkeys(self.creatures)):
            if not self.secret:
                play.set_creature(one.id, believed=_with_level(one.believed, self.tracker, None))
            adjust(play, one.id, self.tracker, level.total - one.level(self.tracker), self.secret)
        what = f": {tracker_name(play.session, self.tracker)} to {level.total}"
        now = reading(play.session, self.creatures[0], self.tracker) if len(self.creatures) == 1 else ""
        dice = Private(level.aside)
        play.log("tracker", who, what, now, dice, secret=self.secret, about=self.creatures, first=True)
        return who.text + what


def gear_state(item: Item) -> str:
    return f"{item.name} is broken" if item.broken else f"{item.name} is +{item.bonus}"


class AdjustGear(Command, frozen=True):
    owner: str
    item: str
    change: Change | Amount

    def apply(self, play: Play) -> str:
        [change] = play.add_up(self.change)
        owner = play.session.creature(self.owner)
        item = by_id(owner.gear, self.item, "item")
        if item.broken and change.total > 0:
            raise Refusal(f"{BROKEN_RULE}: {item.name} cannot be mended. Undo, or edit the sheet.")
        play.set_item(owner.id, item.id, bonus=max(0, min(item.max_bonus, item.bonus + change.total)))
        item = by_id(play.session.creature(owner.id).gear, item.id, "item")
        return play.log(
            "tracker", owner, f": {gear_state(item)}", Private(change.aside), secret=isinstance(owner, Foe)
        )


class RevealTrackers(Command, frozen=True):
    """Show the players what changed in secret."""

    creatures: tuple[str, ...]

    def apply(self, play: Play) -> str:
        for creature_id in self.creatures:
            play.set_creature(creature_id, believed={}, believed_afflictions=())
        who = listed(map(play.session.creature, self.creatures))
        return play.log("tracker", "Reveal the true state of ", who, about=self.creatures)


class DeclareDead(Command, frozen=True):
    creatures: tuple[str, ...]
    dead: bool = True

    def apply(self, play: Play) -> str:
        for creature_id in self.creatures:
            play.set_creature(creature_id, dead=self.dead)
        who = listed(map(play.session.creature, self.creatures))
        return play.log("tracker", who, ": dead" if self.dead else ": alive after all", about=self.creatures)


# What a roll may leave on a creature: its field, its name, and its value once it is cleared.
_MARKS: dict[str, tuple[str, object]] = {
    "disguise": ("Disguise", None),
    "stealth": ("Stealth", None),
    "bonus_dice": ("Bonus dice", 0),
    "defense_dice": ("Defense bonus", 0),
    "exposures": ("Poison to resist", ()),
}


def marks_on(creature: Creature) -> dict[str, str]:
    """Their names, by field."""
    return {mark: name for mark, (name, cleared) in _MARKS.items() if getattr(creature, mark) != cleared}


class ClearMark(Command, frozen=True):
    creatures: tuple[str, ...]
    mark: str

    def apply(self, play: Play) -> str:
        if self.mark not in _MARKS:
            raise Refusal(f"There is no mark called {self.mark} to clear.")
        name, cleared = _MARKS[self.mark]
        marked = [one.id for one in map(play.session.creature, self.creatures) if self.mark in marks_on(one)]
        if not marked:
            return "Nothing to clear"
        for creature_id in marked:
            play.set_creature(creature_id, **{self.mark: cleared})
        who = listed(map(play.session.creature, marked))
        return play.log("tracker", who, f": {name.lower()} cleared", secret=True, about=marked)
