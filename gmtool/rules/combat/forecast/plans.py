"""The same attack comes up in fight after fight, so its plan is kept."""

from collections.abc import Hashable

from gmtool.model.creature import Creature
from gmtool.model.session import Session
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.procedures.abilities import RollAbility
from gmtool.rules.procedures.check import RollCheck
from gmtool.rules.procedures.split import RollSplit

_MOST_KEPT = 5000


def _involved(session: Session, command: RollCommand) -> tuple[str, ...]:
    if isinstance(command, RollCheck):
        return command.side.actor, command.target
    if isinstance(command, RollSplit):
        return command.side.actor, *command.targets
    if isinstance(command, RollAbility):
        crew = [one.crew for one in session.creature(command.user.actor).abilities if one.crew]
        return command.user.actor, *filter(session.find, crew), *command.targets
    return ()


class KeptPlans:
    """Kept by all that can change a pool within a fight. Their warnings go stale, and are never read."""

    def __init__(self, session: Session) -> None:
        ruleset = session.ruleset
        self._dice_trackers = [kind.dice_from for kind in ruleset.die_kinds if kind.dice_from]
        self._dice_trackers += [one.key for one in ruleset.trackers if one.score_of]
        self._dice_trackers += [
            one.key for one in ruleset.conditions if session.house_rules.conditions_cost_dice
        ]
        self._plans: dict[Hashable, Plan] = {}

    def _state(self, creature: Creature) -> Hashable:
        return (
            *map(creature.level, self._dice_trackers),
            *[(item.id, item.bonus, item.quantity > 0) for item in creature.gear],
            *[
                (status.name, status.modifier, status.on, status.own_dice, status.expert, status.optional)
                for status in creature.statuses
                if status.modifier or status.expert
            ],
        )

    def plan(self, session: Session, command: RollCommand) -> Plan:
        if not (involved := _involved(session, command)):
            return command.plan(session)
        key = (
            command,
            *map(session.stash.level, self._dice_trackers),
            *[self._state(session.creature(one)) for one in involved],
        )
        if (plan := self._plans.get(key)) is None:
            if len(self._plans) == _MOST_KEPT:
                self._plans.clear()
            plan = self._plans[key] = command.plan(session)
        return plan
