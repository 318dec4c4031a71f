from itertools import product

import pytest

from gmtool.ui.widgets.colors import THEMES
from tests.ui.shell.test_window import contrast


@pytest.mark.parametrize("name", THEMES)
def test_placeholders_and_disabled_controls_can_be_read(name):
    c = THEMES[name]
    pairs = [*product([c.faint], (c.window, c.panel, c.card, c.field)), (c.text, c.field), (c.text, c.raised)]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []
