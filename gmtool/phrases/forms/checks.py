"""Lines for checks, attacks and group rolls."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Side
from gmtool.model.ruleset import GroupMode
from gmtool.phrases.form import AmountForm, RollForm
from gmtool.phrases.forms.who import creatures
from gmtool.rules.checks.plain_dice import RollAmount
from gmtool.rules.checks.pools import attack_with
from gmtool.rules.checks.tray import current_check
from gmtool.rules.creatures.standing import lineup
from gmtool.rules.engine.lines import DICE, TypedLine
from gmtool.rules.engine.play import Command, offered
from gmtool.rules.procedures.check import RollCheck, RollDefense, RollMob
from gmtool.rules.procedures.groups import RollGroup, RollLead
from gmtool.rules.procedures.listing import claimed, command_of
from gmtool.rules.procedures.opposed import RollOpposed
from gmtool.rules.procedures.split import RollSplit

_NEED = "need|dt NEED"
_LOOSE = "expert|mastery; MODIFIER"


def _is_open(line: TypedLine) -> bool:
    if "open" in line and "NEED" in line:
        raise Refusal("An open roll has no need. Leave out one of the two.")
    return "open" in line


def _check(line: TypedLine) -> Command:
    return claimed(
        line.ruleset,
        RollCheck(line.side, line.get("NEED"), line.get("TARGET", ""), _is_open(line), "on" in line),
    )


def _attack(line: TypedLine) -> Command:
    attacker = line.session.creature(line["WHO"])
    attack = attack_with(line.ruleset, attacker, line.side.items)
    return RollCheck(
        replace(line.side, skill=attack.skill, focus=attack.focus),
        line.get("NEED"),
        line["TARGET"],
        _is_open(line),
    )


def _mob(line: TypedLine) -> Command:
    """A word for many leaves out those in reserve, and those who lie in wait while others are seen."""
    session, attackers = line.session, creatures(line)
    if "WHO" not in line:
        ready = {
            one.id: one
            for one, _, standing in lineup(session)
            if standing != "reserve" and one.id in attackers
        }
        attackers = tuple(key for key, one in ready.items() if one.public_label) or tuple(ready) or attackers
    elif len(attackers) == 1:
        return _attack(line)
    if "NEED" in line or "open" in line or replace(line.side, actor="", modifier=0) != Side():
        raise Refusal("Several who attack at once take only a modifier.")
    return RollMob(attackers, line["TARGET"], line.side.modifier)


def _defense(line: TypedLine) -> Command:
    defender = line.side
    skill = defender.skill or offered(line.ruleset, line.ruleset.defense_skill, "defense skill")
    return RollDefense(replace(defender, skill=skill), line["FOE"], line.get("NEED"))


def _opposed(line: TypedLine) -> Command:
    """With no skill of its own, the other side rolls the same one."""
    first, second = line.side, line.rival.side
    if second.actor and not (second.skill or second.attribute):
        if not (first.skill or first.attribute):
            raise Refusal(f"Expected a skill for {line.session.creature(second.actor).label}.")
        second = replace(
            second, skill=first.skill, focus=first.focus, attribute="" if first.skill else first.attribute
        )
    elif second.actor and "SKILL" not in line.rival and "SCORE" not in line.rival:
        second = replace(second, skill=first.skill, focus=first.focus)
    return claimed(line.ruleset, RollOpposed(first, second))


def _split(line: TypedLine) -> Command:
    targets = line.all("TARGET") or ("",)
    if len(targets) > 2:
        raise Refusal("Split dice: there are two parts, so at most two targets.")
    return RollSplit(line.side, line.get("SHARES"), line.get("NEED"), (targets[0], targets[-1]))


def _group(line: TypedLine, mode: GroupMode) -> Command:
    members = creatures(line) if "by" in line else [character.id for character in line.session.present]
    sides = tuple(replace(line.side, actor=member) for member in members)
    return RollGroup(mode, sides, line.get("NEED"), _is_open(line))


def _helped(line: TypedLine) -> Command:
    lead = line.side
    if "TARGET" in line:
        raise Refusal("A Helping Hand roll takes no target. Give its need instead.")
    if len(line.all("NEED")) > 1:
        raise Refusal("Give the need once.")
    members = line.all("MEMBER") or [one for one in creatures(line) if one != lead.actor]
    helpers = (
        Side(member, lead.skill, lead.focus, "" if lead.skill else lead.attribute) for member in members
    )
    return RollGroup("helping_hand", (lead, *helpers), line.get("NEED"), _is_open(line))


_GROUP = f"TRAINING (by MEMBERS; MODIFIER; barehanded; using ATTRIBUTE; nobonus; {_NEED}; open; secret)"

FORMS = (
    RollForm(
        f"WHO [rolls] TRAINING ({DICE}; {_NEED}; open; <at|against TARGET / on TARGET>)",
        "A check, which may have a target",
        _check,
    ),
    RollForm(f"WHO attacks|hits TARGET ({DICE}; {_NEED}; open)", "Attack with the usual weapon", _attack),
    RollForm(f"PEOPLE attack TARGET ({DICE}; {_NEED}; open)", "Each makes their usual attack", _mob),
    RollForm(
        f"WHO defends [against] FOE (by TRAINING; {DICE}; {_NEED})", "Defend against a foe's attack", _defense
    ),
    RollForm(f"POOL ({_LOOSE}; {_NEED}; open; secret)", "Dice with no character, like 7d", _check),
    AmountForm(
        "[roll] DICE", "Add up dice, like 2d6+3", lambda line: RollAmount(line["DICE"], "secret" in line)
    ),
    RollForm(
        f"<WHO [rolls] TRAINING ({DICE}) / POOL ({_LOOSE})>"
        f" vs|versus <WHO [TRAINING] ({DICE}) / POOL ({_LOOSE}) / FIXED>",
        "Two sides roll against each other",
        _opposed,
    ),
    RollForm(
        f"split WHO TRAINING ({DICE}; {_NEED}; at TARGET...; first SHARES)",
        "Split one pool between two actions",
        _split,
    ),
    RollForm(f"GROUP {_GROUP}", "Everyone rolls for themselves", lambda line: _group(line, "no_help")),
    RollForm(f"weak [link] {_GROUP}", "The weakest rolls for all", lambda line: _group(line, "weak_link")),
    RollForm(f"support {_GROUP}", "All roll, and pass on the surplus", lambda line: _group(line, "support")),
    RollForm(
        f"WHO [rolls] TRAINING ({DICE}; {_NEED}; open; at|against TARGET)"
        f" helped [by] MEMBERS ({_NEED}; open)",
        "Helping Hand: the helpers roll",
        _helped,
    ),
    RollForm("lead", "Helping Hand: the main roll", lambda line: RollLead()),
    RollForm("again", "Roll the last check afresh", lambda line: command_of(current_check(line.session))),
)
