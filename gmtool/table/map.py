"""The map, as far as it is uncovered."""

from collections.abc import Container, Iterable
from functools import lru_cache

from gmtool.model.creature import Character, Creature, Foe
from gmtool.model.fight import Combatant
from gmtool.model.map import Map, Point, Zone
from gmtool.model.session import Session
from gmtool.remembering import each_remembered
from gmtool.rules.campaign.maps.placing import settled, tokens_in_play
from gmtool.rules.campaign.maps.survey import Survey, survey
from gmtool.rules.creatures.beliefs import as_believed
from gmtool.rules.creatures.standing import out_word, standing
from gmtool.rules.engine.visibility import is_seen
from gmtool.table.view import AreaView, MapView, TokenView


@each_remembered
def _tokens(
    side: tuple[Session, bool], creature: Creature, combatant: Combatant | None, at: Point, involved: bool
) -> TokenView:
    session, public = side
    one = as_believed(creature) if public else creature
    name, number = one.name, 0
    if isinstance(one, Foe):
        name, number = (one.public_name, one.public_number) if public else (one.name, one.number)
    words = [word for word in name.split() if word.casefold() not in ("the", "a", "an")] or [name]
    statuses = {status.name: status.is_boon for status in one.statuses if not (public and status.quiet)}
    return TokenView(
        (one.public_label if public else one.label) or "",
        next(filter(str.isalnum, "".join(words)), name[:1]).upper() + str(number or ""),
        at,
        one.size,
        color=one.color if isinstance(one, Character) else None,
        ally=not one.is_enemy,
        portrait=one.portrait,
        number=number,
        turn=standing(session, one, combatant) if combatant else "out" if out_word(session, one) else None,
        statuses=tuple(is_boon for _, is_boon in sorted(statuses.items())),
        involved=involved,
    )


def token_views(
    session: Session, placed: Iterable[tuple[Creature, Point]], public: bool, involved: Container[str] = ()
) -> list[TokenView]:
    """For the players, or with `public` off for the GM."""
    fight = session.fight
    fighting = {one.id: one for one in fight.combatants} if fight and not (public and fight.hidden) else {}
    rows = [(one, fighting.get(one.id), at, one.id in involved) for one, at in placed]
    return _tokens((session.rules_alone, public), rows)


def area_view(land: Survey, zone: Zone, public: bool) -> AreaView:
    """Its name goes low on the left, in a part that this side sees."""
    cells, best = land.cells, (float("inf"), 0)
    for start, stop in land.spans[zone.name]:
        for row in range(start // cells.columns, (stop - 1) // cells.columns + 1):
            first = max(start, row * cells.columns)
            if public:
                first = land.clear.find(1, first, min(stop, (row + 1) * cells.columns))
            if first >= 0:
                best = min(best, (first % cells.columns - 2 * row, first))
    return AreaView(
        zone.name, zone.outline, cells.middle(best[1]) if land.spans[zone.name] else zone.outline[0]
    )


@lru_cache(maxsize=4)
def area_views(land: Survey, zones: tuple[Zone, ...], public: bool) -> tuple[AreaView, ...]:
    return tuple(
        area_view(land, one, public) for one in zones if not public or one.name not in land.covered_zones
    )


def drawn_map(map: Map, tokens: tuple[TokenView, ...], public: bool) -> MapView:
    land, grid = survey(map), map.grid
    zones = area_views(land, map.zones, public)
    return MapView(
        map.width, map.height, map.fog, grid.square, bool(map.image), grid.kind, grid.offset, zones, tokens
    )


def map_view(session: Session, shows_roll: bool) -> MapView | None:
    """None while all of it is covered, so that the players do not know of it."""
    map, check = session.map, session.public_check
    if map is None or not map.fog or session.scene.map_hidden:
        return None
    rolls = [roll for roll in check.rolls if is_seen(session, roll)] if check and shows_roll else []
    involved = {
        one for roll in rolls for one in (roll.side.actor, roll.target, *(aim.id for aim in roll.aims))
    }
    known = [token for token in tokens_in_play(session) if token.creature.public_label is not None]
    places = settled(map, known)
    placed = [(token.creature, places[token.key]) for token in known if token.key in places]
    tokens = token_views(session, placed, True, involved)
    # The order in which foes were added would tell who had been lying in wait.
    return drawn_map(map, tuple(sorted(tokens, key=lambda one: (one.color is None, one.name, one.at))), True)
