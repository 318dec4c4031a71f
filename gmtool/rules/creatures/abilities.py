"""Putting abilities and talents on a sheet. Using an ability is a procedure."""

from collections.abc import Callable

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.ability import Ability
from gmtool.model.creature import Creature, Stash
from gmtool.model.status import Status
from gmtool.rules.creatures.changes import log_changes
from gmtool.rules.creatures.sheets import OnSheet, tidied
from gmtool.rules.engine.play import Command, Play
from gmtool.rules.engine.records import by_id, with_record, without
from gmtool.rules.engine.wording import folded, listed


def roll_fault(ability: Ability) -> str:
    needs_a_roll = ability.need is not None or ability.modifier or ability.effect.per_success
    return "a need, a modifier or healing per success takes a roll" * bool(
        needs_a_roll and not ability.is_rolled
    )


def _saved(play: Play, owner_ids: tuple[str, ...], change: Callable[[Creature], Creature]) -> str:
    owners = list(map(play.session.creature, owner_ids))
    if any(isinstance(owner, Stash) for owner in owners):
        raise Refusal("The party's stash has no sheet. Give it to the characters.")
    for owner in owners:
        play.put(after := tidied(play, change(owner)))
        log_changes(play, owner, after)
    return listed(owners).text


def _with(records: tuple[OnSheet, ...], record: OnSheet) -> tuple[OnSheet, ...]:
    """In place of its namesake."""
    namesake = next((one.id for one in records if folded(one.name) == folded(record.name)), None)
    return (
        with_record(records, replace(record, id=namesake)) if namesake else (*records, replace(record, id=""))
    )


class SaveAbility(Command, frozen=True):
    owners: tuple[str, ...]
    ability: Ability

    def apply(self, play: Play) -> str:
        fresh = replace(self.ability, used=0)
        who = _saved(play, self.owners, lambda owner: replace(owner, abilities=_with(owner.abilities, fresh)))
        return f"{who}: {fresh.name}"


class SaveTalent(Command, frozen=True):
    owners: tuple[str, ...]
    talent: Status

    def apply(self, play: Play) -> str:
        who = _saved(
            play, self.owners, lambda owner: replace(owner, talents=_with(owner.talents, self.talent))
        )
        return f"{who}: {self.talent.name}"


class RemoveFromSheet(Command, frozen=True):
    """`id` is that of an ability or a talent."""

    owner: str
    id: str

    def apply(self, play: Play) -> str:
        owner = play.session.creature(self.owner)
        known: list[Ability | Status] = [*owner.abilities, *owner.talents]
        name = by_id(known, self.id, "ability or talent").name
        after = replace(
            owner, abilities=without(owner.abilities, self.id), talents=without(owner.talents, self.id)
        )
        return f"{_saved(play, (owner.id,), lambda _: after)} loses {name}"
