import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.json import encode
from msgspec.structs import replace

from gmtool.record import Record
from gmtool.storage.history.parts import Splitter, assembled


class Leaf(Record, frozen=True, tag=True, rename="camel"):
    long_text: str = ""
    marks: dict[int, str] = {}


class Book(Record, frozen=True):
    """The splitter has never heard of it, as of any record that is yet to come."""

    title: str = ""
    leaves: tuple[Leaf, ...] = ()
    nested: tuple[tuple[Leaf, ...], ...] = ()


texts = st.builds(str.__mul__, st.text('ab\n\0\\n"é,', max_size=30), st.sampled_from([1, 90]))
leaves = st.lists(st.builds(Leaf, texts, st.dictionaries(st.integers(0, 9), texts, max_size=3))).map(tuple)


@given(st.lists(st.tuples(texts, leaves, st.integers(0, 5)), min_size=1, max_size=4))
def test_the_parts_add_up_to_the_records_own_json(edits):
    splitter, stored, book = Splitter(), {}, Book()
    for title, new, at in edits:
        book = Book(title, book.leaves[:at] + new + book.leaves[at + 1 :], (*book.nested, book.leaves))
        root, parts = splitter.split(book)
        stored |= parts
        assert b"".join(assembled(root, stored.__getitem__)) == encode(book)


@pytest.mark.parametrize("count", [100, 10_000])
@pytest.mark.parametrize(
    "edit",
    [
        lambda pages: (*pages, Leaf("new")),
        lambda pages: pages[1:],
        lambda pages: (*pages[:50], Leaf("changed"), *pages[51:]),
        lambda pages: (replace(pages[0], long_text="x" + pages[0].long_text), *pages[1:]),
    ],
    ids=["add", "remove the first", "change one", "type in a long one"],
)
def test_a_change_makes_a_few_small_parts_however_much_there_is(count, edit):
    long = Leaf("".join(f"Line {at} of a long page of notes.\n" for at in range(count)))
    book = Book("Book", (long, *(Leaf(f"Page {at}. " * 30) for at in range(count))))
    splitter = Splitter()
    _, known = splitter.split(book)
    _, parts = splitter.split(replace(book, leaves=edit(book.leaves)))
    assert 0 < sum(len(text) for digest, text in parts.items() if digest not in known) < 15_000


def test_what_has_not_changed_is_not_looked_at_again():
    splitter, book = Splitter(), Book("Book", tuple(Leaf(f"Page {at}. " * 30) for at in range(100)))
    splitter.split(book)
    assert len(splitter.split(replace(book, title="Another"))[1]) == 1
