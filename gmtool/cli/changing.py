"""Changing a session: under its lock, all or nothing, and with one write at the end."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from gmtool.dice.pool import notation
from gmtool.dice.sources import DiceSource, RandomDice
from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.running import run
from gmtool.storage.campaign_file import CampaignFile
from gmtool.storage.disk import refusing
from gmtool.storage.history.undo import UndoStack


class PlayedSession:
    """A session, and what has happened to it so far."""

    def __init__(self, undo_stack: UndoStack) -> None:
        self.undo_stack = undo_stack
        self.told: list[str] = []

    @property
    def session(self) -> Session:
        return self.undo_stack.session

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
            self.undo_stack.push(outcome.session, outcome.step)
        self.told += [f"Warning: {warning}" for warning in outcome.warnings]
        self.told += map(str, outcome.offers)
        for due in outcome.due:
            self.play(due)


@contextmanager
def locked(path: Path, what_failed: str) -> Iterator[CampaignFile]:
    # Last of all: the lock is Qt's, and PySide slows down every import that comes after it.
    from gmtool.control.folders import data_folder
    from gmtool.control.lock import take_lock

    with refusing(f"{path.name} {what_failed}"), ExitStack() as stack:
        stack.callback(take_lock(path, patience_ms=500).unlock)
        file = CampaignFile(path, data_folder())
        stack.callback(file.history.close)
        yield file


@contextmanager
def changing(path: Path) -> Iterator[PlayedSession]:
    with locked(path, "cannot be changed") as file:
        file.open()
        file.history.store()
        played = PlayedSession(file.undo)
        yield played
        if file.unsaved and (trouble := file.save(all_or_nothing=True)):
            raise Refusal(f"{path.name} cannot be written: {trouble.cause}.")
        news, offered = file.history.take_news()
        if offered:
            news += " Play that never reached the file is kept under File > History."
        if file.history.trouble:
            news += f" The history cannot be kept: {file.history.trouble}. This change cannot be undone."
        if news:
            played.told.append(f"Warning: {news.strip()}")
