"""A title and a game: all that a new session needs."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QButtonGroup, QWidget

from gmtool.errors import Refusal
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.storage.rulesets import BUILT_IN, built_in, read_ruleset
from gmtool.ui.files import dialog
from gmtool.ui.files.tile import Tile
from gmtool.ui.widgets.controls import STRETCH, Button, column, line_edit, row
from gmtool.ui.widgets.text import label


class NewSessionForm(QWidget):
    def __init__(self, start: Callable[[Session], object]) -> None:
        super().__init__()
        self._start = start
        self.title = line_edit("Title", placeholder="The title of your campaign")
        self.title.setMaxLength(200)
        self.title.returnPressed.connect(self._create)
        self._rulesets: list[Ruleset] = [built_in(game) for game in BUILT_IN]
        self._games = QButtonGroup(self)
        self._own = Tile("", "")
        tiles = [*(Tile(ruleset.name, ruleset.summary) for ruleset in self._rulesets), self._own]
        for number, tile in enumerate(tiles):
            tile.setCheckable(True)
            self._games.addButton(tile, number)
        tiles[0].setChecked(True)
        self.problem = label(role="bad", wrap=True)
        own = Button("Your own ruleset…", self._choose_ruleset, "", "Start from a ruleset that you edited")
        create = Button("Start session", self._create, "primary", once=True)
        create.setMinimumWidth(150)
        self.setLayout(column(self.title, *tiles, self.problem, row(own, STRETCH, create)))
        self._own.hide()
        self.problem.hide()
        self.setFocusProxy(self.title)

    def _choose_ruleset(self) -> None:
        if path := dialog.ask_path(self, "Choose a ruleset", "Rulesets (*.toml)"):
            self.use_ruleset(path)

    def use_ruleset(self, path: Path) -> None:
        try:
            ruleset = read_ruleset(path)
        except Refusal as refusal:
            self.problem.setText(str(refusal))
            self.problem.show()
            return
        self._rulesets[len(BUILT_IN) :] = [ruleset]
        self._own.describe(ruleset.name, f"From {path.name}")
        self._own.setChecked(True)
        self._own.show()
        self.problem.hide()

    def _create(self) -> None:
        from gmtool.storage.samples import new_session

        ruleset = self._rulesets[self._games.checkedId()]
        self._start(new_session(ruleset, self.title.text().strip() or f"{ruleset.name} campaign"))


class NewSessionDialog(dialog.Dialog):
    def __init__(self, parent: QWidget, start: Callable[[Session], object]) -> None:
        super().__init__(parent, "New session")

        def close_and_start(session: Session) -> None:
            self.accept()
            start(session)

        self.form = NewSessionForm(close_and_start)
        self.setLayout(column(label("New session", "title"), self.form, STRETCH, spacing=12, margin=18))
        self.setMinimumWidth(540)
