"""Lines that put abilities and talents on a sheet, and that use an ability."""

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.ability import Ability, Dose, Effect, Expense
from gmtool.model.status import Status
from gmtool.phrases.form import LineForm, RollForm
from gmtool.phrases.forms.statuses import named_status
from gmtool.phrases.forms.trackers import people
from gmtool.rules.checks.effects import UseAbility
from gmtool.rules.creatures.abilities import SaveAbility, SaveTalent, Unlearn
from gmtool.rules.creatures.items import GiveItem
from gmtool.rules.engine.lines import DICE, Said
from gmtool.rules.engine.play import Command, by_id
from gmtool.rules.procedures.abilities import in_zone, using


def _ability(said: Said) -> Command:
    side, status = said.side, named_status(said, "GIVEN") if "gives" in said else None
    poison = Dose(said["POISON"], said["POTENCY"]) if "POISON" in said else None
    effect = Effect(said.get("AMOUNT", 0), said.get("HEALING", 0), "success" in said, status, poison)
    costs = (Expense(said.get("TRACKER") or said["SUPPLY"], said["COST"]),) if "costs" in said else ()
    if "rolls" not in said and ("NEED" in said or "MODIFIER" in said or effect.per_success):
        raise Refusal("That needs a roll. Say what it rolls, like “rolls athletics”.")
    if "rolls" not in said and (unknown := said["NAME"].partition(" rolls ")[2]):
        raise Refusal(f"{said.ruleset.name} has no skill or attribute called {unknown}.")
    ability = Ability(
        "",
        said["NAME"],
        said.get("TEXT", ""),
        side.skill,
        side.focus,
        side.attribute,
        side.modifier,
        said.get("NEED"),
        "one" if "one" in said else "zone" if "zone" in said else "several",
        costs,
        said.get("USES"),
        effect=effect,
    )
    return SaveAbility(people(said), ability)


def _talent(said: Said) -> Command:
    talent = Status(
        "", said["NAME"], modifier=said.get("MODIFIER", 0), on=said.all("ROLLED"), text=said.get("TEXT", "")
    )
    return SaveTalent(
        people(said),
        replace(talent, armor=said.get("ARMOR", 0), expert="expert" in said, optional="optional" in said),
    )


def _targets(said: Said) -> tuple[str, ...]:
    session = said.session
    if "ZONE" in said:
        user = session.creature(said["WHO"])
        effect = next((one.effect for one in user.abilities if one.id == said["ABILITY"]), Effect())
        if not (there := in_zone(session, user, effect, said["ZONE"], "on" in said)):
            raise Refusal(f"It would reach nobody in {said['ZONE']}.")
        return there
    return people(said) if any(word in said for word in ("party", "foes", "all")) else said.all("TARGET")


def _use(said: Said) -> Command:
    helps = True if "on" in said else None
    command = using(said.session, said.side, said["ABILITY"], _targets(said), helps, said.get("NEED"))
    if isinstance(command, UseAbility) and "GOT" in said:
        raise Refusal("That ability has no roll.")
    return replace(command, secret="secret" in said)


def _copy(said: Said) -> Command:
    owner, takers = said.session.creature(said["OWNER"]), people(said)
    if item := owner.item(said.get("PIECE", "")):
        return GiveItem(takers, replace(item, bonus=item.max_bonus, coating=None), max(1, item.quantity))
    if ability := next((one for one in owner.abilities if one.id == said["LEARNED"]), None):
        return SaveAbility(takers, ability)
    return SaveTalent(takers, by_id(owner.talents, said["LEARNED"], "talent"))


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
        lambda said: SaveAbility(people(said), said["LISTED"]),
    ),
    LineForm(
        "WHO forgets LEARNED",
        "Take an ability or a talent off a sheet",
        lambda said: Unlearn(said["WHO"], said["LEARNED"]),
    ),
    LineForm("copy OWNER <LEARNED / PIECE> to MEMBERS", "Copy an ability, a talent or an item", _copy),
)
