"""From a session to what the players may see of it."""

from collections import defaultdict

from gmtool.model.creature import HEALTH, STRESS, Character, Creature, Foe
from gmtool.model.fight import Combatant, Fight
from gmtool.model.session import Session
from gmtool.rules.campaign.game_time import clock_text
from gmtool.rules.creatures.standing import Lineup, Standing, actions_per_round, lineup, out_word
from gmtool.table.rolls import check_view
from gmtool.table.view import (
    CharacterView,
    CountdownView,
    FightView,
    FoeView,
    HandoutView,
    MemberView,
    TableView,
    Wounds,
    ZoneView,
)


def known_afflictions(creature: Creature) -> tuple[str, ...]:
    known = [affliction.label for affliction in creature.afflictions if not affliction.secret]
    return tuple(sorted({*known, *creature.believed_afflictions}))


def _character(session: Session, one: Character, place: tuple[Combatant, Standing] | None) -> CharacterView:
    ruleset = session.ruleset
    levels = {known.name: level for known in ruleset.conditions if (level := one.public_level(known.name))}
    return CharacterView(
        one.name,
        one.public_level(HEALTH),
        one.max_health,
        one.color,
        one.portrait,
        stress=one.public_level(STRESS) if ruleset.push else None,
        conditions={name.lower(): level for name, level in levels.items()} if ruleset.conditions else None,
        ailments=(*[f"{name} {level}" for name, level in levels.items()], *known_afflictions(one)),
        out="" if place and place[1] != "out" else out_word(session, one, public=True),
        turn=place[1] if place else None,
        actions_left=place[0].actions_left if place else None,
        actions=actions_per_round(session, one) if place else None,
    )


def _wounds(foe: Foe) -> Wounds:
    health = foe.public_level(HEALTH)
    return "unhurt" if health >= foe.max_health else "hurt" if health * 2 >= foe.max_health else "badly hurt"


def _foe(session: Session, foe: Foe, turn: Standing) -> FoeView:
    word = out_word(session, foe, public=True) if turn == "out" else _wounds(foe)
    return FoeView(
        foe.public_name, word, turn, foe.public_number, foe.ally, foe.portrait, known_afflictions(foe)
    )


def _fight(session: Session, fight: Fight, seen: Lineup) -> FightView:
    characters: dict[str, list[MemberView]] = defaultdict(list)
    foes: dict[str, list[FoeView]] = defaultdict(list)
    for one, combatant, turn in seen:
        if isinstance(one, Foe):
            foes[combatant.zone].append(_foe(session, one, turn))
        elif isinstance(one, Character):
            characters[combatant.zone].append(MemberView(one.name, one.color, turn, one.portrait))
    zones = tuple(
        ZoneView(
            zone,
            tuple(characters[zone]),
            # The order in which foes were added would tell who had been lying in wait.
            tuple(sorted(foes[zone], key=lambda foe: (not foe.ally, foe.name, foe.number))),
        )
        for zone in (*fight.zones, "")
        if characters[zone] or foes[zone]
    )
    return FightView(fight.round, sum(turn == "ready" for _, _, turn in seen), zones)


def table_view(session: Session) -> TableView:
    seen = [entry for entry in lineup(session, public=True) if entry[0].public_label is not None]
    places = {one.id: (combatant, turn) for one, combatant, turn in seen}
    handout = next((one for one in session.handouts if one.id == session.scene.shown_handout), None)
    return TableView(
        session.ruleset.id,
        tuple(_character(session, one, places.get(one.id)) for one in session.party),
        check_view(session, session.public_check) if session.public_check else None,
        scene=session.scene.title,
        time=clock_text(session),
        backdrop=session.scene.backdrop,
        fight=_fight(session, session.fight, seen) if session.fight else None,
        countdowns=tuple(
            CountdownView(one.name, one.filled, one.size) for one in session.countdowns if one.public
        ),
        handout=HandoutView(handout.text, handout.image) if handout else None,
    )
