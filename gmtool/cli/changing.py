"""The subcommands that write a session: new, import and do. Each writes once, at its end."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from gmtool.dice.pool import notation
from gmtool.dice.sources import DiceSource, RandomDice
from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.phrases.completion import with_answers
from gmtool.phrases.form import Find, ShowHelp
from gmtool.phrases.grammar import help_on
from gmtool.phrases.reading import Reading
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.rules.campaign.finding import Finder
from gmtool.rules.creatures.roster import SaveCharacters
from gmtool.rules.engine.play import Command, run
from gmtool.storage.campaign_file import CampaignFile
from gmtool.storage.cloud import is_gone
from gmtool.storage.disk import refusing
from gmtool.storage.history.undo import UndoStack
from gmtool.storage.session_file import write_session


class _PlayedSession:
    """A session, and what has happened to it so far."""

    def __init__(self, undo_stack: UndoStack) -> None:
        self._undo_stack = undo_stack
        self.told: list[str] = []

    @property
    def session(self) -> Session:
        return self._undo_stack.session

    def play(self, command: Command, dice: DiceSource | None = None) -> None:
        outcome = run(self.session, command, dice or RandomDice())
        for entry in outcome.session.log.since(self.session.log):
            self.told.append(entry.text)
            for roll in entry.check.rolls if entry.check else ():
                if roll.got is not None:
                    self.told.append(f"  {notation(roll.pool)}, called out")
                elif faces := [
                    f"{group.label} {(' ' * (group.die.sides > 9)).join(map(str, group.faces))}"
                    for group in roll.pool
                ]:
                    self.told.append(f"  {', '.join(faces)}")
        if outcome.session is self.session:
            self.told.append(f"{outcome.step}: nothing changes")
        else:
            self.told += [outcome.step] * (outcome.session.log is self.session.log)
            self._undo_stack.push(outcome.session, outcome.step)
        self.told += [f"Warning: {warning}" for warning in outcome.warnings]
        self.told += map(str, outcome.offers)
        for due in outcome.due:
            self.play(due)

    def say(self, text: str) -> None:
        moves = {"undo": self._undo_stack.undo, "redo": self._undo_stack.redo}
        if move := moves.get(text.strip().casefold()):
            self.told.append(move())
            return
        vocabulary = Vocabulary(self.session)
        reading = Reading(text, vocabulary)
        try:
            line = reading.line()
            if isinstance(line.request, Command):
                self.play(line.request, line.dice)
            elif isinstance(line.request, Find):
                found = Finder().find(self.session, line.request.query)
                rows = [f"{one.kind:<12} {one.name}  {one.excerpt}".rstrip() for one in found]
                self.told += rows or [f"Nothing holds “{line.request.query}”."]
            elif isinstance(line.request, ShowHelp):
                for topic, forms in help_on(vocabulary, line.request.topic).items():
                    self.told += [topic, *(f"  {form.usage:<46} {form.meaning}" for form in forms)]
            else:
                raise Refusal("That line opens a window. Here, use gmtool forecast SESSION.json [ENCOUNTER].")
        except Refusal as refusal:
            raise Refusal(with_answers(reading, refusal)) from refusal


@contextmanager
def _locked(path: Path, what_failed: str) -> Iterator[CampaignFile]:
    # Last of all: the lock is Qt's, and PySide slows down every import that comes after it.
    from gmtool.control.folders import data_folder
    from gmtool.control.lock import take_lock

    with refusing(f"{path.name} {what_failed}"), ExitStack() as stack:
        stack.callback(take_lock(path, patience_ms=500).unlock)
        file = CampaignFile(path, data_folder())
        stack.callback(file.history.close)
        yield file


@contextmanager
def _sitting(path: Path) -> Iterator[_PlayedSession]:
    with _locked(path, "cannot be changed") as file:
        file.open()
        file.history.store()
        sitting = _PlayedSession(file.undo)
        yield sitting
        if file.unsaved and (trouble := file.save(all_or_nothing=True)):
            raise Refusal(f"{path.name} cannot be written: {trouble.cause}.")
        news, offered = file.history.take_news()
        if offered:
            news += " Play that never reached the file is kept under File > History."
        if file.history.trouble:
            news += f" The history cannot be kept: {file.history.trouble}. This change cannot be undone."
        if news:
            sitting.told.append(f"Warning: {news.strip()}")


def run_new(options: Namespace) -> list[str]:
    from gmtool.cli.games import ruleset_of
    from gmtool.storage.samples import new_session

    path: Path = options.session
    title = os.fsencode(path.stem).decode(errors="replace").strip() or "Session"
    session = new_session(ruleset_of(options.game), title)
    with _locked(path, "cannot be written"):
        if not is_gone(path):
            raise Refusal(f"{path.name} already exists. Choose another name.")
        write_session(path, session)
    return [f"Started a session of {session.ruleset.name} in {path}"]


def _change_game(sitting: _PlayedSession, path: Path, force: bool) -> list[str]:
    from gmtool.rules.game.changing import review
    from gmtool.storage.rulesets import read_revision
    from gmtool.storage.samples import game_change

    revision = read_revision(path)
    after, changes, losses = review(sitting.session, revision)
    if after is sitting.session:
        return [f"Nothing changes: the session already plays the game of {path.name}."]
    if losses and not force:
        raise Refusal(
            f"Nothing is changed, since {path.name} would lose values. {'. '.join(losses)}."
            f' To carry one over, give its new name was = "Old name". To lose them, add --force.'
            f" The changes: {'. '.join(changes)}."
        )
    sitting.play(game_change(sitting.session, revision))
    sitting.told[:] = [*changes, *(f"Lost: {loss}" for loss in losses)]
    return sitting.told


def _import_notes(sitting: _PlayedSession, options: Namespace) -> list[str]:
    from gmtool.storage.notes.importing import read_notes

    command, report = read_notes(options.roster, sitting.session, options.encoding, options.force)
    sitting.play(command)
    sitting.told[:] = [report.summary]
    for title, lines in report.sections.items():
        sitting.told += [f"{title}:", *(f"  {path}: {text}" for path, text in lines)]
    if report.kept:
        sitting.told.append("To replace what is here with the files, add --force.")
    if report.is_guessed:
        sitting.told.append("If the accents are wrong, import again with --encoding NAME, like windows-1250.")
    return sitting.told


def run_import(options: Namespace) -> list[str]:
    from gmtool.cli.rosters import roster_of
    from gmtool.control.pictures import MAP_SUFFIXES
    from gmtool.storage.notes.folder import is_notes
    from gmtool.storage.transfer import read_transfer

    with _sitting(options.session) as sitting:
        if is_notes(options.roster):
            return _import_notes(sitting, options)
        if options.roster.suffix.lower() in (*MAP_SUFFIXES, ".heic", ".heif"):
            from gmtool.cli.pictures import map_scene

            sitting.play(map_scene(options.roster))
            return sitting.told
        if options.roster.suffix.lower() == ".toml":
            return _change_game(sitting, options.roster, options.force)
        if options.roster.suffix.lower() == ".json":
            part = read_transfer(options.roster, before := sitting.session)
            sitting.play(part)
            if sitting.session is not before:
                sitting.told.append(part.news(before))
            return sitting.told
        characters, warnings = roster_of(options, sitting.session)
        sitting.play(SaveCharacters(characters))
    return [*sitting.told, *warnings]


def run_do(options: Namespace) -> list[str]:
    with _sitting(options.session) as sitting:
        for number, text in enumerate(options.lines, 1):
            try:
                sitting.say(text)
            except Refusal as refusal:
                if len(options.lines) == 1:
                    raise
                raise Refusal(f"Line {number}, “{text[:60]}”: {refusal} No line was played.") from refusal
    return sitting.told
