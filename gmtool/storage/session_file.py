"""A session as one versioned JSON file. `python -m gmtool.storage.session_file` prints its schema."""

import codecs
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.json import decode, encode
from msgspec.structs import asdict

from gmtool.errors import Refusal
from gmtool.model.log import Entry, Log, page_text
from gmtool.model.ruleset import Ruleset
from gmtool.model.session import Session
from gmtool.record import Record
from gmtool.storage.disk import MB, Progress, counting, no_progress, read_within, write_file
from gmtool.storage.json_faults import Damaged, explaining
from gmtool.storage.migrations import current_version, migrate
from gmtool.storage.session_faults import session_faults

# The most pictures that a session takes in, in Base64, leave a third of this for its text.
MOST_BYTES = 3000 * MB
FORMAT = "gmtool session"
TRANSFER_FORMAT = "gmtool transfer"


class SessionFile(Record, frozen=True):
    """A gmtool session."""

    format: Literal["gmtool session"]
    version: Annotated[int, Meta(ge=1)]
    session: Session


class Label(Struct):
    """What any version of any gmtool file says about itself."""

    format: str = ""
    version: int = 0


class UnreadLog(Record, frozen=True):
    pages: tuple[Raw, ...] = ()


# Pages are decoded one by one, so that a thread which opens a long campaign lets the window paint.
class _Head(Session, frozen=True):
    log: UnreadLog = UnreadLog()  # type: ignore[assignment]


class _HeadFile(SessionFile, frozen=True):
    session: _Head


def without_mark(content: bytes) -> bytes:
    """Windows editors put a byte-order mark in front."""
    return content.removeprefix(codecs.BOM_UTF8)


def read_label(content: bytes) -> Label:
    with explaining(content):
        return decode(content, type=Label)


def up_to_date(content: bytes, expected_format: str, ruleset: Ruleset | None = None) -> bytes:
    """A transfer file has no ruleset, so it is migrated by that of the session that it comes into."""
    label = read_label(content)
    if label.format != expected_format:
        if label.format == TRANSFER_FORMAT:
            raise Refusal(
                "it holds scenes, characters or foes, not a session. Open a session and import it there."
            )
        raise Damaged(f"it is not a {expected_format} file.")
    if label.version > current_version():
        raise Refusal(
            f"it was saved by a newer gmtool (file version {label.version}; this one reads up to"
            f" {current_version()}). Update gmtool to open it. The file is untouched."
        )
    if not 1 <= label.version < current_version():
        return content
    document = decode(content)
    try:
        if ruleset:
            document["session"]["ruleset"] = msgspec.to_builtins(ruleset)
        migrate(document["session"], label.version)
        if ruleset:
            del document["session"]["ruleset"]
    except (LookupError, TypeError, AttributeError, ValueError, msgspec.ValidationError) as error:
        raise Damaged(f"it does not fit version {label.version} of the format ({error}).") from error
    return encode({**document, "version": current_version()})


def _head(content: bytes) -> _Head:
    try:
        file = decode(content, type=_HeadFile)
        if file.version == current_version():
            return file.session
    except (ValueError, msgspec.DecodeError, RecursionError, MemoryError):
        # Its label comes first: a fault by today's format is none in a file of another version.
        pass
    content = up_to_date(content, FORMAT)
    with explaining(content):
        return decode(content, type=_HeadFile).session


def _entries(pages: tuple[Raw, ...]) -> Iterator[Entry]:
    for number, page in enumerate(pages, 1):
        with explaining(page, f"log, page {number}, entry"):
            entries = decode(page, type=tuple[Entry, ...])
        yield from entries


def _log(pages: tuple[Raw, ...]) -> Log:
    return Log().extended(_entries(pages))


def decode_session(content: bytes, name: str, read_log: Callable[[tuple[Raw, ...]], Log] = _log) -> Session:
    try:
        head = _head(without_mark(content))
        session = Session(**{**asdict(head), "log": read_log(head.log.pages)})
        for place, cause in session_faults(session):
            raise Damaged(f"{place}: {cause}.")
    except Refusal as refusal:
        raise type(refusal)(f"{name} cannot be opened: {refusal}") from refusal
    return session


def read_content(path: Path) -> bytes:
    return read_within(path, MOST_BYTES, "a session")


def read_session(path: Path) -> Session:
    return decode_session(read_content(path), path.name)


class SessionEncoder:
    """Keeps the text of log pages from one save to the next, and reads one picture at a time.

    The text stays in chunks: making and freeing it in one piece would stall the window in a long campaign.
    """

    def __init__(self) -> None:
        # By id(), with the page itself so that the id stays its own.
        self._pages: dict[int, tuple[object, bytes]] = {}

    def __call__(self, session: Session, progress: Progress = no_progress) -> Iterator[bytes]:
        pages = session.log.pages
        # A stored page keeps its own text, once that could be read.
        plain = (page for page in pages if isinstance(page, tuple))
        self._pages = texts = {id(one): self._pages.get(id(one)) or (one, page_text(one)) for one in plain}
        # Defaults are left out, so these two keys can be written below.
        head = Session(**{key: part for key, part in asdict(session).items() if key not in ("images", "log")})
        file = SessionFile("gmtool session", current_version(), head)
        yield msgspec.json.format(encode(file), indent=2).removesuffix(b"\n  }\n}")
        yield b',\n    "images": {'
        for number, (key, picture) in enumerate(counting(list(session.images.items()), progress)):
            yield from (b",\n" if number else b"\n", encode(key), b": ", encode(bytes(picture)))
        yield b'},\n    "log": {"pages": ['
        for number, page in enumerate(pages):
            yield from (b"," if number else b"", texts[id(page)][1] if id(page) in texts else page_text(page))
        yield b"]}\n  }\n}\n"


def write_session(path: Path, session: Session, progress: Progress = no_progress) -> None:
    write_file(path, SessionEncoder()(session, progress))


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(SessionFile)}


if __name__ == "__main__":
    print(msgspec.json.format(encode(schema()), indent=1).decode())
