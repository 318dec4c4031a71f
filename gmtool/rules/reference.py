"""The rules reference, built from the session's ruleset."""

from gmtool.rules.house_rules import HOUSE_RULES, HouseRule, house_rules_of

__all__ = ["HOUSE_RULES", "HouseRule", "house_rules_of"]
