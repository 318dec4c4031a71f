"""Starting, pausing, resuming and ending fights."""

from collections import Counter

from gmtool.model.creature import Character, Foe
from gmtool.model.fight import Combatant, Encounter, Fight
from gmtool.model.log import Milestone
from gmtool.model.session import Session
from gmtool.rules.campaign.maps.placing import squad_keys
from gmtool.rules.campaign.people import bring_in
from gmtool.rules.checks.waiting import drop_hits
from gmtool.rules.combat.arrivals import add_foes
from gmtool.rules.combat.sightings import show_fight
from gmtool.rules.combat.turns import follow_actions
from gmtool.rules.combat.zones import ensure_zone
from gmtool.rules.creatures.beliefs import offer_to_reveal
from gmtool.rules.creatures.handing_over import offer_loot
from gmtool.rules.creatures.standing import actions_per_round, lineup
from gmtool.rules.creatures.statuses import end_with
from gmtool.rules.engine.pictures import keep_images
from gmtool.rules.engine.play import Command, Play, running_fight
from gmtool.rules.engine.records import by_id, without
from gmtool.rules.engine.wording import Private, listed, series


def squads_text(session: Session, encounter: Encounter) -> str:
    foes = (session.people.get(one.foe) or by_id(session.library, one.foe, "foe") for one in encounter.squads)
    counted = (f"{one.count} × {foe.name}" for one, foe in zip(encounter.squads, foes, strict=True))
    return series([words.removeprefix("1 × ") for words in counted]) or "No foes"


def join(play: Play, creature_id: str, zone: str = "", reserve: bool = False) -> None:
    """A character or a person. One who is not in the scene arrives hidden."""
    fight = play.session.fight
    if fight and fight.combatant(creature_id) is None:
        actions = actions_per_round(play.session, play.creature(creature_id))
        play.set_fight(combatants=(*fight.combatants, Combatant(creature_id, actions, zone, reserve)))
        bring_in(play, {creature_id} & play.session.people.keys())


def _outcome(play: Play) -> list[Milestone]:
    """How the running fight stands, as far as the players know. In a blackout they may have seen no foe."""
    fight, everyone = running_fight(play.session), lineup(play.session, public=True)
    foes = [
        (one, how) for one, _, how in everyone if isinstance(one, Foe) and one.is_enemy and one.public_label
    ]
    party = [how for one, _, how in everyone if isinstance(one, Character)]
    if not foes and not fight.public_numbers:
        return []
    is_won = {how for _, how in foes} == {"out"}
    verb = "lost" if set(party) == {"out"} else "won" if is_won else "had"
    counts = sorted(Counter(one.public_name for one, _ in foes if not play.blackout).items())
    names = series([name if count == 1 else f"{name} ×{count}" for name, count in counts])
    return [Milestone("event", f"The party {verb} a fight{f' against {names}' * bool(names)}.", fight.id)]


def pause_fight(play: Play) -> None:
    if fight := play.session.fight:
        words = f" is paused in round {fight.round}"
        play.log("fight", Private(fight.name, "The fight"), words, milestones=_outcome(play))
        play.set(fight=None, paused_fights=(*play.session.paused_fights, fight))


def open_fight(play: Play, encounter: Encounter | None = None, hidden: bool = False) -> None:
    """With the party, and the encounter's foes in hiding."""
    paused = len(play.session.paused_fights)
    encounter = encounter or Encounter("", f"Fight {paused + 1}" if paused else "Fight")
    play.set(
        fight=Fight(
            play.new_id(), encounter.name, zones=encounter.zones, notes=encounter.notes, hidden=hidden
        )
    )
    zone = ensure_zone(play, encounter.party_zone)
    for character in play.session.present:
        join(play, character.id, zone)
    for squad, places in squad_keys(encounter):
        if squad.foe not in play.session.people:
            model = by_id(play.session.library, squad.foe, "foe")
            add_foes(play, model, squad.count, squad.zone, squad.reserve, prepared=places)
        elif not play.session.people[squad.foe].dead:
            join(play, squad.foe, ensure_zone(play, squad.zone), squad.reserve)


class StartFight(Command, frozen=True):
    """A running fight is paused, not lost. With no encounter, a hidden fight is the one that starts."""

    encounter: str = ""

    def apply(self, play: Play) -> str:
        if self.encounter:
            encounter = by_id(play.session.encounters, self.encounter, "encounter")
            pause_fight(play)
            open_fight(play, encounter)
            play.log("fight", "A fight begins", Private(f": {encounter.name}"))
            return f"Start {encounter.name}"
        if not (play.session.fight and play.session.fight.hidden):
            pause_fight(play)
            open_fight(play, hidden=True)
        show_fight(play)
        return "Start a fight"


class PauseFight(Command, frozen=True):
    def apply(self, play: Play) -> str:
        running_fight(play.session)
        pause_fight(play)
        return "Pause the fight"


class ResumeFight(Command, frozen=True):
    fight: str

    def apply(self, play: Play) -> str:
        fight = by_id(play.session.paused_fights, self.fight, "fight")
        pause_fight(play)
        play.set(fight=fight, paused_fights=without(play.session.paused_fights, fight.id))
        here = play.session.scene.people
        back = (one.id for one in fight.combatants if one.id in play.session.people and one.id not in here)
        play.set_scene(people=(*here, *back))
        # Sheets may have changed while it was paused.
        for creature, _, _ in lineup(play.session):
            follow_actions(play, creature.id, actions_per_round(play.session, creature))
        play.log("fight", Private(fight.name, "The fight"), f" resumes in round {fight.round}")
        return f"Resume {fight.name}"


class EndFight(Command, frozen=True):
    """The running fight, or the paused one with this id."""

    fight: str = ""

    def apply(self, play: Play) -> str:
        outcome = [] if self.fight else _outcome(play)
        if self.fight:
            fight = by_id(play.session.paused_fights, self.fight, "fight")
            play.set(paused_fights=without(play.session.paused_fights, fight.id))
        else:
            fight = running_fight(play.session)
            play.set(fight=None)
            if not fight.hidden:
                play.close_checks()
                end_with(play, "scene", "fight")
                drop_hits(play)
        keep_images(play)
        offer_to_reveal(play, [foe.id for foe in fight.foes])
        offer_loot(play, fight.foes)
        play.log(
            "fight",
            Private(fight.name, "The fight"),
            f" ends in round {fight.round}",
            secret=bool(self.fight) or fight.hidden,
            at=0,
            milestones=outcome,
        )
        return "End the fight"


class JoinFight(Command, frozen=True):
    """Characters, or people."""

    characters: tuple[str, ...]

    def apply(self, play: Play) -> str:
        running_fight(play.session)
        for character_id in self.characters:
            join(play, character_id)
        who = listed(map(play.session.creature, self.characters))
        return play.log("fight", who, ": into the fight", about=self.characters)
