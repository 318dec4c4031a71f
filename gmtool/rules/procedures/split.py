"""One pool, shared between two actions."""

from msgspec.structs import replace

from gmtool.dice import splitting
from gmtool.dice.pool import Pool, notation
from gmtool.model.check import Side
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.record import Count, DiceCount
from gmtool.rules.checks.chances import Chance, roll_chance
from gmtool.rules.checks.plan import Plan
from gmtool.rules.engine.play import offered
from gmtool.rules.procedures.check import SkillRoll, add_check, usual_need
from gmtool.rules.procedures.procedure import Figures, Procedure


class RollSplit(SkillRoll, frozen=True):
    """`first` is the first part's share of each group of dice; None takes the suggested split."""

    name = "Split"

    side: Side
    first: tuple[DiceCount, ...] | None = None
    need: Count | None = None
    targets: tuple[str, str] = ("", "")

    def shares(self, session: Session) -> tuple[Pool, tuple[int, ...]]:
        """The whole pool, and the first part's share of it."""
        built = Plan(session, self).build(self.side)
        if self.first is not None:
            return built.pool, self.first
        one, two = (
            (usual_need(session, built.side, target) or 1) if self.need is None else self.need
            for target in self.targets
        )
        return built.pool, splitting.suggest(built.pool, (one, two))

    def prepare(self, plan: Plan) -> None:
        ruleset = plan.session.ruleset
        offered(ruleset, "split" in ruleset.procedures, "split pools")
        built = plan.build(self.side)
        pools = splitting.split(*self.shares(plan.session))
        plan.act(built, actions=2)
        # Rolled again, the pool may be another.
        plan.inputs = replace(self, first=None)
        defenders = [
            add_check(plan, built._replace(pool=pool, explanation=notation(pool)), self.need, target, part)
            for pool, target, part in zip(pools, self.targets, ("first", "second"), strict=True)
        ]
        for index, defender in enumerate(defenders):
            if defender:
                plan.oppose(index, defender, defending=True)

    def chances(self, plan: Plan) -> list[Chance]:
        first, second = (roll_chance(plan.check, roll) for roll in plan.check.rolls[:2])
        return [Chance(first, "first"), Chance(second, "second"), Chance(first * second, "both")]


def _figures(ruleset: Ruleset) -> Figures:
    yield "Cost", "2 actions"
    yield "Each part", "At least one attribute die and one skill die"


PROCEDURE = Procedure(
    "split",
    "Split pools",
    lambda ruleset: "split" in ruleset.procedures,
    (RollSplit,),
    _figures,
    keywords="split",
    what="split pools",
)
