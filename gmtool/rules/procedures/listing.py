"""The list of procedures, in the order of the tray's tabs."""

import msgspec
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Check
from gmtool.model.ruleset import Ruleset
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.procedures import (
    abilities,
    check,
    disguise,
    groups,
    healing,
    languages,
    mending,
    negotiation,
    opposed,
    poison,
    split,
    stealth,
    warfare,
)
from gmtool.rules.procedures.procedure import Procedure

PROCEDURES = (
    check.PROCEDURE,
    abilities.PROCEDURE,
    split.PROCEDURE,
    opposed.PROCEDURE,
    groups.PROCEDURE,
    healing.PROCEDURE,
    poison.PROCEDURE,
    mending.PROCEDURE,
    disguise.PROCEDURE,
    stealth.PROCEDURE,
    negotiation.PROCEDURE,
    warfare.PROCEDURE,
    languages.PROCEDURE,
)
_COMMANDS = {command.name: command for procedure in PROCEDURES for command in procedure.rolls}


def procedures_of(ruleset: Ruleset) -> list[Procedure]:
    return [procedure for procedure in PROCEDURES if procedure.in_game(ruleset)]


def command_of(rolled: Check) -> RollCommand:
    """The command that rolled a check. Played again, it takes everyone and every need as they are by then."""
    try:
        command = msgspec.convert(rolled.inputs, _COMMANDS[rolled.procedure])
    except (KeyError, msgspec.ValidationError) as error:
        raise Refusal(f"A roll does not fit its procedure, {rolled.procedure}.") from error
    return replace(command, secret=rolled.secret)


def claimed(ruleset: Ruleset, command: RollCommand) -> RollCommand:
    """A roll whose skill has a procedure of its own is that procedure, however it was asked for."""
    claims = (procedure.claim(ruleset, command) for procedure in procedures_of(ruleset) if procedure.claim)
    return next(filter(None, claims), command)
