"""From a text file's bytes to its text. An old code page cannot be told from another, so it is named."""

import re
from itertools import islice
from typing import NamedTuple

from gmtool.errors import Refusal

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# Those to offer: the name for --encoding, and who writes in it.
ENCODINGS = {
    "windows-1252": "Western European",
    "mac-roman": "Western European, Mac",
    "cp850": "Western European, DOS",
    "windows-1250": "Central European",
    "mac-latin2": "Central European, Mac",
    "windows-1251": "Cyrillic",
    "koi8-u": "Cyrillic, Unix",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1257": "Baltic",
    "windows-1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp949": "Korean",
    "utf-8": "Unicode",
}
_WORD = re.compile(r"[^\x00-@\[-`{-\x7f]+")


class FileText(NamedTuple):
    text: str
    encoding: str
    # The file is not Unicode and no encoding was given. The GM must be told, and shown `accented_words`.
    assumed: bool
    # Some bytes mean nothing in this encoding, and stand as U+FFFD. The text must not be stored.
    damaged: bool


def decode_text(content: bytes, encoding: str = "") -> FileText:
    """In the encoding given, or else as Unicode or Windows-1252. Refuses bytes that are no text."""
    import chardet

    found = (
        encoding
        or chardet.detect(
            content, max_bytes=len(content) + 1, compat_names=False, include_encodings=[*_UNICODE, "cp1252"]
        )["encoding"]
    )
    try:
        text = content.decode(found, "replace") if found else "\0"
        damaged = bool(found and "\ufffd" in text and text != content.decode(found, "ignore"))
    except (LookupError, ValueError) as error:
        raise Refusal(f"{found} is not an encoding like windows-1250, windows-1251 or mac-roman.") from error
    if not found or "\0" in text:
        raise Refusal(f"it holds bytes that are not text{f' in {encoding}' if encoding else ''}.")
    assumed = not encoding and found not in _UNICODE and not text.isascii()
    return FileText(text.removeprefix("\ufeff"), found.replace("cp1252", "windows-1252"), assumed, damaged)


def accented_words(text: str, most: int = 4) -> list[str]:
    """The first that depend on the encoding, by which a reader can tell whether it is right."""
    words = (word[0][:30] for word in _WORD.finditer(text) if not word[0].isascii())
    return list(dict.fromkeys(islice(words, 100)))[:most]
