"""Every kind of line, and the help that describes them."""

from gmtool.phrases.form import Find, LineForm, RunAction, ShowHelp
from gmtool.phrases.forms import (
    abilities,
    campaign,
    checks,
    fights,
    items,
    journal,
    maps,
    procedures,
    scenes,
    statuses,
    times,
    trackers,
    tray,
)
from gmtool.phrases.patterns import HINTS, PHRASES, keywords_in
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.rules.engine.wording import holds_words

_OF_THE_WINDOW = (
    LineForm(
        "forecast [ENCOUNTER]",
        "How deadly the running fight is, or a prepared one",
        lambda line: RunAction("combat.forecast", line.get("ENCOUNTER", "")),
    ),
    LineForm(
        "help|? [TEXT]", "List the lines, or those about a word", lambda line: ShowHelp(line.get("TEXT", ""))
    ),
    LineForm("find TEXT", "Search the campaign, the log and the rules", lambda line: Find(line["TEXT"])),
    LineForm(
        "<ACTION / menu ACTION>", "Any menu action, such as undo", lambda line: RunAction(line["ACTION"])
    ),
)

TOPICS = {
    "Rolls": checks.FORMS,
    "After a roll": tray.FORMS,
    "Abilities and talents": abilities.FORMS,
    "Trackers": trackers.FORMS,
    "Statuses": statuses.FORMS,
    "Items": items.FORMS,
    "Fights": fights.FORMS,
    "Time and rest": times.FORMS,
    "Procedures": procedures.FORMS,
    "Scenes": scenes.FORMS,
    "Journal": journal.FORMS,
    "The map": maps.FORMS,
    "Preparing": (*campaign.FORMS, *maps.PREPARING),
    "Window": _OF_THE_WINDOW,
}
FORMS = tuple(form for forms in TOPICS.values() for form in forms)
KEYWORDS = keywords_in(
    " ".join([*(form.pattern for form in FORMS), *PHRASES.values(), "secret shown got and"])
)


def help_on(vocabulary: Vocabulary, about: str = "") -> dict[str, list[LineForm]]:
    """By topic, the forms that this game has and that mention every word of `about`."""
    topics = {
        topic: [
            form
            for form in forms
            if form.piece.possible(vocabulary)
            and holds_words(f"{topic} {form.pattern} {form.meaning}", about)
        ]
        for topic, forms in TOPICS.items()
    }
    return {topic: forms for topic, forms in topics.items() if forms}


def roll_options(vocabulary: Vocabulary) -> list[tuple[str, str]]:
    """What may follow a skill, each with its meaning."""
    options = [("+1, -2", "A modifier")]
    for option in (
        "need 2",
        "open",
        "at TARGET",
        "with ITEMS",
        "using ATTRIBUTE",
        "secret",
        "shown",
        "got 2",
        "= 6314 625",
    ):
        word, _, rest = option.partition(" ")
        if word not in vocabulary.lacking:
            options.append((f"{vocabulary.spelling.get(word, word)} {rest}".strip(), HINTS[word]))
    if vocabulary.session.ruleset.push:
        options.append(("4a 3s 2g", "As a POOL: attribute, skill and gear dice"))
    return options
