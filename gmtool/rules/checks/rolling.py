"""What every command that rolls dice shares: it is planned, then thrown, then settled.

A procedure's command has its inputs as fields, and overrides what it does differently. The check keeps
the command, so that the tray, the log and the table screen can ask it for its words.
"""

from typing import ClassVar, Self, cast

from msgspec.json import decode, encode
from msgspec.structs import replace

from gmtool.model.check import Check, Roll
from gmtool.model.log import EntryKind
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.record import Count
from gmtool.rules.checks.called_out import with_calls
from gmtool.rules.checks.chances import Chance, usual_chances
from gmtool.rules.checks.inputs import Inputs
from gmtool.rules.checks.narration import (
    contests,
    drawn_sentences,
    has_known_roller,
    plain_doing,
    roller,
    score,
    usual_doing,
)
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.results import initiator_of
from gmtool.rules.checks.throwing import call_for_tables, thrown
from gmtool.rules.checks.waiting import put_in_tray
from gmtool.rules.combat.turns import spend_actions
from gmtool.rules.creatures.costs import pay
from gmtool.rules.creatures.statuses import use_up
from gmtool.rules.engine.play import Command, Play, validate
from gmtool.rules.engine.visibility import is_between_known, is_known
from gmtool.rules.engine.wording import Part, Private, Sentence, for_gm, optional, withheld


class RollCommand(Command, frozen=True, kw_only=True):
    # Its tab in the tray. Saved checks name their command by it.
    name: ClassVar[str]

    secret: bool = False
    show_need: bool = False
    # Real dice by their successes, for the rolls in `called_order`. The others are thrown as usual.
    got: tuple[Count, ...] = ()
    # For each of those, the 1s on dice that bar the push.
    banes: tuple[Count, ...] = ()

    @classmethod
    def inputs(cls, ruleset: Ruleset) -> Inputs:
        """The tray's form for it. With none, it has a form of its own there, or no tab."""
        return ()

    @classmethod
    def suggested(cls, session: Session, creature_id: str) -> Self | None:
        """What its form starts from with this creature picked, if that is more than making it the roller."""
        return None

    def prepare(self, plan: Plan) -> None:
        """Add the rolls to the plan, or refuse."""
        raise NotImplementedError

    def settle(self, play: Play, check: Check) -> Check:
        """Apply whatever is still due. It is called again after each push."""
        return check

    def chances(self, plan: Plan) -> list[Chance]:
        """Those worth knowing before the roll, the main one first."""
        return usual_chances(plan)

    def doing(self, session: Session, roll: Roll) -> Sentence:
        """What the roller does: " attacks ", and the target."""
        return usual_doing(session, roll)

    def outcome(self, session: Session, check: Check) -> list[Sentence]:
        """What comes of the check as it stands, a sentence each."""
        return contests(session, check)

    def next_step(self, session: Session, check: Check, index: int) -> tuple[str, Command] | None:
        """A button that carries the procedure on from the roll in view."""
        return None

    def step_name(self, session: Session, check: Check) -> str:
        return for_gm((roller(session, check.rolls[0]), self.deed(session, check, 0)))

    def is_followed(self, session: Session, check: Check) -> bool:
        """Whether the players know everyone whom its outcome is about."""
        return is_between_known(session, check.rolls[0])

    def deed(self, session: Session, check: Check, index: int) -> Part:
        """`doing`, as each side may know it. Against someone hidden the players see a plain roll."""
        roll = check.rolls[index]
        words = self.doing(session, roll) if initiator_of(check, index) is None else (plain_doing(roll),)
        if is_known(session, roll.target):
            return optional(*words, instead=plain_doing(roll))
        return Private(for_gm(words), plain_doing(roll))

    def consequences(self, session: Session, check: Check) -> list[Sentence]:
        """`outcome`, as each side may know it."""
        sentences = self.outcome(session, check)
        known = sentences if self.is_followed(session, check) else list(map(withheld, sentences))
        return [*known, *drawn_sentences(session, check)]

    def roll_sentence(self, session: Session, check: Check, index: int) -> Sentence:
        """One roll as the log tells it."""
        return (
            roller(session, check.rolls[index]),
            self.deed(session, check, index),
            *score(session, check, index),
        )

    def log(self, play: Play, kind: EntryKind, check: Check, sentences: list[Sentence]) -> None:
        """One entry. The first sentence decides whether the players know of it at all."""
        later = (*sentences[1:], *self.consequences(play.session, check))
        parts = (*sentences[0], *(optional(". ", *sentence) for sentence in later))
        about = [
            creature
            for roll in check.rolls
            for creature in (roll.side.actor, roll.target, *(aim.id for aim in roll.aims))
        ]
        play.log(kind, *parts, secret=check.secret, about=about, check=check, at=0)

    def plan(self, session: Session) -> Plan:
        validate(self)
        plan = Plan(session, self)
        self.prepare(plan)
        check, lead = plan.check, plan.check.rolls[0]
        # A roll that a hidden foe starts, or a poison in one, is secret without being asked.
        subject = session.find(lead.side.actor or lead.target)
        hidden_foe = subject.id if subject and subject.public_label is None else check.hidden_foe
        # So is one with nothing to show, which would only wipe the last roll off the table screen.
        blank = not (self.show_need or has_known_roller(session, check))
        plan.set(
            procedure=self.name,
            inputs=decode(encode(replace(plan.inputs, secret=False, show_need=False, got=(), banes=()))),
            secret=self.secret or check.secret or bool(hidden_foe) or blank,
            hidden_foe=hidden_foe,
            show_need=self.show_need or check.show_need,
        )
        plan.check = with_calls(session, plan.check, self.got, self.banes)
        if not plan.check.secret:
            plan.warnings[:0] = plan.betrayals
        return plan

    def carry_out(self, play: Play, plan: Plan) -> Check:
        """All that the roll does, but for its words in the log. The plan is left as it is."""
        play.warnings += plan.warnings
        check, settled = thrown(play, plan), cast(RollCommand, plan.inputs)
        for roll in check.rolls:
            if roll.side.actor and roll.side.fixed is None:
                use_up(play, roll.side, roll.side.actor in plan.defenders, check.hidden_by)
        for creature_id, skill, actions in plan.actions:
            # A pip that went out on the table screen would betray a secret roll.
            if not check.secret or play.session.creature(creature_id).public_label is None:
                spend_actions(play, creature_id, actions, skill)
        for payer, cost in plan.costs:
            pay(play, payer, cost, check.hidden_by)
        check = settled.settle(play, check)
        put_in_tray(play, check)
        call_for_tables(play, check, range(len(check.rolls)))
        return check

    def apply(self, play: Play) -> str:
        plan = self.plan(play.session)
        check, settled = self.carry_out(play, plan), cast(RollCommand, plan.inputs)
        sentences = [settled.roll_sentence(play.session, check, at) for at in range(len(check.rolls))]
        settled.log(play, "roll", check, sentences)
        return settled.step_name(play.session, check)
