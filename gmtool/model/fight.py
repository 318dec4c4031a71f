"""Fights, and encounters prepared for them."""

from typing import Annotated

from msgspec import Meta

from gmtool.model.creature import Foe
from gmtool.record import Count, Index, Record

MOST_FOES = 500
FoeCount = Annotated[int, Meta(ge=1, le=MOST_FOES)]


class Combatant(Record, frozen=True):
    id: str
    actions_left: Count
    zone: str = ""
    reserve: bool = False
    # The fight's turn counter when this one last acted.
    acted_at: Index = 0
    skills_used: tuple[str, ...] = ()


class Fight(Record, frozen=True):
    id: str
    name: str
    round: Index = 1
    turn: Index = 0
    combatants: tuple[Combatant, ...] = ()
    foes: tuple[Foe, ...] = ()
    zones: tuple[str, ...] = ()
    # How many of each name there have ever been, so that no number is used twice.
    numbers: dict[str, Index] = {}
    public_numbers: dict[str, Index] = {}
    # From its encounter, for the GM alone.
    notes: str = ""
    # Only hidden foes have been added, so the players do not know that there is a fight.
    hidden: bool = False

    def combatant(self, creature_id: str) -> Combatant | None:
        for combatant in self.combatants:
            if combatant.id == creature_id:
                return combatant
        return None


class Squad(Record, frozen=True):
    """Copies of one foe of the library, or one person."""

    foe: str
    count: FoeCount = 1
    zone: str = ""
    reserve: bool = False


class Encounter(Record, frozen=True):
    id: str
    name: str
    squads: tuple[Squad, ...] = ()
    zones: tuple[str, ...] = ()
    party_zone: str = ""
    notes: str = ""
