"""Like a dispatch, but off the UI thread, because an import may hold thousands."""

from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.running import run
from gmtool.ui.shell.files.open_session import OpenSession
from gmtool.ui.shell.files.progress import wait_for


def take_in(current: OpenSession, session: Session, command: Command) -> bool:
    """Whether it changed anything. `session` is the one that the command was made for."""
    controller = current.context.controller
    outcome = wait_for(current.window, "Importing", lambda: run(session, command, controller.dice))
    if controller.session is not session:
        raise Refusal("The session changed during the import. Import again.")
    controller.replace(outcome.session, outcome.step)
    return outcome.session is not session
