"""Whatever rests on a creature: Prone, a poison, a bonus die, a disguise. A talent is one too."""

from typing import Literal

from gmtool.record import Change, Count, Positive, Record

# Kinds that the rules look for. A game's own afflictions are kinds too.
POISON, EXPOSURE, DISGUISE, STEALTH = "poison", "exposure", "disguise", "stealth"
# In `on`: any roll that is made in defense.
DEFENSE = "defense"
# In `hidden_by`: kept secret by the GM's own choice.
GM = "gm"

# "roll" is the next that it applies to. "scene" also ends with the fight or the day.
# "worst" is once its tick has done all that it can.
Ending = Literal["", "roll", "fight", "scene", "stretch", "shift", "day", "rest", "worst"]


class Tick(Record, frozen=True):
    """Harm to a tracker as rounds start. Negative harm heals."""

    tracker: str
    harm: Change = 1
    every: Positive = 1
    # The rounds until it next comes.
    wait: Positive = 1


class Status(Record, frozen=True):
    id: str
    name: str
    kind: str = ""
    # What it is about: the poison that is to be resisted, or what a disguise passes for.
    subject: str = ""
    ends: Ending = ""
    # Dice for the rolls that it is `on`: skills, specializations, attributes or DEFENSE. With none, all.
    modifier: Change = 0
    on: tuple[str, ...] = ()
    # Its dice are ordinary ones even for an expert, and the player may leave them out.
    own_dice: bool = False
    tick: Tick | None = None
    # What others roll against: the successes that it keeps, or a poison's potency.
    strength: Count | None = None
    # Nobody rolls against it again.
    settled: bool = False
    # GM, or the id of the hidden foe or secret roll that it came from. The players learn of it with that.
    hidden_by: str = ""
    # It is the GM's bookkeeping, and has no place on the table screen or a printed sheet.
    quiet: bool = False
    text: str = ""
    # It ends once this many more rounds have started.
    rounds: Positive | None = None
    armor: Count = 0
    # It makes an expert of its bearer in the rolls that it is `on`.
    expert: bool = False
    # It counts only in a roll for which it is ticked.
    optional: bool = False

    @property
    def secret(self) -> bool:
        return bool(self.hidden_by)

    @property
    def is_boon(self) -> bool:
        """Whether it does its bearer good, and no harm."""
        effects = (self.modifier, self.armor, -self.tick.harm if self.tick else 0)
        return not self.is_affliction and min(effects) >= 0 and any(effects)

    @property
    def is_affliction(self) -> bool:
        """Whether a cure can end it."""
        return bool(self.kind) and not self.quiet
