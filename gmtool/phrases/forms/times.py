"""Lines for time and rest."""

from functools import partial
from typing import get_args

from msgspec.structs import replace

from gmtool.model.ruleset import TimeUnit
from gmtool.phrases.form import LineForm
from gmtool.phrases.forms.trackers import people
from gmtool.rules.campaign.game_time import AdvanceTime, Fate, SetClock
from gmtool.rules.campaign.rest import Rest, SetRestRules
from gmtool.rules.engine.lines import Said
from gmtool.rules.engine.play import Command

_FATE = "(<cured / ran>)"


def _fate(said: Said) -> Fate:
    return "cured" if "cured" in said else "ran" if "ran" in said else "ask"


def _advance(unit: TimeUnit, said: Said) -> Command:
    return AdvanceTime(unit, _fate(said))


def _rest(said: Said) -> Command:
    return Rest(people(said) if any(key in said for key in ("WHO", "foes", "all")) else (), _fate(said))


def _rest_rules(said: Said) -> Command:
    rules = said.session.rest_rules
    if "TRACKER" in said:
        return SetRestRules(replace(rules, refills={**rules.refills, said["TRACKER"]: "restores" in said}))
    if "statuses" in said:
        return SetRestRules(replace(rules, ends_statuses="ends" in said))
    return SetRestRules(
        replace(rules, takes=next((unit for unit in ("stretch", "shift", "day") if unit in said), "no time"))
    )


def _clock(said: Said) -> Command:
    return SetClock(said.get("DAYS"), said.get("SHIFTS"), said.get("STRETCHES"))


FORMS = (
    *(
        LineForm(
            f"[next] {unit} {_FATE * (unit != 'round')}".strip(),
            f"Advance time by a {unit}",
            partial(_advance, unit),
        )
        for unit in get_args(TimeUnit)
    ),
    LineForm(
        "clock (day DAYS; shift SHIFTS; stretch STRETCHES)", "Set the clock, with no time passing", _clock
    ),
    LineForm(f"<[PEOPLE] rest|rests / rest PEOPLE> {_FATE}", "The party rests, or those named", _rest),
    LineForm(
        "rest <takes [a] <no time / stretch / shift / day>"
        " / <restores / leaves> TRACKER / <ends / keeps> statuses>",
        "Change what a rest does",
        _rest_rules,
    ),
)
