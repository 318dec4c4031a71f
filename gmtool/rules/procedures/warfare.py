"""Two commanders' plans against each other."""

from msgspec.structs import replace

from gmtool.model.check import Battle, Purpose, Side
from gmtool.rules.checks.rolling import Plan, RollCommand
from gmtool.rules.engine.play import offered


class RollWarfare(RollCommand, frozen=True):
    commander: Side
    opponent: Side

    def prepare(self, plan: Plan) -> Purpose:
        ruleset = plan.session.ruleset
        skill = offered(ruleset, ruleset.warfare, "warfare").skill
        built = plan.build(replace(self.commander, skill=skill))
        plan.act(built)
        opponent = replace(self.opponent, skill=skill, name=self.opponent.name or "The enemy")
        plan.oppose(plan.add(built, target=opponent.actor), opponent)
        return Battle()
