"""An action changes few creatures, so the views of the others are kept."""

from collections.abc import Callable, Hashable
from typing import TypeVar, TypeVarTuple

from gmtool.model.creature import Creature
from gmtool.model.session import Session

Whom = TypeVar("Whom", bound=Creature)
View = TypeVar("View")
Rest = TypeVarTuple("Rest")
_MOST_KEPT = 2000


def remembered(view: Callable[[Session, Whom, *Rest], View]) -> Callable[[Session, Whom, *Rest], View]:
    """`view` is given a session with nothing but the rules, so that it cannot depend on anything else."""
    kept: dict[Hashable, tuple[Whom, Session, View]] = {}

    def recall(session: Session, creature: Whom, *rest: *Rest) -> View:
        # What is kept holds on to the creature and the rules, so no others can take their ids.
        key = id(creature), id(session.ruleset), id(session.house_rules), rest
        if (known := kept.get(key)) is None:
            if len(kept) >= _MOST_KEPT:
                kept.clear()
            rules = Session("", "", session.ruleset, session.house_rules)
            known = kept[key] = creature, rules, view(rules, creature, *rest)
        return known[2]

    return recall
