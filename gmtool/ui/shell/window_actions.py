"""The actions that belong to no panel: undo, time, the look, and help."""

from functools import partial

from PySide6.QtGui import QActionGroup, QKeySequence

from gmtool.rules.campaign.game_time import AdvanceTime
from gmtool.ui.context import Context
from gmtool.ui.shell.text_size import add_text_size
from gmtool.ui.widgets import macos, theme
from gmtool.ui.widgets.text import literal, shortened

_TIME_KEYS = {"round": "F6", "stretch": "F7", "shift": "F8", "day": "Shift+F8", "week": "Ctrl+F8"}


def _add_undo(context: Context) -> None:
    controller, add = context.controller, context.actions.add
    undo = add(
        "edit.undo",
        "Edit",
        "Undo",
        controller.undo,
        QKeySequence.StandardKey.Undo,
        enabled=lambda: controller.undo_stack.undo_name,
    )
    redo = add(
        "edit.redo",
        "Edit",
        "Redo",
        controller.redo,
        "Ctrl+Shift+Z",
        enabled=lambda: controller.undo_stack.redo_name,
    )
    redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
    undo.setAutoRepeat(True)
    redo.setAutoRepeat(True)

    def rename() -> None:
        for action, step in (
            (undo, controller.undo_stack.undo_name),
            (redo, controller.undo_stack.redo_name),
        ):
            action.setText(literal(f"{action.iconText()}: {shortened(step, 50)}".removesuffix(": ")))

    context.changed.connect(rename)
    rename()


def _add_look(context: Context) -> None:
    def choose(name: str) -> None:
        context.settings.setValue(theme.SETTING, name)
        theme.apply_theme(name)

    def is_chosen(name: str) -> bool:
        return theme.current.name == name

    themes = QActionGroup(context.window)
    for name in ("dark", "light"):
        text, chosen = f"{name.title()} Theme", partial(is_chosen, name)
        themes.addAction(
            context.actions.add(f"view.{name}", "View", text, partial(choose, name), "", 2, checked=chosen)
        )
    context.actions.add(
        "view.animate",
        "View",
        "Animate Dice",
        lambda: context.settings.setValue("view/animate", not context.animates),
        section=3,
        checked=lambda: context.animates,
    )


def add_window_actions(context: Context) -> None:
    _add_undo(context)
    _add_look(context)
    add_text_size(context)
    if macos.is_running():
        minimize = context.actions.add(
            "view.minimize", "View", "Minimize", context.window.showMinimized, "", 4
        )
        minimize.setShortcut(QKeySequence("Ctrl+M"))
    for unit in context.ruleset.time_units:
        advance = partial(context.dispatch, AdvanceTime(unit))
        menu, section = ("Combat", 1) if unit == "round" else ("Party", 9)
        action = context.actions.add(
            f"time.{unit}", menu, f"Next {unit.title()}", advance, _TIME_KEYS[unit], section
        )
        action.setIconText(f"Next {unit}")
