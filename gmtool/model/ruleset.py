"""A game as data. Things refer to each other by name; a game has a procedure if it has its table."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from gmtool.dice.die import CONDITION, GEAR, RARE, USUAL_KINDS, Die, DieKind
from gmtool.errors import Refusal
from gmtool.model.ability import Ability
from gmtool.model.procedure_tables import (
    Cure,
    Disguising,
    Healing,
    Languages,
    Mending,
    Negotiation,
    Poison,
    Poisoning,
    SkillTable,
    Stealth,
)
from gmtool.model.status import Status
from gmtool.model.tracker import HEALTH, USUAL_HEALTH, Tracker
from gmtool.record import Count, Positive, Record, Title

TimeUnit = Literal["round", "stretch", "shift", "day", "week"]
GroupMode = Literal["weak_link", "no_help", "helping_hand", "support"]


class Attribute(Record, frozen=True):
    name: Title
    condition: str = ""


class Specialization(Record, frozen=True):
    name: Title
    summary: str = ""


class Use(Record, frozen=True):
    """A named way to use a skill, with a preset need or prerequisites."""

    name: Title
    summary: str = ""
    need: Count | None = None
    requires: tuple[str, ...] = ()
    crew_skills: tuple[str, ...] = ()
    rolled_with: str = ""


class StandIn(Record, frozen=True):
    skill: Title
    trait: Title


class Skill(Record, frozen=True):
    name: Title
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


class Expertise(Record, frozen=True):
    name: Title
    die: Die
    whole_pool: bool = False


class Penalties(Record, frozen=True):
    untrained: Count = 0
    untrained_specialized: Count = 0
    missing_specialization: Count = 0


class Benefit(Record, frozen=True):
    name: Title
    summary: str = ""
    effect: Literal["damage", "bonus_die", "defense", "narrative"] = "narrative"


class Pushing(Record, frozen=True):
    """A push costs this much `stress`, on this tracker."""

    stress: Count = 1
    tracker: Title = "Stress"


class Gear(Record, frozen=True):
    special_die: Die | None = None
    # A rare item adds one of these, which is known by its sides.
    rare_dice: tuple[Die, ...] = ()


class Age(Record, frozen=True):
    name: Title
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

    title: Title
    subject: str = ""
    text: str = ""
    rulings: tuple[str, ...] = ()


class HouseRules(Record, frozen=True):
    every_one_is_a_bane: bool = False
    one_level_per_push: bool = False
    out_at_level: Annotated[int, Meta(ge=2, le=6)] = 3
    conditions_cost_dice: bool = False
    initiator_needs_a_success: bool = False
    armor_is_rolled: bool = False


class RestRules(Record, frozen=True):
    # Unless it is set: a shift, or a day in a game without shifts.
    takes: Literal["", "no time", "stretch", "shift", "day"] = ""
    # By tracker, where it differs from what the tracker says.
    refills: dict[str, bool] = {}
    ends_statuses: bool = True


class GameTable(Record, frozen=True):
    """A random table, as `dice.tables` reads it."""

    name: Title
    text: str
    # The tracker whose level is added to the dice.
    adds: str = ""


class Ruleset(Record, frozen=True):
    id: Title
    name: Title
    die: Die
    attributes: Annotated[tuple[Attribute, ...], Meta(min_length=1)]
    skills: Annotated[tuple[Skill, ...], Meta(min_length=1)]
    summary: str = ""
    need_name: Title = "Need"
    default_need: Count | None = None
    attribute_range: tuple[Count, Count] = (1, 5)
    highest_rank: Count = 5
    rank_names: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    traits_name: Title = "Traits"
    actions: Positive = 2
    defense_skill: str = ""
    time: tuple[TimeUnit, ...] = ("round",)
    shifts_per_day: Positive = 4
    procedures: tuple[Literal["split", "opposed", "contests"], ...] = ()
    group_modes: tuple[GroupMode, ...] = ()
    most_helpers: Count = 2
    trackers: tuple[Tracker, ...] = (USUAL_HEALTH,)
    # Those that are not listed are the usual ones.
    die_kinds: tuple[DieKind, ...] = ()
    # Those that a campaign knows from the start.
    statuses: tuple[Status, ...] = ()
    # The rolls that get the first shortcuts, by their names in the tray.
    first_rolls: tuple[str, ...] = ()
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
    warfare: SkillTable | None = None
    languages: Languages | None = None
    building: Building | None = None
    topics: tuple[Topic, ...] = ()
    # For ratings 1, 2, 3, ... With them, the attribute and the skill each give one die of that size.
    rating_dice: tuple[Die, ...] = ()
    # When both sides roll dice. Unless it is set, `procedures` decide.
    ties: Literal["", "initiator", "responder", "nobody"] = ""
    # What a session starts with.
    house_rules: HouseRules = HouseRules()
    rest: RestRules = RestRules()
    # Those that can be put on a sheet by name.
    abilities: tuple[Ability, ...] = ()
    tables: tuple[GameTable, ...] = ()

    def skill(self, name: str) -> Skill:
        for skill in self.skills:
            if skill.name == name:
                return skill
        raise Refusal(f"{self.name} has no skill called {name}.")

    def tracker(self, key: str) -> Tracker:
        for tracker in self.trackers:
            if tracker.key == key:
                return tracker
        raise Refusal(f"{self.name} has no tracker called {key}.")

    @property
    def tie_winner(self) -> str:
        return self.ties or ("initiator" if "opposed" in self.procedures else "nobody")

    @property
    def health_name(self) -> str:
        return self.tracker(HEALTH).name

    @property
    def conditions(self) -> list[Tracker]:
        return [tracker for tracker in self.trackers if tracker.is_condition]

    @property
    def push_tracker(self) -> Tracker | None:
        """The one that pushing strains a creature on, which cards and charts set apart."""
        if not self.push or not (self.push.stress or self.push.tracker in self.push_moves):
            return None
        tracker = self.tracker(self.push.tracker)
        return None if tracker.whose == "party" else tracker

    @property
    def push_moves(self) -> set[str]:
        """The keys of the trackers that a push or its banes can move."""
        if self.push is None:
            return set()
        moved = {key for kind in self.kinds for key in (*kind.bane_costs, *kind.bane_gives)}
        moved |= {attribute.condition for attribute in self.attributes if CONDITION in moved}
        return moved | ({self.push.tracker} if self.push.stress else set())

    @property
    def kinds(self) -> list[DieKind]:
        """The usual kinds of dice, and then the game's own."""
        return list(map(self.die_kind, dict.fromkeys(one.name for one in (*USUAL_KINDS, *self.die_kinds))))

    @property
    def kinds_in_use(self) -> list[DieKind]:
        lacking = {GEAR: not self.gear, RARE: not self.rare_dice}
        return [kind for kind in self.kinds if not lacking.get(kind.name)]

    @property
    def rare_dice(self) -> dict[int, Die]:
        return {die.sides: die for die in self.gear.rare_dice} if self.gear else {}

    @property
    def special_die(self) -> Die | None:
        return self.gear.special_die if self.gear else None

    @property
    def all_dice(self) -> list[Die]:
        dice = (self.die, self.expertise.die if self.expertise else None, self.special_die)
        return [*filter(None, dice), *self.rating_dice, *self.rare_dice.values()]

    @property
    def time_units(self) -> list[TimeUnit]:
        """Every game has days."""
        return [unit for unit in get_args(TimeUnit) if unit in self.time or unit == "day"]

    def die_kind(self, name: str) -> DieKind:
        """With no push there are no banes."""
        kind = next(kind for kind in (*self.die_kinds, *USUAL_KINDS) if kind.name == name)
        return kind if self.push else DieKind(name, dice_from=kind.dice_from)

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
