"""Lines for checks, attacks and group rolls."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Side
from gmtool.model.ruleset import GroupMode
from gmtool.phrases.form import AmountForm, RollForm
from gmtool.phrases.forms.trackers import people
from gmtool.rules.checks.plain_dice import RollAmount
from gmtool.rules.checks.pools import attack_with
from gmtool.rules.checks.tray import current_check
from gmtool.rules.creatures.standing import lineup
from gmtool.rules.engine.lines import DICE, Said
from gmtool.rules.engine.play import Command, offered
from gmtool.rules.procedures.check import RollCheck, RollDefense, RollMob
from gmtool.rules.procedures.groups import RollGroup, RollLead
from gmtool.rules.procedures.listing import claimed, command_of
from gmtool.rules.procedures.opposed import RollOpposed
from gmtool.rules.procedures.split import RollSplit

_NEED = "need|dt NEED"
_LOOSE = "expert|mastery; MODIFIER"


def _is_open(said: Said) -> bool:
    if "open" in said and "NEED" in said:
        raise Refusal("An open roll has no need. Leave out one of the two.")
    return "open" in said


def _check(said: Said) -> Command:
    return claimed(
        said.ruleset,
        RollCheck(said.side, said.get("NEED"), said.get("TARGET", ""), _is_open(said), "on" in said),
    )


def _attack(said: Said) -> Command:
    attacker = said.session.creature(said["WHO"])
    attack = attack_with(said.ruleset, attacker, said.side.items)
    return RollCheck(
        replace(said.side, skill=attack.skill, focus=attack.focus),
        said.get("NEED"),
        said["TARGET"],
        _is_open(said),
    )


def _mob(said: Said) -> Command:
    """A word for many leaves out those in reserve, and those who lie in wait while others are seen."""
    session, attackers = said.session, people(said)
    if "WHO" not in said:
        ready = {
            one.id: one
            for one, _, standing in lineup(session)
            if standing != "reserve" and one.id in attackers
        }
        attackers = tuple(key for key, one in ready.items() if one.public_label) or tuple(ready) or attackers
    elif len(attackers) == 1:
        return _attack(said)
    if "NEED" in said or "open" in said or replace(said.side, actor="", modifier=0) != Side():
        raise Refusal("Several who attack at once take only a modifier.")
    return RollMob(attackers, said["TARGET"], said.side.modifier)


def _defense(said: Said) -> Command:
    defender = said.side
    skill = defender.skill or offered(said.ruleset, said.ruleset.defense_skill, "defense skill")
    return RollDefense(replace(defender, skill=skill), said["FOE"], said.get("NEED"))


def _opposed(said: Said) -> Command:
    """With no skill of its own, the other side rolls the same one."""
    first, second = said.side, said.rival.side
    if second.actor and not (second.skill or second.attribute):
        if not (first.skill or first.attribute):
            raise Refusal(f"Expected a skill for {said.session.creature(second.actor).label}.")
        second = replace(
            second, skill=first.skill, focus=first.focus, attribute="" if first.skill else first.attribute
        )
    elif second.actor and "SKILL" not in said.rival and "SCORE" not in said.rival:
        second = replace(second, skill=first.skill, focus=first.focus)
    return claimed(said.ruleset, RollOpposed(first, second))


def _split(said: Said) -> Command:
    targets = said.all("TARGET") or ("",)
    if len(targets) > 2:
        raise Refusal("Split dice: there are two parts, so at most two targets.")
    return RollSplit(said.side, said.get("SHARES"), said.get("NEED"), (targets[0], targets[-1]))


def _group(said: Said, mode: GroupMode) -> Command:
    members = people(said) if "by" in said else [character.id for character in said.session.present]
    sides = tuple(replace(said.side, actor=member) for member in members)
    return RollGroup(mode, sides, said.get("NEED"), _is_open(said))


def _helped(said: Said) -> Command:
    lead = said.side
    if "TARGET" in said:
        raise Refusal("A Helping Hand roll takes no target. Give its need instead.")
    if len(said.all("NEED")) > 1:
        raise Refusal("Give the need once.")
    members = said.all("MEMBER") or [one for one in people(said) if one != lead.actor]
    helpers = (
        Side(member, lead.skill, lead.focus, "" if lead.skill else lead.attribute) for member in members
    )
    return RollGroup("helping_hand", (lead, *helpers), said.get("NEED"), _is_open(said))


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
        "[roll] DICE", "Add up dice, like 2d6+3", lambda said: RollAmount(said["DICE"], "secret" in said)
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
    RollForm(f"GROUP {_GROUP}", "Everyone rolls for themselves", lambda said: _group(said, "no_help")),
    RollForm(f"weak [link] {_GROUP}", "The weakest rolls for all", lambda said: _group(said, "weak_link")),
    RollForm(f"support {_GROUP}", "All roll, and pass on the surplus", lambda said: _group(said, "support")),
    RollForm(
        f"WHO [rolls] TRAINING ({DICE}; {_NEED}; open; at|against TARGET)"
        f" helped [by] MEMBERS ({_NEED}; open)",
        "Helping Hand: the helpers roll",
        _helped,
    ),
    RollForm("lead", "Helping Hand: the main roll", lambda said: RollLead()),
    RollForm("again", "Roll the last check afresh", lambda said: command_of(current_check(said.session))),
)
