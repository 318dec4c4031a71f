"""A play that nobody watches. Commands run in it as at the table, and nothing is logged."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import cast

from msgspec.structs import replace

from gmtool.dice.pool import Pool
from gmtool.dice.sources import RandomDice
from gmtool.model.check import Check
from gmtool.model.fight import Combatant
from gmtool.model.log import EntryKind, Milestone
from gmtool.model.session import Session
from gmtool.rules.engine.play import Play, running_fight
from gmtool.rules.engine.wording import Part


class _QuickDice(RandomDice):
    """`randint` would take a twentieth of a forecast's time."""

    def roll(self, pool: Pool) -> Pool:
        share, thrown = self.random.random, []
        for group in pool:
            sides = group.die.sides
            thrown.append(replace(group, faces=tuple([int(share() * sides) + 1 for _ in range(group.count)])))
        return tuple(thrown)


class Rehearsal(Play):
    """One serves a whole fight. Its dice and its ids follow from `seed`."""

    is_watched = False

    def __init__(self, session: Session, seed: str) -> None:
        dice, ids = _QuickDice(seed), count()
        self.random = dice.random
        super().__init__(session, dice, lambda: f"{seed} {next(ids)}", 0, 0)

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
        return ""

    def place(self, creature_id: str) -> Combatant:
        return cast(Combatant, running_fight(self.session).combatant(creature_id))
