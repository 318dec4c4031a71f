"""Secret and Real dice. They hold for every roll, and last from one launch to the next."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMenu, QWidget

from gmtool.ui.context import Context
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.controls import action_button, menu_button, row
from gmtool.ui.widgets.painting import text_width
from gmtool.ui.widgets.text import set_style

# The key of the action and the setting, the controller's attribute, the name and the shortcut.
_SWITCHES = (
    ("secret", "secret_rolls", "Roll in Secret", "Ctrl+E"),
    ("real", "real_dice", "Type Real Dice", "Ctrl+T"),
    ("players_only", "players_only", "Real Dice for the Players Only", ""),
)


class Switches(QWidget):
    # Whether it changes who throws the dice.
    changed = Signal(bool)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._has_words = context, True
        for key, attribute, name, keys in _SWITCHES:
            setattr(context.controller, attribute, context.flag(f"dice/{key}", False))
            is_on = partial(getattr, context.controller, attribute)
            context.actions.add(
                f"dice.{key}", "Dice", name, partial(self._flip, key, attribute), keys, 1, checked=is_on
            )
        self._buttons = {
            (text, icon): action_button(context.actions[f"dice.{key}"], text)
            for key, text, icon in (("secret", "Secret", "eye-off"), ("real", "Real dice", "dices"))
        }
        for (text, _), button in self._buttons.items():
            button.setAccessibleName(text)
        secret, real = self._buttons.values()
        whose = menu_button("", self._fill_menu, "Whose dice are real", "chevron-down", "quiet")
        whose.setFixedWidth(20)
        self.setLayout(row(secret, row(real, whose, spacing=0), spacing=5))
        theme.current.changed.connect(self._show_words_or_icons)

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addActions([self._context.actions["dice.real"], self._context.actions["dice.players_only"]])

    def _flip(self, key: str, attribute: str) -> None:
        controller = self._context.controller
        setattr(controller, attribute, is_on := not getattr(controller, attribute))
        self._context.settings.setValue(f"dice/{key}", is_on)
        if key == "players_only" and is_on and not controller.real_dice:
            self._flip("real", "real_dice")
        self.changed.emit(key != "secret")

    def show_words(self, has_words: bool) -> None:
        """A narrow tray has icons in their place."""
        if has_words != self._has_words:
            self._has_words = has_words
            self._show_words_or_icons()

    def _show_words_or_icons(self) -> None:
        for (text, icon), button in self._buttons.items():
            button.setText(text * self._has_words)
            set_style(button, "square", "" if self._has_words else "true")
            button.setFixedWidth(round(text_width(text)) + 24 if self._has_words else 28)
            button.setIcon(QIcon() if self._has_words else theme.icon(icon))
