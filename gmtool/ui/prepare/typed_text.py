"""What has been typed in a form or a field, and is not saved yet."""

import msgspec

from gmtool.record import Record


class TypedText(Record, frozen=True):
    title: str
    # What has been changed, by the field's name and number.
    fields: dict[str, str] = {}
    # Text that has no field in the form as it opens, such as that of an added row.
    loose: tuple[str, ...] = ()


def encoded_draft(typed: TypedText) -> bytes:
    return msgspec.json.encode(typed)


def decoded_draft(content: bytes) -> TypedText:
    return msgspec.json.decode(content, type=TypedText)
