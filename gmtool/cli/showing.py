"""The show subcommand."""

import json
import time
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

import msgspec

from gmtool.model.creature import Creature
from gmtool.model.session import Session
from gmtool.rules.campaign.game_time import clock_text
from gmtool.rules.checks.results import results
from gmtool.rules.creatures.standing import lineup, out_word
from gmtool.rules.creatures.trackers import level_text
from gmtool.rules.engine.wording import counted, for_gm
from gmtool.rules.procedures.listing import command_of
from gmtool.storage.campaign_file import newest_session


def _creature_data(session: Session, creature: Creature) -> dict[str, Any]:
    game = session.ruleset
    data: dict[str, Any] = {
        "name": creature.label,
        "health": creature.health,
        "max_health": creature.max_health,
    }
    if strain := game.push_tracker:
        data["stress"] = creature.level(strain.key)
    if game.conditions:
        data["conditions"] = {
            one.name.lower(): level for one in game.conditions if (level := creature.level(one.key))
        }
    if game.gear:
        data["gear"] = [{"name": i.name, "bonus": i.bonus, "max_bonus": i.max_bonus} for i in creature.gear]
    if game.poison or game.afflictions:
        data["afflictions"] = [affliction.name for affliction in creature.afflictions]
    return {**data, "out": out_word(session, creature) or None}


def _session_data(session: Session) -> dict[str, Any]:
    last_roll, fight = None, None
    if check := session.check:
        result = results(check)[0]
        last_roll = {
            "successes": result.successes,
            "passed": result.passed,
            "need": result.need,
            "secret": check.secret,
        }
    if session.fight:
        foes = [{**_creature_data(session, foe), "hidden": foe.hidden} for foe in session.foes]
        fight = {"round": session.fight.round, "foes": foes}
    return {
        "game": session.ruleset.id,
        "title": session.title,
        "characters": [_creature_data(session, character) for character in session.party],
        "fight": fight,
        "last_roll": last_roll,
    }


def _creature_text(session: Session, creature: Creature) -> str:
    facts = [
        *(
            f"{one.name} {level_text(creature, one.key)}"
            for one in session.ruleset.trackers
            if one.drains or creature.level(one.key)
        ),
        *(affliction.name for affliction in creature.afflictions),
        *(f"{item.name} {item.bonus}/{item.max_bonus}" for item in creature.gear if item.max_bonus),
        out_word(session, creature),
        "hidden" if creature.public_label is None else "",
    ]
    return f"{creature.label}: {', '.join(filter(None, facts))}"


def _session_text(session: Session) -> Iterator[str]:
    yield ", ".join(filter(None, (session.title, session.ruleset.name, clock_text(session))))
    yield from (f"  {_creature_text(session, character)}" for character in session.party)
    if not session.party:
        yield "  There are no characters yet."
    if session.fight:
        ready = sum(standing == "ready" for _, _, standing in lineup(session))
        name = session.fight.name + ", unseen by the players" * session.fight.hidden
        yield f"{name}, round {session.fight.round}: {counted(ready, 'combatant')} yet to act"
        yield from (f"  {_creature_text(session, foe)}" for foe in session.foes)
    if check := session.check:
        yield "Last roll, in secret" if check.secret else "Last roll"
        command = command_of(check)
        rolls = [command.roll_sentence(session, check, at) for at in range(len(check.rolls))]
        yield from (f"  {for_gm(sentence)}" for sentence in (*rolls, *command.consequences(session, check)))


def _outline(data: Any, indent: str = "") -> Iterator[str]:
    """Nested data as indented lines, with nothing left out."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data, 1):
        inner = list(value.values()) if isinstance(value, dict) else value
        if not isinstance(inner, list | tuple):
            yield f"{indent}{key}: {'none' if value is None else value}"
        elif any(isinstance(one, dict | list | tuple) for one in inner):
            yield f"{indent}{key}:"
            yield from _outline(value, indent + "  ")
        else:
            flat = [f"{name} {one}" for name, one in value.items()] if isinstance(value, dict) else value
            yield f"{indent}{key}: {', '.join(map(str, flat)) or 'none'}"


def run_show(options: Namespace) -> list[str]:
    from gmtool.control.folders import data_folder

    session = newest_session(options.session, data_folder())
    if options.table:
        from gmtool.table.build import table_view

        data = msgspec.to_builtins(table_view(session, time.time()))
    elif options.json:
        data = _session_data(session)
    else:
        return list(_session_text(session))
    return [json.dumps(data, indent=1)] if options.json else list(_outline(data))
