"""Actions and reserves within a fight. There is no initiative: anyone acts at any time."""

from typing import Any

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.fight import Combatant
from gmtool.model.ruleset import Ruleset
from gmtool.record import Count, Positive
from gmtool.rules.creatures.standing import actions_per_round
from gmtool.rules.engine.play import Command, Play, running_fight
from gmtool.rules.engine.records import with_record
from gmtool.rules.engine.wording import Private, counted, listed, listed_with_numbers


def _combatant(play: Play, creature_id: str) -> Combatant:
    combatant = running_fight(play.session).combatant(creature_id)
    if combatant is None:
        raise Refusal(f"{play.session.creature(creature_id).label} is not in this fight.")
    return combatant


def set_combatant(play: Play, creature_id: str, **changes: Any) -> None:
    combatant = replace(_combatant(play, creature_id), **changes)
    play.set_fight(combatants=with_record(running_fight(play.session).combatants, combatant))


def spend_actions(play: Play, creature_id: str, actions: int, skill: str = "") -> None:
    """Whoever acts is no longer in reserve."""
    combatant, turn = _combatant(play, creature_id), running_fight(play.session).turn + 1
    play.set_fight(turn=turn)
    used = tuple(dict.fromkeys(filter(None, (*combatant.skills_used, skill))))
    left = max(0, combatant.actions_left - actions)
    set_combatant(play, creature_id, actions_left=left, acted_at=turn, skills_used=used, reserve=False)


def is_repeat(ruleset: Ruleset, combatant: Combatant, skill: str) -> bool:
    """Whether rolling this skill again this round would have taken a split pool."""
    return skill in combatant.skills_used and "split" in ruleset.procedures


def follow_actions(play: Play, creature_id: str, actions: int) -> None:
    """Before a creature's actions per round change: what it has spent this round stays spent."""
    gained = actions - actions_per_round(play.session, play.session.creature(creature_id))
    if play.session.fight and (combatant := play.session.fight.combatant(creature_id)):
        set_combatant(play, creature_id, actions_left=max(0, min(actions, combatant.actions_left + gained)))


def _who(play: Play, creatures: tuple[str, ...]) -> Private:
    return listed(map(play.session.creature, creatures))


def _counted_who(play: Play, creatures: tuple[str, ...]) -> Private:
    return listed_with_numbers(map(play.session.creature, creatures))


class SetActionsLeft(Command, frozen=True):
    """0 marks them as having acted; None gives them all of their actions back."""

    creatures: tuple[str, ...]
    left: Count | None

    def apply(self, play: Play) -> str:
        for creature_id in self.creatures:
            most = actions_per_round(play.session, play.session.creature(creature_id))
            left = most if self.left is None else min(most, self.left)
            spent = _combatant(play, creature_id).actions_left - left
            if spent > 0:
                spend_actions(play, creature_id, spent)
            elif spent < 0:
                set_combatant(play, creature_id, actions_left=left)
                if left == most:
                    set_combatant(play, creature_id, skills_used=())
        words = {0: "acted", None: "yet to act"}.get(self.left, f"{counted(self.left or 0, 'action')} left")
        who = (_counted_who if self.left else _who)(play, self.creatures)
        return play.log("fight", who, f": {words}", about=self.creatures)


class SetActionsPerRound(Command, frozen=True):
    creatures: tuple[str, ...]
    actions: Positive

    def apply(self, play: Play) -> str:
        for creature_id in self.creatures:
            follow_actions(play, creature_id, self.actions)
            play.set_creature(creature_id, actions=self.actions)
        words = f": {counted(self.actions, 'action')} a round"
        return play.log("fight", _counted_who(play, self.creatures), words, about=self.creatures)


class SetReserve(Command, frozen=True):
    creatures: tuple[str, ...]
    reserve: bool = True

    def apply(self, play: Play) -> str:
        for creature_id in self.creatures:
            set_combatant(play, creature_id, reserve=self.reserve)
        words = ": in reserve" if self.reserve else ": into the fight"
        return play.log("fight", _who(play, self.creatures), words, about=self.creatures)
