"""Uncovering a map and covering it again."""

from typing import Annotated

from msgspec import Meta

from gmtool.errors import Refusal
from gmtool.model.map import LONGEST_SIDE, Point
from gmtool.rules.campaign.maps.cells import filled, packed
from gmtool.rules.campaign.maps.editing import change_map, needed_map
from gmtool.rules.campaign.maps.survey import survey
from gmtool.rules.engine.play import Command, Play

MOST_POINTS = 5000


class SetFog(Command, frozen=True):
    """Of a zone, of a brush's path, of the shape that the points enclose, or else of the whole map.

    A smaller zone within the zone keeps its own fog.
    """

    covered: bool
    zone: str = ""
    points: Annotated[tuple[Point, ...], Meta(max_length=MOST_POINTS)] = ()
    # Of the brush.
    radius: Annotated[int, Meta(ge=0, le=LONGEST_SIDE)] = 0
    scene: str = ""

    def apply(self, play: Play) -> str:
        land = survey(needed_map(play.session, self.scene))
        if self.zone not in land.spans:
            raise Refusal(f"{self.zone} is not drawn on the map.")
        if self.zone:
            what, spans = self.zone, land.spans[self.zone]
        elif self.points:
            shape = (
                land.cells.along(self.points, self.radius) if self.radius else land.cells.within(self.points)
            )
            what, spans = "a part of the map", list(shape)
        else:
            what, spans = "the whole map", [(0, land.cells.total)]
        play.is_trivial = bool(self.points)
        if (clear := filled(land.clear, spans, not self.covered)) != land.clear:
            change_map(play, self.scene, fog=packed(clear))
        step = f"{'Cover' if self.covered else 'Uncover'} {what}"
        if play.entries:
            play.log("scene", step, secret=True, at=0)
        if not self.scene and not self.covered and play.session.scene.map_hidden:
            play.warnings.append("The map is off the table screen until you show it.")
        return step
