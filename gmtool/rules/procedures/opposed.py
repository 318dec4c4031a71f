"""Two sides roll against each other."""

from gmtool.model.check import Side
from gmtool.model.ruleset import Ruleset
from gmtool.rules.checks.plan import Plan
from gmtool.rules.engine.play import offered
from gmtool.rules.procedures.check import SkillRoll, is_attack, rolls_defense
from gmtool.rules.procedures.procedure import Figures, Procedure


class RollOpposed(SkillRoll, frozen=True):
    name = "Opposed"

    initiator: Side
    responder: Side

    def prepare(self, plan: Plan) -> None:
        ruleset, target = plan.session.ruleset, self.responder.actor
        attack = bool(target) and is_attack(ruleset, self.initiator)
        defended = attack and rolls_defense(ruleset, plan.session.creature(target))
        offered(ruleset, defended or "opposed" in ruleset.procedures, "opposed rolls")
        built = plan.build(self.initiator)
        plan.act(built)
        plan.oppose(plan.add(built, target=target, attack=attack), self.responder, defending=attack)


def _figures(ruleset: Ruleset) -> Figures:
    yield "Against a fixed value", "Meet it or beat it"
    yield "Against dice", "More successes wins, and a tie goes to the initiator"


PROCEDURE = Procedure(
    "opposed",
    "Opposed rolls",
    lambda ruleset: "opposed" in ruleset.procedures,
    (RollOpposed,),
    _figures,
    keywords="vs",
    what="opposed rolls",
)
