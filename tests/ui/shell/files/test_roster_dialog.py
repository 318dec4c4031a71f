import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from gmtool.ui.shell.files.roster_dialog import RosterDialog
from tests.gm import LEFT
from tests.support import tides
from tests.workbooks import PARTY, as_csv, as_xlsx, retitled


@pytest.fixture
def preview(qtbot, tmp_path):
    qtbot.addWidget(window := QWidget())

    def opened(content):
        (tmp_path / "party").write_bytes(content)
        taken = []
        dialog = RosterDialog(
            window, replace(tides(), characters=()), lambda save, _: taken.extend(save.characters), print
        )
        dialog.present()
        dialog.load(tmp_path / "party")
        return dialog, taken

    return opened


def pick(qtbot, text):
    menu = QApplication.activePopupWidget()
    action = next(one for one in menu.actions() if one.text() == text)
    qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())


def test_the_gm_says_what_a_column_is_by_mouse_or_keys_and_it_outlasts_reading_again(preview, qtbot):
    dialog, taken = preview(as_csv(retitled(Soul="Soull", Melee="<b>R&D</b>")))
    table = dialog.table
    assert not dialog.confirm.isEnabled() and table.model().index(0, 6).data() == "Left out ▾"
    qtbot.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.model().index(0, 6)).center())
    pick(qtbot, "Soul")
    assert dialog.confirm.isEnabled() and table.model().index(0, 6).data() == "Soul ▾"
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Space):
        qtbot.keyClick(table, key)
    pick(qtbot, "A Counter Called <b>R&&D</b>")
    qtbot.mouseClick(dialog.again, LEFT)
    assert dialog.verdict.text() == "3 characters: 3 new."
    qtbot.mouseClick(dialog.confirm, LEFT)
    assert (taken[0].attributes["Soul"], taken[0].trackers[0].name) == (2, "<b>R&D</b>")


def test_each_encoding_shows_the_names_as_it_reads_them(preview, qtbot):
    dialog, taken = preview(as_csv(PARTY, "mac-roman"))
    assert dialog.encoding.isVisible() and "windows-1252" in dialog.remarks.model().stringList()[0]
    qtbot.keyClick(dialog.encoding, Qt.Key.Key_Down)
    assert dialog.encoding.currentText().endswith("Ásta, Renée") and not dialog.remarks.isVisible()
    qtbot.mouseClick(dialog.confirm, LEFT)
    assert [one.name for one in taken[:2]] == ["Ásta", "Renée"]


def test_a_clean_file_asks_nothing(preview):
    dialog, _ = preview(as_csv(PARTY))
    assert not any(part.isVisible() for part in (dialog.encoding, dialog.sheets, dialog.remarks))


def test_a_further_sheet_can_be_ticked(preview, qtbot):
    dialog, _ = preview(as_xlsx({"Party": PARTY[:3], "R&D": [PARTY[0], PARTY[3]]}))
    assert dialog.verdict.text().startswith("2 characters")
    qtbot.mouseClick(dialog.sheets, LEFT)
    pick(qtbot, "R&&D")
    assert dialog.verdict.text() == "3 characters: 3 new."
