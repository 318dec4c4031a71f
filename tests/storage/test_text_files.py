import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmtool.errors import Refusal
from gmtool.storage.text_files import ENCODINGS, FileText, accented_words, decode_text


@given(
    st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=30),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_unicode_is_read_with_nothing_assumed(words, encoding):
    file = decode_text(f"# Notes\n{words}\n".encode(encoding))
    assert (file.text, file.assumed, file.damaged) == (f"# Notes\n{words}\n", False, False)


@pytest.mark.parametrize("name", ["Þór", "Éowyn Ó Sé", "Straße – “x”", "Œil", "Núñez"])
def test_windows_1252_is_assumed_and_named_however_late_the_accent(name):
    text = "Name\n" * 50_000 + name
    assert decode_text(text.encode("cp1252")) == FileText(text, "windows-1252", True, False)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding_on_offer_can_be_chosen(encoding):
    text = "Björn Paweł Иван Νίκος דוד علي ไทย 太郎 철수".encode(encoding, "ignore").decode(encoding)
    assert decode_text(text.encode(encoding), encoding) == FileText(text, encoding, False, False)


def test_lost_letters_are_flagged():
    assert decode_text("Hélène".encode("mac-roman")).damaged
    assert decode_text(b"Zo\xeb", "utf-8").damaged
    assert accented_words("Name,Paweł;3 Żywia Paweł") == ["Paweł", "Żywia"]


@pytest.mark.parametrize("encoding", ["klingon", "base64", "idna", "a\0"])
def test_what_is_no_encoding_is_refused(encoding):
    with pytest.raises(Refusal, match="is not an encoding"):
        decode_text(b"Zo\xeb", encoding)
