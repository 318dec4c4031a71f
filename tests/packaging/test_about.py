from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from gmtool import __version__
from gmtool.ui.shell.about import AboutDialog


def test_about_gives_the_version_the_credit_and_every_licence(qtbot):
    window = QWidget()
    qtbot.addWidget(window)
    about = AboutDialog(window)
    about.show()
    words = " ".join(label.text() for label in about.findChildren(QLabel))
    assert all(part in words for part in (__version__, "The Magitech Chronicles", "unofficial"))

    shown = {}
    for _ in range(about.components.count()):
        shown[about.components.currentItem().text()] = about.licence.toPlainText()
        qtbot.keyClick(about.components, Qt.Key.Key_Down)
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in shown["Qt"]
    assert "SIL OPEN FONT LICENSE" in shown["Inter"]
    assert "https://download.qt.io/archive/qt/" in shown["Qt"]
    assert all(part in shown["Qt, parts by others"] for part in ("HarfBuzz", "PCRE2", "LibPNG", "MD4C"))
    assert "quick-xml" in shown["python-calamine"] and "Apache License" in shown["Parts of other libraries"]
    assert "ISC License" in shown["Lucide"]
    assert {"Python", "NumPy", "pyqtgraph", "msgspec"} <= shown.keys()
    assert [name for name, text in shown.items() if "copyright" not in text.lower()] == []

    qtbot.keyClick(about, Qt.Key.Key_Return)
    assert not about.isVisible()
