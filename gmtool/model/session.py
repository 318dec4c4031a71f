"""The whole state of a campaign."""

from typing import Annotated

from msgspec import Meta

from gmtool.errors import Refusal
from gmtool.model.check import Check
from gmtool.model.creature import Character, Creature, Foe
from gmtool.model.fight import Encounter, Fight
from gmtool.model.log import Log
from gmtool.model.pictures import Picture
from gmtool.model.ruleset import HouseRules, Ruleset
from gmtool.model.scene import Countdown, Handout, Scene
from gmtool.record import Record

Ordinal = Annotated[int, Meta(ge=1)]


class Clock(Record, frozen=True):
    week: Ordinal = 1
    day: Ordinal = 1
    shift: Ordinal = 1
    stretch: Ordinal = 1


class Session(Record, frozen=True):
    id: str
    title: str
    ruleset: Ruleset
    house_rules: HouseRules = HouseRules()
    clock: Clock = Clock()
    characters: tuple[Character, ...] = ()
    fight: Fight | None = None
    paused_fights: tuple[Fight, ...] = ()
    library: tuple[Foe, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    # Healer and patient, for each healing of this shift.
    healings: tuple[tuple[str, str], ...] = ()
    # A secret check lies on top of the public one, which stays on the table screen.
    public_check: Check | None = None
    secret_check: Check | None = None
    scene: Scene = Scene()
    countdowns: tuple[Countdown, ...] = ()
    handouts: tuple[Handout, ...] = ()
    notes: str = ""
    # Image files by the hash of their content.
    images: dict[str, Picture] = {}
    log: Log = Log()

    @property
    def check(self) -> Check | None:
        return self.secret_check or self.public_check

    @property
    def party(self) -> tuple[Character, ...]:
        return tuple(character for character in self.characters if not character.retired)

    @property
    def present(self) -> tuple[Character, ...]:
        """Those whom "the party" means in a line or a form."""
        return tuple(character for character in self.party if not character.dead)

    @property
    def paused_foes(self) -> tuple[Foe, ...]:
        return tuple(foe for fight in self.paused_fights for foe in fight.foes)

    @property
    def foes(self) -> tuple[Foe, ...]:
        return self.fight.foes if self.fight else ()

    @property
    def creatures(self) -> tuple[Creature, ...]:
        """Everyone in play: the party, then the foes of the running fight."""
        return (*self.party, *self.foes)

    def find(self, creature_id: str) -> Creature | None:
        everyone: tuple[Creature, ...] = (*self.characters, *self.foes)
        return next((creature for creature in everyone if creature.id == creature_id), None)

    def creature(self, creature_id: str) -> Creature:
        creature = self.find(creature_id)
        if creature is None:
            raise Refusal("That character or foe is no longer in play." if creature_id else "Choose who.")
        return creature

    def character(self, creature_id: str) -> Character:
        creature = self.creature(creature_id)
        if not isinstance(creature, Character):
            raise Refusal(f"{creature.label} is not a player character.")
        return creature

    def foe(self, creature_id: str) -> Foe:
        creature = self.creature(creature_id)
        if not isinstance(creature, Foe):
            raise Refusal(f"{creature.label} is not a foe.")
        return creature
