"""The game as it is being edited. The campaign has none of it until it is applied."""

from collections.abc import Callable

import msgspec
from PySide6.QtCore import QObject, Signal

from gmtool.model.revision import Revision
from gmtool.model.ruleset import Ruleset
from gmtool.rules.game.editing import placed_faults
from gmtool.ui.context import Context
from gmtool.ui.prepare.typed_text import TypedText, decoded_draft, encoded_draft

_KEY = "game"


class GameDraft(QObject):
    """It is kept with the campaign's other drafts, so it outlasts its page and the program."""

    changed = Signal()

    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self._context = context
        self._earlier: list[Revision] = []
        self._later: list[Revision] = []
        self._typing_in: object = None
        self.revision = Revision(context.ruleset)
        if kept := context.controller.drafts.get(_KEY):
            text = decoded_draft(kept).fields[_KEY]
            self.revision = msgspec.json.decode(text, type=Revision)
        self.faults = placed_faults(self.game)

    @property
    def game(self) -> Ruleset:
        return self.revision.ruleset

    @property
    def is_edited(self) -> bool:
        return self.game != self._context.ruleset

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._later)

    def edit(self, change: Callable[[Revision], Revision], typing_in: object = None) -> None:
        """Typing in one field is one step, made from the game as it was before the first letter.

        So a name that is passed on the way to a longer one never takes over another's references.
        """
        goes_on = typing_in is not None and typing_in is self._typing_in
        new = change(self._earlier[-1] if goes_on else self.revision)
        if new != self.revision:
            self._earlier += [self.revision] * (not goes_on)
            self._later.clear()
            self._become(new, typing_in)

    def start_from(self, revision: Revision) -> None:
        self.edit(lambda _: revision)

    def undo(self) -> None:
        if self._earlier:
            self._later.append(self.revision)
            self._become(self._earlier.pop())

    def redo(self) -> None:
        if self._later:
            self._earlier.append(self.revision)
            self._become(self._later.pop())

    def _become(self, revision: Revision, typing_in: object = None) -> None:
        self.revision, self._typing_in = revision, typing_in
        self.faults = placed_faults(self.game)
        self.keep(self.is_edited)
        self.changed.emit()

    def keep(self, wanted: bool) -> None:
        typed = TypedText("The game", {_KEY: msgspec.json.encode(self.revision).decode()})
        self._context.controller.set_draft(_KEY, encoded_draft(typed) if wanted else b"")
