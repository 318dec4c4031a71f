"""Who is up, who is out, and who is yet to act."""

from typing import Literal

from gmtool.model.creature import HEALTH, Creature
from gmtool.model.fight import Combatant
from gmtool.model.session import Session

Standing = Literal["ready", "acted", "reserve", "out"]
Lineup = list[tuple[Creature, Combatant, Standing]]


def out_word(session: Session, creature: Creature, public: bool = False) -> str:
    """Why the creature cannot act, or nothing. `public` goes by what the players believe."""
    level = creature.public_level if public and creature.believed else creature.level
    if creature.dead:
        return "dead"
    if level(HEALTH) == 0:
        return "down"
    if not (creature.conditions or creature.believed):
        return ""
    cap = session.house_rules.out_at_level
    return next((known.out for known in session.ruleset.conditions if level(known.name) >= cap), "")


def actions_per_round(session: Session, creature: Creature) -> int:
    return creature.actions or session.ruleset.actions


def standing(session: Session, creature: Creature, combatant: Combatant, public: bool = False) -> Standing:
    if out_word(session, creature, public):
        return "out"
    if combatant.reserve:
        return "reserve"
    return "ready" if combatant.actions_left else "acted"


def lineup(session: Session, public: bool = False) -> Lineup:
    """Everyone in the running fight, hidden or not."""
    creatures = {creature.id: creature for creature in session.creatures}
    return [
        (creatures[combatant.id], combatant, standing(session, creatures[combatant.id], combatant, public))
        for combatant in (session.fight.combatants if session.fight else ())
        if combatant.id in creatures
    ]


def waited_longest(everyone: Lineup) -> str:
    """The id of the one who is yet to act and acted least recently, unless that is a tie."""
    ready = [
        combatant for creature, combatant, state in everyone if state == "ready" and creature.public_label
    ]
    ready.sort(key=lambda combatant: combatant.acted_at)
    return ready[0].id if len(ready) > 1 and ready[0].acted_at < ready[1].acted_at else ""
