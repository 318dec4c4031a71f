"""The figures of the rules reference, read from the ruleset so that an edited one stays true."""

from collections.abc import Callable, Iterator
from functools import partial

from gmtool.dice.die import CONDITION, ITEM, Die, DieKind
from gmtool.dice.tables import read_table
from gmtool.model.ruleset import GameTable, Ruleset, Skill, Use
from gmtool.model.session import Session
from gmtool.model.tracker import HEALTH, Tracker
from gmtool.rules.campaign.rest import rest_text
from gmtool.rules.checks.narration import push_price
from gmtool.rules.creatures.describing import status_details
from gmtool.rules.creatures.game_tables import table_dice
from gmtool.rules.creatures.trackers import change_text
from gmtool.rules.engine.wording import dice_text, one_of, series, successes_text
from gmtool.rules.procedures.listing import PROCEDURES
from gmtool.rules.procedures.procedure import Figures, Procedure


def die_text(die: Die) -> str:
    faces: dict[int, list[str]] = {}
    for face, successes in enumerate(die.scores, 1):
        faces.setdefault(successes, []).append(str(face))
    scoring = (
        f"{'a success' if count == 1 else successes_text(count)} on {one_of(on)}"
        for count, on in faces.items()
        if count
    )
    return f"d{die.sides}, {', '.join(scoring)}"


def _dice(ruleset: Ruleset) -> Figures:
    for rating, die in enumerate(ruleset.rating_dice, 1):
        yield f"Rating {rating}", die_text(die)
    if ruleset.rating_dice:
        yield (
            "Modifiers",
            "Each +1 steps the lower die up, and each −1 the higher die down. One die always stays",
        )
    if not ruleset.rating_dice or ruleset.gear or any(kind.dice_from for kind in ruleset.die_kinds):
        yield "Other dice" if ruleset.rating_dice else "Die", die_text(ruleset.die)
    if expertise := ruleset.expertise:
        which = "Every die" if expertise.whole_pool else "Skill dice"
        yield expertise.name, f"{which}: {die_text(expertise.die)}"
    if ruleset.special_die:
        yield "Special gear", die_text(ruleset.special_die)
    yield from ((f"Rare item, d{sides}", die_text(die)) for sides, die in ruleset.rare_dice.items())
    for kind in ruleset.die_kinds:
        if kind.dice_from:
            yield (
                f"{kind.name.capitalize()} dice",
                f"One for each level of {ruleset.tracker(kind.dice_from).name}",
            )
    if ruleset.default_need is not None:
        yield f"Usual {ruleset.need_name.lower()}", successes_text(ruleset.default_need)
    for label, dice in (
        ("Untrained", ruleset.penalties.untrained),
        ("Untrained, in a skill with specializations", ruleset.penalties.untrained_specialized),
        ("Trained, but not in the specialization", ruleset.penalties.missing_specialization),
    ):
        if dice:
            yield label, f"{dice_text(dice)} fewer"


def _banes(ruleset: Ruleset, kind: DieKind) -> Iterator[str]:
    linked = {one.name: ruleset.tracker(one.condition) for one in ruleset.attributes if one.condition}
    for cost in kind.bane_costs:
        if cost == ITEM:
            yield from ["The item loses 1 of its bonus"] * bool(ruleset.gear)
        elif cost != CONDITION:
            yield change_text(tracker := ruleset.tracker(cost), tracker.harm(1))
        elif linked and all(tracker.is_condition for tracker in linked.values()):
            yield "A level of the attribute's condition"
        elif linked and all(tracker.score_of == name for name, tracker in linked.items()):
            yield "The attribute goes down by 1"
        else:
            for tracker in dict.fromkeys(linked.values()):
                names = series([name for name, its in linked.items() if its == tracker], 20, "or")
                yield f"{change_text(tracker, tracker.harm(1))} in a roll of {names}"
    yield from (change_text(tracker, tracker.harm(-1)) for tracker in map(ruleset.tracker, kind.bane_gives))
    yield from [f"One roll on {kind.bane_table}"] * bool(kind.bane_table)


def _push(ruleset: Ruleset) -> Figures:
    if ruleset.push is None:
        return
    yield "Cost", push_price(ruleset) or "Nothing"
    staying: dict[tuple[int, ...], list[str]] = {}
    for kind in ruleset.kinds_in_use:
        staying.setdefault(kind.locks, []).append(kind.name)
    for locks, names in staying.items():
        which = f"{series(names, len(names))} dice" if len(staying) > 1 else "dice"
        yield (
            f"{which[0].upper()}{which[1:]} that stay",
            series(["Successes", *(f"{face}s" for face in locks)], 21),
        )
    for kind in ruleset.kinds_in_use:
        name = kind.name.capitalize()
        if (
            kind.dice_from == ruleset.push.tracker
            and ruleset.push.stress
            and not ruleset.tracker(kind.dice_from).drains
        ):
            yield f"{name} dice in a push", "The cost is paid first, so its dice join the reroll"
        if costs := list(_banes(ruleset, kind)):
            yield f"{name} bane", ". ".join(costs)
        if kind.bars_push:
            yield (
                f"A 1 on {kind.name} dice",
                "It bars the push" + f", and rolls on {kind.bane_table}" * bool(kind.bane_table),
            )


def _conditions(ruleset: Ruleset) -> Figures:
    for condition in ruleset.conditions:
        linked = series([one.name for one in ruleset.attributes if one.condition == condition.key])
        yield (
            condition.name,
            (f"Linked to {linked}. " if linked else "") + f"At its top level: {condition.out}",
        )


def tracker_text(tracker: Tracker) -> str:
    if tracker.score_of:
        words = [f"{tracker.score_of} as it stands, which gives the dice"]
    elif tracker.key == HEALTH:
        words = ["Hits come off it"]
    elif tracker.drains and tracker.most:
        words = [f"Counts down from {tracker.most}"]
    else:
        words = [f"Starts at {tracker.start}" + f", and goes up to {tracker.most}" * bool(tracker.most)]
    table = f", with a roll on {tracker.out_table}" * bool(tracker.out_table)
    words += [f"At {'0' if tracker.drains else 'its top'}: {tracker.out}{table}"] * bool(tracker.out)
    words += {"party": ["The party shares it"], "characters": ["Only characters have it"]}.get(
        tracker.whose, []
    )
    words += ["A rest restores it"] * tracker.refills + ["The players never see it"] * tracker.secret
    return ". ".join(words)


def _trackers(ruleset: Ruleset) -> Figures:
    return ((tracker.name, tracker_text(tracker)) for tracker in ruleset.trackers)


def table_figures(ruleset: Ruleset, table: GameTable) -> Figures:
    yield "Roll", table_dice(ruleset, table)
    yield from ((row.span, row.text) for row in read_table(table.text).rows)


def _benefits(ruleset: Ruleset) -> Figures:
    return ((benefit.name, benefit.summary) for benefit in ruleset.benefits)


def _fights(ruleset: Ruleset) -> Figures:
    yield "Actions a round", str(ruleset.actions)
    if attacks := [skill.name for skill in ruleset.skills if skill.role == "attack"]:
        yield "Attack with", ", ".join(attacks)
    if ruleset.defense_skill:
        yield "Defend with", ruleset.defense_skill


def _armor(ruleset: Ruleset) -> Figures:
    yield "Armor", "The sum of worn items, talents and statuses"


def _statuses(ruleset: Ruleset) -> Figures:
    for status in ruleset.statuses:
        yield status.name, ". ".join(filter(None, [status_details(ruleset, status), status.text]))


def _rest(ruleset: Ruleset) -> Figures:
    yield "Unless the settings say otherwise", rest_text(Session("", "", ruleset, rest_rules=ruleset.rest))


def _time(ruleset: Ruleset) -> Figures:
    yield "Counted in", ", ".join(ruleset.time_units)


def _building(ruleset: Ruleset) -> Figures:
    lowest, highest = ruleset.attribute_range
    yield "Attributes", f"{', '.join(one.name for one in ruleset.attributes)}; each {lowest} to {highest}"
    if building := ruleset.building:
        points = ", ".join(f"{age.name} {age.points}" for age in building.ages)
        yield "Skill points", points or str(building.points)
        outside = building.starting_rank_outside_archetype
        others = "" if outside is None else f" in the archetype's skills, and {outside} in others"
        yield "Starting rank", f"At most {building.starting_rank}{others}"
        if ruleset.expertise and building.free_expertise is not None:
            yield ruleset.expertise.name, f"{building.free_expertise} of the player's choice"
    yield "Highest rank", str(ruleset.highest_rank)
    yield from ((f"Rank {rank}", name) for rank, name in enumerate(ruleset.rank_names, 1))


def _of_procedure(procedure: Procedure, ruleset: Ruleset) -> Figures:
    return procedure.figures(ruleset) if procedure.in_game(ruleset) else iter(())


# Each subject's title where no topic gives one. A game has the subject if it has figures for it.
SUBJECTS: dict[str, tuple[str, Callable[[Ruleset], Figures]]] = {
    "dice": ("Rolling dice", _dice),
    "push": ("Pushing", _push),
    "conditions": ("Conditions", _conditions),
    "trackers": ("Trackers", _trackers),
    "benefits": ("Extra successes", _benefits),
    "fights": ("Fights", _fights),
    **{one.subject: (one.title, partial(_of_procedure, one)) for one in PROCEDURES},
    "armor": ("Armor", _armor),
    "statuses": ("Statuses", _statuses),
    "rest": ("Rest", _rest),
    "time": ("Time", _time),
    "building": ("Building a character", _building),
}


def _use(ruleset: Ruleset, use: Use) -> str:
    words = [
        f"{ruleset.need_name} {use.need}." * (use.need is not None),
        use.summary,
        f"Needs {series(list(use.requires))}." * bool(use.requires),
        f"The crew needs {series(list(use.crew_skills))}." * bool(use.crew_skills),
        f"Roll {use.rolled_with}." * bool(use.rolled_with),
    ]
    return " ".join(filter(None, words))


def skill_figures(ruleset: Ruleset, skill: Skill) -> Figures:
    attributes = " or ".join(skill.attributes)
    yield "Attribute", "Set for each character" if skill.attribute_per_character else attributes
    if skill.requires:
        yield "Needs", series(list(skill.requires))
    if skill.must_specialize:
        yield "Specialization", "One must be chosen with the first rank"
    if skill.stand_in:
        yield skill.stand_in.trait, f"{skill.stand_in.skill} may be rolled in its place"
    yield from ((focus.name, focus.summary) for focus in skill.specializations)
    yield from ((use.name, _use(ruleset, use)) for use in skill.uses)
    for count, words in enumerate(skill.results):
        yield successes_text(count) + " or more" * (count == len(skill.results) - 1), words
