"""Lines that give and end statuses."""

from typing import cast

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.status import Ending, Status, Tick
from gmtool.model.tracker import HEALTH
from gmtool.phrases.form import LineForm, SecretForm
from gmtool.phrases.forms.who import creatures
from gmtool.rules.creatures.statuses import Afflict, EndStatus, ForgetStatus, GiveStatus, SetStatusSecret
from gmtool.rules.engine.lines import TypedLine
from gmtool.rules.engine.play import Command

_UNTIL: tuple[Ending, ...] = ("roll", "fight", "scene", "stretch", "shift", "day", "rest")
_EFFECTS = ("MODIFIER", "ARMOR", "NUMBER")


def named_status(line: TypedLine, name_key: str) -> Status:
    """One that the campaign knows, or a bare new one."""
    status: Status = line.get("KNOWN") or Status("", line[name_key])
    return status


def _give(line: TypedLine) -> Command:
    """With an effect the line makes the status anew. With only an ending, it is the known one."""
    known = status = named_status(line, "NAME")
    is_new = "KNOWN" not in line or any(key in line for key in _EFFECTS)
    if "on" in line and "MODIFIER" not in line:
        raise Refusal("After “on” come the rolls that a modifier is for. Give the modifier, like +1.")
    if is_new:
        harm = line.get("NUMBER", 0) * (-1 if "heals" in line else 1)
        tick = Tick(HEALTH, harm) if harm else None
        status = Status(
            "",
            known.name,
            modifier=line.get("MODIFIER", 0),
            on=line.all("ROLLED"),
            tick=tick,
            armor=line.get("ARMOR", 0),
        )
    if "until" in line or "ROUNDS" in line:
        ending = next((one for one in _UNTIL if one in line and "until" in line), "")
        status = replace(status, ends=cast(Ending, ending), rounds=line.get("ROUNDS"))
    return GiveStatus(creatures(line), status, "secret" in line, remember=is_new)


FORMS = (
    SecretForm(
        "status PEOPLE <KNOWN / NAME> (MODIFIER; on ROLLED...; armor ARMOR; <damage / heals> NUMBER;"
        f" for ROUNDS rounds|round; until [next] <{' / '.join(_UNTIL)} / cleared>)",
        "Give a status, known or new",
        _give,
    ),
    LineForm("forget status MADE", "No longer offer a status", lambda line: ForgetStatus(line["MADE"])),
    LineForm(
        "clear PEOPLE STATUS",
        "End a status, such as stealth",
        lambda line: EndStatus(creatures(line, dead_too=True), line["STATUS"]),
    ),
    SecretForm(
        "afflict WHO AILMENT [NAME]",
        "Give someone an affliction",
        lambda line: Afflict(line["WHO"], line["AILMENT"], line.get("NAME", ""), "secret" in line),
    ),
    LineForm(
        "cure WHO AFFLICTION",
        "End an affliction with no roll",
        lambda line: EndStatus((line["WHO"],), line["AFFLICTION"]),
    ),
    LineForm(
        "conceal|hide WHO BORNE",
        "Keep a status from the players",
        lambda line: SetStatusSecret(line["WHO"], line["BORNE"], secret=True),
    ),
    LineForm(
        "disclose|reveal WHO BORNE",
        "Show a status to the players",
        lambda line: SetStatusSecret(line["WHO"], line["BORNE"], secret=False),
    ),
)
