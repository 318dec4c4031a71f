"""The session's foes and prepared encounters. The players learn of none of this."""

from msgspec.structs import replace

from gmtool.model.creature import Foe
from gmtool.model.fight import Encounter
from gmtool.model.session import Session
from gmtool.rules.campaign.scenes import detach, scene_by_id, with_scene
from gmtool.rules.creatures.changes import log_changes
from gmtool.rules.creatures.sheets import tidied
from gmtool.rules.engine.pictures import keep_images
from gmtool.rules.engine.play import Command, Play, named
from gmtool.rules.engine.records import by_id, with_record, without
from gmtool.rules.engine.wording import holds_words, series


def fresh_copy(foe: Foe) -> Foe:
    """A new foe like this one, with nothing that a fight has left on it."""
    own = {tracker.key for tracker in foe.trackers}
    return replace(
        foe,
        id="",
        levels={key: level for key, level in foe.levels.items() if key not in foe.maxima and key in own},
        abilities=tuple(replace(ability, used=0) for ability in foe.abilities),
        gear=tuple(replace(item, bonus=item.max_bonus) for item in foe.gear),
        statuses=(),
        dead=False,
        believed={},
        believed_statuses=(),
    )


class SaveToLibrary(Command, frozen=True):
    """Those with no id, or an unknown one, are added; the others are replaced."""

    foes: tuple[Foe, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    images: dict[str, bytes] = {}
    # A prepared scene whose encounter this becomes.
    scene: str = ""

    def apply(self, play: Play) -> str:
        for foe in self.foes:
            foe = replace(tidied(play, foe).unnumbered(), hidden=True)
            for before in play.session.library:
                if before.id == foe.id:
                    log_changes(play, before, foe)
            play.set(library=with_record(play.session.library, foe))
        for encounter in self.encounters:
            for squad in encounter.squads:
                if squad.foe not in play.session.people:
                    by_id(play.session.library, squad.foe, "foe")
            encounter = replace(
                encounter, id=encounter.id or play.new_id(), name=named(encounter.name, "encounter")
            )
            play.set(encounters=with_record(play.session.encounters, encounter))
            if self.scene:
                scene = replace(scene_by_id(play.session, self.scene), encounter=encounter.id)
                play.session = with_scene(play.session, scene)
        keep_images(play, self.images)
        names = [foe.name for foe in self.foes] + [encounter.name for encounter in self.encounters]
        return play.log("scene", f"Prepare {series(names)}", secret=True)


class RemoveFromLibrary(Command, frozen=True):
    """A foe also leaves the encounters that use it."""

    id: str

    def apply(self, play: Play) -> str:
        session = play.session
        prepared: list[Foe | Encounter] = [*session.library, *session.encounters]
        name = by_id(prepared, self.id, "foe or encounter").name
        encounters = tuple(
            replace(encounter, squads=tuple(squad for squad in encounter.squads if squad.foe != self.id))
            for encounter in without(session.encounters, self.id)
        )
        play.set(library=without(session.library, self.id), encounters=encounters)
        detach(play, self.id)
        keep_images(play)
        return play.log("scene", f"Remove {name} from the library", secret=True)


def library_matches(session: Session, query: str) -> set[str]:
    """The ids of the foes and encounters that hold its words. An encounter's zones and foes count."""
    names = {one.id: one.name for one in (*session.library, *session.people.values())}
    texts = {one.id: (one.name, one.alias, one.notes) for one in session.library} | {
        one.id: (one.name, " ".join([*one.zones, *(names[squad.foe] for squad in one.squads)]), one.notes)
        for one in session.encounters
    }
    return {key for key, text in texts.items() if holds_words(" ".join(text), query)}
