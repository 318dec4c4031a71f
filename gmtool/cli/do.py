"""The do subcommand."""

from argparse import Namespace

from gmtool.cli.changing import PlayedSession, changing
from gmtool.errors import Refusal
from gmtool.phrases.completion import with_answers
from gmtool.phrases.form import Find, ShowHelp
from gmtool.phrases.grammar import help_on
from gmtool.phrases.reading import Reading
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.rules.campaign.finding import Finder
from gmtool.rules.engine.play import Command


def _play_line(played: PlayedSession, text: str) -> None:
    moves = {"undo": played.undo_stack.undo, "redo": played.undo_stack.redo}
    if move := moves.get(text.strip().casefold()):
        played.told.append(move())
        return
    vocabulary = Vocabulary(played.session)
    reading = Reading(text, vocabulary)
    try:
        line = reading.line()
        if isinstance(line.request, Command):
            played.play(line.request, line.dice)
        elif isinstance(line.request, Find):
            found = Finder().find(played.session, line.request.query)
            rows = [f"{one.kind:<12} {one.name}  {one.excerpt}".rstrip() for one in found]
            played.told += rows or [f"Nothing holds “{line.request.query}”."]
        elif isinstance(line.request, ShowHelp):
            for topic, forms in help_on(vocabulary, line.request.topic).items():
                played.told += [topic, *(f"  {form.usage:<46} {form.meaning}" for form in forms)]
        else:
            raise Refusal("That line opens a window. Here, use gmtool forecast SESSION.json [ENCOUNTER].")
    except Refusal as refusal:
        raise Refusal(with_answers(reading, refusal)) from refusal


def run_do(options: Namespace) -> list[str]:
    with changing(options.session) as played:
        for number, text in enumerate(options.lines, 1):
            try:
                _play_line(played, text)
            except Refusal as refusal:
                if len(options.lines) == 1:
                    raise
                raise Refusal(f"Line {number}, “{text[:60]}”: {refusal} No line was played.") from refusal
    return played.told
