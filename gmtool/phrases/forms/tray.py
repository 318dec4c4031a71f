"""Lines for the rolls that have been made, and for the hits that they left."""

from typing import Any

from gmtool.dice.pushing import Place
from gmtool.errors import Refusal
from gmtool.model.check import Check
from gmtool.phrases.form import DiceForm, LineForm
from gmtool.rules.campaign.tables import RevealRoll
from gmtool.rules.checks.benefits import SpendSuccess
from gmtool.rules.checks.hits import ApplyDamage, DismissHit
from gmtool.rules.checks.push import Push, RedirectCondition, likeliest_push
from gmtool.rules.checks.tray import ClearTray, RecallCheck, ShowNeed, current_check
from gmtool.rules.engine.lines import TypedLine
from gmtool.rules.engine.play import Command
from gmtool.rules.procedures.groups import SupportFirst


def _roll(line: TypedLine) -> tuple[str, int | None]:
    """The id of the check and the place in it, or neither."""
    named: tuple[str, int | None] = line.get("ROLL", ("", None))
    return named


def _held(line: TypedLine, check: Check, index: int) -> tuple[Place, ...]:
    dice = [
        (at, position) for at, group in enumerate(check.rolls[index].pool) for position in range(group.count)
    ]
    if not all(1 <= place <= len(dice) for place in line["PLACES"]):
        raise Refusal(f"Dice are held by their place from the left, which goes from 1 to {len(dice)}.")
    return tuple(dice[place - 1] for place in line["PLACES"])


def _push(line: TypedLine) -> Command:
    check_id, index = _roll(line)
    if "got" in line:
        return Push(index, (), check_id, line["NEED"], line.get("BANES", ()), line.get("WEAR", ()))
    if "PLACES" not in line:
        return Push(index, check=check_id)
    check = current_check(line.session, check_id)
    index = likeliest_push(line.session, check) if index is None else index
    return Push(index, _held(line, check, index), check_id)


def _spend(line: TypedLine, refund: bool) -> Command:
    check, index = _roll(line)
    return SpendSuccess(line["BENEFIT"], index, refund, check)


def _which_hit(line: TypedLine) -> dict[str, Any]:
    check, index = _roll(line)
    return {"check": check, "roll": index, "victim": line.get("TARGET", ""), "every": "all" in line}


_HIT = "(all; for ROLL; to|on TARGET)"

FORMS = (
    DiceForm(
        "push [ROLL] [<holding PLACES / got NEED (banes BANES; wear WEAR)>]",
        "Push the last roll, or someone's latest",
        _push,
    ),
    LineForm(
        "redirect [ROLL] [to] CONDITION",
        "Move what a push cost to another condition",
        lambda line: RedirectCondition(line["CONDITION"], _roll(line)[1], _roll(line)[0]),
    ),
    LineForm(
        "support ROLL first",
        "Choose who gets the surplus first",
        lambda line: SupportFirst(line["ROLL"][1], line["ROLL"][0]),
    ),
    LineForm(
        "spend BENEFIT [for ROLL]", "Buy a benefit with an extra success", lambda line: _spend(line, False)
    ),
    LineForm("refund BENEFIT [for ROLL]", "Give a benefit back", lambda line: _spend(line, True)),
    DiceForm(
        f"apply [damage] [AMOUNT] {_HIT}",
        "Deal the latest waiting hit, or all of them",
        lambda line: ApplyDamage(line.get("AMOUNT"), **_which_hit(line)),
    ),
    LineForm(
        f"dismiss {_HIT}",
        "Drop the latest waiting hit, or all of them",
        lambda line: DismissHit(**_which_hit(line)),
    ),
    LineForm(
        "recall ROLL",
        "Bring someone's latest roll back into the tray",
        lambda line: RecallCheck(line["ROLL"][0]),
    ),
    LineForm("show need|dt", "Let the players see what the roll needed", lambda line: ShowNeed()),
    LineForm("hide need|dt", "Hide what the roll needed", lambda line: ShowNeed(shown=False)),
    LineForm("show|reveal roll|result", "Show a secret roll or a table's result", lambda line: RevealRoll()),
    LineForm("clear [tray]", "Clear the dice tray", lambda line: ClearTray()),
)
