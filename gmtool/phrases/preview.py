"""What a line would do, worked out without doing it."""

from typing import NamedTuple

from msgspec.structs import asdict, replace

from gmtool.dice.amounts import Amount, range_text
from gmtool.dice.pool import notation, size
from gmtool.dice.sources import TypedDice, WrongDiceCount
from gmtool.dice.tables import read_table
from gmtool.model.check import Check
from gmtool.model.session import Session
from gmtool.rules.campaign.journal import AddJournalLine
from gmtool.rules.campaign.tables import RollTable, tables_of
from gmtool.rules.checks.narration import roller
from gmtool.rules.checks.plain_dice import RollAmount
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.push import Push, likeliest_push
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.checks.stakes import push_stakes
from gmtool.rules.checks.tray import current_check
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.records import by_id
from gmtool.rules.engine.running import run
from gmtool.rules.engine.wording import for_gm
from gmtool.rules.procedures.listing import command_of


class Preview(NamedTuple):
    text: str
    odds: str = ""
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    plan: Plan | None = None
    risks: str = ""


def _need(session: Session, check: Check) -> str:
    need = check.rolls[0].need
    return "" if need is None else f", {session.ruleset.need_name} {need}"


def _of_roll(session: Session, command: RollCommand) -> Preview:
    plan = command.plan(session)
    check = plan.check
    lead = for_gm((roller(session, check.rolls[0]), command_of(check).deed(session, check, 0)))
    pools = [f"{roll.side.name}: {why}" for roll, why in zip(check.rolls, plan.explanations, strict=True)]
    return Preview(
        f"{'In secret: ' * check.secret}{lead}{_need(session, check)}: {plan.explanations[0]}",
        " · ".join(map(str, command_of(check).chances(plan))),
        (*(pool.removeprefix(": ") for pool in pools[1:]), *plan.notes),
        tuple(dict.fromkeys(plan.warnings)),
        plan,
    )


def _of_push(session: Session, push: Push, rerolled: str) -> Preview:
    check = current_check(session, push.check)
    index = likeliest_push(session, check) if push.roll is None else push.roll
    stakes = push_stakes(session, check, index, push.held)
    who = for_gm((roller(session, check.rolls[index]),))
    risks = " · ".join(map(str, [*stakes.risks, *stakes.ruin])) if stakes else ""
    return Preview(f"{who} rerolls {rerolled}", str(stakes.gain) if stakes else "", risks=risks)


def _of_amounts(session: Session, command: Command) -> Preview | None:
    """The range of the command's dice, and what it does at each end of that."""
    amounts = {field: value for field, value in asdict(command).items() if isinstance(value, Amount)}
    if not amounts:
        return None
    ends = {
        field: sorted((one.low, one.high), key=abs if one.high <= 0 else int)
        for field, one in amounts.items()
    }
    least, most = (
        preview(session, replace(command, **{field: pair[at] for field, pair in ends.items()}))
        for at in (0, 1)
    )
    if isinstance(command, RollAmount):
        [amount] = amounts.values()
        return Preview(f"{'In secret: ' * command.secret}Roll {amount} and add it up", range_text(amount))
    return Preview(
        "Roll " + " and ".join(str(abs(amount)) for amount in amounts.values()),
        " and ".join(range_text(abs(amount)) for amount in amounts.values()),
        (f"At least: {least.text}", f"At most: {most.text}"),
        most.warnings,
    )


def _of_table(session: Session, command: RollTable) -> Preview:
    page = by_id(tables_of(session), command.table, "table")
    dice = read_table(page.notes).dice
    # For the refusal of one that has a fault.
    run(session, replace(command, total=dice.low), TypedDice())
    return Preview(f"In secret: roll {dice} on {page.name}")


def preview(session: Session, command: Command, faces: tuple[int, ...] | None = None) -> Preview:
    """Raises the refusal that the command would meet. While real dice are still missing, it counts them."""
    if isinstance(command, RollCommand) and faces is None and not command.got:
        return _of_roll(session, command)
    if isinstance(command, RollTable) and command.total is None:
        return _of_table(session, command)
    planned = _of_roll(session, command) if isinstance(command, RollCommand) else None
    try:
        outcome = run(session, command, TypedDice(faces or ()))
    except WrongDiceCount as wrong:
        wanted = size(wrong.pool)
        if wrong.typed > wanted:
            raise
        shown = _of_push(session, command, notation(wrong.pool)) if isinstance(command, Push) else planned
        shown = shown or _of_amounts(session, command) or Preview(notation(wrong.pool))
        return shown if faces is None else shown._replace(odds=f"{wrong.typed} of {wanted} dice typed")
    if outcome.session is session:
        return Preview("This changes nothing.", warnings=outcome.warnings)
    if isinstance(command, AddJournalLine):
        return Preview("For the players' story" if outcome.session.log[-1].for_players else "For you alone")
    told = [entry.text for entry in outcome.session.log.since(session.log)] or [outcome.step]
    if len(told) > 1 and faces is None and not told[0].startswith(outcome.step):
        told = [outcome.step, *(text for text in told if text != outcome.step)]
    return Preview(told[0], "", tuple(told[1:]), outcome.warnings, planned.plan if planned else None)
