"""A session's JSON, cut into parts that are named by their content and shared between steps.

A part is a stretch of JSON text in which a NUL and a digest stand for another part. The cuts follow the
shape of the records and know none of their fields, so a change makes new parts only on its way to the root.
A link with two NULs is sealed: a reader may leave that part for later.
"""

import re
import zlib
from collections.abc import Callable, Iterator
from copy import copy
from typing import Any

from msgspec import Raw, Struct
from msgspec.json import encode
from msgspec.structs import force_setattr

from gmtool.model.pictures import digest_of

# Text up to this length stays within the part around it.
SMALL = 1024
_USUAL_RUN, _LONGEST_RUN = 8, 32
_LINK = re.compile(rb"\0(\w{32})")
_SEALED_LINK = re.compile(rb"\0(\0(\w{32}))")


def link_to(digest: str) -> bytes:
    return b"\0" + digest.encode()


def sealed_link_to(digest: str) -> bytes:
    return b"\0" + link_to(digest)


def links_in(text: bytes) -> list[str]:
    return [digest.decode() for digest in _LINK.findall(text)]


def assembled(root: str, read: Callable[[str], bytes], whole: bool = True) -> Iterator[bytes]:
    """The plain JSON, in pieces. Unless it is wanted whole, a sealed part is its digest in quotes."""
    waiting: list[bytes | str] = [root]
    while waiting:
        piece = waiting.pop()
        if isinstance(piece, bytes):
            yield piece
        elif b"\0" in (text := read(piece)):
            pieces = enumerate(_LINK.split(_SEALED_LINK.sub(rb"\1" if whole else rb'"\2"', text)))
            waiting += reversed([one.decode() if at % 2 else one for at, one in pieces])
        else:
            yield text


class _Cut(Struct, gc=False):
    """A value, the short text that stands for it, and the same for what is in it."""

    value: object
    text: bytes
    inner: "dict[Any, _Cut]"


_NOTHING = _Cut(object(), b"", {})


def _runs(texts: list[bytes]) -> Iterator[list[bytes]]:
    """Their content decides where runs end, so one more or less near the start leaves the others alone."""
    run: list[bytes] = []
    for text in texts:
        run.append(text)
        if len(run) == _LONGEST_RUN or (len(run) > 1 and zlib.crc32(text) % _USUAL_RUN == 0):
            yield run
            run = []
    if run:
        yield run


class Splitter:
    """Remembers the last record that it split, and skips whatever the next one shares with it."""

    def __init__(self) -> None:
        self._last = _NOTHING
        self._parts: dict[str, bytes] = {}

    def split(self, record: Struct) -> tuple[str, dict[str, bytes]]:
        """The digest of the root, and the parts that may be new."""
        self._last = self._cut(record, self._last)
        root = self._part(self._last.text)
        parts, self._parts = self._parts, {}
        return root, parts

    def _part(self, text: bytes) -> str:
        self._parts[digest := digest_of(text)] = text
        return digest

    def _joined(self, texts: list[bytes], separator: bytes) -> bytes:
        while len(texts) > 1 and sum(map(len, texts)) + len(texts) > SMALL:
            texts = [link_to(self._part(separator.join(run))) for run in _runs(texts)]
        return separator.join(texts)

    def _cut(self, value: object, old: _Cut, listed: bool = False) -> _Cut:
        if old.value is value:
            return old
        inner = _NOTHING.inner
        if isinstance(value, Struct):
            # Most records in a list are small, and there may be very many.
            if not listed or len(text := encode(value)) > SMALL:
                text, inner = self._record(value, old)
        elif isinstance(value, tuple):
            text, inner = self._sequence(value, old)
        elif isinstance(value, dict):
            inner = {key: self._cut(one, old.inner.get(key, _NOTHING), True) for key, one in value.items()}
            pairs = [encode({key: Raw(cut.text)})[1:-1] for key, cut in inner.items()]
            text = b"{%b}" % self._joined(pairs, b",")
        elif len(text := encode(value)) > SMALL:
            text = self._joined(text.split(rb"\n"), rb"\n")
        return _Cut(value, text if len(text) <= SMALL else link_to(self._part(text)), inner)

    def _record(self, record: Struct, old: _Cut) -> tuple[bytes, dict[Any, _Cut]]:
        inner, hollow = {}, copy(record)
        for name in record.__struct_fields__:
            inner[name] = cut = self._cut(getattr(record, name), old.inner.get(name, _NOTHING))
            if b"\0" in cut.text:
                force_setattr(hollow, name, Raw(cut.text))
        return encode(hollow), inner

    def _sequence(self, values: tuple[object, ...], old: _Cut) -> tuple[bytes, dict[Any, _Cut]]:
        before = old.value if isinstance(old.value, tuple) else ()

        def changed(at: int) -> _Cut:
            # Most likely it is a new version of what stood in its place.
            return self._cut(values[at], old.inner[id(before[at])] if at < len(before) else _NOTHING, True)

        cuts = [old.inner.get(id(value)) or changed(at) for at, value in enumerate(values)]
        return b"[%b]" % self._joined([cut.text for cut in cuts], b","), {id(cut.value): cut for cut in cuts}
