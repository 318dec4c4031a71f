"""The lines that were played, for Up and Down. They are never stored."""

MOST_LINES = 200


class History:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self._at = 0
        self._draft = ""

    def add(self, line: str) -> None:
        self._lines = [*(known for known in self._lines if known != line), line][-MOST_LINES:]
        self.rewind()

    def rewind(self) -> None:
        self._at = len(self._lines)

    def step(self, by: int, showing: str) -> str:
        """The line to show. Past the newest one, what was being typed comes back."""
        if self._at == len(self._lines):
            self._draft = showing
        self._at = max(0, min(len(self._lines), self._at + by))
        return [*self._lines, self._draft][self._at]
