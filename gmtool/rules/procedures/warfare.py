"""Two commanders' plans against each other."""

from msgspec.structs import replace

from gmtool.model.check import Side
from gmtool.model.ruleset import Ruleset
from gmtool.rules.checks.inputs import Inputs, Roller
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.engine.faults import unknown_skills
from gmtool.rules.engine.play import offered
from gmtool.rules.procedures.opposed import RollOpposed
from gmtool.rules.procedures.procedure import Figures, Procedure


def _skill(ruleset: Ruleset) -> str:
    return offered(ruleset, ruleset.warfare, "warfare").skill


class RollWarfare(RollCommand, frozen=True):
    name = "Warfare"

    commander: Side
    opponent: Side

    @classmethod
    def inputs(cls, ruleset: Ruleset) -> Inputs:
        return (
            (Roller("commander", "Commander", _skill(ruleset)),),
            ("against", Roller("opponent", "Opponent", _skill(ruleset), stand_ins=True)),
        )

    def prepare(self, plan: Plan) -> None:
        skill = _skill(plan.session.ruleset)
        built = plan.build(replace(self.commander, skill=skill))
        plan.act(built)
        opponent = replace(self.opponent, skill=skill, name=self.opponent.name or "The enemy")
        plan.oppose(plan.add(built, target=opponent.actor), opponent)
        plan.set(stalemates=True)


def _claim(ruleset: Ruleset, command: RollCommand) -> RollCommand | None:
    if isinstance(command, RollOpposed) and {command.initiator.skill, command.responder.skill} - {""} == {
        _skill(ruleset)
    }:
        return RollWarfare(command.initiator, command.responder)
    return None


def _figures(ruleset: Ruleset) -> Figures:
    yield "Both sides roll", f"{_skill(ruleset)}, and more successes wins"


PROCEDURE = Procedure(
    "warfare",
    "Battle plans",
    lambda ruleset: ruleset.warfare,
    (RollWarfare,),
    _figures,
    lambda ruleset: unknown_skills(ruleset, "warfare", _skill(ruleset)),
    keywords="vs",
    claim=_claim,
    about="Two commanders roll for a battle",
)
