"""The Counters cell, like `Mana 4 of 6 (refills); Luck 3`, and the cell of a column such as Mana."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmtool.errors import Refusal
from gmtool.model.creature import Character
from gmtool.model.session import Session
from gmtool.record import LARGEST_TALLY
from gmtool.rules.creatures.counters import CounterState, check_counter, counters_of, with_counters
from gmtool.storage.importing.cells import cut, is_blank, name_key, one_line, quote, unguarded, whole_number
from gmtool.storage.importing.entries import about, entry_text, plain, said

_VALUE = r"(\d+(?:[.,]\d+)?)(?: ?(?:/|of) ?(\d+))?((?:[ ,()]+(?:refills|secret))*)\)?"


def has_a_maximum(text: str) -> bool:
    return bool((found := said(_VALUE, one_line(text))) and found[2])


def _counter(session: Session, owner: Character, name: str, text: str, whole: bool) -> CounterState:
    """Unless the text is `whole`, a counter that is already there keeps what the text does not give."""
    if not (found := said(_VALUE, one_line(text))):
        date = (
            ". A spreadsheet makes a date of 4/6" if said(r"\d+[-/.]\w+[-/.]\d+.*|\d+-[a-z]+", text) else ""
        )
        raise Refusal(f"{quote(text)} is not like 4, 4 of 6, or 4 of 6 refills{date}")
    old = next((one for one in counters_of(owner) if name_key(one.name) == name_key(name)), None)
    base = CounterState(old.id, old.name) if old and whole else old or CounterState("", name)
    counter = replace(
        base,
        level=whole_number(found[1], 0, LARGEST_TALLY),
        most=whole_number(found[2], 1) if found[2] else base.most,
        refills=base.refills or "refills" in found[3].lower(),
        secret=base.secret or "secret" in found[3].lower(),
    )
    try:
        check_counter(session, owner, counter)
    except Refusal as refusal:
        raise Refusal(f"{str(refusal)[0].lower()}{str(refusal)[1:-1]}") from refusal
    return counter


def _listed(session: Session, owner: Character, text: str) -> Iterator[CounterState]:
    parts = cut(text, ";\n")
    for part in cut(text, ",") if len(parts) == 1 else parts:
        if not (found := said(r'((?:"[^"]*")+|.+?):? (\d.*)', one_line(part))):
            raise Refusal(f"{quote(part)} is not like Mana 4 of 6")
        with about(name := unguarded(found[1])):
            yield _counter(session, owner, name, found[2], True)


def read_counters(session: Session, owner: Character, text: str) -> Character:
    return with_counters(owner, tuple(_listed(session, owner, text)))


def read_counter(session: Session, owner: Character, name: str, text: str) -> Character:
    """An empty cell changes nothing."""
    if is_blank(text):
        return owner
    counter = _counter(session, owner, name, text, False)
    counters = {name_key(one.name): one for one in (*counters_of(owner), counter)}
    return with_counters(owner, tuple(counters.values()))


def counter_text(counter: CounterState) -> str:
    name = plain(counter.name, r"\d")
    value = f"{counter.level} of {counter.most}" if counter.most else counter.level
    return entry_text(f"{name} {value}", ["refills" * counter.refills, "secret" * counter.secret])
