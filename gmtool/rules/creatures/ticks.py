"""What statuses do as rounds go by."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmtool.model.creature import Creature, Foe
from gmtool.model.status import Status
from gmtool.record import LARGEST
from gmtool.rules.creatures.beliefs import as_believed, believed_level, secrecy
from gmtool.rules.creatures.standing import highest, is_away, room_for_harm
from gmtool.rules.creatures.statuses import end_status, expire
from gmtool.rules.creatures.trackers import change_text, harm
from gmtool.rules.engine.play import Play
from gmtool.rules.engine.wording import Private


def ticking(creatures: Iterable[Creature]) -> list[Creature]:
    """Those of them for whom a round changes something."""
    living = (one for one in creatures if not one.dead and not is_away(one))
    return [
        one
        for one in living
        if any(status.tick or status.rounds for status in (*one.statuses, *one.believed_statuses))
    ]


def apply_tick(play: Play, victim_id: str, status: Status, times: int = 1) -> None:
    """A status's tick, this many times over. The victim need not have the status."""
    if (tick := status.tick) is None:
        return
    tracker, before = play.ruleset.tracker(tick.tracker), play.creature(victim_id)
    amount, at = max(-LARGEST, min(LARGEST, tick.harm * times)), len(play.entries)
    moved = harm(play, victim_id, tracker.key, amount, status.hidden_by)
    victim = play.creature(victim_id)
    seen = believed_level(victim, tracker.key) != believed_level(before, tracker.key)
    if moved or seen:
        effect = f", {change_text(tracker, tracker.harm(amount))}"
        words = Private(effect) if isinstance(victim, Foe) or tracker.secret else effect
        play.log("affliction", victim, f": {status.name}", words, secret=not seen, at=at)
    if tick.harm > 0 and not room_for_harm(play.session, victim, tracker):
        hidden_by = status.hidden_by or secrecy(tracker.key in victim.believed)
        for running in victim.statuses:
            if running.name == status.name and running.ends == "worst":
                play.news.append(end_status(play, victim_id, running, "has run its course", hidden_by))


def _close_checks_on(play: Play, victim: Creature, status: Status) -> None:
    """A push of their healing or resistance would have had to come before this tick.

    A secret one leaves a public check open, or the offer would vanish from the table screen.
    """
    seen = not status.secret and victim.public_label is not None
    play.close_checks(lambda check: check.patient == victim.id and (seen or check.secret))


def _older(status: Status) -> Status:
    tick = status.tick and replace(status.tick, wait=status.tick.wait - 1 or status.tick.every)
    return replace(status, tick=tick, rounds=status.rounds and status.rounds - 1)


def pass_round(play: Play) -> None:
    bearers = ticking(play.session.creatures)
    for bearer in bearers:
        play.set_creature(
            bearer.id,
            statuses=tuple(map(_older, bearer.statuses)),
            believed_statuses=tuple(map(_older, bearer.believed_statuses)),
        )
        for status in bearer.statuses:
            if status.tick and status.tick.wait == 1:
                apply_tick(play, bearer.id, status)
                _close_checks_on(play, bearer, status)
    expire(play, lambda status: status.rounds == 0, bearers)


def run_its_course(play: Play, bearer_id: str, status: Status) -> None:
    """All the ticks that it has left in it."""
    if tick := status.tick:
        bearer, tracker = play.creature(bearer_id), play.ruleset.tracker(tick.tracker)
        room = max(room_for_harm(play.session, one, tracker) for one in (bearer, as_believed(bearer)))
        most = -(-room // tick.harm) if tick.harm > 0 else highest(play.session, bearer, tracker)
        left = most if status.rounds is None else (status.rounds - tick.wait) // tick.every + 1
        apply_tick(play, bearer_id, status, min(most, left))
