"""Lines for the map. Places on it are given in percent of its width and height."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.map import GridKind, Map, Pin, Point
from gmtool.phrases.form import LineForm
from gmtool.phrases.forms.trackers import people
from gmtool.rules.campaign.maps import editing
from gmtool.rules.campaign.maps.fog import SetFog
from gmtool.rules.campaign.maps.following import present_map
from gmtool.rules.campaign.maps.tokens import PlaceTokens, SetSize
from gmtool.rules.engine.lines import Said
from gmtool.rules.engine.play import Command


def _points(said: Said) -> list[Point]:
    map, numbers = said.session.map or Map(), said.all("PERCENT")
    return [
        (round(x * map.width / 100), round(y * map.height / 100))
        for x, y in zip(numbers[::2], numbers[1::2], strict=True)
    ]


def _rectangle(said: Said) -> tuple[Point, ...]:
    (left, top), (right, bottom) = _points(said)
    if left >= right or top >= bottom:
        raise Refusal("Give left, top, right and bottom. Right is more than left, and bottom more than top.")
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _fog(said: Said) -> Command:
    return SetFog("cover" in said, said.get("ZONE", ""), _rectangle(said) if "PERCENT" in said else ())


def _grid(said: Said) -> Command:
    map = present_map(said.session)
    hexes: GridKind = "hex columns" if "columns" in said else "hex rows"
    kind: GridKind = "square" if "square" in said else hexes if "hex" in said else ""
    square = map.width / said["SQUARES"] if "SQUARES" in said else map.grid.square
    return editing.SetGrid(replace(map.grid, kind=kind, square=square))


def _pin(said: Said) -> Command:
    map, (x, y) = present_map(said.session), _points(said)[0]
    return editing.SavePin(Pin("", (min(x, map.width - 1), min(y, map.height - 1)), said["TEXT"]))


FORMS = (
    LineForm(
        "zone NAME BOX",
        "Draw a zone: left, top, right and bottom, in percent",
        lambda said: editing.SaveZone(said["NAME"], _rectangle(said)),
    ),
    LineForm("uncover <all / ZONE / BOX>", "Show the players a part of the map", _fog),
    LineForm("cover <all / ZONE / BOX>", "Put the fog back", _fog),
    LineForm(
        "place WHO at SPOT",
        "Put a token on a spot: across and down, in percent",
        lambda said: PlaceTokens({said["WHO"]: _points(said)[0]}),
    ),
    LineForm(
        "size PEOPLE WIDTH",
        "How many squares wide their tokens are",
        lambda said: SetSize(people(said, dead_too=True), said["WIDTH"]),
    ),
    LineForm("show map", "Put the map back on the table screen", lambda said: editing.ShowMap()),
    LineForm("hide map", "Take the map off the table screen", lambda said: editing.ShowMap(False)),
    LineForm("pin SPOT TEXT", "Pin a private note to the map", _pin),
    LineForm(
        "grid <square / hex [columns] / off> [SQUARES]", "The grid, and how many squares go across", _grid
    ),
)
PREPARING = (
    LineForm("new board", "A plain board for the map", lambda said: editing.SetMap(Map())),
    LineForm("remove map", "Remove the scene's map", lambda said: editing.RemoveMap()),
    LineForm("remove pin PIN", "Remove a pin", lambda said: editing.RemovePin(said["PIN"])),
)
