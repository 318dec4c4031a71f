"""From a file, a drop or the clipboard to a scene's map. The window goes on meanwhile."""

from collections.abc import Callable
from pathlib import Path

from gmtool.control.background import Task
from gmtool.control.pictures import import_map
from gmtool.errors import Refusal
from gmtool.model.map import Map
from gmtool.rules.campaign.maps.editing import AddMapScene, SetMap
from gmtool.ui.context import Context
from gmtool.ui.widgets.offered_images import OfferedImage

_NOTICE = "map.reading"


def _read(context: Context, image: OfferedImage, take: Callable[[Map, dict[str, bytes]], object]) -> None:
    def read() -> tuple[Map, dict[str, bytes]]:
        if isinstance(image, Path):
            return import_map(image, image.name)
        return import_map(image.read(), f"“{image.stem}”")

    def done(task: Task[tuple[Map, dict[str, bytes]]]) -> None:
        context.notice_withdrawn.emit(_NOTICE)
        try:
            take(*task.result())
        except Refusal as refusal:
            context.notify(str(refusal), "bad")

    context.notify(f"Reading {image.stem}…", "info", key=_NOTICE)
    Task(read, context, done)


def load_map(context: Context, image: OfferedImage, scene: str = "") -> None:
    """For that scene or the one now in play, even if play has gone on by the time that it is read."""
    wanted = scene or context.session.scene.id

    def take(map: Map, images: dict[str, bytes]) -> None:
        context.dispatch(SetMap(map, images, scene if wanted == context.session.scene.id else wanted))

    _read(context, image, take)


def add_map_scene(context: Context, file: Path) -> None:
    """For a map that was dropped on no scene's map area."""

    def take(map: Map, images: dict[str, bytes]) -> None:
        known = {scene.id for scene in context.session.scenes} | {context.session.scene.id}
        if context.dispatch(AddMapScene(file.stem, map, images)):
            new = next(scene for scene in context.session.scenes if scene.id not in known)
            context.notify(
                f"{new.name} is a new scene.", "good", [("Open it", lambda: context.page_wanted.emit(new.id))]
            )

    _read(context, file, take)
