"""From a line to what it asks for, or to a refusal that says what was expected."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from gmtool.dice.sources import TypedDice
from gmtool.errors import Refusal
from gmtool.model.session import Session
from gmtool.phrases.form import LineForm, Request
from gmtool.phrases.grammar import FORMS
from gmtool.phrases.matching import SHORTEST_ABBREVIATION, Cost, End, Keyword, Piece, Scan, State, Taken
from gmtool.phrases.names import Name, similar
from gmtool.phrases.slots import NameSlot, Slot
from gmtool.phrases.vocabulary import Vocabulary
from gmtool.phrases.words import Word, cut_at_sign, words_of
from gmtool.rules.checks.rolling import RollCommand
from gmtool.rules.engine.lines import TypedLine
from gmtool.rules.engine.wording import one_of, single_spaced

LONGEST_LINE = 1000
_MOST_KEYWORDS_LISTED = 5
_IN_PLAY = ("WHO", "TARGET", "FOE", "MEMBER", "GUEST")


class Unfinished(Refusal):
    """The line is right so far, but stops too early."""


class Line(NamedTuple):
    request: Request
    # Real dice, if the line has an equals sign.
    faces: tuple[int, ...] | None = None

    @property
    def dice(self) -> TypedDice | None:
        return None if self.faces is None else TypedDice(self.faces)


def _names_an_action(state: State) -> bool:
    return [taken.key for taken in state.taken] == ["ACTION"] and set(state.costs) == {Cost.EXACT_NAME}


class Reading:
    """Every way to read one line."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._too_long = len(text) > LONGEST_LINE
        # Half a character, as a wrongly encoded terminal sends it, could be neither shown nor saved.
        text = "" if self._too_long else re.sub("[\ud800-\udfff]", "\ufffd", text)
        words = words_of(text)
        self._read(text, words)
        # A word is cut only once it has failed whole: Unit-7 may be a name.
        while not self._best and self.reach < len(words) and (cut := cut_at_sign(words[self.reach])):
            words = [*words[: self.reach], *cut, *words[self.reach + 1 :]]
            self._read(text, words)

    def _read(self, text: str, words: list[Word]) -> None:
        self.scan = Scan(text, self.vocabulary, words)
        whole = [(form, state) for form in FORMS for state in form.piece.match(self.scan, State())]
        if any(_names_an_action(state) for _, state in whole):
            # "add a countdown" is the menu's, and no foe called "A countdown".
            whole = [(form, state) for form, state in whole if Cost.TEXT not in state.costs]
        cheapest = min((state.costs for _, state in whole), default=())
        self._best = [(form, state) for form, state in whole if state.costs == cheapest]
        # How many words the most successful reading understood.
        self.reach = max(at for at, tried in enumerate(self.scan.tried) if tried)

    def expected(self, at: int) -> list[tuple[Piece, State]]:
        """What may stand at this word, given the best reading of the words before it."""
        tried = self.scan.tried[at]
        cheapest = min((state.costs for _, state in tried), default=())
        return [(piece, state) for piece, state in tried if state.costs == cheapest]

    @property
    def forms(self) -> list[LineForm]:
        """Those that fit the whole line best."""
        return [form for form, _ in self._best]

    @property
    def is_vague(self) -> bool:
        """Whether some of its words name several things."""
        return bool((flaw := self.flaw) and flaw.labels)

    @property
    def flaw(self) -> Taken | None:
        """The first words that name several things or hold an impossible number."""
        states = [state for _, state in self._best or self.expected(self.reach)]
        flaws = [flaw for state in states if (flaw := state.flaw)]
        if self._best:
            return self._rivals(states) or next(iter(flaws), None)
        # An unfinished line is not flawed while some way to read it is sound.
        return flaws[0] if len(flaws) == len(states) else None

    def _rivals(self, states: list[State]) -> Taken | None:
        """Where equally good readings part: `da` may be the skill Dance or the condition Dazed."""
        for at in range(min(len(state.taken) for state in states)):
            takings = [state.taken[at] for state in states]
            if len({(taken.key, taken.end) for taken in takings}) > 1:
                labels = tuple(dict.fromkeys(label for taken in takings for label in taken.labels))
                if len(labels) > 1:
                    typed = self.scan.typed(takings[0].first, takings[0].end)
                    problem = f"“{typed}” could be {one_of(list(labels))}."
                    return takings[0]._replace(labels=labels, problem=problem)
        return None

    def line(self) -> Line:
        if self._too_long:
            raise Refusal(f"A line has at most {LONGEST_LINE} characters.")
        if not self._best and re.fullmatch(r"\s*(\d[\s,]*){3,}", self.scan.line):
            raise Unfinished("Real dice go after a roll and an equals sign, like “3d = 625”.")
        if flaw := self.flaw:
            raise Refusal(flaw.problem)
        if not self._best:
            raise self._not_understood()
        first, *others = (self._built(form, state) for form, state in self._best)
        if any(other != first for other in others):
            lines = [f"“{line}”" for line in self.plainer_lines().values()]
            if len(lines) > 1:
                raise Refusal(f"Say which: {one_of(lines)}.")
            usages = list(dict.fromkeys(f"“{form.usage}”" for form in self.forms))
            raise Refusal(f"This line could be {one_of(usages)}. Add the optional word, or use quotes.")
        return first

    def plainer_lines(self) -> dict[LineForm, str]:
        """Where several forms fit: for each, the line with the optional word that only it has."""
        text, lines = self.scan.line, {}
        for form in self.forms if len(set(self.forms)) > 1 else ():
            optional = re.findall(r"\[(\w+)]", form.usage)
            for word, tried in zip(self.scan.words, self.scan.tried, strict=False):
                keywords = {piece.words[0] for piece, _ in tried if isinstance(piece, Keyword)}
                for keyword in (one for one in optional if one in keywords):
                    line = f"{text[: word.start]}{keyword} {text[word.start :]}".strip()
                    if form not in lines and Reading(line, self.vocabulary).forms == [form]:
                        lines[form] = line
        return lines

    def _built(self, form: LineForm, state: State) -> Line:
        request = form.build(
            TypedLine(self.vocabulary.session, [(taken.key, taken.value) for taken in state.taken])
        )
        values = {taken.key: taken.value for taken in state.taken}
        if isinstance(request, RollCommand):
            request = replace(
                request,
                secret=request.secret or "secret" in values,
                show_need="shown" in values,
                got=values.get("GOT", ()),
                banes=values.get("BANES", ()),
            )
        return Line(request, values.get("FACES", ()) if "=" in values and "CALLED" not in values else None)

    def near_misses(self) -> list[str]:
        """Names and keywords like the first word that was not understood."""
        if self._best or self.reach == len(self.scan.words):
            return []
        labels: list[str] = []
        for piece, state in self.expected(self.reach):
            if isinstance(piece, NameSlot):
                labels += [name.label for name in piece.names(self.vocabulary, state).all]
            elif isinstance(piece, Keyword):
                labels.append(piece.spellings(self.vocabulary)[0])
        return similar(self.scan.words[self.reach].text, labels)

    def _expectation(self) -> str:
        if not self.reach:
            return "a name, a pool of dice or a command. Type help to list them"
        expected = self.expected(self.reach)
        may_end = any(isinstance(piece, End) for piece, _ in expected)
        blanks: dict[str, list[str] | None] = {}
        for piece, state in expected:
            if isinstance(piece, NameSlot):
                blanks[piece.what] = [name.label for name in piece.names(self.vocabulary, state).all]
            elif isinstance(piece, Slot) and (piece.key != "MODIFIER" or may_end):
                blanks[piece.what] = None
        keywords = list(
            dict.fromkeys(
                f"“{piece.spellings(self.vocabulary)[0]}”"
                for piece, _ in expected
                if isinstance(piece, Keyword)
            )
        )
        wanted = [what for what, labels in blanks.items() if labels != []]
        if len(wanted) == 1 and (labels := blanks[wanted[0]]) and len(labels) <= 8 and not may_end:
            wanted = [f"{wanted[0]} ({one_of(labels)})"]
        if not wanted and blanks and not may_end:
            return f"{next(iter(blanks))}, but there is none"
        if len(keywords) > _MOST_KEYWORDS_LISTED:
            keywords = [f"a word like {one_of(keywords[:3])}"]
        return one_of([*wanted, *["the end of the line"] * may_end, *keywords])

    def _absent(self, typed: str) -> str:
        """The person who is elsewhere, and whom this word may name."""
        if not any(
            isinstance(piece, NameSlot) and piece.key in _IN_PLAY for piece, _ in self.expected(self.reach)
        ):
            return ""
        session = self.vocabulary.session
        absent = (
            Name(one.name, one.id) for one in session.people.values() if one.id not in session.scene.people
        )
        fitting = self.vocabulary.names("absent", lambda: absent).fitting(typed)
        return fitting[0][1].label if fitting and len(typed) >= SHORTEST_ABBREVIATION else ""

    def _not_understood(self) -> Refusal:
        if self.reach == len(self.scan.words):
            return Unfinished(f"Expected {self._expectation()}.")
        word = self.scan.words[self.reach]
        if not self.vocabulary.actions and not self.reach and word.bare in ("undo", "redo", "menu"):
            return Refusal("Undo and the other menu actions work only in the window.")
        if lacking := self.vocabulary.lacking.get(word.bare):
            return Refusal(f"{self.vocabulary.session.ruleset.name} has no {lacking}.")
        typed = single_spaced(word.text[:40])
        if absent := self._absent(word.text):
            return Refusal(f"{absent} is not in the scene. “enter {absent}” brings them in.")
        if near := self.near_misses():
            return Refusal(f"“{typed}” is not understood. Did you mean {one_of(near)}?")
        return Refusal(f"“{typed}” is not understood. Expected {self._expectation()}.")


def parse(text: str, session: Session) -> Line:
    return Reading(text, Vocabulary(session)).line()
