"""Universal VTT files, as Dungeondraft and other map makers write them. Walls and lights are left out."""

from base64 import b64decode
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from gmtool.errors import Refusal
from gmtool.storage.session_file import without_mark


class _Squares(Struct):
    x: Annotated[float, Meta(ge=0.001)]


class _Resolution(Struct):
    # `pixels_per_grid` is no longer true once the picture has been scaled, and this is.
    map_size: _Squares


class _VttFile(Struct):
    resolution: _Resolution
    image: Annotated[str, Meta(min_length=1)]


def read_universal_vtt(content: bytes, name: str) -> tuple[bytes, float]:
    """The image file in it, and how many squares go across."""
    try:
        file = msgspec.json.decode(without_mark(content), type=_VttFile, strict=False)
        return b64decode(file.image.rpartition("base64,")[2]), file.resolution.map_size.x
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{name} is not a whole Universal VTT map with its picture: {error}.") from error
