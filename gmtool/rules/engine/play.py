"""A command, and the working state that it changes."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from gmtool.bad_value import bad_value
from gmtool.dice.amounts import Amount, Rolled, added_up, dice_of
from gmtool.dice.pool import Group, Pool
from gmtool.dice.sources import DiceSource
from gmtool.errors import Refusal
from gmtool.model.check import Check
from gmtool.model.creature import Character, Creature, Foe, Stash
from gmtool.model.fight import Fight
from gmtool.model.log import Entry, EntryKind, Milestone
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.record import Record
from gmtool.rules.engine.records import by_id, with_record, without
from gmtool.rules.engine.wording import Part, for_gm, for_players, single_spaced

# A pause this long between two log entries starts a new evening.
EVENING_GAP_SECONDS = 6 * 3600


class Command(Record, frozen=True):
    def apply(self, play: "Play") -> str:
        """Change `play`, or raise a Refusal. Returns the name of the undo step."""
        raise NotImplementedError


class DueCommand(Command, frozen=True):
    """A throw that another command calls for. It is a part of that step, unless it waits for real dice."""

    def announce(self, play: "Play") -> None:
        """Log that it waits."""
        raise NotImplementedError


class Question(Refusal):
    """A refusal that the GM can answer by picking one of the offered commands."""

    def __init__(self, message: str, choices: Sequence[tuple[str, Command]]) -> None:
        super().__init__(message)
        self.choices = tuple(choices)


T = TypeVar("T")


def offered(ruleset: Ruleset, rules: T | None, what: str) -> T:
    """A procedure's table, if the game has it."""
    if not rules:
        raise Refusal(f"{ruleset.name} has no {what}.")
    return rules


def named(text: str, what: str) -> str:
    name = single_spaced(text)
    if not name:
        raise Refusal(f"Give the {what} a name.")
    return name


def running_fight(session: Session) -> Fight:
    if session.fight is None:
        raise Refusal("No fight is running. Start one first.")
    return session.fight


def evening_at(session: Session, now: float) -> int:
    last = session.log[-1] if session.log.pages else None
    return last.evening + (now - last.at > EVENING_GAP_SECONDS) if last else 1


def random_id() -> str:
    return os.urandom(5).hex()


class Play:
    """The working state of one command. It is thrown away if the command refuses."""

    # Nobody reads the log of a forecast's fights, so a command may skip words that take time.
    is_watched = True

    def __init__(
        self, session: Session, dice: DiceSource, new_id: Callable[[], str], now: int, blackout: int
    ) -> None:
        self.before = self.session = session
        self.dice = dice
        self.new_id = new_id
        self.entries: list[Entry] = []
        self.warnings: list[str] = []
        # It is logged even if it changes nothing.
        self.has_happened = False
        # Without this, a command that logs nothing gets the name of its step as an entry.
        self.is_trivial = False
        self.offers: list[Question] = []
        self.news: list[str] = []
        self.due: list[DueCommand] = []
        self.now, self.blackout = now, blackout
        self.evening = evening_at(session, now)

    @property
    def ruleset(self) -> Ruleset:
        return self.session.ruleset

    def throw(self, pool: Pool) -> Iterator[Group]:
        """A command throws once. Dice that were rolled are logged, even if they change nothing."""
        self.has_happened |= bool(pool)
        return iter(self.dice.roll(pool) if pool else ())

    def add_up(self, *amounts: int | Amount) -> list[Rolled]:
        thrown = self.throw(tuple(group for amount in amounts for group in dice_of(amount)))
        return [added_up(amount, thrown) for amount in amounts]

    def set(self, **changes: Any) -> None:
        self.session = replace(self.session, **changes)

    def set_scene(self, **changes: Any) -> None:
        self.set(scene=replace(self.session.scene, **changes))

    def set_fight(self, **changes: Any) -> None:
        self.session = replace(self.session, fight=replace(running_fight(self.session), **changes))

    def creature(self, creature_id: str) -> Creature:
        """Time also passes for those who are elsewhere."""
        session = self.session
        return (
            session.find(creature_id) or session.find_elsewhere(creature_id) or session.creature(creature_id)
        )

    def put(self, creature: Creature) -> None:
        """In place of its earlier self, wherever that is."""
        session = self.session
        if isinstance(creature, Character):
            self.set(characters=with_record(session.characters, creature))
        elif isinstance(creature, Stash):
            self.set(stash=creature)
        elif (
            isinstance(creature, Foe)
            and session.fight
            and any(foe.id == creature.id for foe in session.fight.foes)
        ):
            self.set_fight(foes=with_record(session.fight.foes, creature))
        elif isinstance(creature, Foe) and creature.id in session.people:
            self.set(people={**session.people, creature.id: creature})
        elif isinstance(creature, Foe):
            fight = next(fight for fight in session.paused_fights if fight.combatant(creature.id))
            fight = replace(fight, foes=with_record(fight.foes, creature))
            self.set(paused_fights=with_record(session.paused_fights, fight))

    def set_creature(self, creature_id: str, **changes: Any) -> None:
        self.put(replace(self.creature(creature_id), **changes))

    def set_item(self, owner_id: str, item_id: str, **changes: Any) -> None:
        gear = self.creature(owner_id).gear
        self.set_creature(owner_id, gear=with_record(gear, replace(by_id(gear, item_id, "item"), **changes)))

    def show_check(self, check: Check) -> None:
        """Put it in the tray. A public one is also the latest news on the table screen."""
        session, check = self.session, replace(check, shown_at=self.now)
        displaced = (session.secret_check,) if check.secret else (session.public_check, session.secret_check)
        self.set(
            public_check=session.public_check if check.secret else check,
            secret_check=check if check.secret else None,
            earlier_checks=without((*session.earlier_checks, *filter(None, displaced)), check.id),
            total=None,
        )
        if session.scene.shown_total and not check.secret:
            self.set_scene(shown_total=None)

    def set_check(self, check: Check) -> None:
        """In place of its earlier self, wherever that is."""
        session = self.session
        if session.secret_check and session.secret_check.id == check.id:
            self.set(secret_check=check)
        elif session.public_check and session.public_check.id == check.id:
            self.set(public_check=check)
        else:
            self.set(earlier_checks=with_record(session.earlier_checks, check))

    def close_checks(self, outdated: Callable[[Check], bool] = lambda check: True) -> None:
        """They can no longer be pushed."""
        for check in self.session.checks:
            if not check.closed and outdated(check):
                self.set_check(replace(check, closed=True))

    def log(
        self,
        kind: EntryKind,
        *parts: Part,
        secret: bool = False,
        about: Sequence[str] = (),
        check: Check | None = None,
        at: int | None = None,
        shows: str = "",
        milestones: Iterable[Milestone] = (),
    ) -> str:
        """Add an entry and return its text, which often serves as the step's name.

        `at` puts it ahead of the entries for its own consequences.
        """
        text = for_gm(parts)
        fight = self.session.fight
        out_of_sight = (kind == "fight" and fight is not None and fight.hidden) or any(
            isinstance(part, Foe) and self.session.find_elsewhere(part.id) for part in parts
        )
        public = None if secret or out_of_sight else for_players(parts)
        creatures = [*about, *(part.id for part in parts if isinstance(part, Creature))]
        self.entries.insert(
            len(self.entries) if at is None else at,
            Entry(
                self.now,
                kind,
                text,
                self.evening,
                secret=public is None,
                public_text=public if public and public != text else "",
                creatures=tuple(dict.fromkeys(filter(None, creatures))),
                check=check,
                milestones=tuple(milestones) if public else (),
                shows=shows,
                blackout=self.blackout,
            ),
        )
        return text


def validate(command: Command) -> None:
    """Records are checked only as they are read, so nothing may get in that could not be read back."""
    try:
        msgspec.json.decode(msgspec.json.encode(command), type=type(command))
    except msgspec.ValidationError as error:
        bad = bad_value(error)
        field = bad.fields[-1].replace("_", " ") if bad.fields else "value"
        fault = f"must be {bad.bound}" if bad.bound else f"is not allowed: {bad.cause}"
        raise Refusal(f"The {field} {fault}.") from error
    except UnicodeError as error:
        raise Refusal("That text holds a broken character. Type it again.") from error
