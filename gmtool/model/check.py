"""A check: one or more rolls made for one purpose."""

from typing import Any

from gmtool.dice.pool import Pool, successes
from gmtool.model.ability import Effect
from gmtool.record import Change, Count, DiceCount, Face, Index, Record


class LooseDice(Record, frozen=True):
    attribute: DiceCount = 0
    skill: DiceCount = 0
    gear: DiceCount = 0
    expert: bool = False
    # The sides of each die of a rare item.
    rare: tuple[Face, ...] = ()
    # The levels of trackers that add dice.
    levels: dict[str, DiceCount] = {}


class Side(Record, frozen=True):
    """Who rolls what: a creature's skill or attribute, loose dice, or a fixed number of successes."""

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
    # The names of the optional talents and statuses that count.
    ticked: tuple[str, ...] = ()


class Harm(Record, frozen=True):
    """What a push did to one tracker. Loose dice have no sheet, and so name none for a condition."""

    tracker: str
    # Below 0, it is a gain.
    amount: Change
    # How much of it fitted, which is what a redirect gives back.
    taken: Change = 0
    # It came from banes on the attribute's dice, so the GM may redirect it.
    is_condition: bool = False


class Wear(Record, frozen=True):
    """An item after a push: its bonus, and what the players take that to be."""

    name: str
    bonus: Count
    believed: Count


class PushCost(Record, frozen=True):
    harms: tuple[Harm, ...] = ()
    worn: tuple[Wear, ...] = ()

    @property
    def condition(self) -> Harm | None:
        return next((harm for harm in self.harms if harm.is_condition), None)


class TableResult(Record, frozen=True):
    table: str
    total: Change
    text: str


class Sneak(Record, frozen=True):
    """Someone whom a watchful roll may spot."""

    id: str
    name: str
    need: Count


class Aim(Record, frozen=True):
    """One of several targets of a roll. If it defends with a roll, that may raise the need."""

    id: str
    name: str
    need: Count
    against: Index | None = None


class Roll(Record, frozen=True):
    """`side` is settled: it names the attribute and the items that were really used."""

    side: Side
    pool: Pool = ()
    need: Count | None = None
    # The roll that opposes this one, which makes this one the initiator.
    against: Index | None = None
    target: str = ""
    # For when the target is no longer in play.
    target_name: str = ""
    # Which share of a split pool this is.
    part: str = ""
    # Passing hits the target.
    attack: bool = False
    # Failing is a hit from this side, a foe with fixed values.
    attacker: Side | None = None
    sneaks: tuple[Sneak, ...] = ()
    aims: tuple[Aim, ...] = ()
    # What a hit does, in place of a weapon's damage.
    effect: Effect | None = None
    # Real dice, by the number of their successes. The pool then has no faces.
    got: Count | None = None
    # Every success already has an effect, so none is extra.
    all_count: bool = False
    # The rule by which it is never pushed.
    no_push: str = ""
    cost: PushCost | None = None
    spent: tuple[str, ...] = ()
    # By victim: the damage that was dealt, or None where the hit was dismissed.
    dealt: dict[str, Count | None] = {}
    # The dice that a push adds.
    joining: Pool = ()
    # What its banes brought from the game's tables.
    drawn: tuple[TableResult, ...] = ()

    @property
    def successes(self) -> int:
        if self.side.fixed is not None:
            return self.side.fixed
        return successes(self.pool) if self.got is None else self.got

    @property
    def has_dealt(self) -> bool:
        return any(amount is not None for amount in self.dealt.values())

    @property
    def opponents(self) -> list[int]:
        """The rolls that it is the initiator of."""
        return [at for at in (self.against, *(aim.against for aim in self.aims)) if at is not None]

    @property
    def pushed(self) -> bool:
        return self.cost is not None


class Check(Record, frozen=True):
    id: str
    rolls: tuple[Roll, ...]
    # The name of the command that rolled it, and that command's fields.
    procedure: str = "Check"
    inputs: dict[str, Any] = {}
    secret: bool = False
    # The hidden foe whose roll this is.
    hidden_foe: str = ""
    show_need: bool = False
    # The fewest successes with which an initiator wins, as the house rules stood.
    least_to_win: Count = 0
    # Nobody wins a tie.
    stalemates: bool = False
    # Surplus successes pass on to those who fell short, and to these rolls first.
    support: tuple[Index, ...] | None = None
    # The creature whose state it decides. Once a poison has changed that state, it is too late to push.
    patient: str = ""
    # What the dice of an amount came to, if they were thrown along with it.
    amount: Count = 0
    # How much of its effect has been applied, so that a push adds only the rest.
    applied: Count = 0
    # How much of that made a difference: really, and to what the players believe.
    gained: Count = 0
    seen_gained: Count = 0
    # Play has moved on, so it is too late for a push.
    closed: bool = False
    # When it last came onto the table screen, in seconds since 1970. A new scene takes it off.
    shown_at: Index = 0
    # Between two sides with dice, a tie goes to the one who responds.
    responder_wins_ties: bool = False

    @property
    def hidden_by(self) -> str:
        """What must be revealed before the players learn of its effects."""
        return (self.hidden_foe or self.id) if self.secret else ""
