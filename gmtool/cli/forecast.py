"""The forecast subcommand."""

import json
from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from typing import Any

from gmtool.cli.names import called
from gmtool.control.folders import data_folder
from gmtool.control.forecasting import running_totals
from gmtool.errors import Refusal
from gmtool.model.fight import Encounter
from gmtool.model.session import Session
from gmtool.phrases.names import Name
from gmtool.rules.combat.forecast import report
from gmtool.rules.combat.forecast.matchup import Tactics, matchup_of, varied
from gmtool.rules.combat.forecast.report import Lineups
from gmtool.rules.combat.forecast.results import Totals
from gmtool.rules.engine.wording import one_of, percent
from gmtool.storage.campaign_file import newest_session


def _encounter(session: Session, typed: str) -> Encounter | None:
    names = [Name(one.name, one) for one in session.encounters]
    if typed:
        encounter: Encounter = called(typed, names, "encounter")
        return encounter
    if session.fight is None:
        choices = f"Name an encounter: {one_of([name.label for name in names])}." if names else ""
        raise Refusal(f"No fight is running. {choices or 'Start one, or prepare an encounter.'}")
    return None


def _figures(session: Session, lineups: Lineups, totals: Totals) -> dict[str, Any]:
    return {
        "fights": totals.fights,
        "word": report.word_for(lineups, totals).lower(),
        "wins": totals.wins,
        "margin": totals.margin,
        "cut_off": totals.cut_off,
        "rounds": totals.share(totals.rounds),
        "down": report.down_shares(lineups, totals),
        "at_risk": [{"name": name, "out": chance} for name, chance in report.risks(lineups, totals)],
        "costs": report.mean_costs(session.ruleset, totals),
    }


def _lines(session: Session, lineups: Lineups, foe: str, played: dict[int, Totals]) -> Iterator[str]:
    totals = played[0]
    yield f"{report.word_for(lineups, totals)}: {report.foes_text(lineups)}"
    yield f"{report.wins_text(totals)} {report.margin_text(totals)}."
    yield from filter(None, [report.cut_off_text(totals)])
    shares = (f"{count}: {percent(share)}" for count, share in enumerate(report.down_shares(lineups, totals)))
    yield f"Characters out, in {report.fights_text(totals)}: {', '.join(shares)}."
    yield report.risk_text(lineups, totals)
    yield report.cost_text(session.ruleset, totals)
    for change, word in ((1, "more"), (-1, "fewer")):
        if change in played:
            yield f"One {foe} {word}: {report.change_summary(lineups, played[change])}."
    yield from ("", *lineups.choices, report.left_out_text(lineups))


def run_forecast(options: Namespace) -> list[str]:
    session = newest_session(options.session, data_folder())
    encounter = _encounter(session, " ".join(options.encounter).strip())
    matchup = matchup_of(session, encounter, Tactics(options.reckless, options.first))
    lineups = report.lineups_of(matchup)
    foes = [Name(name, name) for name in lineups.foes]
    foe = called(options.vary, foes, "foe in this fight") if options.vary else foes[0].value
    # They take twice as long again, which a script should have to ask for.
    others = varied(matchup, foe) if options.vary or not options.json else {}
    try:
        played = {
            change: deque(running_totals(one, options.fights, options.seed), maxlen=1).pop()
            for change, one in {0: matchup, **others}.items()
        }
    except KeyboardInterrupt:
        raise Refusal("The forecast was stopped.") from None
    if not options.json:
        return list(_lines(session, lineups, foe, played))
    figures = {change: _figures(session, lineups, totals) for change, totals in played.items()}
    data = {
        **figures[0],
        "seed": options.seed,
        "foes": lineups.foes,
        "varied": {"foe": foe, "more": figures.get(1), "fewer": figures.get(-1)} if options.vary else None,
        "choices": lineups.choices,
        "left_out": lineups.left_out,
    }
    return [json.dumps(data, indent=1)]
