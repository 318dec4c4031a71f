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
from gmtool.rules.engine.lines import Said
from gmtool.rules.engine.play import Command
from gmtool.rules.procedures.groups import SupportFirst


def _roll(said: Said) -> tuple[str, int | None]:
    """The id of the check and the place in it, or neither."""
    named: tuple[str, int | None] = said.get("ROLL", ("", None))
    return named


def _held(said: Said, check: Check, index: int) -> tuple[Place, ...]:
    dice = [
        (at, position) for at, group in enumerate(check.rolls[index].pool) for position in range(group.count)
    ]
    if not all(1 <= place <= len(dice) for place in said["PLACES"]):
        raise Refusal(f"Dice are held by their place from the left, which goes from 1 to {len(dice)}.")
    return tuple(dice[place - 1] for place in said["PLACES"])


def _push(said: Said) -> Command:
    check_id, index = _roll(said)
    if "got" in said:
        return Push(index, (), check_id, said["NEED"], said.get("BANES", ()), said.get("WEAR", ()))
    if "PLACES" not in said:
        return Push(index, check=check_id)
    check = current_check(said.session, check_id)
    index = likeliest_push(said.session, check) if index is None else index
    return Push(index, _held(said, check, index), check_id)


def _spend(said: Said, refund: bool) -> Command:
    check, index = _roll(said)
    return SpendSuccess(said["BENEFIT"], index, refund, check)


def _which_hit(said: Said) -> dict[str, Any]:
    check, index = _roll(said)
    return {"check": check, "roll": index, "victim": said.get("TARGET", ""), "every": "all" in said}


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
        lambda said: RedirectCondition(said["CONDITION"], _roll(said)[1], _roll(said)[0]),
    ),
    LineForm(
        "support ROLL first",
        "Choose who gets the surplus first",
        lambda said: SupportFirst(said["ROLL"][1], said["ROLL"][0]),
    ),
    LineForm(
        "spend BENEFIT [for ROLL]", "Buy a benefit with an extra success", lambda said: _spend(said, False)
    ),
    LineForm("refund BENEFIT [for ROLL]", "Give a benefit back", lambda said: _spend(said, True)),
    DiceForm(
        f"apply [damage] [AMOUNT] {_HIT}",
        "Deal the latest waiting hit, or all of them",
        lambda said: ApplyDamage(said.get("AMOUNT"), **_which_hit(said)),
    ),
    LineForm(
        f"dismiss {_HIT}",
        "Drop the latest waiting hit, or all of them",
        lambda said: DismissHit(**_which_hit(said)),
    ),
    LineForm(
        "recall ROLL",
        "Bring someone's latest roll back into the tray",
        lambda said: RecallCheck(said["ROLL"][0]),
    ),
    LineForm("show need|dt", "Let the players see what the roll needed", lambda said: ShowNeed()),
    LineForm("hide need|dt", "Hide what the roll needed", lambda said: ShowNeed(shown=False)),
    LineForm("show|reveal roll|result", "Show a secret roll or a table's result", lambda said: RevealRoll()),
    LineForm("clear [tray]", "Clear the dice tray", lambda said: ClearTray()),
)
