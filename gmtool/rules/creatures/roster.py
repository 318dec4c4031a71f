"""Adding, editing, retiring and removing characters."""

from itertools import count

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import Character
from gmtool.model.session import Session
from gmtool.rules.combat.fights import join
from gmtool.rules.combat.turns import follow_actions
from gmtool.rules.creatures.changes import log_changes
from gmtool.rules.creatures.sheets import tidied
from gmtool.rules.creatures.standing import actions_per_round
from gmtool.rules.engine.pictures import keep_images
from gmtool.rules.engine.play import Command, Play, with_record, without
from gmtool.rules.engine.wording import Private, listed


def free_color(session: Session) -> int:
    taken = {character.color for character in session.party}
    return next(color for color in count() if color not in taken)


def _save(play: Play, character: Character, keep_color: bool = False) -> Character:
    character, roster = tidied(play, character), play.session.characters
    if any(one.name.casefold() == character.name.casefold() for one in without(roster, character.id)):
        raise Refusal(f"There already is a character called {character.name}.")
    is_new = all(one.id != character.id for one in roster)
    if is_new:
        character = character if keep_color else replace(character, color=free_color(play.session))
    else:
        follow_actions(play, character.id, actions_per_round(play.session, character))
        log_changes(play, play.session.character(character.id), character)
    was_playing = any(one.id == character.id and not one.away for one in play.session.party)
    play.set(characters=with_record(roster, character))
    if character.retired or character.away:
        _leave_fights(play, character.id)
    elif not was_playing:
        join(play, character.id)
    return character


def _leave_fights(play: Play, character_id: str) -> None:
    fight, paused = play.session.fight, play.session.paused_fights
    if fight:
        play.set_fight(combatants=without(fight.combatants, character_id))
    play.set(
        paused_fights=tuple(replace(one, combatants=without(one.combatants, character_id)) for one in paused)
    )


class SaveCharacters(Command, frozen=True):
    """A character with no id, or an unknown one, is added; the others are replaced."""

    characters: tuple[Character, ...]
    images: dict[str, bytes] = {}
    # Otherwise each new character gets a color that nobody has.
    keep_colors: bool = False

    def apply(self, play: Play) -> str:
        known = {character.id for character in play.session.characters}
        saved = [_save(play, character, self.keep_colors) for character in self.characters]
        keep_images(play, self.images)
        added = [character for character in saved if character.id not in known]
        verb = "Import " if added else "Edit "
        if len(added) == len(saved):
            verb = "Add "
        # The players learn only of those who join the party.
        joined = listed(one for one in added if not one.retired)
        words = Private(verb + listed(saved).text, joined.instead and f"Add {joined.instead}")
        return play.log("party", words, about=[one.id for one in saved], at=0) if added else words.text


class DuplicateCharacter(Command, frozen=True):
    character: str

    def apply(self, play: Play) -> str:
        original = play.session.character(self.character)
        taken = {character.name.casefold() for character in play.session.characters}
        name = next(name for n in count(2) if (name := f"{original.name} {n}").casefold() not in taken)
        copy = _save(play, replace(original, id="", name=name, retired=False))
        play.log("party", "Add ", copy)
        return f"Duplicate {original.name}"


class RetireCharacter(Command, frozen=True):
    character: str
    retired: bool = True

    def apply(self, play: Play) -> str:
        character = play.session.character(self.character)
        play.set_creature(character.id, retired=self.retired)
        if self.retired:
            _leave_fights(play, character.id)
        else:
            join(play, character.id)
        return play.log("party", character, " retires" if self.retired else " returns")


class SetAway(Command, frozen=True):
    """A character whose player is absent is no part of the party, and nothing ticks for them."""

    characters: tuple[str, ...]
    away: bool = True

    def apply(self, play: Play) -> str:
        everyone = list(map(play.session.character, self.characters))
        for character in everyone:
            play.set_creature(character.id, away=self.away)
            if self.away:
                _leave_fights(play, character.id)
            elif character.away and not character.retired:
                join(play, character.id)
        return play.log("party", listed(everyone), ": away" if self.away else ": back", about=self.characters)


class RemoveCharacter(Command, frozen=True):
    character: str

    def apply(self, play: Play) -> str:
        character = play.session.character(self.character)
        _leave_fights(play, character.id)
        play.set(
            characters=without(play.session.characters, character.id),
            healings=tuple(pair for pair in play.session.healings if character.id not in pair),
        )
        keep_images(play)
        return play.log("party", "Remove ", character, secret=character.retired)
