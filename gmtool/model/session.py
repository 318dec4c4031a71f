"""The whole state of a campaign."""

from typing import Annotated

from msgspec import Meta

from gmtool.errors import Refusal
from gmtool.model.check import Check
from gmtool.model.creature import PARTY, Character, Creature, Foe, Stash
from gmtool.model.fight import Encounter, Fight
from gmtool.model.log import Log
from gmtool.model.map import Map
from gmtool.model.page import Origin, Page
from gmtool.model.pictures import Picture
from gmtool.model.ruleset import HouseRules, RestRules, Ruleset
from gmtool.model.scene import FIRST_SCENE, Countdown, Handout, LiveScene, Scene, Total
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
    # The latest plain dice, until the next check.
    total: Total | None = None
    scene: LiveScene = LiveScene()
    # In the order of play. Those of a chapter stand together.
    scenes: tuple[Scene, ...] = ()
    # Those who last, by id.
    people: dict[str, Foe] = {}
    pages: tuple[Page, ...] = ()
    # By the file's path, from the name of the imported folder on.
    origins: dict[str, Origin] = {}
    countdowns: tuple[Countdown, ...] = ()
    handouts: tuple[Handout, ...] = ()
    # Image files by the hash of their content.
    images: dict[str, Picture] = {}
    log: Log = Log()

    @property
    def rules_alone(self) -> "Session":
        """For what is remembered from one action to the next, and so must depend on nothing else."""
        return Session("", "", self.ruleset, self.house_rules)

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
        return tuple([character for character in self.characters if not character.retired])

    @property
    def present(self) -> tuple[Character, ...]:
        """Those whom "the party" means in a line or a form."""
        return tuple(character for character in self.party if not (character.dead or character.away))

    @property
    def paused_foes(self) -> tuple[Foe, ...]:
        return tuple(foe for fight in self.paused_fights for foe in fight.foes)

    @property
    def foes(self) -> tuple[Foe, ...]:
        """Everyone in play whom the GM plays: the running fight's own foes, and the people in the scene."""
        foes = self.fight.foes if self.fight else ()
        return (*foes, *self.people_here) if self.scene.people else foes

    @property
    def opponents(self) -> tuple[Foe, ...]:
        """Those whom "foes" means in a line or a form. In a fight, that leaves out who only stands by."""
        fight = self.fight
        return (
            (*fight.foes, *(one for one in self.people_here if fight.combatant(one.id)))
            if fight
            else self.foes
        )

    @property
    def people_here(self) -> tuple[Foe, ...]:
        return tuple(self.people[one] for one in self.scene.people if one in self.people)

    @property
    def elsewhere(self) -> tuple[Foe, ...]:
        """Out of play and out of the players' sight, though time passes for them."""
        absent = (one for one in self.people.values() if one.id not in self.scene.people)
        return (*self.paused_foes, *absent)

    @property
    def everyone(self) -> tuple[Creature, ...]:
        """All for whom time passes: in play or not, retired or not."""
        return (*self.characters, *self.foes, *self.elsewhere)

    def find_elsewhere(self, creature_id: str) -> Foe | None:
        if creature_id in self.people and creature_id not in self.scene.people:
            return self.people[creature_id]
        return next((foe for foe in self.paused_foes if foe.id == creature_id), None)

    @property
    def present_scene(self) -> Scene:
        """Play needs no prepared scene. One that is not among `scenes` has the handouts that no other has."""
        live = self.scene
        if scene := next((scene for scene in self.scenes if scene.id == live.id), None):
            return scene
        taken = {handout for scene in self.scenes for handout in scene.handouts}
        return Scene(
            live.id,
            "First scene" if live.id == FIRST_SCENE else "Unnamed scene",
            title=live.title,
            backdrop=live.backdrop,
            handouts=tuple(one.id for one in self.handouts if one.id not in taken),
            played=True,
        )

    @property
    def map(self) -> Map | None:
        """That of the present scene."""
        return next((scene.map for scene in self.scenes if scene.id == self.scene.id), None)

    @property
    def zones(self) -> tuple[str, ...]:
        """A fight's zones include those of the map."""
        if self.fight:
            return self.fight.zones
        return tuple(zone.name for zone in self.map.zones) if self.map else ()

    @property
    def creatures(self) -> tuple[Creature, ...]:
        """Everyone in play: the party, then those whom the GM plays."""
        return (*self.party, *self.foes)

    def find(self, creature_id: str) -> Creature | None:
        for character in self.characters:
            if character.id == creature_id:
                return character
        for foe in self.foes:
            if foe.id == creature_id:
                return foe
        return self.stash if self.stash.id == creature_id else None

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
