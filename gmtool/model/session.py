"""The whole state of a campaign."""

from typing import Annotated

from msgspec import Meta

from gmtool.errors import Refusal
from gmtool.model.check import Check
from gmtool.model.creature import PARTY, Character, Creature, Foe, Stash
from gmtool.model.fight import Encounter, Fight
from gmtool.model.log import Log
from gmtool.model.pictures import Picture
from gmtool.model.ruleset import HouseRules, RestRules, Ruleset
from gmtool.model.scene import Countdown, Handout, Scene
from gmtool.model.status import Status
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
    rest_rules: RestRules = RestRules()
    clock: Clock = Clock()
    characters: tuple[Character, ...] = ()
    stash: Stash = Stash(PARTY, "The party", {})
    # Those that the GM has made, beside the game's.
    statuses: tuple[Status, ...] = ()
    fight: Fight | None = None
    paused_fights: tuple[Fight, ...] = ()
    library: tuple[Foe, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    # Healer and patient, for each healing of this shift or day.
    healings: tuple[tuple[str, str], ...] = ()
    # A secret check lies on top of the public one, which stays on the table screen.
    public_check: Check | None = None
    secret_check: Check | None = None
    # Checks before those, for as long as one has a hit waiting or can be pushed. The latest is last.
    earlier_checks: tuple[Check, ...] = ()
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
    def checks(self) -> list[Check]:
        """All that are still in play, the latest first."""
        return [
            check for check in (self.secret_check, self.public_check, *reversed(self.earlier_checks)) if check
        ]

    @property
    def party(self) -> tuple[Character, ...]:
        return tuple(character for character in self.characters if not character.retired)

    @property
    def present(self) -> tuple[Character, ...]:
        """Those whom "the party" means in a line or a form."""
        return tuple(character for character in self.party if not (character.dead or character.away))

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
        for creature in (*self.characters, *self.foes, self.stash):
            if creature.id == creature_id:
                return creature
        return None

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
