"""The roster as CSV."""

import csv
import io
from collections.abc import Sequence

from gmtool.model.creature import Character
from gmtool.model.session import Session
from gmtool.storage.importing.cells import disarmed
from gmtool.storage.importing.columns import columns_of
from gmtool.storage.importing.titles import NAME


def _csv(session: Session, characters: Sequence[Character]) -> bytes:
    columns = [one for one in columns_of(session) if one.use != "rare" or any(map(one.write, characters))]
    rows = [[NAME, *(column.title for column in columns)]]
    rows += [[character.name, *(column.write(character) for column in columns)] for character in characters]
    text = io.StringIO()
    csv.writer(text).writerows(map(disarmed, row) for row in rows)
    # Without the byte-order mark, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")


def roster_csv(session: Session) -> bytes:
    return _csv(session, session.characters)


def template_csv(session: Session) -> bytes:
    return _csv(session, ())
