"""The checks that stay in play behind the one in the tray, and the hits that wait in them."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmtool.model.check import Check, Roll
from gmtool.model.session import Session
from gmtool.rules.checks.results import aim_need, result_of, with_roll
from gmtool.rules.engine.play import Play

HAS_ROLLED_SINCE = "Only a creature's latest roll can be pushed."


def undealt_hits(check: Check, index: int) -> Iterator[tuple[str, str, int]]:
    """The hits of a roll that are neither dealt nor dismissed: attacker, victim and extra successes."""
    roll, result = check.rolls[index], result_of(check, index)
    if roll.attacker:
        hits = [(roll.target, roll.side.actor, 0)] * (not result.passed)
    elif roll.aims:
        extras = ((aim.id, roll.successes - aim_need(check, aim)) for aim in roll.aims)
        hits = [(roll.side.actor, victim, extra) for victim, extra in extras if extra >= 0]
    else:
        # With no need to reach, any success hits.
        lands = roll.attack and (result.passed or (result.passed is None and roll.successes > 0))
        hits = [(roll.side.actor, roll.target, result.extra)] * bool(lands)
    return (hit for hit in hits if hit[1] not in roll.dealt)


def has_hits(roll: Roll) -> bool:
    """Whether it is of a kind that can leave one."""
    return bool(roll.attack or roll.attacker or roll.aims)


def _is_in_play(session: Session, check: Check, everyone: set[str]) -> bool:
    for index, roll in enumerate(check.rolls):
        pushable = (
            session.ruleset.push
            and roll.pool
            and not (check.closed or roll.no_push or roll.pushed or roll.has_dealt)
        )
        if pushable and roll.side.actor in everyone:
            return True
        if has_hits(roll) and any(
            attacker in everyone and victim in everyone for attacker, victim, _ in undealt_hits(check, index)
        ):
            return True
    return False


def drop_finished_checks(play: Play) -> None:
    """The earlier checks that nothing more can come of."""
    session = play.session
    if not session.earlier_checks:
        return
    everyone = {one.id for one in (*session.characters, *session.foes, *session.paused_foes)}
    play.set(
        earlier_checks=tuple(
            check for check in session.earlier_checks if _is_in_play(session, check, everyone)
        )
    )


def put_in_tray(play: Play, check: Check) -> None:
    """A new check comes into the tray. Its rollers can no longer push what they rolled before."""
    rollers = {roll.side.actor for roll in check.rolls if roll.side.actor and roll.side.fixed is None}
    play.show_check(check)
    # The public check under a secret one is not among these, so its offer stays on the table screen.
    for earlier in play.session.earlier_checks:
        if any(roll.side.actor in rollers and not roll.no_push for roll in earlier.rolls):
            rolls = (
                replace(roll, no_push=HAS_ROLLED_SINCE) if roll.side.actor in rollers else roll
                for roll in earlier.rolls
            )
            play.set_check(replace(earlier, rolls=tuple(rolls)))
    drop_finished_checks(play)


def drop_hits(play: Play) -> None:
    for check in play.session.checks:
        for index, roll in enumerate(check.rolls):
            if victims := dict.fromkeys(victim for _, victim, _ in undealt_hits(check, index)):
                check = with_roll(check, index, replace(roll, dealt=roll.dealt | victims))
                play.set_check(check)
    drop_finished_checks(play)
