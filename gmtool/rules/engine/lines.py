"""How a command is asked for in the command bar. `gmtool.phrases.patterns` explains the notation."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from gmtool.model.check import LooseDice, Side
from gmtool.model.session import Session
from gmtool.rules.engine.play import Command

# The options that shape one creature's pool.
DICE = "MODIFIER; with ITEM...; barehanded; using ATTRIBUTE; nobonus; talent TALENT...; secret"


class TypedLine:
    """The keywords and blanks of a line that fits a pattern. What follows `vs` is in `rival`."""

    def __init__(self, session: Session, taken: Sequence[tuple[str, Any]]) -> None:
        self.session = session
        self.ruleset = session.ruleset
        versus = next((at for at, (key, _) in enumerate(taken) if key == "vs"), len(taken))
        self._taken, self._after = taken[:versus], taken[versus + 1 :]

    @property
    def rival(self) -> "TypedLine":
        return TypedLine(self.session, self._after)

    def all(self, key: str) -> tuple[Any, ...]:
        return tuple(value for its_key, value in self._taken if its_key == key)

    def get(self, key: str, default: Any = None) -> Any:
        return next(iter(self.all(key)), default)

    def __getitem__(self, key: str) -> Any:
        return self.all(key)[0]

    def __contains__(self, key: str) -> bool:
        return bool(self.all(key))

    @property
    def side(self) -> Side:
        """Whoever rolls, with the options of their pool."""
        modifier = sum(self.all("MODIFIER"))
        if "FIXED" in self:
            return Side(fixed=self["FIXED"])
        if counts := self.get("POOL"):
            return Side(
                loose=LooseDice(counts["a"], counts["s"], counts["g"], "expert" in self), modifier=modifier
            )
        skill, focus = self.get("SKILL", ("", ""))
        return Side(
            self.get("WHO") or self.get("CHARACTER", ""),
            skill,
            self.get("FOCUS", focus),
            self.get("ATTRIBUTE") or self.get("SCORE", ""),
            self.all("ITEM") or (() if "barehanded" in self else None),
            modifier,
            use_bonus="nobonus" not in self,
            ticked=self.all("TALENT"),
        )


class Phrase(NamedTuple):
    """One kind of line. That of a roll may also be secret, show its need and end with real dice."""

    pattern: str
    meaning: str
    build: Callable[[TypedLine], Command]
    kind: Literal["", "roll"] = ""
