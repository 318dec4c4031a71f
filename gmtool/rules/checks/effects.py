"""What using an ability does, with a roll or without one."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from gmtool.model.ability import Ability
from gmtool.model.creature import Character, Creature, Foe
from gmtool.model.session import Session
from gmtool.model.status import Status
from gmtool.model.tracker import HEALTH
from gmtool.record import LARGEST
from gmtool.rules.checks.hits import Hit, damages, deal
from gmtool.rules.combat.turns import spend_actions
from gmtool.rules.creatures.beliefs import believed_level, secrecy
from gmtool.rules.creatures.costs import pay, shortfall
from gmtool.rules.creatures.standing import tracker_of
from gmtool.rules.creatures.statuses import give_status
from gmtool.rules.creatures.trackers import adjust, reading
from gmtool.rules.engine.play import Command, Play
from gmtool.rules.engine.records import by_id, with_record
from gmtool.rules.engine.visibility import someone
from gmtool.rules.engine.wording import Private, Sentence, for_gm, for_players, series, signed


def cautions(
    session: Session, user: Creature, ability: Ability, targets: Sequence[Creature]
) -> Iterator[str]:
    if ability.uses_per_rest and ability.used >= ability.uses_per_rest:
        yield f"{user.label} has no use of {ability.name} left until a rest."
    if ability.targets == "one" and len(targets) > 1:
        yield f"{ability.name} has one target."
    places = (
        (session.fight.combatant(one.id) for one in targets)
        if session.fight and ability.targets == "zone"
        else ()
    )
    if len({place.zone for place in places if place}) > 1:
        yield f"{ability.name} reaches one zone."


def count_use(play: Play, user_id: str, ability_id: str) -> None:
    abilities = play.creature(user_id).abilities
    if (ability := by_id(abilities, ability_id, "ability")).uses_per_rest:
        play.set_creature(
            user_id, abilities=with_record(abilities, replace(ability, used=min(LARGEST, ability.used + 1)))
        )


def give_help(play: Play, patient_id: str, healing: int, status: Status | None, hidden_by: str) -> None:
    """It takes effect at once."""
    before = play.session.find(patient_id)
    if before is None or before.dead:
        return
    gain = adjust(play, before.id, HEALTH, healing, hidden_by) if healing else 0
    seen = believed_level(play.creature(before.id), HEALTH) - believed_level(before, HEALTH)
    if gain or seen:
        name = tracker_of(play.ruleset, before, HEALTH).name
        real, public = (f": {signed(number)} {name}" for number in (gain, seen))
        words = Private(real, public if seen and isinstance(before, Character) else None)
        play.log("tracker", before, words, reading(play.session, before.id, HEALTH), secret=bool(hidden_by))
    if status:
        give_status(play, before.id, status, hidden_by)
        play.log("tracker", before, f": {status.name}", secret=bool(hidden_by))


def use_words(session: Session, name: str, targets: Iterable[tuple[str, str]], helps: bool) -> Sentence:
    """The players hear only of the targets that they know. Each is an id, and a name for once it is gone."""
    everyone = [someone(session, target, label) for target, label in targets]
    if not everyone:
        return (f" uses {name}",)
    real = series([for_gm([one]) for one in everyone])
    known = series(list(filter(None, (for_players([one]) for one in everyone))))
    word = " on " if helps else " at "
    return (f" uses {name}", Private(word + real, known and word + known))


class UseAbility(Command, frozen=True):
    """One with no roll just happens."""

    user: str
    ability: str
    targets: tuple[str, ...] = ()
    helps: bool = False
    secret: bool = False

    def warnings(self, session: Session) -> list[str]:
        user = session.creature(self.user)
        ability = by_id(user.abilities, self.ability, "ability")
        return [
            *cautions(session, user, ability, list(map(session.creature, dict.fromkeys(self.targets)))),
            *filter(None, (shortfall(session, user, cost) for cost in ability.costs)),
        ]

    def apply(self, play: Play) -> str:
        session, user = play.session, play.session.creature(self.user)
        ability = by_id(user.abilities, self.ability, "ability")
        effect, hidden_by = ability.effect, user.id if user.public_label is None else secrecy(self.secret)
        targets = list(map(session.creature, dict.fromkeys(self.targets)))
        play.warnings += self.warnings(session)
        play.log(
            "party",
            user,
            *use_words(session, ability.name, ((one.id, one.label) for one in targets), self.helps),
            secret=self.secret,
            about=self.targets,
        )
        play.has_happened = True
        for cost in ability.costs:
            pay(play, user.id, cost, hidden_by)
        count_use(play, user.id, ability.id)
        if (
            session.fight
            and session.fight.combatant(user.id)
            and (not self.secret or user.public_label is None)
        ):
            spend_actions(play, user.id, 1)
        if self.helps:
            [healing] = play.add_up(effect.healing)
            for target in targets or [user]:
                give_help(play, target.id, healing.total, effect.status, hidden_by)
        else:
            hits = [
                Hit(user, target, effect, rolls_armor=session.house_rules.armor_is_rolled)
                for target in targets
            ]
            for hit, damage in zip(hits, damages(play, hits), strict=True):
                deal(
                    play,
                    hit,
                    damage,
                    hidden_by,
                    not isinstance(hit.victim, Foe),
                    hit.sum_text * bool(hit.armor),
                )
        return f"{user.label}: {ability.name}"
