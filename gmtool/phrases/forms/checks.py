"""Lines for checks, attacks and group rolls, and for the roll in the tray."""

from msgspec.structs import replace

from gmtool.dice.pushing import Place
from gmtool.errors import Refusal
from gmtool.model.check import LooseDice, Side
from gmtool.model.ruleset import GroupMode
from gmtool.phrases.form import AmountForm, DiceForm, LineForm, RollForm, Said
from gmtool.phrases.forms.trackers import people
from gmtool.rules.checks import basic as checks
from gmtool.rules.checks.basic import RollCheck, current_check
from gmtool.rules.checks.benefits import SpendSuccess
from gmtool.rules.checks.hits import ApplyDamage
from gmtool.rules.checks.plain_dice import RollAmount
from gmtool.rules.checks.pools import usual_attack
from gmtool.rules.checks.push import Push, RedirectCondition, likeliest_push
from gmtool.rules.engine.play import Command, offered
from gmtool.rules.procedures.choosing import as_procedure
from gmtool.rules.procedures.groups import RollGroup, RollLead, SupportFirst
from gmtool.rules.procedures.healing import RollHealing
from gmtool.rules.procedures.warfare import RollWarfare

# The options that shape one creature's pool.
DICE = "MODIFIER; with ITEM...; barehanded; using ATTRIBUTE; nobonus; secret"
_NEED = "need|dt NEED"
_LOOSE = "expert|mastery; MODIFIER"


def side(said: Said) -> Side:
    modifier = said.get("MODIFIER", 0)
    if "FIXED" in said:
        return Side(fixed=said["FIXED"])
    if counts := said.get("POOL"):
        return Side(
            loose=LooseDice(counts["a"], counts["s"], counts["g"], "expert" in said), modifier=modifier
        )
    skill, focus = said.get("SKILL", ("", ""))
    return Side(
        said.get("WHO") or said.get("CHARACTER", ""),
        skill,
        said.get("FOCUS", focus),
        said.get("ATTRIBUTE", ""),
        said.all("ITEM") or (() if "barehanded" in said else None),
        modifier,
        use_bonus="nobonus" not in said,
    )


def _is_open(said: Said) -> bool:
    if "open" in said and "NEED" in said:
        raise Refusal("An open roll has no need. Leave out one of the two.")
    return "open" in said


def _check(said: Said) -> Command:
    check = RollCheck(side(said), said.get("NEED"), said.get("TARGET", ""), _is_open(said))
    command = as_procedure(said.ruleset, check)
    if isinstance(command, RollHealing):
        return replace(command, affliction=said.get("AFFLICTION", ""))
    return command


def _attack(said: Said) -> Command:
    attacker, roller = said.session.creature(said["WHO"]), side(said)
    usual = usual_attack(said.ruleset, attacker)
    meant_for = [item.used_for for item in attacker.gear if item.id in said.all("ITEM")]
    for skill in said.ruleset.skills:
        for focus in ("", *(known.name for known in skill.specializations)):
            if skill.role == "attack" and (focus or skill.name) in meant_for:
                usual = replace(usual, skill=skill.name, focus=focus)
    roller = replace(roller, skill=usual.skill, focus=usual.focus)
    return RollCheck(roller, said.get("NEED"), said["TARGET"], _is_open(said))


def _defense(said: Said) -> Command:
    defender = side(said)
    skill = defender.skill or offered(said.ruleset, said.ruleset.defense_skill, "defense skill")
    return checks.RollDefense(replace(defender, skill=skill), said["FOE"], said.get("NEED"))


def _opposed(said: Said) -> Command:
    """With no skill of its own, the other side rolls the same one."""
    first, second = side(said), side(said.rival)
    if second.actor and not second.skill:
        if not first.skill:
            raise Refusal(f"Expected a skill for {said.session.creature(second.actor).label}.")
        second = replace(second, skill=first.skill, focus=first.focus)
    warfare = said.ruleset.warfare
    if warfare and {first.skill, second.skill} - {""} == {warfare.skill}:
        return RollWarfare(first, second)
    return checks.RollOpposed(first, second)


def _split(said: Said) -> Command:
    targets = said.all("TARGET") or ("",)
    if len(targets) > 2:
        raise Refusal("Split dice: there are two parts, so at most two targets.")
    return checks.RollSplit(side(said), said.get("SHARES"), said.get("NEED"), (targets[0], targets[-1]))


def _group(said: Said, mode: GroupMode) -> Command:
    members = people(said) if "by" in said else [character.id for character in said.session.party]
    sides = tuple(replace(side(said), actor=member) for member in members)
    return RollGroup(mode, sides, said.get("NEED"), _is_open(said))


def _helped(said: Said) -> Command:
    lead = side(said)
    if "TARGET" in said:
        raise Refusal("A Helping Hand roll takes no target. Give its need instead.")
    if len(said.all("NEED")) > 1:
        raise Refusal("Give the need once.")
    members = said.all("MEMBER") or [one for one in people(said) if one != lead.actor]
    helpers = (Side(member, lead.skill, lead.focus) for member in members)
    return RollGroup("helping_hand", (lead, *helpers), said.get("NEED"), _is_open(said))


def _push(said: Said) -> Command:
    if "PLACES" not in said:
        return Push(said.get("ROLL"))
    check = current_check(said.session)
    index = said.get("ROLL", likeliest_push(said.session, check))
    dice: list[Place] = [
        (at, position) for at, group in enumerate(check.rolls[index].pool) for position in range(group.count)
    ]
    if not all(1 <= place <= len(dice) for place in said["PLACES"]):
        raise Refusal(f"Dice are held by their place from the left, which goes from 1 to {len(dice)}.")
    return Push(index, tuple(dice[place - 1] for place in said["PLACES"]))


_GROUP = f"TRAINING (by MEMBERS; MODIFIER; barehanded; using ATTRIBUTE; nobonus; {_NEED}; open; secret)"

FORMS = (
    RollForm(
        f"WHO [rolls] TRAINING ({DICE}; {_NEED}; open; <at|against TARGET / on TARGET [curing AFFLICTION]>)",
        "A check, which may have a target",
        _check,
    ),
    RollForm(f"WHO attacks|hits TARGET ({DICE}; {_NEED}; open)", "Attack with the usual weapon", _attack),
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
    LineForm(
        "support ROLL first", "Choose who gets the surplus first", lambda said: SupportFirst(said["ROLL"])
    ),
    RollForm(
        f"WHO [rolls] TRAINING ({DICE}; {_NEED}; open; at|against TARGET)"
        f" helped [by] MEMBERS ({_NEED}; open)",
        "Helping Hand: the helpers roll",
        _helped,
    ),
    RollForm("lead", "Helping Hand: the main roll", lambda said: RollLead()),
    RollForm(
        "again", "Roll the last check afresh", lambda said: checks.repeat_of(current_check(said.session))
    ),
    DiceForm("push [ROLL] (holding PLACES)", "Push the last roll", _push),
    LineForm(
        "redirect [ROLL] [to] CONDITION",
        "Move what a push cost to another condition",
        lambda said: RedirectCondition(said["CONDITION"], said.get("ROLL")),
    ),
    LineForm(
        "spend BENEFIT [for ROLL]",
        "Buy a benefit with an extra success",
        lambda said: SpendSuccess(said["BENEFIT"], said.get("ROLL")),
    ),
    LineForm(
        "refund BENEFIT [for ROLL]",
        "Give a benefit back",
        lambda said: SpendSuccess(said["BENEFIT"], said.get("ROLL"), refund=True),
    ),
    DiceForm(
        "apply [damage] [AMOUNT] [for ROLL]",
        "Apply the damage of the hit in the tray",
        lambda said: ApplyDamage(said.get("AMOUNT"), said.get("ROLL")),
    ),
    LineForm("show need|dt", "Let the players see what the roll needed", lambda said: checks.ShowNeed()),
    LineForm("hide need|dt", "Hide what the roll needed", lambda said: checks.ShowNeed(shown=False)),
    LineForm("show|reveal roll", "Show a secret roll to the players", lambda said: checks.RevealCheck()),
    LineForm("clear [tray]", "Clear the dice tray", lambda said: checks.ClearTray()),
)
