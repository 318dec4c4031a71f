"""Going to a scene, changing the one that is being played, and removing one, which may be that one."""

from typing import Any

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.fight import Encounter
from gmtool.model.scene import LiveScene, Scene
from gmtool.model.session import Session
from gmtool.rules.campaign.people import bring_in, send_away
from gmtool.rules.campaign.scenes import SaveScene, scene_by_id, with_scene
from gmtool.rules.checks.plain_dice import take_roll_off_table
from gmtool.rules.combat.fights import pause_fight
from gmtool.rules.creatures.statuses import end_with
from gmtool.rules.engine.pictures import keep_images
from gmtool.rules.engine.play import Command, Play
from gmtool.rules.engine.records import by_id, without
from gmtool.rules.engine.wording import Private, single_spaced


def scene_beside(session: Session, step: int = 1) -> Scene | None:
    """The next or, with -1, the previous. After an unprepared scene comes the first unplayed one."""
    ids = [scene.id for scene in session.scenes]
    if session.scene.id not in ids:
        return next((scene for scene in session.scenes if not scene.played and step > 0), None)
    at = ids.index(session.scene.id) + step
    return session.scenes[at] if 0 <= at < len(ids) else None


def encounters_at_hand(session: Session) -> list[Encounter]:
    """All but those that wait in other scenes."""
    elsewhere = {scene.encounter for scene in session.scenes} - {session.present_scene.encounter}
    return [one for one in session.encounters if one.id not in elsewhere]


def go_beside(session: Session, step: int = 1) -> "GoToScene":
    if scene := scene_beside(session, step):
        return GoToScene(scene.id)
    raise Refusal(f"No scene is prepared {'after' if step > 0 else 'before'} this one.")


class GoToScene(Command, frozen=True):
    """A running fight is paused, and allies come along. The present scene is only brought up to date."""

    scene: str
    # With no id, the name of a new scene in the present chapter.
    new: str = ""

    def apply(self, play: Play) -> str:
        key = self.scene or play.new_id()
        if not self.scene:
            SaveScene(Scene(key, self.new, play.session.present_scene.chapter)).apply(play)
        scene, live = by_id(play.session.scenes, key, "scene"), play.session.scene
        play.session = with_scene(play.session, replace(scene, played=True))
        if scene.id != live.id:
            pause_fight(play)
            send_away(play, [one.id for one in play.session.people_here if not one.ally])
            end_with(play, "scene")
            take_roll_off_table(play)
            play.set(scene=LiveScene(scene.id, people=play.session.scene.people))
        play.set_scene(title=scene.title, backdrop=scene.backdrop, map_hidden=False)
        bring_in(play, [one for one in scene.people if one in play.session.people])
        if live.backdrop:
            keep_images(play)
        is_news = scene.title and (scene.id, scene.title) != (live.id, live.title)
        play.log(
            "scene", "Scene: ", Private(scene.name, scene.title if is_news else None), shows="title", at=0
        )
        return f"Go to {scene.name}"


def _change(play: Play, **changes: Any) -> None:
    """It holds for the next visit too."""
    play.set_scene(**changes)
    if (scene := play.session.present_scene) in play.session.scenes:
        play.session = with_scene(play.session, replace(scene, **changes))


class SetSceneTitle(Command, frozen=True):
    title: str

    def apply(self, play: Play) -> str:
        title = single_spaced(self.title)
        step = play.log(
            "scene", f"Scene: {title}" if title else "Clear the scene title", secret=not title, shows="title"
        )
        if title != play.session.scene.title:
            _change(play, title=title)
            take_roll_off_table(play)
            end_with(play, "scene")
        return step


class SetBackdrop(Command, frozen=True):
    image: str
    images: dict[str, bytes] = {}

    def apply(self, play: Play) -> str:
        if self.image not in ("", play.session.scene.backdrop):
            take_roll_off_table(play)
        _change(play, backdrop=self.image)
        keep_images(play, self.images)
        return "Set the backdrop" if self.image else "Clear the backdrop"


class RemoveScene(Command, frozen=True):
    """Its people, handouts, countdowns and encounter stay in the campaign."""

    scene: str

    def apply(self, play: Play) -> str:
        scene = scene_by_id(play.session, self.scene)
        if scene not in play.session.scenes:
            raise Refusal(f"{scene.name} has nothing to remove. It goes once you go to another scene.")
        play.set(scenes=without(play.session.scenes, scene.id))
        keep_images(play)
        return f"Remove the scene {scene.name}"
