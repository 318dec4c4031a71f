from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QTreeWidget

from gmtool.ui.widgets import theme


def test_lists_keep_the_font_where_a_style_sheet_brings_back_the_systems(qtbot, monkeypatch):
    set_sheet = QApplication.setStyleSheet

    def as_on_windows(app, sheet):
        set_sheet(app, sheet)
        app.setFont(QFont("Tahoma"), "QAbstractItemView")

    theme.apply_theme("light")
    monkeypatch.setattr(QApplication, "setStyleSheet", as_on_windows)
    theme.apply_theme("dark")
    qtbot.addWidget(tree := QTreeWidget())
    tree.ensurePolished()
    assert tree.font().family() == "Inter"
