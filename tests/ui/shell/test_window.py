from collections import Counter
from itertools import product

import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QWidget,
)

from gmtool.ui.actions import MENUS
from gmtool.ui.play.tray.modes import modes_of
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.colors import CHARACTER_COLORS, THEMES
from tests.gm import popup


def contrast(one, other):
    def luminance(name):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(name).getRgbF()[:3]
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted(map(luminance, (one, other)))
    return lighter / darker


@pytest.mark.parametrize("name", THEMES)
def test_text_reaches_wcag_aa(name):
    c = THEMES[name]
    inks = (
        c.text,
        c.muted,
        c.accent,
        c.good,
        c.warning,
        c.bad,
        c.info,
        c.attribute_die,
        c.skill_die,
        c.gear_die,
    )
    pairs = [
        *product(inks, (c.window, c.panel, c.card)),
        *(c.toned(tone) for tone in ("plain", "good", "warning", "bad", "info")),
        *product([c.text], (c.control, c.hover, c.good_fill, c.warning_fill, c.bad_fill, c.info_fill)),
        *product([c.on_accent], (c.accent_fill, *CHARACTER_COLORS)),
    ]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@pytest.mark.parametrize("game", ["tides", "magitech"])
def test_every_form_fits_a_small_laptop_and_names_its_controls(seat, game):
    gm = seat(game, real_dice=False)
    gm.press("F5")
    gm.roll()
    for mode in modes_of(gm.session.ruleset):
        gm.tray(mode.name)
        QApplication.processEvents()
        needed = gm.window.minimumSizeHint()
        assert needed.width() <= 1366 and needed.height() <= 700, mode.name
        for widget in filter(QWidget.isVisible, gm.window.findChildren(QWidget)):
            inner = isinstance(widget.parent(), QAbstractSpinBox)
            if isinstance(widget, QComboBox | QLineEdit | QAbstractSpinBox | QAbstractButton) and not inner:
                assert widget.accessibleName() or widget.text(), widget


@pytest.mark.parametrize("game", ["tides", "magitech"])
def test_no_two_actions_share_a_shortcut(open_window, game):
    actions = open_window(game).context.actions
    keys = Counter(key.toString() for one in actions for key in one.action.shortcuts())
    assert [key for key, uses in keys.items() if uses > 1] == []


def test_the_layout_is_remembered_and_can_be_reset(open_window):
    window = open_window()
    window.context.actions["view.log"].trigger()
    window.party.dock.setFloating(True)
    window.close()
    window = open_window()
    assert not window.log.isVisible() and window.party.dock.isFloating()
    window.context.actions["view.reset"].trigger()
    assert window.log.isVisible() and not window.party.dock.isFloating()
    assert window.context.actions["view.log"].isChecked()


def test_the_light_theme_repaints_everything_and_is_remembered(open_window):
    window = open_window()
    window.context.actions["view.light"].trigger()
    QApplication.processEvents()
    image = window.party.grab().toImage()
    assert image.pixelColor(image.width() // 2, 4).lightness() > 200
    window.close()
    open_window()
    assert theme.current.name == "light"


@pytest.mark.parametrize("keys", ["F1", "Ctrl+/", "Ctrl+,"])
def test_a_dialog_opens_once(seat, keys):
    gm = seat()
    gm.press(keys)
    next(
        one.action for one in gm.window.context.actions if one.action.shortcut().toString() == keys
    ).trigger()
    dialogs = [dialog for dialog in gm.window.findChildren(QDialog) if dialog.isVisible()]
    assert len(dialogs) == 1
    dialogs[0].close()


def test_every_menu_fits_the_lowest_window_in_one_column(seat):
    theme.apply_theme("dark")
    gm = seat()
    gm.party("Anghor", "More")
    menus = [popup(), *map(gm.window.context.actions.menu, MENUS)]
    assert {menu.title(): height for menu in menus if (height := menu.sizeHint().height()) > 505} == {}
    popup().close()
