"""Preparing scenes: their order, their chapters and what is in them. The players learn of none of this."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.page import Page
from gmtool.model.scene import Scene
from gmtool.model.session import Session
from gmtool.rules.engine.links import can_be_linked, link_key
from gmtool.rules.engine.pictures import keep_images
from gmtool.rules.engine.play import Command, Play, named
from gmtool.rules.engine.records import Identified, by_id, with_record, without
from gmtool.rules.engine.wording import single_spaced

LONGEST_NAME = 200
SceneList = Literal["people", "handouts", "countdowns"]


def own_name(record: Scene | Page, others: Iterable[Scene | Page], what: str) -> str:
    """A link or a line must be able to name it."""
    name = named(record.name, what)
    if not can_be_linked(name) or len(name) > LONGEST_NAME:
        raise Refusal(f"The name of a {what} has at most {LONGEST_NAME} characters, and no [, ] or |.")
    if any(other.id != record.id and link_key(other.name) == link_key(name) for other in others):
        raise Refusal(f"The name {name} is taken. Give the {what} another.")
    return name


def scene_by_id(session: Session, scene_id: str) -> Scene:
    return session.present_scene if scene_id == session.scene.id else by_id(session.scenes, scene_id, "scene")


def all_scenes(session: Session) -> tuple[Scene, ...]:
    """The prepared ones, after the present scene if that is none of them."""
    is_prepared = any(one.id == session.scene.id for one in session.scenes)
    return session.scenes if is_prepared else (session.present_scene, *session.scenes)


def with_scene(session: Session, scene: Scene) -> Session:
    """The present scene comes first if it is new. Any other goes to the end of its chapter."""
    scenes = session.scenes
    if any(one.id == scene.id and one.chapter == scene.chapter for one in scenes):
        return replace(session, scenes=with_record(scenes, scene))
    others = without(scenes, scene.id)
    ends = [at + 1 for at, one in enumerate(others) if one.chapter == scene.chapter]
    is_first = others == scenes and scene.id == session.scene.id and not scene.chapter
    at = 0 if is_first else max(ends, default=len(others))
    return replace(session, scenes=(*others[:at], scene, *others[at:]))


def with_scenes(scenes: Iterable[Scene], arriving: Iterable[Scene]) -> tuple[Scene, ...]:
    """Each in place of its earlier self, or at the end of its chapter."""
    merged = list({one.id: one for one in (*scenes, *arriving)}.values())
    starts: dict[str, int] = {}
    places = {
        one.id: starts.setdefault(one.chapter, at) if one.chapter else at for at, one in enumerate(merged)
    }
    return tuple(sorted(merged, key=lambda one: places[one.id]))


def attach(play: Play, scene_id: str, among: SceneList, record_id: str) -> None:
    """With no scene, nothing happens."""
    if scene_id and record_id not in (ids := getattr(scene := scene_by_id(play.session, scene_id), among)):
        play.session = with_scene(play.session, replace(scene, **{among: (*ids, record_id)}))


def detach(play: Play, record_id: str) -> None:
    """Take a person, a handout, a countdown or an encounter out of every scene."""
    for scene in play.session.scenes:
        if record_id in (*scene.people, *scene.handouts, *scene.countdowns, scene.encounter):
            lists = {
                among: tuple(one for one in getattr(scene, among) if one != record_id)
                for among in ("people", "handouts", "countdowns")
            }
            encounter = scene.encounter * (scene.encounter != record_id)
            play.session = with_scene(play.session, replace(scene, encounter=encounter, **lists))


def _known(ids: Iterable[str], records: Iterable[Identified]) -> tuple[str, ...]:
    known = {record.id for record in records}
    return tuple(one for one in dict.fromkeys(ids) if one in known)


class SaveScene(Command, frozen=True):
    """One with no id, or an unknown one, is added. A known one keeps its map, which has its own commands."""

    scene: Scene
    images: dict[str, bytes] = {}

    def apply(self, play: Play) -> str:
        session, scene = play.session, self.scene
        scene = replace(
            scene,
            id=scene.id or play.new_id(),
            name=own_name(scene, session.scenes, "scene"),
            chapter=single_spaced(scene.chapter),
            title=single_spaced(scene.title),
            people=_known(scene.people, session.people.values()),
            handouts=_known(scene.handouts, session.handouts),
            countdowns=_known(scene.countdowns, session.countdowns),
            map=next((one.map for one in session.scenes if one.id == scene.id), scene.map),
            encounter="".join(_known([scene.encounter], session.encounters)),
        )
        play.session = with_scene(session, scene)
        keep_images(play, self.images)
        return f"Prepare the scene {scene.name}"


class MoveScene(Command, frozen=True):
    """Into a chapter: ahead of the scene `before` if that is in it, or else to its end."""

    scene: str
    chapter: str
    before: str = ""

    def apply(self, play: Play) -> str:
        scene = replace(scene_by_id(play.session, self.scene), chapter=single_spaced(self.chapter))
        if self.before == scene.id:
            return "Move no scene"
        others = without(play.session.scenes, scene.id)
        places = {one.id: at for at, one in enumerate(others) if one.chapter == scene.chapter}
        at = places.get(self.before, max(places.values(), default=len(others) - 1) + 1)
        play.set(scenes=(*others[:at], scene, *others[at:]))
        return f"Move the scene {scene.name}"


def moved_beside(session: Session, scene: str, other: str, after: bool) -> MoveScene:
    """Next to another scene, and into its chapter."""
    ids = [one.id for one in all_scenes(session)]
    before = ids[ids.index(other) + after :][:1] if other != scene else [scene]
    chapter = scene_by_id(session, other).chapter
    if before == [scene] and chapter != scene_by_id(session, scene).chapter:
        before = []
    return MoveScene(scene, chapter, "".join(before))


def moved_by_one(session: Session, scene: str, step: int) -> MoveScene | None:
    """Past its neighbor or, at the end of its chapter, only into the next."""
    scenes = all_scenes(session)
    at = [one.id for one in scenes].index(scene)
    if not 0 <= at + step < len(scenes):
        return None
    other = scenes[at + step]
    return moved_beside(session, scene, other.id, (step > 0) == (other.chapter == scenes[at].chapter))


class MoveChapter(Command, frozen=True):
    """Past the chapter before it, or the one after it."""

    chapter: str
    earlier: bool = False

    def apply(self, play: Play) -> str:
        scenes = play.session.scenes
        order = list(dict.fromkeys(one.chapter for one in scenes))
        if self.chapter not in order:
            raise Refusal("That chapter is no longer there.")
        at = order.index(self.chapter)
        order.insert(max(0, at + (-1 if self.earlier else 1)), order.pop(at))
        play.set(scenes=tuple(sorted(scenes, key=lambda one: order.index(one.chapter))))
        return f"Move the chapter {self.chapter}"


class RenameChapter(Command, frozen=True):
    chapter: str
    name: str

    def apply(self, play: Play) -> str:
        name, scenes = single_spaced(self.name), play.session.scenes
        renamed = [replace(one, chapter=name) if one.chapter == self.chapter else one for one in scenes]
        # Two chapters that now have one name become one.
        order = list(dict.fromkeys(one.chapter for one in renamed))
        play.set(scenes=tuple(sorted(renamed, key=lambda one: order.index(one.chapter)) if name else renamed))
        return f"Rename the chapter {self.chapter}"
