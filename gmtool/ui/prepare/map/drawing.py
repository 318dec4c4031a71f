"""All that is on the GM's map, secrets included."""

from itertools import count
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from gmtool.model.creature import Creature, Foe
from gmtool.model.map import Map
from gmtool.model.session import Session
from gmtool.remembering import each_remembered
from gmtool.rules.campaign.maps.editing import map_of
from gmtool.rules.campaign.maps.placing import bench, settled
from gmtool.rules.campaign.maps.survey import covered_zones
from gmtool.rules.campaign.maps.tokens import tokens_of
from gmtool.table.map import drawn_map, token_views
from gmtool.table.view import MapView, TokenView
from gmtool.ui.widgets.token_painting import token_rects


class DrawnToken(NamedTuple):
    view: TokenView
    # In the map's pixels.
    rect: QRectF
    # Why the players do not see it, if they do not.
    unseen: str


class Drawing(NamedTuple):
    map: Map
    # Without the tokens.
    ground: MapView
    tokens: dict[str, DrawnToken]
    creatures: dict[str, Creature]
    covered_zones: frozenset[str]


def _unseen(creature: Creature, is_placed: bool) -> str:
    if isinstance(creature, Foe) and creature.public_label is None:
        return "hidden" if creature.hidden else "under fog"
    return "" if is_placed else "not on the map yet"


@each_remembered
def _drawn(in_play: bool, view: TokenView, rect: QRectF, creature: Creature, is_placed: bool) -> DrawnToken:
    return DrawnToken(view, rect, _unseen(creature, is_placed) if in_play else "")


def drawing_of(session: Session, scene: str) -> Drawing | None:
    """Of a scene as it is prepared or, with none named, as it is played."""
    if scene and scene != session.scene.id and all(one.id != scene for one in session.scenes):
        return None
    if (map := map_of(session, scene)) is None:
        return None
    tokens, seats = tokens_of(session, scene), count()
    places = settled(map, tokens)
    placed = [(one.creature, places.get(one.key) or bench(map, next(seats))) for one in tokens]
    views = token_views(session, placed, False)
    if scene:
        views = [
            replace(view, turn="acted" if "/" in one.key else None)
            for one, view in zip(tokens, views, strict=True)
        ]
    whole = drawn_map(map, tuple(views), False)
    creatures = {one.key: one.creature for one in tokens}
    rows = zip(
        views, token_rects(whole), creatures.values(), [key in places for key in creatures], strict=True
    )
    drawn = dict(zip(creatures, _drawn(not scene, rows), strict=True))
    return Drawing(map, replace(whole, tokens=()), drawn, creatures, covered_zones(map))
