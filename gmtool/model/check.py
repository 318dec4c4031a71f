"""A check: one or more rolls made for one purpose."""

from gmtool.dice.pool import Pool, successes
from gmtool.model.ruleset import GroupMode
from gmtool.record import Change, Count, DiceCount, Index, Record


class LooseDice(Record, frozen=True):
    attribute: DiceCount = 0
    skill: DiceCount = 0
    gear: DiceCount = 0
    expert: bool = False


class Side(Record, frozen=True):
    """Who rolls what: a creature's skill, loose dice, or a fixed number of successes."""

    actor: str = ""
    skill: str = ""
    # A specialization or a named use of the skill.
    focus: str = ""
    attribute: str = ""
    # None picks the actor's best matching item.
    items: tuple[str, ...] | None = None
    modifier: Change = 0
    use_bonus: bool = True
    loose: LooseDice | None = None
    fixed: Count | None = None
    name: str = ""


class PushCost(Record, frozen=True):
    stress: Count = 0
    condition: str = ""
    levels: Count = 0
    # The levels that fitted under the cap, which is what a redirect gives back.
    levels_taken: Count = 0
    # Item name, and its bonus afterwards.
    damaged: tuple[tuple[str, Count], ...] = ()


class Roll(Record, frozen=True):
    """`side` is settled: it names the attribute and the items that were really used."""

    side: Side
    pool: Pool = ()
    need: Count | None = None
    # The roll that opposes this one, which makes this one the initiator.
    against: Index | None = None
    target: str = ""
    attack: bool = False
    cost: PushCost | None = None
    spent: tuple[str, ...] = ()
    dealt: Count | None = None

    @property
    def successes(self) -> int:
        return successes(self.pool) if self.side.fixed is None else self.side.fixed

    @property
    def pushed(self) -> bool:
        return self.cost is not None


class _Purpose(Record, frozen=True, tag_field="type", tag=str.lower):
    pass


class Plain(_Purpose, frozen=True):
    pass


class Split(_Purpose, frozen=True):
    pass


class Defense(_Purpose, frozen=True):
    """Against a fixed foe, which is the roll's target."""


class Together(_Purpose, frozen=True):
    mode: GroupMode
    members: tuple[str, ...]
    # Support: the rolls that get surplus successes before any others.
    helped_first: tuple[Index, ...] = ()


class Helping(_Purpose, frozen=True):
    """The helpers' rolls; the lead rolls afterwards."""

    lead: Side
    need: Count | None = None


class Heal(_Purpose, frozen=True):
    affliction: str = ""


class Mend(_Purpose, frozen=True):
    item: str


class Resist(_Purpose, frozen=True):
    poison: str
    # The affliction that this roll started, which a push may still end.
    started: str = ""


class Masquerade(_Purpose, frozen=True):
    tier: str


class Observe(_Purpose, frozen=True):
    pass


class Haggle(_Purpose, frozen=True):
    price: float


class Con(_Purpose, frozen=True):
    pass


class Battle(_Purpose, frozen=True):
    pass


class Language(_Purpose, frozen=True):
    language: str
    decipher: bool = False


Purpose = (
    Plain
    | Split
    | Defense
    | Together
    | Helping
    | Heal
    | Mend
    | Resist
    | Masquerade
    | Observe
    | Haggle
    | Con
    | Battle
    | Language
)


class Check(Record, frozen=True):
    id: str
    rolls: tuple[Roll, ...]
    purpose: Purpose = Plain()
    secret: bool = False
    show_need: bool = False
    # The fewest successes with which an initiator wins, as the house rules stood.
    least_to_win: Count = 0
    # How much of its effect has been applied, so that a push adds only the rest.
    applied: Count = 0
    # How much of that made a difference: really, and to what the players believe.
    gained: Count = 0
    seen_gained: Count = 0
    # Play has moved on, so it is too late for a push.
    closed: bool = False
