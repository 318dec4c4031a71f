"""Fitting sheets to a changed game, and noting each value that it has no place for."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from gmtool.model.ability import Ability
from gmtool.model.creature import Character, Creature, Foe, Item, Training
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.model.status import EXPOSURE, Status
from gmtool.model.tracker import HEALTH, Tracker
from gmtool.rules.creatures.counters import without_counter
from gmtool.rules.creatures.sheets import (
    ability_faults,
    roll_names,
    status_faults,
    usual_score,
    within_range,
)
from gmtool.rules.creatures.standing import find_tracker, trackers_of
from gmtool.rules.creatures.trackers import with_level
from gmtool.rules.engine.wording import folded


class Fitting:
    """`old` is the game as it was, and `session` has the new one. Both have the new names."""

    def __init__(self, old: Ruleset, session: Session) -> None:
        self._old, self._new, self._session = old, session.ruleset, session
        self._lost: defaultdict[str, list[str]] = defaultdict(list)
        self._owner = ""

    @property
    def losses(self) -> list[str]:
        """Such as "The skill Athletics: Anghor (2), Mirel (1)"."""
        return [f"{what}: {', '.join(dict.fromkeys(whose))}" for what, whose in self._lost.items()]

    def lose(self, what: str, value: object = "", owner: str = "") -> None:
        self._lost[what].append((owner or self._owner) + f" ({value})" * (value != ""))

    def status(self, status: Status, owner: str = "") -> Status | None:
        known = roll_names(self._new)
        fitted = replace(status, on=tuple(name for name in status.on if name in known))
        no_poison = status.kind == EXPOSURE and all(one.name != status.subject for one in self._new.poisons)
        if no_poison or (status.on and not fitted.on) or any(status_faults(self._new, fitted)):
            self.lose(status.name, owner=owner)
            return None
        for name in status.on:
            if name not in known:
                self.lose(f"{status.name} on {name}", owner=owner)
        return fitted

    def _statuses(self, statuses: tuple[Status, ...]) -> tuple[Status, ...]:
        return tuple(filter(None, map(self.status, statuses)))

    def _as_the_game_has_it(self, ability: Ability) -> Ability:
        """One that was taken from the game's list as it stood follows that list."""
        listed = {one.name: one for one in self._new.abilities}
        if ability.name in listed and replace(ability, id="", used=0) in self._old.abilities:
            return replace(listed[ability.name], id=ability.id, used=ability.used)
        if (status := ability.effect.status) in self._old.statuses:
            status = next((one for one in self._new.statuses if one.name == status.name), status)
        return replace(ability, effect=replace(ability.effect, status=status))

    def _ability(self, ability: Ability) -> Ability | None:
        ability = self._as_the_game_has_it(ability)
        effect, roll = ability.effect, Ability("", "", skill=ability.skill, attribute=ability.attribute)
        if any(ability_faults(self._new, roll)):
            self.lose(f"The ability {ability.name}")
            return None
        if any(ability_faults(self._new, replace(roll, focus=ability.focus))):
            self.lose(f"{ability.name} rolling {ability.focus}")
            ability = replace(ability, focus="")
        if effect.poison and all(one.name != effect.poison.poison for one in self._new.poisons):
            self.lose(f"The poison of {ability.name}")
            effect = replace(effect, poison=None)
        gone = {
            one.key: one.name
            for one in self._old.trackers
            if all(one.key != new.key for new in self._new.trackers)
        }
        for cost in ability.costs:
            if cost.of in gone:
                self.lose(f"The cost of {ability.name}", f"{cost.amount} {gone[cost.of]}")
        costs = tuple(cost for cost in ability.costs if cost.of not in gone)
        return replace(
            ability, costs=costs, effect=replace(effect, status=effect.status and self.status(effect.status))
        )

    def _item(self, item: Item) -> Item:
        game = self._new
        if item.max_bonus and not (item.is_armor or game.gear):
            self.lose("Gear dice", f"{item.name} +{item.max_bonus}")
            item = replace(item, bonus=0, max_bonus=0)
        if item.special and not game.special_die:
            self.lose("Special gear", item.name)
            item = replace(item, special=False)
        if item.rare_die and item.rare_die not in game.rare_dice:
            self.lose(f"The rare d{item.rare_die}", item.name)
            item = replace(item, rare_die=None)
        if item.coating and all(one.name != item.coating.poison for one in game.poisons):
            self.lose(f"{item.coating.poison} poison", f"on {item.name}")
            item = replace(item, coating=None)
        if item.used_for in roll_names(self._old) and item.used_for not in roll_names(game):
            self.lose(f"Being used for {item.used_for}", item.name)
            item = replace(item, used_for="")
        return item

    def _skills(self, creature: Creature) -> Iterator[tuple[str, Training]]:
        skills = {skill.name: skill for skill in self._new.skills}
        for name, training in creature.skills.items():
            if name not in skills:
                self.lose(f"The skill {name}", training.rank)
                continue
            known = [one.name for one in skills[name].specializations]
            for focus in training.specializations:
                if focus not in known:
                    self.lose(f"The specialization {focus}")
            if training.expert and self._old.expertise and not self._new.expertise:
                self.lose(self._old.expertise.name, name)
                training = replace(training, expert=False, granted_expert=False)
            kept = tuple(focus for focus in training.specializations if focus in known)
            attribute = training.attribute * (training.attribute in skills[name].attributes)
            yield name, replace(training, specializations=kept, attribute=attribute)

    def _attributes(self, creature: Creature) -> dict[str, int]:
        names, had = [one.name for one in self._new.attributes], [one.name for one in self._old.attributes]
        for name, score in creature.attributes.items():
            if name not in names:
                self.lose(f"The attribute {name}", score)
        rolls = isinstance(creature, Character) or (isinstance(creature, Foe) and creature.rolls_dice)
        added = {name: usual_score(self._new) for name in names if rolls and name not in had}
        return {name: score for name, score in (added | creature.attributes).items() if name in names}

    def own_counters(self, creature: Creature) -> Creature:
        """Before the renaming. A counter with the name of a new tracker of the game becomes that tracker."""
        for own in creature.trackers:
            tracker = next(
                (one for one in self._new.trackers if folded(own.name) in (folded(one.name), one.key)), None
            )
            if tracker is None:
                continue
            level, most = creature.level(own.key), creature.maxima.get(own.key)
            creature = without_counter(creature, own.key)
            if find_tracker(self._new, creature, tracker.key) and all(
                one.key != tracker.key for one in self._old.trackers
            ):
                maxima = {tracker.key: most} if most and tracker.drains else {}
                creature = replace(
                    creature, maxima=creature.maxima | maxima, levels=creature.levels | {tracker.key: level}
                )
            else:
                self.lose(f"The counter {own.name}", level, creature.label)
        return creature

    def _tracker(self, creature: Creature, old: Tracker) -> Creature:
        level, most = creature.level(old.key), creature.maxima.get(old.key)
        untouched = level == (most or old.start)
        if (new := find_tracker(self._new, creature, old.key)) is None:
            if not untouched:
                self.lose(f"The tracker {old.name}", level)
            return without_counter(creature, old.key)
        if old.key != HEALTH and untouched and old.drains != new.drains:
            return without_counter(creature, old.key)
        if not new.drains or most == old.most or (old.score_of and not new.score_of and old.key != HEALTH):
            # The sheet had no maximum of its own, so it takes the game's.
            maxima = {key: value for key, value in creature.maxima.items() if key != old.key}
            top = new.most if new.drains else None
            top = top or (most if old.key == HEALTH else None)
            creature = replace(creature, maxima=maxima | ({old.key: top} if top else {}))
            level = top if top and most and untouched else level
        return with_level(creature, new, level)

    def creature(self, creature: Creature) -> Creature:
        self._owner, game = creature.label, self._new
        for trait in creature.traits:
            if trait in self._old.traits and trait not in game.traits:
                self.lose(trait)
        for tracker in trackers_of(self._old, replace(creature, trackers=())):
            creature = self._tracker(creature, tracker)
        fitted = replace(
            creature,
            attributes=self._attributes(creature),
            skills=dict(self._skills(creature)),
            traits=tuple(one for one in creature.traits if one in game.traits or one not in self._old.traits),
            gear=tuple(map(self._item, creature.gear)),
            abilities=tuple(filter(None, map(self._ability, creature.abilities))),
            talents=self._statuses(creature.talents),
            statuses=self._statuses(creature.statuses),
            believed_statuses=tuple(
                one for one in creature.believed_statuses if not any(status_faults(game, one))
            ),
        )
        fitted = within_range(self._session, fitted)
        for tracker in trackers_of(game, fitted):
            if (was := creature.level(tracker.key)) > (now := fitted.level(tracker.key)):
                self.lose(f"{tracker.name} above its maximum", f"{was} → {now}")
        return fitted
