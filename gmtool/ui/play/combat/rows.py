"""The tracker's rows as plain values, in the order that the GM reads them."""

from collections import defaultdict
from collections.abc import Collection
from typing import Literal, NamedTuple

from gmtool.model.creature import Creature, Foe
from gmtool.model.fight import Combatant
from gmtool.model.ruleset import HouseRules
from gmtool.model.session import Session
from gmtool.model.status import POISON
from gmtool.remembering import each_remembered
from gmtool.rules.campaign.game_time import AdvanceTime
from gmtool.rules.campaign.present_scene import encounters_at_hand
from gmtool.rules.combat.fights import ResumeFight, StartFight, squads_text
from gmtool.rules.creatures.standing import Standing, actions_per_round, fighters, standing, waited_longest
from gmtool.rules.creatures.ticks import ticking
from gmtool.rules.engine.play import Command
from gmtool.rules.engine.wording import counted, series

# This many foes of one name and standing fold into one row.
CROWD = 4
_HEADINGS: dict[Standing, str] = {
    "ready": "Yet to act",
    "acted": "Acted",
    "reserve": "In reserve",
    "out": "Out",
}


class Heading(NamedTuple):
    text: str
    hint: str = ""


class Fighter(NamedTuple):
    creature: Creature
    zone: str
    # A person of the scene is "here" while no fight runs, and "beside" one that they have not joined.
    standing: Standing | Literal["here", "beside"]
    actions_left: int
    actions: int
    house_rules: HouseRules
    aimed: bool


class Crowd(NamedTuple):
    key: str
    members: tuple[Fighter, ...]
    unfolded: bool

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(member.creature.id for member in self.members)


class Offer(NamedTuple):
    """A fight that can be started or resumed, or a round that a status waits for."""

    name: str
    detail: str
    verb: str
    command: Command
    notes: str = ""


class Notes(NamedTuple):
    text: str
    unfolded: bool


Row = Heading | Fighter | Crowd | Offer | Notes
NOTES = "notes"


@each_remembered
def _fighters(
    session: Session, creature: Creature, place: Combatant, aimed: bool
) -> tuple[Standing, str, Fighter]:
    """With the heading and the row that it goes under."""
    state, actions = standing(session, creature, place), actions_per_round(session, creature)
    key = f"crowd:{state}:{creature.name}" if isinstance(creature, Foe) else creature.id
    return (
        state,
        key,
        Fighter(creature, place.zone, state, place.actions_left, actions, session.house_rules, aimed),
    )


def fight_rows(session: Session, unfolded: Collection[str], targets: Collection[str]) -> dict[str, Row]:
    everyone = fighters(session)
    listed = _fighters(session.rules_alone, [(one, place, one.id in targets) for one, place in everyone])
    ready = [one for one, (state, _, _) in zip(everyone, listed, strict=True) if state == "ready"]
    longest = waited_longest(ready)
    alike: dict[Standing, dict[str, list[Fighter]]] = {state: defaultdict(list) for state in _HEADINGS}
    for state, key, fighter in listed:
        alike[state][key].append(fighter)

    rows: dict[str, Row] = {}
    if session.fight and session.fight.hidden:
        rows["unseen"] = Offer("The players see no fight", "Start it, or reveal a foe", "Start", StartFight())
    if session.fight and (notes := session.fight.notes.strip()):
        rows[NOTES] = Notes(notes, NOTES in unfolded)
    for state, heading in _HEADINGS.items():
        if alike[state]:
            hint = f"{longest.label} has waited longest" if longest and state == "ready" else ""
            rows[state] = Heading(f"{heading} · {sum(map(len, alike[state].values()))}", hint)
        elif state == "ready":
            rows[state] = Heading("Everyone has acted: time for the next round")
        for key, members in alike[state].items():
            if len(members) >= CROWD:
                rows[key] = Crowd(key, tuple(members), key in unfolded)
            if len(members) < CROWD or key in unfolded:
                for member in members:
                    rows[member.creature.id] = member
    return rows


def people_rows(session: Session, targets: Collection[str]) -> dict[str, Row]:
    """Those of the scene who are in no fight."""
    fight = session.fight
    rows: dict[str, Row] = {
        one.id: Fighter(one, "", "beside" if fight else "here", 0, 0, session.house_rules, one.id in targets)
        for one in session.people_here
        if not (fight and fight.combatant(one.id))
    }
    return {"beside": Heading(f"Standing by · {len(rows)}"), **rows} if rows and fight else rows


def offers(session: Session) -> dict[str, Row]:
    rows: dict[str, Row] = {}
    if session.fight is None and "round" in session.ruleset.time and (victims := ticking(session.creatures)):
        names = series([victim.label for victim in victims])
        poisoned = any(victim.statuses_of(POISON) for victim in victims)
        what = "Poison is running" if poisoned else "Statuses count rounds"
        rows["poison"] = Offer(
            what, f"{'in' if poisoned else 'on'} {names}", "Next round", AdvanceTime("round")
        )
    for fight in session.paused_fights:
        rows.setdefault("paused", Heading("Paused"))
        detail = f"Round {fight.round} · {counted(len(fight.foes), 'foe')}"
        rows[fight.id] = Offer(fight.name, detail, "Resume", ResumeFight(fight.id), fight.notes)
    for encounter in encounters_at_hand(session):
        rows.setdefault("prepared", Heading("Prepared encounters"))
        detail = squads_text(session, encounter)
        rows[encounter.id] = Offer(encounter.name, detail, "Start", StartFight(encounter.id), encounter.notes)
    return rows
