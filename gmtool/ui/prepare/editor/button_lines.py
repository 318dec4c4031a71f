"""What the editor offers between backticks: examples from the campaign, and then completions."""

from gmtool.errors import Refusal
from gmtool.phrases.buttons import button_command
from gmtool.phrases.completion import completions, spelled
from gmtool.phrases.reading import Reading
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.ui.prepare.name_list import MOST_NAMES, OfferedName


def is_button(line: str, vocabulary: Vocabulary) -> bool:
    try:
        button_command(line, vocabulary)
    except Refusal:
        return False
    return True


def _examples(vocabulary: Vocabulary) -> list[OfferedName]:
    session = vocabulary.session
    named = (
        ("party", session.ruleset.skills, "a check"),
        ("roll", [one for one in session.pages if one.kind == "table"], "a table"),
        ("show", session.handouts, "a handout"),
        ("fight", session.encounters, "an encounter"),
        ("tick", session.countdowns, "a countdown"),
    )
    lines = [(f"{verb} {spelled(records[-1].name)}", kind) for verb, records, kind in named if records]
    lines.append(("2d6", "dice, in secret"))
    return [OfferedName(line, kind, line) for line, kind in lines if is_button(line, vocabulary)]


def button_offers(typed: str, vocabulary: Vocabulary) -> list[OfferedName]:
    """The id of each is the whole line. A finished line gets none, which leaves Enter to the notes."""
    if not typed.strip():
        return _examples(vocabulary)
    found = completions(Reading(typed, vocabulary))
    is_whole = typed.endswith(" ") or any(one.line.strip().casefold() == typed.casefold() for one in found)
    if is_whole and is_button(typed, vocabulary):
        return []
    return [OfferedName(one.label, one.hint, one.line) for one in found[:MOST_NAMES]]
