"""A check in words, for the tray, the log and the table screen."""

from collections.abc import Iterator

from gmtool.model import check as purposes
from gmtool.model.check import Check, PushCost, Roll
from gmtool.model.creature import Character, Creature, Foe
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.rules.checks.pools import skill_label
from gmtool.rules.checks.results import haggled_price, initiator_of, results
from gmtool.rules.creatures.trackers import tracker_name
from gmtool.rules.engine.visibility import is_known, is_open, is_seen, someone
from gmtool.rules.engine.wording import (
    Part,
    Private,
    Sentence,
    for_gm,
    for_players,
    listed,
    optional,
    signed,
    successes_text,
)

GROUP_MODES = {
    "weak_link": "Weak Link",
    "no_help": "No Help",
    "helping_hand": "Helping Hand",
    "support": "Support",
}
ONLY_AN_ARGUMENT = "This shows only how strong the argument is: the other player decides"


def group_mode_name(ruleset: Ruleset, mode: str) -> str:
    return GROUP_MODES[mode] if ruleset.group_modes != ("no_help",) else "Party check"


def _withheld(sentence: Sentence) -> Sentence:
    return (Private(for_gm(sentence), None),)


def roller(session: Session, roll: Roll) -> Part:
    """Who made the roll. Nobody may learn of a fixed side that is no creature."""
    if roll.side.actor:
        return someone(session, roll.side.actor, roll.side.name)
    name = roll.side.name or "Open pool"
    return name if roll.side.fixed is None else Private(name, None)


def has_known_roller(session: Session, check: Check) -> bool:
    return any(for_players([roller(session, roll)]) for roll in check.rolls)


def deed(session: Session, check: Check, index: int) -> Part:
    """What the roller does: " attacks Bandit 2". Against someone hidden the players see a plain roll."""
    roll, purpose = check.rolls[index], check.purpose
    plain = f" rolls {skill_label(roll.side)}".rstrip() if roll.side.actor else ""
    target = someone(session, roll.target)
    words: Sentence = (plain, " against ", target) if roll.target else (plain,)
    match purpose:
        case _ if initiator_of(check, index) is not None:
            words = (plain,)
        case purposes.Defense():
            words = (" defends against ", target)
        case purposes.Heal():
            words = (f" works {roll.side.focus} on ", target)
        case purposes.Mend():
            owner = session.find(roll.target)
            item = owner.item(purpose.item) if isinstance(owner, Character) else None
            words = (f" mends {item.name if item else 'an item'}",)
        case purposes.Resist():
            words = (" attacks ", target)
        case purposes.Masquerade():
            words = (" puts on a disguise",)
        case purposes.Observe():
            words = (" looks hard at ", target)
        case purposes.Haggle():
            words = (" haggles",)
        case purposes.Con():
            words = (" tries to con ", target) if roll.target else (" tries a con",)
        case purposes.Helping():
            words = (" helps ", someone(session, purpose.lead.actor))
        case purposes.Language():
            words = (f" {'tries to decipher' if purpose.decipher else 'studies'} {purpose.language}",)
        case _ if roll.attack:
            words = (" attacks ", target)
        case _ if (
            roll.against is None
            and isinstance(target, Character)
            and isinstance(roller(session, roll), Character)
        ):
            words = (plain, " on ", target)
    return (
        optional(*words, instead=plain) if is_known(session, roll.target) else Private(for_gm(words), plain)
    )


def verdict(session: Session, check: Check, index: int) -> Part:
    """ ", needs 2". Passing or failing would betray the need, so that is the GM's too until shown."""
    result, roll = results(check)[index], check.rolls[index]
    if result.need is None:
        return ""
    text = ", passes" if result.passed else f", needs {result.need}"
    if result.shared:
        text += f" with {result.shared} from others" if result.shared > 0 else f" and gives {-result.shared}"
    restoring = isinstance(check.purpose, purposes.Heal | purposes.Mend)
    if result.extra and session.ruleset.benefits and not restoring:
        text += f", {result.extra} extra"
    opponent = initiator_of(check, index) if roll.against is None else roll.against
    if opponent is not None:
        # An unseen opponent is, to the players, a need like any other.
        return Private("", text if check.show_need and not is_seen(session, check.rolls[opponent]) else "")
    unseen_support = result.shared and not all(is_seen(session, other) for other in check.rolls)
    # Healing and mending show their need unasked, which a plain roll does not.
    unasked = restoring and not is_known(session, roll.target)
    return text if check.show_need and not unseen_support and not unasked else Private(text)


def cost_text(cost: PushCost) -> str:
    words = [f"+{cost.stress} Stress"] if cost.stress else []
    if cost.levels:
        words.append(f"+{cost.levels} {cost.condition or 'condition'}")
    words += [f"{name} {'damaged' if bonus else 'broken'}" for name, bonus in cost.damaged]
    return ", ".join(words)


def _healed(session: Session, check: Check) -> Sentence:
    roll = check.rolls[0]
    cure, patient = session.ruleset.cure(roll.side.focus), someone(session, roll.target)
    if cure is None or not (amount := cure.amount_for(roll.successes)):
        return ("No effect on ", patient)
    if cure.treats == "affliction":
        return (f"{cure.specialization} takes effect on ", patient)
    name = tracker_name(session, cure.tracker)
    # What a foe gained would tell how much it had lost.
    seen = check.seen_gained if isinstance(patient, Character) else amount
    real, public = (
        f": {signed(cure.change(gain))} {name}" if gain else f": {name} is unchanged"
        for gain in (check.gained, seen)
    )
    return (patient, Private(real, public))


def _contests(session: Session, check: Check) -> Iterator[Sentence]:
    outcome = results(check)
    for at, roll in enumerate(check.rolls):
        if roll.against is None:
            continue
        other = check.rolls[roll.against]
        sides = roller(session, roll), roller(session, other)
        winner = sides[0] if outcome[at].passed else sides[1] if outcome[roll.against].passed else None
        # Naming the winner tells the players that there were two sides, and something of a fixed value.
        told = for_players(sides) is not None and is_open(session, check, roll, other)
        sentence: Sentence = ("A stalemate",) if winner is None else (winner, " wins")
        if isinstance(check.purpose, purposes.Split):
            sentence = (f"{('First', 'Second')[at]} part: ", *sentence)
        yield sentence if told else _withheld(sentence)


def _price(amount: float) -> str:
    return f"{amount:,.2f}".removesuffix(".00")


def consequences(session: Session, check: Check) -> list[Sentence]:
    """What comes of the check as it stands, a sentence each."""
    roll, sentences = check.rolls[0], _consequences(session, check)
    plain = isinstance(check.purpose, purposes.Plain | purposes.Split | purposes.Defense)
    if isinstance(check.purpose, purposes.Together | purposes.Helping):
        known = any(is_known(session, one.side.actor) for one in check.rolls)
    else:
        known = is_known(session, roll.side.actor) and (plain or is_known(session, roll.target))
    return sentences if known else list(map(_withheld, sentences))


def _consequences(session: Session, check: Check) -> list[Sentence]:
    ruleset, purpose, roll = session.ruleset, check.purpose, check.rolls[0]
    passed, target = results(check)[0].passed, someone(session, roll.target)

    def by_need(*parts: Part) -> Sentence:
        return parts if check.show_need else _withheld(parts)

    def by_sides(*parts: Part) -> Sentence:
        return parts if is_open(session, check, *check.rolls) else _withheld(parts)

    match purpose:
        case purposes.Heal():
            return [_healed(session, check)]
        case purposes.Mend():
            return [(f"The bonus goes up by {check.gained}" if check.gained else "Nothing is mended",)]
        case purposes.Resist():
            fate = ("The poison takes hold of ", target) if passed else (target, " takes one dose only")
            return [by_sides(*fate)]
        case purposes.Masquerade():
            return [by_need(f"{purpose.tier}: {'it convinces' if passed else 'it falls short'}")]
        case purposes.Observe():
            return [by_need("The disguise of ", target, " is seen through" if passed else " holds for good")]
        case purposes.Haggle() if ruleset.negotiation:
            price = haggled_price(check, purpose.price, ruleset.negotiation.percent_per_success)
            deal = by_sides(f"Final price {_price(price)} (list price {_price(purpose.price)})")
            return [(ONLY_AN_ARGUMENT,) if isinstance(target, Character) else deal]
        case purposes.Con() if passed is None:
            return [(ONLY_AN_ARGUMENT,)]
        case purposes.Con():
            return [by_need("The con works" if passed else "The con fails")]
        case purposes.Language():
            done = "deciphered" if purpose.decipher else "learned"
            return [(f"{purpose.language} is {done if passed else 'not ' + done}",)]
        case purposes.Helping():
            help_given = sum(helper.successes for helper in check.rolls)
            help_seen = sum(helper.successes for helper in check.rolls if is_seen(session, helper))
            bonus = Private(f" gets +{help_given}", f" gets +{help_seen}")
            return [(someone(session, purpose.lead.actor), bonus)]
        case purposes.Together():
            return _together(session, check, purpose)
    return [*_contests(session, check), *((words,) for words in _meanings(ruleset, roll))]


def _meanings(ruleset: Ruleset, roll: Roll) -> Iterator[str]:
    """What this many successes mean in this skill, whatever the need."""
    if not roll.side.actor or roll.side.fixed is not None:
        return
    if words := ruleset.skill(roll.side.skill).results:
        yield words[min(roll.successes, len(words) - 1)]
    if ruleset.stealth and roll.side.skill == ruleset.stealth.skill:
        yield f"{ruleset.stealth.seen_with} now faces {ruleset.need_name} {roll.successes}"


def _members_meanings(session: Session, check: Check) -> list[Sentence]:
    """The best result first. Those who did equally well share a sentence."""
    earned_by: dict[str, list[Creature]] = {}
    for roll in sorted(check.rolls, key=lambda roll: -roll.successes):
        if member := session.find(roll.side.actor):
            for words in _meanings(session.ruleset, roll):
                earned_by.setdefault(words, []).append(member)
    return [(listed(members), f": {words}") for words, members in earned_by.items()]


def _passes(session: Session, check: Check) -> Private | None:
    """How many passed, among those who had a need."""
    tried = [
        (roll, result.passed)
        for roll, result in zip(check.rolls, results(check), strict=True)
        if result.passed is not None
    ]
    everyone = [passed for _, passed in tried]
    seen = [passed for roll, passed in tried if is_seen(session, roll)]
    whole, public = (f": {sum(some)} of {len(some)} pass" for some in (everyone, seen))
    return Private(whole, public if check.show_need and seen else "") if tried else None


def _together(session: Session, check: Check, purpose: purposes.Together) -> list[Sentence]:
    mode, meanings = group_mode_name(session.ruleset, purpose.mode), _members_meanings(session, check)
    members = listed(filter(None, map(session.find, purpose.members)))
    if purpose.mode == "weak_link":
        return [(f"{mode}: this result counts for ", members), *meanings]
    if purpose.mode == "helping_hand":
        return [(f"{mode} from ", members), *meanings]
    passes = _passes(session, check)
    if not meanings:
        return [(mode, passes or "")]
    if passes is None:
        return meanings
    # The mode's name alone would tell the players that there was a need.
    return [(mode, Private(passes.text, passes.instead or None)), *meanings]


def roll_sentence(session: Session, check: Check, index: int, pushing: bool = False) -> Sentence:
    """One roll as the log tells it."""
    roll = check.rolls[index]
    score = f": {successes_text(roll.successes)}"
    words: Sentence = (
        roller(session, roll),
        f" pushes {skill_label(roll.side)}".rstrip() if pushing else deed(session, check, index),
        score if roll.side.fixed is None else Private(score, None),
        verdict(session, check, index),
    )
    if pushing and roll.cost and (cost := cost_text(roll.cost)):
        words += (Private(f"; {cost}") if isinstance(session.find(roll.side.actor), Foe) else f"; {cost}",)
    return words
