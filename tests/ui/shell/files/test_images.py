from base64 import b64encode

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from gmtool.ui.prepare.sheet_parts.portrait import Portrait
from gmtool.ui.widgets.pictures import picture
from tests.gm import LEFT, User
from tests.maps import png
from tests.ui.dropping import carrying, drop

ADDRESS = "https://example.invalid/art/Old%20mill.png"
WINDOWS_FILE = 'application/x-qt-windows-mime;value="FileContents"'


def color_of(content):
    return picture(content, 8).pixelColor(2, 2).name()


@pytest.fixture
def copied(qapp):
    qapp.clipboard().setImage(QImage.fromData(png("#ff0000")))
    yield
    qapp.clipboard().clear()


def test_each_way_that_a_browser_hands_over_an_image(launch, game, qtbot):
    window, red = launch(game).window, png("#ff0000")
    inline = f"data:image/png;base64,{b64encode(red).decode()}"
    for name, data in (
        ("Old mill", carrying(ADDRESS, red)),
        ("Old mill", carrying(ADDRESS, **{WINDOWS_FILE: b"", f"{WINDOWS_FILE};index=0": red})),
        ("Old mill", carrying(ADDRESS, **{'application/octet-stream;name="mill.png"': red})),
        ("Image", carrying(inline)),
        ("Image", carrying("https://example.invalid/search", html=f'<img src="{inline}" alt="mill">')),
    ):
        with qtbot.waitSignal(window.context.changed):
            drop(window, data)
        session = window.context.session
        assert (session.handouts[-1].name, color_of(session.images[session.handouts[-1].image])) == (
            name,
            "#ff0000",
        )
        window.context.controller.undo()


def test_a_link_a_file_of_another_kind_and_an_empty_clipboard_get_a_message(launch, game, qtbot, tmp_path):
    window = launch(game).window
    before = window.context.session
    (tmp_path / "<b>R&D.pdf").write_text("%PDF")
    for act, words in (
        (lambda: drop(window, carrying(ADDRESS)), "only a link"),
        (lambda: drop(window, carrying((tmp_path / "<b>R&D.pdf").as_uri())), "<b>R&D.pdf cannot be read"),
        (window.context.actions["scene.paste"].trigger, "no image to paste"),
    ):
        with qtbot.waitSignal(window.context.noticed) as noticed:
            act()
        assert words in noticed.args[0].text
    assert window.context.session is before


def test_a_pasted_image_is_a_handout_or_the_backdrop(open_window, qtbot, copied):
    window = open_window()
    window.party.cards.setFocus()
    with qtbot.waitSignal(window.context.changed):
        User(window).press("Ctrl+V")
    with qtbot.waitSignal(window.context.changed):
        window.context.actions["scene.paste_backdrop"].trigger()
    session = window.context.session
    assert session.handouts[-1].image == session.scene.backdrop
    assert color_of(session.images[session.scene.backdrop]) == "#ff0000"


def test_an_image_dropped_on_a_card_is_its_portrait(launch, game, qtbot):
    window = launch(game).window
    cards, before = window.party.cards, window.context.session
    with qtbot.waitSignal(window.context.changed):
        at = cards.viewport().mapTo(window, cards.card_origin(before.party[1].id) + QPoint(20, 20))
        drop(window, carrying(image=png("#00ff00")), at)
    session = window.context.session
    assert color_of(session.images[session.party[1].portrait]) == "#00ff00"
    assert session.handouts == before.handouts
    window.context.controller.undo()
    assert window.context.session.party == before.party


def test_a_sheets_portrait_takes_a_paste_and_a_drop(qtbot, copied):
    qtbot.addWidget(portrait := Portrait("", None))
    portrait.show()
    with qtbot.waitSignal(portrait.answered):
        qtbot.mouseClick(portrait, LEFT)
        menu = QApplication.activePopupWidget()
        qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[1]).center())
    assert color_of(portrait.images[portrait.image]) == "#ff0000"
    with qtbot.waitSignal(portrait.answered):
        drop(portrait, carrying(image=png("#0000ff")))
    assert portrait.grab().toImage().pixelColor(20, 20).name() == "#0000ff"
