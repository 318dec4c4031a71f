"""The line on which each key and value of a TOML text starts, which tomllib does not keep."""

import re
from collections import Counter, deque

from gmtool.rules.game.places import KeyPath
from gmtool.storage.toml_limits import COMMENT, LONG_TEXT, PART

_TOKEN = re.compile(rf"{COMMENT}|({LONG_TEXT}|{PART}|\n|[][{{}}=,.])")


class TomlLines:
    """For a text that is known to be valid."""

    def __init__(self, text: str) -> None:
        self._lines: dict[KeyPath, int] = {}
        self._tokens: deque[tuple[str, int]] = deque()
        line = 1
        for token in _TOKEN.findall(f"{text}\n"):
            self._tokens.extend([(token, line)] * bool(token))
            line += token.count("\n")
        self._read()

    def line_of(self, path: KeyPath) -> int | None:
        """Of the value, or of the nearest table or list around it."""
        return next(
            (self._lines[path[:end]] for end in range(len(path), 0, -1) if path[:end] in self._lines), None
        )

    def _take(self, token: str) -> bool:
        taken = self._tokens[0][0] == token
        if taken:
            self._tokens.popleft()
        return taken

    def _key(self, path: KeyPath, rows: Counter[KeyPath]) -> KeyPath:
        """`rows` has the length of each list of tables. A key that goes through one means its last row."""
        while True:
            part, line = self._tokens.popleft()
            path = (*path, part.strip("\"'"))
            self._lines.setdefault(path, line)
            if not self._take("."):
                return path
            path = (*path, rows[path] - 1) if rows[path] else path

    def _pair(self, table: KeyPath) -> None:
        path = self._key(table, Counter())
        self._take("=")
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        opening, line = self._tokens.popleft()
        self._lines.setdefault(path, line)
        closing, count = {"[": "]", "{": "}"}.get(opening), 0
        while closing and not self._take(closing):
            if self._take(",") or self._take("\n"):
                continue
            if opening == "[":
                self._value((*path, count))
            else:
                self._pair(path)
            count += 1
        # The rest of a fraction or a date.
        while self._tokens[0][0] not in ("\n", ",", "]", "}"):
            self._tokens.popleft()

    def _read(self) -> None:
        table: KeyPath = ()
        rows = Counter[KeyPath]()
        while self._tokens:
            line = self._tokens[0][1]
            if self._take("["):
                is_row = self._take("[")
                table = self._key((), rows)
                if is_row:
                    rows[table] += 1
                    table = (*table, rows[table] - 1)
                self._lines[table] = line
            elif not (self._take("\n") or self._take("]")):
                self._pair(table)
