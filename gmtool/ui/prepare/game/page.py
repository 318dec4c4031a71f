"""The page under The game: the tabs, a trial roll, and the way into the campaign."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QMenu, QWidget

from gmtool.errors import Refusal
from gmtool.model.revision import Revision
from gmtool.rules.campaign.figures import SUBJECTS
from gmtool.rules.game.changing import review
from gmtool.rules.game.editing import Fault
from gmtool.rules.game.renaming import that_apply
from gmtool.storage.disk import file_stem, write_file
from gmtool.storage.rulesets import blank_game, built_in, game_ids, read_revision, ruleset_text
from gmtool.storage.samples import game_change
from gmtool.ui.context import Context
from gmtool.ui.prepare.game.cards import faults_card, file_faults, review_of, rules_card
from gmtool.ui.prepare.game.draft import GameDraft
from gmtool.ui.prepare.game.tab_area import TABS, TabArea
from gmtool.ui.prepare.game.trial_card import TrialCard
from gmtool.ui.widgets.controls import STRETCH, Button, add_item, column, framed, menu_button, row
from gmtool.ui.widgets.file_choosing import RULESETS, ask_path
from gmtool.ui.widgets.tab_order import TabbingArea
from gmtool.ui.widgets.text import ElidedLabel


def _swapped(layout: QLayout, old: QWidget, new: QWidget) -> QWidget:
    layout.replaceWidget(old, new)
    old.hide()
    old.deleteLater()
    return new


class GamePage(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setObjectName("surface")
        self._context = context
        self.draft = draft = GameDraft(context, self)
        self.tabs = TabArea(draft)
        self._title = ElidedLabel(role="display")
        self._undo = Button("", draft.undo, "quiet", "Take back the last edit (Ctrl+Z)", "undo-2")
        own = partial(draft.start_from, Revision(context.ruleset))
        self._discard = Button("Discard", own, hint="Go back to the game as the campaign has it")
        self._save = Button("Save as file…", self._save_file, hint="A ruleset file, to keep or to share")
        self._apply = Button("Apply…", self._review, "primary", "See what it will do to the campaign")
        start = menu_button(
            "Start from", self._list_starts, "Another game, nothing, or a file", role="picker"
        )
        self._faults: list[Fault] = []
        self._faults_card: QWidget = QWidget()
        self._notice: QWidget = QWidget()
        self._is_reviewing = False
        self._figures: list[tuple[str, str]] = []
        self._rules_card: QWidget = QWidget()
        self.trial = TrialCard(draft, context.controller.dice)
        self._cards = column(self._faults_card, self.trial, self._rules_card, STRETCH)
        self._side = TabbingArea()
        self._side.setWidgetResizable(True)
        self._side.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._side.setWidget(framed(self._cards))
        self._editing = framed(column(self.tabs.buttons, row(self.tabs, self._side, spacing=8)))
        top = row(self._title, STRETCH, self._undo, start, self._save, self._discard, self._apply)
        self._parts = column(top, self._editing, self._notice, margin=12)
        self.setLayout(self._parts)
        self.setFocusProxy(self.tabs)
        self._faults_card.hide()
        self._rules_card.hide()
        draft.changed.connect(self._follow)
        context.changed.connect(self._follow_campaign)
        self._follow()

    def _follow_campaign(self) -> None:
        if self._is_reviewing:
            self._show_notice(self._reviewed())

    def _follow(self) -> None:
        draft = self.draft
        is_sound = not (draft.faults or self.tabs.form.refused)
        self._title.setText(draft.game.name)
        self._undo.setEnabled(draft.can_undo)
        self._discard.setEnabled(draft.is_edited)
        self._save.setEnabled(is_sound)
        self._apply.setEnabled(draft.is_edited and is_sound)
        if self._faults != draft.faults:
            self._faults = draft.faults
            self._faults_card = _swapped(
                self._cards, self._faults_card, faults_card(draft.faults, self.tabs.show_fault)
            )
            self._faults_card.setVisible(bool(draft.faults))
        tab = TABS[self.tabs.title]
        figures = list(SUBJECTS[tab.subject][1](draft.game)) if tab.subject and not draft.faults else []
        if self._figures != figures:
            self._figures = figures
            self._rules_card = _swapped(self._cards, self._rules_card, rules_card(figures))
            self._rules_card.setVisible(bool(figures))
        self._side.setHidden(tab.is_wide)
        self._is_reviewing = False
        self._editing.show()
        if self._notice.isVisible():
            self.setFocus()
        self._notice.hide()

    def _show_notice(self, notice: QWidget) -> None:
        self._editing.hide()
        self._notice = _swapped(self._parts, self._notice, notice)
        notice.show()

    def _reviewed(self) -> QWidget:
        return review_of(review(self._context.session, self.draft.revision), self._follow, self._apply_draft)

    def _review(self) -> None:
        self._is_reviewing = True
        self._apply.setEnabled(False)
        self._show_notice(self._reviewed())
        self._notice.setFocus()

    def _apply_draft(self) -> None:
        # First, since this window makes way for one with the new game.
        self.draft.keep(False)
        if not self._context.dispatch(game_change(self._context.session, self.draft.revision)):
            self.draft.keep(True)

    def _list_starts(self, menu: QMenu) -> None:
        for game in map(built_in, game_ids()):
            add_item(menu, game.name, partial(self.draft.start_from, Revision(game)))
        menu.addSeparator()
        add_item(menu, "Nothing", partial(self.draft.start_from, Revision(blank_game())))
        add_item(menu, "A File…", self._open_file)

    def _open_file(self) -> None:
        if path := ask_path(self, "Choose a ruleset", RULESETS):
            try:
                self.draft.start_from(read_revision(path))
            except Refusal as refusal:
                self._follow()
                self._show_notice(file_faults(str(refusal), self._follow))
                self._notice.setFocus()

    def _save_file(self) -> None:
        game = self.draft.game
        if path := ask_path(self, "Save the ruleset", RULESETS, f"{file_stem(game.name)}.toml"):
            renames = that_apply(self.draft.revision.renames, self._context.ruleset, game)
            try:
                write_file(path, ruleset_text(game, tuple(renames)).encode())
            except Refusal as refusal:
                self._context.notify(str(refusal), "bad")
            else:
                self._context.notify(f"Saved {path.name}.", "good")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._side.setFixedWidth(max(276, min(420, self.width() * 30 // 100)))

    def event(self, event: QEvent) -> bool:
        """While there are edits to take back, Undo and Redo are the editor's."""
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            for keys, can, act in (
                (QKeySequence.StandardKey.Undo, self.draft.can_undo, self.draft.undo),
                (QKeySequence.StandardKey.Redo, self.draft.can_redo, self.draft.redo),
            ):
                if can and event.matches(keys):
                    if event.type() == QEvent.Type.KeyPress:
                        act()
                    event.accept()
                    return True
        return super().event(event)
