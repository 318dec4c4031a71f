"""Lines for time and rest."""

from functools import partial
from typing import get_args

from msgspec.structs import replace

from gmtool.model.ruleset import TimeUnit
from gmtool.phrases.form import LineForm
from gmtool.phrases.forms.who import creatures
from gmtool.rules.campaign.game_time import AdvanceTime, HarmOutcome, SetClock
from gmtool.rules.campaign.rest import Rest, SetRestRules
from gmtool.rules.engine.lines import TypedLine
from gmtool.rules.engine.play import Command

_FATE = "(<cured / ran>)"


def _fate(line: TypedLine) -> HarmOutcome:
    return "cured" if "cured" in line else "ran" if "ran" in line else "ask"


def _advance(unit: TimeUnit, line: TypedLine) -> Command:
    return AdvanceTime(unit, _fate(line))


def _rest(line: TypedLine) -> Command:
    return Rest(creatures(line) if any(key in line for key in ("WHO", "foes", "all")) else (), _fate(line))


def _rest_rules(line: TypedLine) -> Command:
    rules = line.session.rest_rules
    if "TRACKER" in line:
        return SetRestRules(replace(rules, refills={**rules.refills, line["TRACKER"]: "restores" in line}))
    if "statuses" in line:
        return SetRestRules(replace(rules, ends_statuses="ends" in line))
    return SetRestRules(
        replace(rules, takes=next((unit for unit in ("stretch", "shift", "day") if unit in line), "no time"))
    )


def _clock(line: TypedLine) -> Command:
    return SetClock(line.get("DAYS"), line.get("SHIFTS"), line.get("STRETCHES"))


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
