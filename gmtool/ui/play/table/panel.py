"""The GM's side of the table screen: its preview, its display and its switches."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QApplication

from gmtool.ui.context import Context
from gmtool.ui.play.table.feed import Feed
from gmtool.ui.play.table.map_framing import MapFraming
from gmtool.ui.play.table.placement import Placement
from gmtool.ui.widgets import displays, theme
from gmtool.ui.widgets.controls import Choice, action_button
from gmtool.ui.widgets.panel import Panel

if TYPE_CHECKING:
    from gmtool.ui.play.table.preview import TablePreview
    from gmtool.ui.table_screen.picture import TablePicture
    from gmtool.ui.table_screen.window import TableWindow


class TablePanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__("Table screen")
        self._context = context
        self._notices: set[str] = set()
        self._placement = Placement(context, lambda: self.picture)
        self._feed = Feed(context, lambda: self.picture, MapFraming(context, self._placement))
        self._add_actions()

        self.preview: TablePreview | None = None
        self.setMinimumSize(100, 53)
        self.display = Choice[str]("Display for the table screen", most=14)
        self.display.picked.connect(lambda: self._placement.choose(self.display.value()))
        self.add_tools(self.display, action_button(self._freeze, "Freeze"))

        self._placement.changed.connect(self._show_state)
        context.first_painted.connect(self._add_preview)
        context.first_painted.connect(self._feed.refresh)
        context.first_painted.connect(self._placement.start)
        context.closed.connect(self._placement.stop)
        theme.application().focusWindowChanged.connect(self._lend_keys)
        self._list_displays()

    @cached_property
    def picture(self) -> "TablePicture":
        """The GM's window is first painted without it."""
        from gmtool.ui.table_screen.picture import TablePicture

        return TablePicture(self)

    def _add_preview(self) -> None:
        from gmtool.ui.play.table.preview import TablePreview

        self.preview = TablePreview(self.picture)
        self.body.addWidget(self.preview)

    @property
    def screen_window(self) -> "TableWindow":
        return self._placement.window

    def _add_actions(self) -> None:
        add, placement = self._context.actions.add, self._placement
        self._show: QAction = add(
            "table.show",
            "Table",
            "Show Table Screen",
            self._toggle_window,
            "F12",
            checked=lambda: placement.wanted,
        )
        self._full: QAction = add(
            "table.full_screen",
            "Table",
            "Table Screen Fills Its Display",
            placement.toggle_full_screen,
            "F11",
            checked=lambda: placement.fills_display,
        )
        # macOS keeps F11 for itself.
        self._full.setShortcuts([self._full.shortcut(), QKeySequence("Ctrl+Shift+F")])
        self._blackout: QAction = add(
            "table.blackout",
            "Table",
            "Blackout",
            self._toggle_blackout,
            "F9",
            1,
            checked=lambda: self._feed.blacked_out,
        )
        self._freeze: QAction = add(
            "table.freeze",
            "Table",
            "Freeze",
            self._toggle_freeze,
            "F10",
            1,
            checked=lambda: self._feed.frozen,
        )
        self._switches = [self._show, self._full, self._blackout, self._freeze]
        for action in self._switches:
            action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)

    def _lend_keys(self) -> None:
        """A modal dialog blocks the shortcuts of every other window."""
        if (dialog := QApplication.activeModalWidget()) and self._context.window.isVisible():
            dialog.addActions(self._switches)

    def _toggle_window(self) -> None:
        self._feed.refresh()
        self._placement.show(not self._placement.wanted)

    def _toggle_blackout(self) -> None:
        self._feed.black_out(not self._feed.blacked_out)
        self._show_state()

    def _toggle_freeze(self) -> None:
        self._feed.freeze(not self._feed.frozen)
        self._show_state()

    def _list_displays(self) -> None:
        placement, chosen = self._placement, displays.players_display_name()
        own = displays.display_of(self._context.window)
        options = [("Window", "")]
        for screen in filter(displays.other_display, QGuiApplication.screens()):
            options.append((screen.name() + " (yours)" * (screen is own), screen.name()))
        if placement.unplugged:
            options.append((f"{chosen} (unplugged)", chosen))
        self.display.set_options(options)
        likely = displays.other_display(own) if placement.full and not chosen else None
        if not self.display.choose(likely.name() if likely else chosen):
            self.display.choose("")

    def _show_state(self) -> None:
        placement, feed = self._placement, self._feed
        self._context.actions.refresh()
        self._list_displays()
        states = {"black": feed.blacked_out, "frozen": feed.frozen, "live": placement.showing}
        state = next((name for name, holds in states.items() if holds), "off")
        self.heading.setText(f"Table · {state}".upper())
        if self._turns_on("table.frozen", feed.frozen):
            self._context.notify(
                "The table screen is frozen.", "info", [("Unfreeze", self._freeze.trigger)], "table.frozen"
            )
        if self._turns_on("table.unplugged", placement.wanted and placement.unplugged):
            self._context.notify(
                f"The table screen is hidden until {displays.players_display_name()} is plugged in.",
                "warning",
                [("Use a window", lambda: placement.choose(""))],
                "table.unplugged",
            )

    def _turns_on(self, notice: str, holds: bool) -> bool:
        """Whether a lasting notice is due now. One that no longer holds is withdrawn."""
        if holds == (notice in self._notices):
            return False
        self._notices ^= {notice}
        if not holds:
            self._context.notice_withdrawn.emit(notice)
        return holds
