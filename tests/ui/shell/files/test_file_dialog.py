"""Qt's own file dialog, which a Linux desktop with no portal gets."""

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QTreeView

from gmtool.ui.widgets import theme


@pytest.mark.parametrize("name", ["light", "dark"])
def test_its_files_and_its_completions_stand_on_the_themes_colors(qtbot, tmp_path, name):
    theme.apply_theme(name)
    (tmp_path / "party.csv").touch()
    dialog = QFileDialog(None, "", str(tmp_path), options=QFileDialog.Option.DontUseNativeDialog)
    qtbot.addWidget(dialog)
    dialog.show()
    files = dialog.findChild(QTreeView)
    qtbot.waitUntil(lambda: files.model().rowCount(files.rootIndex()) == 1)
    qtbot.keyClicks(dialog.findChild(QLineEdit), "p")
    qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not None)
    for view, color in (
        (files, theme.colors().field),
        (QApplication.activePopupWidget(), theme.colors().card),
    ):
        picture = view.grab().toImage()
        assert picture.pixelColor(picture.width() - 20, picture.height() // 2).name() == color
    QApplication.activePopupWidget().close()
