"""What a character sheet has: attributes, skills, and how they are bought."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from gmtool.model.ruleset import Age, Attribute, Building, Ruleset, Skill, Specialization, StandIn, Use
from gmtool.record import MOST_DICE
from gmtool.rules.game.editing import with_own_score
from gmtool.rules.game.places import KeyPath
from gmtool.rules.game.references import value_at
from gmtool.ui.prepare.game.fields import chips, choice, fixed, named, number, part, parted, text, tick, word
from gmtool.ui.prepare.game.form import GameForm, Lens, lens_of
from gmtool.ui.prepare.game.things import ThingList, things

_OWN_SCORE = ("score",)
_ROLES = fixed(("No attack", "other"), ("An attack", "attack"), ("A defense", "defense"))


def harm_choice(form: GameForm, path: KeyPath, called: str) -> QWidget:
    """What a bane harms in a roll of this attribute."""
    key = lens_of((*path, "condition"))

    def options(game: Ruleset) -> Iterator[tuple[str, object]]:
        name = value_at(game, path).name
        yield "nothing", ""
        yield "its own score", next((one.key for one in game.trackers if one.score_of == name), _OWN_SCORE)
        yield from (
            (one.name, one.key) for one in game.trackers if one.whose == "everyone" and one.score_of != name
        )

    def put(game: Ruleset, value: object) -> Ruleset:
        return with_own_score(game, int(path[-1])) if value == _OWN_SCORE else key.put(game, value)

    return choice(form, key._replace(put=put), f"{called}: a bane harms", options)


def _harm(form: GameForm, path: KeyPath, called: str) -> list[QWidget | str]:
    is_harmed = form.shaped_by(lambda game: bool(game.push or value_at(game, path).condition))
    return ["A bane harms", harm_choice(form, path, called)] if is_harmed else []


def attributes(form: GameForm) -> None:
    form.card("Attributes", "What everyone has some of. A roll takes dice for one attribute and one skill.")
    things(form, ("attributes",), ThingList("attribute", lambda _, name: Attribute(name), _harm, least=1))
    lowest, highest = (
        number(form, ("attribute_range", at), f"{end} score", at, MOST_DICE)
        for at, end in enumerate(("Lowest", "Highest"))
    )
    form.line("A score goes from", lowest, "to", highest)
    form.card("Traits", "What a character may have, and a skill may require.")
    form.line("Traits", text(form, parted(("traits",), ","), "Traits", "With commas between them"))
    form.line("Called", word(form, ("traits_name",), "Word for traits"))
    form.card("Building a character")
    if part(form, ("building",), "Characters buy their skills with points", lambda _: Building(10)):
        _building(form)


def _building(form: GameForm) -> None:
    form.line("Points", number(form, ("building", "points"), "Skill points"), "or by age:")
    ages = ThingList(
        "age",
        lambda _, name: Age(name, 10),
        lambda form, path, called: [number(form, (*path, "points"), f"{called} points"), "points"],
    )
    things(form, ("building", "ages"), ages)
    outside = number(
        form, ("building", "starting_rank_outside_archetype"), "Rank outside the archetype", none="Same"
    )
    form.line(
        "Starting rank",
        number(form, ("building", "starting_rank"), "Starting rank"),
        "outside the archetype",
        outside,
    )
    if form.shaped_by(lambda game: bool(game.expertise)):
        form.line(
            "Free expert skills",
            number(form, ("building", "free_expertise"), "Free expert skills", none="Any"),
        )
    form.line("", tick(form, ("building", "granted_ranks"), "The GM may grant ranks for free"))


def _traits(game: Ruleset) -> list[tuple[str, str]]:
    return [(trait, trait) for trait in game.traits]


def _skill_row(form: GameForm, path: KeyPath, called: str) -> list[QWidget | str]:
    every = lens_of((*path, "attributes"))
    first = Lens(
        every.path,
        lambda game: every.get(game)[0],
        lambda game, name: every.put(game, tuple(dict.fromkeys((name, *every.get(game)[1:])))),
    )
    role = choice(form, (*path, "role"), f"{called} in a fight", _ROLES)
    attribute = choice(form, first, f"{called} attribute", named("attributes"))
    for box in (attribute, role):
        box.setFixedWidth(112)
    return [attribute, role]


def _about(form: GameForm, path: KeyPath, called: str) -> list[QWidget | str]:
    return [text(form, (*path, "summary"), f"{called} summary", "What it is for")]


def _use(form: GameForm, path: KeyPath) -> None:
    form.line("Successes needed", number(form, (*path, "need"), "Successes that the use needs", none="Usual"))
    form.line(
        "Rolled with", choice(form, (*path, "rolled_with"), "Rolled with", named("skills", "Its own skill"))
    )
    if form.shaped_by(lambda game: bool(game.traits or value_at(game, path).requires)):
        form.line("Requires", chips(form, (*path, "requires"), "The use requires", _traits))
    form.line(
        "A crew needs", text(form, parted((*path, "crew_skills"), ","), "Crew skills", "Skills, with commas")
    )


def _skill(form: GameForm, path: KeyPath) -> None:
    form.line("Summary", text(form, (*path, "summary"), "Skill summary", "What it is for"))
    form.line(
        "Listed under", text(form, (*path, "group"), "Skill group", "A heading, if the skills have any")
    )
    form.line("Rolled with any of", chips(form, (*path, "attributes"), "Rolled with", named("attributes")))
    if form.shaped_by(lambda game: len(value_at(game, path).attributes) > 1):
        form.line("", tick(form, (*path, "attribute_per_character"), "Each character settles on one"))
    if form.shaped_by(
        lambda game: bool(game.traits or value_at(game, path).requires or value_at(game, path).stand_in)
    ):
        form.line("Requires", chips(form, (*path, "requires"), "Requires", _traits))
        form.line("", tick(form, (*path, "requires_to_learn"), "Also to learn it"))
        stand_in = (*path, "stand_in")
        if part(form, stand_in, "With a trait, another skill may stand in", _stand_in):
            skill = choice(form, (*stand_in, "skill"), "Skill that stands in", named("skills"))
            form.line(
                "Stands in", skill, "with", choice(form, (*stand_in, "trait"), "Trait to stand in", _traits)
            )
    results = parted((*path, "results"), ";")
    form.line(
        "Results", text(form, results, "Results", "Words for 0; 1; 2 successes, in place of pass or fail")
    )
    things(
        form,
        (*path, "specializations"),
        ThingList("specialization", lambda _, name: Specialization(name), _about),
    )
    if form.shaped_by(
        lambda game: bool(value_at(game, path).specializations or value_at(game, path).must_specialize)
    ):
        form.add(tick(form, (*path, "must_specialize"), "One is chosen with the first rank"))
    things(form, (*path, "uses"), ThingList("use", lambda _, name: Use(name), _about, lines=_use))


def _stand_in(game: Ruleset) -> StandIn:
    return StandIn(game.skills[0].name, next(iter(game.traits), "Trait"))


def skills(form: GameForm) -> None:
    form.card("Skills", "What one can be trained in. Press Enter in a name to add another.")
    kind = ThingList(
        "skill",
        lambda game, name: Skill(name, game.skills[-1].attributes[:1], group=game.skills[-1].group),
        _skill_row,
        lambda _, skill: (
            ", ".join(one.name for one in (*skill.specializations, *skill.uses)) or skill.summary
        ),
        _skill,
        least=1,
        opens_new=False,
    )
    things(form, ("skills",), kind)
    form.card("Ranks")
    form.line("Highest rank", number(form, ("highest_rank",), "Highest rank", 1, MOST_DICE))
    form.line(
        "Names of ranks",
        text(form, parted(("rank_names",), ","), "Names of ranks", "From rank 1 up, with commas"),
    )
    penalties = (
        ("untrained", "With no rank", "fewer dice"),
        ("untrained_specialized", "", "fewer, if the skill has specializations"),
        ("missing_specialization", "With a rank", "fewer outside one's specializations"),
    )
    specializes = form.shaped_by(lambda game: any(skill.specializations for skill in game.skills))
    for key, caption, when in penalties if specializes else penalties[:1]:
        form.line(
            caption,
            number(form, ("penalties", key), f"Dice lost: {key.replace('_', ' ')}", most=MOST_DICE),
            when,
        )
