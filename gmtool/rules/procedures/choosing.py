"""A check whose specialization has a procedure of its own is that procedure, however it was asked for."""

from gmtool.errors import Refusal
from gmtool.model.check import Side
from gmtool.model.ruleset import Ruleset
from gmtool.rules.checks.basic import RollCheck
from gmtool.rules.procedures.disguise import RollDisguise
from gmtool.rules.procedures.healing import RollHealing


def procedure_of(ruleset: Ruleset, side: Side, target: str = "") -> RollHealing | RollDisguise | None:
    if ruleset.healing and side.skill == ruleset.healing.skill and (target or ruleset.cure(side.focus)):
        return RollHealing(side, target)
    disguise = ruleset.disguise
    if disguise and side.focus and (side.skill, side.focus) == (disguise.skill, disguise.specialization):
        return None if target else RollDisguise(side)
    return None


def as_procedure(ruleset: Ruleset, check: RollCheck) -> RollCheck | RollHealing | RollDisguise:
    """Healing with no patient stays a check, and so does a disguise whose need the GM has set."""
    procedure = procedure_of(ruleset, check.side, check.target)
    by_the_rules = check.need is None and not check.open_ended
    if isinstance(procedure, RollHealing) and check.target:
        if not by_the_rules:
            raise Refusal("Healing has its need from the rules. Leave it out.")
        return procedure
    return procedure if isinstance(procedure, RollDisguise) and by_the_rules else check
