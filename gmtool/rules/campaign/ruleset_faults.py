"""What can be wrong with a ruleset whose every value has the right type."""

from gmtool.dice.die import CONDITION, ITEM, USUAL_KINDS, Die
from gmtool.dice.tables import DICE_IN_TEXT, read_table
from gmtool.model.procedure_tables import AFFLICTION
from gmtool.model.ruleset import Ruleset, Skill
from gmtool.model.status import POISON
from gmtool.model.tracker import HEALTH
from gmtool.record import MOST_DICE
from gmtool.rules.campaign.figures import SUBJECTS
from gmtool.rules.creatures.beliefs import NO_TRACKERS
from gmtool.rules.creatures.sheets import ability_faults, status_faults
from gmtool.rules.engine.faults import Faults, unknown, unknown_trackers, used_twice
from gmtool.rules.engine.wording import one_of
from gmtool.rules.procedures.listing import procedures_of

MOST_SUCCESSES_A_FACE = 9
# That are told at once.
MOST_FAULTS = 100


def _die(place: str, die: Die) -> Faults:
    if (die.success_from is None) == (not die.successes):
        yield place, "give either success_from or successes"
    elif die.success_from is None and len(die.successes) != die.sides:
        yield place, f"successes needs a number for each of the {die.sides} sides"
    elif die.success_from is not None and not 2 <= die.success_from <= die.sides:
        yield place, f"success_from must be from 2 to the number of sides ({die.sides})"
    elif not any(die.scores):
        yield place, "no face has a success"
    elif max(die.scores) > MOST_SUCCESSES_A_FACE:
        yield place, f"a face has at most {MOST_SUCCESSES_A_FACE} successes"


def _unknown_table(ruleset: Ruleset, place: str, name: str) -> Faults:
    return unknown(place, "table", [*(table.name for table in ruleset.tables), ""], name)


def _dice(ruleset: Ruleset) -> Faults:
    yield from _die("die", ruleset.die)
    if ruleset.expertise:
        yield from _die("expertise, die", ruleset.expertise.die)
    if ruleset.special_die:
        yield from _die("gear, special_die", ruleset.special_die)
    rare = ruleset.gear.rare_dice if ruleset.gear else ()
    for place, dice in (("rating_dice", ruleset.rating_dice), ("gear, rare_dice", rare)):
        for number, die in enumerate(dice, 1):
            yield from _die(f"{place} number {number}", die)
    if len(rare) > len(ruleset.rare_dice):
        yield "gear, rare_dice", "an item names its die by the sides, so no two may have the same number"
    if ruleset.rating_dice and ruleset.expertise:
        yield "expertise", "a rating already sets the die, so an expert can have no other"
    if ruleset.rating_dice and "split" in ruleset.procedures:
        yield "procedures", "a pool of one die for each rating cannot be split"
    yield from used_twice("die_kinds", (kind.name for kind in ruleset.die_kinds))
    for kind in ruleset.die_kinds:
        place, costs = (
            f'die_kinds "{kind.name}"',
            (cost for cost in kind.bane_costs if cost not in (CONDITION, ITEM)),
        )
        yield from unknown_trackers(ruleset, place, kind.dice_from, *costs, *kind.bane_gives)
        yield from _unknown_table(ruleset, place, kind.bane_table)
        if kind.dice_from and any(usual.name == kind.name for usual in USUAL_KINDS):
            yield place, "dice from a tracker are a kind of their own, and need another name"
        if not kind.dice_from and all(usual.name != kind.name for usual in USUAL_KINDS):
            yield (
                place,
                f"it needs dice_from, or the name {one_of([one.name for one in USUAL_KINDS])}",
            )


def _trackers(ruleset: Ruleset) -> Faults:
    yield from used_twice("trackers", (one.name for one in ruleset.trackers))
    yield from used_twice(
        "trackers, id", (one.key for one in ruleset.trackers if one.id or one.name.casefold() == HEALTH)
    )
    if not any(
        tracker.id == HEALTH and tracker.drains and not tracker.secret for tracker in ruleset.trackers
    ):
        yield "trackers", f'the one with id = "{HEALTH}" needs drains = true, and cannot be secret'
    for tracker in ruleset.trackers:
        place = f'trackers "{tracker.name}"'
        if tracker.key in (CONDITION, ITEM, AFFLICTION) or tracker.key.startswith(NO_TRACKERS):
            yield place, "the rules use that word. Give it another name, or an id"
        if (
            tracker.drains
            and tracker.out
            and tracker.id != HEALTH
            and not (tracker.most or tracker.start or tracker.score_of)
        ):
            yield place, "everyone would start out. Give it a maximum or a start"
        yield from _unknown_table(ruleset, place, tracker.out_table)
        if tracker.out_table and not tracker.out:
            yield place, "nobody goes out by it, so its table is never rolled. Give it a word for being out"
        if tracker.score_of:
            yield from unknown(place, "attribute", [one.name for one in ruleset.attributes], tracker.score_of)
            if not tracker.drains or tracker.most or tracker.whose == "party":
                yield place, "as an attribute's score it drains, is a creature's own, and has no most"
            if any(one.score_of == tracker.score_of for one in ruleset.trackers if one is not tracker):
                yield place, f"two trackers are the score of {tracker.score_of}"
    for attribute in ruleset.attributes:
        yield from unknown_trackers(
            ruleset, f'attributes "{attribute.name}"', attribute.condition, what="condition"
        )
    yield from used_twice("statuses", (one.name for one in ruleset.statuses))
    for status in ruleset.statuses:
        if problem := next(status_faults(ruleset, status), ""):
            yield f'statuses "{status.name}"', f"there is no {problem}"
    shared = {tracker.key for tracker in ruleset.trackers if tracker.whose != "everyone"}
    harmed = [*(one.condition for one in ruleset.attributes), *(one.condition for one in ruleset.poisons)]
    harmed += [*(one.treats for one in ruleset.cures)]
    for key in sorted(shared.intersection([*harmed, HEALTH])):
        yield (
            f'trackers "{ruleset.tracker(key).name}"',
            "the rules move it on any creature, so everyone must have it",
        )
    if ruleset.push and ruleset.push.stress:
        yield from unknown_trackers(ruleset, "push", ruleset.push.tracker)


def _basics(ruleset: Ruleset) -> Faults:
    yield from used_twice("attributes", (one.name for one in ruleset.attributes))
    yield from used_twice("skills", (one.name for one in ruleset.skills))
    # They share the columns of a roster.
    attributes = {one.name.casefold() for one in ruleset.attributes}
    for name in _skills(ruleset):
        if name.casefold() in attributes:
            yield "skills", f"{name} is already the name of an attribute"
    yield from used_twice("benefits", (one.name for one in ruleset.benefits))
    yield from used_twice("traits", ruleset.traits)
    yield from used_twice("afflictions", ruleset.afflictions)
    yield from used_twice("topics", (one.title for one in ruleset.topics))
    yield from used_twice(
        "building, ages", (one.name for one in ruleset.building.ages) if ruleset.building else ()
    )
    if POISON in map(str.casefold, ruleset.afflictions):
        yield "afflictions", "poisons are listed under poison, not among afflictions"
    if ruleset.attribute_range[0] > ruleset.attribute_range[1]:
        yield "attribute_range", "the lowest value comes first"
    for place, highest in (
        ("attribute_range", ruleset.attribute_range[1]),
        ("highest_rank", ruleset.highest_rank),
    ):
        if not 1 <= highest <= MOST_DICE:
            yield place, f"the highest value must be from 1 to {MOST_DICE}"
    yield from unknown("defense_skill", "skill", [*_skills(ruleset), ""], ruleset.defense_skill)
    for topic in ruleset.topics:
        yield from unknown(f'topics "{topic.title}"', "subject", [*SUBJECTS, ""], topic.subject)
    for place in ("time", "procedures", "group_modes"):
        yield from used_twice(place, getattr(ruleset, place))
    if "round" not in ruleset.time:
        yield "time", 'fights need "round"'


def _skills(ruleset: Ruleset) -> list[str]:
    return [skill.name for skill in ruleset.skills]


def _skill(ruleset: Ruleset, skill: Skill) -> Faults:
    place, skills = f'skills "{skill.name}"', _skills(ruleset)
    yield from unknown(place, "attribute", [one.name for one in ruleset.attributes], *skill.attributes)
    yield from used_twice(f"{place}, attributes", skill.attributes)
    yield from unknown(place, "trait", ruleset.traits, *skill.requires)
    yield from used_twice(
        place, [one.name for one in skill.specializations] + [one.name for one in skill.uses]
    )
    if skill.must_specialize and not skill.specializations:
        yield place, "a specialization must be chosen, and it has none"
    if skill.stand_in:
        yield from unknown(f"{place}, stand_in", "skill", skills, skill.stand_in.skill)
        yield from unknown(f"{place}, stand_in", "trait", ruleset.traits, skill.stand_in.trait)
    for use in skill.uses:
        within = f'{place}, uses "{use.name}"'
        yield from unknown(within, "trait", ruleset.traits, *use.requires)
        yield from unknown(within, "skill", skills, *use.crew_skills)
        yield from unknown(within, "skill", [*skills, ""], use.rolled_with)


def _lists(ruleset: Ruleset) -> Faults:
    yield from used_twice("abilities", (one.name for one in ruleset.abilities))
    for ability in ruleset.abilities:
        for problem in ability_faults(ruleset, ability):
            yield f'abilities "{ability.name}"', f"there is no {problem}"
    yield from used_twice("tables", (one.name for one in ruleset.tables))
    for table in ruleset.tables:
        place = f'tables "{table.name}"'
        yield from unknown_trackers(ruleset, place, table.adds)
        for fault in read_table(table.text).faults:
            yield f"{place}, text", fault[0].lower() + fault[1:].rstrip(".")
        if table.adds and not DICE_IN_TEXT.search(table.text.strip().partition("\n")[0]):
            yield f"{place}, text", "a level is added to its dice, so name them on its first line, like d6"
    if ruleset.rest.takes not in ("", "no time", *ruleset.time_units):
        yield "rest, takes", f"the game's time has no {ruleset.rest.takes}"
    yield from unknown_trackers(ruleset, "rest, refills", *ruleset.rest.refills)


def faults(ruleset: Ruleset) -> Faults:
    yield from _basics(ruleset)
    yield from _trackers(ruleset)
    yield from _dice(ruleset)
    yield from _lists(ruleset)
    for skill in ruleset.skills:
        yield from _skill(ruleset, skill)
    for procedure in procedures_of(ruleset):
        yield from procedure.faults(ruleset)
