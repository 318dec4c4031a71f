"""The figures of the rules reference, read from the ruleset so that an edited one stays true."""

from collections.abc import Callable
from functools import partial

from gmtool.dice.die import CONDITION, ITEM, USUAL_KINDS, Die, DieKind
from gmtool.model.ruleset import Ruleset, Skill, Use
from gmtool.model.session import Session
from gmtool.rules.campaign.rest import rest_text
from gmtool.rules.creatures.describing import status_details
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
    yield "Die", die_text(ruleset.die)
    if expertise := ruleset.expertise:
        which = "Every die" if expertise.whole_pool else "Skill dice"
        yield expertise.name, f"{which}: {die_text(expertise.die)}"
    if ruleset.gear:
        yield "Special gear", die_text(ruleset.gear.special_die)
    if ruleset.default_need is not None:
        yield f"Usual {ruleset.need_name.lower()}", successes_text(ruleset.default_need)
    for label, dice in (
        ("Untrained", ruleset.penalties.untrained),
        ("Untrained, in a skill with specializations", ruleset.penalties.untrained_specialized),
        ("Trained, but not in the specialization", ruleset.penalties.missing_specialization),
    ):
        if dice:
            yield label, f"{dice_text(dice)} fewer"


def _bane_cost(ruleset: Ruleset, cost: str) -> str:
    if cost in (CONDITION, ITEM):
        return (
            "A level of the attribute's condition" if cost == CONDITION else "The item loses 1 of its bonus"
        )
    tracker = ruleset.tracker(cost)
    return change_text(tracker, tracker.harm(1))


def _push(ruleset: Ruleset) -> Figures:
    if ruleset.push is None:
        return
    yield "Cost", f"{ruleset.push.stress} {tracker.name}" if (tracker := ruleset.push_tracker) else "Nothing"
    lacking = {ITEM: not ruleset.gear, CONDITION: not any(one.condition for one in ruleset.attributes)}
    for kind in map(ruleset.die_kind, dict.fromkeys(one.name for one in (*USUAL_KINDS, *ruleset.die_kinds))):
        name = kind.name.capitalize()
        if kind.dice_from:
            yield f"{name} dice", f"One for each level of {ruleset.tracker(kind.dice_from).name}"
        if kind.locks != DieKind("").locks:
            yield f"{name} dice that stay", series(["Successes", *(f"{face}s" for face in kind.locks)])
        if costs := [_bane_cost(ruleset, cost) for cost in kind.bane_costs if not lacking.get(cost)]:
            yield f"{name} bane", ". ".join(costs)


def _conditions(ruleset: Ruleset) -> Figures:
    for condition in ruleset.conditions:
        linked = series([one.name for one in ruleset.attributes if one.condition == condition.key])
        yield (
            condition.name,
            (f"Linked to {linked}. " if linked else "") + f"At its top level: {condition.out}",
        )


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
    yield "Unless the settings say otherwise", rest_text(Session("", "", ruleset))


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
