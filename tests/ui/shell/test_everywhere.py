"""Every view, dialog and popup fits a small laptop, and can be read by a screen reader."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QAccessible, QScreen
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from gmtool.dice.sources import RandomDice
from gmtool.storage.exporting.roster import roster_csv
from gmtool.storage.samples import sample_session
from gmtool.ui.widgets.card_list import CardList
from tests.ui.tour import Tour, in_sight, settle

Role, Text = QAccessible.Role, QAccessible.Text
WINDOW = QSize(1090, 530)
# 1366x768 at 125%, less the task bar.
DISPLAY = QRect(0, 0, 1093, 562)
NO_ROLE = (Role.NoRole, Role.Client, Role.Border, Role.Pane)
HAS_A_VALUE = (Role.ComboBox, Role.Slider, Role.SpinBox, Role.ProgressBar)
EVENINGS = {
    "tides": ("fight ambush", "ang blades at bandit 1"),
    "magitech": ("add 2 <b>R&D</b>", "kessa stealth"),
}


def describe(widget):
    text = widget.text() if isinstance(widget, QAbstractButton | QLabel) else ""
    owner = widget.parentWidget()
    while owner and not type(owner).__module__.startswith("gmtool"):
        owner = owner.parentWidget()
    return f"{type(widget).__name__} “{widget.accessibleName() or text[:30]}” in {type(owner).__name__}"


def is_cut_off(widget):
    """What is out of sight in a scroll area counts only if it cannot be scrolled to."""
    rect, inner = widget.rect(), widget
    while not inner.isWindow():
        outer = inner.parentWidget()
        rect.translate(inner.pos())
        if isinstance(area := outer.parentWidget(), QScrollArea) and area.viewport() is outer:
            rect.moveTop(0)
            rect.setHeight(1)
            if area.horizontalScrollBar().isVisible():
                rect = QRect(QPoint(), QSize(1, 1))
        if not outer.rect().adjusted(-1, -1, 1, 1).contains(rect):
            return True
        inner = outer
    return False


def is_squeezed(widget):
    least = widget.minimumSizeHint().boundedTo(widget.maximumSize())
    if isinstance(widget, QAbstractScrollArea):
        return widget.height() < 24
    if isinstance(widget, QLabel) and widget.wordWrap():
        is_cut_on_purpose = widget.minimumHeight() == widget.maximumHeight()
        return not is_cut_on_purpose and widget.height() < widget.heightForWidth(widget.width()) - 3
    shows_all_its_text = isinstance(widget, QAbstractButton | QLabel) and not widget.minimumWidth()
    return widget.height() < least.height() - 3 or (shows_all_its_text and widget.width() < least.width() - 3)


def misfits(surface):
    if surface.width() > DISPLAY.width() or surface.height() > WINDOW.height():
        yield f"{describe(surface)} is {surface.width()}x{surface.height()}"
    for widget in in_sight(surface):
        is_text = isinstance(widget, QLabel) and widget.text()
        if is_text or isinstance(widget, QAbstractButton | QLineEdit | QComboBox | QAbstractScrollArea):
            if is_cut_off(widget):
                yield f"{describe(widget)} is cut off"
            elif is_squeezed(widget):
                yield f"{describe(widget)} is squeezed"


def mute_controls(surface):
    for widget in in_sight(surface):
        takes_keys = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy()
        if not (takes_keys or isinstance(widget, QAbstractButton)) or isinstance(widget, QScrollArea):
            continue
        if widget.inherits("QTableCornerButton"):
            continue
        control = QAccessible.queryAccessibleInterface(widget)
        # On Linux, Qt gives a drop-down's value as its name.
        name = widget.accessibleName() if isinstance(widget, QComboBox) else control.text(Text.Name)
        if not any(letter.isalnum() for letter in name):
            yield f"{describe(widget)} has no name"
        if control.role() in NO_ROLE:
            yield f"{describe(widget)} has no role"
        may_be_empty = not widget.isEnabled() or (isinstance(widget, QComboBox) and widget.isEditable())
        has_value = control.text(Text.Value) or control.valueInterface()
        if control.role() in HAS_A_VALUE and not (has_value or may_be_empty):
            yield f"{describe(widget)} has no value"
        if isinstance(widget, CardList):
            rows = [control.child(at) for at in range(control.childCount())]
            parts = rows + [row.child(at) for row in rows for at in range(row.childCount())]
            if not all(part.text(Text.Name) for part in parts):
                yield f"{describe(widget)} has a row or a button with no name"


@pytest.fixture
def faults(monkeypatch):
    """A list, and what fills it with the faults of a window."""
    monkeypatch.setattr(QScreen, "availableGeometry", lambda screen: QRect(DISPLAY))
    monkeypatch.setattr(QScreen, "availableSize", lambda screen: DISPLAY.size())
    # The system's own, on most computers.
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: 0)
    monkeypatch.setattr(QFileDialog, "open", lambda dialog: dialog.deleteLater())
    found = {}

    def look(surface):
        # A forecast may have just come in. Each layout asks the one around it.
        for _ in range(12):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        found.update(dict.fromkeys((*misfits(surface), *mute_controls(surface))))

    return found, look


@pytest.mark.parametrize("game", EVENINGS)
def test_all_of_a_campaigns_window(launch, faults, game):
    found, look = faults
    application = launch()
    look(application.welcome)
    application.begin(sample_session(game))
    window = application.window
    window.context.settings.setValue("view/animate", False)
    window.context.controller.dice = RandomDice(1)
    window.showNormal()
    window.resize(WINDOW)
    for line in EVENINGS[game]:
        assert window.command_bar.run(line), window.notices.texts
    settle()
    QApplication.clipboard().setText(roster_csv(window.context.session).decode("utf-8-sig"))
    tour = Tour(window, look)
    tour.run()
    QApplication.clipboard().clear()
    assert {"CharacterSheet", "ScenePage", "RosterTable", "StatusPopover"} <= {
        kind.__name__ for kind in tour.kinds
    }
    assert not found, "\n".join(found)


def test_the_checks_find_what_they_look_for(qtbot):
    surface = QWidget()
    qtbot.addWidget(surface)
    surface.resize(1100, 100)
    QLineEdit(surface).move(1090, 0)
    QLabel("Far too long for its room", surface).resize(20, 20)
    QWidget(surface).setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    surface.show()
    said = " ".join((*misfits(surface), *mute_controls(surface)))
    assert all(fault in said for fault in ("1100x100", "cut off", "squeezed", "no name", "no role"))
