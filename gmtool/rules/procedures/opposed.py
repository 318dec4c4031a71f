"""Two sides roll against each other."""

from gmtool.model.check import Side
from gmtool.model.ruleset import Ruleset
from gmtool.rules.checks.plan import Plan
from gmtool.rules.engine.play import offered
from gmtool.rules.procedures.check import SkillRoll, is_attack, rolls_defense
from gmtool.rules.procedures.procedure import Figures, Procedure


def _in_game(ruleset: Ruleset) -> bool:
    """With only "contests", a tie is a stalemate, and attacks are made as in a game without either."""
    return "opposed" in ruleset.procedures or "contests" in ruleset.procedures


class RollOpposed(SkillRoll, frozen=True):
    name = "Opposed"

    initiator: Side
    responder: Side

    def prepare(self, plan: Plan) -> None:
        ruleset, target = plan.session.ruleset, self.responder.actor
        attack = bool(target) and is_attack(ruleset, self.initiator)
        defended = attack and rolls_defense(ruleset, plan.session.creature(target))
        offered(ruleset, defended or _in_game(ruleset), "opposed rolls")
        built = plan.build(self.initiator)
        plan.act(built)
        if attack:
            plan.shoot(built.side)
        plan.oppose(plan.add(built, target=target, attack=attack), self.responder, defending=attack)
        plan.set(stalemates=not attack and "opposed" not in ruleset.procedures)
        plan.break_ties()


TIES = {
    "initiator": "goes to the initiator",
    "responder": "goes to the one who responds",
    "nobody": "is a stalemate",
}


def _figures(ruleset: Ruleset) -> Figures:
    if is_opposed := "opposed" in ruleset.procedures:
        yield "Against a fixed value", "Meet it or beat it"
    against = "Against dice" if is_opposed else "Any skill against any"
    yield against, f"More successes wins, and a tie {TIES[ruleset.tie_winner]}"


PROCEDURE = Procedure(
    "opposed",
    "Opposed rolls",
    _in_game,
    (RollOpposed,),
    _figures,
    keywords="vs",
    what="opposed rolls",
)
