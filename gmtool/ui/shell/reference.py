"""The rules reference: a searchable list of pages that stays open during play."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QTextBrowser, QWidget

from gmtool.model.session import Session
from gmtool.rules.campaign.reference import ReferencePage, party_pools, reference_pages, search
from gmtool.rules.engine.wording import counted
from gmtool.ui.context import Context
from gmtool.ui.widgets import theme
from gmtool.ui.widgets.controls import column, row, search_box
from gmtool.ui.widgets.text import window_title

CONTENTS_WIDTH = 230
TABLE = 'width="100%" cellspacing="0" style="margin-top:6px"'


class _Writer:
    """A page as rich text, with the searched words marked."""

    def __init__(self, query: str) -> None:
        self._colors = theme.colors()
        words = sorted(query.split(), key=len, reverse=True)
        self._found = re.compile(f"({'|'.join(map(re.escape, words))})", re.IGNORECASE) if words else None

    def _text(self, text: str) -> str:
        pieces = map(escape, self._found.split(text) if self._found else [text])
        mark = f"background-color:{self._colors.accent_fill}; color:{self._colors.on_accent}"
        return "".join(
            f'<span style="{mark}">{piece}</span>' if at % 2 else piece for at, piece in enumerate(pieces)
        )

    @staticmethod
    def _heading(text: str, color: str, above: int = 22) -> str:
        style = f"margin-top:{above}px; margin-bottom:6px; font-size:11px; font-weight:600; color:{color}"
        return f'<p style="{style}">{escape(text.upper())}</p>'

    def _table(self, rows: Iterable[tuple[str, str]], fill: str) -> str:
        cell = f"padding:6px 10px; background-color:{fill}; border-bottom:1px solid {self._colors.window}"
        cells = "".join(
            f'<tr><td width="36%" style="font-weight:600; {cell}">{self._text(name)}</td>'
            f'<td style="{cell}">{self._text(words)}</td></tr>'
            for name, words in rows
        )
        return f"<table {TABLE}>{cells}</table>"

    def _rulings(self, rulings: Sequence[str]) -> str:
        cells = "".join(
            f'<tr><td width="1" bgcolor="{self._colors.info}" style="padding:1px"></td>'
            f'<td style="padding:6px 10px">{self._text(ruling)}</td></tr>'
            for ruling in rulings
        )
        return f'<table {TABLE} bgcolor="{self._colors.info_fill}">{cells}</table>'

    def page(self, page: ReferencePage, party: Sequence[tuple[str, str]] = ()) -> str:
        colors = self._colors
        parts = [
            self._heading(page.section, colors.accent, above=0),
            f'<p style="margin-top:0; font-size:24px; font-weight:700">{self._text(page.title)}</p>',
            *(f'<p style="line-height:125%">{self._text(text)}</p>' for text in page.paragraphs),
        ]
        if page.figures:
            parts += [self._heading("At a glance", colors.muted), self._table(page.figures, colors.card)]
        if party:
            parts += [self._heading("What the party rolls", colors.muted), self._table(party, colors.card)]
        if page.house_rules:
            rows = ((one.label, one.wording + " (changed)" * one.changed) for one in page.house_rules)
            parts += [
                self._heading("This session's house rules", colors.warning),
                self._table(rows, colors.warning_fill),
            ]
        if page.rulings:
            parts += [
                self._heading("Rulings, where the text is silent", colors.info),
                self._rulings(page.rulings),
            ]
        return "".join(parts)


class ReferenceDialog(QDialog):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(window_title(f"{context.ruleset.name} Rules Reference"))
        self.resize(900, 640)
        self._context = context
        self._pages: list[ReferencePage] = []
        # The page of each row of the contents; a heading has none.
        self._rows: list[ReferencePage | None] = []

        self.query = search_box("Search the rules")
        self.query.setFixedWidth(CONTENTS_WIDTH)
        self.query.installEventFilter(self)
        self.contents = QListWidget()
        self.contents.setAccessibleName("Pages")
        self.contents.setFixedWidth(CONTENTS_WIDTH)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text = QTextBrowser()
        self.text.setAccessibleName("Page")
        self.text.document().setDocumentMargin(20)
        self.text.document().setDefaultFont(theme.font(14))
        self.setLayout(row(column(self.query, self.contents), self.text, spacing=12, margin=12))

        self.query.textChanged.connect(self._search)
        self.contents.currentRowChanged.connect(self._show_page)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self._begin_search)
        context.changed.connect(self._follow)
        theme.current.changed.connect(self._refresh)
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The GM turns and scrolls the pages without leaving the search field."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
                return QCoreApplication.sendEvent(self.contents, event)
            if event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
                return QCoreApplication.sendEvent(self.text, event)
        return super().eventFilter(watched, event)

    def turn_to(self, title: str) -> None:
        self.query.clear()
        rows = (at for at, page in enumerate(self._rows) if page and page.title == title)
        self.contents.setCurrentRow(next(rows, 1))

    def _begin_search(self) -> None:
        self.query.setFocus()
        self.query.selectAll()

    def _follow(self, old: Session, new: Session) -> None:
        if old.house_rules != new.house_rules:
            self._refresh()
        elif old.characters is not new.characters and (page := self._page()) and page.skill:
            self._show_page_again()

    def _refresh(self) -> None:
        current = self.contents.currentRow()
        self._pages = reference_pages(self._context.ruleset, self._context.session.house_rules)
        self._search()
        if 0 < current < len(self._rows) and self._rows[current]:
            self.contents.setCurrentRow(current)

    def _search(self) -> None:
        query = self.query.text().strip()
        found = search(self._pages, query)
        self._rows = []
        self.contents.clear()
        tally = f"{counted(len(found), 'page')} found"
        for section, pages in groupby(found, lambda page: tally if query else page.section):
            heading = QListWidgetItem(section.upper(), self.contents)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(theme.font(11, theme.SEMIBOLD))
            heading.setForeground(QColor(theme.colors().accent))
            self._rows.append(None)
            for page in pages:
                self._rows.append(page)
                self.contents.addItem(page.title)
        if found:
            self.contents.setCurrentRow(1)
        else:
            nothing = ReferencePage(
                "Search", "Nothing found", (f"No page holds “{query}”. Try fewer or shorter words.",)
            )
            self.text.setHtml(_Writer("").page(nothing))

    def _page(self) -> ReferencePage | None:
        at = self.contents.currentRow()
        return self._rows[at] if 0 <= at < len(self._rows) else None

    def _show_page_again(self) -> None:
        scrolled = self.text.verticalScrollBar().value()
        self._show_page()
        self.text.verticalScrollBar().setValue(scrolled)

    def _show_page(self) -> None:
        if page := self._page():
            party = party_pools(self._context.session, page.skill) if page.skill else ()
            self.text.setHtml(_Writer(self.query.text()).page(page, party))
