"""Lines for the map. Places on it are given in percent of its width and height."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.map import GridKind, Map, Pin, Point
from gmtool.phrases.form import LineForm
from gmtool.phrases.forms.who import creatures
from gmtool.rules.campaign.maps import editing
from gmtool.rules.campaign.maps.fog import SetFog
from gmtool.rules.campaign.maps.following import present_map
from gmtool.rules.campaign.maps.tokens import PlaceTokens, SetSize
from gmtool.rules.engine.lines import TypedLine
from gmtool.rules.engine.play import Command


def _points(line: TypedLine) -> list[Point]:
    map, numbers = line.session.map or Map(), line.all("PERCENT")
    return [
        (round(x * map.width / 100), round(y * map.height / 100))
        for x, y in zip(numbers[::2], numbers[1::2], strict=True)
    ]


def _rectangle(line: TypedLine) -> tuple[Point, ...]:
    (left, top), (right, bottom) = _points(line)
    if left >= right or top >= bottom:
        raise Refusal("Give left, top, right and bottom. Right is more than left, and bottom more than top.")
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _fog(line: TypedLine) -> Command:
    return SetFog("cover" in line, line.get("ZONE", ""), _rectangle(line) if "PERCENT" in line else ())


def _grid(line: TypedLine) -> Command:
    map = present_map(line.session)
    hexes: GridKind = "hex columns" if "columns" in line else "hex rows"
    kind: GridKind = "square" if "square" in line else hexes if "hex" in line else ""
    square = map.width / line["SQUARES"] if "SQUARES" in line else map.grid.square
    return editing.SetGrid(replace(map.grid, kind=kind, square=square))


def _pin(line: TypedLine) -> Command:
    map, (x, y) = present_map(line.session), _points(line)[0]
    return editing.SavePin(Pin("", (min(x, map.width - 1), min(y, map.height - 1)), line["TEXT"]))


FORMS = (
    LineForm(
        "zone NAME BOX",
        "Draw a zone: left, top, right and bottom, in percent",
        lambda line: editing.SaveZone(line["NAME"], _rectangle(line)),
    ),
    LineForm("uncover <all / ZONE / BOX>", "Show the players a part of the map", _fog),
    LineForm("cover <all / ZONE / BOX>", "Put the fog back", _fog),
    LineForm(
        "place WHO at SPOT",
        "Put a token on a spot: across and down, in percent",
        lambda line: PlaceTokens({line["WHO"]: _points(line)[0]}),
    ),
    LineForm(
        "size PEOPLE WIDTH",
        "How many squares wide their tokens are",
        lambda line: SetSize(creatures(line, dead_too=True), line["WIDTH"]),
    ),
    LineForm("show map", "Put the map back on the table screen", lambda line: editing.ShowMap()),
    LineForm("hide map", "Take the map off the table screen", lambda line: editing.ShowMap(False)),
    LineForm("pin SPOT TEXT", "Pin a private note to the map", _pin),
    LineForm(
        "grid <square / hex [columns] / off> [SQUARES]", "The grid, and how many squares go across", _grid
    ),
)
PREPARING = (
    LineForm("new board", "A plain board for the map", lambda line: editing.SetMap(Map())),
    LineForm("remove map", "Remove the scene's map", lambda line: editing.RemoveMap()),
    LineForm("remove pin PIN", "Remove a pin", lambda line: editing.RemovePin(line["PIN"])),
)
