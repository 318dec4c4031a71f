"""Starting, pausing, resuming and ending fights."""

from gmtool.model.fight import Combatant, Encounter, Fight
from gmtool.model.session import Session
from gmtool.rules.combat.arrivals import add_foes
from gmtool.rules.combat.turns import ensure_zone, follow_actions
from gmtool.rules.creatures.standing import actions_per_round, lineup
from gmtool.rules.engine.pictures import keep_images
from gmtool.rules.engine.play import Command, Play, by_id, running_fight, without
from gmtool.rules.engine.wording import Private, listed


def join(play: Play, character_id: str, zone: str = "") -> None:
    fight = play.session.fight
    if fight and fight.combatant(character_id) is None:
        actions = actions_per_round(play.session, play.session.character(character_id))
        play.set_fight(combatants=(*fight.combatants, Combatant(character_id, actions, zone)))


def _pause(play: Play) -> None:
    if fight := play.session.fight:
        play.set(fight=None, paused_fights=(*play.session.paused_fights, fight))
        play.log("fight", Private(fight.name, "The fight"), f" is paused in round {fight.round}")


class StartFight(Command, frozen=True):
    """With the whole party, and an encounter's foes in hiding. A running fight is paused, not lost."""

    encounter: str = ""

    def apply(self, play: Play) -> str:
        _pause(play)
        encounter = self._encounter(play.session)
        play.set(fight=Fight(play.new_id(), encounter.name, zones=encounter.zones, notes=encounter.notes))
        zone = ensure_zone(play, encounter.party_zone)
        for character in play.session.party:
            join(play, character.id, zone)
        for squad in encounter.squads:
            add_foes(
                play, by_id(play.session.library, squad.foe, "foe"), squad.count, squad.zone, squad.reserve
            )
        play.log("fight", "A fight begins", Private(f": {encounter.name}" if self.encounter else ""))
        return f"Start {encounter.name}" if self.encounter else "Start a fight"

    def _encounter(self, session: Session) -> Encounter:
        if self.encounter:
            return by_id(session.encounters, self.encounter, "encounter")
        paused = len(session.paused_fights)
        return Encounter("", f"Fight {paused + 1}" if paused else "Fight")


class PauseFight(Command, frozen=True):
    def apply(self, play: Play) -> str:
        running_fight(play.session)
        _pause(play)
        return "Pause the fight"


class ResumeFight(Command, frozen=True):
    fight: str

    def apply(self, play: Play) -> str:
        fight = by_id(play.session.paused_fights, self.fight, "fight")
        _pause(play)
        play.set(fight=fight, paused_fights=without(play.session.paused_fights, fight.id))
        # Sheets may have changed while it was paused.
        for creature, _, _ in lineup(play.session):
            follow_actions(play, creature.id, actions_per_round(play.session, creature))
        play.log("fight", Private(fight.name, "The fight"), f" resumes in round {fight.round}")
        return f"Resume {fight.name}"


class EndFight(Command, frozen=True):
    """The running fight, or the paused one with this id."""

    fight: str = ""

    def apply(self, play: Play) -> str:
        if self.fight:
            fight = by_id(play.session.paused_fights, self.fight, "fight")
            play.set(paused_fights=without(play.session.paused_fights, fight.id))
        else:
            fight = running_fight(play.session)
            play.set(fight=None)
            play.close_checks()
        keep_images(play)
        play.log(
            "fight",
            Private(fight.name, "The fight"),
            f" ends in round {fight.round}",
            secret=bool(self.fight),
        )
        return "End the fight"


class JoinFight(Command, frozen=True):
    characters: tuple[str, ...]

    def apply(self, play: Play) -> str:
        running_fight(play.session)
        for character_id in self.characters:
            join(play, character_id)
        who = listed(map(play.session.character, self.characters))
        return play.log("fight", who, ": into the fight", about=self.characters)
