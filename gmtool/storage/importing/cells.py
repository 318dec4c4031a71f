"""Numbers, names and lists as people type them into a cell."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from gmtool.errors import Refusal
from gmtool.record import LARGEST

_FORMULA = re.compile(r"(^|[;\t\n])( *)(?='*\s*[=+\-@＝＋－＠])")
_DISARMED = re.compile(r"(^|[;\t\n])( *)'(?='*\s*[=+\-@＝＋－＠])")
_WHOLE = re.compile(r"['+]?\s*(\d{1,9})([.,]0{1,2}|[.,]0{4,})?([eE]\+?0+)?")
_FILLED_DOTS, _EMPTY_DOTS = "●•⬤⚫★⭐■◆♦◉*", "○◯◦⚪☆□◇"
_DOTS = re.compile(rf"[{_FILLED_DOTS}{_EMPTY_DOTS}][{_FILLED_DOTS}{_EMPTY_DOTS} \ufe0e\ufe0f]*")
# A pair of brackets, which may hold quotations and further pairs.
BRACKETS = r'\((?:"[^"]*"|[^()"]|\((?:"[^"]*"|[^()"])*\))*\)'
_PIECES = re.compile(rf'"(?:[^"]|"")*"|{BRACKETS}|\([^()]*\)|[^"(),;:·\n]+|.', re.DOTALL)
_LONGEST_LIST = 20_000
_YES, _NO = ("yes", "y", "x", "true", "1"), ("no", "n", "false", "0", "")


def disarmed(text: str) -> str:
    """Also after a semicolon, tab or line break, where some spreadsheets would start a new cell."""
    return _FORMULA.sub(r"\1\2'", text.strip().replace("\r\n", "\n").replace("\r", "\n"))


def rearmed(text: str) -> str:
    return _DISARMED.sub(r"\1\2", text) if "'" in text else text


def one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", re.sub("[\u200b\ufeff\u2060]", "", text)).split())


def name_key(text: str) -> str:
    """Zoë and ZOË are one character, but Zoe is another."""
    return one_line(text).casefold()


@lru_cache(maxsize=4096)
def word_key(text: str) -> str:
    """For the game's own words: only letters and digits count."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("&", "and"))
    return "".join(filter(str.isalnum, plain)) or text.strip()


def quote(text: str) -> str:
    return f'"{text}"' if len(text) <= 40 else f'"{text[:39]}…"'


def is_blank(text: str) -> bool:
    return text.strip() in ("", "-", "–", "—")


def is_rating(text: str) -> bool:
    """Whether it starts as a number does."""
    return text[:1].isdigit() or bool(_DOTS.match(text))


def _number(text: str) -> int | None:
    if found := _WHOLE.fullmatch(text) or _WHOLE.fullmatch(text := one_line(text)):
        return int(found[1])
    return sum(map(text.count, _FILLED_DOTS)) if _DOTS.fullmatch(text) else None


def whole_number(text: str, least: int = 0, most: int = LARGEST) -> int:
    """In digits, or in dots: ●●○ is 2."""
    number = _number(text)
    if number is None or not least <= number <= most:
        what = f"{quote(text)} is not" if text else "it is empty, and needs"
        raise Refusal(f"{what} a whole number from {least} to {most}")
    return number


def yes_or_no(text: str) -> bool:
    if (word := word_key(text)) not in _YES + _NO and not is_blank(text):
        raise Refusal(f"{quote(text)} is neither yes nor no")
    return word in _YES


def cut(text: str, separators: str, longest: int = _LONGEST_LIST) -> list[str]:
    """At separators that are outside brackets and quotation marks."""
    if len(text) > longest:
        raise Refusal(f"a list has at most {longest:,} letters")
    parts = [""]
    for piece in _PIECES.findall("" if is_blank(text) else text):
        if len(piece) == 1 and piece in separators:
            parts.append("")
        else:
            parts[-1] += piece
    return [part.strip() for part in parts if part.strip()]


def split_list(text: str, commas: bool = True) -> list[str]:
    return list(map(one_line, cut(text, ";\n," if commas else ";\n")))


def guarded(name: str, marks: str = r'[,;"()]') -> str:
    """In quotation marks, if it could be taken for more than a name."""
    return '"' + name.replace('"', '""') + '"' if re.search(marks, name) or is_blank(name) else name


def unguarded(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', text) else text


def joined(names: Iterable[str]) -> str:
    return ", ".join(map(guarded, names))


def matching(text: str, names: Iterable[str]) -> list[str]:
    """The exact name, or else all that start with it: "Azure" is Azure Tide."""
    known, wanted = list(dict.fromkeys(names)), word_key(unguarded(text))
    exact = [name for name in known if word_key(name) == wanted]
    return exact[:1] or [name for name in known if len(wanted) > 2 and word_key(name).startswith(wanted)]


def nearest(text: str, names: Iterable[str]) -> str:
    from rapidfuzz import fuzz, process

    close = process.extractOne(text[:80], list(names), scorer=fuzz.ratio, processor=word_key, score_cutoff=72)
    return close[0] if close else ""


def suggestion(text: str, names: Iterable[str]) -> str:
    return f" (is it {close}?)" if (close := nearest(text, names)) else ""


def pick_name(text: str, names: Iterable[str], what: str) -> str:
    known = list(names)
    found = matching(text, known)
    if len(found) > 1:
        raise Refusal(f"{quote(text)} could be {' or '.join(found)}")
    if not found:
        raise Refusal(f"{quote(text)} is not {what}{suggestion(text, known)}")
    return found[0]
