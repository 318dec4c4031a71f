"""What has been typed in a form or a field, and is not saved yet."""

import msgspec

from gmtool.record import Record


class TypedText(Record, frozen=True):
    title: str
    # What has been changed, by the field's name and number, in the order of the changes.
    fields: dict[str, str] = {}
    # Text that has no field in the form as it opens, such as that of an added row.
    loose: tuple[str, ...] = ()
    # What those of the fields that are numbers, ticks or choices held at first.
    settings: dict[str, str] = {}

    @property
    def texts(self) -> list[str]:
        return [*(text for name, text in self.fields.items() if name not in self.settings), *self.loose]


def encoded_draft(typed: TypedText) -> bytes:
    return msgspec.json.encode(typed)


def decoded_draft(content: bytes) -> TypedText:
    return msgspec.json.decode(content, type=TypedText)
