"""The words that all checks share, for the tray, the log and the table screen."""

from gmtool.model.check import Check, PushCost, Roll
from gmtool.model.creature import Creature, Foe
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.tracker import Tracker
from gmtool.rules.checks.results import initiator_of, results
from gmtool.rules.creatures.trackers import change_text
from gmtool.rules.engine.visibility import is_known, is_open, is_seen, someone, target_of
from gmtool.rules.engine.wording import (
    Part,
    Private,
    Sentence,
    for_players,
    skill_label,
    successes_text,
    withheld,
)


def roller(session: Session, roll: Roll) -> Part:
    """Who made the roll. Nobody may learn of a fixed side that is no creature."""
    if roll.side.actor:
        return someone(session, roll.side.actor, roll.side.name)
    name = roll.side.name or "Open pool"
    return name if roll.side.fixed is None else Private(name, None)


def has_known_roller(session: Session, check: Check) -> bool:
    return any(for_players([roller(session, roll)]) for roll in check.rolls)


def plain_doing(roll: Roll) -> str:
    return f" rolls {skill_label(roll.side)}".rstrip() if roll.side.actor else ""


def usual_doing(session: Session, roll: Roll) -> Sentence:
    target = target_of(session, roll)
    if roll.attack or roll.attacker:
        return (" attacks " if roll.attack else " defends against ", target)
    if not roll.target:
        return (plain_doing(roll),)
    who = roller(session, roll)
    friends = (
        isinstance(who, Creature) and isinstance(target, Creature) and not (who.is_enemy or target.is_enemy)
    )
    return (plain_doing(roll), " on " if friends and roll.against is None else " against ", target)


def verdict(session: Session, check: Check, index: int) -> Part:
    """ ", needs 2". Passing or failing would betray the need, so that is the GM's too until shown."""
    result, roll = results(check)[index], check.rolls[index]
    if result.need is None:
        return ""
    text = ", passes" if result.passed else f", needs {result.need}"
    if result.shared:
        text += f" with {result.shared} from others" if result.shared > 0 else f" and gives {-result.shared}"
    if result.extra and session.ruleset.benefits and not roll.all_count:
        text += f", {result.extra} extra"
    opponent = initiator_of(check, index) if roll.against is None else roll.against
    if opponent is not None:
        # An unseen opponent is, to the players, a need like any other.
        return Private("", text if check.show_need and not is_seen(session, check.rolls[opponent]) else "")
    unseen_support = result.shared and not all(is_seen(session, other) for other in check.rolls)
    # Healing and mending show their need unasked, which a plain roll does not.
    unasked = roll.all_count and not is_known(session, roll.target)
    return text if check.show_need and not unseen_support and not unasked else Private(text)


def score(session: Session, check: Check, index: int) -> Sentence:
    """ ": 2 successes, passes"."""
    roll = check.rolls[index]
    words = f": {successes_text(roll.successes)}"
    return (words if roll.side.fixed is None else Private(words, None), verdict(session, check, index))


def push_price(ruleset: Ruleset) -> str:
    """What every push costs, as in "+1 Stress"."""
    if not (ruleset.push and ruleset.push.stress):
        return ""
    tracker = ruleset.tracker(ruleset.push.tracker)
    return change_text(tracker, tracker.harm(ruleset.push.stress))


def cost_words(ruleset: Ruleset, cost: PushCost) -> Private:
    real, seen = [], []
    for harm in cost.harms:
        tracker = ruleset.tracker(harm.tracker) if harm.tracker else Tracker("condition")
        real.append(change_text(tracker, tracker.harm(harm.amount)))
        seen += real[-1:] * (not tracker.secret)
    for wear in cost.worn:
        real.append(f"{wear.name} {'damaged' if wear.bonus else 'broken'}")
        seen.append(f"{wear.name} {'damaged' if wear.believed else 'broken'}")
    return Private(", ".join(real), ", ".join(seen))


def drawn_sentences(session: Session, check: Check) -> list[Sentence]:
    """What banes have brought from the game's tables. That of a foe is for the GM."""
    sentences = []
    for roll in check.rolls:
        for drawn in roll.drawn:
            words: Sentence = (
                roller(session, roll),
                f": {drawn.table}",
                Private(f" {drawn.total}"),
                f": {drawn.text.rstrip('.')}",
            )
            sentences.append(withheld(words) if isinstance(session.find(roll.side.actor), Foe) else words)
    return sentences


def by_need(check: Check, *parts: Part) -> Sentence:
    """An outcome that would give the need away."""
    return parts if check.show_need else withheld(parts)


def by_sides(session: Session, check: Check, *parts: Part) -> Sentence:
    """An outcome that would give away how an unseen side did."""
    return parts if is_open(session, check, *check.rolls) else withheld(parts)


def contests(session: Session, check: Check) -> list[Sentence]:
    outcome, sentences = results(check), []
    for at, roll in enumerate(check.rolls):
        if roll.against is None:
            continue
        other = check.rolls[roll.against]
        sides = roller(session, roll), roller(session, other)
        winner = sides[0] if outcome[at].passed else sides[1] if outcome[roll.against].passed else None
        # Naming the winner tells the players that there were two sides, and something of a fixed value.
        told = for_players(sides) is not None and is_open(session, check, roll, other)
        sentence: Sentence = ("A stalemate",) if winner is None else (winner, " wins")
        if roll.part:
            sentence = (f"{roll.part.capitalize()} part: ", *sentence)
        sentences.append(sentence if told else withheld(sentence))
    return sentences
