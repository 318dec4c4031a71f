"""The few questions that an export asks before its file name."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLayout, QTreeWidget, QTreeWidgetItem, QWidget

from gmtool.rules.engine.links import Linkable
from gmtool.ui.shell.files.dialog import Dialog
from gmtool.ui.shell.files.open_session import OpenSession
from gmtool.ui.widgets.controls import STRETCH, Button, column, framed, row
from gmtool.ui.widgets.text import label

Named = TypeVar("Named", bound=Linkable)
_MOST_UNFOLDED = 60


class _ExportDialog(Dialog):
    def __init__(
        self,
        current: OpenSession,
        title: str,
        note: str,
        body: QWidget | QLayout,
        export: Callable[[], None],
    ) -> None:
        super().__init__(current.window, title)

        def go() -> None:
            self.hide()
            current.attempt(export)
            self.accept()

        self.confirm = self.main_button("Export…", go)
        ending = row(STRETCH, Button("Cancel", self.reject), self.confirm)
        notes = [label(note, "muted", wrap=True)] if note else []
        self.setLayout(column(label(title, "title"), *notes, body, ending, spacing=12, margin=16))
        self.setMinimumWidth(440)


class OptionsDialog(_ExportDialog):
    def __init__(
        self,
        current: OpenSession,
        title: str,
        note: str,
        fields: Sequence[QWidget],
        export: Callable[[], None],
    ) -> None:
        form = QFormLayout()
        form.setSpacing(8)
        for field in fields:
            form.addRow(label(field.accessibleName(), "muted"), field)
        super().__init__(current, title, note, form, export)


class TickDialog(_ExportDialog):
    def __init__(
        self,
        current: OpenSession,
        title: str,
        note: str,
        groups: Mapping[str, Sequence[Named]],
        ticked: bool,
        export: Callable[[list[Named]], None],
    ) -> None:
        self.tree = tree = QTreeWidget()
        tree.setAccessibleName("What to export")
        tree.setHeaderHidden(True)
        tree.setStyleSheet("QTreeView::item { height: 20px; } QTreeView::indicator { margin-right: 6px; }")
        items: list[tuple[QTreeWidgetItem, Named]] = []
        for name, records in groups.items():
            if records:
                group = QTreeWidgetItem(tree, [name])
                group.setFlags(group.flags() | Qt.ItemFlag.ItemIsAutoTristate)
                items += [(QTreeWidgetItem(group, [record.name]), record) for record in records]
        for item, _ in items:
            item.setCheckState(0, Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        # A long campaign starts folded.
        if len(items) <= _MOST_UNFOLDED:
            tree.expandAll()

        def chosen() -> list[Named]:
            return [record for item, record in items if item.checkState(0) == Qt.CheckState.Checked]

        super().__init__(
            current, title, note, framed(column(tree, margin=6), "card"), lambda: export(chosen())
        )
        self.confirm.setEnabled(ticked)
        tree.itemChanged.connect(self._allow_export)
        self.resize(460, min(600, 220 + 26 * len(items)))

    def _allow_export(self) -> None:
        groups = map(self.tree.topLevelItem, range(self.tree.topLevelItemCount()))
        self.confirm.setEnabled(any(one and one.checkState(0) != Qt.CheckState.Unchecked for one in groups))
