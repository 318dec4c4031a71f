"""The four ways for a group to roll."""

from msgspec.structs import replace

from gmtool.dice.odds import expected_successes, pass_chance
from gmtool.dice.pool import size
from gmtool.errors import Refusal
from gmtool.model.check import Helping, Purpose, Side, Together
from gmtool.model.ruleset import GroupMode
from gmtool.model.session import Session
from gmtool.record import MOST_DICE, Count, Index
from gmtool.rules.checks.basic import current_check, roll_at, usual_need
from gmtool.rules.checks.narration import GROUP_MODES
from gmtool.rules.checks.pools import Built, build_pool
from gmtool.rules.checks.rolling import Plan, RollCommand
from gmtool.rules.engine.play import Command, Play, offered
from gmtool.rules.engine.wording import counted


def _strength(built: Built, need: int) -> tuple[float, float]:
    if built.side.fixed is not None:
        return float(built.side.fixed >= need), built.side.fixed
    return pass_chance(built.pool, need), expected_successes(built.pool)


def helped(session: Session, lead: Side, help_given: int) -> Side:
    """The lead with +1 for each success of the helpers, as far as a pool has room."""
    room = MOST_DICE - size(build_pool(session, lead).pool)
    return replace(lead, modifier=lead.modifier + min(help_given, room))


def _add_roll(plan: Plan, side: Side, need: int | None) -> None:
    built = plan.build(side)
    plan.act(built)
    plan.add(built, need)


class RollGroup(RollCommand, frozen=True):
    """For Helping Hand the first member leads: the helpers roll now, and RollLead follows."""

    mode: GroupMode
    members: tuple[Side, ...]
    need: Count | None = None
    open_ended: bool = False

    def prepare(self, plan: Plan) -> Purpose:
        session, ruleset = plan.session, plan.session.ruleset
        offered(ruleset, self.mode in ruleset.group_modes, f"{GROUP_MODES[self.mode]} roll")
        ids = tuple(session.creature(member.actor).id for member in self.members)
        if not ids or len(set(ids)) != len(ids):
            raise Refusal("A group roll needs its members, each of them once.")
        if self.mode == "helping_hand":
            return self._helping_hand(plan)
        for side in (self._weakest(plan),) if self.mode == "weak_link" else self.members:
            _add_roll(plan, side, self._need(plan, side))
        return Together(self.mode, ids)

    def _need(self, plan: Plan, member: Side) -> int | None:
        """Each member's is that of a check made alone: nobody is up against their own stealth."""
        if self.open_ended:
            return None
        return usual_need(plan, member) if self.need is None else self.need

    def _weakest(self, plan: Plan) -> Side:
        session = plan.session
        weakest = min(
            self.members, key=lambda side: _strength(build_pool(session, side), self._need(plan, side) or 1)
        )
        plan.note(f"{session.creature(weakest.actor).label} has the lowest chance and rolls for all")
        return weakest

    def _helping_hand(self, plan: Plan) -> Purpose:
        (lead, *helpers), most = self.members, plan.session.ruleset.most_helpers
        if not 1 <= len(helpers) <= most:
            limit = counted(most, "helper")
            raise Refusal(f"Helping Hand: one character rolls, with at least one and at most {limit}.")
        plan.warnings += build_pool(plan.session, lead).warnings
        for helper in helpers:
            _add_roll(plan, helper, None)
        return Helping(lead, self._need(plan, lead))


class RollLead(RollCommand, frozen=True):
    """The main roll of a Helping Hand, with +1 for each success of the helpers in the tray."""

    def prepare(self, plan: Plan) -> Purpose:
        helpers = current_check(plan.session)
        if not isinstance(helpers.purpose, Helping):
            raise Refusal("Helping Hand: the helpers roll first.")
        help_given = sum(roll.successes for roll in helpers.rolls)
        _add_roll(plan, helped(plan.session, helpers.purpose.lead, help_given), helpers.purpose.need)
        plan.check = replace(plan.check, secret=helpers.secret, show_need=helpers.show_need)
        return Together("helping_hand", tuple(roll.side.actor for roll in helpers.rolls))


class SupportFirst(Command, frozen=True):
    """Pass surplus successes to this roll before any other."""

    roll: Index

    def apply(self, play: Play) -> str:
        check = current_check(play.session)
        purpose, name = check.purpose, roll_at(check, self.roll).side.name
        if not isinstance(purpose, Together) or purpose.mode != "support":
            raise Refusal("Only in a Support roll are successes passed on.")
        order = tuple(dict.fromkeys((self.roll, *purpose.helped_first)))
        play.set_check(replace(check, purpose=replace(purpose, helped_first=order)))
        return play.log("roll", f"Support goes to {name} first", secret=True)
