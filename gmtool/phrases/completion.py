"""What a half-typed line may become."""

from collections.abc import Iterator
from typing import NamedTuple

from gmtool.errors import Refusal
from gmtool.phrases.grammar import KEYWORDS
from gmtool.phrases.matching import Keyword, State
from gmtool.phrases.names import Fit
from gmtool.phrases.reading import Reading
from gmtool.phrases.slots import LONGEST_NAME_WORDS, NameSlot
from gmtool.phrases.words import in_quotes, words_of
from gmtool.rules.engine.play import Question
from gmtool.rules.engine.wording import folded


class Completion(NamedTuple):
    label: str
    hint: str
    # The text before and after the words that it replaces.
    before: str
    after: str = ""
    is_name: bool = True
    # For a word that seems mistyped.
    is_guess: bool = False

    @property
    def line(self) -> str:
        """The whole line, once this is chosen."""
        return f"{self.before}{spelled(self.label) if self.is_name else self.label} {self.after}"


def spelled(name: str) -> str:
    """The name, in quotes if it could be read as anything else."""
    words = words_of(name)
    plain = (
        name[:1].isalpha()
        and " ".join(word.text for word in words) == name
        and all(word.bare[:1].isalnum() or word.bare == "&" for word in words)
        and not any(word.bare in KEYWORDS for word in words)
    )
    return name if plain else in_quotes(name)


def _in_place(reading: Reading, first: int, end: int, labels: list[str], hint: str) -> list[Completion]:
    line, words = reading.scan.line, reading.scan.words
    before, after = line[: words[first].start], line[words[end - 1].end :].lstrip()
    return [Completion(label, hint, before, after, label not in KEYWORDS) for label in labels]


def _names(reading: Reading, slot: NameSlot, state: State, before: str) -> Iterator[tuple[int, Completion]]:
    names = slot.names(reading.vocabulary, state)
    typed = reading.scan.typed(state.at, len(reading.scan.words))
    fitting = names.fitting(typed) if typed else [(Fit.PREFIXES, name) for name in names.all]
    hint = slot.what.removeprefix("a ").removeprefix("an ")
    for fit, name in fitting:
        rank = fit + (fit == Fit.PREFIXES and not folded(name.label).startswith(folded(typed)))
        is_action = slot.key == "ACTION"
        yield rank + is_action, Completion(name.label, hint, before, is_name=not is_action or state.at > 0)


def _keyword(reading: Reading, keyword: Keyword, at: int, before: str) -> Iterator[tuple[int, Completion]]:
    """The first of its synonyms that fits. A word in quotes is never a keyword."""
    scan = reading.scan
    if at < len(scan.words) and scan.words[at].quoted:
        return
    for word in keyword.spellings(reading.vocabulary):
        if word.startswith(scan.bare(at)):
            fit = Fit.IDENTICAL if word == scan.bare(at) else Fit.PREFIXES
            yield fit, Completion(word, keyword.hint, before, is_name=False)
            return


def _at_the_end(reading: Reading) -> list[Completion]:
    """The rest of the word or name that is being typed or, after a space, what may come next."""
    line, words = reading.scan.line, reading.scan.words
    typing = bool(words) and words[-1].end == len(line)
    places = range(max(0, len(words) - LONGEST_NAME_WORDS), len(words)) if typing else [len(words)]
    ranked: dict[tuple[str, str], tuple[int, Completion]] = {}
    # Words that are refused for what they say are no start of a menu action's name.
    is_refused = bool(reading.forms and reading.flaw and not reading.is_vague)
    for at in places:
        before, seen = line[: words[at].start] if typing else line, set()
        for piece, state in reading.expected(at):
            found: list[tuple[int, Completion]] = []
            if isinstance(piece, NameSlot) and piece.collect not in seen:
                seen.add(piece.collect)
                found += [] if is_refused and piece.key == "ACTION" else _names(reading, piece, state, before)
            elif isinstance(piece, Keyword) and at >= len(words) - 1:
                found += _keyword(reading, piece, at, before)
            for rank, completion in found:
                ranked.setdefault((before, completion.label), (rank, completion))
    in_order = sorted(ranked.values(), key=lambda one: (one[0], not one[1].is_name))
    return [completion for _, completion in in_order]


def completions(reading: Reading) -> list[Completion]:
    scan, flaw = reading.scan, reading.flaw
    if flaw and flaw.labels and scan.words[flaw.end - 1].end < len(scan.line):
        return _in_place(reading, flaw.first, flaw.end, list(flaw.labels), "which one?")
    if len(plainer := reading.plainer_lines()) > 1:
        return [Completion(line, form.meaning, "", is_name=False) for form, line in plainer.items()]
    if found := _at_the_end(reading):
        return found
    if flaw and flaw.labels:
        return _in_place(reading, flaw.first, flaw.end, list(flaw.labels), "did you mean this?")
    near, at = reading.near_misses(), reading.reach
    guesses = _in_place(reading, at, at + 1, near, "did you mean this?") if near else []
    return [guess._replace(is_guess=True) for guess in guesses]


def answers(reading: Reading, question: Question) -> list[tuple[str, str]]:
    """For each of a question's choices, its wording and the line that picks it."""
    lines = []
    for completion in completions(Reading(reading.scan.line.rstrip() + " ", reading.vocabulary)):
        try:
            lines.append(
                (Reading(completion.line, reading.vocabulary).line().request, completion.line.strip())
            )
        except Refusal:
            continue
    return [
        (text, line) for text, command in question.choices for request, line in lines if request == command
    ]


def with_answers(reading: Reading, refusal: Refusal) -> str:
    """The refusal's message. A question gets the lines that answer it."""
    ways = answers(reading, refusal) if isinstance(refusal, Question) else []
    return " ".join([str(refusal), *(f"{text}: “{line}”." for text, line in ways)])
