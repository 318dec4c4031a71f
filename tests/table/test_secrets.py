from contextlib import suppress
from itertools import product

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Side
from gmtool.rules.checks.tray import RevealCheck, ShowNeed
from gmtool.rules.combat.foes import LeaveFight, RevealFoes
from gmtool.rules.creatures.beliefs import RevealTrackers
from gmtool.rules.procedures.check import RollCheck
from gmtool.rules.procedures.negotiation import RollHaggle
from gmtool.storage.exporting.recap import recap
from gmtool.table.build import table_view
from gmtool.table.sheet import sheet_view
from tests.support import played, played_all
from tests.table.hidden_play import OPEN_PLAY, PROCEDURES, ROLES, SECRETS, Cast, fight, roll
from tests.table.scenes import ambush

GAMES = ("tides", "magitech")
PLAIN_SECRETS = [name for name in SECRETS if " at " not in name]
secrets = st.sampled_from(PLAIN_SECRETS) | st.sampled_from(list(SECRETS))


def attempt(session, command):
    """A command that the game lacks, or that makes no sense just now, changes nothing."""
    with suppress(Refusal):
        return played(session, command) if command else session
    return session


def after(session, moves, name):
    return attempt(session, moves[name](Cast(session)))


def all_that_players_get(session):
    """The table screen, the printed sheets and the recap."""
    return table_view(session), [sheet_view(session, one) for one in session.party], told_to_players(session)


def states():
    for game, procedure, role in product(GAMES, PROCEDURES, ROLES):
        session = attempt(fight(game), roll(fight(game), procedure, role))
        if session is not fight(game):
            yield session


@settings(max_examples=200)
@given(
    st.sampled_from(GAMES),
    st.sampled_from(PROCEDURES),
    st.sampled_from(ROLES),
    st.lists(secrets, min_size=1, max_size=12),
)
def test_no_secret_changes_what_the_players_get(game, procedure, role, names):
    session = attempt(fight(game), roll(fight(game), procedure, role))
    view = all_that_players_get(session)
    for name in names:
        session = after(session, SECRETS, name)
        assert all_that_players_get(session) == view, name


@given(st.sampled_from(GAMES), st.lists(st.tuples(secrets, st.sampled_from(list(OPEN_PLAY))), max_size=8))
def test_open_play_looks_the_same_with_and_without_secrets_in_between(game, steps):
    honest = scheming = fight(game)
    for secret, move in steps:
        honest = after(honest, OPEN_PLAY, move)
        scheming = after(after(scheming, SECRETS, secret), OPEN_PLAY, move)
        assert all_that_players_get(scheming) == all_that_players_get(honest)


def test_every_secret_really_happens_and_is_unseen_under_every_public_roll():
    sequels = ["secret push", "secret redirect", "secret benefit", "secret blow", "clear a secret roll"]
    everything = [name for one in SECRETS for name in (one, *sequels * (" at " in one))]
    runs = [(fight(game), everything) for game in GAMES]
    runs += [(fight("tides"), ["secret poison at hero", "secret antidote"])]
    runs += [(fight("tides"), ["secret spell at fixed", "dismiss a secret hit"])]
    runs += [(fight(game), [name]) for game in GAMES for name in SECRETS]
    runs += [(session, [name]) for session in states() for name in PLAIN_SECRETS]
    happened = set()
    for session, names in runs:
        view = table_view(session)
        for name in names:
            before, session = session, after(session, SECRETS, name)
            if session is not before:
                happened.add(name.partition(" at ")[0])
                assert table_view(session) == view, name
    assert happened == {name.partition(" at ")[0] for name in SECRETS}


def told_to_players(session):
    written = recap(session, session.log[-1].evening, for_players=True)
    return written.tally, written.lines


@pytest.mark.parametrize("game", GAMES)
def test_no_secret_changes_the_sheets_or_the_recap(game):
    session = attempt(fight(game), roll(fight(game), "attack", "mastermind"))
    told = all_that_players_get(session)
    for name in SECRETS:
        for step in (name, "secret push", "secret blow"):
            session = after(session, SECRETS, step)
            assert all_that_players_get(session) == told, name


def test_needs_and_fixed_values_and_foes_dice_do_not_show():
    for session in states():
        check = session.public_check
        if check is None or check.show_need:
            continue
        foes = {foe.id for foe in session.foes}

        def altered(one, need, foes=foes):
            side = replace(one.side, fixed=None if one.side.fixed is None else need)
            extra = (
                (replace(one.pool[0], count=1, faces=(2,)),) if one.side.actor in foes and one.pool else ()
            )
            return replace(one, side=side, pool=one.pool + extra, need=None if one.need is None else need)

        for need in (0, 9):
            other = replace(check, rolls=tuple(altered(one, need) for one in check.rolls))
            assert table_view(replace(session, public_check=other)) == table_view(session), check.procedure


ABILITY_USES = ("spell", "spell taken", "kind spell", "sure spell", "mob")


@pytest.mark.parametrize("role", ["lurker", "mastermind"])
@pytest.mark.parametrize("game", GAMES)
def test_a_hidden_target_of_an_ability_is_no_target_to_the_players(game, role):
    cast = Cast(fight(game))
    alone, both = (
        played(cast.session, cast.use(cast.hero, "Bolt", cast.fixed, *more, got=(9,)))
        for more in ((), (getattr(cast, role),))
    )
    assert all_that_players_get(alone) == all_that_players_get(both)


@pytest.mark.parametrize("role", ["lurker", "mastermind"])
@pytest.mark.parametrize("game", GAMES)
def test_a_roll_against_someone_hidden_or_gone_is_a_plain_roll(game, role):
    compared = 0
    for procedure in set(PROCEDURES) - {
        "group",
        "support",
        "help",
        "split",
        "stealth",
        "study",
        *ABILITY_USES,
    }:
        session = attempt(fight(game), roll(fight(game), procedure, role))
        if session.public_check is None:
            continue
        own = session.public_check.rolls[0]
        faces = "".join(str(face) for group in own.pool for face in group.faces)
        plain = table_view(played(fight(game), RollCheck(own.side), faces)).last_roll
        gone = played(session, LeaveFight((getattr(Cast(session), role),)))
        assert table_view(session).last_roll == plain == table_view(gone).last_roll, procedure
        compared += 1
    assert compared >= 4


def test_the_json_holds_no_private_word_and_no_id():
    for session in states():
        text = msgspec.json.encode(table_view(session)).decode()
        private = [session.present_scene.notes, session.foes[1].name, session.fight.name, session.id]
        private += [check.id for check in session.checks]
        private += [word for one in session.creatures for word in (one.notes, f'"{one.id}"')]
        private += [one.name for one in session.countdowns if not one.public]
        assert not [word for word in private if word and word in text]


def test_numbers_and_order_do_not_tell_who_lay_in_wait():
    session = ambush()
    for order in ((2, 0), (0, 1)):
        fresh = after(fight("tides"), SECRETS, "more of a shown foe")
        fresh = played_all(fresh, *(RevealFoes((fresh.foes[4 + at].id,)) for at in order))
        foes = table_view(fresh).fight.zones[0].foes
        assert [(foe.name, foe.number) for foe in foes] == [
            ("Bandit", 1),
            ("Bandit", 2),
            ("Bandit", 3),
            ("Stranger", 0),
        ]
    assert [zone.name for zone in table_view(session).fight.zones] == ["Causeway", "Ferry landing"]


def test_a_secret_cure_shows_once_it_is_revealed():
    session = after(fight("tides"), SECRETS, "secret cure at friend")
    assert not session.creature("mirel").afflictions
    assert table_view(session).characters[1].ailments == ("Marsh fever",)
    assert table_view(played(session, RevealTrackers(("mirel",)))).characters[1].ailments == ()


def test_a_price_against_a_fixed_seller_waits_for_the_need_to_be_shown():
    session = played(fight("magitech"), RollHaggle(Side("kessa"), Side(fixed=2), 200), "6666 611")
    assert table_view(session).last_roll.outcome == ()
    assert table_view(played(session, ShowNeed())).last_roll.outcome == ("Final price 170 (list price 200)",)


def test_a_hidden_foes_roll_cannot_be_shown():
    session = played(fight("tides"), RollCheck(Side(Cast(fight("tides")).mastermind, "Perception")))
    with pytest.raises(Refusal, match="Reveal the foe first"):
        played(session, RevealCheck())
