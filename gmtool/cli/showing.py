"""The show subcommand."""

import json
import time
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

import msgspec

from gmtool.model.creature import Character, Creature
from gmtool.model.session import Session
from gmtool.model.tracker import HEALTH
from gmtool.rules.campaign.game_time import clock_text
from gmtool.rules.campaign.read_aloud import as_spoken
from gmtool.rules.checks.hits import waiting_hits
from gmtool.rules.checks.results import results
from gmtool.rules.creatures.standing import is_away, lineup, out_word, trackers_of
from gmtool.rules.creatures.trackers import level_text, on_cards
from gmtool.rules.engine.wording import counted, for_gm
from gmtool.rules.procedures.listing import command_of
from gmtool.storage.campaign_file import newest_session


def _counters(session: Session, creature: Creature) -> dict[str, int]:
    trackers = (one for one in trackers_of(session.ruleset, creature) if one.drains and one.key != HEALTH)
    return {tracker.name.lower(): creature.level(tracker.key) for tracker in trackers}


def _gear(creature: Creature) -> list[dict[str, Any]]:
    return [
        {key: getattr(item, key) for key in ("name", "bonus", "max_bonus", "quantity")}
        for item in creature.gear
    ]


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
    data["armor"], data["counters"] = creature.armor, _counters(session, creature)
    data["statuses"] = [{"name": status.name} for status in creature.statuses]
    data["abilities"] = [{"name": ability.name} for ability in creature.abilities]
    data["gear"] = _gear(creature)
    if isinstance(creature, Character):
        data["away"] = creature.away
    if game.poison or game.afflictions:
        data["afflictions"] = [affliction.name for affliction in creature.afflictions]
    return {**data, "out": out_word(session, creature) or None}


def _session_data(session: Session) -> dict[str, Any]:
    last_roll: dict[str, Any] | None = None
    fight = None
    if total := session.total:
        last_roll = {
            "total": total.total,
            "successes": None,
            "passed": None,
            "need": None,
            "secret": not total.shown_at,
        }
        last_roll |= {"table": total.table, "result": as_spoken(total.result)} if total.table else {}
    elif check := session.check:
        result = results(check)[0]
        last_roll = {
            "successes": result.successes,
            "passed": result.passed,
            "need": result.need,
            "secret": check.secret,
        }
    if session.fight:
        foes = [{**_creature_data(session, foe), "hidden": foe.hidden} for foe in session.opponents]
        fight = {"round": session.fight.round, "foes": foes}
    return {
        "game": session.ruleset.id,
        "title": session.title,
        "characters": [_creature_data(session, character) for character in session.party],
        "counters": _counters(session, session.stash),
        "stash": _gear(session.stash),
        "scene": {"name": session.present_scene.name, "title": session.scene.title},
        "people": [
            {**_creature_data(session, one), "present": one.id in session.scene.people, "hidden": one.hidden}
            for one in session.people.values()
        ],
        "fight": fight,
        "hits": [
            {"attacker": hit.attacker.label, "victim": hit.victim.label, "sum": hit.sum_text}
            for hit in waiting_hits(session)
        ],
        "last_roll": last_roll,
    }


def _creature_text(session: Session, creature: Creature) -> str:
    facts = [
        *(
            f"{one.name} {level_text(creature, one.key)}"
            for one in trackers_of(session.ruleset, creature)
            if one.key in creature.maxima or one in creature.trackers or creature.level(one.key)
        ),
        f"armor {creature.armor}" * bool(creature.armor),
        *(status.name for status in creature.statuses if not status.quiet),
        *(
            f"{item.quantity} {item.name}"
            for item in creature.gear
            if item.quantity != 1 or creature is session.stash
        ),
        "away" * is_away(creature),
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
    if session.stash.gear or on_cards(session.ruleset, session.stash):
        yield f"  {_creature_text(session, session.stash)}"
    if session.scenes or session.people_here:
        yield f"Scene: {session.present_scene.name}"
    fighting = session.opponents if session.fight else ()
    yield from (f"  {_creature_text(session, one)}" for one in session.people_here if one not in fighting)
    if session.fight:
        ready = sum(standing == "ready" for _, _, standing in lineup(session))
        name = session.fight.name + ", unseen by the players" * session.fight.hidden
        yield f"{name}, round {session.fight.round}: {counted(ready, 'combatant')} yet to act"
        yield from (f"  {_creature_text(session, foe)}" for foe in session.opponents)
    for hit in waiting_hits(session):
        yield f"Waiting: {hit.attacker.label} hits {hit.victim.label}, {hit.sum_text}"
    if total := session.total:
        yield "Last roll" if total.shown_at else "Last roll, in secret"
        yield f"  {total.table or total.dice}: {total.total}" + f", {as_spoken(total.result)}" * bool(
            total.table
        )
    elif check := session.check:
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
    if options.table or options.png:
        from gmtool.table.build import table_view

        view = table_view(session, time.time())
        if options.png:
            from gmtool.cli.pictures import save_table_picture

            save_table_picture(session, view, options.png)
            if not options.json:
                return [f"Saved {options.png}"]
        data = msgspec.to_builtins(view)
        if view.map:
            del data["map"]["fog"]
    elif options.json:
        data = _session_data(session)
    else:
        return list(_session_text(session))
    return [json.dumps(data, indent=1)] if options.json else list(_outline(data))
