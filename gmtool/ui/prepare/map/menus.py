"""What can be done with each thing on the map: by a click, and from its menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from gmtool.model.creature import Creature
from gmtool.model.map import Pin, Point
from gmtool.rules.campaign.maps.editing import RemovePin, RenameZone
from gmtool.rules.campaign.maps.fog import SetFog
from gmtool.rules.campaign.maps.survey import survey
from gmtool.rules.campaign.maps.tokens import SetSize
from gmtool.rules.engine.wording import counted
from gmtool.ui.prepare.map.canvas import MapCanvas
from gmtool.ui.prepare.map.forms import ask_new_name, ask_pin, open_pin
from gmtool.ui.prepare.map.marks import Mark
from gmtool.ui.widgets.controls import add_item, popup_menu
from gmtool.ui.widgets.text import shortened

# Adds what can be done with a creature in play to a menu that opens at that point.
CreatureEntries = Callable[[Creature, QMenu, QPoint], object]
_SIZES = (1, 2, 3, 4, 6)


def below(canvas: MapCanvas, mark: Mark) -> QPoint:
    return canvas.mapToGlobal(mark.rect.bottomLeft().toPoint())


def toggle_fog(canvas: MapCanvas, zone: str) -> None:
    assert canvas.drawing
    canvas.context.dispatch(SetFog(zone not in canvas.drawing.covered_zones, zone, scene=canvas.scene))


def aim_at(canvas: MapCanvas, mark: Mark, adding: bool = False) -> None:
    if canvas.scene or mark.kind in ("pin", "corner"):
        return
    if mark.kind not in ("token", "aim"):
        canvas.context.zone_targeted.emit(mark.key)
    elif adding:
        canvas.context.targets_toggled.emit((mark.key,))
    else:
        canvas.context.targeted.emit(mark.key)


def press(canvas: MapCanvas, mark: Mark, adding: bool = False) -> None:
    if mark.kind in ("aim", "aim at zone") or (adding and mark.kind == "token"):
        aim_at(canvas, mark, adding)
    elif mark.kind == "token" and not canvas.scene:
        canvas.context.select(mark.key)
    elif mark.kind == "fog":
        toggle_fog(canvas, mark.key)
    elif mark.kind == "pin":
        open_pin(canvas, mark.key, below(canvas, mark))


def remove(canvas: MapCanvas, mark: Mark) -> None:
    if mark.kind == "pin":
        canvas.context.dispatch(RemovePin(mark.key, canvas.scene))
    elif mark.kind == "zone":
        canvas.context.dispatch(RenameZone(mark.key, "", canvas.scene))


def _token_entries(canvas: MapCanvas, menu: QMenu, creature: Creature) -> None:
    sizes = menu.addMenu("Token size")
    for size in _SIZES:
        resize = partial(canvas.context.dispatch, SetSize((creature.id,), size))
        add_item(sizes, counted(size, "square"), resize, creature.size == size)


def _zone_entries(canvas: MapCanvas, menu: QMenu, zone: str, at: QPoint) -> None:
    context, name = canvas.context, shortened(zone)
    for verb, covered in (("Uncover", False), ("Cover", True)):
        add_item(menu, f"{verb} {name}", partial(context.dispatch, SetFog(covered, zone, scene=canvas.scene)))
    if context.session.fight and not canvas.scene:
        add_item(menu, f"Aim at {name}", partial(context.zone_targeted.emit, zone))
    add_item(menu, f"Rename {name}…", partial(ask_new_name, canvas, zone, at))
    add_item(menu, f"Remove {name}", partial(context.dispatch, RenameZone(zone, "", canvas.scene)))
    menu.addSeparator()


def open_menu(
    canvas: MapCanvas, mark: Mark | None, place: Point, at: QPoint, more: CreatureEntries | None
) -> None:
    assert canvas.drawing
    menu, map = popup_menu(canvas), canvas.drawing.map
    if mark and mark.kind in ("token", "aim"):
        if more:
            more(canvas.drawing.creatures[mark.key], menu, at)
            menu.addSeparator()
        _token_entries(canvas, menu, canvas.drawing.creatures[mark.key])
    elif mark and mark.kind == "pin":
        pin = next(pin for pin in map.pins if pin.id == mark.key)
        add_item(menu, "Edit the pin…", partial(ask_pin, canvas, pin, at))
        add_item(menu, "Remove the pin", partial(remove, canvas, mark))
    else:
        if zone := mark.key if mark else survey(map).zone_at(place):
            _zone_entries(canvas, menu, zone, at)
        if not canvas.scene:
            add_item(menu, "Point here", partial(canvas.point_at, place))
        add_item(menu, "Pin a note here…", partial(ask_pin, canvas, Pin("", place, ""), at))
    menu.popup(at)
