"""Whatever is played, in whatever order, the session stays sound."""

import re
from contextlib import suppress
from functools import partial
from random import Random

import msgspec
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from gmtool.control.controller import Controller
from gmtool.dice.sources import RandomDice
from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.rules.campaign.maps.following import follow_map
from gmtool.rules.campaign.maps.survey import survey
from gmtool.rules.checks.hits import hits_of
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.checks.stakes import push_stakes
from gmtool.rules.combat.fights import StartFight
from gmtool.rules.creatures.beliefs import believed_level
from gmtool.rules.creatures.sheets import sheet_fault
from gmtool.rules.creatures.standing import actions_per_round, lineup
from gmtool.rules.engine.play import Play
from gmtool.rules.engine.running import run
from gmtool.rules.procedures.listing import command_of
from gmtool.storage.rulesets import starting_points
from tests.rules.random_play import COMMANDS, random_command
from tests.support import (
    MAGITECH_WORDS,
    TIDES_WORDS,
    consequences,
    forecast,
    magitech,
    newcomers,
    played,
    tides,
)

# These need what another command has just left behind, or leave it, so they are played more often.
CHAINED = "Push ApplyDamage SpendSuccess RedirectCondition RollLead RollGroup RollCheck RollPoison AdjustGear"
WEIGHTED = COMMANDS + [command for command in COMMANDS if command.__name__ in CHAINED.split()] * 3


def assert_sound(session):
    for creature in (*session.characters, *session.foes):
        assert not sheet_fault(session.ruleset, creature)
        assert 0 <= creature.health <= creature.max_health
        assert 0 <= believed_level(creature, "health") <= creature.max_health
        assert all(
            creature.level(one.key) <= session.house_rules.out_at_level for one in session.ruleset.conditions
        )
        assert all(0 <= item.bonus <= item.max_bonus for item in creature.gear)
    everyone = lineup(session)
    assert len(everyone) == (len(session.fight.combatants) if session.fight else 0)
    for creature, combatant, _ in everyone:
        assert 0 <= combatant.actions_left <= actions_per_round(session, creature)
        assert combatant.zone in ("", *session.fight.zones)
    # People may share an alias, since they are not numbered.
    numbered = (foe for foe in session.foes if foe.public_number or foe.id not in session.people)
    labels = [foe.public_label for foe in numbered if foe.public_label]
    tokens = session.map.tokens if session.map else {}
    for foe in session.foes:
        assert foe.fogged == (foe.id in tokens and not survey(session.map).is_clear(tokens[foe.id]))
    for _, combatant, _ in everyone:
        if combatant.id in tokens and combatant.zone in survey(session.map).spans:
            assert combatant.zone == survey(session.map).zone_at(tokens[combatant.id])
    assert len(set(labels)) == len(labels)
    assert msgspec.json.decode(msgspec.json.encode(session), type=Session) == session


class Evening(RuleBasedStateMachine):
    @initialize(
        game=st.sampled_from([tides, magitech, *(partial(newcomers, game) for game in starting_points())]),
        fighting=st.booleans(),
    )
    def begin(self, game, fighting):
        self.start = played(game(), StartFight(game().encounters[0].id)) if fighting else game()
        self.saved = msgspec.json.encode(self.start)
        self.controller = Controller(self.start, RandomDice(1))

    @rule(command=st.sampled_from(WEIGHTED), seed=st.integers(0, 10**6))
    def play(self, command, seed):
        self.controller.dispatch(random_command(self.controller.session, Random(seed), command))

    @invariant()
    def is_sound(self):
        assert_sound(self.controller.session)

    def teardown(self):
        if hasattr(self, "controller"):
            end, stack = self.controller.session, self.controller.undo_stack
            while stack.undo_name:
                self.controller.undo()
            assert msgspec.json.encode(self.controller.session) == self.saved
            while stack.redo_name:
                self.controller.redo()
            assert self.controller.session == end


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    max_examples=20,
    stateful_step_count=50,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)


def evening(game, seed, steps=250):
    """Each command that was carried out, with the session before it and its outcome."""
    random, dice = Random(seed), RandomDice(seed)
    session = played(game(), StartFight(game().encounters[seed % 2].id))
    for _ in range(steps):
        command = random_command(session, random, random.choice(WEIGHTED))
        with suppress(Refusal):
            outcome = run(session, command, dice)
            yield session, command, outcome
            session = outcome.session


@pytest.fixture(scope="module")
def evenings():
    seeds = {tides: 40, magitech: 40} | {partial(newcomers, game): 8 for game in starting_points()}
    return {
        game: [step for seed in range(most) for step in evening(game, seed)] for game, most in seeds.items()
    }


def test_random_play_reaches_every_command(evenings):
    missed = set(COMMANDS) - {type(command) for steps in evenings.values() for _, command, _ in steps}
    # One that needs a rare state is tried again in every state that was reached.
    for seed, (session, _, _) in enumerate(step for steps in evenings.values() for step in steps):
        for command in list(missed):
            with suppress(Refusal):
                run(session, random_command(session, Random(seed), command), RandomDice(seed))
                missed.remove(command)
    assert not missed


def test_every_state_can_be_previewed_and_told(evenings):
    for before, command, outcome in (step for steps in evenings.values() for step in steps):
        session = outcome.session
        assert outcome.step
        if isinstance(command, RollCommand):
            assert all(-1e-9 <= one.chance <= 1 + 1e-9 for one in forecast(command.plan(before)))
        if check := session.check:
            consequences(session, check)
            for index in range(len(check.rolls)):
                hits_of(session, check, index)
                push_stakes(session, check, index)
            with suppress(Refusal):
                command_of(check).plan(session)


def test_no_command_leaves_the_map_out_of_step(evenings):
    steps = [step for steps in evenings.values() for step in steps]
    for _, command, outcome in steps:
        follow_map(play := Play(outcome.session, RandomDice(0), str, 0, 0))
        assert (play.session, play.entries) == (outcome.session, []), command
    assert sum(any(foe.fogged for foe in outcome.session.foes) for _, _, outcome in steps) > 100


def new_entries(before, outcome):
    log = outcome.session.log
    return [log[at] for at in range(len(before.log), len(log))]


def test_the_players_log_names_nothing_secret(evenings):
    for before, command, outcome in (step for steps in evenings.values() for step in steps):
        foes = (*before.foes, *outcome.session.foes)
        known = {foe.public_name for foe in foes if foe.public_label}
        unknown = {name for foe in foes for name in (foe.name, foe.public_name)} - known
        unknown |= {encounter.name for encounter in before.encounters}
        for entry in new_entries(before, outcome):
            words = entry.for_players or ""
            assert not [name for name in unknown if name in words], entry
            assert "(now " not in words
            assert not (words and getattr(command, "secret", False)), entry
            if entry.check and not entry.check.show_need:
                assert not re.search("needs|passes|extra", words), entry


@pytest.mark.parametrize(
    ("game", "foreign"), [(tides, MAGITECH_WORDS), (magitech, TIDES_WORDS)], ids=["tides", "magitech"]
)
def test_a_game_never_speaks_of_the_other(evenings, game, foreign):
    for before, command, outcome in evenings[game]:
        words = [outcome.step, *outcome.warnings, *(entry.text for entry in new_entries(before, outcome))]
        if isinstance(command, RollCommand):
            plan = command.plan(before)
            words += [*plan.explanations, *plan.notes, *map(str, forecast(plan))]
        assert not foreign.search(" ".join(words)), command
