"""Lines for checks, attacks and group rolls, and for the roll in the tray."""

from msgspec.structs import replace

from gmtool.dice.pushing import Place
from gmtool.errors import Refusal
from gmtool.model.check import Side
from gmtool.model.ruleset import GroupMode
from gmtool.phrases.form import AmountForm, DiceForm, LineForm, RollForm
from gmtool.phrases.forms.trackers import people
from gmtool.rules.checks.benefits import SpendSuccess
from gmtool.rules.checks.hits import ApplyDamage
from gmtool.rules.checks.plain_dice import RollAmount
from gmtool.rules.checks.pools import usual_attack
from gmtool.rules.checks.push import Push, RedirectCondition, likeliest_push
from gmtool.rules.checks.tray import ClearTray, RevealCheck, ShowNeed, current_check
from gmtool.rules.engine.lines import DICE, Said
from gmtool.rules.engine.play import Command, offered
from gmtool.rules.procedures.check import RollCheck, RollDefense
from gmtool.rules.procedures.groups import RollGroup, RollLead, SupportFirst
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
        said.ruleset, RollCheck(said.side, said.get("NEED"), said.get("TARGET", ""), _is_open(said))
    )


def _attack(said: Said) -> Command:
    attacker, roller = said.session.creature(said["WHO"]), said.side
    usual = usual_attack(said.ruleset, attacker)
    meant_for = [item.used_for for item in attacker.gear if item.id in said.all("ITEM")]
    for skill in said.ruleset.skills:
        for focus in ("", *(known.name for known in skill.specializations)):
            if skill.role == "attack" and (focus or skill.name) in meant_for:
                usual = replace(usual, skill=skill.name, focus=focus)
    roller = replace(roller, skill=usual.skill, focus=usual.focus)
    return RollCheck(roller, said.get("NEED"), said["TARGET"], _is_open(said))


def _defense(said: Said) -> Command:
    defender = said.side
    skill = defender.skill or offered(said.ruleset, said.ruleset.defense_skill, "defense skill")
    return RollDefense(replace(defender, skill=skill), said["FOE"], said.get("NEED"))


def _opposed(said: Said) -> Command:
    """With no skill of its own, the other side rolls the same one."""
    first, second = said.side, said.rival.side
    if second.actor and not second.skill:
        if not first.skill:
            raise Refusal(f"Expected a skill for {said.session.creature(second.actor).label}.")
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
        f"WHO [rolls] TRAINING ({DICE}; {_NEED}; open; <at|against TARGET / on TARGET>)",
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
    RollForm("again", "Roll the last check afresh", lambda said: command_of(current_check(said.session))),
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
    LineForm("show need|dt", "Let the players see what the roll needed", lambda said: ShowNeed()),
    LineForm("hide need|dt", "Hide what the roll needed", lambda said: ShowNeed(shown=False)),
    LineForm("show|reveal roll", "Show a secret roll to the players", lambda said: RevealCheck()),
    LineForm("clear [tray]", "Clear the dice tray", lambda said: ClearTray()),
)
