"""Lines that give and end statuses."""

from typing import cast

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.status import Ending, Status, Tick
from gmtool.model.tracker import HEALTH
from gmtool.phrases.form import LineForm, SecretForm
from gmtool.phrases.forms.trackers import people
from gmtool.rules.creatures.statuses import Afflict, EndStatus, ForgetStatus, GiveStatus, SetStatusSecret
from gmtool.rules.engine.lines import Said
from gmtool.rules.engine.play import Command

_UNTIL: tuple[Ending, ...] = ("roll", "fight", "scene", "stretch", "shift", "day", "rest")
_EFFECTS = ("MODIFIER", "ARMOR", "NUMBER")


def named_status(said: Said, name_key: str) -> Status:
    """One that the campaign knows, or a bare new one."""
    status: Status = said.get("KNOWN") or Status("", said[name_key])
    return status


def _give(said: Said) -> Command:
    """With an effect the line makes the status anew. With only an ending, it is the known one."""
    known = status = named_status(said, "NAME")
    is_new = "KNOWN" not in said or any(key in said for key in _EFFECTS)
    if "on" in said and "MODIFIER" not in said:
        raise Refusal("After “on” come the rolls that a modifier is for. Give the modifier, like +1.")
    if is_new:
        harm = said.get("NUMBER", 0) * (-1 if "heals" in said else 1)
        tick = Tick(HEALTH, harm) if harm else None
        status = Status(
            "",
            known.name,
            modifier=said.get("MODIFIER", 0),
            on=said.all("ROLLED"),
            tick=tick,
            armor=said.get("ARMOR", 0),
        )
    if "until" in said or "ROUNDS" in said:
        ending = next((one for one in _UNTIL if one in said and "until" in said), "")
        status = replace(status, ends=cast(Ending, ending), rounds=said.get("ROUNDS"))
    return GiveStatus(people(said), status, "secret" in said, remember=is_new)


FORMS = (
    SecretForm(
        "status PEOPLE <KNOWN / NAME> (MODIFIER; on ROLLED...; armor ARMOR; <damage / heals> NUMBER;"
        f" for ROUNDS rounds|round; until [next] <{' / '.join(_UNTIL)} / cleared>)",
        "Give a status, known or new",
        _give,
    ),
    LineForm("forget status MADE", "No longer offer a status", lambda said: ForgetStatus(said["MADE"])),
    LineForm(
        "clear PEOPLE STATUS",
        "End a status, such as stealth",
        lambda said: EndStatus(people(said, dead_too=True), said["STATUS"]),
    ),
    SecretForm(
        "afflict WHO AILMENT [NAME]",
        "Give someone an affliction",
        lambda said: Afflict(said["WHO"], said["AILMENT"], said.get("NAME", ""), "secret" in said),
    ),
    LineForm(
        "cure WHO AFFLICTION",
        "End an affliction with no roll",
        lambda said: EndStatus((said["WHO"],), said["AFFLICTION"]),
    ),
    LineForm(
        "conceal|hide WHO BORNE",
        "Keep a status from the players",
        lambda said: SetStatusSecret(said["WHO"], said["BORNE"], secret=True),
    ),
    LineForm(
        "disclose|reveal WHO BORNE",
        "Show a status to the players",
        lambda said: SetStatusSecret(said["WHO"], said["BORNE"], secret=False),
    ),
)
