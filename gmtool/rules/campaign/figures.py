"""The figures of the rules reference, read from the ruleset so that an edited one stays true."""

from collections.abc import Callable, Iterator

from gmtool.dice.pool import Die
from gmtool.model.ruleset import Cure, Ruleset, Skill, Subject, Use
from gmtool.rules.checks.narration import group_mode_name
from gmtool.rules.engine.wording import counted, dice_text, one_of, series, signed, successes_text

# A label, and what it says.
Figures = Iterator[tuple[str, str]]


def die_text(die: Die) -> str:
    faces = [str(face) for face in range(die.success_from, die.sides + 1)]
    return f"d{die.sides}, a success on {one_of(faces)}"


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


def _push(ruleset: Ruleset) -> Figures:
    if ruleset.push:
        yield "Cost", f"{ruleset.push.stress} Stress"
        if ruleset.gear:
            yield "Gear bane", "The item loses 1 of its bonus"


def _conditions(ruleset: Ruleset) -> Figures:
    for condition in ruleset.conditions:
        linked = series([one.name for one in ruleset.attributes if one.condition == condition.name])
        yield (
            condition.name,
            (f"Linked to {linked}. " if linked else "") + f"At its top level: {condition.out}",
        )


def _benefits(ruleset: Ruleset) -> Figures:
    return ((benefit.name, benefit.summary) for benefit in ruleset.benefits)


def _split(ruleset: Ruleset) -> Figures:
    if "split" in ruleset.procedures:
        yield "Cost", "2 actions"
        yield "Each part", "At least one attribute die and one skill die"


def _opposed(ruleset: Ruleset) -> Figures:
    if "opposed" in ruleset.procedures:
        yield "Against a fixed value", "Meet it or beat it"
        yield "Against dice", "More successes wins, and a tie goes to the initiator"


def _groups(ruleset: Ruleset) -> Figures:
    meanings = {
        "weak_link": "The weakest rolls, and that result is everyone's",
        "no_help": "Everyone rolls, and passes or fails alone",
        "helping_hand": f"Up to {ruleset.most_helpers} help first, and each success is a die for the lead",
        "support": "Everyone rolls, and successes to spare go to those who fell short",
    }
    return ((group_mode_name(ruleset, mode), meanings[mode]) for mode in ruleset.group_modes)


def _fights(ruleset: Ruleset) -> Figures:
    yield "Actions a round", str(ruleset.actions)
    if attacks := [skill.name for skill in ruleset.skills if skill.role == "attack"]:
        yield "Attack with", ", ".join(attacks)
    if ruleset.defense_skill:
        yield "Defend with", ruleset.defense_skill


def _cure(ruleset: Ruleset, cure: Cure) -> str:
    effect = {
        "health": f"{signed(cure.amount)} {ruleset.health_name}",
        "stress": f"{signed(-cure.amount)} Stress",
        "condition": f"{signed(-cure.amount)} {cure.condition}",
        "affliction": f"Ends {counted(cure.amount, 'affliction')}",
    }[cure.treats]
    return f"{effect} per {'success' if cure.successes == 1 else successes_text(cure.successes)}"


def _healing(ruleset: Ruleset) -> Figures:
    for cure in ruleset.cures:
        yield cure.specialization, _cure(ruleset, cure)


def _poison(ruleset: Ruleset) -> Figures:
    ends = {condition.name: condition.out for condition in ruleset.conditions}
    for poison in ruleset.poisons:
        dose = f"+1 {poison.condition}" if poison.condition else "1 damage"
        pace = "round" if poison.every == 1 else f"{poison.every} rounds"
        yield poison.name, f"{dose} every {pace}, until {ends.get(poison.condition, 'down')}"


def _disguise(ruleset: Ruleset) -> Figures:
    for tier in ruleset.disguise.tiers if ruleset.disguise else ():
        yield tier.name, successes_text(tier.need)


def _mending(ruleset: Ruleset) -> Figures:
    if mending := ruleset.mending:
        yield from ((one.name, f"{mending.skill} ({one.specialization})") for one in mending.materials)


def _stealth(ruleset: Ruleset) -> Figures:
    if stealth := ruleset.stealth:
        yield f"{ruleset.need_name} for {stealth.seen_with}", f"The successes of the {stealth.skill} roll"


def _negotiation(ruleset: Ruleset) -> Figures:
    if rules := ruleset.negotiation:
        yield (
            "Haggling",
            f"{rules.percent_per_success}% off for each success beyond the seller's {rules.skill}",
        )
        yield "Con or bluff", f"{ruleset.need_name}: the target's {rules.resisted_by}"


def _warfare(ruleset: Ruleset) -> Figures:
    if ruleset.warfare:
        yield "Both sides roll", f"{ruleset.warfare.skill}, and more successes wins"


def _languages(ruleset: Ruleset) -> Figures:
    if rules := ruleset.languages:
        yield "Learning", f"{counted(rules.learn_weeks, 'week')}, then {ruleset.need_name} {rules.learn_need}"
        yield "Deciphering", f"{ruleset.need_name} {rules.decipher_need}, less 1 for each week of study"


def _time(ruleset: Ruleset) -> Figures:
    yield "Counted in", ", ".join(ruleset.time)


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


# Each subject's title where no topic gives one. A game has the subject if it has figures for it.
SUBJECTS: dict[Subject, tuple[str, Callable[[Ruleset], Figures]]] = {
    "dice": ("Rolling dice", _dice),
    "push": ("Pushing", _push),
    "conditions": ("Conditions", _conditions),
    "benefits": ("Extra successes", _benefits),
    "split": ("Split pools", _split),
    "opposed": ("Opposed rolls", _opposed),
    "groups": ("Group rolls", _groups),
    "fights": ("Fights", _fights),
    "healing": ("Healing", _healing),
    "poison": ("Poison", _poison),
    "disguise": ("Disguise", _disguise),
    "mending": ("Mending", _mending),
    "stealth": ("Sneaking", _stealth),
    "negotiation": ("Haggling and cons", _negotiation),
    "warfare": ("Battle plans", _warfare),
    "languages": ("Languages", _languages),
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
