"""Haggling and cons."""

from decimal import ROUND_HALF_UP, Decimal
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.check import Check, Roll, Side
from gmtool.model.creature import Character
from gmtool.model.procedure_tables import Negotiation
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.record import Count
from gmtool.rules.checks.chances import Chance, roll_chance
from gmtool.rules.checks.inputs import DiceNumber, Inputs, Pick, Price, Roller, others
from gmtool.rules.checks.narration import by_need, by_sides
from gmtool.rules.checks.plan import Plan
from gmtool.rules.checks.results import results
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.creatures.foe_values import resistance_of
from gmtool.rules.engine.faults import Faults, unknown, unknown_skills
from gmtool.rules.engine.lines import DICE, Phrase
from gmtool.rules.engine.play import offered
from gmtool.rules.engine.visibility import target_of
from gmtool.rules.engine.wording import Sentence
from gmtool.rules.procedures.procedure import Figures, Procedure

HIGHEST_PRICE = 1e12
ONLY_AN_ARGUMENT = "This shows only how strong the argument is: the other player decides"


def _rules(ruleset: Ruleset) -> Negotiation:
    return offered(ruleset, ruleset.negotiation, "haggling or cons")


def _are_players(session: Session, *ids: str) -> bool:
    """No roll makes up one player character's mind for another."""
    return all(isinstance(session.find(one), Character) for one in ids)


def haggled_price(check: Check, price: float, percent_per_success: int) -> float:
    """Discounts add up; they are not compounded."""
    beyond = max(0, check.rolls[0].successes - check.rolls[1].successes)
    cents = Decimal(str(price)) * max(0, 100 - beyond * percent_per_success)
    return int(cents.to_integral_value(ROUND_HALF_UP)) / 100


def _price(amount: float) -> str:
    return f"{amount:,.2f}".removesuffix(".00")


class RollHaggle(RollCommand, frozen=True):
    name = "Haggle"

    buyer: Side
    seller: Side
    price: Annotated[float, Meta(ge=0, le=HIGHEST_PRICE)]

    @classmethod
    def inputs(cls, ruleset: Ruleset) -> Inputs:
        skill = _rules(ruleset).skill
        return (
            (Roller("buyer", "Buyer", skill), "haggles over a list price of", Price("price", "List price")),
            ("against", Roller("seller", "Seller", skill, stand_ins=True)),
        )

    def prepare(self, plan: Plan) -> None:
        skill = _rules(plan.session.ruleset).skill
        built = plan.build(replace(self.buyer, skill=skill))
        plan.act(built)
        if _are_players(plan.session, self.buyer.actor, self.seller.actor):
            plan.warnings.append(
                "Against another player character the roll only shows how strong the argument is."
            )
        seller = replace(self.seller, skill=skill, name=self.seller.name or "The seller")
        plan.oppose(plan.add(built, target=seller.actor), seller)
        plan.set(stalemates=True)

    def chances(self, plan: Plan) -> list[Chance]:
        return [Chance(roll_chance(plan.check, plan.check.rolls[0]), "of a discount")]

    def doing(self, session: Session, roll: Roll) -> Sentence:
        return (" haggles",)

    def outcome(self, session: Session, check: Check) -> list[Sentence]:
        if _are_players(session, self.buyer.actor, self.seller.actor):
            return [(ONLY_AN_ARGUMENT,)]
        price = haggled_price(check, self.price, _rules(session.ruleset).percent_per_success)
        return [by_sides(session, check, f"Final price {_price(price)} (list price {_price(self.price)})")]


def _marks(session: Session, trickster_id: str) -> list[tuple[str, tuple[str]]]:
    return [("Someone else", ("",)), *((one.label, (one.id,)) for one in others(session, trickster_id))]


class RollCon(RollCommand, frozen=True):
    """Against the target's resisting attribute, or `resistance` for someone with no sheet."""

    name = "Con"

    trickster: Side
    target: str = ""
    resistance: Count | None = None

    @classmethod
    def inputs(cls, ruleset: Ruleset) -> Inputs:
        rules = _rules(ruleset)
        resistance = DiceNumber(
            "resistance", rules.resisted_by, 2, "target", lambda foe: resistance_of(foe, rules.resisted_by)
        )
        return (
            (
                Roller("trickster", "Trickster", rules.skill),
                "cons",
                Pick(("target",), "Target", _marks),
                resistance,
            ),
        )

    def prepare(self, plan: Plan) -> None:
        session, rules, need = plan.session, _rules(plan.session.ruleset), self.resistance
        if _are_players(session, self.trickster.actor, self.target):
            need = None
        elif need is None and not self.target:
            raise Refusal(
                f"A con is rolled against {rules.resisted_by}: choose a target or give that number."
            )
        elif need is None:
            target = session.creature(self.target)
            need = resistance_of(target, rules.resisted_by)
            plan.note(f"{session.ruleset.need_name} {need} from the {rules.resisted_by} of {target.label}")
        built = plan.build(replace(self.trickster, skill=rules.skill))
        plan.act(built)
        plan.add(built, need, self.target)

    def doing(self, session: Session, roll: Roll) -> Sentence:
        return (" tries to con ", target_of(session, roll)) if roll.target else (" tries a con",)

    def outcome(self, session: Session, check: Check) -> list[Sentence]:
        passed = results(check)[0].passed
        return [
            (ONLY_AN_ARGUMENT,)
            if passed is None
            else by_need(check, "The con works" if passed else "The con fails")
        ]


def _figures(ruleset: Ruleset) -> Figures:
    rules = _rules(ruleset)
    yield "Haggling", f"{rules.percent_per_success}% off for each success beyond the seller's {rules.skill}"
    yield "Con or bluff", f"{ruleset.need_name}: the target's {rules.resisted_by}"


def _faults(ruleset: Ruleset) -> Faults:
    rules = _rules(ruleset)
    yield from unknown_skills(ruleset, "negotiation", rules.skill)
    yield from unknown(
        "negotiation", "attribute", [one.name for one in ruleset.attributes], rules.resisted_by
    )


_PHRASES = (
    Phrase(
        f"WHO haggles PRICE ({DICE}) vs|versus RIVAL",
        "Haggle over a list price",
        lambda line: RollHaggle(line.side, line.rival.side, line["PRICE"]),
        "roll",
    ),
    Phrase(
        f"WHO cons|bluffs [TARGET] ({DICE}; need|dt NEED)",
        "Con or bluff someone",
        lambda line: RollCon(line.side, line.get("TARGET", ""), line.get("NEED")),
        "roll",
    ),
)
PROCEDURE = Procedure(
    "negotiation",
    "Haggling and cons",
    lambda ruleset: ruleset.negotiation,
    (RollHaggle, RollCon),
    _figures,
    _faults,
    _PHRASES,
    "haggles cons vs",
    "haggling or cons",
    about="Successes move a price",
)
