"""Lines that put abilities and talents on a sheet, and that use an ability."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.ability import Ability, Dose, Effect, Expense
from gmtool.model.status import Status
from gmtool.phrases.form import LineForm, RollForm
from gmtool.phrases.forms.statuses import named_status
from gmtool.phrases.forms.who import creatures
from gmtool.rules.checks.effects import UseAbility
from gmtool.rules.creatures.abilities import RemoveFromSheet, SaveAbility, SaveTalent
from gmtool.rules.creatures.items import GiveItem
from gmtool.rules.engine.lines import DICE, TypedLine
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.records import by_id
from gmtool.rules.procedures.abilities import in_zone, using


def _ability(line: TypedLine) -> Command:
    side, status = line.side, named_status(line, "GIVEN") if "gives" in line else None
    poison = Dose(line["POISON"], line["POTENCY"]) if "POISON" in line else None
    effect = Effect(line.get("AMOUNT", 0), line.get("HEALING", 0), "success" in line, status, poison)
    costs = (Expense(line.get("TRACKER") or line["SUPPLY"], line["COST"]),) if "costs" in line else ()
    if "rolls" not in line and ("NEED" in line or "MODIFIER" in line or effect.per_success):
        raise Refusal("That needs a roll. Say what it rolls, like “rolls athletics”.")
    if "rolls" not in line and (unknown := line["NAME"].partition(" rolls ")[2]):
        raise Refusal(f"{line.ruleset.name} has no skill or attribute called {unknown}.")
    ability = Ability(
        "",
        line["NAME"],
        line.get("TEXT", ""),
        side.skill,
        side.focus,
        side.attribute,
        side.modifier,
        line.get("NEED"),
        "one" if "one" in line else "zone" if "zone" in line else "several",
        costs,
        line.get("USES"),
        effect=effect,
    )
    return SaveAbility(creatures(line), ability)


def _talent(line: TypedLine) -> Command:
    talent = Status(
        "", line["NAME"], modifier=line.get("MODIFIER", 0), on=line.all("ROLLED"), text=line.get("TEXT", "")
    )
    return SaveTalent(
        creatures(line),
        replace(talent, armor=line.get("ARMOR", 0), expert="expert" in line, optional="optional" in line),
    )


def _targets(line: TypedLine) -> tuple[str, ...]:
    session = line.session
    if "ZONE" in line:
        user = session.creature(line["WHO"])
        effect = next((one.effect for one in user.abilities if one.id == line["ABILITY"]), Effect())
        if not (there := in_zone(session, user, effect, line["ZONE"], "on" in line)):
            raise Refusal(f"It would reach nobody in {line['ZONE']}.")
        return there
    return creatures(line) if any(word in line for word in ("party", "foes", "all")) else line.all("TARGET")


def _use(line: TypedLine) -> Command:
    helps = True if "on" in line else None
    command = using(line.session, line.side, line["ABILITY"], _targets(line), helps, line.get("NEED"))
    if isinstance(command, UseAbility) and "GOT" in line:
        raise Refusal("That ability has no roll.")
    return replace(command, secret="secret" in line)


def _copy(line: TypedLine) -> Command:
    owner, takers = line.session.creature(line["OWNER"]), creatures(line)
    if item := owner.item(line.get("PIECE", "")):
        return GiveItem(takers, replace(item, bonus=item.max_bonus, coating=None), max(1, item.quantity))
    if ability := next((one for one in owner.abilities if one.id == line["LEARNED"]), None):
        return SaveAbility(takers, ability)
    return SaveTalent(takers, by_id(owner.talents, line["LEARNED"], "talent"))


FORMS = (
    RollForm(
        f"WHO [casts] ABILITY ({DICE}; need|dt NEED; <at|against / on> AIMS)",
        "Use an ability or a weapon",
        _use,
    ),
    LineForm(
        "ability PEOPLE NAME (rolls TRAINING; MODIFIER; need|dt NEED; damage AMOUNT; "
        "heals HEALING [per success]; costs COST <TRACKER / SUPPLY>; USES per rest; "
        "gives <KNOWN / GIVEN>; poison POISON POTENCY; <one target / zone>) [says TEXT]",
        "Put an ability on a sheet",
        _ability,
    ),
    LineForm(
        "talent PEOPLE NAME (MODIFIER; expert|mastery; on ROLLED...; armor ARMOR; optional) [says TEXT]",
        "Put a talent on a sheet",
        _talent,
    ),
    LineForm(
        "ability PEOPLE LISTED",
        "Put one of the game's abilities on a sheet",
        lambda line: SaveAbility(creatures(line), line["LISTED"]),
    ),
    LineForm(
        "WHO forgets LEARNED",
        "Take an ability or a talent off a sheet",
        lambda line: RemoveFromSheet(line["WHO"], line["LEARNED"]),
    ),
    LineForm("copy OWNER <LEARNED / PIECE> to MEMBERS", "Copy an ability, a talent or an item", _copy),
)
