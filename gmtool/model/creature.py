"""Characters and foes, and what they carry and suffer."""

from msgspec.structs import replace

from gmtool.record import Count, DiceCount, Index, Positive, Record

# Keys of the two trackers that are not conditions.
HEALTH = "health"
STRESS = "stress"
POISON = "poison"


class Dose(Record, frozen=True):
    poison: str
    potency: DiceCount


class Item(Record, frozen=True):
    id: str
    name: str
    bonus: DiceCount = 0
    max_bonus: DiceCount = 0
    special: bool = False
    # The skill or specialization that it is picked for.
    used_for: str = ""
    damage: Count = 0
    material: str = ""
    coating: Dose | None = None

    @property
    def broken(self) -> bool:
        return self.bonus == 0 < self.max_bonus

    @property
    def damaged(self) -> bool:
        return 0 < self.bonus < self.max_bonus


class Training(Record, frozen=True):
    rank: DiceCount = 0
    specializations: tuple[str, ...] = ()
    expert: bool = False
    attribute: str = ""
    archetype: bool = False
    granted_ranks: DiceCount = 0
    granted_expert: bool = False


class Affliction(Record, frozen=True):
    """A running poison, or one of the ruleset's other afflictions."""

    id: str
    kind: str
    name: str
    secret: bool = False
    rounds_to_dose: Count = 0

    @property
    def label(self) -> str:
        return f"{self.name} poison" if self.kind == POISON else self.name


class Disguise(Record, frozen=True):
    tier: str
    successes: Count
    proven: bool = False


class Study(Record, frozen=True):
    language: str
    since_week: Index
    decipher: bool = False
    has_reference: bool = True


class Creature(Record, frozen=True):
    id: str
    name: str
    health: Count
    max_health: Positive
    attributes: dict[str, DiceCount] = {}
    skills: dict[str, Training] = {}
    traits: tuple[str, ...] = ()
    gear: tuple[Item, ...] = ()
    damage: Count = 1
    # Per round; none means the ruleset's usual number.
    actions: Positive | None = None
    stress: Count = 0
    conditions: dict[str, Count] = {}
    afflictions: tuple[Affliction, ...] = ()
    # Poison from a coated weapon that is still to be resisted.
    exposures: tuple[Dose, ...] = ()
    bonus_dice: Count = 0
    defense_dice: Count = 0
    disguise: Disguise | None = None
    stealth: Count | None = None
    dead: bool = False
    # What the players still believe of each tracker that changed in secret.
    believed: dict[str, Count] = {}
    # The labels of afflictions that they knew of, and that ended in secret.
    believed_afflictions: tuple[str, ...] = ()
    notes: str = ""
    portrait: str = ""

    @property
    def label(self) -> str:
        return self.name

    @property
    def public_label(self) -> str | None:
        """What the players call it, or None while they must not know of it."""
        return self.name

    def training(self, skill: str) -> Training:
        return self.skills.get(skill) or Training()

    def item(self, item_id: str) -> Item | None:
        return next((item for item in self.gear if item.id == item_id), None)

    def level(self, tracker: str) -> int:
        if tracker == HEALTH:
            return self.health
        return self.stress if tracker == STRESS else self.conditions.get(tracker, 0)

    def public_level(self, tracker: str) -> int:
        return self.believed.get(tracker, self.level(tracker))


class Character(Creature, frozen=True):
    color: Count = 0
    retired: bool = False
    age: str = ""
    archetype: str = ""
    # Once advanced, the limits on starting characters no longer apply.
    advanced: bool = False
    languages: tuple[str, ...] = ()
    studies: tuple[Study, ...] = ()


def _numbered(name: str, number: int) -> str:
    return f"{name} {number}" if number else name


class Foe(Creature, frozen=True):
    """Anyone whom the GM plays. Unless it rolls dice, it always gets its fixed successes."""

    rolls_dice: bool = False
    attack: Count = 1
    defense: Count = 1
    other: Count = 1
    alias: str = ""
    ally: bool = False
    boss: bool = False
    hidden: bool = True
    number: Index = 0
    # Public numbers are dealt as foes are revealed, so that a gap betrays nobody.
    public_number: Index = 0
    announced_as: str = ""

    @property
    def label(self) -> str:
        return _numbered(self.name, self.number)

    @property
    def public_name(self) -> str:
        return self.alias or self.name

    @property
    def public_label(self) -> str | None:
        return None if self.hidden else _numbered(self.public_name, self.public_number)

    def unnumbered(self) -> "Foe":
        return replace(self, number=0, public_number=0, announced_as="")
