"""The wording of the house rules, and which of them a game has."""

from collections.abc import Callable
from typing import NamedTuple

from gmtool.model.ruleset import HouseRules, Ruleset


class HouseRule(NamedTuple):
    # Its field in HouseRules.
    key: str
    label: str
    # Each value with its wording.
    choices: tuple[tuple[bool | int, str], ...]
    summary: str
    applies: Callable[[Ruleset], bool]
    # Where the reference shows it.
    subject: str

    def value(self, house_rules: HouseRules) -> bool | int:
        value: bool | int = getattr(house_rules, self.key)
        return value

    def wording(self, house_rules: HouseRules) -> str:
        return dict(self.choices)[self.value(house_rules)]


def _has_linked_conditions(ruleset: Ruleset) -> bool:
    return any(
        attribute.condition == one.key for attribute in ruleset.attributes for one in ruleset.conditions
    )


HOUSE_RULES = (
    HouseRule(
        "every_one_is_a_bane",
        "Banes after a push",
        ((False, "Only 1s on rerolled dice"), (True, "Every 1 showing")),
        "Whether the 1s of the first roll also count once the roll is pushed.",
        lambda ruleset: ruleset.push is not None,
        "push",
    ),
    HouseRule(
        "one_level_per_push",
        "Condition levels per push",
        ((False, "One per attribute bane"), (True, "At most one")),
        "How hard several banes in one push hit.",
        lambda ruleset: ruleset.push is not None and _has_linked_conditions(ruleset),
        "push",
    ),
    HouseRule(
        "out_at_level",
        "A condition takes you out at",
        tuple((level, f"Level {level}") for level in range(2, 7)),
        "This is also the highest level that a condition reaches.",
        lambda ruleset: bool(ruleset.conditions),
        "conditions",
    ),
    HouseRule(
        "conditions_cost_dice",
        "Conditions cost dice",
        ((False, "No"), (True, "−1 per level on the linked attributes")),
        "Whether a condition weakens rolls before it takes anyone out.",
        _has_linked_conditions,
        "conditions",
    ),
    HouseRule(
        "initiator_needs_a_success",
        "Opposed roll, 0 against 0",
        ((False, "The initiator wins"), (True, "The initiator needs one success")),
        "Who wins when neither side rolls a success.",
        lambda ruleset: (
            ("opposed" in ruleset.procedures and ruleset.tie_winner == "initiator")
            or bool(ruleset.poison or ruleset.disguise)
        ),
        "opposed",
    ),
    HouseRule(
        "armor_is_rolled",
        "Armor",
        ((False, "Comes off each hit"), (True, "Is rolled")),
        "If it is rolled, each point is a die that is never pushed, and each success stops 1 damage.",
        lambda ruleset: True,
        "armor",
    ),
)


def house_rules_of(ruleset: Ruleset) -> tuple[HouseRule, ...]:
    return tuple(rule for rule in HOUSE_RULES if rule.applies(ruleset))
