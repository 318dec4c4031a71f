"""The Prepare view: the outline, beside the page that is open."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QResizeEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QWidget

from gmtool.ui.context import Context
from gmtool.ui.prepare.following import Following
from gmtool.ui.prepare.outline import Outline
from gmtool.ui.prepare.pages.page import RecordPage
from gmtool.ui.widgets.controls import row


class PrepareView(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.outline = Outline(context)
        self.page = QWidget()
        self.key = ""
        self._columns = row(self.outline, self.page, spacing=8)
        self.setLayout(self._columns)
        self.outline.picked.connect(self._show)
        self.outline.entered.connect(self.open)
        self.outline.made.connect(self._ask_for_name)
        QShortcut(QKeySequence("Ctrl+F"), self, self._find)
        Following(context, self, self._refresh)

    def regions(self) -> list[QWidget]:
        """In the order of Tab."""
        return [self.outline, *(self.page.regions() if isinstance(self.page, RecordPage) else [self.page])]

    def open(self, key: str) -> None:
        """Show a page, and give it the keys."""
        if key in self.outline.sections:
            self._show(key)
        elif holder := next((one for one in self._context.session.scenes if key in one.countdowns), None):
            self._show(holder.id)
        elif key:
            # It has no page, such as a foe of the fight.
            self._context.play_wanted.emit()
            return
        if key or not self.isAncestorOf(self.window().focusWidget() or self.window()):
            (self.page if self.page.focusProxy() else self.outline.cards).setFocus()

    def open_library(self) -> None:
        self.outline.narrow(True)
        self.outline.search.setFocus()

    def _find(self) -> None:
        self.outline.search.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _ask_for_name(self) -> None:
        if isinstance(self.page, RecordPage):
            self.page.ask_for_name()

    def _show(self, key: str) -> None:
        if key != self.key:
            left, self.key = self.page, key
            # First, so that what was being typed in it is saved.
            left.hide()
            self.page = self.outline.sections[key].page(self._context, key)
            self._columns.replaceWidget(left, self.page)
            self._columns.setStretch(1, 1)
            self.page.show()
            left.deleteLater()
        self.outline.mark(key)

    def _refresh(self) -> None:
        outline, known, rows = self.outline, self.outline.sections, self.outline.cards.keys()
        outline.read()
        fresh = [key for key in outline.sections if key not in known] if known else []
        # What is made or brought back from the outline is opened. What is made from a page is not.
        if fresh and outline.isAncestorOf(self.window().focusWidget() or self):
            outline.search.clear()
            self._show(fresh[-1])
        elif self.key in outline.sections:
            outline.mark(self.key)
        else:
            at = rows.index(self.key) if self.key in rows else 0
            near = [key for key in (*rows[at:], *reversed(rows[:at])) if key in outline.sections]
            kin = [key for key in near if known[key] is known.get(self.key)]
            self._show(next(iter(kin), self._context.session.scene.id))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.outline.setFixedWidth(max(240, min(340, self.width() * 21 // 100)))

    def showEvent(self, event: QShowEvent) -> None:
        """Here, Ctrl+F is for Find and not for the log, wherever the focus is."""
        self._context.actions["log.search"].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)

    def hideEvent(self, event: QHideEvent) -> None:
        self._context.actions["log.search"].setShortcutContext(Qt.ShortcutContext.WindowShortcut)
