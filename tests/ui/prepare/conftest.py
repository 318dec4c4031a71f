import pytest

from tests.ui.prepare.desk import Preparer


@pytest.fixture
def prepare(open_window):
    def opened(session="tides"):
        gm = Preparer(open_window(session))
        gm.click("Prepare")
        return gm

    return opened
