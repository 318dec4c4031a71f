"""The rules reference, built from the session's ruleset and house rules."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from gmtool.errors import Refusal
from gmtool.model.check import Side
from gmtool.model.ruleset import HouseRules, Ruleset, Topic
from gmtool.model.session import Session
from gmtool.rules.campaign.figures import SUBJECTS, skill_figures, table_figures
from gmtool.rules.campaign.house_rules import HouseRule, house_rules_of
from gmtool.rules.checks.pools import build_pool
from gmtool.rules.engine.wording import holds_words, single_spaced

_PLACEHOLDER = re.compile(r"\{([a-z_.]+)\}")


class Setting(NamedTuple):
    label: str
    wording: str
    changed: bool


class ReferencePage(NamedTuple):
    section: str
    title: str
    paragraphs: tuple[str, ...] = ()
    figures: tuple[tuple[str, str], ...] = ()
    rulings: tuple[str, ...] = ()
    house_rules: tuple[Setting, ...] = ()
    skill: str = ""


def _value(ruleset: Ruleset, placeholder: re.Match[str]) -> str:
    value: Any = ruleset
    for key in placeholder[1].split("."):
        if key not in getattr(value, "__struct_fields__", ()) and (value, key) != (ruleset, "health_name"):
            return placeholder[0]
        value = getattr(value, key)
        if value is None or value == "":
            raise LookupError
    return str(value)


def _filled(ruleset: Ruleset, texts: Iterable[str]) -> tuple[str, ...]:
    """With the ruleset's values put in. A text about something that the game lacks is left out."""
    filled = []
    for text in texts:
        try:
            filled.append(_PLACEHOLDER.sub(lambda found: _value(ruleset, found), single_spaced(text)))
        except LookupError:
            continue
    return tuple(filter(None, filled))


def _settings(rules: Iterable[HouseRule], house_rules: HouseRules, usual: HouseRules) -> tuple[Setting, ...]:
    return tuple(
        Setting(rule.label, rule.wording(house_rules), rule.value(house_rules) != rule.value(usual))
        for rule in rules
    )


def reference_pages(ruleset: Ruleset, house_rules: HouseRules) -> list[ReferencePage]:
    told = {topic.subject for topic in ruleset.topics}
    untold = [Topic(title, subject) for subject, (title, _) in SUBJECTS.items() if subject not in told]
    rules = house_rules_of(ruleset)
    pages = []
    for topic in (*ruleset.topics, *untold):
        figures = tuple(SUBJECTS[topic.subject][1](ruleset)) if topic.subject else ()
        if figures or not topic.subject:
            paragraphs, rulings = _filled(ruleset, topic.text.split("\n\n")), _filled(ruleset, topic.rulings)
            settings = _settings(
                (rule for rule in rules if rule.subject == topic.subject), house_rules, ruleset.house_rules
            )
            pages.append(ReferencePage("Rules", topic.title, paragraphs, figures, rulings, settings))
    if rules:
        about = ("These belong to this session. Rolls, odds and these pages all follow them.",)
        pages.append(
            ReferencePage(
                "Rules", "House rules", about, house_rules=_settings(rules, house_rules, ruleset.house_rules)
            )
        )
    pages += (
        ReferencePage("Tables", table.name, figures=tuple(table_figures(ruleset, table)))
        for table in ruleset.tables
    )
    for skill in ruleset.skills_by_group:
        section = f"{skill.group} skills" if skill.group else "Skills"
        figures = tuple(skill_figures(ruleset, skill))
        pages.append(
            ReferencePage(section, skill.name, _filled(ruleset, [skill.summary]), figures, skill=skill.name)
        )
    return pages


def party_pools(session: Session, skill: str) -> list[tuple[str, str]]:
    """Each character's dice for a plain roll of the skill."""
    pools = []
    for character in session.party:
        try:
            words = build_pool(session, Side(character.id, skill, use_bonus=False)).explanation
        except Refusal as refusal:
            words = str(refusal)
        pools.append((character.name, words))
    return pools


def page_text(page: ReferencePage) -> str:
    rows = [f"{row[0]} {row[1]}" for row in (*page.figures, *page.house_rules)]
    return " ".join([page.title, *page.paragraphs, *rows, *page.rulings])


def search(pages: Iterable[ReferencePage], query: str) -> list[ReferencePage]:
    """The pages that hold every word: first those with it in the title, then in a figure's label."""

    def rank(page: ReferencePage) -> tuple[bool, bool]:
        in_a_label = any(holds_words(label, query) for label, _ in page.figures)
        return not holds_words(page.title, query), not in_a_label

    found = [page for page in pages if holds_words(page_text(page), query)]
    return sorted(found, key=rank) if query.strip() else found
