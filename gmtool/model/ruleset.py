"""A game as data. Things refer to each other by name; a game has a procedure if it has its table."""

from typing import Annotated, Literal

from msgspec import Meta

from gmtool.dice.pool import Die
from gmtool.errors import Refusal
from gmtool.record import Count, Positive, Record

Name = Annotated[str, Meta(min_length=1, max_length=80)]
TimeUnit = Literal["round", "stretch", "shift", "week"]
GroupMode = Literal["weak_link", "no_help", "helping_hand", "support"]
Subject = Literal[
    "dice",
    "push",
    "conditions",
    "benefits",
    "split",
    "opposed",
    "groups",
    "fights",
    "healing",
    "poison",
    "disguise",
    "mending",
    "stealth",
    "negotiation",
    "warfare",
    "languages",
    "time",
    "building",
]


class Attribute(Record, frozen=True):
    name: Name
    condition: str = ""


class Specialization(Record, frozen=True):
    name: Name
    summary: str = ""


class Use(Record, frozen=True):
    """A named way to use a skill, with a preset need or prerequisites."""

    name: Name
    summary: str = ""
    need: Count | None = None
    requires: tuple[str, ...] = ()
    crew_skills: tuple[str, ...] = ()
    rolled_with: str = ""


class StandIn(Record, frozen=True):
    skill: Name
    trait: Name


class Skill(Record, frozen=True):
    name: Name
    attributes: Annotated[tuple[str, ...], Meta(min_length=1)]
    summary: str = ""
    group: str = ""
    role: Literal["attack", "defense", "other"] = "other"
    attribute_per_character: bool = False
    requires: tuple[str, ...] = ()
    requires_to_learn: bool = False
    must_specialize: bool = False
    specializations: tuple[Specialization, ...] = ()
    uses: tuple[Use, ...] = ()
    stand_in: StandIn | None = None
    # Words for 0, 1, 2, ... successes. A skill that has them is rolled with no need.
    results: tuple[str, ...] = ()

    def use(self, name: str) -> Use | None:
        return next((use for use in self.uses if use.name == name), None)


class Condition(Record, frozen=True):
    name: Name
    out: Name


class Poison(Record, frozen=True):
    """A dose is one level of `condition`, or one damage if there is none."""

    name: Name
    condition: str = ""
    every: Positive = 1


class Expertise(Record, frozen=True):
    name: Name
    die: Die
    whole_pool: bool = False


class Penalties(Record, frozen=True):
    untrained: Count = 0
    untrained_specialized: Count = 0
    missing_specialization: Count = 0


class Benefit(Record, frozen=True):
    name: Name
    summary: str = ""
    effect: Literal["damage", "bonus_die", "defense", "narrative"] = "narrative"


class Pushing(Record, frozen=True):
    stress: Count = 1


class Gear(Record, frozen=True):
    special_die: Die


class Material(Record, frozen=True):
    name: Name
    specialization: Name


class Mending(Record, frozen=True):
    skill: Name
    materials: tuple[Material, ...]


class Cure(Record, frozen=True):
    """Every `successes` rolled take `amount` off what it treats."""

    specialization: Name
    treats: Literal["health", "stress", "condition", "affliction"]
    condition: str = ""
    successes: Positive = 1
    amount: Positive = 1

    @property
    def tracker(self) -> str:
        """What it moves, unless it treats afflictions."""
        return self.condition or self.treats

    def amount_for(self, successes: int) -> int:
        return successes // self.successes * self.amount

    def change(self, amount: int) -> int:
        """Health goes up, and everything else down."""
        return amount if self.treats == "health" else -amount


class Healing(Record, frozen=True):
    skill: Name
    cures: tuple[Cure, ...]


class Poisoning(Record, frozen=True):
    resisted_with: Name
    poisons: tuple[Poison, ...]


class DisguiseTier(Record, frozen=True):
    name: Name
    need: Count


class Disguising(Record, frozen=True):
    skill: Name
    seen_with: Name
    tiers: Annotated[tuple[DisguiseTier, ...], Meta(min_length=1)]
    specialization: str = ""


class Stealth(Record, frozen=True):
    skill: Name
    seen_with: Name


class Negotiation(Record, frozen=True):
    skill: Name
    percent_per_success: Count
    resisted_by: Name


class Warfare(Record, frozen=True):
    skill: Name


class Languages(Record, frozen=True):
    skill: Name
    learn_weeks: Count
    learn_need: Count
    decipher_need: Count


class Age(Record, frozen=True):
    name: Name
    points: Count


class Building(Record, frozen=True):
    points: Count = 0
    ages: tuple[Age, ...] = ()
    starting_rank: Count = 3
    # With a value, the GM ticks the archetype's skills and the others start no higher than this.
    starting_rank_outside_archetype: Count | None = None
    free_expertise: Count | None = None
    granted_ranks: bool = False


class Topic(Record, frozen=True):
    """A page of the rules reference. Rulings settle what the game's text leaves open.

    A subject brings its figures from the data. In the prose, `{push.stress}` stands for that value.
    """

    title: Name
    subject: Subject | None = None
    text: str = ""
    rulings: tuple[str, ...] = ()


class Ruleset(Record, frozen=True):
    id: Name
    name: Name
    die: Die
    attributes: Annotated[tuple[Attribute, ...], Meta(min_length=1)]
    skills: Annotated[tuple[Skill, ...], Meta(min_length=1)]
    summary: str = ""
    health_name: Name = "Health"
    need_name: Name = "Need"
    default_need: Count | None = None
    attribute_range: tuple[Count, Count] = (1, 5)
    highest_rank: Count = 5
    rank_names: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    traits_name: Name = "Traits"
    actions: Positive = 2
    defense_skill: str = ""
    time: tuple[TimeUnit, ...] = ("round",)
    shifts_per_day: Positive = 4
    procedures: tuple[Literal["split", "opposed"], ...] = ()
    group_modes: tuple[GroupMode, ...] = ()
    most_helpers: Count = 2
    conditions: tuple[Condition, ...] = ()
    afflictions: tuple[str, ...] = ()
    benefits: tuple[Benefit, ...] = ()
    penalties: Penalties = Penalties()
    expertise: Expertise | None = None
    push: Pushing | None = None
    gear: Gear | None = None
    mending: Mending | None = None
    healing: Healing | None = None
    poison: Poisoning | None = None
    disguise: Disguising | None = None
    stealth: Stealth | None = None
    negotiation: Negotiation | None = None
    warfare: Warfare | None = None
    languages: Languages | None = None
    building: Building | None = None
    topics: tuple[Topic, ...] = ()

    def skill(self, name: str) -> Skill:
        for skill in self.skills:
            if skill.name == name:
                return skill
        raise Refusal(f"{self.name} has no skill called {name}.")

    @property
    def skills_by_group(self) -> list[Skill]:
        groups = list(dict.fromkeys(skill.group for skill in self.skills))
        return sorted(self.skills, key=lambda skill: groups.index(skill.group))

    @property
    def poisons(self) -> tuple[Poison, ...]:
        return self.poison.poisons if self.poison else ()

    @property
    def cures(self) -> tuple[Cure, ...]:
        return self.healing.cures if self.healing else ()

    def cure(self, specialization: str) -> Cure | None:
        return next((cure for cure in self.cures if cure.specialization == specialization), None)

    def condition_of(self, attribute: str) -> str:
        return next((known.condition for known in self.attributes if known.name == attribute), "")


class HouseRules(Record, frozen=True):
    every_one_is_a_bane: bool = False
    one_level_per_push: bool = False
    out_at_level: Annotated[int, Meta(ge=2, le=6)] = 3
    conditions_cost_dice: bool = False
    initiator_needs_a_success: bool = False
