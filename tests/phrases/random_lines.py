"""Lines of every form in the grammar, with the names that a session has."""

from gmtool.errors import Refusal
from gmtool.phrases import slots
from gmtool.phrases.amount_slots import AmountSlot, PriceSlot
from gmtool.phrases.completion import spelled
from gmtool.phrases.grammar import FORMS
from gmtool.phrases.matching import Chain, Either, Keyword, Options, Several, State, Taken

NAMES = ("Wat", "Gate", "Mana", "Arrows", '"<b>R&D</b>"', "Žofia the Long", "李", "Scene")
TEXTS = (
    "The bell rings",
    "See [[Wat]] and `party damage 1d4`",
    "Fog; 2d6 eels; [[Gate]]",
    "> **Hush** %%a trap%%",
    "<img src=x> & more",
)


def _value(slot, random):
    if isinstance(slot, AmountSlot):
        if slot.key == "DICE":
            return random.choice(["2d6+1", "d66", "4d6kh3"])
        number = random.choice(["1", "1", "2", "3", "12", *["1d4"] * slot.dice])
        return random.choice("+-") * (slot.opening == "[+-]") + number
    choices = {
        slots.NumberSlot: ("1", "2", "3"),
        slots.NumbersSlot: ("0", "1", "2", "1 1"),
        slots.PercentSlot: [str(percent) for percent in range(0, 101, 5)],
        slots.PoolSlot: ("3a 2s", "2a 1s 1g", "5d"),
        slots.FacesSlot: ("4", "6 1", "6 1 3 1 5"),
        slots.NewNameSlot: NAMES,
        slots.TextSlot: TEXTS,
        PriceSlot: ("200", "19.50"),
    }
    return random.choice(next(values for kind, values in choices.items() if isinstance(slot, kind)))


def _words(piece, vocabulary, random, taken):
    """Raises an IndexError where the session has nothing to name."""
    match piece:
        case Keyword():
            yield random.choice(piece.words)
        case slots.NameSlot():
            name = random.choice(piece.names(vocabulary, State((), tuple(taken))).all)
            taken.append(Taken(piece.key, name.value, 0, 0))
            yield spelled(name.label)
        case slots.Slot():
            yield _value(piece, random)
        case Chain():
            for part in piece.pieces:
                yield from _words(part, vocabulary, random, taken)
        case Either():
            choice = random.choice([one for one in piece.choices if one.possible(vocabulary)])
            yield from _words(choice, vocabulary, random, taken)
        case Options():
            for option in piece.options:
                if random.random() < 0.4 / (1 + len(piece.options)) and option.possible(vocabulary):
                    yield from _words(option, vocabulary, random, taken)
        case Several():
            yield from _words(piece.piece, vocabulary, random, taken)
            if random.random() < 0.3:
                yield from ("and", *_words(piece.piece, vocabulary, random, taken))


def random_line(vocabulary, random):
    """It fits its form, and may still be refused."""
    while True:
        form = random.choice(FORMS)
        if form.piece.possible(vocabulary):
            try:
                return " ".join(_words(form.piece, vocabulary, random, []))
            except (IndexError, Refusal):
                continue
