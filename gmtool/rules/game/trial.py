"""A roll by a made-up character, to try a game that no campaign has yet."""

from typing import NamedTuple

from msgspec.structs import replace

from gmtool.dice.shown import ShownGroup, shown
from gmtool.dice.sources import DiceSource
from gmtool.model.check import Side
from gmtool.model.creature import Item, Training
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.rules.checks.pool_odds import PoolChance, pool_chances
from gmtool.rules.checks.pools import build_pool
from gmtool.rules.checks.push import Push, push_obstacle
from gmtool.rules.creatures.sheets import blank_character, within_range
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.running import run
from gmtool.rules.procedures.check import RollCheck

_TESTER = "tester"


class TrialSheet(NamedTuple):
    skill: str
    score: int
    rank: int
    gear: int
    rare_die: int | None
    expert: bool
    # By tracker.
    levels: dict[str, int]
    modifier: int
    need: int


class Trial:
    """Only for a ruleset with no fault. It plays by the very rules that a campaign would."""

    def __init__(self, ruleset: Ruleset, sheet: TrialSheet) -> None:
        gear = Item("gear", "Gear", sheet.gear, sheet.gear, used_for=sheet.skill, rare_die=sheet.rare_die)
        tester = replace(
            blank_character(ruleset, "Tester"),
            id=_TESTER,
            attributes={one.name: sheet.score for one in ruleset.attributes},
            skills={sheet.skill: Training(sheet.rank, expert=sheet.expert)},
            gear=(gear,),
            levels=sheet.levels,
        )
        session = Session("", "", ruleset, ruleset.house_rules, ruleset.rest)
        stash = replace(session.stash, levels=sheet.levels)
        self._start = self._session = replace(
            session, characters=(within_range(session, tester),), stash=within_range(session, stash)
        )
        self._roll = RollCheck(Side(_TESTER, sheet.skill, modifier=sheet.modifier), sheet.need)
        self.plan = self._roll.plan(self._start)
        built = build_pool(self._start, self._roll.side)
        self._pool, self.explanation = built.pool, built.explanation
        self.chances: list[PoolChance] = list(pool_chances(ruleset, built.pool, built.joining, sheet.need))
        # What the log says of the latest throw.
        self.told: list[str] = []

    @property
    def obstacle(self) -> str:
        """What forbids a push now, or nothing."""
        check = self._session.check
        return push_obstacle(self._session, check, 0) if check else "Roll first."

    @property
    def dice(self) -> tuple[ShownGroup, ...]:
        check = self._session.check
        return shown(check.rolls[0].pool if check else self._pool, not self.obstacle)

    def _play(self, command: Command, dice: DiceSource) -> None:
        outcome = run(self._session, command, dice)
        self.told += [entry.text for entry in outcome.session.log.since(self._session.log)]
        self._session = outcome.session
        for due in outcome.due:
            self._play(due, dice)

    def roll(self, dice: DiceSource) -> None:
        self._session, self.told = self._start, []
        self._play(self._roll, dice)

    def push(self, dice: DiceSource) -> None:
        self.told = []
        self._play(Push(), dice)
