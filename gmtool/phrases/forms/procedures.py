"""Lines for poisons, mending, disguises, bargains and languages."""

from gmtool.errors import Refusal
from gmtool.model.creature import Dose
from gmtool.phrases.form import LineForm, RollForm, Said, SecretForm
from gmtool.phrases.forms.checks import DICE, side
from gmtool.rules.creatures.afflictions import Afflict, Antidote, RemoveAffliction, SetAfflictionSecret
from gmtool.rules.engine.play import Command
from gmtool.rules.procedures.disguise import RollDisguise, RollObserver
from gmtool.rules.procedures.languages import BeginStudy, DropStudy, RollStudy
from gmtool.rules.procedures.mending import RollMending
from gmtool.rules.procedures.negotiation import RollCon, RollHaggle
from gmtool.rules.procedures.poison import CoatWeapon, RollPoison


def _resist(said: Said) -> Command:
    victim = said.session.creature(said["WHO"])
    if not victim.exposures:
        raise Refusal(f"{victim.label} has no poison to resist.")
    return RollPoison(side(said), victim.exposures[0].poison, victim.exposures[0].potency)


def _mend(said: Said) -> Command:
    return RollMending(side(said), said.get("OWNER", said["WHO"]), said["PIECE"], "tools" not in said)


FORMS = (
    RollForm(
        f"poison WHO POISON POTENCY ({DICE})",
        "Roll a poison against its victim",
        lambda said: RollPoison(side(said), said["POISON"], said["POTENCY"]),
    ),
    RollForm(f"WHO resists ({DICE})", "Resist the poison of a coated weapon", _resist),
    LineForm(
        "<antidote WHO / WHO antidote> [POISON]",
        "Stop a poison's doses",
        lambda said: Antidote(said["WHO"], said.get("POISON", "")),
    ),
    LineForm(
        "coat WHO ITEM [with] POISON POTENCY",
        "Put poison on a weapon",
        lambda said: CoatWeapon(said["WHO"], said["ITEM"], Dose(said["POISON"], said["POTENCY"])),
    ),
    LineForm(
        "wipe WHO ITEM", "Take poison off a weapon", lambda said: CoatWeapon(said["WHO"], said["ITEM"], None)
    ),
    SecretForm(
        "afflict WHO AILMENT [NAME]",
        "Give someone an affliction",
        lambda said: Afflict(said["WHO"], said["AILMENT"], said.get("NAME", ""), "secret" in said),
    ),
    LineForm(
        "cure WHO AFFLICTION",
        "End an affliction with no roll",
        lambda said: RemoveAffliction(said["WHO"], said["AFFLICTION"]),
    ),
    LineForm(
        "conceal|hide WHO AFFLICTION",
        "Keep an affliction from the players",
        lambda said: SetAfflictionSecret(said["WHO"], said["AFFLICTION"], secret=True),
    ),
    LineForm(
        "disclose|reveal WHO AFFLICTION",
        "Show an affliction to the players",
        lambda said: SetAfflictionSecret(said["WHO"], said["AFFLICTION"], secret=False),
    ),
    RollForm(f"WHO mends [OWNER] PIECE (by TRAINING; {DICE}; without tools)", "Mend damaged gear", _mend),
    RollForm(
        f"WHO disguise as TIER... ({DICE})",
        "Put on a disguise",
        lambda said: RollDisguise(side(said), said.all("TIER")),
    ),
    RollForm(
        "RIVAL observes TARGET",
        "Try to see through a disguise",
        lambda said: RollObserver(side(said), said["TARGET"]),
    ),
    RollForm(
        f"WHO haggles PRICE ({DICE}) vs|versus RIVAL",
        "Haggle over a list price",
        lambda said: RollHaggle(side(said), side(said.rival), said["PRICE"]),
    ),
    RollForm(
        f"WHO cons|bluffs [TARGET] ({DICE}; need|dt NEED)",
        "Con or bluff someone",
        lambda said: RollCon(side(said), said.get("TARGET", ""), said.get("NEED")),
    ),
    LineForm(
        "CHARACTER begins learning NAME",
        "Start to learn a language",
        lambda said: BeginStudy(said["CHARACTER"], said["NAME"]),
    ),
    LineForm(
        "CHARACTER begins deciphering NAME (without reference)",
        "Start to decipher a language",
        lambda said: BeginStudy(said["CHARACTER"], said["NAME"], True, "reference" not in said),
    ),
    RollForm(
        "CHARACTER <learns / deciphers> TONGUE (MODIFIER; using ATTRIBUTE)",
        "Roll for a language",
        lambda said: RollStudy(side(said), said.get("LANGUAGE") or said["NAME"], "deciphers" in said),
    ),
    LineForm(
        "CHARACTER drops LANGUAGE",
        "Give up a language",
        lambda said: DropStudy(said["CHARACTER"], said["LANGUAGE"]),
    ),
)
