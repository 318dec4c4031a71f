from unittest.mock import Mock

import pytest
from PySide6.QtWidgets import QApplication

from gmtool.storage.rulesets import built_in_text
from gmtool.ui.shell.welcome import Welcome
from gmtool.ui.widgets import theme
from tests.gm import find


def test_long_messages_are_whole_and_the_page_stays_on_the_display(qtbot, tmp_path):
    theme.apply_theme("dark")
    page = Welcome(Mock())
    qtbot.addWidget(page)
    page.show()
    faulty = tmp_path / "mine.toml"
    faulty.write_text(built_in_text("magitech").replace('{ name = "', '{ name = "Old '), encoding="utf-8")
    page.form.use_ruleset(faulty)
    page.tell("The last session cannot be opened. " * 12)
    for _ in range(4):
        QApplication.processEvents()
    assert page.height() <= page.screen().availableSize().height()
    for text in (page.form.problem, page.message):
        assert text.height() >= text.heightForWidth(text.width()) > 30


@pytest.mark.parametrize("message", ["", "The file is not there."])
def test_a_low_window_has_every_button_in_sight(qtbot, message):
    theme.apply_theme("dark")
    page = Welcome(Mock())
    qtbot.addWidget(page)
    page.resize(1090, 530)
    page.show()
    if message:
        page.tell(message, [("Open it", Mock())])
    for _ in range(4):
        QApplication.processEvents()
    for name in ("Start session", "Magitech sample"):
        button = find(page, name)
        assert page.rect().contains(button.mapTo(page, button.rect().bottomRight()))
