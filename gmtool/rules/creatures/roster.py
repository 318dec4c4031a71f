"""Adding, editing, retiring and removing characters."""

from collections import Counter
from collections.abc import Iterable, Iterator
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
from gmtool.rules.engine.links import free_name
from gmtool.rules.engine.pictures import keep_images
from gmtool.rules.engine.play import Command, Play
from gmtool.rules.engine.records import names_of, without
from gmtool.rules.engine.wording import Private, listed


def free_colors(session: Session) -> Iterator[int]:
    taken = {character.color for character in session.party}
    return (color for color in count() if color not in taken)


def _save(play: Play, characters: Iterable[Character], keep_colors: bool = False) -> list[Character]:
    """All at once, since a roster may have thousands."""
    before = {one.id: one for one in play.session.characters}
    colors, saved = free_colors(play.session), []
    for character in (tidied(play, one) for one in characters):
        if old := before.get(character.id):
            if play.session.fight:
                follow_actions(play, old.id, actions_per_round(play.session, character))
            log_changes(play, old, character)
        elif not keep_colors:
            character = replace(character, color=next(colors))
        saved.append(character)
    roster = before | {one.id: one for one in saved}
    names = Counter(one.name.casefold() for one in roster.values())
    if twin := next((one for one in saved if names[one.name.casefold()] > 1), None):
        raise Refusal(f"There already is a character called {twin.name}.")
    play.set(characters=tuple(roster.values()))
    for character in saved:
        if character.retired or character.away:
            _leave_fights(play, character.id)
        elif not (old := before.get(character.id)) or old.retired or old.away:
            join(play, character.id)
    return saved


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
        saved = _save(play, self.characters, self.keep_colors)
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
        name = free_name(original.name, names_of(play.session.characters))
        (copy,) = _save(play, [replace(original, id="", name=name, retired=False)])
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
