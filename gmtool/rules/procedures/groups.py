"""The four ways for a group to roll."""

from collections.abc import Iterable
from math import prod

import msgspec
from msgspec.structs import replace

from gmtool.dice import odds
from gmtool.dice.pool import size
from gmtool.errors import Refusal
from gmtool.model.check import Check, Roll, Side
from gmtool.model.creature import Creature
from gmtool.model.ruleset import GroupMode, Ruleset
from gmtool.model.session import Session
from gmtool.record import MOST_DICE, Count, Index
from gmtool.rules.checks.chances import Chance, roll_chance, roll_distribution, usual_chances
from gmtool.rules.checks.narration import usual_doing
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.pools import BuiltPool, build_pool
from gmtool.rules.checks.results import results
from gmtool.rules.checks.tray import current_check, roll_at
from gmtool.rules.engine.faults import Faults
from gmtool.rules.engine.play import Command, Play, offered
from gmtool.rules.engine.visibility import is_known, is_seen, someone
from gmtool.rules.engine.wording import Part, Private, Sentence, counted, listed, skill_label
from gmtool.rules.procedures.check import SkillRoll, add_check, meanings, usual_need
from gmtool.rules.procedures.procedure import Figures, Procedure

GROUP_MODES = {
    "weak_link": "Weak Link",
    "no_help": "No Help",
    "helping_hand": "Helping Hand",
    "support": "Support",
}


def group_mode_name(ruleset: Ruleset, mode: str) -> str:
    return GROUP_MODES[mode] if ruleset.group_modes != ("no_help",) else "Party check"


def _strength(built: BuiltPool, need: int) -> tuple[float, float]:
    if built.side.fixed is not None:
        return float(built.side.fixed >= need), built.side.fixed
    return odds.pass_chance(built.pool, need), odds.expected_successes(built.pool)


def _helped(session: Session, lead: Side, help_given: int) -> Side:
    """The lead with +1 for each success of the helpers, as far as a pool has room."""
    room = MOST_DICE - size(build_pool(session, lead).pool)
    return replace(lead, modifier=lead.modifier + min(help_given, room))


def _add_roll(plan: Plan, side: Side, need: int | None, open_ended: bool, all_count: bool = False) -> None:
    built = plan.build(side)
    plan.act(built)
    if open_ended:
        plan.add(built, all_count=all_count)
    else:
        add_check(plan, built, need)


def _members_meanings(session: Session, check: Check) -> list[Sentence]:
    """The best result first. Those who did equally well share a sentence."""
    earned_by: dict[Part, list[Creature]] = {}
    for roll in sorted(check.rolls, key=lambda roll: -roll.successes):
        if member := session.find(roll.side.actor):
            for words in meanings(session, check, roll):
                earned_by.setdefault(words, []).append(member)
    return [(listed(members), ": ", words) for words, members in earned_by.items()]


def _passes(session: Session, check: Check) -> Private | None:
    """How many passed, among those who had a need."""
    tried = [
        (roll, result.passed)
        for roll, result in zip(check.rolls, results(check), strict=True)
        if result.passed is not None
    ]
    everyone = [passed for _, passed in tried]
    seen = [passed for roll, passed in tried if is_seen(session, roll)]
    whole, public = (f": {sum(some)} of {len(some)} pass" for some in (everyone, seen))
    return Private(whole, public if check.show_need and seen else "") if tried else None


def _named(session: Session, ids: Iterable[str]) -> Private:
    return listed(filter(None, map(session.find, ids)))


class RollGroup(SkillRoll, frozen=True):
    """For Helping Hand the first member leads: the helpers roll now, and RollLead follows."""

    name = "Group"

    mode: GroupMode
    members: tuple[Side, ...]
    need: Count | None = None
    open_ended: bool = False

    @property
    def is_help(self) -> bool:
        return self.mode == "helping_hand"

    def prepare(self, plan: Plan) -> None:
        session, ruleset = plan.session, plan.session.ruleset
        offered(ruleset, self.mode in ruleset.group_modes, f"{GROUP_MODES[self.mode]} roll")
        if not self.members or len({member.actor for member in self.members}) != len(self.members):
            raise Refusal("A group roll needs its members, each of them once.")
        living = tuple(member for member in self.members if not session.creature(member.actor).dead)
        if not living or (
            self.is_help and (living[0] is not self.members[0] or len(living) == 1 < len(self.members))
        ):
            raise Refusal("The dead do not roll.")
        plan.inputs = replace(self, members=living)
        if self.is_help:
            self._helping_hand(plan, *living)
            return
        for side in (self._weakest(plan, living),) if self.mode == "weak_link" else living:
            _add_roll(plan, side, self.need, self.open_ended)
        if self.mode == "support":
            plan.set(support=())

    def _need(self, session: Session, member: Side) -> int | None:
        """Each member's is that of a check made alone."""
        if self.open_ended:
            return None
        return usual_need(session, member) if self.need is None else self.need

    def _weakest(self, plan: Plan, members: tuple[Side, ...]) -> Side:
        session = plan.session
        weakest = min(
            members, key=lambda side: _strength(build_pool(session, side), self._need(session, side) or 1)
        )
        plan.note(f"{session.creature(weakest.actor).label} has the lowest chance and rolls for all")
        return weakest

    def _helping_hand(self, plan: Plan, lead: Side, *helpers: Side) -> None:
        most = plan.session.ruleset.most_helpers
        if not 1 <= len(helpers) <= most:
            limit = counted(most, "helper")
            raise Refusal(f"Helping Hand: one character rolls, with at least one and at most {limit}.")
        plan.warnings += build_pool(plan.session, lead).warnings
        plan.later_need = self._need(plan.session, lead)
        for helper in helpers:
            _add_roll(plan, helper, None, open_ended=True, all_count=True)

    def _chance_with_help(self, plan: Plan) -> float:
        need, passes = 1 if plan.later_need is None else plan.later_need, 0.0
        for bonus, chance in enumerate(odds.total(map(roll_distribution, plan.check.rolls))):
            if chance:
                built = build_pool(plan.session, _helped(plan.session, self.members[0], bonus))
                passes += chance * odds.at_least(roll_distribution(Roll(built.side, built.pool)), need)
        return passes

    def chances(self, plan: Plan) -> list[Chance]:
        check = plan.check
        if self.is_help:
            return [Chance(self._chance_with_help(plan), "to pass with this help")]
        if len(check.rolls) == 1:
            return usual_chances(plan)
        each = [roll_chance(check, member) for member in check.rolls]
        needs = [member.need for member in check.rolls if member.need is not None]
        if self.mode == "support" and len(needs) == len(each):
            everyone = odds.at_least(odds.total(map(roll_distribution, check.rolls)), sum(needs))
        else:
            everyone = prod(each)
        return [
            Chance(everyone, "that all pass" if needs else "that all succeed"),
            Chance(1 - prod(1 - one for one in each), "that anyone does"),
        ]

    def doing(self, session: Session, roll: Roll) -> Sentence:
        return (
            (" helps ", someone(session, self.members[0].actor))
            if self.is_help
            else usual_doing(session, roll)
        )

    def is_followed(self, session: Session, check: Check) -> bool:
        return any(is_known(session, roll.side.actor) for roll in check.rolls)

    def outcome(self, session: Session, check: Check) -> list[Sentence]:
        if self.is_help:
            given = sum(helper.successes for helper in check.rolls)
            seen = sum(helper.successes for helper in check.rolls if is_seen(session, helper))
            return [(someone(session, self.members[0].actor), Private(f" gets +{given}", f" gets +{seen}"))]
        mode, earned = group_mode_name(session.ruleset, self.mode), _members_meanings(session, check)
        if self.mode == "weak_link":
            return [
                (f"{mode}: this result counts for ", _named(session, (one.actor for one in self.members))),
                *earned,
            ]
        passes = _passes(session, check)
        if not earned:
            return [(mode, passes or "")]
        # The mode's name alone would tell the players that there was a need.
        return [(mode, Private(passes.text, passes.instead or None)), *earned] if passes else earned

    def next_step(self, session: Session, check: Check, index: int) -> tuple[str, Command] | None:
        if self.is_help and (lead := session.find(self.members[0].actor)):
            return f"Roll for {lead.label} with +{sum(roll.successes for roll in check.rolls)}", RollLead()
        if check.support is not None:
            first = replace(check, support=(index, *check.support))
            if results(first)[index].passed and not results(check)[index].passed:
                return f"Support {check.rolls[index].side.name} first", SupportFirst(index)
        return None

    def step_name(self, session: Session, check: Check) -> str:
        if self.is_help or len(check.rolls) == 1:
            return super().step_name(session, check)
        return f"{group_mode_name(session.ruleset, self.mode)}: {skill_label(check.rolls[0].side)}"


class RollLead(SkillRoll, frozen=True):
    """The main roll of a Helping Hand, with +1 for each success of the helpers in the tray."""

    name = "Lead"

    helpers: tuple[str, ...] = ()

    def prepare(self, plan: Plan) -> None:
        help_given = current_check(plan.session)
        group = (
            msgspec.convert(help_given.inputs, RollGroup) if help_given.procedure == RollGroup.name else None
        )
        if group is None or not group.is_help:
            raise Refusal("Helping Hand: the helpers roll first.")
        lead = _helped(plan.session, group.members[0], sum(roll.successes for roll in help_given.rolls))
        _add_roll(plan, lead, group.need, group.open_ended)
        plan.set(secret=help_given.secret, show_need=help_given.show_need)
        plan.inputs = RollLead(tuple(roll.side.actor for roll in help_given.rolls))

    def settle(self, play: Play, check: Check) -> Check:
        """The help has been given, so it is too late for the helpers to push."""
        if not check.rolls[0].pushed:
            play.close_checks(lambda helpers: helpers is play.before.check and helpers.secret == check.secret)
        return super().settle(play, check)

    def outcome(self, session: Session, check: Check) -> list[Sentence]:
        return [
            (f"{GROUP_MODES['helping_hand']} from ", _named(session, self.helpers)),
            *_members_meanings(session, check),
        ]


class SupportFirst(Command, frozen=True):
    """Pass surplus successes to this roll before any other."""

    roll: Index
    check: str = ""

    def apply(self, play: Play) -> str:
        check = current_check(play.session, self.check)
        name = roll_at(check, self.roll).side.name
        if check.support is None:
            raise Refusal("Only in a Support roll are successes passed on.")
        play.set_check(replace(check, support=tuple(dict.fromkeys((self.roll, *check.support)))))
        return play.log("roll", f"Support goes to {name} first", secret=True)


def _figures(ruleset: Ruleset) -> Figures:
    what_happens = {
        "weak_link": "The weakest rolls, and that result is everyone's",
        "no_help": "Everyone rolls, and passes or fails alone",
        "helping_hand": f"Up to {ruleset.most_helpers} help first, and each success is a die for the lead",
        "support": "Everyone rolls, and successes to spare go to those who fell short",
    }
    return ((group_mode_name(ruleset, mode), what_happens[mode]) for mode in ruleset.group_modes)


def _faults(ruleset: Ruleset) -> Faults:
    if "helping_hand" in ruleset.group_modes and not ruleset.most_helpers:
        yield "most_helpers", '"helping_hand" needs at least one helper'


PROCEDURE = Procedure(
    "groups", "Group rolls", lambda ruleset: ruleset.group_modes, (RollGroup, RollLead), _figures, _faults
)
