"""A title and a game: all that a new session needs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QMenu, QScrollArea, QWidget

from gmtool.errors import Refusal
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.storage.disk import write_file
from gmtool.storage.rulesets import BUILT_IN, blank_game, built_in, game_ids, read_ruleset, ruleset_text
from gmtool.ui.shell.files import dialog
from gmtool.ui.shell.welcome_tile import WelcomeTile
from gmtool.ui.widgets.controls import (
    STRETCH,
    Button,
    add_item,
    column,
    line_edit,
    menu_button,
    row,
    scrolling,
)
from gmtool.ui.widgets.file_choosing import RULESETS
from gmtool.ui.widgets.text import label


class NewSessionForm(QWidget):
    def __init__(self, start: Callable[[Session], object], *cancel: Button) -> None:
        super().__init__()
        self._start = start
        self.title = line_edit("Title", placeholder="The title of your campaign")
        self.title.returnPressed.connect(self._create)
        self._rulesets: list[Ruleset] = [*map(built_in, game_ids()), blank_game()]
        self._own_path = Path()
        self._games = QButtonGroup(self)
        self._own = WelcomeTile("", "")
        tiles = [
            *(WelcomeTile(one.name, one.summary, slim=one.id not in BUILT_IN) for one in self._rulesets[:-1]),
            WelcomeTile("Blank", "Make your own game from nothing, in the editor.", slim=True),
            self._own,
        ]
        for number, tile in enumerate(tiles):
            tile.setCheckable(True)
            tile.entered.connect(self._create)
            self._games.addButton(tile, number)
        tiles[0].setChecked(True)
        self.problem = label(role="bad", wrap=True)
        own = menu_button("Your own ruleset", self._fill_own_menu, "Start from a ruleset file")
        create = Button("Start session", self._create, "primary", once=True)
        create.setMinimumWidth(150)
        buttons = row(own, STRETCH, *cancel, create)
        self.setLayout(column(self.title, column(*tiles, spacing=5), self.problem, STRETCH, buttons))
        self._own.hide()
        self.problem.hide()
        self.setFocusProxy(self.title)

    def _fill_own_menu(self, menu: QMenu) -> None:
        add_item(menu, "Choose a file…", self._choose_ruleset)
        for ruleset in map(built_in, game_ids()):
            add_item(menu, f"Save a copy of {ruleset.name} to edit…", partial(self._copy_ruleset, ruleset))

    def _choose_ruleset(self) -> None:
        if path := dialog.ask_path(self, "Choose a ruleset", RULESETS):
            self.use_ruleset(path)

    def _copy_ruleset(self, ruleset: Ruleset) -> None:
        if path := dialog.ask_path(self, "Save a copy to edit", RULESETS, f"My {ruleset.name}.toml"):
            try:
                write_file(path, ruleset_text(ruleset).encode())
            except Refusal as refusal:
                self._tell(str(refusal))
            else:
                self.use_ruleset(path)

    def _tell(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self._scroll_to_problem()

    def _scroll_to_problem(self) -> None:
        """In a low window it would lie under the games, out of sight."""
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea) and not self.problem.isHidden():
            bar, top = area.verticalScrollBar(), self.problem.mapTo(area.widget(), QPoint()).y()
            # The page takes some rounds of layout to reach its height.
            bar.rangeChanged.connect(self._scroll_to_problem, Qt.ConnectionType.UniqueConnection)
            bar.setValue(int(top) - self._own.height() - 12)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._scroll_to_problem()

    def use_ruleset(self, path: Path) -> Ruleset | None:
        """A faulty file stays chosen, so that it can be put right and started."""
        self._own_path, ruleset, problem = path, None, ""
        try:
            ruleset = read_ruleset(path)
        except Refusal as refusal:
            problem = str(refusal)
        self._tell(problem)
        about = f"From {path.name}, as it is when you start"
        self._own.describe(ruleset.name if ruleset else path.stem, about)
        self._own.setChecked(True)
        self._own.show()
        return ruleset

    def _create(self) -> None:
        from gmtool.storage.samples import new_session

        own = self._own.isChecked()
        if ruleset := self.use_ruleset(self._own_path) if own else self._rulesets[self._games.checkedId()]:
            self._start(
                new_session(
                    ruleset,
                    self.title.text().strip()
                    or ("My campaign" if ruleset is blank_game() else f"{ruleset.name} campaign"),
                )
            )


class NewSessionDialog(dialog.Dialog):
    def __init__(self, parent: QWidget, start: Callable[[Session], object]) -> None:
        super().__init__(parent, "New session")

        def close_and_start(session: Session) -> None:
            self.accept()
            start(session)

        self.form = NewSessionForm(close_and_start, Button("Cancel", self.reject))
        # The faults of a file may be taller than the display.
        area = scrolling(column(self.form))
        self.setLayout(column(label("New session", "title"), area, spacing=12, margin=18))
        self.setMinimumWidth(560)
        self.resize(560, 470)
        self.form.setFocus()
