"""From a session to what the players may see of it."""

from collections import defaultdict

from gmtool.model.creature import Character, Creature, Foe
from gmtool.model.fight import Combatant
from gmtool.model.session import Session
from gmtool.record import LARGEST
from gmtool.remembering import each_remembered, last_remembered
from gmtool.rules.campaign.game_time import clock_text
from gmtool.rules.campaign.handouts import on_show, shown_pages
from gmtool.rules.campaign.maps.survey import covered_zones
from gmtool.rules.creatures.beliefs import as_believed
from gmtool.rules.creatures.standing import Standing, actions_per_round, fighters, highest, out_word, standing
from gmtool.rules.creatures.trackers import on_cards
from gmtool.rules.engine.play import EVENING_GAP_SECONDS
from gmtool.table.map import map_view
from gmtool.table.rolls import check_view
from gmtool.table.view import (
    CharacterView,
    CheckView,
    CountdownView,
    FightView,
    FoeView,
    HandoutView,
    MemberView,
    TableView,
    TrackerView,
    Wounds,
    ZoneView,
)


def seen_statuses(known: Creature) -> tuple[str, ...]:
    """Of a creature as the players believe it to be."""
    return tuple(sorted({status.name for status in known.statuses if not status.quiet}))


def tracker_views(session: Session, known: Creature) -> tuple[TrackerView, ...]:
    """Of a creature as the players believe it to be."""
    return tuple(
        TrackerView(one.name, known.level(one.key), most if most < LARGEST else None, one.drains, one.out)
        for one in on_cards(session.ruleset, known)
        if not one.secret and (most := highest(session, known, one))
    )


def _supplies(known: Creature) -> tuple[TrackerView, ...]:
    return tuple(
        TrackerView(item.name, item.quantity, drains=True) for item in known.gear if item.quantity != 1
    )


@each_remembered
def _characters(session: Session, character: Character, combatant: Combatant | None) -> CharacterView:
    ruleset, one = session.ruleset, as_believed(character)
    conditions = [tracker for tracker in ruleset.conditions if not tracker.secret]
    levels = {known.name: level for known in conditions if (level := one.level(known.key))}
    strain = ruleset.push_tracker
    beside = {ruleset.health_name, *(tracker.name for tracker in conditions)}
    tallies = {tracker.name for tracker in ruleset.trackers if tracker.whose == "characters"}
    trackers = [*(view for view in tracker_views(session, one) if view.name not in beside), *_supplies(one)]
    return CharacterView(
        one.name,
        one.health,
        one.max_health,
        one.color,
        one.portrait,
        # The last may not fit, and XP and money matter least in play.
        tuple(sorted(trackers, key=lambda view: view.name in tallies)),
        stress=one.level(strain.key) if strain and not strain.secret else None,
        conditions={name.lower(): level for name, level in levels.items()} if conditions else None,
        ailments=(*[f"{name} {level}" for name, level in levels.items()], *seen_statuses(one)),
        out=out_word(session, one),
        turn=standing(session, one, combatant) if combatant else None,
        actions_left=combatant.actions_left if combatant else None,
        actions=actions_per_round(session, one) if combatant else None,
        armor=one.armor,
        boons=tuple(sorted(status.name for status in one.statuses if status.is_boon and not status.quiet)),
    )


def _wounds(foe: Foe) -> Wounds:
    return (
        "unhurt"
        if foe.health >= foe.max_health
        else "hurt"
        if foe.health * 2 >= foe.max_health
        else "badly hurt"
    )


def _foe(session: Session, foe: Foe, turn: Standing | None) -> FoeView:
    word = out_word(session, foe) or _wounds(foe)
    return FoeView(foe.public_name, word, turn, foe.public_number, foe.ally, foe.portrait, seen_statuses(foe))


@each_remembered
def _fighters(
    session: Session, creature: Creature, combatant: Combatant
) -> tuple[str, MemberView | FoeView] | None:
    """With its zone. None for one whom the players do not know of."""
    one = as_believed(creature)
    if one.public_label is None:
        return None
    turn = standing(session, one, combatant)
    if isinstance(one, Character):
        return combatant.zone, MemberView(one.name, one.color, turn, one.portrait)
    assert isinstance(one, Foe)
    return combatant.zone, _foe(session, one, turn)


@last_remembered
def _fight(
    round: int, names: tuple[str, ...], covered: frozenset[str], seen: list[tuple[str, MemberView | FoeView]]
) -> FightView:
    characters: dict[str, list[MemberView]] = defaultdict(list)
    foes: dict[str, list[FoeView]] = defaultdict(list)
    for zone, one in seen:
        if isinstance(one, FoeView):
            foes["" if zone in covered else zone].append(one)
        else:
            characters["" if zone in covered else zone].append(one)
    zones = tuple(
        ZoneView(
            zone,
            tuple(characters[zone]),
            # The order in which foes were added would tell who had been lying in wait.
            tuple(sorted(foes[zone], key=lambda foe: (not foe.ally, foe.name, foe.number))),
        )
        for zone in (*names, "")
        if characters[zone] or foes[zone]
    )
    return FightView(round, sum(one.turn == "ready" for _, one in seen), zones)


def _last_roll(session: Session, now: float | None) -> CheckView | None:
    """Neither from before the scene changed, nor from another evening."""
    if (total := session.scene.shown_total) and (now or 0) - total.shown_at <= EVENING_GAP_SECONDS:
        return CheckView(outcome=(f"{total.dice} = {total.total}",), total=total.total)
    check = session.public_check
    if check is None or not check.shown_at or (now or 0) - check.shown_at > EVENING_GAP_SECONDS:
        return None
    return check_view(session, check)


def _handout(session: Session) -> HandoutView | None:
    if (shown := on_show(session)) is None:
        return None
    pages, at = shown_pages(session)
    return HandoutView(shown.text, shown.image, (pages[at], at + 1, len(pages)) if len(pages) > 1 else None)


def table_view(session: Session, now: float | None = None) -> TableView:
    """`now` is the time at which it is looked at."""
    fight = session.fight if session.fight and not session.fight.hidden else None
    rules, party = session.rules_alone, session.party
    seen = list(filter(None, _fighters(rules, fighters(session)))) if fight else []
    places = {one.id: one for one in fight.combatants} if fight else {}
    stash = as_believed(session.stash)
    people = (as_believed(one) for one in session.people_here if one.public_label and one.id not in places)
    last_roll = _last_roll(session, now)
    return TableView(
        session.ruleset.id,
        tuple(_characters(rules, [(one, places.get(one.id)) for one in party if not one.away])),
        last_roll,
        scene=session.scene.title,
        time=clock_text(session),
        backdrop=session.scene.backdrop,
        fight=_fight(fight.round, fight.zones, covered_zones(session.map), seen) if fight else None,
        countdowns=tuple(
            CountdownView(one.name, one.filled, one.size) for one in session.countdowns if one.public
        ),
        counters=tracker_views(session, stash) + _supplies(stash),
        away=tuple(one.name for one in party if one.away),
        handout=_handout(session),
        map=map_view(session, bool(last_roll and last_roll.rolls)),
        people=tuple(sorted((_foe(session, one, None) for one in people), key=lambda one: one.name)),
    )
