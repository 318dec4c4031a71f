"""Opening the dialogs. Each is imported on first use, to keep the launch short."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog

from gmtool.ui.context import Context
from gmtool.ui.widgets.displays import show_for_gm

if TYPE_CHECKING:
    from gmtool.ui.shell.reference import ReferenceDialog


def _settings(context: Context) -> QDialog:
    from gmtool.ui.prepare.settings import SettingsDialog

    return SettingsDialog(context, context.window)


def _reference(context: Context) -> QDialog:
    from gmtool.ui.shell.reference import ReferenceDialog

    return ReferenceDialog(context, context.window)


def _shortcuts(context: Context) -> QDialog:
    from gmtool.ui.shell.shortcuts import ShortcutsDialog

    return ShortcutsDialog(context, context.window)


def _about(context: Context) -> QDialog:
    from gmtool.ui.shell.about import AboutDialog

    return AboutDialog(context.window)


def _show_once(context: Context, key: str, make: Callable[[Context], QDialog]) -> QDialog:
    """A dialog that is already open comes to the front."""
    made: list[QDialog] = list(context.window.findChildren(QDialog, key))
    dialog = next((one for one in made if one.isVisible()), None)
    if dialog is None:
        dialog = make(context)
        dialog.setObjectName(key)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        show_for_gm(dialog)
    dialog.raise_()
    dialog.activateWindow()
    return dialog


def _show_rule(context: Context, title: str) -> None:
    cast("ReferenceDialog", _show_once(context, "help.reference", _reference)).turn_to(title)


def _show_forecast(context: Context) -> None:
    from gmtool.ui.prepare.forecast.dialog import ForecastDialog

    dialog = cast(ForecastDialog, _show_once(context, "combat.forecast", ForecastDialog))
    dialog.show_subject(context.actions["combat.forecast"].data() or "")


def add_dialog_actions(context: Context) -> None:
    for key, menu, text, make, shortcut in (
        ("edit.settings", "Edit", "Session Settings…", _settings, "Ctrl+,"),
        ("help.reference", "Help", "Rules Reference", _reference, "F1"),
        ("help.shortcuts", "Help", "Keyboard Shortcuts", _shortcuts, "Ctrl+/"),
        ("help.about", "Help", "About gmtool", _about, ""),
    ):
        context.actions.add(key, menu, text, partial(_show_once, context, key, make), shortcut, section=5)
    forecast = partial(_show_forecast, context)
    context.actions.add(
        "combat.forecast", "Combat", "Forecast the Fight", forecast, "Ctrl+Shift+D", section=5
    )
    context.actions["edit.settings"].setMenuRole(QAction.MenuRole.PreferencesRole)
    context.actions["help.about"].setMenuRole(QAction.MenuRole.AboutRole)
    context.rule_wanted.connect(partial(_show_rule, context))
