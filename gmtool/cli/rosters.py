"""A roster on the command line, where options say what the preview would ask."""

from argparse import Namespace

from gmtool.errors import Refusal
from gmtool.model.creature import Character
from gmtool.model.session import Session
from gmtool.storage.importing.cells import pick_name, quote, word_key
from gmtool.storage.importing.findings import Problem, RosterChoices
from gmtool.storage.importing.roster import read_roster
from gmtool.storage.importing.titles import COUNTER, LEFT_OUT, NAME, RosterTitles

MOST_PROBLEMS_TOLD = 20
_OPTIONS = {
    "encoding": "To choose the encoding, add --encoding NAME, like windows-1250, windows-1251 or mac-roman.",
    "sheets": "To choose a sheet, add --sheet NAME.",
    "columns": "To say what a column is, add --column TITLE=MEANING.",
}


def _said(options: list[str], session: Session) -> dict[str, str]:
    titles, said = RosterTitles(session), {}
    meanings = [NAME, COUNTER, *(column.title for column in titles.columns)]
    for option in options:
        label, equals, meaning = option.rpartition("=")
        if not equals:
            raise Refusal(f"--column {option} lacks its meaning. Write it like Kraft=Body.")
        what = f"a column of {session.ruleset.name}"
        said[label] = (titles.exact(meaning) or pick_name(meaning, meanings, what)) if meaning else LEFT_OUT
    return said


def _advice(problems: tuple[Problem, ...]) -> list[str]:
    return [text for choice, text in _OPTIONS.items() if any(one.choice == choice for one in problems)]


def roster_of(options: Namespace, session: Session) -> tuple[tuple[Character, ...], list[str]]:
    """The characters, and the lines to print about them."""
    choices = RosterChoices(options.encoding, options.sheet, _said(options.column, session))
    roster, name = read_roster(options.file, session, choices), options.file.name
    for what, wanted, there in (
        ("sheet", choices.sheets, roster.sheets),
        ("column", choices.columns, roster.columns),
    ):
        if unknown := [one for one in wanted if word_key(one) not in map(word_key, there)]:
            raise Refusal(
                f"{name} has no {what} {quote(unknown[0])}. It has: {', '.join([*there][:60]) or 'none'}."
            )
    if roster.problems:
        # A wrong encoding can be the cause of the rest.
        problems = (*(one for one in roster.warnings if one.choice == "encoding"), *roster.problems)
        told = [str(problem) for problem in problems[:MOST_PROBLEMS_TOLD]]
        if more := len(problems) - len(told):
            told.append(f"There are {more} more.")
        raise Refusal(f"Nothing is imported from {name}. {' '.join(told + _advice(problems))}")
    told = [f"Warning: {warning}" for warning in roster.warnings]
    if advice := _advice(roster.warnings):
        told.append(
            f"If that is wrong, take the import back with: gmtool do SESSION.json undo. {' '.join(advice)}"
        )
    return roster.characters, told
