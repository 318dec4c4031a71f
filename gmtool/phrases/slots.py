"""The kinds of blank in a pattern: names, numbers, dice and free text."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from gmtool.dice.amounts import Amount
from gmtool.phrases.matching import SHORTEST_ABBREVIATION, Cost, Piece, Scan, State, Taken
from gmtool.phrases.names import Fit, Name, Names, misspelled
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.phrases.words import in_quotes
from gmtool.record import LARGEST, MOST_DICE
from gmtool.rules.engine.wording import folded, one_of

LONGEST_NAME_WORDS = 16
_COSTS = {Fit.WHOLE_WORDS: Cost.WHOLE_WORDS, Fit.PREFIXES: Cost.PREFIXES}
_SIGNED = re.compile(r"[+-][0-9]+")
_LONE_OPTIONS = ("ally", "reserve", "revealed")
_POOL = re.compile(r"([0-9]+)([asg]|d(?:[0-9]$)?)")


@dataclass(frozen=True, eq=False)
class Slot(Piece):
    key: str
    # Completes "Expected ...".
    what: str

    def match(self, scan: Scan, state: State) -> Iterator[State]:
        scan.tried[state.at].append((self, state))
        if state.at < len(scan.words):
            for taken, cost in self.read(scan, state):
                yield state.then(taken, cost)

    def read(self, scan: Scan, state: State) -> Iterator[tuple[Taken, Cost]]:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class NameSlot(Slot):
    """`collect` gets the value of the latest of the slots in `of`: whose items these are, say."""

    collect: Callable[[Vocabulary, Any], Iterable[Name]]
    of: tuple[str, ...] = ()
    # The start of such a name gives way to the start of any other.
    yields: bool = False

    def names(self, vocabulary: Vocabulary, state: State) -> Names:
        earlier = reversed(state.taken if self.of else ())
        owner = next((taken.value for taken in earlier if taken.key in self.of), None)
        return vocabulary.names((self.collect, owner), lambda: self.collect(vocabulary, owner))

    def read(self, scan: Scan, state: State) -> Iterator[tuple[Taken, Cost]]:
        names, first = self.names(scan.vocabulary, state), state.at
        for end in range(first + 1, len(scan.words) + 1):
            last, typed = scan.words[end - 1], scan.typed(first, end).replace(" ,", ",")
            # A comma ends a name, unless the name is spelled out up to a comma of its own.
            if last.bare == "," and any(folded(one.label).startswith(folded(typed)) for one in names.all):
                continue
            if (last.quoted and end > first + 1) or last.bare in (",", "=") or _SIGNED.fullmatch(last.bare):
                return
            fitting = names.fitting(typed)
            if not fitting:
                return
            fit, name = fitting[0]
            labels = tuple(one.label for its_fit, one in fitting if its_fit == fit)
            problem = f"“{typed}” could be {one_of(list(labels))}." if len(labels) > 1 else ""
            cost = (
                Cost.YIELDING_PREFIXES
                if self.yields and fit == Fit.PREFIXES
                else _COSTS.get(fit, Cost.EXACT_NAME)
            )
            yield Taken(self.key, name.value, first, end, labels, problem), cost
            if last.quoted:
                return


class WholeNameSlot(NameSlot):
    """For where any other words mean something new: only whole words of a name count."""

    def read(self, scan: Scan, state: State) -> Iterator[tuple[Taken, Cost]]:
        return (reading for reading in super().read(scan, state) if reading[1] <= Cost.WHOLE_WORDS)


class SceneSlot(NameSlot):
    """A slip would put the wrong scene before the players, so a part of a name is only offered."""

    def read(self, scan: Scan, state: State) -> Iterator[tuple[Taken, Cost]]:
        for taken, cost in super().read(scan, state):
            is_title = taken.value == scan.vocabulary.session.scene.id and not taken.problem
            if cost is Cost.EXACT_NAME:
                yield taken, cost
            elif not is_title and not scan.words[state.at].quoted:
                typed = in_quotes(scan.typed(taken.first, taken.end))
                problem = (
                    f"Did you mean {one_of(list(taken.labels))}? For a title, write {typed} with the quotes."
                )
                yield taken._replace(problem=problem), cost


@dataclass(frozen=True, eq=False)
class NumberSlot(Slot):
    least: int = 0
    most: int = LARGEST

    def read(self, scan: Scan, state: State) -> Iterator[tuple[Taken, Cost]]:
        if re.fullmatch(r"[+-]?[0-9]+", typed := scan.bare(state.at)):
            yield self.taken(int(typed), state.at, state.at + 1), Cost.KEYWORD

    def taken(self, number: int, first: int, end: int) -> Taken:
        fits = self.least <= number <= self.most
        problem = "" if fits else f"Expected {self.what} from {self.least} to {self.most}."
        return Taken(self.key, number, first, end, problem=problem)


class PercentSlot(Slot):
    def read(self, scan: Scan, state: State) -> Iterator[tuple[Taken, Cost]]:
        if typed := re.fullmatch(r"(-?[0-9]+(?:\.[0-9]+)?)%?", scan.bare(state.at)):
            problem = "" if 0 <= float(typed[1]) <= 100 else "A place on the map is from 0 to 100 percent."
            end = state.at + 1 + (scan.bare(state.at + 1) == ",")
            yield Taken(self.key, float(typed[1]), state.at, end, problem=problem), Cost.KEYWORD


class NumbersSlot(Slot):
    """`3 1 1`, `3, 1, 1` or `3+1+1`."""

    def read(self, scan: Scan, state: State) -> Iterator[tuple[Taken, Cost]]:
        end = state.at
        while re.fullmatch(r"[0-9]+(\+[0-9]+)*|,", scan.bare(end)):
            end += 1
        numbers = re.findall("[0-9]+", " ".join(map(scan.bare, range(state.at, end))))
        if numbers:
            yield Taken(self.key, tuple(map(int, numbers)), state.at, end), Cost.KEYWORD


class PoolSlot(Slot):
    """`4a 3s 2g` or `7d`, as a count for each letter. Plain dice count as skill dice, which have no banes."""

    def read(self, scan: Scan, state: State) -> Iterator[tuple[Taken, Cost]]:
        end, counts, problem = state.at, dict.fromkeys("asg", 0), ""
        sides = scan.vocabulary.session.ruleset.die.sides
        while scan.bare(end) and not _POOL.sub("", scan.bare(end)):
            for count, kind in _POOL.findall(scan.bare(end)):
                counts[kind if kind in counts else "s"] += int(count)
                if kind[0] == "d" and scan.vocabulary.session.ruleset.rating_dice:
                    problem = "This game has one die for each rating. Give those, like 3a 2s."
                elif kind[1:] not in ("", str(sides)):
                    problem = f"This game's dice are d{sides}."
            end += 1
        if (total := sum(counts.values())) > MOST_DICE:
            problem = f"A pool holds at most {MOST_DICE} dice, and this one has {total}."
        if end > state.at:
            # 2d6 is a pool only in a line where it cannot be dice to add up.
            cost = Cost.EXACT_NAME if re.search("d[0-9]", scan.bare(state.at)) else Cost.KEYWORD
            yield Taken(self.key, counts, state.at, end, problem=problem), cost


class FacesSlot(Slot):
    """The rest of the line: one digit a die, or one number a die if any has more than nine sides."""

    def read(self, scan: Scan, state: State) -> Iterator[tuple[Taken, Cost]]:
        amounts = [taken.value for taken in state.taken if isinstance(taken.value, Amount)]
        large = any(term.die.sides > 9 for amount in amounts for term in amount.dice)
        large = large or any(die.sides > 9 for die in scan.vocabulary.session.ruleset.all_dice)
        typed = " ".join(word.folded for word in scan.words[state.at :])
        wrong, each = re.search("[^0-9, ]+", typed), "numbers" if large else "digits"
        problem = f"“{wrong[0]}” is no face of a die. After = come only {each}, one a die." if wrong else ""
        # Percentile dice show 100 as 00.
        typed = re.sub(r"\b00\b", "100", typed) if large else typed
        faces = () if wrong else tuple(map(int, re.findall("[0-9]+" if large else "[0-9]", typed)))
        yield Taken(self.key, faces, state.at, len(scan.words), problem=problem), Cost.KEYWORD


class TextSlot(Slot):
    """The rest of the line, as it was typed."""

    def read(self, scan: Scan, state: State) -> Iterator[tuple[Taken, Cost]]:
        first, end = scan.words[state.at], len(scan.words)
        text = first.text if end == state.at + 1 else scan.line[first.start :].strip()
        yield Taken(self.key, text, state.at, end), Cost.TEXT


class NewNameSlot(Slot):
    """A name for something new. It gets a capital unless it is in quotes."""

    def read(self, scan: Scan, state: State) -> Iterator[tuple[Taken, Cost]]:
        first = scan.words[state.at]
        if first.quoted:
            yield Taken(self.key, first.text, state.at, state.at + 1), Cost.QUOTED_TEXT
            return
        for at, word in enumerate(scan.words[state.at : state.at + LONGEST_NAME_WORDS], state.at):
            if word.bare in ("", "=") or _SIGNED.fullmatch(word.bare):
                return
            name = scan.line[first.start : word.end]
            if not name.isdigit():
                yield Taken(self.key, name[0].title() + name[1:], state.at, at + 1), Cost.TEXT


class NewFoeSlot(NewNameSlot):
    """Out of quotes, it is no slip for a foe of the library, and is not cut short in doubt."""

    def read(self, scan: Scan, state: State) -> Iterator[tuple[Taken, Cost]]:
        for taken, cost in super().read(scan, state):
            if cost is Cost.QUOTED_TEXT:
                yield taken, cost
            elif not self._goes_on(scan, taken.end):
                yield self._checked(scan, taken), cost

    @staticmethod
    def _goes_on(scan: Scan, end: int) -> bool:
        """The 7 of Guard 7 belongs to the name. With a capital, so does the Ally of Fallen Ally."""
        word = scan.bare(end)
        is_option = len(word) >= SHORTEST_ABBREVIATION and any(one.startswith(word) for one in _LONE_OPTIONS)
        is_number = word.isdigit() and scan.bare(end + 1) not in ("x", "×")
        return is_number or (is_option and scan.words[end].text.istitle())

    @staticmethod
    def _checked(scan: Scan, taken: Taken) -> Taken:
        session, name = scan.vocabulary.session, taken.value
        library, kinds = [foe.name for foe in session.library], re.split(", *| and ", name)
        if kinds[1:] and any(kind[:1].isdigit() or misspelled(kind, library) for kind in kinds):
            return taken._replace(problem="Add one kind of foe in a line. A name like that goes in quotes.")
        if near := misspelled(name, library):
            problem = f"Did you mean {one_of(near)}? For a new foe, write {in_quotes(name)} with the quotes."
            return taken._replace(labels=tuple(near), problem=problem)
        if scan.bare(taken.end) == "in" and (place := scan.typed(taken.end + 1, taken.end + 2)):
            zones = Names(Name(zone, zone) for zone in session.zones)
            if not zones.fitting(place):
                problem = (
                    f"Is “in {place}” a part of the name? Put the name in quotes, or write “to {place}”."
                )
                return taken._replace(problem=problem)
        return taken
