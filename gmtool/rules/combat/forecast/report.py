"""A forecast in words, for its card and the command line."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from gmtool.model.creature import Creature, Foe
from gmtool.model.ruleset import Ruleset
from gmtool.rules.checks.results import damage_benefit
from gmtool.rules.combat.forecast.choices import SEVERAL, can_pay
from gmtool.rules.combat.forecast.matchup import Matchup, Tactics, enemy_counts, is_person, staged
from gmtool.rules.combat.forecast.moves import Playbook
from gmtool.rules.combat.forecast.results import BROKEN, ITEM, TABLE, TRACKER, USES, WEAR, Totals
from gmtool.rules.combat.forecast.skirmish import MOST_ROUNDS, RESERVES_ROUND
from gmtool.rules.creatures.costs import cost_name
from gmtool.rules.creatures.standing import lineup, out_word
from gmtool.rules.engine.play import running_fight
from gmtool.rules.engine.wording import counted, percent, series

EASY, FAIR, DANGEROUS, DEADLY, ENDLESS = "Easy", "Fair", "Dangerous", "Deadly", "Endless"
# The first that fits: the word, the most fights that are lost, and the fewest that put nobody out.
_SCALE = ((EASY, 0.01, 0.9), (FAIR, 0.05, 0.5), (DANGEROUS, 0.3, 0.0))
# Less than this in an average fight is not worth a word.
_LEAST_COST = 0.05


class Lineups(NamedTuple):
    """What is known of a fight before it is played."""

    # The characters' names, by id.
    party: dict[str, str]
    already_out: tuple[str, ...]
    # How many there are of each name, the most first.
    foes: dict[str, int]
    # Those of the names that are a person's.
    people: tuple[str, ...]
    # The first is the gist.
    choices: tuple[str, ...]
    left_out: tuple[str, ...]


def _choices(playbook: Playbook, tactics: Tactics) -> Iterator[str]:
    session, known = playbook.start, playbook.moves.values()
    yield "Each uses its best attack: the party on the foe nearest to falling, and foes on anyone."
    yield f"{'The party acts' if tactics.first == 'party' else 'The foes act'} first in each round."
    split = ", and splits a pool where that pays" * ("split" in session.ruleset.procedures)
    yield f"Everyone spends freely{split}."
    if damage_benefit(session.ruleset):
        yield "Extra successes go into damage."
    moves = [move for one in known for move in (*one.attacks, *one.heals, *one.boons)]
    if any(move.ability and move.ability.targets == "several" for move in moves):
        yield f"An ability for several targets takes {SEVERAL}."
    if any(one.boons for one in known):
        yield "One that gives friends a status is used once."
    if any(one.heals or one.cures for one in known):
        when = "is out" if tactics.reckless else f"has lost half their {session.ruleset.health_name}"
        yield f"Healers help a friend who {when}."
    if session.ruleset.push:
        which = "every failed roll" if tactics.reckless else "only a defense against grave harm"
        yield f"Characters push {which}, unless one more bane would put them out. Foes never push."
    if any(state == "reserve" for _, _, state in lineup(session)):
        yield f"Reserves join after {counted(RESERVES_ROUND - 1, 'round')}, or when their side has fallen."


def _unused(playbook: Playbook, creature: Creature) -> Iterator[str]:
    session, known = playbook.start, playbook.moves[creature.id]
    other = next((one for one in session.creatures if one.is_enemy != creature.is_enemy), creature)
    moves = (*known.attacks, *known.heals, *known.boons)
    for ability in creature.abilities:
        user = playbook.moves.get(ability.crew, known) if ability.is_rolled else known
        if all(move.ability != ability for move in (*user.attacks, *user.heals, *user.boons)):
            yield ability.name
    for move in moves:
        owner = session.creature(move.side.actor)
        thing = move.ability or creature.item(move.weapon)
        name = thing.name if thing else "attack"
        if lacking := [
            cost_name(session.ruleset, one) for one in move.costs if not can_pay(session, owner, one)
        ]:
            yield f"{name} (too little {series(lacking)})"
        elif move in known.attacks and (obstacle := playbook.obstacle(move, other.id)):
            yield f"{name} ({obstacle.rstrip('.')})"
    for status in (*creature.talents, *creature.statuses):
        acts = status.modifier or status.armor or status.tick or status.expert
        if not status.quiet and (status.optional or not acts):
            yield status.name


def _left_out(playbook: Playbook) -> Iterator[str]:
    session = playbook.start
    for creature in session.creatures:
        yield from (f"{creature.name}’s {what}" for what in _unused(playbook, creature))
    fight = running_fight(session)
    if fight.notes or any(one.notes for one in session.creatures if isinstance(one, Foe)):
        yield "what the notes say"
    tables = [kind.bane_table for kind in session.ruleset.kinds]
    tables += [tracker.out_table for tracker in session.ruleset.trackers]
    yield from (f"what the {name} table says" for name in tables if name)
    if any(ability.crew for one in session.creatures for ability in one.abilities):
        yield "the shelter of being aboard"
    yield "distance, moving and fleeing" if fight.zones else "fleeing"


def lineups_of(matchup: Matchup) -> Lineups:
    """It refuses a fight that lacks a side."""
    session = staged(matchup)
    playbook, foes = Playbook(session), dict(enemy_counts(session).most_common())
    return Lineups(
        {one.id: one.name for one in session.characters},
        tuple(one.id for one in session.characters if out_word(session, one)),
        foes,
        tuple(name for name in foes if is_person(session, name)),
        tuple(_choices(playbook, matchup.tactics)),
        tuple(dict.fromkeys(_left_out(playbook))),
    )


def foes_text(lineups: Lineups) -> str:
    return ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in lineups.foes.items())


def down_shares(lineups: Lineups, totals: Totals) -> list[float]:
    """Of the fights in which exactly 0, 1, 2, ... characters were out."""
    return [totals.share(totals.down[count]) for count in range(len(lineups.party) + 1)]


def _spared(lineups: Lineups, totals: Totals) -> float:
    """The share of the fights that put nobody out."""
    return totals.share(totals.down[len(lineups.already_out)])


def word_for(lineups: Lineups, totals: Totals) -> str:
    if totals.cut_off > 0.5:
        return ENDLESS
    lost = totals.share(totals.verdicts["lost"])
    spared = _spared(lineups, totals)
    return next((word for word, most, least in _SCALE if lost <= most and spared >= least), DEADLY)


def wins_text(totals: Totals) -> str:
    return f"The party wins {percent(totals.wins)}"


def margin_text(totals: Totals) -> str:
    """It follows `wins_text`."""
    ended = totals.fights - totals.verdicts["cut off"]
    rounds = (totals.rounds - MOST_ROUNDS * totals.verdicts["cut off"]) / max(1, ended)
    return f"± {ceil(totals.margin * 100)}" + f", in about {counted(round(rounds), 'round')}" * bool(ended)


def cut_off_text(totals: Totals) -> str:
    return f"{percent(totals.cut_off)} of the fights did not end, and were cut off." * bool(totals.cut_off)


def risks(lineups: Lineups, totals: Totals) -> list[tuple[str, float]]:
    """Each character who is up, with the chance of going out, the greatest first."""
    up = (
        (name, totals.share(totals.fallen[one]))
        for one, name in lineups.party.items()
        if one not in lineups.already_out
    )
    return sorted(up, key=lambda risk: -risk[1])


def risk_text(lineups: Lineups, totals: Totals) -> str:
    named = [f"{name} ({percent(chance)})" for name, chance in risks(lineups, totals)[:2] if chance]
    if not named:
        return "Nobody else goes out." if lineups.already_out else "Nobody goes out."
    return f"Most at risk: {', '.join(named)}."


def mean_costs(ruleset: Ruleset, totals: Totals) -> dict[str, dict[str, float]]:
    """For the whole party in one fight, by kind and name. The game's trackers come first."""
    order = {tracker.name: at for at, tracker in enumerate(ruleset.trackers)}
    costs: dict[str, dict[str, float]] = {kind: {} for kind in (TRACKER, ITEM, USES, TABLE, WEAR, BROKEN)}
    for kind, name in sorted(totals.costs, key=lambda cost: (order.get(cost[1], len(order)), cost)):
        costs[kind][name] = totals.share(totals.costs[kind, name])
    return costs


def _amount(mean: float) -> str:
    """With its decimal, a mean of one also suits a name in the plural."""
    return f"{mean:,.0f}" if mean >= 10 else f"{mean:.1f}"


def cost_text(ruleset: Ruleset, totals: Totals) -> str:
    costs = mean_costs(ruleset, totals)
    spent = [*costs[TRACKER].items(), *costs[ITEM].items(), ("gear damage", sum(costs[WEAR].values()))]
    for kind, noun in ((USES, "uses of"), (TABLE, "rolls on")):
        spent += [(f"{noun} {name}", mean) for name, mean in costs[kind].items()]
    words = [f"{_amount(mean)} {name}" for name, mean in spent if mean >= _LEAST_COST]
    broken = [
        f"{name} ({percent(min(1, mean))})" for name, mean in costs[BROKEN].items() if mean >= _LEAST_COST
    ]
    return (
        f"It costs the party {series(words, 12) or 'next to nothing'}."
        + f" May break: {series(broken)}." * bool(broken)
    )


def change_summary(lineups: Lineups, totals: Totals) -> str:
    """Of a fight with one foe more or fewer."""
    spared = f"{'no more' if lineups.already_out else 'none'} out {percent(_spared(lineups, totals))}"
    return f"{word_for(lineups, totals).lower()}; wins {percent(totals.wins)}, {spared}"


def left_out_text(lineups: Lineups) -> str:
    return f"Left out: {'; '.join(lineups.left_out)}."


def fights_text(totals: Totals) -> str:
    return "1 fight" if totals.fights == 1 else f"{totals.fights:,} fights"
