"""A list of the game's things: a row for each, one of which is open to show the rest of its lines."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from gmtool.errors import Refusal
from gmtool.model.ruleset import Ruleset
from gmtool.rules.engine.links import free_name
from gmtool.rules.game.editing import with_name, without
from gmtool.rules.game.places import KeyPath
from gmtool.rules.game.references import value_at
from gmtool.ui.prepare.game import fields
from gmtool.ui.prepare.game.form import GameForm, lens_of
from gmtool.ui.widgets.controls import STRETCH, Button, column, framed, line_edit, row
from gmtool.ui.widgets.flow import Flow
from gmtool.ui.widgets.text import ElidedLabel, label


class ThingList(NamedTuple):
    what: str
    # A new one, from the game and a name that is free.
    blank: Callable[[Ruleset, str], object]
    # The controls in its row.
    beside: Callable[[GameForm, KeyPath, str], Sequence[QWidget | str]] | None = None
    summary: Callable[[Ruleset, Any], str] | None = None
    lines: Callable[[GameForm, KeyPath], object] | None = None
    # The key of its name, if it has one.
    name: str = "name"
    is_listed: Callable[[Any], bool] = lambda _: True
    is_needed: Callable[[Any], bool] = lambda _: False
    least: int = 0
    # Whether a new one shows all its lines.
    opens_new: bool = True


def _name_field(form: GameForm, path: KeyPath, name: str) -> QLineEdit:
    edit, at = line_edit(name, placeholder="Name"), (*path, "name")
    edit.textEdited.connect(
        lambda: form.edit(edit, at, lambda old: with_name(old, path, edit.text()), typed=True)
    )
    form.follow(edit, lambda game: fields.show_text(edit, value_at(game, at)), at)
    return edit


class _Summary(ElidedLabel):
    def paintEvent(self, event: QPaintEvent) -> None:
        """A letter or two would say nothing."""
        if self.width() > 70:
            super().paintEvent(event)


def _summary(form: GameForm, path: KeyPath, words: Callable[[Ruleset, Any], str]) -> ElidedLabel:
    shown = _Summary(role="muted")

    def load(game: Ruleset) -> None:
        shown.setText("")
        # It may name what the game has lost, which its fault tells.
        with suppress(Refusal):
            shown.setText(words(game, value_at(game, path)))

    form.follow(shown, load)
    return shown


def _row(form: GameForm, path: KeyPath, at: int, kind: ThingList, may_go: bool, add: Button) -> None:
    own, called, is_open = (*path, at), f"{kind.what.capitalize()} {at + 1}", form.opened.get(path) == at

    def flip() -> None:
        form.opened[path], form.focus_next = -1 if is_open else at, f"{called}: more"
        form.draft.changed.emit()

    def remove() -> None:
        form.opened.pop(path, None)
        form.focus_next = add.accessibleName()
        form.edit(add, own, lambda old: without(old, own))

    line = row()
    if kind.lines:
        line.addWidget(
            Button("", flip, "quiet", f"{called}: more", "chevron-down" if is_open else "chevron-right")
        )
    if kind.name:
        name = f"{called} name"
        edit = (
            _name_field(form, own, name)
            if kind.name == "name"
            else fields.text(form, (*own, kind.name), name)
        )
        edit.setFixedWidth(fields.NAME_WIDTH)
        edit.returnPressed.connect(add.click)
        line.addWidget(edit)
    for part in kind.beside(form, own, called) if kind.beside else ():
        line.addWidget(
            label(part, "muted") if isinstance(part, str) else part, isinstance(part, QLineEdit | Flow) * 99
        )
    line.addWidget(_summary(form, own, kind.summary) if kind.summary else QWidget(), 1)
    line.addWidget(button := Button("", remove, "quiet", f"Remove {called.lower()}", "x", once=True))
    button.setEnabled(may_go)
    form.add(line, own, indent=34 * bool(kind.lines))
    if is_open and kind.lines:
        outer, form.body = form.body, column(spacing=6, margin=10)
        outer.addWidget(framed(form.body, "surface"))
        kind.lines(form, own)
        form.body = outer


def things(form: GameForm, path: KeyPath, kind: ThingList) -> None:
    """Enter in a name adds another."""
    whole = lens_of(path)

    def add() -> None:
        old = whole.get(form.game)
        name = free_name(f"New {kind.what}", (getattr(one, kind.name, "") for one in old))
        form.opened[path] = len(old) if kind.opens_new else -1
        form.focus_next = f"{kind.what.capitalize()} {len(old) + 1} name"
        form.put(button, whole, lambda: (*old, kind.blank(form.game, name)))

    button = Button(f"Add {kind.what}", add, icon="plus", once=True)
    button.setAccessibleName(f"Add {kind.what}")
    form.shaped_by(lambda _: form.opened.get(path))
    rows = form.shaped_by(
        lambda game: [(kind.is_listed(one), kind.is_needed(one)) for one in whole.get(game)]
    )
    for at, (is_listed, is_needed) in enumerate(rows):
        if is_listed:
            _row(form, path, at, kind, not is_needed and len(rows) > kind.least, button)
    form.add(row(button, STRETCH), path)
