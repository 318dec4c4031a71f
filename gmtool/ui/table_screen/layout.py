"""Where the parts of the screen go. It depends on the view and the display's shape alone."""

from PySide6.QtCore import QPointF, QRectF, QSizeF

from gmtool.table.view import TableView
from gmtool.ui.table_screen import header
from gmtool.ui.table_screen.fight import fight_tiles
from gmtool.ui.table_screen.party import party_tiles, shared_tiles
from gmtool.ui.table_screen.people import people_tiles, with_bystanders
from gmtool.ui.table_screen.rolls import check_tiles
from gmtool.ui.table_screen.scene import handout_tiles, title_tiles
from gmtool.ui.table_screen.tiles import GAP, Tile


def screen_tiles(view: TableView, size: QSizeF) -> list[Tile]:
    whole = QRectF(QPointF(), size)
    if view.handout:
        return handout_tiles(view.handout, whole)
    # Televisions crop their edges.
    area = whole.adjusted(44, 32, -44, -32)
    tiles, party_height = party_tiles(view, area)
    shared, shared_height = shared_tiles(view, area.adjusted(0, 0, 0, -party_height))
    tiles += shared
    tiles += header.header_tiles(view, QRectF(area.x(), area.y(), area.width(), header.HEIGHT))
    middle = area.adjusted(0, header.HEIGHT + GAP, 0, -party_height - shared_height - GAP)
    if view.fight:
        fight, width = fight_tiles(with_bystanders(view.fight.zones, view.people), middle)
        tiles += fight
        middle.adjust(0, 0, -(width + GAP) if width else 0, 0)
    elif view.people:
        people, taken = people_tiles(view.people, middle)
        tiles += people
        middle.adjust(0, 0, -taken - GAP, 0)
    if view.last_roll:
        return tiles + check_tiles(view.last_roll, middle, bool(view.backdrop))
    return tiles + title_tiles(view.scene, "" if view.fight else view.time, middle, bool(view.backdrop))
