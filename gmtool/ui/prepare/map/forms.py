"""The small forms of the map: a zone's name, a pin, and the grid."""

from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QCompleter

from gmtool.model.map import GridKind, MapGrid, Pin, Point
from gmtool.rules.campaign.maps.editing import RemovePin, RenameZone, SavePin, SaveZone, SetGrid
from gmtool.rules.campaign.maps.tokens import tokens_of
from gmtool.ui.prepare.map.canvas import MapCanvas
from gmtool.ui.widgets.controls import STRETCH, Button, Choice, column, line_edit, row
from gmtool.ui.widgets.page_view import PageView
from gmtool.ui.widgets.popover import Popover, Popup, ask_text
from gmtool.ui.widgets.text import label

_KINDS: list[tuple[str, GridKind]] = [
    ("No lines", ""),
    ("Squares", "square"),
    ("Hexes in rows", "hex rows"),
    ("Hexes in columns", "hex columns"),
]


def ask_zone_name(canvas: MapCanvas, outline: tuple[Point, ...], at: QPoint) -> Popover:
    """It offers a zone that the fight or the encounter has, and the map still lacks."""
    assert canvas.drawing
    session, drawn = canvas.context.session, {zone.name.casefold() for zone in canvas.drawing.map.zones}
    listed = (
        *(() if canvas.scene else session.zones),
        *(one.zone for one in tokens_of(session, canvas.scene)),
    )
    lacking = [name for name in dict.fromkeys(listed) if name and name.casefold() not in drawn]
    numbered = (f"Zone {number}" for number in range(1, len(drawn) + 2))
    edit = line_edit("Name", next(name for name in (*lacking, *numbered) if name.casefold() not in drawn))
    edit.setCompleter(QCompleter(lacking, edit))
    edit.selectAll()
    popover = Popover(
        canvas,
        "New zone",
        "Add",
        lambda: canvas.context.dispatch(SaveZone(edit.text(), outline, canvas.scene)),
    )
    popover.add("Name", edit)
    popover.open_at(at)
    return popover


def ask_new_name(canvas: MapCanvas, zone: str, at: QPoint) -> None:
    def rename(name: str) -> bool:
        return bool(name.strip()) and canvas.context.dispatch(RenameZone(zone, name, canvas.scene))

    ask_text(canvas, "Rename the zone", "Name", rename, zone, at=at)


def ask_pin(canvas: MapCanvas, pin: Pin, at: QPoint) -> None:
    def save(notes: str) -> bool:
        return canvas.context.dispatch(SavePin(replace(pin, notes=notes), canvas.scene))

    ask_text(canvas, "A pin that only you see", "Note", save, pin.notes, "Text, [[links]] and `buttons`", at)


def open_pin(canvas: MapCanvas, pin_id: str, at: QPoint) -> None:
    assert canvas.drawing
    context, pin = canvas.context, next(pin for pin in canvas.drawing.map.pins if pin.id == pin_id)
    popup, page = Popup(canvas), PageView(context.controller, "Pin")
    page.show_notes(pin.notes)
    page.setFixedSize(320, min(240, 44 + 20 * (len(pin.notes) // 42)))
    page.page_wanted.connect(context.page_wanted)
    page.page_wanted.connect(popup.close)
    edit = Button("Edit", lambda: ask_pin(canvas, pin, at))
    remove = Button("Remove", lambda: context.dispatch(RemovePin(pin.id, canvas.scene)))
    for button in (edit, remove):
        button.clicked.connect(popup.close)
    popup.setAccessibleName("Pin")
    popup.setLayout(column(page, row(STRETCH, remove, edit), margin=10))
    popup.open_at(at)
    page.setFocus()


def ask_grid(canvas: MapCanvas, at: QPoint) -> None:
    assert canvas.drawing
    map = canvas.drawing.map
    kind = Choice[GridKind]("Grid", _KINDS)
    kind.choose(map.grid.kind)
    texts = {
        "Squares across": f"{map.width / map.grid.square:.5g}",
        "Pixels to the right": str(map.grid.offset[0]),
        "Pixels down": str(map.grid.offset[1]),
    }
    edits = [line_edit(name, text) for name, text in texts.items()]

    def apply() -> bool:
        try:
            across, right, down = (float(edit.text().replace(",", ".")) for edit in edits)
            grid = MapGrid(map.width / across, kind.value(), (round(right), round(down)))
        except (ValueError, ArithmeticError):
            canvas.context.notify("The grid takes plain numbers, such as 24.5 squares across.", "bad")
            return False
        return canvas.context.dispatch(SetGrid(grid, canvas.scene))

    popover = Popover(canvas, "Grid", "Done", apply)
    popover.add("Lines", kind)
    for edit in edits:
        popover.add(edit.accessibleName(), edit)
    popover.form.addRow(label("A square is also the size of a token.", "muted"))
    popover.add_button(Button("Try it", apply))
    popover.open_at(at)
